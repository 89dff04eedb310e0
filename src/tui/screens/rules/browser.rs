//! The rules that are listed and the one that is selected, for the server or for one tool.

use std::collections::BTreeSet;

use super::detail_cursor::DetailCursor;
use super::filter::{RuleFilter, RuleSection, Urgency};
use super::waiting::Supply;
use crate::base::i18n::Locale;
use crate::judge::rules::{Rule, RuleVerdict, Verdicts};
use crate::tui::widgets::{Cursor, Side};
use crate::tui::{Motion, State};

#[derive(Debug, Default)]
pub struct Browser {
    pub tool: Option<usize>,
    pub filter: RuleFilter,
    pub is_searching: bool,
    pub by_family: bool,
    pub rows: Vec<RuleRow>,
    listed: Vec<&'static Rule>,
    pub cursor: Cursor,
    /// The operator's choice, which the cursor follows when verdicts reorder the rows.
    chosen: Option<&'static Rule>,
    chosen_supply: Option<Supply>,
    pub unfolded: BTreeSet<Supply>,
    pub focus: Side,
    pub detail: DetailCursor,
}

#[derive(Clone, Copy, Debug)]
pub enum RuleRow {
    /// A section's heading, with the number of rules under it.
    Heading(RuleSection, usize),
    Rule(&'static Rule, Urgency),
    /// A fold that stands for this many unjudged rules. They are listed after it once it is unfolded.
    Waiting(Supply, usize),
}

/// A rule that passes the filter, with what decides its place.
struct ListedRule {
    section: RuleSection,
    urgency: Urgency,
    /// The fold that the rule is listed under, if any.
    supply: Option<Supply>,
    rule: &'static Rule,
}

impl Browser {
    pub fn of_tool(tool: usize, chosen: Option<&'static Rule>) -> Self {
        Self {
            tool: Some(tool),
            chosen,
            ..Self::default()
        }
    }

    pub fn refresh(&mut self, verdicts: Option<&Verdicts>, locale: &Locale) {
        let before = self.selected().map(|(rule, _)| rule);
        let all = verdicts.into_iter().flat_map(|verdicts| &verdicts.rules);
        let mut listed: Vec<_> = all
            .filter_map(|verdict| {
                let urgency = Urgency::of(verdict, self.tool)?;
                let section = if self.by_family {
                    RuleSection::Family(verdict.rule.family())
                } else {
                    RuleSection::Gravity(urgency)
                };
                // Rules are not folded for one tool, by family or under a filter, where the operator wants to see each.
                let folds = urgency == Urgency::Unjudged
                    && self.tool.is_none()
                    && !self.by_family
                    && !self.filter.is_set();
                let supply = folds.then(|| Supply::awaited_by(verdict));
                let is_listed = self.filter.admits(verdict, urgency, locale);
                is_listed.then_some(ListedRule {
                    section,
                    urgency,
                    supply,
                    rule: verdict.rule,
                })
            })
            .collect();
        listed.sort_by_key(|it| (it.section, it.urgency, it.supply));
        self.listed = listed.iter().map(|it| it.rule).collect();
        self.rows.clear();
        for section in listed.chunk_by(|one, next| one.section == next.section) {
            self.rows
                .push(RuleRow::Heading(section[0].section, section.len()));
            for group in section.chunk_by(|one, next| one.supply == next.supply) {
                let supply = group[0].supply;
                self.rows
                    .extend(supply.map(|it| RuleRow::Waiting(it, group.len())));
                let holds_the_choice = group.iter().any(|it| Some(it.rule) == self.chosen);
                self.unfolded.extend(supply.filter(|_| holds_the_choice));
                if supply.is_none_or(|it| self.unfolded.contains(&it)) {
                    self.rows
                        .extend(group.iter().map(|it| RuleRow::Rule(it.rule, it.urgency)));
                }
            }
        }
        let is_chosen = |row: &RuleRow| match *row {
            RuleRow::Rule(rule, _) => Some(rule) == self.chosen,
            RuleRow::Waiting(supply, _) => Some(supply) == self.chosen_supply,
            RuleRow::Heading(..) => false,
        };
        self.put_cursor(self.rows.iter().position(is_chosen).unwrap_or(1));
        if self.selected().map(|(rule, _)| rule) != before {
            self.detail = DetailCursor::default();
        }
    }

    /// The rules that pass the filter, in the order of the rows, folded or not.
    pub fn rules(&self) -> &[&'static Rule] {
        &self.listed
    }

    pub fn selected_supply(&self) -> Option<Supply> {
        match self.rows.get(self.cursor.selected)? {
            RuleRow::Waiting(supply, _) => Some(*supply),
            _ => None,
        }
    }

    pub fn selected(&self) -> Option<(&'static Rule, Urgency)> {
        match self.rows.get(self.cursor.selected)? {
            RuleRow::Rule(rule, urgency) => Some((rule, *urgency)),
            _ => None,
        }
    }

    pub fn verdict<'a>(&self, state: &'a State) -> Option<&'a RuleVerdict> {
        state.inspection.verdicts()?.rule(self.selected()?.0.id)
    }

    /// Selects a row. Selecting a heading selects the first rule under it.
    pub fn select(&mut self, row: usize) {
        let is_heading = matches!(self.rows.get(row), Some(RuleRow::Heading(..)));
        self.put_cursor(row + usize::from(is_heading));
        self.keep_selection();
        self.detail = DetailCursor::default();
    }

    /// Makes the cursor follow the selected rule. Until then it stays on the worst rule, whichever that becomes.
    pub fn keep_selection(&mut self) {
        self.chosen = self.selected().map(|(rule, _)| rule);
        self.chosen_supply = self.selected_supply();
    }

    fn put_cursor(&mut self, row: usize) {
        // A fresh cursor scrolls to the very top, where the first heading is.
        if row == 1 {
            self.cursor = Cursor::default();
        }
        self.cursor.selected = row;
    }

    pub fn move_in_list(&mut self, motion: Motion) {
        self.cursor.moved(motion, self.rows.len());
        let row = self.cursor.selected;
        let is_upward = matches!(motion, Motion::Up(_) | Motion::PageUp);
        let skips_back =
            is_upward && row > 0 && matches!(self.rows.get(row), Some(RuleRow::Heading(..)));
        self.select(row - usize::from(skips_back));
    }

    pub fn can_go_back(&self) -> bool {
        self.is_searching || self.focus == Side::Right || self.filter.is_set()
    }

    pub fn back(&mut self) {
        if self.is_searching {
            self.filter.query = Default::default();
        } else if self.focus == Side::Left {
            self.filter = RuleFilter::default();
        }
        (self.is_searching, self.focus) = (false, Side::Left);
    }
}
