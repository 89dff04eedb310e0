use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::taps;
use crate::base::i18n::Message;
use crate::base::text::{fit, pad, visible, width};
use crate::system::config::clients::ConfigEntry;
use crate::system::config::known::{KnownServer, KnownServers};
use crate::system::config::recent::Way;
use crate::t;
use crate::tui::widgets::canvas::cells;
use crate::tui::widgets::{Panel, ScrollingList, spans};
use crate::tui::{Canvas, State};

const WIDEST_PAGE: u16 = 132;
const WIDEST_NAME: usize = 24;
/// The details keep this many rows, so that the list does not jump from one server to the next.
const DETAIL_ROWS: usize = 4;

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let (model, locale) = (&state.picker, &state.locale);
    let area = area.centered_horizontally(Constraint::Max(WIDEST_PAGE));
    let details = details(state, area.width.saturating_sub(4).into());
    // A command is shown whole before it is started, even at the list's expense.
    let detail_height =
        cells(details.len().max(DETAIL_ROWS) + 2).min(area.height.saturating_sub(6));
    let list_height =
        cells(model.rows().max(3) + 2).min(area.height.saturating_sub(3 + detail_height));
    let [top, middle, bottom] = Layout::vertical([3, list_height, detail_height]).areas(area);

    let line = canvas.panel(
        top,
        Panel::new(t!(locale, "picker-new")).focused(model.is_typing),
    );
    let placeholder = match model.is_typing {
        true => t!(locale, "picker-examples"),
        false => t!(
            locale,
            "picker-placeholder",
            key = state.key_for("picker-type")
        ),
    };
    canvas.text_input(line, &model.line, &placeholder, model.is_typing);
    canvas.on_press(top, |state| state.picker.is_typing = true);

    let count = model
        .known
        .as_ref()
        .map(|known| locale.number(model.rows() - known.problems.len()));
    let panel = Panel::new(t!(locale, "picker-known")).aside(count.unwrap_or_default());
    let inside = canvas.panel(middle, panel.focused(!model.is_typing));
    match &model.known {
        Some(known) => list(state, canvas, inside, known),
        None => canvas.empty(inside, &t!(locale, "picker-looking")),
    }
    let tap = model.selected_tap().map(|tap| tap.header.name.as_str());
    let title = model.selected().map(KnownServer::name).or(tap).map(visible);
    let inside = canvas.panel(bottom, Panel::new(title.unwrap_or_default()));
    canvas.lines(inside, details);
}

fn list(state: &State, canvas: &mut Canvas, area: Rect, known: &KnownServers) {
    let (model, theme, locale) = (&state.picker, &state.theme, &state.locale);
    let columns = usize::from(area.width);
    let tapped = model.taps.live.iter().chain(&model.taps.ended);
    let names =
        (known.servers.iter().map(KnownServer::name)).chain(tapped.map(|it| &*it.header.name));
    let name_columns = names.map(|name| width(&visible(name))).max();
    let name_columns = name_columns.unwrap_or(0).min(WIDEST_NAME);
    let in_column = |name: &str| pad(&fit(&visible(name), name_columns), name_columns + 2);
    let list = ScrollingList {
        cursor: &model.cursor,
        rows: model.rows(),
        select: |state, row| {
            let model = &mut state.picker;
            (model.cursor.selected, model.is_typing, model.refusal) = (row, false, None);
        },
    };
    canvas.list(area, list, |row| {
        if let Some(tap) = model.tap_at(row) {
            return taps::row(state, tap, in_column(&tap.header.name), columns);
        }
        let row = row - model.taps.live.len();
        let Some(server) = known.servers.get(row) else {
            let problem = known.problems.get(row - known.servers.len());
            let said = problem
                .map(|problem| locale.say(problem))
                .unwrap_or_default();
            return Span::styled(format!("✗ {said}"), theme.error).into();
        };
        let ink = if server.is_disabled() {
            theme.dim
        } else {
            theme.strong
        };
        let name = in_column(server.name());
        let label = match server.label() {
            Ok(label) => Span::styled(visible(&label).into_owned(), theme.text),
            Err(_) => Span::styled(format!("✗ {}", t!(locale, "picker-broken")), theme.error),
        };
        let origin = match server {
            KnownServer::Declared(entry)
                if let (Some(client), ..100) = (entry.file.client, columns) =>
            {
                client.name.to_owned()
            }
            _ => fit(&locale.say(&server.origin()), columns * 2 / 5).into_owned(),
        };
        let left = Line::from(vec![Span::styled(name, ink), label]);
        spans::justify(
            left,
            Span::styled(format!(" {origin}"), theme.dim).into(),
            columns,
        )
    });
}

fn details(state: &State, columns: usize) -> Vec<Line<'static>> {
    let (model, theme, locale) = (&state.picker, &state.theme, &state.locale);
    let problem = |problem: &Message| {
        let mark = vec![Span::styled("✗ ", theme.error)];
        spans::hanging(mark, &locale.say(problem), theme.error, columns)
    };
    if let Some(tap) = model.selected_tap() {
        return taps::details(state, tap, columns);
    }
    let mut lines = model.refusal.as_ref().map(problem).unwrap_or_default();
    let remarks = match model.selected() {
        Some(server) => {
            lines.extend(match server.label() {
                Ok(label) => spans::paragraph(&visible(&label), theme.code, columns),
                Err(_) if model.refusal.is_some() => Vec::new(),
                Err(broken) => problem(broken),
            });
            let warned = model.warned.iter().filter(|(warned, _)| warned == server);
            for warning in warned.flat_map(|(_, warnings)| warnings) {
                let mark = vec![Span::styled("! ", theme.warning)];
                lines.extend(spans::hanging(
                    mark,
                    &locale.say(warning),
                    theme.warning,
                    columns,
                ));
            }
            remarks(state, server)
        }
        None if model.is_typing => vec![t!(locale, "picker-typing-help")],
        None => {
            let unreadable = model.known.as_ref().and_then(|known| {
                known.problems.get(
                    model
                        .known_row(model.cursor.selected)?
                        .checked_sub(known.servers.len())?,
                )
            });
            lines.extend(unreadable.into_iter().flat_map(problem));
            Vec::new()
        }
    };
    lines.extend(
        remarks
            .iter()
            .flat_map(|text| spans::paragraph(text, theme.dim, columns)),
    );
    lines
}

fn remarks(state: &State, server: &KnownServer) -> Vec<String> {
    let (locale, surroundings) = (&state.locale, &state.picker.surroundings);
    let mut remarks = Vec::new();
    match server {
        KnownServer::Demo => remarks.extend([
            t!(locale, "picker-demo"),
            t!(
                locale,
                "following-picker-demo",
                key = state.key_for("picker-demo-tap")
            ),
        ]),
        KnownServer::Recent(recent) => {
            if let Way::Command { cwd, .. } = &recent.way
                && *cwd != surroundings.folder
            {
                remarks.push(t!(
                    locale,
                    "picker-runs-in",
                    path = &surroundings.shorten(cwd)
                ));
            }
        }
        KnownServer::Declared(entry) => {
            remarks.push(match entry.is_disabled {
                true => t!(locale, "picker-declared-disabled", place = entry.place()),
                false => t!(locale, "picker-declared", place = entry.place()),
            });
            if let Ok(definition) = &entry.definition {
                let names: Vec<_> = definition.setting_names().collect();
                remarks
                    .extend((!names.is_empty()).then(|| t!(locale, "picker-sets", names = names)));
                remarks.extend(
                    entry
                        .env_file()
                        .map(|path| t!(locale, "picker-reads", path = path)),
                );
                remarks.extend(
                    definition
                        .cwd()
                        .map(|path| t!(locale, "picker-runs-in", path = path)),
                );
            }
        }
    }
    remarks.extend(
        server
            .inherits_little()
            .then(|| t!(locale, "picker-inherits-little")),
    );
    let ids: Vec<_> = server.inputs().into_iter().map(|input| input.id).collect();
    remarks.extend((!ids.is_empty()).then(|| t!(locale, "picker-asks", names = ids)));
    remarks
}

/// Where an entry is declared, and what it sets, reads and asks for.
pub fn entry_remarks(state: &State, entry: &ConfigEntry) -> Vec<String> {
    remarks(state, &KnownServer::Declared(entry.clone().into()))
}
