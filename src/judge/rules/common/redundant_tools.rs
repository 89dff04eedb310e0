use foldhash::HashMap;

use super::unindexed_search;
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::declarations::{Declarations, SideEffect, Verb};

pub static RULE: Rule = Rule {
    id: "C-12",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[Clause::list(check).per_tool()])],
};

/// A verb, the tables that it works on and, for a listing, its mechanism.
type Job<'a> = (Verb, Vec<&'a str>, Option<&'a str>);

fn check(evidence: &Evidence) -> Outcome {
    let undeclared = Outcome::unjudged(msg!("rule-c-12-undeclared"));
    let mut first_to_do: HashMap<Job, &str> = HashMap::default();
    let outcomes = evidence.tools().map(|(index, tool)| {
        let declared = evidence.declarations(tool);
        let name = tool.name().unwrap_or_default();
        let outcome = match job(&declared) {
            None if works_on_no_table(&declared) => Outcome::absent(msg!("rule-c-12-no-table")),
            None => undeclared.clone(),
            Some(job) => {
                let (verb, tables) = (job.0.word(), job.1.clone());
                let first = *first_to_do.entry(job).or_insert(name);
                // A tool that is listed twice is P-6's finding.
                let message = || {
                    msg!(
                        "rule-c-12-same",
                        other = first,
                        verb = verb,
                        tables = tables
                    )
                };
                Outcome::checked((first != name).then(|| Finding::new(message()).at("/_meta")))
            }
        };
        outcome.for_tool(index)
    });
    outcomes
        .collect::<Outcome>()
        .and(scope::unlisted_tools(evidence))
}

fn job<'a>(declared: &Declarations<'a>) -> Option<Job<'a>> {
    let verb = declared.verb()?;
    let mechanism = match verb {
        Verb::List | Verb::Search => {
            Some(unindexed_search::parse(declared.get("searchMechanism")?.value)?.0)
        }
        _ => None,
    };
    Some((
        verb,
        declared.tables().filter(|tables| !tables.is_empty())?,
        mechanism,
    ))
}

fn works_on_no_table(declared: &Declarations) -> bool {
    matches!(
        declared.verb().map(Verb::effect),
        Some(SideEffect::Neither | SideEffect::External)
    )
}
