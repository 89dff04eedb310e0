//! One frame on one line.

use std::sync::Arc;

use chrono::Local;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use serde_json::Value;

use super::detail::spelled;
use super::index::{FrameRow, is_problem};
use crate::base::i18n::Message;
use crate::base::text::visible;
use crate::protocol::json::{Json, Node};
use crate::protocol::wire::{Direction, Frame, Kind, LOG_METHOD, Origin};
use crate::t;
use crate::tui::State;
use crate::tui::widgets::spans;

/// A larger frame gets no preview, since it would have to be masked whole for its first words to be safe.
const LARGEST_PREVIEWED: usize = 4 << 10;
const LONGEST_PREVIEW: usize = 240;
/// Under this width the time gives way to the message.
const NARROWEST_WITH_TIME: usize = 64;

pub fn line(state: &State, row: FrameRow, columns: usize) -> Line<'static> {
    let (model, theme, locale) = (&state.screens.wire, &state.theme, &state.locale);
    let Some(frame) = state.inspection.wire.get(row.number) else {
        return Line::default();
    };
    let selected = model
        .detail
        .shown
        .as_ref()
        .map(|shown| &shown.prepared.frame);
    let answers = |reply: &Frame, request: &Frame| {
        reply.answers.is_some_and(|it| it.request == request.number)
    };
    let is_pair =
        selected.is_some_and(|selected| answers(selected, &frame) || answers(&frame, selected));

    let digits = model.index.seen.max(1).ilog10() as usize + 1;
    let ink = if is_pair { theme.heading } else { theme.dim };
    let mut left = vec![Span::styled(format!("{:>digits$} ", row.number), ink)];
    if columns >= NARROWEST_WITH_TIME {
        left.push(Span::styled(format!("{} ", time(&frame)), ink));
    }
    if row.folded > 0 {
        let fold = t!(locale, "wire-fold", count = row.folded);
        left.push(Span::styled(format!("+ {fold}"), theme.convention));
        return left.into();
    }
    left.push(symbol(state, &frame));
    left.extend(
        origin(state, &frame).map(|tag| Span::styled(format!("[{tag}] "), theme.convention)),
    );
    left.extend(words(state, &frame));
    spans::justify(left.into(), figures(state, &frame), columns)
}

fn time(frame: &Frame) -> String {
    frame
        .time
        .with_timezone(&Local)
        .format("%H:%M:%S%.3f")
        .to_string()
}

pub fn origin(state: &State, frame: &Frame) -> Option<String> {
    match frame.origin {
        Origin::Operator => None,
        Origin::Ask => Some(t!(state.locale, "wire-origin-ask")),
        Origin::Probe => Some(t!(state.locale, "wire-origin-probe")),
    }
}

fn symbol(state: &State, frame: &Frame) -> Span<'static> {
    let theme = &state.theme;
    match (&frame.kind, frame.direction) {
        (Kind::Note(_), _) => Span::styled("· ", theme.dim),
        (Kind::Stderr, _) => Span::styled("│ ", theme.dim),
        (_, Direction::Sent) => Span::styled("→ ", theme.accent),
        (_, Direction::Received) => Span::styled("← ", theme.good),
    }
}

/// What the frame is, then the start of what it says.
fn words(state: &State, frame: &Arc<Frame>) -> Vec<Span<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let is_revealed = state.screens.wire.is_revealed;
    let safe = |text: &str| match is_revealed {
        true => text.to_owned(),
        false => state.inspection.wire.masker().text(text).into_owned(),
    };
    let (label, ink): (String, Style) = match &frame.kind {
        Kind::Note(note) => (safe(&locale.say(&note.message())), theme.dim),
        Kind::Stderr => ("stderr".to_owned(), theme.dim),
        Kind::Stray => (t!(locale, "wire-kind-stray"), theme.text),
        Kind::Batch => (t!(locale, "wire-kind-batch"), theme.text),
        Kind::Http => {
            let http = frame.http.as_deref();
            let route = http.map(|http| format!("{} {}", http.method, safe(path_of(&http.url))));
            (route.unwrap_or_default(), theme.dim)
        }
        kind => {
            let unknown = || t!(locale, "wire-unknown-id");
            let ink = if *kind == Kind::Request {
                theme.strong
            } else {
                theme.text
            };
            (frame.method.clone().unwrap_or_else(unknown), ink)
        }
    };
    let label = visible(&label);
    let mut spans = vec![match is_problem(frame) {
        true => Span::styled(format!("✗ {label}"), theme.error),
        false => Span::styled(label.into_owned(), ink),
    }];
    if let Some(subject) = &frame.subject {
        spans.push(Span::styled(
            format!(" {}", visible(&safe(subject))),
            theme.code,
        ));
    }
    if frame.bytes.len() <= LARGEST_PREVIEWED {
        let shown = if is_revealed {
            Arc::clone(frame)
        } else {
            state.inspection.wire.masker().frame(frame)
        };
        let start: String = preview(&shown).chars().take(LONGEST_PREVIEW).collect();
        let is_text = matches!(frame.kind, Kind::Stderr | Kind::Stray);
        let ink = if is_text { theme.text } else { theme.dim };
        spans.push(Span::styled(format!("  {}", visible(&start)), ink));
    }
    spans
}

fn path_of(address: &str) -> &str {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    rest.find('/').map_or("/", |start| &rest[start..])
}

/// Leaves out what the row says already, and what every frame repeats.
fn preview(frame: &Frame) -> String {
    let is_message = frame.is_reply() || matches!(frame.kind, Kind::Request | Kind::Notification);
    let summary = is_message.then(|| frame.look(|message| Some(summary(frame, message))));
    summary.flatten().unwrap_or_else(|| spelled(&frame.bytes))
}

fn summary(frame: &Frame, message: Json) -> String {
    let plain = |json: Json| json.string().map_or_else(|| json.to_string(), String::from);
    let plain_at = |pointer| message.pointer(pointer).map(plain);
    if frame.method.as_deref() == Some(LOG_METHOD) {
        let words = ["/params/level", "/params/data"].map(plain_at);
        return words.map(Option::unwrap_or_default).join(" ");
    }
    if let (Some(code), Some(text)) = (message.pointer("/error/code"), plain_at("/error/message")) {
        return format!("{code} {text}");
    }
    let places = [
        "/params/arguments",
        "/params",
        "/result/content/0/text",
        "/result",
        "/error",
    ];
    let shown = places.iter().find_map(|place| message.pointer(place));
    let Some(object) = shown.filter(|it| it.is_object()) else {
        return shown.map(plain).unwrap_or_default();
    };
    let is_known = |text: &str| text == "complete" || Some(text) == frame.subject.as_deref();
    let members: Vec<_> = (object.members())
        .filter(|(key, it)| key != "_meta" && !it.string().is_some_and(|text| is_known(&text)))
        .map(|(key, member)| format!("{}:{member}", Value::from(key)))
        .collect();
    match members.is_empty() {
        true => String::new(),
        false => format!("{{{}}}", members.join(",")),
    }
}

/// HTTP status, time taken and size, each in its column.
fn figures(state: &State, frame: &Frame) -> Line<'static> {
    let (theme, locale) = (&state.theme, &state.locale);
    let mut figures = Vec::new();
    if let Some(status) = frame.status().filter(|_| frame.kind != Kind::Notification) {
        let ink = if status >= 400 {
            theme.error
        } else {
            theme.dim
        };
        figures.push(Span::styled(format!(" {status}"), ink));
    }
    if let Some(pairing) = frame.answers {
        figures.push(Span::styled(
            format!(" {:>6}", locale.say(&pairing.after.into())),
            theme.text,
        ));
    }
    let size = (!frame.bytes.is_empty()).then(|| locale.say(&Message::size(frame.bytes.len())));
    if size.is_some() || !figures.is_empty() {
        figures.push(Span::styled(
            format!(" {:>8}", size.unwrap_or_default()),
            theme.dim,
        ));
    }
    figures.into()
}
