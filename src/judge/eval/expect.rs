//! The `expect` object of a case: what code can check of an answer.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::base::i18n::Message;
use crate::msg;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Expect {
    /// Whether the call should fail, with a tool error or a protocol error.
    pub error: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub contains: Vec<String>,
    /// The expected values, by JSON pointer into the result.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub values: Map<String, Value>,
}

impl Expect {
    pub(super) fn read(members: &Map<String, Value>) -> Result<Self, Message> {
        let [error, alias] = ["error", "isError"].map(|key| members.get(key));
        if error.zip(alias).is_some_and(|(one, other)| one != other) {
            return Err(msg!("eval-case-two-errors"));
        }
        let mut expect = Self::default();
        for (key, value) in members {
            match key.as_str() {
                "error" | "isError" => {
                    let error = value.as_bool();
                    expect.error = error.ok_or_else(|| msg!("eval-case-bad-error", key = key))?;
                }
                "contains" => {
                    let texts = one_or_many(value).iter();
                    let texts: Option<_> = texts.map(|it| Some(it.as_str()?.to_owned())).collect();
                    expect.contains = texts.ok_or_else(|| msg!("eval-case-bad-contains"))?;
                }
                "values" => {
                    let is_pointer = |key: &String| key.is_empty() || key.starts_with('/');
                    let values = value.as_object().filter(|it| it.keys().all(is_pointer));
                    expect.values = values.ok_or_else(|| msg!("eval-case-bad-values"))?.clone();
                }
                // Ignoring an unknown key would pass a case whose point was never checked.
                _ => return Err(msg!("eval-case-unknown-key", key = key)),
            }
        }
        Ok(expect)
    }
}

pub(super) fn one_or_many(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        one => std::slice::from_ref(one),
    }
}
