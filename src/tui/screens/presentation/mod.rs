//! For reviewers: the server at a glance, then what it offers and each rule, in one or two languages.

mod clients;
mod offering;
mod overview;
mod rule;

use std::cmp::Reverse;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use self::offering::Offering;
use super::tools::page::{self, Audience, ToolPage};
use crate::base::i18n::Locale;
use crate::judge::analysis::Analysis;
use crate::judge::rules::RuleVerdict;
use crate::t;
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::{Panel, Scroll, verdict};
use crate::tui::{Canvas, Motion, Pane, Screen, State};

/// A slide is read from afar, so its lines stay short however wide the terminal.
const WIDEST: u16 = 96;

pub static KEY_GROUPS: &[&KeyGroup] = &[&KEYS];

static KEYS: KeyGroup = KeyGroup {
    name: "presentation",
    bindings: &[
        bind("slide-next", "right space l", |state| step(state, 1)).footer(),
        bind("slide-previous", "left backspace h", |state| {
            step(state, -1)
        }),
        bind("slide-tools", "t", |state| go_to(state, 1)).footer(),
        bind("slide-rules", "v", |state| go_to(state, first_rule(state))).footer(),
        bind("slide-clients", "c", |state| {
            go_to(state, first_rule(state) - 1)
        })
        .when(|state| tool_count(state) > 0)
        .footer(),
        bind("slide-offerings", "i", |state| {
            go_to(state, 1 + tool_count(state))
        }),
        bind("slide-bilingual", "b", |state| {
            state.screens.presentation.is_bilingual ^= true
        })
        .footer(),
        bind("slide-overview", "o", |state| go_to(state, 0)),
    ],
};

#[derive(Debug, Default)]
pub struct PresentationModel {
    /// The slide on show. The overview comes first, then the tools, what else is offered, the clients and the rules.
    position: usize,
    is_bilingual: bool,
    /// The scroll position of each language's text.
    scrolls: [Scroll; 2],
}

struct Slide {
    title: Line<'static>,
    aside: String,
    lines: Vec<Line<'static>>,
}

fn tool_count(state: &State) -> usize {
    state.inspection.catalog.tools.entries.len()
}

fn first_rule(state: &State) -> usize {
    let (tools, offerings) = (
        tool_count(state),
        Offering::all_in(&state.inspection.catalog),
    );
    1 + tools + offerings.len() + usize::from(tools > 0)
}

fn step(state: &mut State, by: isize) {
    go_to(
        state,
        state
            .screens
            .presentation
            .position
            .saturating_add_signed(by),
    );
}

fn go_to(state: &mut State, position: usize) {
    let rules = state
        .inspection
        .verdicts()
        .map_or(0, |verdicts| verdicts.rules.len());
    state.screens.presentation.position = position.min(first_rule(state) - 1 + rules);
    state.screens.presentation.scrolls = Default::default();
}

fn slide(state: &State, analysis: &Analysis, locale: &Locale, room: Rect) -> Slide {
    let (tools, columns) = (tool_count(state), usize::from(room.width));
    let mut rules: Vec<&RuleVerdict> = analysis.verdicts.rules.iter().collect();
    rules.sort_by_key(|verdict| Reverse((verdict.failing_level(), verdict.state)));
    let after_overview = state.screens.presentation.position.checked_sub(1);
    if let Some(index) = after_overview.filter(|index| *index < tools) {
        let mut title = Line::from(page::name(state, index));
        title.extend(verdict::badge(analysis.verdicts.badge(index), &state.theme));
        let cost = analysis.costs.tool(index);
        return Slide {
            title,
            aside: t!(
                locale,
                "slide-tool-place",
                tokens = cost,
                position = index + 1,
                count = tools
            ),
            lines: ToolPage::of(state, locale, index, columns, Audience::Reviewer).lines,
        };
    }
    let offerings = Offering::all_in(&state.inspection.catalog);
    if let Some(offering) = after_overview.and_then(|index| offerings.get(index - tools)) {
        return offering.slide(state, locale, columns);
    }
    if tools > 0 && state.screens.presentation.position + 1 == first_rule(state) {
        return clients::slide(state, locale, room);
    }
    let rule = state
        .screens
        .presentation
        .position
        .checked_sub(first_rule(state));
    match rule.and_then(|index| Some((index, rules.get(index)?))) {
        Some((index, verdict)) => Slide {
            title: format!(
                "{} · {}",
                verdict.rule.id,
                locale.say(&verdict.rule.family().title())
            )
            .into(),
            aside: t!(
                locale,
                "slide-rule-place",
                position = index + 1,
                count = rules.len()
            ),
            lines: rule::lines(state, verdict, locale, columns),
        },
        None => Slide {
            title: t!(locale, "slide-overview").into(),
            aside: String::new(),
            lines: overview::lines(state, analysis, locale, room),
        },
    }
}

pub struct PresentationScreen;

impl Pane for PresentationScreen {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let model = &state.screens.presentation;
        let Some(analysis) = &state.inspection.analysis else {
            let inside = canvas.panel(
                area,
                Panel::new(state.locale.say(&Screen::Presentation.title())),
            );
            return canvas.empty(
                inside,
                &t!(state.locale, "slide-waiting", key = state.key_for("back")),
            );
        };
        let english = state.locales.english();
        let other = if state.locale == *english {
            state.locales.after(english)
        } else {
            &state.locale
        };
        let locales = if model.is_bilingual {
            vec![english, other]
        } else {
            vec![&state.locale]
        };
        let places = Layout::horizontal(vec![Constraint::Fill(1); locales.len()]).split(area);
        for ((locale, place), scroll) in locales.into_iter().zip(places.iter()).zip(&model.scrolls)
        {
            let room = Rect {
                width: place.width.saturating_sub(4).min(WIDEST),
                height: place.height.saturating_sub(2),
                ..*place
            };
            let Slide {
                title,
                aside,
                mut lines,
            } = slide(state, analysis, locale, room);
            let inside = canvas.panel(*place, Panel::new(title).aside(aside).focused(true));
            let above = usize::from(inside.height).saturating_sub(lines.len()) / 3;
            lines.splice(..0, vec![Line::default(); above.min(4)]);
            let window = scroll.window(lines.len(), inside.height.into());
            canvas.scrollbar(inside, window.clone(), lines.len());
            canvas.lines(
                inside.centered_horizontally(Constraint::Length(room.width)),
                lines.drain(window),
            );
        }
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS, &MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        state
            .screens
            .presentation
            .scrolls
            .iter_mut()
            .for_each(|scroll| scroll.moved(motion));
    }

    fn can_go_back(&self, _: &State) -> bool {
        true
    }

    fn back(&self, state: &mut State) {
        state.show(Screen::Tools);
    }
}
