mod entries;
mod fields;
mod readmes;

use crate::judge::rules::evidence::Project;
use crate::judge::rules::prelude::*;

const UNIT_TESTS: &str = "tests/unit/";

pub static RULE: Rule = Rule {
    id: "C-18",
    kinds: &[RuleKind::Static],
    parts: &[
        RulePart::convention(&[
            Clause::project(entries::check),
            Clause::project(fields::of_package),
            Clause::project(fields::of_manifest),
        ]),
        RulePart::convention(&[Clause::project(readmes::check), Clause::project(unit_tests)]),
    ],
};

fn unit_tests(evidence: &Evidence, project: &Project) -> Outcome {
    let finding = |message| Finding::new(message).fix(msg!("rule-c-18-fix-tests"));
    if evidence.tools().next().is_some() && project.files_under(UNIT_TESTS).next().is_none() {
        return project
            .lacks(finding(msg!("project-missing", path = UNIT_TESTS)).in_file(UNIT_TESTS, None));
    }
    let judged = evidence.tools().filter_map(|(index, tool)| {
        let outcome = match &project.unread_source {
            _ if project.unit_test_words.contains(tool.name()?) => Outcome::holds(),
            Some(cause) => Outcome::unjudged(cause.clone()),
            None => project.lacks(finding(msg!("rule-c-18-untested"))),
        };
        Some(outcome.for_tool(index))
    });
    judged
        .collect::<Outcome>()
        .and(scope::unlisted_tools(evidence))
}
