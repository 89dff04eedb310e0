use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::keys;
use super::search::SearchBar;
use crate::base::text::{visible, width};
use crate::protocol::content::ResultChange;
use crate::report::document::{
    self, Document, DocumentRow, DocumentView, Fold, Ink, Picture, Tone, Viewport, ViewportMotion,
};
use crate::tui::theme::{ColourDepth, Theme};
use crate::tui::widgets::canvas::{cells, row};
use crate::tui::widgets::spans;
use crate::tui::widgets::viewer::Viewer;
use crate::tui::{Canvas, State};
use crate::{msg, t};

/// From dark to light, for a terminal with no colour.
const SHADES: [&str; 8] = [" ", ".", ":", "-", "=", "*", "#", "@"];

impl Canvas<'_> {
    /// `area` is the inside of a panel, down to its last row: the border under it says where the
    /// cursor is, and holds the search.
    pub fn viewer(&mut self, area: Rect, state: &State, viewer: &Viewer, focused: bool) {
        if area.is_empty() {
            return;
        }
        let (columns, rows) = (area.width.into(), area.height.into());
        viewer.size.set((columns, rows));
        let Some((loaded, viewport)) = viewer.reading() else {
            return self.empty(area, &t!(state.locale, "viewer-waiting"));
        };
        let (document, locale) = (&loaded.document, &state.locale);
        let pane = DocumentView {
            document,
            locale,
            columns,
            rows,
        };
        let shown = viewport.rows(pane, viewer.search.as_ref());
        for (index, shown) in shown.iter().enumerate() {
            let place = row(area, index);
            let whole = Rect {
                x: place.x.saturating_sub(1),
                width: place.width + 2,
                ..place
            };
            let picture = document.picture(shown.at.line);
            if picture.is_none() {
                self.document_row(place, shown);
            }
            if focused && shown.is_cursor {
                self.paint(whole, self.theme.selected);
            }
            if let Some(picture) = picture {
                self.line(
                    place,
                    picture_row(state, pane, picture, shown.at.offset as u32),
                );
            }
            if focused {
                self.on_click(whole, index, if shown.is_cursor { toggle } else { point });
            }
        }
        if let (Some(first), Some(last)) = (shown.first(), shown.last()) {
            let (start, total) = document.extent(first.at);
            let end = if last.is_last {
                total
            } else {
                document.extent(last.at).0
            };
            self.scrollbar(area, start..end.max(start + 1).min(total), total);
        }
        let border = Rect {
            y: area.bottom(),
            height: 1,
            ..area
        };
        self.viewer_status(
            border,
            state,
            viewer,
            focused.then_some((document, viewport)),
        );
    }

    fn document_row(&mut self, place: Rect, shown: &DocumentRow) {
        let theme = self.theme;
        let mut line = Line::from(" ".repeat(shown.indent));
        if let (Some(Ink::Label(tone)), 0) = (shown.spans.first().map(|it| it.ink), shown.at.offset)
        {
            line.push_span(Span::styled(symbol(tone), tone_style(tone, theme)));
        }
        line.extend(shown.spans.iter().map(|span| styled(span, theme)));
        self.line(place, line);

        let cell = |x: u16| Rect {
            x,
            width: 1,
            ..place
        };
        if let Some(fold) = shown.fold {
            let mark = if fold == Fold::Open { "▾" } else { "▸" };
            let x = (place.x + cells(shown.indent)).saturating_sub(1);
            self.line(cell(x), Line::styled(mark, theme.dim));
        }
        if shown.is_cut {
            self.line(cell(place.right()), Line::styled("›", theme.accent));
        }
    }

    fn viewer_status(
        &mut self,
        border: Rect,
        state: &State,
        viewer: &Viewer,
        reading: Option<(&Document, &Viewport)>,
    ) {
        let (theme, locale) = (self.theme, &state.locale);
        let spaced = |text: &str, style| Line::styled(format!(" {text} "), style);
        let mut words = Vec::from_iter(viewer.is_raw.then(|| msg!("viewer-raw")));
        if let Some((document, viewport)) = reading {
            words.extend((!viewport.wraps()).then(|| msg!("viewer-unwrapped")));
            words.extend(
                viewer
                    .search
                    .as_ref()
                    .map(|it| it.summary(document, viewport.cursor())),
            );
        }
        let mut room = border;
        if !words.is_empty() {
            let words = spaced(&locale.number(words), theme.accent);
            let taken = cells(words.width()).min(border.width);
            room.width -= taken;
            self.line(
                Rect {
                    x: room.right(),
                    width: taken,
                    ..border
                },
                words,
            );
        }
        let Some((document, viewport)) = reading else {
            return;
        };
        if let Some(query) = &viewer.query {
            let field = Rect {
                x: room.x + 2,
                width: cells(width(query.text()) + 1).min(room.width.saturating_sub(2)),
                ..room
            };
            let lead = Rect {
                width: field.width + 2,
                ..room
            };
            self.line(
                lead,
                Line::styled(format!(" /{:1$}", "", field.width.into()), theme.accent),
            );
            self.text_input(field, query, "", state.is_open(&SearchBar));
        } else if let Some(pointer) = document.pointer_at(viewport.cursor().line)
            && !pointer.is_empty()
        {
            let pointer = spaced(&visible(&pointer), theme.dim);
            let width = cells(pointer.width()).min(room.width);
            self.line(Rect { width, ..room }, pointer);
        }
    }
}

fn point(state: &mut State, row: usize) {
    keys::apply(state, ViewportMotion::Point(row));
}

fn toggle(state: &mut State, _row: usize) {
    keys::apply(state, ViewportMotion::ToggleFold);
}

/// Two pixels to a cell, one above the other.
fn picture_row(state: &State, pane: DocumentView, picture: &Picture, row: u32) -> Line<'static> {
    let size = pane.picture_size(picture);
    let has_colour = state.depth != ColourDepth::None && !state.settings.ascii;
    let rgb = |[red, green, blue]: [u8; 3]| Color::Rgb(red, green, blue);
    let cell = |x| {
        let [upper, lower] = [0, 1].map(|half| picture.colour(size, x, row * 2 + half));
        if !has_colour {
            let channels = [upper, lower].into_iter().flatten().flatten();
            let light: usize = channels.map(usize::from).sum();
            return Span::raw(SHADES[light * SHADES.len() / (6 * 256)]);
        }
        let ink = |colour| Style::new().fg(rgb(colour)).not_reversed();
        match (upper, lower) {
            (Some(upper), Some(lower)) => Span::styled("▀", ink(upper).bg(rgb(lower))),
            (Some(upper), None) => Span::styled("▀", ink(upper)),
            (None, Some(lower)) => Span::styled("▄", ink(lower)),
            (None, None) => Span::raw(" "),
        }
    };
    (0..size.0).map(cell).collect()
}

fn styled<'a>(span: &'a document::DocumentSpan, theme: &Theme) -> Span<'a> {
    let style = match span.ink {
        Ink::Prose(style) => spans::markdown_style(style, theme),
        Ink::Key => theme.json_key,
        Ink::String => theme.json_string,
        Ink::Number => theme.json_number,
        Ink::Literal => theme.json_literal,
        Ink::Punctuation | Ink::Changed(ResultChange::Kept, _) => theme.dim,
        Ink::Label(tone) => tone_style(tone, theme),
        Ink::Changed(change, differs) => {
            let style = if change == ResultChange::Added {
                theme.good
            } else {
                theme.error
            };
            if differs {
                style.bold().underlined()
            } else {
                style
            }
        }
    };
    Span::styled(
        &span.text,
        if span.is_match {
            style.patch(theme.found)
        } else {
            style
        },
    )
}

pub fn tone_style(tone: Tone, theme: &Theme) -> Style {
    match tone {
        Tone::Heading => theme.dim.bold(),
        Tone::Remark => theme.dim,
        Tone::Conforms => theme.good,
        Tone::Unjudged => theme.unjudged,
        Tone::Fault => theme.error,
        Tone::Altered => theme.warning,
        Tone::ToolError => theme.warning.bold(),
        Tone::ProtocolError => theme.error.bold(),
        Tone::LocalFailure => theme.convention.bold(),
    }
}

pub fn symbol(tone: Tone) -> &'static str {
    match tone {
        Tone::Heading | Tone::Remark => "",
        Tone::Conforms => "✓ ",
        Tone::Unjudged => "? ",
        Tone::Altered => "≠ ",
        Tone::ToolError => "▲ ",
        Tone::Fault | Tone::ProtocolError => "✗ ",
        Tone::LocalFailure => "○ ",
    }
}
