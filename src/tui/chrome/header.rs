//! Who the server is, what it costs, how it is judged; and the tabs.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use crate::base::i18n::Message;
use crate::base::text::{fit, visible, width};
use crate::inspection::Status;
use crate::judge::rules::Level;
use crate::t;
use crate::tui::features::{sandbox, tap};
use crate::tui::screens::setup;
use crate::tui::widgets::canvas::cells;
use crate::tui::widgets::{spans, verdict};
use crate::tui::{Canvas, Screen, State};

const LONGEST_NAME: usize = 40;

/// How much of the header there is room for.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Room {
    Name,
    Version,
    Transport,
    Revision,
    All,
}

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    canvas.paint(area, state.theme.surface);
    let area = area.inner(Margin::new(1, 0));
    let version = |room| (identity(state, room), figures(state, room));
    let mut versions = [Room::All, Room::Revision, Room::Transport, Room::Version]
        .into_iter()
        .map(version);
    let fitting =
        versions.find(|(left, right)| left.width() + right.width() + 2 <= area.width.into());
    let (left, right) = fitting.unwrap_or_else(|| version(Room::Name));
    canvas.ends(area, left, right);
}

fn identity(state: &State, room: Room) -> Line<'static> {
    let (theme, locale) = (&state.theme, &state.locale);
    let mut line = Line::default();
    if room == Room::All {
        line.push_span(Span::styled("mcp-inspect  ", theme.heading));
    }
    line.extend(setup::trail(state));
    let (symbol, style, word) = match &state.inspection.status {
        Status::Idle => return line,
        Status::Connecting if state.inspection.awaits_exit => {
            ("◌", theme.warning, Some(t!(locale, "status-awaiting-exit")))
        }
        Status::Connecting => ("◌", theme.warning, Some(t!(locale, "status-connecting"))),
        Status::Connected => ("●", theme.good, None),
        Status::Down(_) => ("✗", theme.error, Some(t!(locale, "status-down"))),
        Status::Offline => ("■", theme.accent, Some(t!(locale, "status-offline"))),
    };
    let tap = tap::header_words(state);
    let (symbol, style, word) = match &tap {
        Some(tap) => (tap.symbol, tap.style, Some(tap.state.clone())),
        None => (symbol, style, word),
    };
    let server = state
        .inspection
        .server
        .as_ref()
        .unwrap_or(&state.inspection.catalog.server);
    let name = server.name().unwrap_or(&state.inspection.label);
    line.push_span(Span::styled(format!("{symbol} "), style));
    line.push_span(Span::styled(
        fit(&visible(name), LONGEST_NAME).into_owned(),
        theme.strong,
    ));
    if let Some(version) = server.version().filter(|_| room >= Room::Version) {
        line.push_span(format!(" {}", fit(&visible(version), 16)));
    }
    if let Some((client, version)) = tap.and_then(|tap| tap.client) {
        line.push_span(Span::styled(" ← ", theme.dim));
        line.push_span(Span::styled(client, theme.accent));
        let version = version.filter(|_| room >= Room::Transport);
        line.extend(version.map(|version| Span::raw(format!(" {version}"))));
    }
    let revision = fit(&visible(&server.revision), 12).into_owned();
    line.push_span(match word {
        Some(word) => Span::styled(format!(" · {word}"), style),
        None if room >= Room::Revision => Span::styled(
            format!(" · {} · {revision}", server.transport.id()),
            theme.dim,
        ),
        None if room >= Room::Transport => {
            Span::styled(format!(" · {}", server.transport.id()), theme.dim)
        }
        None => Span::default(),
    });
    if sandbox::allowed(state).is_some() {
        line.push_span(Span::styled(" · ", theme.dim));
        line.push_span(Span::styled(t!(locale, "sandbox-badge"), theme.accent));
    }
    line
}

fn figures(state: &State, room: Room) -> Line<'static> {
    let (theme, locale) = (&state.theme, &state.locale);
    let (gap, space, gauge) = if room == Room::All {
        ("    ", " ", 10)
    } else {
        ("  ", "", 5)
    };
    let mut line = Line::default();
    let client = state
        .client
        .filter(|_| state.screens.shown.follows_client());
    if let Some(client) = client {
        let label = match client.is_measured() {
            true => client.label(),
            false => t!(locale, "seen-title-read-short", client = client.label()),
        };
        line.push_span(Span::styled(format!(" {label} "), theme.heading.reversed()));
        line.push_span(" ");
    }
    let costs = client.map_or(state.inspection.costs.as_ref(), |_| state.shown_costs());
    if let Some(costs) = costs {
        let share = costs.total() as f64 / state.inspection.ceiling().max(1) as f64;
        let style = verdict::share_style(share, theme);
        line.push_span(Span::styled(
            t!(locale, "unit-tokens", count = costs.total()),
            theme.strong,
        ));
        // When space is short, the gauge is left out to make room for a client's name.
        let names_a_client = client.is_some() || tap::is_tapped(state);
        if !names_a_client || room >= Room::Transport {
            line.push_span(" ");
            line.extend(spans::gauge(share, gauge, style, theme));
        }
        let percent = t!(
            locale,
            "unit-percent",
            value = (share * 100.0).round() as u64
        );
        line.push_span(Span::styled(format!(" {percent}{gap}"), style));
    }
    if let Some(verdicts) = state.inspection.verdicts() {
        let summary = verdicts.summary();
        let failing = [Level::Error, Level::Warning, Level::Convention].map(|level| {
            (
                level.symbol(),
                verdicts.failing_at(level),
                verdict::level_style(level, theme),
            )
        });
        let others = [
            ("?", summary.could_not_judge, theme.unjudged),
            ("✓", summary.present, theme.good),
        ];
        let counts = failing
            .into_iter()
            .chain(others)
            .filter(|(_, count, _)| *count > 0);
        line.extend(counts.map(|(symbol, count, style)| {
            Span::styled(format!("{symbol}{space}{count}{space} "), style)
        }));
        line.push_span(space);
    }
    line.push_span(Span::styled(locale.tag().to_uppercase(), theme.dim));
    line
}

pub fn draw_tabs(state: &State, canvas: &mut Canvas, area: Rect) {
    let theme = &state.theme;
    let room = usize::from(area.width).saturating_sub(1);
    let layout = |title: fn(Screen) -> Message, space: &'static str| {
        let titles = Screen::TABS.map(|screen| state.locale.say(&title(screen)));
        let needed: usize = titles.iter().map(|it| 1 + space.len() + width(it)).sum();
        let gap = room.saturating_sub(needed) / (titles.len() - 1);
        (titles, space, gap.min(3))
    };
    // When the tabs do not fit, the space after each number is dropped first, then the longest titles are shortened.
    let roomy = layout(Screen::title, " ");
    let tight = [Screen::title, Screen::short_title].into_iter();
    let mut tight = tight
        .filter(|_| roomy.2 == 0)
        .map(|title| layout(title, ""));
    let fitting = tight.find(|(.., gap)| *gap > 0);
    let (titles, space, gap) = fitting.unwrap_or(roomy);
    let mut line = Line::from(" ");
    for (index, title) in titles.into_iter().enumerate() {
        let is_shown = state.screens.shown.tab() == Some(index);
        let start = cells(line.width());
        line.push_span(Span::styled(
            format!("{}{space}", (index + 1) % 10),
            if is_shown { theme.heading } else { theme.dim },
        ));
        // With no room for the titles, each tab keeps its number, and only the one on show keeps its title.
        if gap > 0 || is_shown {
            line.push_span(Span::styled(
                title,
                if is_shown {
                    theme.heading.underlined()
                } else {
                    theme.text
                },
            ));
        }
        let place = Rect {
            x: area.x.saturating_add(start),
            width: cells(line.width()) - start,
            ..area
        };
        canvas.on_click(place, index, |state, index| {
            state.show_tab(Screen::TABS[index])
        });
        if index + 1 < Screen::TABS.len() {
            line.push_span(" ".repeat(gap.max(1)));
        }
    }
    canvas.line(area, line);
}
