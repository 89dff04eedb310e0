use ratatui::layout::{Constraint, Layout, Rect};

use super::{facts, instructions, server};
use crate::protocol::catalog::translation::TextOwner;
use crate::tui::widgets::{Panel, Side, spans};
use crate::tui::{Canvas, State};
use crate::{msg, t};

/// Instructions are cut here, since they are laid out for every frame drawn.
const LONGEST_SHOWN: usize = 32 << 10;

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let (model, locale) = (&state.screens.server, &state.locale);
    let Some(server) = server(state) else {
        let inside = canvas.panel(area, Panel::new(t!(locale, "screen-server")));
        return canvas.empty(
            inside,
            &locale.say(&state.cannot_send().unwrap_or(msg!("connection-not-yet"))),
        );
    };
    let line_height = if state.inspection.is_connected() || model.is_typing {
        3
    } else {
        0
    };
    let [panes, line] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(line_height)]).areas(area);
    let [left, right] = canvas.split(state, panes, (area.width / 20 * 11).min(72), model.focus);
    let has_focus = |side| !model.is_typing && model.focus == side;

    if !left.is_empty() {
        let panel = Panel::new(locale.say(&server.title())).focused(has_focus(Side::Left));
        let inside = canvas.panel(left, panel);
        canvas.scrolled(
            inside,
            &facts::lines(state, server, inside.width.into(), inside.height.into()),
            &model.facts,
        );
        canvas.on_wheel(left, |state, motion| {
            state.screens.server.facts.moved(motion)
        });
    }
    if !right.is_empty() {
        draw_instructions(state, canvas, right, has_focus(Side::Right));
    }
    let inside = canvas.panel(
        line,
        Panel::new(t!(locale, "server-request")).focused(model.is_typing),
    );
    let placeholder = match model.is_typing {
        true => r#"resources/read {"uri": "…"}"#.to_owned(),
        false => t!(
            locale,
            "server-request-placeholder",
            key = state.key_for("server-request")
        ),
    };
    canvas.text_input(inside, &model.request, &placeholder, model.is_typing);
    canvas.on_press(line, |state| state.screens.server.is_typing = true);
}

fn draw_instructions(state: &State, canvas: &mut Canvas, area: Rect, is_focused: bool) {
    let (theme, locale) = (&state.theme, &state.locale);
    let panel = Panel::new(t!(locale, "server-instructions")).focused(is_focused);
    let Some(text) = instructions(state) else {
        let inside = canvas.panel(area, panel);
        return canvas.empty(inside, &t!(locale, "server-no-instructions"));
    };
    let costs = state
        .inspection
        .costs
        .as_ref()
        .filter(|_| state.inspection.catalog.server.instructions() == Some(text));
    let cost = costs.map(|costs| t!(locale, "unit-tokens", count = costs.instructions));
    let inside = canvas.panel(area, panel.aside(cost.unwrap_or_default()));

    let shown =
        server(state).and_then(|it| state.translator(locale).instructions(TextOwner::server(it)));
    let Some(shown) = shown else {
        return;
    };
    let mut lines = state.prose(&shown, locale, LONGEST_SHOWN, inside.width.into());
    if shown.text.len() > LONGEST_SHOWN {
        let rest = t!(
            locale,
            "server-instructions-cut",
            key = state.key_for("server-handshake")
        );
        lines.extend(spans::paragraph(&rest, theme.warning, inside.width.into()));
    }
    canvas.scrolled(inside, &lines, &state.screens.server.instructions);
    canvas.on_wheel(area, |state, motion| {
        state.screens.server.instructions.moved(motion)
    });
}
