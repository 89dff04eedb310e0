//! `resources`, `read`, `prompts`, `prompt` and `request`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::{ESCAPES, Era, Mock, Step};

fn on_demo(line: &str) -> Ran {
    Sandbox::new().run(line.split(' ').chain(["--demo"]))
}

fn words(line: &str, mock: &Mock) -> Vec<String> {
    line.split(' ')
        .chain(["--"])
        .map(str::to_owned)
        .chain(mock.command())
        .collect()
}

fn serving(resources: impl Into<Vec<Value>>) -> Mock {
    Mock::new().with(|script| script.resources = resources.into())
}

#[test]
fn the_lists_read_well_in_both_languages() {
    insta::assert_snapshot!("resources", on_demo("resources").exited(0).stdout);
    insta::assert_snapshot!("prompts_fr", on_demo("prompts --lang fr").exited(0).stdout);
}

#[test]
fn every_entry_is_listed_as_served_and_harmless() {
    let entries = [
        json!({"uri": "a:1", "description": ESCAPES, "odd": 1}),
        Value::Null,
        json!({"uri": 2}),
    ];
    for era in [Era::Legacy, Era::Modern] {
        let mock = serving(entries.clone())
            .era(era)
            .with(|script| script.page_size = Some(2))
            .on("tools/list", [Step::Exit(1)])
            .on(
                "resources/templates/list",
                [Step::Error(json!({"code": -32601, "message": "no"}))],
            );
        let sandbox = Sandbox::new();
        let json = sandbox
            .run(words("resources --format json", &mock))
            .exited(0)
            .json();
        assert_eq!(json["resources"], json!(entries));
        let text = sandbox.run(words("resources", &mock)).exited(0).stdout;
        assert!(
            text.contains(r#"✗ {"uri":2}"#) && !text.contains('\x1b'),
            "{text}"
        );
        assert!(
            sandbox
                .run(words("prompts", &mock))
                .exited(0)
                .stdout
                .contains("does not offer")
        );
    }
}

#[test]
fn a_list_that_fails_is_not_an_empty_one() {
    let listed = |step| {
        Sandbox::new().run(words(
            "resources",
            &serving([json!({})]).on("resources/list", [step]),
        ))
    };
    let refusal = json!({"code": -32603, "message": "disk on fire"});
    assert!(
        listed(Step::Error(refusal))
            .exited(1)
            .stderr
            .contains("disk on fire")
    );
    listed(Step::Exit(3)).exited(4);
}

#[test]
fn a_template_is_filled_or_completed() {
    let page = on_demo("read bookshop://books/{isbn} --arg isbn=9780000000071").exited(0);
    assert!(page.stdout.starts_with("# Frankenstein"), "{page:?}");
    let completed = on_demo("read bookshop://books/{isbn} --complete isbn=0071").exited(0);
    assert_eq!(completed.stdout, "9780000000071\n");
    assert!(
        on_demo("read bookshop://books/{isbn}")
            .exited(2)
            .stderr
            .contains("--arg isbn=")
    );
    assert_eq!(
        on_demo("read no:such --format json").exited(1).json()["error"]["code"],
        -32602
    );
}

#[test]
fn a_blob_is_saved_decoded() {
    let mock = serving([json!({"uri": "a:1", "contents": [{"uri": "a:1", "blob": "AP8b"}]})]);
    let sandbox = Sandbox::new();
    sandbox
        .run(words("read a:1 --save it.bin", &mock))
        .exited(0);
    assert_eq!(
        std::fs::read(sandbox.path().join("it.bin")).unwrap(),
        [0, 255, 27]
    );
}

#[test]
fn a_followed_resource_is_read_again_until_the_server_dies() {
    for era in [Era::Legacy, Era::Modern] {
        let mock = serving([json!({"uri": "a:1"})]).era(era);
        let later = [
            Step::Usual,
            mock.hold("update"),
            Step::Updated("a:1".into()),
        ];
        let last = [Step::Usual, mock.hold("exit"), Step::Exit(0)];
        let mock = mock
            .on_nth("resources/read", 1, later)
            .on_nth("resources/read", 2, last);
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(words("read a:1 --follow", &mock));
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map(Result::unwrap);
        assert_eq!(lines.next().unwrap(), "READ a:1");
        mock.release("update");
        assert_eq!(lines.nth(1).unwrap(), "READ a:1");
        mock.release("exit");
        assert_eq!(child.wait().unwrap().code(), Some(4));
    }
}

#[test]
fn a_prompt_takes_the_arguments_that_it_declares() {
    let got = on_demo("prompt recommend --arg author=a=b --protocol legacy").exited(0);
    assert!(got.stdout.contains("I like a=b."), "{got:?}");
    assert_eq!(
        on_demo("prompt recommend --complete author=sand")
            .exited(0)
            .stdout,
        "George Sand\n"
    );
    for (line, expected) in [
        ("prompt recomend", "nearest is “recommend”"),
        ("prompt recommend", "--arg author=VALUE"),
        ("prompt recommend --arg autor=x", "nearest is “author”"),
        ("prompt recommend --arg author", "NAME=VALUE"),
    ] {
        let stderr = on_demo(line).exited(2).stderr;
        assert!(stderr.contains(expected), "{stderr}");
    }
}

#[test]
fn a_raw_request_sends_its_parameters_digit_for_digit() {
    let mock = Mock::new().on("odd/method", [Step::Echo]);
    let sandbox = Sandbox::new();
    let line = r#"request odd/method --json {"arguments":{"n":1.500}}"#;
    let result = sandbox.run(words(line, &mock)).exited(0).json();
    assert_eq!(result["content"][0]["text"], r#"GOT {"n":1.500}"#);
    assert!(
        sandbox
            .run(words("request no/such", &mock))
            .exited(1)
            .stderr
            .contains("-32601")
    );
    sandbox
        .run(words("request odd/method --json [1]", &mock))
        .exited(2);

    sandbox
        .run(words("request notifications/odd", &mock))
        .exited(0);
    assert_eq!(mock.wait_for("notifications/odd").get("id"), None);
}
