//! Draws a form: a row for each field, its problem beneath it, and the focused one's details.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::{FormEditor, bindings, details, picker, values};
use crate::base::text::{fit, width};
use crate::protocol::form::{Control, Field, FieldPlace, FieldState};
use crate::protocol::schema::{Breach, pointer};
use crate::t;
use crate::tui::widgets::canvas::{below, cells, row};
use crate::tui::widgets::spans;
use crate::tui::widgets::text_box::Window;
use crate::tui::{Canvas, Motion, State};

const MOST_DETAIL_LINES: usize = 8;
const MOST_TEXT_LINES: usize = 10;
/// Deeper rows are indented no further, or their names would be pushed out of sight.
const MOST_INDENTS: usize = 8;

/// How many lines would show the whole form at this width.
pub fn height(editor: &FormEditor, state: &State, columns: usize) -> usize {
    let fields = editor.form.fields();
    if editor.form.is_raw() {
        return editor.text.lines().len() + 3;
    }
    let grid = FormGrid::new(editor, state, columns, MOST_TEXT_LINES + 2, true);
    let rows: usize = (0..fields.len().min(200))
        .map(|index| grid.height(index))
        .sum();
    rows.max(1) + 1 + details::wanted_height(editor, state, columns).min(MOST_DETAIL_LINES)
}

struct FormGrid<'a> {
    editor: &'a FormEditor,
    state: &'a State,
    names: usize,
    values: usize,
    /// How many of the `values` columns a type label may take from a long value.
    labels: usize,
    text_lines: usize,
    focused: bool,
    /// There is room for a line of description under each field.
    describes: bool,
}

impl Canvas<'_> {
    /// `area` is the inside of a panel. A list of choices may cover all of `cover`.
    pub fn form(
        &mut self,
        area: Rect,
        cover: Rect,
        state: &State,
        editor: &FormEditor,
        focused: bool,
    ) {
        let (columns, lines) = (usize::from(area.width), usize::from(area.height));
        if editor.form.is_raw() {
            return self.raw_form(area, state, editor, focused);
        }
        if editor.form.fields().is_empty() {
            let hint = t!(state.locale, "form-no-fields");
            return self.lines(area, spans::paragraph(&hint, state.theme.dim, columns));
        }
        let count = editor.form.fields().len();
        let wanted = details::wanted_height(editor, state, columns).min(MOST_DETAIL_LINES);
        let spare = lines.saturating_sub(count + 1);
        let strip = if focused && lines >= 4 {
            wanted.min(spare.max(lines * 2 / 5).max(2))
        } else {
            0
        };
        let rows = Rect {
            height: area.height - cells(strip + usize::from(strip > 0)),
            ..area
        };
        let grid = FormGrid {
            describes: 2 * count + wanted + 4 <= lines,
            ..FormGrid::new(editor, state, columns, rows.height.into(), focused)
        };
        self.form_rows(rows, &grid);
        if strip > 0 {
            let rest = below(area, rows.height.into());
            self.line(rest, Line::styled("─".repeat(columns), state.theme.border));
            self.lines(
                below(rest, 1),
                details::lines(editor, state, columns, strip),
            );
        }
        picker::draw(self, cover, state, editor);
    }

    fn form_rows(&mut self, area: Rect, grid: &FormGrid) {
        let (editor, lines) = (grid.editor, usize::from(area.height));
        let count = editor.form.fields().len();
        let first_that_fits = |last: usize| {
            let mut used = 0;
            let fitting = (0..=last).rev().take_while(|index| {
                used += grid.height(*index);
                used <= lines
            });
            fitting.last().unwrap_or(last)
        };
        let top = editor.top.get().min(first_that_fits(count - 1));
        let top = top.clamp(first_that_fits(editor.row), editor.row);
        editor.top.set(top);
        self.on_wheel(area, |state, motion| {
            bindings::edit(state, |editor| editor.step(matches!(motion, Motion::Up(_))));
        });
        let (mut used, mut next) = (0, top);
        while used < lines && next < count {
            used += self.form_row(below(area, used), grid, next);
            next += 1;
        }
        self.scrollbar(area, top..next, count);
    }

    /// Draws at the top of `area`, and gives the lines that it took.
    fn form_row(&mut self, area: Rect, grid: &FormGrid, index: usize) -> usize {
        let FormGrid { editor, state, .. } = *grid;
        let Some(field) = editor.form.fields().get(index) else {
            return 1;
        };
        let window = grid.window(index);
        let lines = window.as_ref().map_or(1, Window::height);
        let own = Rect {
            height: area.height.min(cells(lines)),
            ..area
        };
        let value = Rect {
            x: area.x.saturating_add(cells(grid.names)),
            ..own
        };
        let value = value.intersection(area);
        self.line(own, grid.name(field));
        match window {
            Some(window) => self.text_box(value, window),
            None => {
                let written = values::value(editor, field, state, grid.values);
                let label = grid.label(field, written.width()).unwrap_or_default();
                self.ends(value, written, Span::styled(label, state.theme.dim));
            }
        }
        let whole = own.outer(Margin::new(1, 0));
        if grid.focused && index == editor.row {
            self.line(
                Rect { width: 1, ..whole },
                Line::styled("▸", state.theme.accent),
            );
            self.paint(whole, state.theme.selected);
        }
        self.on_click(whole, index, |state, row| {
            bindings::edit(state, |editor| editor.go_to(row))
        });
        let beneath = grid.beneath(field);
        let taken = lines + beneath.len();
        self.lines(below(area, lines), beneath);
        taken
    }

    fn raw_form(&mut self, area: Rect, state: &State, editor: &FormEditor, focused: bool) {
        let (columns, lines) = (usize::from(area.width), usize::from(area.height));
        let theme = &state.theme;
        let problems = editor.form.problems().iter().take((lines / 4).max(1));
        let said = |text| Line::styled(format!("✗ {}", state.locale.say(&text)), theme.error);
        let mut notes: Vec<_> = problems.map(|problem| said(problem.located())).collect();
        if notes.is_empty() {
            let hint = t!(
                state.locale,
                "form-raw-hint",
                back = state.key_for("form-raw"),
                editor = state.key_for("form-editor")
            );
            notes.push(Line::styled(hint, theme.dim));
        }
        let room = lines.saturating_sub(notes.len());
        self.paint(area, theme.code);
        let text = Rect {
            height: cells(room),
            ..area
        };
        self.text_box(text, editor.text.window(columns, room, false));
        self.cursor = self.cursor.filter(|_| focused);
        for (offset, note) in notes.into_iter().enumerate() {
            self.line(row(area, room + offset), note);
        }
    }
}

impl<'a> FormGrid<'a> {
    fn new(
        editor: &'a FormEditor,
        state: &'a State,
        columns: usize,
        lines: usize,
        focused: bool,
    ) -> Self {
        let near = editor
            .form
            .fields()
            .iter()
            .skip(editor.row.saturating_sub(200))
            .take(400);
        let name_width = |it: &Field| indentation(it) + width(&values::name(it, &state.locale)) + 6;
        let names = near.map(name_width).max().unwrap_or(0).min(columns * 2 / 5);
        let labels = if columns >= 52 {
            (columns / 4).min(32)
        } else {
            0
        };
        Self {
            editor,
            state,
            names,
            values: columns.saturating_sub(names),
            labels,
            text_lines: lines.saturating_sub(1).clamp(1, MOST_TEXT_LINES),
            focused,
            describes: false,
        }
    }

    fn height(&self, index: usize) -> usize {
        let beneath = self
            .editor
            .form
            .fields()
            .get(index)
            .map_or(0, |it| self.beneath(it).len());
        self.window(index).as_ref().map_or(1, Window::height) + beneath
    }

    /// The text being edited, if this row has the focus and takes any.
    fn window(&self, index: usize) -> Option<Window> {
        let editor = self.editor;
        let field = editor
            .field()
            .filter(|_| self.focused && index == editor.row)?;
        (field.takes_text() || field.control == Control::AddEntry).then_some(())?;
        let masked = editor.is_masked(field) && field.takes_text();
        let mut window = editor.text.window(self.values, self.text_lines, masked);
        let has_own_hint = field.state != FieldState::Unset || field.about.default.is_some();
        match editor.completion() {
            Some(rest) if !(editor.text.is_empty() && has_own_hint) => {
                window.trail(Span::styled(values::shown(&rest), self.state.theme.dim));
            }
            _ if editor.text.is_empty() && (has_own_hint || field.is_add_row()) => {
                window.trail(values::placeholder(field, self.state));
            }
            _ => {}
        }
        Some(window)
    }

    fn name(&self, field: &Field) -> Line<'static> {
        let theme = &self.state.theme;
        let fold = match field.control {
            Control::Object { unfolded: true } | Control::List { unfolded: true, .. } => "▾ ",
            Control::Object { .. } | Control::List { .. } => "› ",
            Control::AddItem | Control::AddEntry => "+ ",
            _ => "  ",
        };
        let style = match field.state {
            _ if field.is_add_row() => theme.accent,
            _ if field.about.deprecated => theme.dim.crossed_out(),
            FieldState::Unset => theme.text,
            _ => theme.strong,
        };
        let starred =
            field.required && matches!(field.place, FieldPlace::Member | FieldPlace::Discriminator);
        let room = self
            .names
            .saturating_sub(indentation(field) + 3 + 2 * usize::from(starred));
        let name = values::name(field, &self.state.locale);
        Line::from(vec![
            Span::styled("│ ".repeat(indentation(field) / 2), theme.border),
            Span::styled(fold, theme.accent),
            Span::styled(fit(&name, room).into_owned(), style),
            Span::styled(if starred { " *" } else { "" }, theme.warning),
        ])
    }

    /// A field's type, unless its choices or its members are already in sight. It takes the columns
    /// that the value leaves.
    fn label(&self, field: &Field, taken: usize) -> Option<String> {
        let room = self.labels.max(self.values.saturating_sub(taken + 2));
        let is_plain = !matches!(
            field.control,
            Control::Choice(_)
                | Control::Several(..)
                | Control::Object { unfolded: true }
                | Control::AddItem
        );
        let picked = field
            .variants
            .as_ref()
            .filter(|it| it.by_hand && field.takes_text());
        let picked = picked.and_then(|it| Some(&it.alternatives.get(it.current)?.label));
        let label = picked
            .or(field.about.label.as_ref())
            .filter(|_| is_plain && self.labels > 0)?;
        let label = self
            .editor
            .glossary(self.state)
            .label(&field.pointer, &self.state.locale.say(label));
        Some(fit(&values::shown(&label), room).into_owned())
    }

    /// The lines under a field: its problem, or else its description if there is room.
    fn beneath(&self, field: &Field) -> Vec<Line<'static>> {
        let (mut lines, theme) = (self.problem(field), &self.state.theme);
        let description = self.editor.description(field, self.state);
        if let Some(description) = description.filter(|_| self.describes && lines.is_empty()) {
            let first = values::shown(description.text.trim().lines().next().unwrap_or_default());
            let mut line = Line::from(vec![
                Span::styled("│ ".repeat(indentation(field) / 2), theme.border),
                Span::styled(format!("    {first} "), theme.dim.italic()),
            ]);
            line.extend(
                self.state
                    .translation_mark(&description, &self.state.locale),
            );
            lines.push(line);
        }
        lines
    }

    /// A field that is only still to be filled is no error until the operator tries to send.
    fn problem(&self, field: &Field) -> Vec<Line<'static>> {
        let shown = field
            .problem
            .as_ref()
            .filter(|it| self.editor.insisted || it.breach != Breach::Missing);
        let Some(problem) = shown else {
            return Vec::new();
        };
        let is_beneath =
            pointer::split(&problem.pointer).is_some() && problem.pointer != field.pointer;
        let message = if is_beneath {
            problem.located()
        } else {
            problem.message.clone()
        };
        let theme = &self.state.theme;
        let lead = vec![
            Span::styled("│ ".repeat(indentation(field) / 2), theme.border),
            Span::styled("  ╰─ ✗ ", theme.error),
        ];
        let columns = self.names + self.values;
        let mut lines =
            spans::hanging(lead, &self.state.locale.say(&message), theme.error, columns);
        lines.truncate(3);
        lines
    }
}

fn indentation(field: &Field) -> usize {
    2 * field.depth.min(MOST_INDENTS)
}
