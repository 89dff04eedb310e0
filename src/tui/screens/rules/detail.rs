//! The selected rule: what was seen and where, the fix, the reason, and the state of each part.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::browser::Browser;
use super::filter::Urgency;
use super::place::{self, FindingPlace};
use super::{browser, browser_mut, list};
use crate::base::i18n::Message;
use crate::judge::rules::sdk::OfferedExample;
use crate::judge::rules::{self, PartVerdict, RuleVerdict};
use crate::msg;
use crate::report::Excerpt;
use crate::tui::widgets::canvas::row;
use crate::tui::widgets::{Panel, Side, spans, verdict};
use crate::tui::{Canvas, Motion, State};

struct RulePage<'a> {
    state: &'a State,
    columns: usize,
    lines: Vec<Line<'static>>,
    /// The line of each place's address, with the place's index.
    addresses: Vec<(usize, usize)>,
}

pub fn moved(state: &mut State, motion: Motion) {
    let shown = browser(state);
    let places = shown
        .verdict(state)
        .map_or(0, |verdict| place::count(verdict, shown.tool));
    browser_mut(state).detail.moved(motion, places);
}

pub fn draw(state: &State, browser: &Browser, canvas: &mut Canvas, area: Rect) {
    let (Some(verdict), Some((rule, urgency))) = (browser.verdict(state), browser.selected())
    else {
        canvas.panel(area, Panel::default());
        return;
    };
    let (theme, locale, model) = (&state.theme, &state.locale, &browser.detail);
    let mark = list::mark(urgency, theme);
    let standing = urgency
        .level()
        .map_or_else(|| urgency.state().label(), |level| level.label());
    let aside = Line::styled(locale.say(&standing), mark.style.bold());
    let title = Line::from(vec![mark, format!(" {}", rule.id).into()]);
    let inside = canvas.panel(
        area,
        Panel::new(title)
            .aside(aside)
            .focused(browser.focus == Side::Right),
    );
    canvas.on_wheel(area, moved);

    let height = usize::from(inside.height);
    let count = place::count(verdict, browser.tool);
    let (selected, at_once) = (model.selected(count), (height / 3).clamp(1, 12));
    let first = selected - selected % at_once;
    let mut page = RulePage {
        state,
        columns: inside.width.into(),
        lines: Vec::new(),
        addresses: Vec::new(),
    };
    // A short pane leaves out the title: it sits beneath the list, where the title is already in sight.
    let is_roomy = height >= 12;
    if is_roomy {
        page.text(&rule.title(), theme.strong);
        page.gap();
    }
    page.standing(verdict, urgency, browser.tool);
    page.places(
        verdict,
        browser.tool,
        first..count.min(first + at_once),
        (selected, count),
    );
    page.advice(
        verdict,
        urgency,
        place::all(verdict, browser.tool).nth(selected),
        is_roomy,
    );
    page.parts(verdict, browser.tool);

    let cursor = page
        .addresses
        .iter()
        .find(|(_, index)| *index == selected)
        .map(|(line, _)| *line);
    let lowest = page.lines.len().saturating_sub(height);
    let in_sight = cursor
        .map_or(0, |line| (line + 1).saturating_sub(height))
        .min(lowest);
    model.most_scrolled.set(lowest - in_sight);
    model.places_shown.set(at_once);
    model.height.set(height);
    let top = (in_sight + model.scrolled).min(lowest);
    let window = top..page.lines.len().min(top + height);
    canvas.lines(inside, page.lines[window.clone()].iter().cloned());
    for (line, index) in page
        .addresses
        .iter()
        .filter(|(line, _)| window.contains(line))
    {
        let place = row(inside, line - top);
        if *index == selected && browser.focus == Side::Right {
            canvas.line(Rect { width: 1, ..place }, Line::styled("▸", theme.accent));
            canvas.paint(place, theme.selected);
        }
        canvas.on_click(place, *index, |state, index| {
            browser_mut(state).detail.place = index;
            place::jump(state);
        });
    }
    canvas.scrollbar(inside, window, page.lines.len());
}

impl RulePage<'_> {
    fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| line.width() > 0) {
            self.lines.push(Line::default());
        }
    }

    fn text(&mut self, message: &Message, style: Style) {
        self.after(Vec::new(), message, style);
    }

    fn after(&mut self, lead: Vec<Span<'static>>, message: &Message, style: Style) {
        let text = self.state.locale.say(message);
        self.lines
            .extend(spans::hanging(lead, &text, style, self.columns));
    }

    fn marked(&mut self, mark: Span<'static>, message: &Message, style: Style) {
        self.after(vec![mark, " ".into()], message, style);
    }

    fn indented(&mut self, message: &Message, style: Style) {
        self.after(vec!["  ".into()], message, style);
    }

    /// Writes the reason for the verdict of a rule that has no finding.
    fn standing(&mut self, verdict: &RuleVerdict, urgency: Urgency, tool: Option<usize>) {
        let theme = &self.state.theme;
        let reason = match tool {
            Some(tool) => verdict
                .standing_of(tool)
                .and_then(|it| it.reason.as_deref()),
            None => verdict.reason.as_deref(),
        };
        let mark = list::mark(urgency, theme);
        match (verdict.attestation(), reason) {
            (Some(it), _) if matches!(urgency, Urgency::Holds | Urgency::Absent) => {
                let attested = msg!(
                    "rules-attestation",
                    by = &it.by,
                    date = &it.date,
                    version = &it.version
                );
                self.marked(mark, &attested, theme.text);
                self.indented(&Message::verbatim(&it.note), theme.dim);
            }
            (_, Some(reason)) => self.marked(mark, reason, theme.text),
            _ if urgency == Urgency::Holds => self.marked(mark, &msg!("rules-holds"), theme.text),
            _ => {}
        }
    }

    /// A statement that several places share is written once, above them.
    fn places(
        &mut self,
        verdict: &RuleVerdict,
        tool: Option<usize>,
        shown: Range<usize>,
        (selected, count): (usize, usize),
    ) {
        let (state, theme) = (self.state, &self.state.theme);
        let mut said = None;
        for (place, index) in place::all(verdict, tool)
            .skip(shown.start)
            .zip(shown.clone())
        {
            let (mark, waiver) = match place {
                FindingPlace::Finding(found) => {
                    let level = found.waiver.is_none().then_some(found.level);
                    (
                        verdict::state_mark(rules::RuleState::NonConforming, level, theme),
                        found.waiver.as_deref(),
                    )
                }
                FindingPlace::Lead(..) => (Span::styled("→", theme.dim), None),
            };
            let statement = Some((place.statement(), waiver));
            if said != statement {
                self.marked(mark, &place.statement(), theme.text);
                if let Some(reason) = waiver {
                    self.indented(&msg!("rules-waived", reason = reason), theme.dim);
                }
                said = statement;
            }
            let mut address = Line::from("  ");
            for (position, step) in place.address(state).into_iter().enumerate() {
                let style = if position == 0 {
                    theme.accent
                } else {
                    theme.dim
                };
                address.push_span(Span::styled(step + " ", style));
            }
            self.addresses.push((self.lines.len(), index));
            self.lines.push(address);
            if index == selected
                && let Some(excerpt) = place.excerpt(state, self.columns.saturating_sub(4))
            {
                self.quote(excerpt);
            }
        }
        if shown.len() < count {
            let range = msg!(
                "rules-places-shown",
                first = shown.start + 1,
                last = shown.end,
                count = count
            );
            self.indented(&range, theme.dim);
        }
    }

    fn quote(&mut self, excerpt: Excerpt) {
        let theme = &self.state.theme;
        let gutter = Span::styled("  │ ", theme.border);
        if let Some(request) = excerpt.request_line() {
            self.lines.push(Line::from(vec![
                gutter.clone(),
                Span::styled(request, theme.dim),
            ]));
        }
        if !excerpt.text().is_empty() {
            let is_whole = excerpt.before.is_empty() && excerpt.after.is_empty();
            self.lines.push(Line::from(vec![
                gutter,
                Span::styled(excerpt.before, theme.text),
                Span::styled(
                    excerpt.marked,
                    if is_whole { theme.text } else { theme.found },
                ),
                Span::styled(excerpt.after, theme.text),
            ]));
        }
    }

    fn example(&mut self, example: OfferedExample) {
        let theme = &self.state.theme;
        self.text(&example.introduction(), theme.dim);
        for line in example.code().lines() {
            let code = line.trim_start();
            let indent = " ".repeat(2 + line.len() - code.len());
            self.lines.extend(spans::hanging(
                vec![indent.into()],
                code,
                theme.code,
                self.columns,
            ));
        }
    }

    fn advice(
        &mut self,
        verdict: &RuleVerdict,
        urgency: Urgency,
        selected: Option<FindingPlace>,
        is_roomy: bool,
    ) {
        let fix = match selected {
            Some(FindingPlace::Finding(found)) => {
                Some((msg!("rules-fix"), found.fix(), found.example()))
            }
            _ if urgency == Urgency::Unjudged => Some((
                msg!("rules-to-conform"),
                verdict.rule.fix(),
                verdict.example(),
            )),
            _ => None,
        };
        let theme = &self.state.theme;
        for (heading, text, example) in
            fix.into_iter()
                .chain([(msg!("rules-why"), verdict.rule.reason(), None)])
        {
            if is_roomy {
                self.gap();
                self.text(&heading, theme.heading);
                self.text(&text, theme.text);
            } else {
                let heading = self.state.locale.say(&heading) + "  ";
                self.after(
                    vec![Span::styled(heading, theme.heading)],
                    &text,
                    theme.text,
                );
            }
            if let Some(example) = example {
                self.example(example);
            }
        }
    }

    fn parts(&mut self, verdict: &RuleVerdict, tool: Option<usize>) {
        let theme = &self.state.theme;
        self.gap();
        if let [only] = verdict.rule.parts {
            let (level, sources) = (only.level_label(), only.source_label());
            self.text(
                &msg!("rules-only-part", level = level, sources = sources),
                theme.dim,
            );
        } else {
            self.text(&msg!("rules-checks"), theme.heading);
            for part in &verdict.parts {
                self.part(part, tool);
            }
            self.gap();
        }
        let kinds: Vec<_> = verdict.rule.kinds.iter().map(|kind| kind.label()).collect();
        self.text(
            &msg!(
                "rules-origin",
                family = verdict.rule.family().title(),
                kinds = kinds
            ),
            theme.dim,
        );
    }

    fn part(&mut self, verdict: &PartVerdict, tool: Option<usize>) {
        let Some(standing) = tool.map_or(Some(&verdict.standing), |tool| verdict.standing_of(tool))
        else {
            return;
        };
        let (theme, part) = (&self.state.theme, verdict.part());
        let mark = verdict::state_mark(standing.state, verdict.failing_level(tool), theme);
        self.marked(mark, &verdict.title(), theme.text);
        let (state, level) = (standing.state.label(), part.level_label());
        self.indented(
            &msg!(
                "rules-part",
                state = state,
                level = level,
                sources = part.source_label()
            ),
            theme.dim,
        );
        if let Some(reason) = &standing.reason {
            self.indented(reason, theme.dim);
        }
    }
}
