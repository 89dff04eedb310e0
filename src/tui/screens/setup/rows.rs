//! Which rows the list has: servers and their tools, the tools that were found, or the findings.

use std::cmp::Reverse;

use super::SetupModel;
use super::member::MemberModel;
use crate::tui::widgets::Fuzzy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SetupRow {
    Server(usize),
    /// The index of a member, and the index of a tool in its served list.
    Tool(usize, usize),
    /// An entry that its client does not start.
    Disabled(usize),
    Rule(usize),
    Finding(usize, usize),
}

impl SetupRow {
    pub fn member(self) -> Option<usize> {
        match self {
            Self::Server(member) | Self::Tool(member, _) => Some(member),
            Self::Disabled(_) | Self::Rule(_) | Self::Finding(..) => None,
        }
    }
}

/// Rebuilds the rows. The selection stays on its row, or else on that row's server.
pub(super) fn rebuild(model: &mut SetupModel) {
    let selected = model.selected();
    model.rows = match model.shows_findings {
        _ if model.members.is_empty() => Vec::new(),
        true => findings(model),
        false if model.has_query() => found(model),
        false => servers(model),
    };
    let place = |wanted: Option<SetupRow>| model.rows.iter().position(|row| Some(*row) == wanted);
    let server = selected.and_then(SetupRow::member).map(SetupRow::Server);
    model.cursor.selected = place(selected).or(place(server)).unwrap_or(0);
}

fn servers(model: &SetupModel) -> Vec<SetupRow> {
    let mut members: Vec<_> = model.members.iter().enumerate().collect();
    if model.is_by_cost {
        // Servers are sorted by their served cost, so that ticking moves no row.
        members.sort_by_key(|(_, it)| Reverse(it.listed.as_ref().map(|it| it.costs.total())));
    }
    let mut rows = Vec::new();
    for (place, member) in members {
        rows.push(SetupRow::Server(place));
        if let Some(listed) = member.listed.as_ref().filter(|_| member.is_unfolded) {
            let mut tools: Vec<_> = (0..listed.ticked.len()).collect();
            if model.is_by_cost {
                tools.sort_by_key(|tool| Reverse(listed.costs.tool(*tool)));
            }
            rows.extend(tools.into_iter().map(|tool| SetupRow::Tool(place, tool)));
        }
    }
    rows.extend((0..model.declared.disabled.len()).map(SetupRow::Disabled));
    rows
}

/// Names that match come first, then descriptions that hold the words as they were typed.
fn found(model: &SetupModel) -> Vec<SetupRow> {
    let query = model.query.text().trim();
    let (mut fuzzy, words) = (Fuzzy::new(query), query.to_lowercase());
    let mut scored = Vec::new();
    for (place, MemberModel { listed, .. }) in model.members.iter().enumerate() {
        let tools = listed.iter().flat_map(|it| &it.served.tools.entries);
        for (index, tool) in tools.enumerate() {
            let is_described = || {
                tool.description()
                    .is_some_and(|it| it.to_lowercase().contains(&words))
            };
            let score = fuzzy
                .score(tool.name().unwrap_or_default())
                .or_else(|| is_described().then_some(0));
            scored.extend(score.map(|score| (score, SetupRow::Tool(place, index))));
        }
    }
    scored.sort_by_key(|(score, _)| Reverse(*score));
    scored.into_iter().map(|(_, row)| row).collect()
}

fn findings(model: &SetupModel) -> Vec<SetupRow> {
    let mut rows = Vec::new();
    for (rule, verdict) in model.judging.verdicts.rules.iter().enumerate() {
        rows.push(SetupRow::Rule(rule));
        rows.extend((0..verdict.findings.len()).map(|found| SetupRow::Finding(rule, found)));
    }
    rows
}
