//! The part of a server that its client offers the model, and what it costs.

use std::iter::Sum;
use std::sync::Arc;

use crate::base::i18n::Message;
use crate::judge::cost::{Costs, unused_definitions_cost};
use crate::judge::counted_view::CountedView;
use crate::judge::usage::Usage;
use crate::msg;
use crate::protocol::catalog::Catalog;

/// A catalog and its costs, without the tools that are switched off.
#[derive(Clone, Debug)]
pub struct Offered {
    pub catalog: Arc<Catalog>,
    pub costs: Arc<Costs>,
    pub switched_off: ToolsAndTokens,
}

/// Some tools of one server, by name, and what they cost together.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct ToolsAndTokens {
    pub tools: Vec<String>,
    pub tokens: usize,
}

/// The figures of one server, which add up to those of a set-up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bill {
    pub tool_count: usize,
    pub tools: usize,
    pub instructions: usize,
    /// What is sent before the first call: less than the total where the client defers definitions.
    pub upfront: usize,
}

impl Offered {
    /// `is_on` says whether each tool is switched on, by served index.
    pub fn of(served: &Arc<Catalog>, costs: &Arc<Costs>, is_on: &[bool]) -> Self {
        let mut offered = Self {
            catalog: Arc::clone(served),
            costs: Arc::clone(costs),
            switched_off: ToolsAndTokens::default(),
        };
        if !is_on.contains(&false) {
            return offered;
        }
        let listing = &mut Arc::make_mut(&mut offered.catalog).tools;
        let kept = Arc::make_mut(&mut offered.costs);
        (listing.entries, kept.tools) = (Vec::new(), Vec::new());
        for (index, (tool, is_on)) in served.tools.entries.iter().zip(is_on).enumerate() {
            if *is_on {
                listing.entries.push(Arc::clone(tool));
                kept.tools.push(costs.tool(index));
                continue;
            }
            offered
                .switched_off
                .tools
                .extend(tool.name().map(str::to_owned));
            offered.switched_off.tokens += costs.tool(index);
            if kept.unused_definitions > 0 {
                let unused = unused_definitions_cost(tool, costs.tokenizer);
                kept.unused_definitions = kept.unused_definitions.saturating_sub(unused);
            }
        }
        kept.tools_total = kept.tools.iter().sum();
        // Some clients read only the first page, which must still end where it did.
        let mut flags = is_on.iter();
        for page in &mut listing.pages {
            page.entry_count = flags
                .by_ref()
                .take(page.entry_count)
                .filter(|it| **it)
                .count();
        }
        offered
    }

    /// The tools that cost tokens but have no call in `usage`.
    pub fn uncalled(&self, usage: &Usage) -> ToolsAndTokens {
        let mut uncalled = ToolsAndTokens::default();
        for (tool, tokens) in self.catalog.tools.entries.iter().zip(&self.costs.tools) {
            if let Some(name) = tool.name().filter(|name| usage.get(name).is_none()) {
                uncalled.tools.push(name.to_owned());
                uncalled.tokens += tokens;
            }
        }
        uncalled
    }
}

impl Bill {
    pub fn served(costs: &Costs) -> Self {
        Self {
            tool_count: costs.tools.len(),
            tools: costs.tools_total,
            instructions: costs.instructions,
            upfront: costs.total(),
        }
    }

    pub fn seen(counted: &CountedView) -> Self {
        Self {
            tool_count: counted.kept(),
            upfront: counted.upfront,
            ..Self::served(&counted.costs)
        }
    }

    pub fn total(self) -> usize {
        self.tools + self.instructions
    }

    /// `9,120 tokens`, with what is sent at first where that is less.
    pub fn message(self) -> Message {
        let tokens = msg!("unit-tokens", count = self.total());
        match self.upfront == self.total() {
            true => tokens,
            false => msg!("setup-deferred", tokens = tokens, upfront = self.upfront),
        }
    }
}

impl Sum for Bill {
    fn sum<I: Iterator<Item = Self>>(bills: I) -> Self {
        bills.fold(Self::default(), |sum, bill| Self {
            tool_count: sum.tool_count + bill.tool_count,
            tools: sum.tools + bill.tools,
            instructions: sum.instructions + bill.instructions,
            upfront: sum.upfront + bill.upfront,
        })
    }
}
