use std::collections::HashMap;

use crate::base::text::Pattern;
use crate::judge::eval::{Case, DEFAULT_PATH, Suite};
use crate::judge::rules::evidence::{ExpectedFile, Project};
use crate::judge::rules::prelude::*;
use crate::judge::rules::project_files::Product;
use crate::pattern;
use crate::protocol::catalog::Tool;
use crate::protocol::schema::{Schema, Validation};

const FEWEST_CASES: usize = 3;

pub static RULE: Rule = Rule {
    id: "C-5",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[
        Clause::project(cases),
        Clause::project(latency),
    ])],
};

fn cases(evidence: &Evidence, project: &Project) -> Outcome {
    let suite = match &project.evals {
        ExpectedFile::Missing => return project.lacks_file(DEFAULT_PATH),
        ExpectedFile::Broken(broken) => return broken.finding().into(),
        ExpectedFile::Read(suite) => suite,
    };
    cases_per_tool(evidence, suite).and(degraded_case(evidence, project, suite))
}

fn cases_per_tool(evidence: &Evidence, suite: &Suite) -> Outcome {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for tool in suite.cases.iter().filter_map(|case| case.tool.as_deref()) {
        *counts.entry(tool).or_default() += 1;
    }
    let judged = evidence.tools().filter_map(|(index, tool)| {
        let count = counts.get(tool.name()?).copied().unwrap_or_default();
        let finding = (count < FEWEST_CASES).then(|| {
            Finding::new(msg!("rule-c-5-few-cases", count = count)).in_file(DEFAULT_PATH, None)
        });
        Some(Outcome::checked(finding).for_tool(index))
    });
    judged
        .collect::<Outcome>()
        .and(scope::unlisted_tools(evidence))
}

fn degraded_case(evidence: &Evidence, project: &Project, suite: &Suite) -> Outcome {
    let product = Product::of(evidence, project);
    let tools = evidence
        .tools()
        .filter_map(|(_, tool)| Some((tool.name()?, tool)));
    let tools: HashMap<_, _> = tools.collect();
    let mut is_unclear = false;
    for case in &suite.cases {
        let tool = case.tool.as_deref().and_then(|name| tools.get(name));
        match is_degraded(case, tool.copied(), product) {
            Some(true) => return Outcome::holds(),
            Some(false) => {}
            None => is_unclear = true,
        }
    }
    let case = match product {
        Product::Server => msg!("rule-c-5-case-server"),
        Product::Extension => msg!("rule-c-5-case-extension"),
        Product::App => msg!("rule-c-5-case-app"),
    };
    if is_unclear {
        return Outcome::unjudged(msg!("rule-c-5-unclear", case = case));
    }
    let finding = Finding::new(msg!("rule-c-5-no-degraded", case = case));
    finding.in_file(DEFAULT_PATH, None).into()
}

/// Whether the case tests a degraded path. `None` for a prose-only case that says nothing either way.
fn is_degraded(case: &Case, tool: Option<&Tool>, product: Product) -> Option<bool> {
    let says_so = |text: &String| degraded_words(product).is_match(text);
    let is_refused = || {
        let expects_error = case.expect.as_ref().is_ok_and(|expect| expect.error);
        let input = tool.and_then(Tool::input_schema).zip(case.input.as_ref());
        let validation = input.map(|(schema, input)| Schema::new(schema).validate(input));
        expects_error || matches!(validation, Some(Validation::Invalid(_)))
    };
    let is_degraded = case.prose.iter().chain([&case.id]).any(says_so)
        || (product == Product::Server && is_refused());
    (is_degraded || case.expect.is_ok()).then_some(is_degraded)
}

fn degraded_words(product: Product) -> &'static Pattern {
    match product {
        Product::Server => pattern!(
            r"(?ix) (?:\b|_) (?: invalide?s? | malformed | rejects? | rejected | rejette | rejetée?
                | refuses? | refused | refusée? | degraded | dégradé ) (?:\b|_)
            | (?:returns?|expects?) \s an \s error | renvoie \s une \s erreur
            | validation \s error | missing \s required | erreur \s de \s validation"
        ),
        Product::Extension => pattern!(
            r"(?ix) (?:without|no|sans) [\s_-] (?:the\s|this\s|l['’])? extension
            | extension [\s_-] (?:is\s|est\s)? (?:absent|missing|disabled|désactivée|not\s)
            | degraded | dégradé"
        ),
        Product::App => pattern!(
            r"(?ix) (?:without|no|sans) [\s_-] (?:an?\s|the\s)? (?:UI|interface) \b
            | text [\s_-] only | texte \s seul | text \s fallback | degraded | dégradé"
        ),
    }
}

fn latency(_: &Evidence, project: &Project) -> Outcome {
    let p95 = pattern!(r"(?i)\bp95\b.*?[0-9]\s*(?:ms|s|µs)\b|[0-9]\s*(?:ms|s|µs)\b.*\bp95\b");
    if project.changelog == ExpectedFile::Missing {
        let finding = Finding::new(msg!("rule-c-5-no-changelog"));
        return project.lacks(finding.fix(msg!("rule-c-5-fix-latency")));
    }
    project.judge_document(&project.changelog, "CHANGELOG.md", |changelog| {
        let finding = Finding::new(msg!("rule-c-5-no-latency")).in_file(&changelog.file, None);
        let finding = finding.fix(msg!("rule-c-5-fix-latency"));
        Outcome::checked((!p95.is_match(&changelog.text)).then_some(finding))
    })
}
