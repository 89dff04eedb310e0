use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::detail::ShownFrame;
use super::index::FrameFilter;
use super::{WireFocus, move_in_list, row, select};
use crate::base::i18n::Message;
use crate::base::text::visible;
use crate::protocol::wire::{Direction, Frame, Http, Kind};
use crate::tui::widgets::canvas::{below, row as row_at};
use crate::tui::widgets::{Panel, ScrollingList, Side, spans};
use crate::tui::{Canvas, State};
use crate::{msg, t};

/// From this width the frame is beside the list; under it, rows need every column.
const SIDE_BY_SIDE: u16 = 150;

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let is_in_frame = state.screens.wire.focus == WireFocus::Frame;
    let is_alone = state.zoomed || area.height < 12;
    let [frames, frame] = match (is_in_frame, is_alone) {
        _ if state.screens.wire.index.len() == 0 => [area, Rect::ZERO],
        (true, true) => [Rect::ZERO, area],
        (false, true) => [area, Rect::ZERO],
        _ if area.width >= SIDE_BY_SIDE => {
            canvas.split(state, area, area.width / 5 * 3, Side::Left)
        }
        (true, false) => Layout::vertical([Constraint::Length(5), Constraint::Fill(1)]).areas(area),
        (false, false) => Layout::vertical([Constraint::Fill(3), Constraint::Fill(2)]).areas(area),
    };
    if !frames.is_empty() {
        draw_list(state, canvas, frames);
    }
    if !frame.is_empty() {
        draw_frame(state, canvas, frame);
    }
}

fn draw_list(state: &State, canvas: &mut Canvas, area: Rect) {
    let (model, theme, locale) = (&state.screens.wire, &state.theme, &state.locale);
    let index = &model.index;
    let title = format!(
        "{} {}",
        locale.say(&index.selection.filter.title()),
        match index.selection.filter {
            FrameFilter::All if !index.selection.is_narrowed() =>
                locale.number(index.seen - index.dropped),
            _ => locale.number(index.len()),
        }
    );
    let mut notes = Vec::new();
    if model.is_revealed {
        notes.push(Span::styled(
            format!("▲ {}", t!(locale, "wire-revealed")),
            theme.warning,
        ));
    }
    if index.dropped > 0 {
        notes.push(t!(locale, "wire-dropped", count = index.dropped).into());
    }
    notes.push(match model.is_pinned {
        true => t!(locale, "wire-pinned", key = state.key_for("wire-follow")).into(),
        false => Span::styled(format!("● {}", t!(locale, "wire-following")), theme.good),
    });
    let room = usize::from(area.width).saturating_sub(crate::base::text::width(&title) + 8);
    let aside = spans::flow(notes, &" · ".into(), room).into_iter().next();
    let panel = Panel::new(title).aside(aside.unwrap_or_default());
    let mut inside = canvas.panel(area, panel.focused(model.focus != WireFocus::Frame));
    canvas.on_wheel(area, move_in_list);

    if model.focus == WireFocus::Search || !model.query.text().is_empty() {
        let [slash, field] = Layout::horizontal([Constraint::Length(2), Constraint::Fill(1)])
            .areas(row_at(inside, 0));
        canvas.line(slash, Line::styled("/", theme.heading));
        let placeholder = t!(locale, "wire-search-placeholder");
        canvas.text_input(
            field,
            &model.query,
            &placeholder,
            model.focus == WireFocus::Search,
        );
        inside = below(inside, 1);
    }
    if !index.selection.facets.is_empty() {
        let labels = index.selection.facets.labels();
        let labels: Vec<_> = labels.iter().map(|label| locale.say(label)).collect();
        let way_out = t!(locale, "wire-facets-clear", key = state.key_for("back"));
        let labels = Line::styled(labels.join(" · "), theme.heading);
        canvas.ends(inside, labels, Line::styled(way_out, theme.dim));
        inside = below(inside, 1);
    }
    if index.len() == 0 {
        return canvas.empty(inside, &locale.say(&why_empty(state)));
    }
    let list = ScrollingList {
        cursor: &model.cursor,
        rows: index.len(),
        select: |state, row| {
            state.screens.wire.focus = WireFocus::List;
            select(state, row);
        },
    };
    let line = |place| {
        index
            .row(place)
            .map(|it| row::line(state, it, inside.width.into()))
    };
    canvas.list(inside, list, |place| line(place).unwrap_or_default());
}

fn why_empty(state: &State) -> Message {
    let index = &state.screens.wire.index;
    if index.seen == 0 {
        msg!("wire-empty", key = state.key_for("switch-server"))
    } else if index.selection.search.is_some() {
        msg!("wire-nothing-found", key = state.key_for("back"))
    } else if !index.selection.facets.is_empty() {
        msg!("wire-nothing-matches", key = state.key_for("back"))
    } else {
        msg!("wire-nothing-kept", key = state.key_for("wire-filter"))
    }
}

fn draw_frame(state: &State, canvas: &mut Canvas, area: Rect) {
    let (model, locale) = (&state.screens.wire, &state.locale);
    let is_focused = model.focus == WireFocus::Frame;
    let Some(ShownFrame { prepared, viewer }) = &model.detail.shown else {
        let inside = canvas.panel(area, Panel::default().focused(is_focused));
        let is_fold = model
            .index
            .row(model.cursor.selected)
            .is_some_and(|row| row.folded > 0);
        let text = match is_fold {
            true => t!(locale, "wire-fold-text", key = state.key_for("wire-fold")),
            false => t!(locale, "wire-preparing"),
        };
        return canvas.empty(inside, &text);
    };
    let frame = &prepared.frame;
    let title = t!(
        locale,
        "wire-frame-title",
        number = frame.number.to_string(),
        kind = kind(frame)
    );
    let panel = Panel::new(title).aside(facts(state, frame, prepared.size).join(" · "));
    let inside = canvas.panel(area, panel.focused(is_focused));
    canvas.on_press(area, |state| {
        (state.screens.wire.focus, state.screens.wire.is_pinned) = (WireFocus::Frame, true);
    });
    canvas.on_wheel(area, |state, motion| {
        if let Some(shown) = &mut state.screens.wire.detail.shown {
            shown.viewer.moved(&state.locale, motion);
        }
    });

    let rows = usize::from(inside.height);
    let room = if frame.bytes.is_empty() {
        rows
    } else {
        rows / 2
    };
    let head = head(state, frame, inside.width.into(), room);
    let body = below(inside, head.len());
    canvas.lines(inside, head);
    if !frame.bytes.is_empty() {
        canvas.viewer(body, state, viewer, is_focused);
    }
}

fn kind(frame: &Frame) -> Message {
    let way = match frame.direction {
        Direction::Sent => "sent",
        Direction::Received => "received",
    };
    match frame.kind {
        Kind::Request => msg!("wire-kind-request", way = way),
        Kind::Notification => msg!("wire-kind-notification", way = way),
        Kind::Result => msg!("wire-kind-result", way = way),
        Kind::Error => msg!("wire-kind-error", way = way),
        Kind::Http => msg!("wire-kind-http", way = way),
        Kind::Batch => msg!("wire-kind-batch"),
        Kind::Stray => msg!("wire-kind-stray"),
        Kind::Stderr => Message::verbatim("stderr"),
        Kind::Note(_) => msg!("wire-kind-note"),
    }
}

fn facts(state: &State, frame: &Frame, size: usize) -> Vec<String> {
    let locale = &state.locale;
    let pairing = frame.answers.map(|pairing| {
        t!(
            locale,
            "wire-answers",
            number = pairing.request.to_string(),
            after = pairing.after
        )
    });
    let size = (size > 0).then(|| locale.say(&Message::size(size)));
    [row::origin(state, frame), pairing, size]
        .into_iter()
        .flatten()
        .collect()
}

/// What is wrong with the frame, then its HTTP head, within `room` rows.
fn head(state: &State, frame: &Frame, columns: usize, room: usize) -> Vec<Line<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let mut problems: Vec<_> = frame.flaws.iter().map(|flaw| flaw.message()).collect();
    problems.extend((frame.is_reply() && frame.answers.is_none()).then(|| msg!("wire-unpaired")));
    let is_log = frame.kind == Kind::Stray && frame.misframings().next().is_none();
    problems.extend(is_log.then(|| msg!("wire-stray")));
    let mut lines = Vec::new();
    for problem in problems {
        let mark = vec![Span::styled("✗ ", theme.error)];
        lines.extend(spans::hanging(
            mark,
            &locale.say(&problem),
            theme.error,
            columns,
        ));
    }
    if let Kind::Note(note) = &frame.kind {
        let said = locale.say(&note.message());
        lines.extend(spans::paragraph(
            &state.inspection.wire.masker().text(&said),
            theme.text,
            columns,
        ));
    }
    if frame.masked {
        let masked = t!(locale, "wire-masked", key = state.key_for("wire-reveal"));
        lines.push(Line::styled(masked, theme.warning));
    }
    if let Some(http) = &frame.http {
        let start = Line::from(Span::styled(
            visible(&start_line(http)).into_owned(),
            theme.strong,
        ));
        if lines.len() + 1 + http.headers.len() > room {
            let key = state.key_for("wire-headers");
            let more = t!(
                locale,
                "wire-headers-hidden",
                count = http.headers.len(),
                key = key
            );
            lines.push(spans::justify(
                start,
                Line::styled(more, theme.dim),
                columns,
            ));
        } else {
            lines.push(start);
            lines.extend(http.headers.iter().map(|(name, value)| {
                let name = Span::styled(format!("{}: ", visible(name)), theme.dim);
                Line::from(vec![
                    name,
                    Span::styled(visible(value).into_owned(), theme.text),
                ])
            }));
        }
    }
    lines.truncate(room);
    lines
}

/// `POST http://…`, after the status on a reply.
pub fn start_line(http: &Http) -> String {
    let request = format!("{} {}", http.method, http.url);
    let Some(status) = http.status else {
        return request;
    };
    let reason = http::StatusCode::from_u16(status)
        .ok()
        .and_then(|it| it.canonical_reason());
    format!("{status} {} · {request}", reason.unwrap_or_default())
}
