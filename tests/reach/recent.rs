use std::path::Path;

use mcp_inspect::protocol::wire::Masker;
use mcp_inspect::system::config::recent::{self, Recent};
use mcp_inspect::system::storage::Home;
use mcp_inspect::system::target::{Command, Inheritance, Target};

use crate::support::binary::Sandbox;

fn recent(target: &Target) -> Option<Recent> {
    Recent::of("it", target, Path::new("/srv"), &Masker::default())
}

#[test]
fn the_sample_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("home/recent.json", include_str!("../samples/recent.json"));
    let servers = recent::load(&Home::at(sandbox.home())).unwrap();
    let expected = Command {
        env: vec![("NOTES_KEY".into(), "k".into())],
        cwd: Some("/srv/notes".into()),
        ..Command::new(["node", "notes.js"])
    };
    let answers = [("NOTES_KEY".into(), "k".into())].into();
    assert_eq!(servers[0].target(&answers), Ok(Target::Stdio(expected)));
    assert_eq!(servers[1].label(), "https://atlas.example/sse");
}

#[test]
fn no_secret_is_stored() {
    let sandbox = Sandbox::new();
    let env = vec![("PLAIN".into(), "hunter2".into())];
    let target = Target::Stdio(Command {
        env,
        ..Command::new(["x"])
    });
    recent::remember(&Home::at(sandbox.home()), recent(&target).unwrap()).unwrap();
    let stored = sandbox.read("home/recent.json");
    assert!(
        stored.contains("PLAIN") && !stored.contains("hunter2"),
        "{stored}"
    );
}

#[test]
fn a_server_started_with_a_clean_environment_is_reopened_with_one() {
    let sandbox = Sandbox::new();
    let home = Home::at(sandbox.home());
    let target = Target::Stdio(Command {
        inheritance: Inheritance::short_list(),
        cwd: Some("/srv/x".into()),
        ..Command::new(["x"])
    });
    recent::remember(&home, recent(&target).unwrap()).unwrap();
    assert_eq!(
        recent::load(&home).unwrap()[0].target(&[].into()),
        Ok(target)
    );
}

#[test]
fn the_ten_newest_are_kept_once_each() {
    let sandbox = Sandbox::new();
    let home = Home::at(sandbox.home());
    for program in "a b c d e f g h i j k c".split(' ') {
        recent::remember(&home, recent(&Target::command([program])).unwrap()).unwrap();
    }
    let labels: String = recent::load(&home)
        .unwrap()
        .iter()
        .map(Recent::label)
        .collect();
    assert_eq!(labels, "ckjihgfedb");
}

#[test]
fn a_newer_file_is_left_alone() {
    let sandbox = Sandbox::new();
    let newer = r#"{"format": 2, "servers": []}"#;
    sandbox.write("home/recent.json", newer);
    let server = recent(&Target::command(["x"])).unwrap();
    assert!(recent::remember(&Home::at(sandbox.home()), server).is_err());
    assert_eq!(sandbox.read("home/recent.json"), newer);
}
