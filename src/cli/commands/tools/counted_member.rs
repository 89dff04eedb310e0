//! What `tools --all` counts of each server.

use crate::cli::CommandFailure;
use crate::judge::counted_view::CountedView;
use crate::judge::offered::{Offered, ToolsAndTokens};
use crate::protocol::catalog::Catalog;

/// One server, without the tools that its config switches off.
pub(super) struct CountedMember {
    pub offered: Offered,
    /// The offered catalog, as it may be printed.
    pub masked: Catalog,
    /// The view through the client of `--as`, or else through the set-up's own client.
    pub seen: Option<CountedView>,
    /// The tools that the client never called, or `None` if no tap has recorded this server.
    pub uncalled: Option<ToolsAndTokens>,
}

pub(super) type Counting = Result<CountedMember, CommandFailure>;
