//! How the history, saved calls and the audit log spell a call. Each name here is part of a file format.

use std::time::Duration;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::call::{Call, CallStatus, CallTokens, Caller};
use crate::judge::cost::Tokenizer;
use crate::protocol::wire::stored::StoredActs;
use crate::stored_enum;

stored_enum!(pub StoredCaller for Caller {
    Screen = "screen",
    Command = "command",
    Eval = "eval",
    Probe = "probe",
    Pin = "pin",
    Client = "client",
});

stored_enum!(pub StoredCallStatus for CallStatus {
    Ok = "ok",
    ToolError = "tool-error",
    ProtocolError = "protocol-error",
    Cancelled = "cancelled",
    TimedOut = "timed-out",
    Failed = "failed",
});

stored_enum!(StoredTokenizer for Tokenizer {
    O200k = "o200k_base",
    Cl100k = "cl100k_base",
});

/// A call with no secret and no result.
#[derive(Serialize, Deserialize)]
pub struct StoredCall {
    time: DateTime<Utc>,
    caller: StoredCaller,
    tool: String,
    #[serde(deserialize_with = "crate::protocol::json::deserialize_value")]
    arguments: Value,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    withheld: Vec<String>,
    status: StoredCallStatus,
    duration_us: u64,
    tokens: StoredTokens,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sandbox: Option<StoredActs>,
}

#[derive(Serialize, Deserialize)]
struct StoredTokens {
    tokenizer: StoredTokenizer,
    arguments: usize,
    result: usize,
}

impl From<Call> for StoredCall {
    fn from(call: Call) -> Self {
        Self {
            time: call.time,
            caller: call.caller.into(),
            tool: call.tool,
            arguments: call.arguments,
            withheld: call.withheld,
            status: call.status.into(),
            duration_us: call.duration.as_micros().try_into().unwrap_or(u64::MAX),
            tokens: StoredTokens {
                tokenizer: call.tokens.tokenizer.into(),
                arguments: call.tokens.arguments,
                result: call.tokens.result,
            },
            sandbox: call.sandbox.map(|acts| (*acts).into()),
        }
    }
}

impl From<StoredCall> for Call {
    fn from(stored: StoredCall) -> Self {
        Self {
            time: stored.time,
            caller: stored.caller.into(),
            tool: stored.tool,
            arguments: stored.arguments,
            withheld: stored.withheld,
            status: stored.status.into(),
            duration: Duration::from_micros(stored.duration_us),
            tokens: CallTokens {
                tokenizer: stored.tokens.tokenizer.into(),
                arguments: stored.tokens.arguments,
                result: stored.tokens.result,
            },
            sandbox: stored.sandbox.map(|acts| Box::new(acts.into())),
            unmasked: None,
            reply: None,
            reply_bytes: 0,
            frame: None,
            violations: Vec::new(),
        }
    }
}
