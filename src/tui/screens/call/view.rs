//! The layout: the result is beside the form where there is room, and otherwise beneath it.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::{ToolWorkspace, keys, outgoing, result};
use crate::base::text::visible;
use crate::protocol::catalog::translation::TextOwner;
use crate::t;
use crate::tui::features::viewer::{self};
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::screens::trial;
use crate::tui::widgets::canvas::cells;
use crate::tui::widgets::form::{self, FormEditor};
use crate::tui::widgets::viewer::Viewer;
use crate::tui::widgets::{Panel, Side};
use crate::tui::{Canvas, Input, Motion, Pane, State};

const NARROWEST_SIDE_BY_SIDE: u16 = 110;
/// Under this many lines, a new result pushes the form down to a few rows.
const ROOMY: usize = 34;
const ROWS_ABOVE_A_RESULT: usize = 3;
const MOST_RUNNING_SHOWN: usize = 4;
/// A panel's two borders.
const FRAME: usize = 2;

pub struct CallScreen;

impl Pane for CallScreen {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let Some(workspace) = state.screens.call.workspace() else {
            return;
        };
        let area = trial::draw_banner(state, canvas, area);
        let rest = draw_running(canvas, area, state);
        let [form, result] = if state.zoomed || area.width >= NARROWEST_SIDE_BY_SIDE {
            canvas.split(
                state,
                rest,
                (area.width * 11 / 20).min(100),
                state.screens.call.focus,
            )
        } else {
            stacked(rest, state, workspace)
        };
        if !result.is_empty() {
            result::draw(canvas, result, state, workspace);
        }
        if !form.is_empty() {
            draw_form(canvas, form, area, state, workspace);
        }
    }

    fn keys(&self, state: &State) -> Vec<&'static KeyGroup> {
        match self.form(state) {
            Some(editor) if editor.is_listing() => vec![form::keys(editor), &keys::SEND],
            Some(editor) => vec![&keys::SEND, &keys::PANES, form::keys(editor)],
            None => vec![&keys::SEND, &keys::PANES, &viewer::KEYS, &MOVE],
        }
    }

    fn is_typing(&self, state: &State) -> bool {
        self.form(state).is_some()
    }

    fn input(&self, state: &mut State, input: Input) {
        form::input(state, input);
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        result::scroll(state, motion);
    }

    fn viewer<'s>(&self, state: &'s State) -> Option<&'s Viewer> {
        let workspace = state
            .screens
            .call
            .workspace()
            .filter(|_| state.screens.call.focus == Side::Right)?;
        workspace.result.as_ref()?.viewer()
    }

    fn viewer_mut<'s>(&self, state: &'s mut State) -> Option<&'s mut Viewer> {
        (state.screens.call.focus == Side::Right).then_some(())?;
        state
            .screens
            .call
            .workspace_mut()?
            .result
            .as_mut()?
            .viewer_mut()
    }

    fn can_go_back(&self, _: &State) -> bool {
        true
    }

    fn back(&self, state: &mut State) {
        if self.form_mut(state).is_some_and(FormEditor::close_picker) {
            return;
        }
        match state.screens.call.focus {
            Side::Right => state.screens.call.focus = Side::Left,
            Side::Left => state.leave_form(),
        }
    }

    fn form<'s>(&self, state: &'s State) -> Option<&'s FormEditor> {
        let workspace = state
            .screens
            .call
            .workspace()
            .filter(|_| state.screens.call.focus == Side::Left);
        workspace.map(|workspace| &workspace.editor)
    }

    fn form_mut<'s>(&self, state: &'s mut State) -> Option<&'s mut FormEditor> {
        (state.screens.call.focus == Side::Left).then_some(())?;
        state
            .screens
            .call
            .workspace_mut()
            .map(|workspace| &mut workspace.editor)
    }

    fn form_changed(&self, state: &mut State) {
        result::yield_to_form(state);
        outgoing::recount(state);
    }
}

/// The areas of the form and of the result beneath it.
/// Once there is a result, the form takes at most three fifths of the height, and less while the result is being read.
fn stacked(area: Rect, state: &State, workspace: &ToolWorkspace) -> [Rect; 2] {
    let columns = usize::from(area.width.saturating_sub(4));
    let sending = outgoing::lines(workspace, state, columns, 2).len() + FRAME;
    let wanted = form::height(&workspace.editor, state, columns) + FRAME + sending;
    let lines = usize::from(area.height);
    let above = match (&workspace.result, state.screens.call.focus) {
        (None, _) if wanted + 5 > lines => lines,
        (None, _) => wanted,
        (Some(shown), Side::Left) if shown.is_fresh && lines < ROOMY => {
            let rows = workspace
                .editor
                .form()
                .fields()
                .len()
                .clamp(1, ROWS_ABOVE_A_RESULT);
            rows + FRAME + sending
        }
        (Some(_), Side::Left) => wanted.min(lines * 3 / 5),
        (Some(_), Side::Right) => outgoing::lines(workspace, state, columns, 2).len() + FRAME,
    };
    Layout::vertical([Constraint::Length(cells(above)), Constraint::Fill(1)]).areas(area)
}

fn draw_form(
    canvas: &mut Canvas,
    area: Rect,
    body: Rect,
    state: &State,
    workspace: &ToolWorkspace,
) {
    let (theme, locale) = (&state.theme, &state.locale);
    let (columns, lines) = (
        usize::from(area.width.saturating_sub(4)),
        usize::from(area.height),
    );
    let sending = outgoing::lines(workspace, state, columns, (lines / 6).clamp(2, 8));
    let focused = state.screens.call.focus == Side::Left;
    let is_cramped = lines <= sending.len() + 2 * FRAME;
    let beneath = Constraint::Length(if is_cramped && focused {
        0
    } else {
        cells(sending.len() + FRAME)
    });
    let [above, beneath] = Layout::vertical([Constraint::Fill(1), beneath]).areas(area);
    outgoing::draw(canvas, beneath, state, workspace, sending);

    let name = workspace.tool.name().unwrap_or_default();
    let aside = match workspace {
        ToolWorkspace {
            is_listed: false, ..
        } => Span::styled(t!(locale, "calls-gone"), theme.warning),
        _ if workspace.editor.form().is_raw() => Span::raw("JSON"),
        _ if workspace.tool.says_it_is_destructive() => Span::styled(
            format!("▲ {}", t!(locale, "calls-destructive-mark")),
            theme.warning,
        ),
        _ => Span::raw(
            state
                .title_of(TextOwner::tool(&workspace.tool))
                .unwrap_or_default(),
        ),
    };
    let inside = canvas.panel(
        above,
        Panel::new(visible(name)).aside(aside).focused(focused),
    );
    canvas.form(inside, body, state, &workspace.editor, focused);
    if !focused {
        canvas.on_press(area, |state| state.screens.call.focus = Side::Left);
    }
}

/// Draws the running calls at the bottom of `area`, and gives what is left of it.
fn draw_running(canvas: &mut Canvas, area: Rect, state: &State) -> Rect {
    let running = state.screens.call.running();
    let shown = running.len().min(MOST_RUNNING_SHOWN);
    if shown == 0 {
        return area;
    }
    let heights = [
        Constraint::Fill(1),
        Constraint::Length(cells(shown + FRAME)),
    ];
    let [rest, own] = Layout::vertical(heights).areas(area);
    let title = t!(state.locale, "calls-running", count = running.len());
    let hint = t!(
        state.locale,
        "calls-cancel-hint",
        key = state.key_for("cancel-call")
    );
    let inside = canvas.panel(own, Panel::new(title).aside(hint));
    let newest = running[running.len() - shown..].iter();
    let lines: Vec<Line> = newest
        .map(|call| call.line(state, inside.width.into()))
        .collect();
    canvas.lines(inside, lines);
    rest
}
