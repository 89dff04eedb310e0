//! Writes the verdicts on screen to a file, in the format and the language that the operator picks.

mod view;

use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use ratatui::layout::Rect;

use crate::base::i18n::{Locale, Message};
use crate::msg;
use crate::report::Format;
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::report_subject::ReportSubject;
use crate::tui::widgets::TextInput;
use crate::tui::{Canvas, Input, Pane, State};

pub static KEY_GROUPS: &[&KeyGroup] = &[&KEYS];

static KEYS: KeyGroup = KeyGroup {
    name: "report",
    bindings: &[
        bind("report-write", "enter", |state| write(state, false)).footer(),
        bind("report-next", "right l space", |state| turn(state, true))
            .when(is_choosing)
            .footer(),
        bind("report-previous", "left h", |state| turn(state, false)).when(is_choosing),
        bind("report-field", "tab down j", |state| step(state, 1)).footer(),
        bind("report-previous-field", "shift+tab up k", |state| {
            step(state, FIELDS.len() - 1)
        }),
    ],
};

/// The formats on offer, the best suited to a reviewer first.
const FORMATS: [Format; 6] = [
    Format::Html,
    Format::Markdown,
    Format::Text,
    Format::Json,
    Format::Sarif,
    Format::Junit,
];
const FIELDS: [ReportField; 3] = [
    ReportField::Format,
    ReportField::Language,
    ReportField::Path,
];
const LONGEST_STEM: usize = 40;

#[derive(Debug, Default)]
pub struct ReportModel {
    field: ReportField,
    /// An index of `FORMATS`.
    format: usize,
    /// An index of the locales on offer.
    language: usize,
    path: TextInput,
    /// Why the last attempt failed.
    failure: Option<Message>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum ReportField {
    #[default]
    Format,
    Language,
    Path,
}

#[derive(Debug)]
pub enum ReportEvent {
    Exists(PathBuf),
    Written(Result<PathBuf, Message>),
}

#[derive(Debug)]
pub struct ReportEffect {
    pub subject: ReportSubject,
    pub format: Format,
    pub locale: Locale,
    pub time: DateTime<Utc>,
    pub path: PathBuf,
    pub may_replace: bool,
}

struct Dialog;

pub fn open(state: &mut State) {
    let (language, format) = (
        state.locales.iter().position(|it| *it == state.locale),
        state.screens.report.format,
    );
    let name = format!("{}.{}", stem(state), FORMATS[format].extension());
    state.screens.report = ReportModel {
        format,
        language: language.unwrap_or_default(),
        path: TextInput::suggesting(&name),
        ..ReportModel::default()
    };
    state.open(&Dialog);
}

/// The suggested file name. Only ASCII letters and digits of the server's name are kept, so it cannot choose a folder.
fn stem(state: &State) -> String {
    let name = state.inspection.catalog.server.name().unwrap_or_default();
    let words = name
        .split(|it: char| !it.is_ascii_alphanumeric())
        .filter(|it| !it.is_empty());
    let mut stem: String = words.flat_map(|word| [word, "-"]).collect();
    stem.truncate(LONGEST_STEM);
    stem + "conformance"
}

pub fn update(state: &mut State, event: ReportEvent) {
    match event {
        ReportEvent::Exists(path) => {
            let question = msg!("report-dialog-replace", path = &path);
            state.confirm(msg!("report-dialog-title"), question, |state| {
                write(state, true)
            });
        }
        ReportEvent::Written(Ok(path)) => {
            state.close(&Dialog);
            state.tell(msg!("toast-saved", path = &path));
        }
        ReportEvent::Written(Err(cause)) if state.is_open(&Dialog) => {
            (state.screens.report.failure, state.screens.report.field) =
                (Some(cause), ReportField::Path);
        }
        ReportEvent::Written(Err(cause)) => state.warn(cause),
    }
}

fn write(state: &mut State, may_replace: bool) {
    let model = &state.screens.report;
    let path = PathBuf::from(model.path.text().trim());
    let locale = state
        .locales
        .iter()
        .nth(model.language)
        .unwrap_or(&state.locale)
        .clone();
    match state.shown_pane().report_subject(state) {
        _ if path.as_os_str().is_empty() => state.screens.report.field = ReportField::Path,
        None => state.screens.report.failure = Some(msg!("report-dialog-not-ready")),
        Some(subject) => state.request(ReportEffect {
            subject,
            format: FORMATS[model.format],
            locale,
            time: state.date,
            path,
            may_replace,
        }),
    }
}

fn is_choosing(state: &State) -> bool {
    state.screens.report.field != ReportField::Path
}

fn step(state: &mut State, by: usize) {
    state.screens.report.field = FIELDS[(state.screens.report.field as usize + by) % FIELDS.len()];
}

fn turn(state: &mut State, forward: bool) {
    let next = |index: usize, count: usize| (index + if forward { 1 } else { count - 1 }) % count;
    match state.screens.report.field {
        ReportField::Format => {
            choose_format(state, next(state.screens.report.format, FORMATS.len()))
        }
        ReportField::Language => choose_language(
            state,
            next(state.screens.report.language, state.locales.iter().count()),
        ),
        ReportField::Path => {}
    }
}

/// Chooses a format and changes the file's extension to match, unless the operator has typed another.
fn choose_format(state: &mut State, index: usize) {
    let model = &mut state.screens.report;
    let path = Path::new(model.path.text());
    if path
        .extension()
        .is_some_and(|it| it == FORMATS[model.format].extension())
    {
        let renamed = path.with_extension(FORMATS[index].extension());
        model.path = TextInput::suggesting(&renamed.to_string_lossy());
    }
    (model.field, model.format) = (ReportField::Format, index);
}

fn choose_language(state: &mut State, index: usize) {
    (state.screens.report.field, state.screens.report.language) = (ReportField::Language, index);
}

impl Pane for Dialog {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        view::draw(state, canvas, area);
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS]
    }

    fn is_typing(&self, state: &State) -> bool {
        !is_choosing(state)
    }

    fn input(&self, state: &mut State, input: Input) {
        if !is_choosing(state) && state.screens.report.path.input(input) {
            state.screens.report.failure = None;
        }
    }
}
