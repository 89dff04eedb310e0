//! The selected frame, masked and made into a viewer.

use std::sync::Arc;

use super::WireEffect;
use crate::protocol::wire::{Frame, Masker};
use crate::report::document::DocumentSubject;
use crate::tui::State;
use crate::tui::widgets::viewer::Viewer;

/// Up to this size in bytes, masking a frame takes less time than drawing.
const LARGEST_PREPARED_AT_ONCE: usize = 32 << 10;

#[derive(Debug, Default)]
pub struct FrameDetail {
    /// The selected frame, and never another: `None` for a fold, or while a large frame is prepared.
    pub shown: Option<ShownFrame>,
    /// Only one frame is prepared at a time, however fast the selection moves.
    is_preparing: bool,
}

#[derive(Debug)]
pub struct ShownFrame {
    pub prepared: PreparedFrame,
    pub viewer: Viewer,
}

#[derive(Debug)]
pub struct PreparedFrame {
    pub(super) frame: Arc<Frame>,
    pub(super) text: Arc<str>,
    /// The frame's size before masking.
    pub(super) size: usize,
    is_revealed: bool,
}

impl PreparedFrame {
    pub fn new(frame: &Arc<Frame>, is_revealed: bool, masker: &Masker) -> Self {
        let size = frame.bytes.len();
        let frame = if is_revealed {
            Arc::clone(frame)
        } else {
            masker.frame(frame)
        };
        Self {
            size,
            text: str::from_utf8(&frame.bytes)
                .map_or_else(|_| spelled(&frame.bytes).into(), Arc::from),
            frame,
            is_revealed,
        }
    }
}

/// Bytes that are not UTF-8 are written out, where a replacement character would hide them.
pub fn spelled(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

pub fn follow_selection(state: &mut State) {
    let wanted = wanted(state);
    let detail = &mut state.screens.wire.detail;
    detail
        .shown
        .take_if(|shown| Some(key(&shown.prepared)) != wanted);
    let Some((number, is_revealed)) = wanted.filter(|_| detail.shown.is_none()) else {
        return;
    };
    let Some(frame) = state.inspection.wire.get(number) else {
        return;
    };
    if frame.bytes.len() <= LARGEST_PREPARED_AT_ONCE {
        show(
            state,
            PreparedFrame::new(&frame, is_revealed, state.inspection.wire.masker()),
        );
    } else if !std::mem::replace(&mut detail.is_preparing, true) {
        state.request(WireEffect::Prepare { frame, is_revealed });
    }
}

pub fn arrive(state: &mut State, prepared: PreparedFrame) {
    state.screens.wire.detail.is_preparing = false;
    if Some(key(&prepared)) == wanted(state) {
        show(state, prepared);
    }
    follow_selection(state);
}

fn show(state: &mut State, prepared: PreparedFrame) {
    let viewer = state.viewer_of(DocumentSubject::Text(Arc::clone(&prepared.text)));
    state.screens.wire.detail.shown = Some(ShownFrame { prepared, viewer });
}

fn wanted(state: &State) -> Option<(u64, bool)> {
    let model = &state.screens.wire;
    let row = model.index.row(model.cursor.selected)?;
    (row.folded == 0).then_some((row.number, model.is_revealed))
}

fn key(prepared: &PreparedFrame) -> (u64, bool) {
    (prepared.frame.number, prepared.is_revealed)
}
