use std::collections::BTreeSet;

use crate::judge::rules::evidence::Project;
use crate::judge::rules::prelude::*;

const MODULES: &str = "app/mcp_modules/";

pub static RULE: Rule = Rule {
    id: "T-14",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[Clause::project(modules)])],
};

fn modules(_: &Evidence, project: &Project) -> Outcome {
    if let Some(cause) = &project.cut_short {
        return Outcome::unjudged(cause.clone());
    }
    let in_modules = project.files_under(MODULES);
    let names: BTreeSet<_> = in_modules
        .filter_map(|file| Some(file[MODULES.len()..].split_once('/')?.0))
        .filter(|name| !name.starts_with(['_', '.']) && *name != "tests")
        .collect();
    let tested = tested_modules(project);
    let judged = names
        .into_iter()
        .map(|name| module(project, name, tested.contains(name)));
    judged
        .collect::<Outcome>()
        .or(|| Outcome::absent(msg!("rule-t-14-no-modules")))
}

/// The names in `tests/billing/…` and `tests/unit/test_billing.py`.
fn tested_modules(project: &Project) -> BTreeSet<&str> {
    let parts = project
        .files_under("tests/")
        .flat_map(|file| file.split('/'));
    let stems = parts.map(|part| part.trim_end_matches(".py"));
    stems
        .map(|stem| stem.trim_start_matches("test_").trim_end_matches("_module"))
        .collect()
}

fn module(project: &Project, name: &str, is_tested_elsewhere: bool) -> Outcome {
    let folder = format!("{MODULES}{name}/");
    let has = |start: &str| {
        project
            .files_under(&format!("{folder}{start}"))
            .next()
            .is_some()
    };
    let registers = project
        .tool_registrars
        .contains(&format!("{folder}module.py"));
    if let (Some(cause), false) = (&project.unread_source, registers) {
        return Outcome::unjudged(cause.clone());
    }
    let pieces = [
        ("__init__.py", has("__init__.py")),
        ("module.py", has("module.py")),
        ("register_tools", registers || !has("module.py")),
        ("schemas.py", has("schemas.py")),
        (
            "tests/",
            is_tested_elsewhere || has("tests") || has("test_"),
        ),
        ("README.md", has("README")),
    ];
    let missing = pieces.into_iter().filter(|(_, is_there)| !is_there);
    let missing: Vec<_> = missing.map(|(piece, _)| piece).collect();
    if missing.is_empty() {
        return Outcome::holds();
    }
    let message = msg!("rule-t-14-lacks", module = name, pieces = missing);
    Finding::new(message).in_file(folder, None).into()
}
