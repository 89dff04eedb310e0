//! What results have cost since this server was opened.

use std::collections::{HashMap, HashSet};

use crate::base::i18n::Message;
use crate::judge::cost::Tokenizer;
use crate::judge::usage::{ToolUsage, Usage};
use crate::msg;
use crate::system::history::Call;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spent {
    pub calls: usize,
    pub tokens: usize,
    /// How many of `tokens` are the indentation of JSON.
    pub indentation: usize,
}

#[derive(Debug, Default)]
pub(super) struct Spending {
    pub all: Spent,
    pub by_tool: HashMap<String, Spent>,
    /// The tokenizers that were used. There may be several, since a result is counted only once, as it arrives.
    tokenizers: HashSet<Tokenizer>,
}

impl Spending {
    /// The spending of a recording, from its totals, which cover the calls that are no longer in memory.
    pub fn of(usage: &Usage, tokenizer: Tokenizer) -> Self {
        let spent = |usage: &ToolUsage| Spent {
            calls: usage.calls - usage.open,
            tokens: usage.result_tokens,
            indentation: usage.indentation_tokens,
        };
        let by_tool = usage
            .called()
            .map(|(tool, it)| (tool.to_owned(), spent(it)));
        Self {
            all: spent(&usage.total()),
            by_tool: by_tool.collect(),
            tokenizers: HashSet::from([tokenizer]),
        }
    }

    pub fn add(&mut self, call: &Call, indentation: usize) {
        for spent in [
            &mut self.all,
            self.by_tool.entry(call.tool.clone()).or_default(),
        ] {
            spent.calls += 1;
            spent.tokens += call.tokens.result;
            spent.indentation += indentation;
        }
        self.tokenizers.insert(call.tokens.tokenizer);
    }

    /// `1,204 in 3 calls`, with the tokenizers where they are not just the present one.
    pub fn figure(&self, spent: Spent, present: Tokenizer) -> Message {
        let figure = msg!("cost-spent", tokens = spent.tokens, count = spent.calls);
        if self.tokenizers.iter().all(|used| *used == present) {
            return figure;
        }
        let used = Tokenizer::ALL
            .into_iter()
            .filter(|it| self.tokenizers.contains(it));
        msg!(
            "cost-spent-with",
            figure = figure,
            tokenizers = used.map(Tokenizer::name).collect::<Vec<_>>()
        )
    }
}
