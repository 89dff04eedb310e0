//! Two catalogs side by side: what changed, and what it did to their cost.

use std::cmp::Ordering;
use std::collections::HashMap;

use serde::Serialize;

use super::Costs;
use crate::base::i18n::Message;
use crate::judge::diff::{ChangeSubject, Diff};
use crate::msg;
use crate::protocol::catalog::Catalog;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Movement {
    pub before: usize,
    pub after: usize,
}

impl Movement {
    /// `+38`, `−1,204` or `±0`.
    pub fn difference(self) -> Message {
        let count = self.after.abs_diff(self.before);
        match self.after.cmp(&self.before) {
            Ordering::Greater => msg!("cost-more", count = count),
            Ordering::Less => msg!("cost-less", count = count),
            Ordering::Equal => Message::verbatim("±0"),
        }
    }

    /// `574 → 612 tokens (+38)`.
    pub fn message(self) -> Message {
        let after = msg!("unit-tokens", count = self.after);
        if self.before == self.after {
            return after;
        }
        msg!(
            "cost-moved",
            before = self.before,
            after = after,
            difference = self.difference()
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CostComparison {
    pub diff: Diff,
    pub total: Movement,
    /// The subjects whose cost changed. Tools that share a name are added up.
    moved: HashMap<ChangeSubject, Movement>,
}

impl CostComparison {
    pub fn between(old: &Catalog, old_costs: &Costs, new: &Catalog, new_costs: &Costs) -> Self {
        let mut tools: HashMap<_, Movement> = HashMap::new();
        for (tool, tokens) in old.tools.entries.iter().zip(&old_costs.tools) {
            tools.entry(tool.name()).or_default().before += tokens;
        }
        for (tool, tokens) in new.tools.entries.iter().zip(&new_costs.tools) {
            tools.entry(tool.name()).or_default().after += tokens;
        }
        let instructions = Movement {
            before: old_costs.instructions,
            after: new_costs.instructions,
        };
        let tools = tools
            .into_iter()
            .map(|(name, it)| (ChangeSubject::Tool(name.map(str::to_owned)), it));
        let all = tools.chain([(ChangeSubject::Server, instructions)]);
        Self {
            diff: Diff::between(old, new),
            total: Movement {
                before: old_costs.total(),
                after: new_costs.total(),
            },
            moved: all.filter(|(_, it)| it.before != it.after).collect(),
        }
    }

    /// How the cost of `subject` changed, if it did. The server's cost is that of its instructions.
    pub fn movement(&self, subject: &ChangeSubject) -> Option<Movement> {
        self.moved.get(subject).copied()
    }

    /// `2 breaking changes, 5 safe ones`.
    pub fn headline(&self) -> Message {
        let breaking = self.diff.breaking().count();
        let safe = msg!(
            "diff-count-safe",
            count = self.diff.changes.len() - breaking
        );
        match (breaking, self.diff.changes.len()) {
            (_, 0) => msg!("diff-none"),
            (0, _) => safe,
            (count, all) if count == all => msg!("diff-count-breaking", count = count),
            (count, _) => {
                let breaking = msg!("diff-count-breaking", count = count);
                msg!("verbatim", text = vec![breaking, safe])
            }
        }
    }
}
