use serde::Serialize;
use serde_json::{Map, Value};

use crate::base::i18n::Message;
use crate::msg;

const PROSE: [&str; 4] = ["prompt", "expected_output", "expectations", "expect"];

/// One entry of the file, whatever it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// Its `id`, else its `name`, else its position, as `#3`.
    pub id: String,
    pub tool: Option<String>,
    pub input: Option<Value>,
    /// What is written for a model or a person to judge, the prompt first.
    pub prose: Vec<String>,
    /// Whether some of that prose is more than a prompt.
    pub has_prose_expectations: bool,
    /// The error says why the case cannot be run.
    pub expect: Result<Expect, Message>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Expect {
    /// A tool error or a protocol error.
    pub error: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub contains: Vec<String>,
    /// By JSON pointer into the result.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub values: Map<String, Value>,
}

impl Case {
    pub(super) fn read(entry: &Value, position: usize) -> Self {
        let id = match entry.get("id").or_else(|| entry.get("name")) {
            Some(Value::String(id)) => id.clone(),
            Some(Value::Number(id)) => id.to_string(),
            _ => format!("#{position}"),
        };
        let prose = PROSE.iter().filter_map(|key| entry.get(key));
        let prose = prose.flat_map(one_or_many).filter_map(Value::as_str);
        Self {
            id,
            tool: entry.get("tool").and_then(Value::as_str).map(str::to_owned),
            input: entry.get("input").cloned(),
            prose: prose.map(str::to_owned).collect(),
            has_prose_expectations: ["expected_output", "expectations"]
                .iter()
                .any(|key| entry.get(key).is_some()),
            expect: expectation(entry),
        }
    }
}

fn expectation(entry: &Value) -> Result<Expect, Message> {
    if !entry.is_object() {
        return Err(msg!("eval-case-not-an-object"));
    }
    let Some(Value::Object(members)) = entry.get("expect") else {
        return Err(msg!("eval-case-only-prose"));
    };
    if !entry.get("tool").is_some_and(Value::is_string) {
        return Err(msg!("eval-case-no-tool"));
    }
    if entry.get("input").is_some_and(|input| !input.is_object()) {
        return Err(msg!("eval-case-bad-input"));
    }
    // The tool would be called with no arguments, and its refusal taken for the expected error.
    let mut misnamed = ["arguments", "args", "params"].into_iter();
    if let Some(key) = misnamed.find(|key| entry.get(key).is_some() && entry.get("input").is_none())
    {
        return Err(msg!("eval-case-misnamed-input", key = key));
    }
    let [error, alias] = ["error", "isError"].map(|key| members.get(key));
    if error.zip(alias).is_some_and(|(one, other)| one != other) {
        return Err(msg!("eval-case-two-errors"));
    }
    let mut expect = Expect::default();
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
            // Running the rest would pass a case whose point was never checked.
            _ => return Err(msg!("eval-case-unknown-key", key = key)),
        }
    }
    Ok(expect)
}

fn one_or_many(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        one => std::slice::from_ref(one),
    }
}
