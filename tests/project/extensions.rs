use mcp_inspect::judge::rules::RuleState;
use serde_json::{Value, json};

use crate::folder::{Folder, places};

/// A conforming extension, but for these members of its manifest.
pub fn extension(members: Value) -> Folder {
    let mut manifest = json!({
        "identifier": "com.example.audit",
        "name": "audit",
        "version": "1.0.0",
        "type": "middleware",
        "description": "Logs each call",
        "description_fr": "Journalise chaque appel",
        "compatibility": {"incompatibleWith": ["com.example.other"]},
        "lifecycle": ["init", "before_call"],
        "graceful_degradation": true,
    });
    manifest
        .as_object_mut()
        .unwrap()
        .extend(members.as_object().unwrap().clone());
    Folder::reference()
        .write("mcp.json", "{}")
        .json("extension.json", manifest)
        .write(
            "src/extension.ts",
            "export async function init() {}\nfunction shutdown() {}",
        )
        .write("src/hooks/before-call.ts", "export default (call) => call;")
        .touch(&["docs/compose.md"])
}

#[test]
fn a_server_is_not_judged_as_an_extension() {
    let case = Folder::reference().case();
    for id in ["E-1", "E-2", "E-3", "E-4"] {
        case.is(id, RuleState::Absent);
    }
}

#[test]
fn an_extension_is_judged_on_its_own_manifest() {
    extension(json!({}))
        .case()
        .is("C-18", RuleState::Present)
        .is("C-1", RuleState::Present);
    extension(json!({"compatibility": null}))
        .case()
        .fails("C-18")
        .saying("extension.json lacks");
    extension(json!({}))
        .write("extension.json", "{")
        .case()
        .is("E-1", RuleState::CouldNotJudge)
        .fails("C-18");
}

#[test]
fn its_evals_cover_a_host_without_it() {
    let folder = extension(json!({}));
    folder.case().fails("C-5").saying("without the extension");
    folder
        .replace("evals/evals.json", "no-id", "extension-absent")
        .case()
        .is("C-5", RuleState::Present);
}

#[test]
fn the_identifier_is_reverse_dns_and_compatible_with_itself() {
    let named = |identifier| extension(json!({"identifier": identifier})).case();
    for identifier in ["audit", "com..audit", "Com Example", ""] {
        assert_eq!(places(named(identifier).fails("E-1")), ["extension.json:2"]);
    }
    named("com.example.other")
        .fails("E-1")
        .saying("lists itself");
    named("org.my-shop/audit").passes("E-1");
}

#[test]
fn graceful_degradation_is_true() {
    extension(json!({"graceful_degradation": "true"}))
        .case()
        .fails("E-2");
    extension(json!({})).case().passes("E-2");
}

#[test]
fn the_type_is_exactly_one_of_three() {
    for kind in [json!("Middleware"), json!(["middleware", "transport"])] {
        extension(json!({"type": kind})).case().fails("E-3");
    }
    extension(json!({"type": "tool-extension"}))
        .case()
        .passes("E-3");
}

#[test]
fn the_lifecycle_is_what_is_exported() {
    let declaring = |lifecycle| extension(json!({"lifecycle": lifecycle}));
    declaring(json!(["init", "before_call", "shutdown"]))
        .case()
        .fails("E-4")
        .saying("shutdown is declared");
    declaring(json!(["init", "before_call", "reload"]))
        .case()
        .fails("E-4")
        .saying("“reload” is not one");
    assert_eq!(
        places(declaring(json!(["before_call"])).case().fails("E-4")),
        ["src/extension.ts:1"]
    );
    declaring(json!({"init": true, "before_call": true, "shutdown": false}))
        .case()
        .passes("E-4");

    let all = declaring(json!([
        "init",
        "before_call",
        "after_call",
        "on_error",
        "shutdown"
    ]));
    all.write(
        "src/hooks/index.ts",
        "export { done as afterCall } from \"./done\";",
    )
    .write("src/hooks/errors.py", "async def on_error(error): pass")
    .write("src/hooks/end.rs", "pub fn shutdown() {}")
    .case()
    .is("E-4", RuleState::Present);
}
