use crate::judge::rules::evidence::Project;
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-2",
    kinds: &[RuleKind::Static],
    parts: &[
        RulePart::convention(&[Clause::tool(tool_name)]),
        RulePart::convention(&[Clause::project(package_name)]),
    ],
};

fn tool_name(case: &ToolCase) -> Outcome {
    let Some(name) = case.tool.name() else {
        return case.malformed();
    };
    if is_lower_case(name, '_') {
        return Outcome::holds();
    }
    let message = msg!("rule-c-2-tool-name", name = name);
    Finding::new(message).at("/name").into()
}

fn package_name(_: &Evidence, project: &Project) -> Outcome {
    project.judge_package(|package| {
        let Some(name) = package.name.text() else {
            return Outcome::unjudged(package.unwritten("name"));
        };
        let scoped = name.strip_prefix('@').and_then(|rest| rest.split_once('/'));
        if is_lower_case(scoped.map_or(name, |(_, own)| own), '-') {
            return Outcome::holds();
        }
        let message = msg!("rule-c-2-package-name", name = name);
        let finding = package.locate(&package.name).finding(message);
        finding.fix(msg!("rule-c-2-fix-package")).into()
    })
}

fn is_lower_case(name: &str, separator: char) -> bool {
    let is_word = |word: &str| {
        !word.is_empty()
            && word
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    name.starts_with(|first: char| first.is_ascii_lowercase()) && name.split(separator).all(is_word)
}
