//! Which verdicts an edit fixed, and which it broke.

use std::collections::{HashMap, HashSet};

use crate::analysis::Analysis;
use crate::rules::{Level, Rule, RuleVerdict, Source, State};

/// One rule, and the tools for which it went the same way.
#[derive(Debug)]
pub(super) struct Turn {
    pub rule: &'static Rule,
    pub level: Level,
    /// `None` is the server itself.
    pub subjects: Vec<Option<String>>,
}

/// What fails in `failing` and was seen to hold in `holding`. A rule that could not look is neither
/// fixed nor broken, and nor is one that rests on calls which were not made again.
pub(super) fn turns(failing: &Analysis, holding: &Analysis, counts_new_tools: bool) -> Vec<Turn> {
    let tools = holding.evidence.catalog.tools.entries.iter().enumerate();
    let indices: HashMap<_, _> = tools
        .filter_map(|(index, tool)| Some((tool.name()?, index)))
        .collect();
    let mut turns = Vec::new();
    for verdict in &failing.verdicts.rules {
        let Some(other) = holding.verdicts.rule(verdict.rule.id) else {
            continue;
        };
        let failing_there: HashSet<_> = failures(holding, other)
            .map(|(subject, _)| subject)
            .collect();
        let holds =
            |subject: Option<&str>, level: Level| match subject.map(|name| indices.get(name)) {
                _ if failing_there.contains(&subject) => false,
                // A convention that the other tools already miss is no news on a new one.
                Some(None) if !failing_there.is_empty() => {
                    counts_new_tools && level > Level::Convention
                }
                Some(None) if counts_new_tools => true,
                tool => was_judged(other, tool.flatten().copied()),
            };
        let mut seen = HashSet::new();
        let turned: Vec<_> = failures(failing, verdict)
            .filter(|(subject, level)| holds(*subject, *level))
            .collect();
        let subjects = turned
            .iter()
            .map(|(subject, _)| *subject)
            .filter(|it| seen.insert(*it));
        let subjects = subjects.map(|subject| subject.map(str::to_owned)).collect();
        let level = turned.iter().map(|(_, level)| *level).max();
        turns.extend(level.map(|level| Turn {
            rule: verdict.rule,
            level,
            subjects,
        }));
    }
    turns.sort_by_key(|turn| std::cmp::Reverse(turn.level));
    turns
}

fn failures<'a>(
    analysis: &'a Analysis,
    verdict: &'a RuleVerdict,
) -> impl Iterator<Item = (Option<&'a str>, Level)> {
    let tools = &analysis.evidence.catalog.tools.entries;
    let lasting = verdict
        .findings()
        .filter(|found| found.waiver.is_none() && found.frame.is_none());
    lasting.map(|found| {
        (
            found.tool.and_then(|index| tools.get(index)?.name()),
            found.level,
        )
    })
}

/// Whether a part that reads the lists or the project reached a verdict.
fn was_judged(verdict: &RuleVerdict, tool: Option<usize>) -> bool {
    let is_static =
        |source: Source| matches!(source, Source::List | Source::Project | Source::Config);
    let mut judged = verdict.parts.iter().flat_map(|part| {
        let clauses = part.part().clauses.iter().zip(part.clause_states());
        let own = tool.and_then(|tool| part.standing_of(tool));
        clauses
            .filter(move |(clause, _)| is_static(clause.source))
            .map(move |(clause, state)| {
                let is_alone = part
                    .part()
                    .clauses
                    .iter()
                    .all(|it| it.source == clause.source);
                own.filter(|_| is_alone)
                    .map_or(state, |standing| standing.state)
            })
    });
    judged.any(|state| state != State::CouldNotJudge)
}
