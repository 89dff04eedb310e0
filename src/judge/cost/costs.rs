use std::sync::Arc;

use foldhash::HashMap;

use super::slim::without_unused_definitions;
use super::{PhraseCounter, Tokenizer, billed_text};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::{Catalog, Tool, in_shares};

/// The tokens of a server's definitions and instructions, once all are in the model's context.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Costs {
    pub tokenizer: Tokenizer,
    /// One count for each entry of the catalog's tools, in the same order.
    pub tools: Vec<usize>,
    pub tools_total: usize,
    pub instructions: usize,
    /// How much of `tools_total` is definitions that nothing refers to.
    pub unused_definitions: usize,
}

impl Costs {
    /// Counts once. Use a [`CostCache`] where the list may be loaded again.
    pub fn of(catalog: &Catalog, tokenizer: Tokenizer) -> Self {
        CostCache::default().costs(catalog, tokenizer)
    }

    pub fn total(&self) -> usize {
        self.tools_total + self.instructions
    }

    pub fn tool(&self, index: usize) -> usize {
        self.tools.get(index).copied().unwrap_or_default()
    }
}

pub fn share_of_window(tokens: usize, window: usize) -> Message {
    let percent = 100.0 * tokens as f64 / window.max(1) as f64;
    msg!("cost-of-window", percent = percent, window = window)
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ToolCost {
    tokens: usize,
    pub unused_definitions: usize,
}

impl ToolCost {
    pub fn of(tool: &Tool, counter: &mut PhraseCounter) -> Self {
        let tokens = counter.count(&billed_text(tool));
        let used = without_unused_definitions(tool).map(|slim| counter.count(&billed_text(&slim)));
        Self {
            tokens,
            unused_definitions: tokens.saturating_sub(used.unwrap_or(tokens)),
        }
    }
}

/// Remembers the counts of the latest list, so that a reload recounts only what changed.
#[derive(Clone, Debug, Default)]
pub struct CostCache {
    billed: HashMap<Tokenizer, KnownCosts>,
}

impl CostCache {
    pub fn costs(&mut self, catalog: &Catalog, tokenizer: Tokenizer) -> Costs {
        let memo = self.billed.entry(tokenizer).or_default();
        let tools = memo.count(&catalog.tools.entries, tokenizer);
        let instructions = catalog.server.instructions();
        Costs {
            tokenizer,
            tools: tools.iter().map(|it| it.tokens).collect(),
            tools_total: tools.iter().map(|it| it.tokens).sum(),
            instructions: instructions.map_or(0, |text| tokenizer.count(text)),
            unused_definitions: tools.iter().map(|it| it.unused_definitions).sum(),
        }
    }
}

/// The cost of each tool of the latest list, by fingerprint.
#[derive(Clone, Debug, Default)]
struct KnownCosts(HashMap<u64, ToolCost>);

impl KnownCosts {
    fn count(&mut self, tools: &[Arc<Tool>], tokenizer: Tokenizer) -> Vec<ToolCost> {
        let costs = in_shares(tools, |share| {
            let mut counter = tokenizer.phrase_counter();
            let recall_or_count = |tool: &Arc<Tool>| {
                let known = self.0.get(&tool.fingerprint()).copied();
                known.unwrap_or_else(|| ToolCost::of(tool, &mut counter))
            };
            share.iter().map(recall_or_count).collect()
        });
        let fingerprints = tools.iter().map(|tool| tool.fingerprint());
        self.0 = fingerprints.zip(costs.iter().copied()).collect();
        costs
    }
}
