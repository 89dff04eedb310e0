//! A finished call of a tool, as the traffic rules see it.

use serde_json::Value;

use super::{Evidence, Observed, too_heavy};
use crate::base::i18n::Message;
use crate::judge::rules::patterns::codes;
use crate::judge::rules::patterns::paging::Paging;
use crate::judge::rules::{Finding, Outcome};
use crate::protocol::catalog::Tool;
use crate::protocol::content;

#[derive(Clone, Copy, Debug)]
pub struct ObservedCall<'a> {
    pub tool: &'a str,
    pub arguments: &'a Value,
    pub reply: &'a Observed,
}

impl Observed {
    /// The call that this frame ends. A reply that is not valid JSON-RPC ends none, and is left for P-2 to report.
    pub fn call(&self) -> Option<ObservedCall<'_>> {
        let request = self
            .concludes()
            .filter(|_| self.frame.is_valid_json_rpc())?;
        Some(ObservedCall {
            tool: self.tool()?,
            arguments: &request.params["arguments"],
            reply: self,
        })
    }

    /// What `check` says of the call that this frame ends, for its tool.
    pub fn judge_call(&self, check: impl FnOnce(ObservedCall) -> Outcome) -> Outcome {
        self.judge_any_call(|call| self.unless_heavy(|| check(call)))
    }

    /// As [`Self::judge_call`], for a check that can judge a reply too heavy to be parsed whole.
    pub fn judge_any_call(&self, check: impl FnOnce(ObservedCall) -> Outcome) -> Outcome {
        match self.call() {
            Some(call) => check(call).for_tool_named(call.tool),
            None => Outcome::skip(),
        }
    }

    /// As [`Self::judge_call`], for the calls that succeeded.
    pub fn judge_success(&self, check: impl FnOnce(ObservedCall, &Value) -> Outcome) -> Outcome {
        self.judge_call(|call| {
            call.success()
                .map_or_else(Outcome::skip, |it| check(call, it))
        })
    }

    /// Absent once a call has ended without showing what the rule governs.
    pub fn absent_from_call(&self, reason: impl FnOnce() -> Message) -> Outcome {
        self.judge_any_call(|_| Outcome::absent(reason()))
    }

    /// `outcome`, for the tool behind this frame if there is one.
    pub fn attribute(&self, outcome: Outcome) -> Outcome {
        match self.tool() {
            Some(tool) => outcome.for_tool_named(tool),
            None => outcome,
        }
    }

    pub fn finding(&self, message: Message) -> Finding {
        Finding::new(message).in_frame(self.frame.number)
    }

    /// A finding at `pointer`, which is relative to the result.
    pub fn finding_at(&self, pointer: &str, message: Message) -> Finding {
        (self.finding(message)).at(format!("{}{pointer}", self.result_pointer()))
    }

    /// Runs a check that reads all of a reply's values, unless the reply was too heavy to parse.
    pub fn unless_heavy(&self, check: impl FnOnce() -> Outcome) -> Outcome {
        match self.unparsed {
            Some(_) => Outcome::unjudged(too_heavy()),
            None => check(),
        }
    }

    /// Runs a check that reads values, unless a recording masked one of them.
    pub fn unless_masked(&self, check: impl FnOnce() -> Outcome) -> Outcome {
        if self.frame.lost_a_value() {
            return Outcome::masked();
        }
        check()
    }
}

impl<'a> ObservedCall<'a> {
    pub fn definition(self, evidence: &Evidence) -> Option<&Tool> {
        Some(evidence.catalog.tool_named(self.tool)?.1)
    }

    /// An unjudged outcome if the called tool's definition is unknown because the client never asked for it.
    pub fn without_definition(self, evidence: &Evidence) -> Option<Outcome> {
        let reason = evidence
            .unasked_tools()
            .filter(|_| self.definition(evidence).is_none());
        reason.map(Outcome::unjudged)
    }

    pub fn success(self) -> Option<&'a Value> {
        let result = self.reply.result();
        result.filter(|it| it.is_object() && !content::is_error(*it))
    }

    /// The number of characters in the result's billed text. It works even on a result too heavy to parse.
    pub fn billed_characters(self) -> usize {
        let counted = self.reply.look_at_result(|result| {
            let mut count = 0;
            content::write_billed(result, &mut |piece| count += piece.chars().count());
            Some(count)
        });
        counted.unwrap_or_default()
    }

    /// Whether the call's JSON-RPC error is one that the protocol or the standard prescribes, and so says nothing of
    /// how the tool reports its own failures.
    pub fn is_protocol_matter(self, evidence: &Evidence) -> bool {
        const PRESCRIBED: [i64; 5] = [
            codes::METHOD_NOT_FOUND,
            codes::HEADER_MISMATCH,
            codes::MISSING_CAPABILITY,
            codes::UNSUPPORTED_VERSION,
            codes::URL_ELICITATION_REQUIRED,
        ];
        let Some(error) = self.reply.error() else {
            return false;
        };
        let frame = &self.reply.frame;
        // A 4xx reply with no id means that the transport turned the call away before any tool saw it.
        let is_turned_away = matches!(frame.status(), Some(400..500)) && frame.id.is_none();
        is_turned_away
            || matches!(frame.status(), Some(401 | 403 | 404 | 429))
            || error["code"]
                .as_i64()
                .is_some_and(|it| PRESCRIBED.contains(&it))
            || self.definition(evidence).is_none_or(|tool| {
                Paging::of(tool, &evidence.declarations(tool)).refuses_cursor(self.arguments, error)
            })
    }

    /// What the caller is told of a failure, whether by a JSON-RPC error or by `isError`.
    pub fn failure_text(self) -> Option<String> {
        failure_text(self.reply.result(), self.reply.error())
    }
}

/// The words of a JSON-RPC error, or of a result that says `isError`.
pub fn failure_text(result: Option<&Value>, error: Option<&Value>) -> Option<String> {
    if let Some(result) = result {
        return content::is_error(result).then(|| content::billed_text(result));
    }
    let words = ["message", "data"].into_iter();
    let words = words.filter_map(|key| match error?.get(key)? {
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    });
    error.map(|_| words.collect::<Vec<_>>().join("\n"))
}
