//! How recordings, histories and reports spell the parts of a frame. Each name here is part of a file format.

mod frame;
mod note;
mod sandbox;

pub use frame::{StoredDirection, StoredFlaw, StoredHttp, StoredKind, StoredOrigin, StoredPairing};
pub use note::StoredNote;
pub use sandbox::{StoredAct, StoredActs, StoredAllowances};
