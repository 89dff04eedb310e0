use serde_json::Value;

use super::expect::{Expect, one_or_many};
use super::prompt_case::PromptCase;
use crate::base::i18n::Message;
use crate::msg;

const PROSE: [&str; 4] = ["prompt", "expected_output", "expectations", "expect"];

/// One entry of the evals file, even a malformed one.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The entry's `id`, else its `name`, else its position, such as `#3`.
    pub id: String,
    pub tool: Option<String>,
    pub input: Option<Value>,
    /// The texts that only a model or a person can judge, the prompt first.
    pub prose: Vec<String>,
    /// Whether `prose` holds expectations, and not only a prompt.
    pub has_prose_expectations: bool,
    /// The error says why the case cannot be run.
    pub expect: Result<Expect, Message>,
    /// The case as a model runs it, if it has a prompt.
    pub prompted: Option<Result<PromptCase, Message>>,
}

impl Case {
    pub(super) fn read(entry: &Value, position: usize) -> Self {
        let id = match entry.get("id").or_else(|| entry.get("name")) {
            Some(Value::String(id)) => id.clone(),
            Some(Value::Number(id)) => id.to_string(),
            _ => format!("#{position}"),
        };
        let prose = PROSE.iter().filter_map(|key| entry.get(key));
        let languages = entry["prompt"].as_object().into_iter();
        let prose = (languages.flat_map(|it| it.values())).chain(prose.flat_map(one_or_many));
        let prose = prose.filter_map(Value::as_str);
        Self {
            id,
            tool: entry.get("tool").and_then(Value::as_str).map(str::to_owned),
            input: entry.get("input").cloned(),
            prose: prose.map(str::to_owned).collect(),
            has_prose_expectations: ["expected_output", "expectations"]
                .iter()
                .any(|key| entry.get(key).is_some()),
            expect: expectation(entry),
            prompted: PromptCase::read(entry),
        }
    }
}

fn expectation(entry: &Value) -> Result<Expect, Message> {
    if !entry.is_object() {
        return Err(msg!("eval-case-not-an-object"));
    }
    let is_for_a_model = !entry["expect"].is_object() || entry["expect"].get("arguments").is_some();
    if is_for_a_model && !entry["prompt"].is_null() {
        return Err(msg!("eval-case-needs-model"));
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
    // With a misnamed `input`, the tool would get no arguments, and its refusal would pass for the expected error.
    let mut misnamed = ["arguments", "args", "params"].into_iter();
    if let Some(key) = misnamed.find(|key| entry.get(key).is_some() && entry.get("input").is_none())
    {
        return Err(msg!("eval-case-misnamed-input", key = key));
    }
    Expect::read(members)
}
