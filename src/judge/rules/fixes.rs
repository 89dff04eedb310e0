//! Finds the fix that belongs to a kind of finding: the message with the same id, plus `-fix`.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::base::i18n::{Locales, Message};

const SUFFIX: &str = "-fix";

/// Each fix's id, by the id of the finding's message.
static FIXES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let fixes = Locales::built_in_ids().filter_map(|id| Some((id.strip_suffix(SUFFIX)?, id)));
    fixes.collect()
});

pub(super) fn of(finding: &Message) -> Option<Message> {
    FIXES.get(finding.id.as_ref()).map(|id| Message::new(*id))
}
