//! One row under the tabs: what is watched, what is under way, and what moved.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::changes::{self, ChangesReport};
use super::cycle::{self, Phase, names};
use super::dialog;
use super::verdicts::{self, VerdictChange};
use crate::base::i18n::Message;
use crate::inspection::Status;
use crate::tui::widgets::canvas::{below, row};
use crate::tui::{Canvas, State};
use crate::{msg, t};

/// Draws the strip, if it has anything to say, and returns the area that is left for the screen.
pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) -> Rect {
    let (theme, locale) = (&state.theme, &state.locale);
    let mut items = Vec::from_iter(activity(state));
    let is_under_way = !matches!(
        state.screens.watch.cycle.phase,
        Phase::Idle | Phase::Settling(_)
    );
    let is_down = matches!(state.inspection.status, Status::Down(_));
    let news = if is_under_way || is_down {
        Vec::new()
    } else {
        news(state)
    };
    let has_news = !news.is_empty();
    if has_news {
        // News replaces the activity, since the header still says when there is no server.
        items = news;
    }
    if items.is_empty() {
        items.extend(watching(state));
    }
    if items.is_empty() || state.zoomed || state.screens.shown.tab().is_none() {
        return area;
    }
    let is_watching = watching(state).is_some();
    let mut line = Line::from(Span::styled(
        if is_watching { " ◉ " } else { " " },
        theme.accent,
    ));
    for (index, item) in items.into_iter().enumerate() {
        line.extend((index > 0).then(|| Span::styled(" · ", theme.dim)));
        line.push_span(item);
    }
    let key = has_news.then(|| {
        Line::from(vec![
            Span::styled(state.key_for("changes"), theme.heading),
            Span::styled(
                format!(" {} ", t!(locale, "watch-strip-details")),
                theme.dim,
            ),
        ])
    });
    canvas.ends(area, line, key.unwrap_or_default());
    canvas.on_press(row(area, 0), dialog::open);
    below(area, 1)
}

fn watching(state: &State) -> Option<Span<'static>> {
    let paths = &state.screens.watch.cycle.plan.paths;
    let said = || t!(state.locale, "watch-watching", paths = names(paths));
    (cycle::applies(state) && !paths.is_empty()).then(|| Span::styled(said(), state.theme.dim))
}

fn activity(state: &State) -> Option<Span<'static>> {
    let cycle = &state.screens.watch.cycle;
    let doing = match (cycle.phase, &state.inspection.status) {
        (Phase::Building, _) => msg!("watch-building", command = &cycle.plan.build.as_ref()?.0),
        (Phase::Starting, _) if state.screens.watch.pins.is_running() => msg!("watch-running-pins"),
        (Phase::Starting, _) if state.inspection.listed.is_none() => return None,
        (Phase::Waiting(_) | Phase::Starting, _) => msg!("watch-restarting"),
        (_, Status::Offline) if state.inspection.followed_tap().is_none() => {
            msg!("watch-offline", path = &state.inspection.label)
        }
        _ => return None,
    };
    let is_caused = !cycle.cause.is_empty() && state.inspection.status != Status::Offline;
    let said = if is_caused {
        msg!("watch-because", paths = names(&cycle.cause), doing = doing)
    } else {
        doing
    };
    Some(Span::styled(state.locale.say(&said), state.theme.warning))
}

fn news(state: &State) -> Vec<Span<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let say = |message: Message, ink| Span::styled(locale.say(&message), ink);
    let mut items = Vec::new();
    if let Some(report) = changes::shown(state) {
        items.push(say(changes::when(report), theme.dim));
        items.extend(summary(state, report));
    }
    let unconfirmed = state
        .inspection
        .analysis
        .as_deref()
        .map(verdicts::unconfirmed);
    let count = unconfirmed.map(|it| it.len()).filter(|count| *count > 0);
    items.extend(count.map(|count| say(msg!("watch-unconfirmed", count = count), theme.warning)));
    let pins = &state.screens.watch.pins.all;
    let differing = pins.iter().filter(|pin| pin.outcome.differs()).count();
    if differing > 0 {
        // A changed result is why the operator pinned the calls, so it goes early, where a narrow screen shows it.
        items.insert(
            items.len().min(1),
            say(
                msg!("watch-pins-differ", count = differing),
                theme.warning.bold(),
            ),
        );
    }
    items
}

pub(super) fn summary(state: &State, report: &ChangesReport) -> Vec<Span<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let say = |message: Message, ink| Span::styled(locale.say(&message), ink);
    let (diff, total) = (&report.comparison.diff, report.comparison.total);
    let breaking = diff.breaking().count();
    let mut items = vec![match (breaking, diff.changes.len()) {
        (0, 0) => say(msg!("watch-unchanged"), theme.text),
        (0, count) => say(msg!("diff-count-safe", count = count), theme.text),
        (count, _) => say(
            msg!("diff-count-breaking", count = count),
            theme.error.bold(),
        ),
    }];
    if total.before != total.after {
        let ink = if total.after < total.before {
            theme.good
        } else {
            theme.warning
        };
        let count = total.after.abs_diff(total.before);
        items.push(say(
            msg!(
                "watch-tokens",
                difference = total.difference(),
                count = count
            ),
            ink,
        ));
    }
    let count = |turns: &[VerdictChange]| Some(turns.len()).filter(|count| *count > 0);
    items.extend(
        count(&report.turns.broken)
            .map(|count| say(msg!("watch-broken", count = count), theme.error)),
    );
    items.extend(
        count(&report.turns.fixed).map(|count| say(msg!("watch-fixed", count = count), theme.good)),
    );
    items
}
