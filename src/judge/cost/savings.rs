//! What could be saved. Every figure is the difference of two real counts.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;

use super::costs::ToolCost;
use super::slim::{Cut, slimmed};
use super::{CostCache, Costs, Tokenizer};
use crate::base::i18n::Message;
use crate::judge::diff::{self, WordRun};
use crate::msg;
use crate::protocol::catalog::{Catalog, Tool};
use crate::protocol::content;
use crate::protocol::json::{Json, Node};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Saving {
    pub cut: Cut,
    /// The tokens saved by this cut alone.
    pub tokens: usize,
    /// How many tools the cut changes.
    pub tools: usize,
    /// The index of each changed tool and the tokens that it saves, largest saving first.
    #[serde(skip)]
    pub by_tool: Vec<(usize, usize)>,
}

/// The cuts that would save something, the largest first.
pub fn savings(catalog: &Catalog, tokenizer: Tokenizer) -> Vec<Saving> {
    let mut cache = CostCache::default();
    let costs = cache.costs(catalog, tokenizer);
    let measure = |cut| {
        let slim = Slim::counted(catalog, &[cut], tokenizer, cache.clone());
        let saved = |index| {
            (
                index,
                costs.tool(index).saturating_sub(slim.costs.tool(index)),
            )
        };
        let mut by_tool: Vec<_> = slim.changed(catalog).map(saved).collect();
        by_tool.sort_by_key(|(_, tokens)| Reverse(*tokens));
        Saving {
            cut,
            tokens: costs.total().saturating_sub(slim.costs.total()),
            tools: by_tool.len(),
            by_tool,
        }
    };
    let mut savings = Vec::from(Cut::ALL.map(measure));
    savings.retain(|saving| saving.tokens > 0);
    savings.sort_by_key(|saving| Reverse(saving.tokens));
    savings
}

/// A catalog after some cuts, counted again.
#[derive(Clone, Debug, PartialEq)]
pub struct Slim {
    pub catalog: Catalog,
    pub costs: Costs,
}

impl Slim {
    pub fn of(served: &Catalog, cuts: &[Cut], tokenizer: Tokenizer) -> Self {
        Self::counted(served, cuts, tokenizer, CostCache::default())
    }

    fn counted(served: &Catalog, cuts: &[Cut], tokenizer: Tokenizer, mut cache: CostCache) -> Self {
        let catalog = slimmed(served, cuts);
        Self {
            costs: cache.costs(&catalog, tokenizer),
            catalog,
        }
    }

    /// The indices of the tools that lost something.
    pub fn changed(&self, served: &Catalog) -> impl Iterator<Item = usize> {
        let pairs = self.catalog.tools.entries.iter().zip(&served.tools.entries);
        pairs
            .enumerate()
            .filter_map(|(index, (slim, served))| (!Arc::ptr_eq(slim, served)).then_some(index))
    }
}

/// What the definitions that nothing refers to add to a tool's cost.
pub fn unused_definitions_cost(tool: &Tool, tokenizer: Tokenizer) -> usize {
    ToolCost::of(tool, &mut tokenizer.phrase_counter()).unused_definitions
}

impl Costs {
    /// One sentence on the unused definitions, if they weigh enough to be the first thing said.
    pub fn waste(&self) -> Option<Message> {
        const NOTABLE_PERCENT: usize = 5;
        let percent = percent(self.unused_definitions, self.total());
        (percent >= NOTABLE_PERCENT).then(|| {
            msg!(
                "cost-waste",
                count = self.unused_definitions,
                percent = percent
            )
        })
    }
}

/// The diff from the served definition to the slim one, by lines of indented JSON.
pub fn slimming(served: &Tool, slim: &Tool) -> Vec<Vec<WordRun>> {
    const LINES_OF_CONTEXT: usize = 2;
    let [before, after] = [served, slim].map(|tool| format!("{:#}", tool.definition()));
    diff::lines(&before, &after, LINES_OF_CONTEXT)
}

/// What a result would save if the JSON in its texts were not indented.
pub fn indentation_cost(result: impl Node, tokenizer: Tokenizer) -> usize {
    let saved = |text: &str| {
        let json = text.contains('\n').then(|| Json::in_text(text))??;
        let compact: String = json.plain_tokens().collect();
        tokenizer.count(text).checked_sub(tokenizer.count(&compact))
    };
    content::texts(result).filter_map(|text| saved(&text)).sum()
}

/// Rounds to the nearest percent, and gives 0 if `whole` is 0.
pub fn percent(part: usize, whole: usize) -> usize {
    part.saturating_mul(100)
        .saturating_add(whole / 2)
        .checked_div(whole)
        .unwrap_or(0)
}
