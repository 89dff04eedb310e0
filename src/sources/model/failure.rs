//! Why a model gave no reply, from each provider's way of saying it.

use std::error::Error;
use std::time::Duration;

use serde_json::Value;

use crate::base::i18n::Message;
use crate::base::text::MASK;
use crate::base::text::fit;
use crate::judge::eval::OfferedTool;
use crate::protocol::json;
use crate::system::config::model::ModelEndpoint;
use crate::system::target::MODEL_KEY;
use crate::{msg, pattern};

const LONGEST_QUOTE: usize = 400;
/// A shorter key is a placeholder for a local server, and would be found in ordinary words.
const SHORTEST_KEY: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelFailure {
    pub kind: ModelFailureKind,
    /// The cause and the next step.
    pub message: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelFailureKind {
    /// A failure worth a retry (a rate limit, an overload, a broken reply), with any wait that the provider asked for.
    Passing(Option<Duration>),
    KeyRefused,
    /// No request with these tools will be taken.
    SchemaRefused,
    ContextOverflow,
    /// The provider could not read the call that its model wrote.
    MalformedCall,
    /// The request needs the newer name for its limit on tokens.
    LimitRefused,
    NotFound,
    Other,
}

impl ModelFailure {
    pub(super) fn other(message: Message) -> Self {
        Self {
            kind: ModelFailureKind::Other,
            message,
        }
    }

    pub(super) fn broken(endpoint: &ModelEndpoint) -> Self {
        Self {
            kind: ModelFailureKind::Passing(None),
            message: msg!("model-broken-reply", origin = endpoint.origin()),
        }
    }

    pub(super) fn unreachable(endpoint: &ModelEndpoint, error: reqwest::Error) -> Self {
        let (is_connect, error) = (error.is_connect(), error.without_url());
        let first: &dyn Error = &error;
        let deepest = std::iter::successors(Some(first), |it| (*it).source()).last();
        let deepest = deepest.unwrap_or(first);
        let system = deepest.downcast_ref::<std::io::Error>();
        let cause = system.map_or_else(|| Message::verbatim(deepest.to_string()), Message::from);
        Self {
            kind: match is_connect {
                true => ModelFailureKind::Other,
                false => ModelFailureKind::Passing(None),
            },
            message: msg!(
                "model-unreachable",
                origin = endpoint.origin(),
                cause = cause
            ),
        }
    }
}

/// An error as the provider sent it: as an HTTP status, or amid a stream that began well.
pub(super) struct ProviderError<'a> {
    pub status: Option<u16>,
    pub wait: Option<Duration>,
    pub body: &'a str,
}

impl ProviderError<'_> {
    /// Classifies the error. Its text outranks a 5xx status, since llama.cpp answers 500 to what no retry can mend.
    pub fn explain(&self, endpoint: &ModelEndpoint, tools: &[OfferedTool]) -> ModelFailure {
        use ModelFailureKind::*;
        let parsed = json::parse(self.body).unwrap_or_default();
        // Gemini wraps its error in a list.
        let error = parsed.get(0).unwrap_or(&parsed);
        let error = error.get("error").unwrap_or(error);
        let code = error["code"]
            .as_u64()
            .and_then(|code| u16::try_from(code).ok());
        let status = self.status.or(code);
        let (origin, said) = (endpoint.origin(), self.words(error, endpoint));
        let overflow = pattern!(
            r"(?i)context.(?:length|size|window|limit)|(?:prompt|input) is too long|maximum number of tokens|request_too_large"
        );
        let schema = pattern!(
            r"(?i)invalid_function_parameters|invalid schema|input_schema|json.schema|function\.parameters|function_declarations"
        );
        let malformed =
            pattern!(r"(?i)tool_use_failed|(?:failed to parse|error parsing) tool call");
        let is_passing = pattern!(r"(?i)overloaded|rate_limit|api_error|server_error");
        let (kind, message) = match status {
            Some(401 | 403) => (KeyRefused, key_refused(endpoint, said)),
            Some(404 | 405) => (
                NotFound,
                msg!("model-not-found", origin = origin, said = said),
            ),
            Some(402 | 429) if status == Some(402) || self.body.contains("insufficient_quota") => {
                (Other, msg!("model-no-credit", origin = origin, said = said))
            }
            Some(429) => (
                Passing(self.wait),
                msg!("model-rate-limited", origin = origin, said = said),
            ),
            _ if status == Some(413) || overflow.is_match(self.body) => {
                (ContextOverflow, msg!("model-context-overflow", said = said))
            }
            _ if malformed.is_match(self.body) => {
                (MalformedCall, msg!("model-malformed-call", said = said))
            }
            _ if !tools.is_empty() && schema.is_match(self.body) => {
                let message = match self.culprit(tools).and_then(|tool| tool.served.name()) {
                    Some(tool) => msg!("model-schema-refused", tool = tool, said = said),
                    None => msg!("model-some-schema-refused", said = said),
                };
                (SchemaRefused, message)
            }
            _ if status.map_or(is_passing.is_match(self.body), |it| {
                matches!(it, 408 | 409 | 500..)
            }) =>
            {
                (
                    Passing(self.wait),
                    msg!("model-server-error", origin = origin, said = said),
                )
            }
            _ if self.body.contains(super::openai::NEWER_LIMIT) => (
                LimitRefused,
                msg!("model-refused", origin = origin, said = said),
            ),
            _ => (Other, msg!("model-refused", origin = origin, said = said)),
        };
        ModelFailure { kind, message }
    }

    /// The status and the provider's own sentence, masked because it may quote the key.
    fn words(&self, error: &Value, endpoint: &ModelEndpoint) -> String {
        let sentence = [error, &error["message"], &error["detail"]]
            .into_iter()
            .find_map(Value::as_str);
        let mut sentence = sentence.unwrap_or(self.body).to_owned();
        if let Some(key) = endpoint
            .key
            .as_ref()
            .filter(|it| it.secret.len() >= SHORTEST_KEY)
        {
            sentence = sentence.replace(&key.secret, MASK);
        }
        let status = self.status.map(|status| format!("HTTP {status}"));
        let words: Vec<_> = status
            .as_deref()
            .into_iter()
            .chain(sentence.split_whitespace())
            .collect();
        fit(&words.join(" "), LONGEST_QUOTE).into_owned()
    }

    /// Providers point at a tool by its name in quotes, or by its index.
    fn culprit<'t>(&self, tools: &'t [OfferedTool]) -> Option<&'t OfferedTool> {
        let named = tools
            .iter()
            .find(|tool| self.body.contains(&format!("function '{}'", tool.name)));
        named.or_else(|| {
            let place = pattern!(r"function_declarations\[(\d+)").captures(self.body);
            let place = place.or_else(|| pattern!(r"tools[.\[](\d+)").captures(self.body));
            tools.get(place?[1].parse::<usize>().ok()?)
        })
    }
}

fn key_refused(endpoint: &ModelEndpoint, said: String) -> Message {
    let origin = endpoint.origin();
    match &endpoint.key {
        Some(key) => msg!(
            "model-key-refused",
            origin = origin,
            said = said,
            variable = key.variable
        ),
        None => msg!(
            "model-key-needed",
            origin = origin,
            said = said,
            variable = MODEL_KEY
        ),
    }
}
