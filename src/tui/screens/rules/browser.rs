//! A list of rules beside the selected one's detail, for the server or for one tool.

use ratatui::layout::{Constraint, Layout, Rect};

use super::filter::{RuleFilter, RuleSection, Urgency};
use super::{browser, browser_mut, detail, list, place};
use crate::base::i18n::Locale;
use crate::judge::rules::{Rule, RuleVerdict, Verdicts};
use crate::tui::widgets::{Cursor, Motion, Side};
use crate::tui::{Canvas, State};

/// Under this width a title and a detail cannot share a row, so the detail goes beneath.
const NARROWEST_BESIDE: u16 = 112;

#[derive(Debug, Default)]
pub struct Browser {
    pub tool: Option<usize>,
    pub filter: RuleFilter,
    pub is_searching: bool,
    pub by_family: bool,
    pub rows: Vec<RuleRow>,
    pub cursor: Cursor,
    /// The operator's choice, which the cursor follows when verdicts reorder the rows.
    chosen: Option<&'static Rule>,
    pub focus: Side,
    pub detail: detail::Model,
}

#[derive(Clone, Copy, Debug)]
pub enum RuleRow {
    /// With the number of rules under it.
    Heading(RuleSection, usize),
    Rule(&'static Rule, Urgency),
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
                self.filter.admits(verdict, urgency, locale).then_some((
                    section,
                    urgency,
                    verdict.rule,
                ))
            })
            .collect();
        listed.sort_by_key(|(section, urgency, _)| (*section, *urgency));
        self.rows.clear();
        for group in listed.chunk_by(|one, next| one.0 == next.0) {
            self.rows.extend(
                group
                    .first()
                    .map(|(section, ..)| RuleRow::Heading(*section, group.len())),
            );
            self.rows.extend(
                group
                    .iter()
                    .map(|(_, urgency, rule)| RuleRow::Rule(rule, *urgency)),
            );
        }
        let is_chosen =
            |row: &RuleRow| matches!(row, RuleRow::Rule(rule, _) if Some(*rule) == self.chosen);
        self.put_cursor(self.rows.iter().position(is_chosen).unwrap_or(1));
        if self.selected().map(|(rule, _)| rule) != before {
            self.detail = detail::Model::default();
        }
    }

    pub fn rules(&self) -> impl Iterator<Item = &'static Rule> {
        self.rows.iter().filter_map(|row| match row {
            RuleRow::Rule(rule, _) => Some(*rule),
            RuleRow::Heading(..) => None,
        })
    }

    pub fn selected(&self) -> Option<(&'static Rule, Urgency)> {
        match self.rows.get(self.cursor.selected)? {
            RuleRow::Rule(rule, urgency) => Some((rule, *urgency)),
            RuleRow::Heading(..) => None,
        }
    }

    pub fn verdict<'a>(&self, state: &'a State) -> Option<&'a RuleVerdict> {
        state.inspection.verdicts()?.rule(self.selected()?.0.id)
    }

    /// A heading stands for the first rule under it.
    pub fn select(&mut self, row: usize) {
        let is_heading = matches!(self.rows.get(row), Some(RuleRow::Heading(..)));
        self.put_cursor(row + usize::from(is_heading));
        self.keep_selection();
        self.detail = detail::Model::default();
    }

    /// Until this, the cursor stays on the worst rule, whichever that becomes.
    pub fn keep_selection(&mut self) {
        self.chosen = self.selected().map(|(rule, _)| rule);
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
        let skips_back = is_upward && row > 0 && self.selected().is_none();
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

    pub fn draw(&self, state: &State, verdicts: &Verdicts, canvas: &mut Canvas, area: Rect) {
        let [rules, selected] = match self.focus {
            _ if area.width >= NARROWEST_BESIDE => {
                canvas.split(state, area, (area.width / 20 * 11).min(84), self.focus)
            }
            Side::Right => [Rect::ZERO, area],
            Side::Left if state.zoomed || area.height < 14 => [area, Rect::ZERO],
            Side::Left => Layout::vertical([Constraint::Fill(11), Constraint::Fill(9)]).areas(area),
        };
        if !rules.is_empty() {
            list::draw(state, verdicts, self, canvas, rules);
        }
        if !selected.is_empty() {
            detail::draw(state, self, canvas, selected);
        }
    }
}

pub fn moved(state: &mut State, motion: Motion) {
    match browser(state).focus {
        Side::Left => browser_mut(state).move_in_list(motion),
        Side::Right => move_in_detail(state, motion),
    }
}

pub fn move_in_detail(state: &mut State, motion: Motion) {
    let shown = browser(state);
    let places = shown
        .verdict(state)
        .map_or(0, |verdict| place::count(verdict, shown.tool));
    browser_mut(state).detail.moved(motion, places);
}
