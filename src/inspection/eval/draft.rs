//! A case that expects what a call got.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value;

use crate::base::i18n::Message;
use crate::base::text::MASK;
use crate::judge::eval::Expect;
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::content::{self, Body, Reply, STRUCTURED};
use crate::protocol::json::{Json, Node};
use crate::protocol::schema::pointer;
use crate::protocol::wire::Masker;
use crate::system::history::{Call, CallStatus};

/// A drafted case expects the first few short values of the result.
const MOST_VALUES: usize = 8;
const LONGEST_TEXT: usize = 80;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CaseDraft {
    pub tool: String,
    pub input: Value,
    pub expect: Expect,
}

impl CaseDraft {
    /// Drafts a case from a call. The eval file is meant for version control, so nothing private goes into it.
    pub fn of(call: &Call, tool: Option<&Tool>, masker: &Masker) -> Result<Self, Message> {
        if !call.status.is_answered() {
            return Err(msg!("eval-draft-unanswered"));
        }
        let mut expect = Expect {
            error: call.status != CallStatus::Ok,
            ..Expect::default()
        };
        match call.reply.as_deref() {
            Some(Reply::Result(result)) => {
                let masked = masker.result(result, tool.and_then(Tool::output_schema));
                expect.learn(masked.json());
            }
            Some(Reply::Error(error)) => {
                let code = error
                    .get("code")
                    .map(|code| ("/code".to_owned(), code.to_value()));
                expect.values.extend(code);
            }
            Some(Reply::Failed(_)) | None => {}
        }
        Ok(Self {
            tool: call.tool.clone(),
            input: call.public_arguments(),
            expect,
        })
    }
}

impl Expect {
    fn learn(&mut self, result: Json) {
        if let Some(structured) = result.get("structuredContent") {
            return self.learn_values(structured, STRUCTURED);
        }
        let texts = content::parts(result).find_map(|part| match part.body {
            Body::Text(text) => Some((text, part.uri, part.pointer)),
            _ => None,
        });
        let Some((text, uri, pointer)) = texts else {
            return;
        };
        let member = if uri.is_some() {
            "resource/text"
        } else {
            "text"
        };
        if let Some(json) = Json::in_text(&text) {
            return self.learn_values(json, &format!("{pointer}/{member}"));
        }
        let public = text.split(MASK).flat_map(str::lines).map(str::trim);
        let first = public.filter(|line| !line.is_empty()).take(1);
        self.contains
            .extend(first.map(|line| line.chars().take(LONGEST_TEXT).collect()));
    }

    /// Expects the first few short values of `json`. In a list, only the first item is looked at.
    fn learn_values(&mut self, json: Json, at: &str) {
        let is_unfit = |text: Cow<str>| text.len() > LONGEST_TEXT || text.contains(MASK);
        if let Some(first) = json.items().next() {
            self.learn_values(first, &pointer::join(at, "0"));
        } else if json.members().next().is_some() {
            for (key, member) in json.members() {
                if self.values.len() == MOST_VALUES {
                    return;
                }
                // When a member is repeated only the last is judged, so it replaces the earlier ones.
                let at = pointer::join(at, &key);
                self.values
                    .retain(|known, _| !pointer::is_within(known, &at));
                self.learn_values(member, &at);
            }
        } else if !json.string().is_some_and(is_unfit) {
            self.values.insert(at.to_owned(), json.to_value());
        }
    }
}
