//! Which tools are listed, and in what order.

use std::cmp::Reverse;

use crate::base::i18n::Message;
use crate::base::text::width;
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::catalog::declarations::{Cardinality, SideEffect};
use crate::protocol::catalog::translation::{TextOwner, Translator};
use crate::tui::State;
use crate::tui::widgets::Fuzzy;

#[derive(Debug, Default)]
pub struct ToolOrder {
    /// The listed tools, as indexes into the catalog.
    pub tools: Vec<usize>,
    /// The longest name among all the tools, so that the layout holds still under a filter.
    pub longest_name: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Served,
    Cost,
    Name,
    Findings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ToolFilter {
    #[default]
    All,
    SideEffect(SideEffect),
    Cardinality(Cardinality),
}

impl ToolOrder {
    pub fn of(state: &State) -> Self {
        let (model, entries) = (
            &state.screens.tools,
            &state.inspection.catalog.tools.entries,
        );
        let query = model.filter.text().trim();
        let mut tools: Vec<_> = (0..entries.len()).collect();
        tools.retain(|index| model.kind.admits(state, &entries[*index]));
        if !query.is_empty() {
            let (mut fuzzy, phrase) = (Fuzzy::new(query), query.to_lowercase());
            let translator = state.translator(&state.locale);
            let scored = tools.iter().filter_map(|index| {
                Some((
                    Reverse(score(&entries[*index], translator, &mut fuzzy, &phrase)?),
                    *index,
                ))
            });
            let mut scored: Vec<_> = scored.collect();
            scored.sort_unstable();
            tools = scored.into_iter().map(|(_, index)| index).collect();
        }
        match (model.sort, state.shown_costs(), state.inspection.verdicts()) {
            (Sort::Cost, Some(costs), _) => tools.sort_by_key(|index| Reverse(costs.tool(*index))),
            (Sort::Name, ..) => {
                tools.sort_by_cached_key(|index| entries[*index].name().map(str::to_lowercase))
            }
            (Sort::Findings, _, Some(verdicts)) => {
                tools.sort_by_cached_key(|index| Reverse(verdicts.badge(*index)))
            }
            _ => {}
        }
        let names = entries.iter().filter_map(|tool| tool.name());
        Self {
            tools,
            longest_name: names.map(width).max().unwrap_or(0),
        }
    }
}

/// Names match fuzzily. Prose would match almost any letters that way, so it must hold the phrase.
fn score(tool: &Tool, translator: Translator, fuzzy: &mut Fuzzy, phrase: &str) -> Option<u32> {
    let is_mentioned =
        || (phrase.len() > 2 && translator.mentions(TextOwner::tool(tool), phrase)).then_some(0);
    fuzzy
        .score(tool.name().unwrap_or_default())
        .or_else(is_mentioned)
}

impl Sort {
    pub fn next(self) -> Self {
        match self {
            Self::Served => Self::Cost,
            Self::Cost => Self::Name,
            Self::Name => Self::Findings,
            Self::Findings => Self::Served,
        }
    }

    pub fn needs_analysis(self) -> bool {
        matches!(self, Self::Cost | Self::Findings)
    }

    pub fn label(self) -> Message {
        match self {
            Self::Served => msg!("toolbox-sort-served"),
            Self::Cost => msg!("toolbox-sort-cost"),
            Self::Name => msg!("toolbox-sort-name"),
            Self::Findings => msg!("toolbox-sort-findings"),
        }
    }
}

impl ToolFilter {
    pub fn next(self) -> Self {
        match self {
            Self::All => Self::SideEffect(SideEffect::Reads),
            Self::SideEffect(SideEffect::Reads) => Self::SideEffect(SideEffect::Writes),
            Self::SideEffect(SideEffect::Writes) => Self::SideEffect(SideEffect::External),
            Self::SideEffect(SideEffect::External) => Self::SideEffect(SideEffect::Neither),
            Self::SideEffect(SideEffect::Neither) => Self::Cardinality(Cardinality::One),
            Self::Cardinality(Cardinality::One) => Self::Cardinality(Cardinality::Many),
            Self::Cardinality(Cardinality::Many) => Self::All,
        }
    }

    pub fn label(self) -> Option<Message> {
        Some(match self {
            Self::All => return None,
            Self::SideEffect(effect) => effect.label(),
            Self::Cardinality(Cardinality::One) => msg!("toolbox-one"),
            Self::Cardinality(Cardinality::Many) => msg!("toolbox-many"),
        })
    }

    fn admits(self, state: &State, tool: &Tool) -> bool {
        match self {
            Self::All => true,
            Self::SideEffect(effect) => effect_of(state, tool) == Some(effect),
            Self::Cardinality(wanted) => {
                let verb = state.inspection.evidence.declarations(tool).verb();
                verb.and_then(|verb| verb.cardinality()) == Some(wanted)
            }
        }
    }
}

pub fn effect_of(state: &State, tool: &Tool) -> Option<SideEffect> {
    state.inspection.evidence.declarations(tool).effect(tool)
}
