//! The closer look at a catalog's cost, which takes several counts of it.

use std::borrow::Borrow;
use std::sync::Arc;

use super::{Costs, PartKind, Saving, breakdown, savings};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::{Catalog, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    UnusedDefinitions,
    Schemas,
    Descriptions,
    Names,
    Instructions,
}

impl Share {
    pub fn label(self) -> Message {
        match self {
            Self::UnusedDefinitions => msg!("cost-share-unused"),
            Self::Schemas => msg!("cost-share-schemas"),
            Self::Descriptions => msg!("cost-share-descriptions"),
            Self::Names => msg!("cost-share-names"),
            Self::Instructions => msg!("cost-share-instructions"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    /// The tokens of each share. They add up to the total, and none is zero.
    pub shares: Vec<(Share, usize)>,
    /// The cost of each whole definition, with its output schema, hints and metadata.
    pub as_served: Vec<usize>,
    pub savings: Vec<Saving>,
}

impl Study {
    /// `costs` are those of `catalog`.
    pub fn of(catalog: &Catalog, costs: &Costs) -> Self {
        let tools = catalog.tools.entries.iter();
        let whole = |tool: &Arc<Tool>| costs.tokenizer.count_json(tool.definition());
        Self {
            as_served: tools.clone().map(whole).collect(),
            savings: savings(catalog, costs.tokenizer),
            ..Self::of_shares(tools.map(Arc::as_ref), costs)
        }
    }

    /// A study with only the shares, for the tools as a client gives them to the model. Savings apply to what is
    /// served.
    pub fn of_shares(tools: impl Iterator<Item = impl Borrow<Tool>>, costs: &Costs) -> Self {
        let (mut names, mut descriptions) = (0, 0);
        for part in tools.flat_map(|tool| breakdown(tool.borrow(), costs.tokenizer).parts) {
            match part.kind {
                PartKind::Name => names += part.tokens,
                PartKind::Description => descriptions += part.tokens,
                _ => {}
            }
        }
        let schemas = costs.tools_total.saturating_sub(names + descriptions);
        let unused = costs.unused_definitions.min(schemas);
        let shares = [
            (Share::UnusedDefinitions, unused),
            (Share::Schemas, schemas - unused),
            (Share::Descriptions, descriptions),
            (Share::Names, names),
            (Share::Instructions, costs.instructions),
        ];
        Self {
            shares: shares
                .into_iter()
                .filter(|(_, tokens)| *tokens > 0)
                .collect(),
            as_served: Vec::new(),
            savings: Vec::new(),
        }
    }
}
