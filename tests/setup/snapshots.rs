//! `snapshot --all` and `diff OLD --all`.

use serde_json::{Value, json};

use crate::harness::{atlas, config, entry, notes, run_all, server};
use crate::support::binary::Sandbox;
use crate::support::mock::{Fault, Mock};

const SAMPLE: &str = include_str!("../samples/setup.json");

#[test]
fn an_unchanged_set_up_gives_the_stored_bytes_and_no_difference() {
    let (sandbox, notes, atlas) = (Sandbox::new(), notes(), atlas());
    let config = config(&[("notes", &notes), ("atlas", &atlas)]);
    sandbox.write("old.json", SAMPLE);
    sandbox.write(
        "new.json",
        r#"{"format": 1, "kind": "setup", "servers": []}"#,
    );
    run_all(&sandbox, &config, "snapshot -o new.json").exited(0);
    assert_eq!(sandbox.read("new.json"), SAMPLE);
    let text = run_all(&sandbox, &config, "diff old.json").exited(0).stdout;
    assert_eq!(text.matches('✓').count(), 2, "{text}");
}

#[test]
fn a_server_that_went_is_a_breaking_change_and_one_that_came_is_not() {
    let (sandbox, notes, atlas) = (Sandbox::new(), notes(), atlas());
    let reworded = server(
        "notes",
        &[
            ("add_note", "Writes a long note."),
            ("burn_notes", "Deletes every note for good."),
        ],
    );
    sandbox.write("old.json", SAMPLE);
    let grown = config(&[("notes", &reworded), ("atlas", &atlas), ("maps", &atlas)]);
    let diff = run_all(&sandbox, &grown, "diff old.json --format json")
        .exited(0)
        .json();
    let brief = |it: &Value| json!([it["entry"], it["change"], it["changes"][0]["tool"]]);
    let servers: Vec<_> = diff["servers"]
        .as_array()
        .unwrap()
        .iter()
        .map(brief)
        .collect();
    assert_eq!(
        json!(servers),
        json!([
            ["notes", null, "add_note"],
            ["atlas", null, null],
            ["maps", "added", "find_city"]
        ])
    );
    let swapped = config(&[("notes", &reworded), ("more", &notes)]);
    insta::assert_snapshot!(
        run_all(&sandbox, &swapped, "diff old.json")
            .exited(1)
            .stdout
    );
    let page = run_all(&sandbox, &swapped, "diff old.json --format markdown")
        .exited(1)
        .stdout;
    assert!(
        page.contains("✗ atlas") && page.contains("<ins>long</ins>"),
        "{page}"
    );
}

#[test]
fn a_dead_server_is_never_taken_for_removed_and_never_erases_its_definitions() {
    let (sandbox, notes, atlas) = (Sandbox::new(), notes(), atlas());
    let dead = Mock::new().fault(Fault::CrashAtStart);
    let mut config = config(&[("notes", &notes), ("atlas", &dead)]);
    sandbox.write("old.json", SAMPLE);
    run_all(&sandbox, &config, "diff old.json").exited(4);
    assert!(
        run_all(&sandbox, &config, "snapshot -o old.json")
            .exited(4)
            .stderr
            .contains("was not replaced")
    );
    assert_eq!(sandbox.read("old.json"), SAMPLE);
    run_all(&sandbox, &config, "snapshot -o partial.json").exited(4);
    config["mcpServers"]["atlas"] = entry(&atlas);
    run_all(&sandbox, &config, "diff partial.json").exited(5);
}

#[test]
fn the_two_kinds_of_snapshot_are_never_mistaken() {
    let (sandbox, notes) = (Sandbox::new(), notes());
    let config = config(&[("notes", &notes)]);
    sandbox.write("all.json", SAMPLE);
    sandbox.write("one.json", include_str!("../samples/snapshot.json"));
    sandbox.write("cut.json", &SAMPLE[..200]);
    for (words, said) in [
        ("diff one.json", "one server"),
        ("snapshot -o one.json", "one server"),
        ("diff cut.json", "line"),
        ("tools -o all.json", "snapshot"),
    ] {
        assert!(
            run_all(&sandbox, &config, words)
                .exited(2)
                .stderr
                .contains(said),
            "{words}"
        );
    }
    for words in [
        "diff all.json --demo",
        "snapshot -o all.json --demo",
        "tools --from all.json",
    ] {
        assert!(
            sandbox
                .run(words.split(' '))
                .exited(2)
                .stderr
                .contains("whole set-up"),
            "{words}"
        );
    }
    assert!(notes.records().is_empty());
}
