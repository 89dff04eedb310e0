//! The asks that the server would get, grouped by the connection that carries them.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{RUNNING, can_send, is_running, progress};
use crate::base::i18n::Message;
use crate::base::text::visible;
use crate::inspection::live::Route;
use crate::protocol::catalog::Transport;
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::canvas::{cells, row};
use crate::tui::widgets::{Panel, Scroll, dialog_columns, spans};
use crate::tui::{Canvas, Motion, Pane, State};
use crate::{msg, t};

const COLUMNS: usize = 96;
const RULES_SHOWN: usize = 3;

pub static KEYS: KeyGroup = KeyGroup {
    name: "asks",
    bindings: &[bind("asks-send", "enter", send).footer()],
};

#[derive(Debug, Default)]
pub struct AsksModel {
    scroll: Scroll,
}

pub struct AsksDialog;

pub fn open(state: &mut State) {
    if !is_running(state) && can_send(state) {
        state.screens.gathering.wants_everything = false;
        state.inspection.plan_asks();
    }
}

pub fn show(state: &mut State) {
    state.screens.gathering.asks = AsksModel::default();
    state.open(&AsksDialog);
}

fn send(state: &mut State) {
    if can_send(state) {
        state.inspection.ask();
    }
}

fn heading(route: Route, transport: Transport) -> Message {
    match (route, transport) {
        (Route::Session, _) => msg!("ask-route-session"),
        (Route::System, _) => msg!("ask-route-system"),
        (Route::Stranger, _) => msg!("ask-route-stranger"),
        (Route::Documents, _) => msg!("ask-route-documents"),
        (Route::Alone, Transport::Stdio) => msg!("ask-route-alone-process"),
        (Route::Alone, _) => msg!("ask-route-alone"),
        (Route::Side, Transport::Stdio) => msg!("ask-route-side-process"),
        (Route::Side, _) => msg!("ask-route-side"),
    }
}

pub fn lines(state: &State, columns: usize) -> Vec<Line<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let mut lines = spans::paragraph(&t!(locale, "ask-dialog-intro"), theme.text, columns);
    for group in state
        .inspection
        .gathering
        .asks
        .chunk_by(|one, next| one.route == next.route)
    {
        let heading = heading(group[0].route, state.inspection.catalog.server.transport);
        lines.extend([
            Line::default(),
            Line::styled(locale.say(&heading), theme.heading),
        ]);
        for planned in group {
            let rules: Vec<_> = planned
                .ask
                .rules()
                .iter()
                .take(RULES_SHOWN)
                .copied()
                .collect();
            let what = Span::styled(format!(" {}", locale.say(&planned.ask.what())), theme.text);
            let rules = Span::styled(rules.join(" "), theme.dim);
            lines.push(spans::justify(what.into(), rules.into(), columns));
            if let Some(sent) = planned.spelled() {
                lines.extend(spans::hanging(
                    vec!["   ".into()],
                    &visible(&sent),
                    theme.code,
                    columns,
                ));
            }
        }
    }
    lines
}

impl Pane for AsksDialog {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let (model, locale) = (&state.screens.gathering.asks, &state.locale);
        let columns = dialog_columns(area, COLUMNS);
        let lines = lines(state, columns);
        let panel = Panel::new(t!(locale, "ask-dialog-title"))
            .aside(locale.number(state.inspection.gathering.asks.len()));
        let inside = canvas.dialog(area, panel, columns, lines.len() + 2);
        let height = usize::from(inside.height);
        let listed = Rect {
            height: cells(height.saturating_sub(2)),
            ..inside
        };
        canvas.scrolled(listed, &lines, &model.scroll);
        let invitation = || {
            let key = state.key_for("asks-send");
            Line::styled(t!(locale, "ask-dialog-send", key = key), state.theme.strong)
        };
        let last = row(inside, height.saturating_sub(1));
        canvas.line(last, progress(state, columns).unwrap_or_else(invitation));
    }

    fn keys(&self, state: &State) -> Vec<&'static KeyGroup> {
        vec![if is_running(state) { &RUNNING } else { &KEYS }, &MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        state.screens.gathering.asks.scroll.moved(motion);
    }
}
