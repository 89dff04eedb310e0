use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{FORMATS, ReportField, choose_format, choose_language};
use crate::base::i18n::Message;
use crate::base::text::width;
use crate::report::Format;
use crate::tui::widgets::canvas::{below, cells, row};
use crate::tui::widgets::{Panel, dialog_columns, spans};
use crate::tui::{Canvas, State};
use crate::{msg, t};

const COLUMNS: usize = 66;
/// The three fields, the format's use, and the gaps between them.
const FIELD_ROWS: usize = 6;

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let (model, theme, locale) = (&state.screens.report, &state.theme, &state.locale);
    let columns = dialog_columns(area, COLUMNS);
    let (remark, style) = match &model.failure {
        Some(failure) => (locale.say(failure), theme.error),
        None => (t!(locale, "report-dialog-note"), theme.dim),
    };
    let remark = spans::paragraph(&remark, style, columns);
    let panel = Panel::new(t!(locale, "report-dialog-title"));
    let inside = canvas.dialog(area, panel, columns, FIELD_ROWS + 1 + remark.len());
    canvas.lines(below(inside, FIELD_ROWS + 1), remark);

    let labels = [
        (ReportField::Format, 0, t!(locale, "report-dialog-format")),
        (
            ReportField::Language,
            3,
            t!(locale, "report-dialog-language"),
        ),
        (ReportField::Path, 5, t!(locale, "report-dialog-path")),
    ];
    let margin = labels
        .iter()
        .map(|(.., label)| width(label) + 4)
        .max()
        .unwrap_or_default();
    for (field, index, label) in labels {
        let (pointer, style) = if field == model.field {
            ("▸ ", theme.heading)
        } else {
            ("  ", theme.dim)
        };
        canvas.line(
            row(inside, index),
            Span::styled(format!("{pointer}{label}"), style),
        );
    }
    let value = |index| after(row(inside, index), margin);
    let formats = FORMATS.map(|format| format.name());
    choices(canvas, value(0), formats, model.format, choose_format);
    canvas.line(
        after(value(1), 1),
        Span::styled(locale.say(&purpose(FORMATS[model.format])), theme.dim),
    );
    let languages = state.locales.iter().map(|it| t!(it, "language-name"));
    choices(canvas, value(3), languages, model.language, choose_language);
    let path = after(value(5), 1);
    canvas.paint(path, theme.base.underlined());
    canvas.text_input(path, &model.path, "", model.field == ReportField::Path);
    canvas.on_press(path, |state| state.screens.report.field = ReportField::Path);
}

/// Draws a row of choices. Brackets mark the chosen one, for terminals with no colour.
fn choices(
    canvas: &mut Canvas,
    mut area: Rect,
    names: impl IntoIterator<Item = String>,
    chosen: usize,
    choose: fn(&mut State, usize),
) {
    for (index, name) in names.into_iter().enumerate() {
        let line = if index == chosen {
            Line::styled(format!("[{name}]"), canvas.theme.heading)
        } else {
            Line::styled(format!(" {name} "), canvas.theme.text)
        };
        let columns = line.width();
        let own = Rect {
            width: area.width.min(cells(columns)),
            ..area
        };
        canvas.line(own, line);
        canvas.on_click(own, index, choose);
        area = after(area, columns + 1);
    }
}

fn after(area: Rect, columns: usize) -> Rect {
    let columns = cells(columns).min(area.width);
    Rect {
        x: area.x + columns,
        width: area.width - columns,
        ..area
    }
}

fn purpose(format: Format) -> Message {
    match format {
        Format::Html => msg!("report-dialog-html"),
        Format::Markdown => msg!("report-dialog-markdown"),
        Format::Text => msg!("report-dialog-text"),
        Format::Json => msg!("report-dialog-json"),
        Format::Sarif => msg!("report-dialog-sarif"),
        Format::Junit => msg!("report-dialog-junit"),
    }
}
