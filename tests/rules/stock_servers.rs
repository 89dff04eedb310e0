//! A false error is the worst fault that a rule can have.

use crate::support::binary::Sandbox;
use crate::support::servers::{self, Listening};

/// What the lists and the frames show, with no ask. The stock servers break none of it.
fn assert_no_error(target: &[String]) {
    for protocol in ["auto", "legacy"] {
        let options = [
            "check",
            "--format",
            "json",
            "--level",
            "error",
            "--passive",
            "--allow-unjudged",
        ];
        let arguments = options.into_iter().chain(["--protocol", protocol]);
        let run = Sandbox::new().run(arguments.chain(target.iter().map(String::as_str)));
        let report = run.exited(0).json();
        let rules = report["rules"].as_array().unwrap();
        for id in ["P-2", "P-3", "P-4", "P-5", "P-6", "H-6"] {
            let rule = rules.iter().find(|rule| rule["id"] == id).unwrap();
            assert_eq!(rule["state"], "present", "{protocol}: {rule:#}");
        }
    }
}

#[test]
#[ignore = "needs the outside servers"]
fn on_stdio() {
    for command in [
        servers::python(),
        servers::typescript(),
        servers::everything(),
    ] {
        assert_no_error(&[vec!["--".to_owned()], command].concat());
    }
}

#[test]
#[ignore = "needs the outside servers"]
fn on_http() {
    for start in [
        Listening::python,
        Listening::python_sse,
        Listening::typescript,
    ] {
        let server = start();
        assert_no_error(std::slice::from_ref(&server.url));
    }
}
