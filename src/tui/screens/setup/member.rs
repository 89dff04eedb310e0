//! One server of the set-up, and which of its tools are ticked.

use std::collections::HashMap;
use std::sync::Arc;

use crate::base::i18n::Message;
use crate::inspection::{Inspection, InspectionId, Status};
use crate::judge::cost::Costs;
use crate::judge::offered::{Bill, Offered, ToolsAndTokens};
use crate::judge::rules::evidence::Tapped;
use crate::protocol::catalog::Catalog;
use crate::system::config::clients::{ConfigEntry, ServerChoice};

#[derive(Debug)]
pub(super) struct MemberModel {
    pub id: InspectionId,
    pub entry: ConfigEntry,
    /// The server cannot start until the operator has given a value.
    pub needs_input: bool,
    pub warnings: Vec<Message>,
    /// Unticking a server only takes it out of the figures: it keeps running.
    pub is_on: bool,
    pub is_unfolded: bool,
    /// The server's tools. `None` until they are counted, and after the server has died.
    pub listed: Option<ListedTools>,
    pub tapped: Option<Tapped>,
    /// The operator's ticks, by name, so that they outlive a reload.
    ticks: HashMap<String, bool>,
}

#[derive(Debug)]
pub(super) struct ListedTools {
    pub served: Arc<Catalog>,
    pub costs: Arc<Costs>,
    /// For each served tool, whether the config offers it, and whether it is ticked.
    pub configured: Vec<bool>,
    pub ticked: Vec<bool>,
    pub offered: Offered,
}

impl MemberModel {
    pub fn new(id: InspectionId, entry: ConfigEntry) -> Self {
        Self {
            id,
            entry,
            needs_input: false,
            warnings: Vec::new(),
            is_on: true,
            is_unfolded: false,
            listed: None,
            tapped: None,
            ticks: HashMap::new(),
        }
    }

    /// Takes the inspection's newest list. False if nothing has changed.
    pub fn follow(&mut self, inspection: &Inspection) -> bool {
        let is_up = matches!(inspection.status, Status::Connected | Status::Connecting);
        let Some(costs) = inspection.costs.as_ref().filter(|_| is_up) else {
            return self.listed.take().is_some();
        };
        let served = &inspection.catalog;
        let is_same =
            |it: &ListedTools| Arc::ptr_eq(&it.served, served) && Arc::ptr_eq(&it.costs, costs);
        if self.listed.as_ref().is_some_and(is_same) {
            return false;
        }
        self.listed = Some(ListedTools {
            served: Arc::clone(served),
            costs: Arc::clone(costs),
            configured: self.entry.tool_lists.offered(&self.entry.name, served),
            ticked: Vec::new(),
            offered: Offered::of(served, costs, &[]),
        });
        self.apply_ticks();
        true
    }

    pub fn toggle_tool(&mut self, index: usize) {
        let tool = self
            .listed
            .as_ref()
            .and_then(|it| Some((it.name(index)?, *it.ticked.get(index)?)));
        if let Some((name, is_ticked)) = tool {
            self.ticks
                .insert(name.to_owned(), !(is_ticked && self.is_on));
            self.is_on = true;
            self.apply_ticks();
        }
    }

    pub fn untick_uncalled(&mut self) {
        let tools = self.uncalled().into_iter().flat_map(|it| it.tools);
        self.ticks.extend(tools.map(|name| (name, false)));
        self.apply_ticks();
    }

    pub fn reset_ticks(&mut self) {
        (self.ticks, self.is_on) = (HashMap::new(), true);
        self.apply_ticks();
    }

    pub fn differs_from_config(&self) -> bool {
        !self.is_on
            || self
                .listed
                .as_ref()
                .is_some_and(|it| it.ticked != it.configured)
    }

    fn apply_ticks(&mut self) {
        if let Some(listed) = &mut self.listed {
            let tick = |index| self.ticks.get(listed.name(index)?).copied();
            let ticked = listed
                .configured
                .iter()
                .enumerate()
                .map(|(index, it)| tick(index).unwrap_or(*it));
            listed.ticked = ticked.collect();
            listed.offered = Offered::of(&listed.served, &listed.costs, &listed.ticked);
        }
    }

    /// What this server adds to the totals, or `None` if it is unticked or has no list.
    pub fn offered(&self) -> Option<&Offered> {
        self.listed
            .as_ref()
            .filter(|_| self.is_on)
            .map(|it| &it.offered)
    }

    pub fn bill(&self) -> Bill {
        self.offered()
            .map(|it| Bill::served(&it.costs))
            .unwrap_or_default()
    }

    pub fn uncalled(&self) -> Option<ToolsAndTokens> {
        Some(self.offered()?.uncalled(&self.tapped.as_ref()?.usage))
    }

    pub fn choice(&self) -> ServerChoice {
        let offered = self.listed.as_ref().map(|it| &it.offered);
        let kept = offered.iter().flat_map(|it| &it.catalog.tools.entries);
        ServerChoice {
            entry: self.entry.name.clone(),
            is_on: self.is_on,
            kept: kept
                .filter_map(|tool| tool.name())
                .map(str::to_owned)
                .collect(),
            dropped: offered
                .map(|it| it.switched_off.tools.clone())
                .unwrap_or_default(),
        }
    }
}

impl ListedTools {
    pub fn name(&self, index: usize) -> Option<&str> {
        self.served.tools.entries.get(index)?.name()
    }

    /// What the server costs with the tools that its config switches on, whatever is ticked.
    pub fn configured_total(&self) -> usize {
        let tools = self.costs.tools.iter().zip(&self.configured);
        let tokens = tools.filter(|(_, is_on)| **is_on).map(|(tokens, _)| tokens);
        tokens.sum::<usize>() + self.costs.instructions
    }
}
