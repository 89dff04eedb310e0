//! A case that expects what a call got.

use serde_json::Value;

use super::Expect;
use crate::catalog::Tool;
use crate::content::{self, Body, Reply, STRUCTURED};
use crate::history::{Call, Status};
use crate::i18n::Message;
use crate::msg;
use crate::schema::pointer;
use crate::wire::{MASK, Masker};

const MOST_VALUES: usize = 8;
const LONGEST_TEXT: usize = 80;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub tool: String,
    pub input: Value,
    pub expect: Expect,
}

impl Draft {
    /// The file is meant for version control, so nothing private goes into it.
    pub fn of(call: &Call, tool: Option<&Tool>, masker: &Masker) -> Result<Self, Message> {
        if !call.status.is_answered() {
            return Err(msg!("eval-draft-unanswered"));
        }
        let mut expect = Expect {
            error: call.status != Status::Ok,
            ..Expect::default()
        };
        match call.reply.as_deref() {
            Some(Reply::Result(result)) => {
                let mut result = result.clone();
                masker.result(&mut result, tool.and_then(Tool::output_schema));
                expect.learn(&result);
            }
            Some(Reply::Error(error)) => {
                let code = error
                    .get("code")
                    .map(|code| ("/code".to_owned(), code.clone()));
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
    fn learn(&mut self, result: &Value) {
        if let Some(structured) = result.get("structuredContent") {
            return self.learn_values(structured, STRUCTURED);
        }
        let texts = content::parts(result)
            .into_iter()
            .find_map(|part| match part.body {
                Body::Text(text) => Some((text, part)),
                _ => None,
            });
        let Some((text, part)) = texts else {
            return;
        };
        let member = if part.uri.is_some() {
            "resource/text"
        } else {
            "text"
        };
        if let Some(json) = content::json_in(text) {
            return self.learn_values(&json, &format!("{}/{member}", part.pointer));
        }
        let public = text.split(MASK).flat_map(str::lines).map(str::trim);
        let first = public.filter(|line| !line.is_empty()).take(1);
        self.contains
            .extend(first.map(|line| line.chars().take(LONGEST_TEXT).collect()));
    }

    /// The first few short values, and of a list only those of its first item.
    fn learn_values(&mut self, value: &Value, at: &str) {
        match value {
            _ if self.values.len() == MOST_VALUES => {}
            Value::Object(members) if !members.is_empty() => {
                for (key, member) in members {
                    self.learn_values(member, &pointer::join(at, key));
                }
            }
            Value::Array(items) if !items.is_empty() => {
                self.learn_values(&items[0], &pointer::join(at, "0"));
            }
            Value::String(text) if text.len() > LONGEST_TEXT || text.contains(MASK) => {}
            _ => drop(self.values.insert(at.to_owned(), value.clone())),
        }
    }
}
