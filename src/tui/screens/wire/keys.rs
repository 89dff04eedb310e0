use std::sync::Arc;

use super::index::FrameSelection;
use super::{PreparedFrame, WireFocus, catch_up, chooser, detail, sift, view};
use crate::msg;
use crate::protocol::wire::Kind;
use crate::report::document::DocumentSubject;
use crate::tui::State;
use crate::tui::dialogs::question::{Contents, SaveRequest};
use crate::tui::keymap::{KeyGroup, bind};

pub static LIST: KeyGroup = KeyGroup {
    name: "wire",
    bindings: &[
        bind("wire-open", "enter right", open)
            .when(|state| state.screens.wire.selected().is_some())
            .footer(),
        bind("wire-search", "/", |state| {
            state.screens.wire.focus = WireFocus::Search
        })
        .footer(),
        bind("wire-filter", "f", next_filter).footer(),
        bind("wire-by-tool", "t", chooser::open_for_tool).footer(),
        bind("wire-by-outcome", "o", chooser::open_for_outcome).footer(),
        bind("wire-by-method", "e", chooser::open_for_method),
        bind("wire-by-direction", "d", chooser::open_for_direction),
        bind("wire-follow", "F", toggle_following),
        bind("wire-fold", "a", toggle_folds),
        bind("wire-go-to", "#", ask_number),
        bind("wire-copy", "y", copy).when(|state| shown(state).is_some()),
        bind("wire-record", "w", ask_file).when(|state| state.inspection.wire.last() > 0),
    ],
};

/// In force on the list and inside a frame.
pub static FRAME: KeyGroup = KeyGroup {
    name: "wire-frame",
    bindings: &[
        bind("wire-pair", "p", go_to_pair).when(has_pair).footer(),
        bind("wire-headers", "H", view_headers)
            .when(|state| shown(state).is_some_and(|shown| shown.frame.http.is_some())),
        bind("wire-reveal", "m", toggle_mask),
    ],
};

pub static SEARCH: KeyGroup = KeyGroup {
    name: "wire-search",
    bindings: &[bind("wire-search-keep", "enter", |state| {
        state.screens.wire.focus = WireFocus::List
    })
    .footer()],
};

fn shown(state: &State) -> Option<&PreparedFrame> {
    state
        .screens
        .wire
        .detail
        .shown
        .as_ref()
        .map(|shown| &shown.prepared)
}

fn open(state: &mut State) {
    let model = &mut state.screens.wire;
    model.is_pinned = true;
    match model.index.row(model.cursor.selected) {
        Some(row) if row.folded > 0 => toggle_folds(state),
        _ => model.focus = WireFocus::Frame,
    }
}

fn change_selection(state: &mut State, change: fn(&mut FrameSelection)) {
    let mut selection = state.screens.wire.index.selection.clone();
    change(&mut selection);
    sift(state, selection, state.screens.wire.selected());
}

fn next_filter(state: &mut State) {
    change_selection(state, |selection| {
        selection.filter = selection.filter.next()
    });
}

fn toggle_folds(state: &mut State) {
    change_selection(state, |selection| selection.unfolds ^= true);
}

fn toggle_following(state: &mut State) {
    state.screens.wire.is_pinned ^= true;
    catch_up(state, state.screens.wire.selected());
}

fn toggle_mask(state: &mut State) {
    state.screens.wire.is_revealed ^= true;
    detail::follow_selection(state);
}

fn has_pair(state: &State) -> bool {
    shown(state)
        .is_some_and(|shown| shown.frame.answers.is_some() || shown.frame.kind == Kind::Request)
}

fn go_to_pair(state: &mut State) {
    let Some(frame) = shown(state).map(|shown| Arc::clone(&shown.frame)) else {
        return;
    };
    let reply = || {
        let mut later = state.inspection.wire.since(frame.number).frames.into_iter();
        later.find(|other| {
            other
                .answers
                .is_some_and(|pairing| pairing.request == frame.number)
        })
    };
    let request = frame.answers.map(|pairing| pairing.request);
    match request.or_else(|| reply().map(|reply| reply.number)) {
        Some(number) => state.show_frame(number),
        None => state.tell(msg!("wire-no-reply")),
    }
}

fn ask_number(state: &mut State) {
    let text = msg!(
        "wire-go-to-text",
        last = state.inspection.wire.last().to_string()
    );
    state.ask_text(
        msg!("wire-go-to-title"),
        text,
        "",
        |state, typed| match typed.trim_start_matches('#').parse() {
            Ok(number) if (1..=state.inspection.wire.last()).contains(&number) => {
                state.show_frame(number)
            }
            _ => state.warn(msg!("wire-no-such-frame", typed = typed)),
        },
    );
}

fn copy(state: &mut State) {
    if let Some(shown) = shown(state) {
        state.copy(shown.text.to_string());
    }
}

fn view_headers(state: &mut State) {
    let Some(frame) = shown(state).map(|shown| Arc::clone(&shown.frame)) else {
        return;
    };
    let Some(http) = &frame.http else { return };
    let headers = http
        .headers
        .iter()
        .map(|(name, value)| format!("\n{name}: {value}"));
    let text = view::start_line(http) + &headers.collect::<String>();
    let viewer = state.viewer_of(DocumentSubject::Text(text.into()));
    state.view(
        msg!("wire-headers-title", number = frame.number.to_string()),
        viewer,
    );
}

fn ask_file(state: &mut State) {
    let (title, text) = (msg!("wire-record-title"), msg!("wire-record-text"));
    let suggested = state
        .date
        .format("recording-%Y%m%d-%H%M%S.jsonl")
        .to_string();
    state.ask_text(title, text, &suggested, |state, path| {
        state.request(SaveRequest {
            path: path.into(),
            contents: Contents::Frames,
            may_replace: false,
        });
    });
}
