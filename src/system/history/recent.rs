//! The latest calls, in bounded memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::{DateTime, Utc};

use super::Call;

const MOST_CALLS: usize = 20_000;
/// Past this, the oldest calls lose their results. The newest always keeps its own.
const MOST_RESULT_BYTES: usize = 64 << 20;
/// Past this, the oldest calls are let go. Parsed arguments take some tens of bytes for a token.
const MOST_ARGUMENT_TOKENS: usize = 2_000_000;

/// A call's time, then the fields that tell apart calls that started together.
type CallKey = (DateTime<Utc>, Option<u64>, u128, String);

#[derive(Debug, Default)]
pub struct RecentCalls(BTreeMap<CallKey, Arc<Call>>);

impl RecentCalls {
    /// Oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Arc<Call>> {
        self.0.values()
    }

    /// Adds calls within the limits. A call wins over its copy from disk, which has no result, whichever comes first.
    pub fn merge(&mut self, calls: impl IntoIterator<Item = Arc<Call>>) {
        for call in calls {
            let duration = call.duration.as_micros();
            let key = (call.time, call.frame, duration, call.tool.clone());
            if call.reply.is_some() || !self.0.contains_key(&key) {
                self.0.insert(key, call);
            }
        }
        let (mut kept, mut result_bytes, mut argument_tokens) = (0, 0, 0);
        for call in self.0.values_mut().rev() {
            if kept == MOST_CALLS || argument_tokens > MOST_ARGUMENT_TOKENS {
                break;
            }
            if result_bytes > MOST_RESULT_BYTES && call.reply.is_some() {
                *call = Arc::new(call.without_reply());
            }
            kept += 1;
            result_bytes += call.reply_bytes;
            argument_tokens += call.tokens.arguments;
        }
        while self.0.len() > kept {
            self.0.pop_first();
        }
    }
}
