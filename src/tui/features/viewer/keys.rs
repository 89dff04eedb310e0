use super::{focused, focused_mut, graphics, search};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::content::Body;
use crate::report::document::{Attachment, PartRole, Position, ViewportMotion};
use crate::sources::session::Request;
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::viewer::Viewer;
use crate::tui::{Motion, State};

pub static KEYS: KeyGroup = KeyGroup {
    name: "viewer",
    bindings: &[
        bind("viewer-follow", "enter", follow)
            .when(|it| is_on(it, PartRole::Link))
            .footer(),
        bind("viewer-save-data", "enter", save_part)
            .when(|it| is_on(it, PartRole::Binary))
            .footer(),
        bind("viewer-image", "i", graphics::show)
            .when(graphics::can_show)
            .footer(),
        bind("viewer-fold", "enter space", |it| {
            apply(it, ViewportMotion::ToggleFold)
        })
        .when(folds)
        .footer(),
        bind("viewer-next", "n", search::next)
            .when(search::is_active)
            .footer(),
        bind("viewer-previous", "N", search::previous).when(search::is_active),
        bind("viewer-end-search", "esc", search::end).when(search::is_active),
        bind("viewer-fault", "!", next_fault)
            .when(has_faults)
            .footer(),
        bind("viewer-search", "/", search::open)
            .when(is_ready)
            .footer(),
        bind("viewer-copy", "y", copy_here).when(is_ready).footer(),
        bind("viewer-raw", "d", turn_over)
            .when(|it| focused(it).is_some())
            .footer(),
        bind("viewer-save", "w", save_part).when(is_ready).footer(),
        bind("viewer-copy-all", "Y", |it| copy(it, None)).when(is_ready),
        bind("viewer-save-all", "W", |it| save(it, None)).when(is_ready),
        bind("viewer-copy-pointer", "#", copy_pointer).when(|it| pointer(it).is_some()),
        bind("viewer-wrap", "b", toggle_wrap).when(is_ready),
        bind("viewer-fold-all", "*", |it| {
            apply(it, ViewportMotion::ToggleAll)
        })
        .when(is_ready),
        bind("viewer-left", "left h", |it| {
            apply(it, ViewportMotion::Left)
        })
        .when(can_go_left),
        bind("viewer-right", "right l", |it| {
            apply(it, ViewportMotion::Right)
        })
        .when(is_ready),
    ],
};

/// Moves the focused viewer. A host calls this from its [`Pane::moved`](crate::tui::Pane::moved).
pub fn moved(state: &mut State, motion: Motion) {
    let locale = state.locale.clone();
    if let Some(viewer) = focused_mut(state) {
        viewer.moved(&locale, motion);
    }
}

pub(super) fn apply(state: &mut State, motion: ViewportMotion) {
    let locale = state.locale.clone();
    if let Some(viewer) = focused_mut(state) {
        viewer.steer(&locale, |viewport, pane| viewport.apply(pane, motion));
    }
}

fn is_ready(state: &State) -> bool {
    focused(state).is_some_and(Viewer::is_ready)
}

fn is_on(state: &State, role: PartRole) -> bool {
    focused(state)
        .and_then(Viewer::section)
        .is_some_and(|(_, found)| found == role)
}

fn folds(state: &State) -> bool {
    let reading = focused(state).and_then(Viewer::reading);
    reading.is_some_and(|(loaded, viewport)| viewport.can_fold(&loaded.document))
}

fn can_go_left(state: &State) -> bool {
    let reading = focused(state).and_then(Viewer::reading);
    reading.is_some_and(|(loaded, viewport)| viewport.can_go_left(&loaded.document))
}

fn has_faults(state: &State) -> bool {
    focused(state)
        .and_then(Viewer::loaded)
        .is_some_and(|it| it.document.has_faults())
}

fn pointer(state: &State) -> Option<String> {
    let (loaded, viewport) = focused(state)?.reading()?;
    loaded
        .document
        .pointer_at(viewport.cursor().line)
        .filter(|it| !it.is_empty())
}

fn section(state: &State) -> Option<usize> {
    focused(state)?.section().map(|(section, _)| section)
}

fn next_fault(state: &mut State) {
    let locale = state.locale.clone();
    if let Some(viewer) = focused_mut(state) {
        viewer.go_to(&locale, |document, at| {
            document.next_fault(at.line).map(Position::of)
        });
    }
}

fn toggle_wrap(state: &mut State) {
    let locale = state.locale.clone();
    if let Some(viewer) = focused_mut(state) {
        viewer.steer(&locale, |viewport, _| viewport.toggle_wrap());
    }
}

fn turn_over(state: &mut State) {
    let subject = focused(state).and_then(Viewer::subject_to_prepare);
    let prepared = subject.map(|subject| state.prepare(subject, true));
    if let Some(viewer) = focused_mut(state) {
        viewer.turn_over(prepared);
    }
}

/// The server is asked for the resource: the address itself is never opened.
fn follow(state: &mut State) {
    let part = focused(state).and_then(|it| it.loaded()?.subject.part(it.section()?.0));
    if let Some(uri) = part.and_then(|part| part.uri).map(String::from) {
        let viewer = state.viewer_of_request(Request::read(&uri));
        state.view(Message::verbatim(uri), viewer);
    }
}

fn copy_pointer(state: &mut State) {
    if let Some(pointer) = pointer(state) {
        state.copy(pointer);
    }
}

fn copy_here(state: &mut State) {
    let here = focused(state).and_then(|viewer| {
        let (loaded, viewport) = viewer.reading()?;
        loaded
            .document
            .copy_value(viewport.cursor().line)
            .or_else(|| match loaded.subject.part(viewer.section()?.0)?.body {
                Body::Binary(binary) => Some(binary.base64.into_owned()),
                _ => None,
            })
    });
    match here {
        Some(text) => state.copy(text),
        None => copy(state, section(state)),
    }
}

fn copy(state: &mut State, section: Option<usize>) {
    if let Some(Attachment { bytes, .. }) = attachment(state, section) {
        state.copy(String::from_utf8_lossy(&bytes).into_owned());
    }
}

fn save_part(state: &mut State) {
    save(state, section(state));
}

fn save(state: &mut State, section: Option<usize>) {
    if let Some(Attachment { bytes, extension }) = attachment(state, section) {
        let time = state.date.format("%Y%m%d-%H%M%S").to_string();
        let name = msg!("viewer-file-name", time = time, extension = extension);
        state.save_as(&state.locale.say(&name), bytes);
    }
}

fn attachment(state: &mut State, section: Option<usize>) -> Option<Attachment> {
    let attachment = focused(state)?.loaded()?.subject.attachment(section);
    attachment.map_err(|problem| state.warn(problem)).ok()
}
