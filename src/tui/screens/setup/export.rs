//! The ticks as a client's own list, to copy into its config.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::member::MemberModel;
use super::{client, judging, next_client};
use crate::base::i18n::Message;
use crate::base::text::visible;
use crate::system::config::clients::{ListKind, SwitchList};
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::{Panel, Scroll, dialog_columns, spans};
use crate::tui::{Canvas, Motion, Pane, State};
use crate::{msg, t};

const COLUMNS: usize = 76;

pub static KEYS: KeyGroup = KeyGroup {
    name: "setup-list",
    bindings: &[
        bind("setup-copy", "enter y", copy)
            .when(|state| list(state).is_ok())
            .footer(),
        bind("setup-list-kind", "tab", turn).footer(),
        bind("setup-list-client", "C f12", next_client).footer(),
    ],
};

#[derive(Debug, Default)]
pub(super) struct ExportModel {
    kind: ListKind,
    scroll: Scroll,
}

struct ExportDialog;

pub(super) fn open(state: &mut State) {
    state.setup.export.scroll.go_to(0);
    state.open(&ExportDialog);
}

fn turn(state: &mut State) {
    let kind = &mut state.setup.export.kind;
    *kind = match kind {
        ListKind::Deny => ListKind::Allow,
        ListKind::Allow => ListKind::Deny,
    };
}

fn copy(state: &mut State) {
    if let Ok(list) = list(state) {
        state.close(&ExportDialog);
        state.copy(judging::masker(state).credentials(&list.text));
    }
}

/// The list to copy, or else why there is none and which key to press.
fn list(state: &State) -> Result<SwitchList, Message> {
    let choices: Vec<_> = state
        .setup
        .members
        .iter()
        .map(MemberModel::choice)
        .collect();
    if choices.iter().all(|it| it.is_on && it.dropped.is_empty()) {
        return Err(msg!("setup-list-empty", key = state.key_for("setup-tick")));
    }
    let [key, other] = ["setup-list-client", "setup-list-kind"].map(|it| state.key_for(it));
    let client = client(state).ok_or_else(|| msg!("setup-list-no-client", key = &key))?;
    SwitchList::of(client, state.setup.export.kind, &choices).ok_or_else(|| {
        msg!(
            "setup-list-none",
            client = client.name(),
            key = key,
            other = other
        )
    })
}

impl Pane for ExportDialog {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let (model, theme, locale) = (&state.setup, &state.theme, &state.locale);
        let columns = dialog_columns(area, COLUMNS);
        let lines = match list(state) {
            Ok(list) => {
                let mut lines = spans::paragraph(
                    &t!(locale, "setup-list-where", file = list.file),
                    theme.text,
                    columns,
                );
                let unlisted = model
                    .members
                    .iter()
                    .filter(|it| it.is_on && it.listed.is_none());
                let servers: Vec<_> = unlisted.map(|it| &it.entry.name).collect();
                if !servers.is_empty() {
                    lines.extend(spans::paragraph(
                        &t!(locale, "setup-list-unlisted", servers = servers),
                        theme.warning,
                        columns,
                    ));
                }
                lines.push(Line::default());
                lines.extend(
                    list.text
                        .lines()
                        .flat_map(|it| spans::paragraph(&visible(it), theme.code, columns)),
                );
                lines
            }
            Err(why) => spans::paragraph(&locale.say(&why), theme.text, columns),
        };
        let title = match model.export.kind {
            ListKind::Deny => t!(locale, "setup-list-deny"),
            ListKind::Allow => t!(locale, "setup-list-allow"),
        };
        let panel = Panel::new(title).aside(client(state).map_or("", |it| it.name()));
        let inside = canvas.dialog(area, panel, columns, lines.len());
        canvas.scrolled(inside, &lines, &model.export.scroll);
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS, &MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        state.setup.export.scroll.moved(motion);
    }
}
