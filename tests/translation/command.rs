//! `translate` writes the skeleton, and never loses what a person wrote in it.

use serde_json::{Value, json};

#[cfg(unix)]
use crate::support::binary::Ran;
use crate::support::binary::Sandbox;
use crate::support::mock::{Mock, Rule, Step, rule};
use crate::{FRENCH_FILE, against, invoicer, send_invoice};

const FILE: &str = "translations/fr.ftl";

fn translate(sandbox: &Sandbox, mock: &Mock) -> Value {
    sandbox
        .run(against(mock, "translate --format json"))
        .exited(0)
        .json()
}

fn described(name: &str, description: &str) -> Value {
    json!({"name": name, "description": description, "inputSchema": {"type": "object"}})
}

#[test]
fn the_skeleton_has_every_text_and_a_second_run_changes_nothing() {
    let (sandbox, mock) = (Sandbox::new(), invoicer([send_invoice()]));
    let ids: Vec<_> = FRENCH_FILE
        .lines()
        .filter_map(|it| it.split(' ').next())
        .collect();
    assert_eq!(translate(&sandbox, &mock)["missing"], json!(ids));
    let first = sandbox.read(FILE);
    insta::assert_snapshot!("skeleton", first);
    translate(&sandbox, &mock);
    assert_eq!(sandbox.read(FILE), first);
    sandbox.run(against(&mock, "translate --check")).exited(1);
    sandbox.write(FILE, FRENCH_FILE);
    sandbox.run(against(&mock, "translate --check")).exited(0);
    assert_eq!(sandbox.read(FILE), FRENCH_FILE);
}

#[test]
fn what_a_person_wrote_is_kept_line_for_line() {
    let written = "\
## Mes notes
-shop = la boutique
signature = Service clients

# Relu avec la comptabilité.
send_invoice   =
    Envoie une facture de { -shop }.

    { signature }
# Une remarque isolée.
";
    for end in ["\n", "\r\n"] {
        let sandbox = Sandbox::new();
        sandbox.write(FILE, format!("\u{feff}{}", written.replace('\n', end)));
        let progress = translate(&sandbox, &invoicer([send_invoice()]));
        assert_eq!(
            (&progress["translated"], &progress["removed"]),
            (&json!(1), &json!([]))
        );
        let after = sandbox.read(FILE);
        let mut lines = after.split(end);
        assert!(
            written.lines().all(|kept| lines.any(|it| it == kept)),
            "{after}"
        );
        assert_eq!(after.matches('\n').count(), after.matches(end).count());
    }
}

#[test]
fn a_file_with_carriage_returns_alone_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, FRENCH_FILE.replace('\n', "\r"));
    assert_eq!(
        translate(&sandbox, &invoicer([send_invoice()]))["translated"],
        8
    );
}

#[test]
fn a_changed_original_is_flagged_until_a_person_has_looked() {
    let sandbox = Sandbox::new();
    let serving = |text| Mock::new().tools([described("add", text)]);
    translate(&sandbox, &serving("Adds two numbers."));
    sandbox.write(
        FILE,
        sandbox
            .read(FILE)
            .replace("add = TODO", "add = Additionne deux nombres."),
    );
    let translated = sandbox.read(FILE);
    for text in [
        "Adds three numbers.",
        "Adds all the numbers.",
        "Adds all the numbers.",
    ] {
        assert_eq!(
            translate(&sandbox, &serving(text))["changed"],
            json!(["add"])
        );
        let expected =
            format!("# CHANGED < Adds two numbers.\n# > {text}\nadd = Additionne deux nombres.\n");
        assert!(
            sandbox.read(FILE).ends_with(&expected),
            "{}",
            sandbox.read(FILE)
        );
    }
    let checked = sandbox
        .read(FILE)
        .replace("# CHANGED < Adds two numbers.\n", "");
    translate(&sandbox, &serving("Adds two numbers."));
    assert_eq!(sandbox.read(FILE), translated);
    sandbox.write(FILE, checked);
    assert_eq!(
        translate(&sandbox, &serving("Adds all the numbers."))["translated"],
        1
    );
}

#[test]
fn a_translation_outlives_its_tool_and_a_blank_does_not() {
    let sandbox = Sandbox::new();
    let both = Mock::new().tools([
        described("add", "Adds the numbers."),
        described("sub", "Takes one from the other."),
    ]);
    translate(&sandbox, &both);
    sandbox.write(
        FILE,
        sandbox
            .read(FILE)
            .replace("add = TODO", "add = Additionne."),
    );
    assert_eq!(translate(&sandbox, &Mock::new())["removed"], json!(["add"]));
    let after = sandbox.read(FILE);
    assert!(
        after.contains("# REMOVED\nadd = Additionne.") && !after.contains("sub ="),
        "{after}"
    );
    assert_eq!(translate(&sandbox, &both)["translated"], 1);
    assert!(!sandbox.read(FILE).contains("# REMOVED\n"));
}

#[test]
fn awkward_names_and_texts_each_get_a_valid_entry() {
    let names = [
        "get.book", "get-book", "3d_view", "_hidden", "άλφα", "βήτα", "créer",
    ];
    let tools = names.map(|name| {
        described(
            name,
            &format!("Does {{the}} work of {name}.\r\n\n* one\rx = y\u{1b}"),
        )
    });
    let sandbox = Sandbox::new();
    let first = translate(&sandbox, &Mock::new().tools(tools.clone()));
    assert_eq!(first["missing"].as_array().unwrap().len(), names.len());
    sandbox.write(
        FILE,
        sandbox.read(FILE).replace("= TODO", "= Fait le travail."),
    );
    let reversed = translate(&sandbox, &Mock::new().tools(tools.into_iter().rev()));
    assert_eq!(
        (&reversed["translated"], &reversed["changed"]),
        (&json!(names.len()), &json!([]))
    );
}

#[test]
fn what_the_server_translates_when_asked_is_left_out() {
    let in_french = |method, steps: [Step; 1]| Rule {
        params: Some(json!({"_meta": {"io.modelcontextprotocol/acceptLanguage": "fr"}})),
        ..rule(method, steps)
    };
    let argument = json!({"name": "tone", "description": "Le ton du courrier"});
    let prompts = json!({"prompts": [{"name": "remind", "description": "Rédige une relance", "arguments": [argument]}]});
    let mock = invoicer([])
        .rule(in_french("prompts/list", [Step::Reply(prompts)]))
        .rule(in_french(
            "server/discover",
            [Step::Patch(json!({"instructions": "Cherchez le client."}))],
        ));
    let sandbox = Sandbox::new();
    let live = sandbox
        .run(against(&mock, "translate --format json --record run.jsonl"))
        .exited(0)
        .json();
    assert_eq!(
        (&live["served"], &live["missing"]),
        (&json!(3), &json!(["resource--books-rates"]))
    );
    assert_eq!(
        sandbox
            .run(["translate", "--format", "json", "--from", "run.jsonl"])
            .json(),
        live
    );
}

#[test]
fn a_file_that_cannot_be_read_or_is_not_fluent_is_left_alone() {
    let (sandbox, mock) = (Sandbox::new(), invoicer([send_invoice()]));
    sandbox.write(FILE, "send_invoice = Envoie {une facture\n");
    let ran = sandbox.run(against(&mock, "translate")).exited(2);
    assert!(ran.stderr.contains("fr.ftl:"), "{}", ran.stderr);
    assert_eq!(sandbox.read(FILE), "send_invoice = Envoie {une facture\n");
    sandbox
        .run(against(&mock, "translate --output notes.txt"))
        .exited(2);
    sandbox
        .run(against(&mock, "translate --to french --descriptions other"))
        .exited(2);
}

#[cfg(unix)]
#[test]
fn what_is_saved_while_the_server_starts_is_kept() {
    let (sandbox, mock) = (Sandbox::new(), invoicer([send_invoice()]));
    translate(&sandbox, &mock);
    sandbox.write("saved.ftl", FRENCH_FILE);
    let saves_first = format!(r#"cp saved.ftl {FILE} && exec "$@""#);
    let mut command = sandbox.command(["translate", "--", "sh", "-c", &saves_first, "sh"]);
    Ran::of(command.args(mock.command())).exited(0);
    let written = sandbox.read(FILE);
    let entries = written.lines().filter(|line| !line.starts_with('#'));
    assert!(entries.eq(FRENCH_FILE.lines()), "{written}");
}

#[test]
fn output_names_the_file_to_update() {
    let (sandbox, mock) = (Sandbox::new(), invoicer([send_invoice()]));
    sandbox.write(
        "de.ftl",
        "send_invoice = Schickt eine Rechnung.\nprompt--remind = Für { $wer }\n",
    );
    let progress = sandbox
        .run(against(&mock, "translate -o de.ftl --format json"))
        .exited(0)
        .json();
    assert_eq!(
        (&progress["language"], &progress["broken"]),
        (&json!("de"), &json!(["prompt--remind"]))
    );
    assert!(
        sandbox
            .read("de.ftl")
            .contains("send_invoice = Schickt eine Rechnung.")
    );
}

#[test]
fn a_credential_in_a_description_is_not_written() {
    let secret = "hunter2-hunter2-hunter2";
    let (sandbox, mock) = (
        Sandbox::new(),
        Mock::new().tools([described("add", &format!("Adds with the key {secret}."))]),
    );
    let run = || {
        sandbox
            .run(against(
                &mock,
                &format!("translate --format json -e API_KEY={secret}"),
            ))
            .exited(0)
            .json()
    };
    run();
    assert!(!sandbox.read(FILE).contains(secret));
    sandbox.write(FILE, sandbox.read(FILE).replace("= TODO", "= Additionne."));
    assert_eq!(run()["translated"], 1);
}

#[test]
fn the_demo_lacks_french_only_where_it_is_flawed_on_purpose() {
    let progress = Sandbox::new()
        .run(["translate", "--demo", "--check", "--format", "json"])
        .exited(1)
        .json();
    assert_eq!(progress["missing"], json!(["listAuthors"]));
    Sandbox::new()
        .run(["translate", "--demo", "--check", "--to", "en"])
        .exited(0);
}
