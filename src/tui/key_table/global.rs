//! The keys that do not belong to one pane.

use crate::msg;
use crate::tui::dialogs::{help, palette};
use crate::tui::features::{acceptance, evidence, report, viewer, watch};
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::screens::{call, clients, setup};
use crate::tui::{Effect, Notice, Screen, State, mouse};

pub static KEY_GROUPS: &[&KeyGroup] = &[&ANYWHERE, &SCREENS, &MOVE];

pub static ANYWHERE: KeyGroup = KeyGroup {
    name: "anywhere",
    bindings: &[
        bind("cancel-call", "ctrl+x", cancel)
            .when(|state| {
                !state.screens.call.running().is_empty() || viewer::awaited(state).is_some()
            })
            .footer(),
        bind("back", "esc", back)
            .when(|state| state.focused_pane().can_go_back(state) || setup::is_in_member(state))
            .footer(),
        bind("language", "L f2", next_language).footer(),
        bind("palette", ": ctrl+p", palette::open).footer(),
        bind("help", "? f1", help::toggle).footer(),
        bind("quit", "q ctrl+c", State::quit).footer(),
        bind("theme", "T", next_theme),
        bind("zoom", "z f4", |state| state.zoomed ^= true),
        bind("mouse", "M", mouse::toggle),
        bind("suspend", "ctrl+z", |state| state.request(Effect::Suspend)).when(|_| cfg!(unix)),
    ],
};

/// In force while no dialog is open.
pub static SCREENS: KeyGroup = KeyGroup {
    name: "screens",
    bindings: &[
        bind("client", "C f12", clients::next_client)
            .when(|state| state.screens.shown.follows_client())
            .footer(),
        bind("reload", "r f5", |state| state.inspection.reload())
            .when(has_source)
            .footer(),
        bind("restart", "R", |state| state.inspection.reconnect()).when(has_source),
        bind("rebuild", "B", watch::rebuild).when(watch::can_rebuild),
        bind("changes", "D", watch::open).when(has_source),
        bind("review-changes", "V", acceptance::open).when(acceptance::is_pending),
        bind("show-tools", "1", |state| state.show_tab(Screen::Tools)),
        bind("show-rules", "2", |state| state.show(Screen::Rules)),
        bind("show-cost", "3", |state| state.show(Screen::Cost)),
        bind("show-history", "4", |state| state.show(Screen::History)),
        bind("show-wire", "5", |state| state.show(Screen::Wire)),
        bind("show-resources", "6", |state| state.show(Screen::Resources)),
        bind("show-prompts", "7", |state| state.show(Screen::Prompts)),
        bind("show-server", "8", |state| state.show(Screen::Server)),
        bind("show-clients", "9", |state| state.show(Screen::Clients)),
        bind("show-try", "0", |state| state.show(Screen::Try)),
        bind("next-screen", "tab", |state| turn(state, 1)),
        bind("previous-screen", "shift+tab", |state| {
            turn(state, Screen::TABS.len() - 1)
        }),
        bind("switch-server", "O", |state| state.show(Screen::Picker)),
        bind("show-setup", "S", setup::show).when(|state| state.setup.exists()),
        bind("report", "E", report::open).when(|state| state.inspection.analysis.is_some()),
        bind("judge-everything", "J", evidence::judge_everything)
            .when(|state| state.inspection.analysis.is_some()),
        bind("present", "P", |state| state.show(Screen::Presentation)),
    ],
};

/// Goes back one step. With nothing left to close, it goes from a server to its set-up.
fn back(state: &mut State) {
    match state.focused_pane() {
        pane if pane.can_go_back(state) => pane.back(state),
        _ => setup::show(state),
    }
}

fn has_source(state: &State) -> bool {
    state.inspection.source.is_some()
}

fn turn(state: &mut State, by: usize) {
    let next = state
        .screens
        .shown
        .tab()
        .map_or(0, |tab| (tab + by) % Screen::TABS.len());
    state.show_tab(Screen::TABS[next]);
}

/// Cancels the request that the focused viewer waits for, or else a running call.
fn cancel(state: &mut State) {
    match viewer::awaited(state) {
        Some(slot) => state.request(viewer::ViewerEffect::Cancel(slot)),
        None => call::cancel(state),
    }
}

fn next_language(state: &mut State) {
    state.locale = state.locales.after(&state.locale).clone();
    state.announce(Notice::LanguageChanged);
}

fn next_theme(state: &mut State) {
    // Without colour, only the terminal's theme still shows what is selected.
    if state.depth == crate::tui::theme::ColourDepth::None {
        return state.tell(msg!("toast-no-colour"));
    }
    if let Some(theme) = state.themes.after(&state.theme) {
        state.theme = theme.clone();
        state.tell(msg!("toast-theme", name = &state.theme.name));
    }
}
