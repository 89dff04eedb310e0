//! Checks an answer against what its case expects.

use serde_json::Value;

use super::Expect;
use crate::base::i18n::Message;
use crate::base::text::fit;
use crate::msg;
use crate::protocol::answer::Answer;
use crate::protocol::catalog::Tool;
use crate::protocol::content;
use crate::protocol::json::{Json, Node};
use crate::protocol::schema::{Schema, Validation, pointer, same_value};
use crate::protocol::wire::Masker;

const LONGEST_QUOTE: usize = 160;

#[derive(Clone, Debug, PartialEq)]
pub enum CaseVerdict {
    Passed,
    /// Every expectation that was not met.
    Failed(Vec<Message>),
    /// Nothing failed, but the case could not be run, or not be judged whole.
    NotRun(Message),
}

/// What is quoted from the answer goes through `masker`, since CI keeps its logs.
pub fn judge(expect: &Expect, answer: &Answer, tool: &Tool, masker: &Masker) -> CaseVerdict {
    let (served, texts, is_error): (_, Vec<_>, _) = match answer {
        Answer::Result(it) => {
            let result = it.json();
            (
                result,
                content::texts(result).collect(),
                content::is_error(result),
            )
        }
        Answer::Error(it) => (
            it.json(),
            Vec::from_iter(it.json().string_at("message")),
            true,
        ),
        Answer::Failed(failure) => return CaseVerdict::Failed(vec![failure.message()]),
    };
    let masked = masker.result(&served.into(), tool.output_schema());
    let quote = |text: &str| quote(text, masker);

    let defect = answer.result().and_then(content::defect);
    let mut faults = Vec::from_iter(defect.map(|it| msg!("eval-defective", defect = it)));
    match (expect.error, is_error) {
        (true, false) => faults.push(msg!("eval-no-error")),
        (false, true) => faults.push(msg!(
            "eval-unexpected-error",
            text = quote(&texts.join(" "))
        )),
        _ => {}
    }
    for wanted in &expect.contains {
        if !texts.iter().any(|text| text.contains(wanted)) {
            let text = quote(&texts.join(" "));
            faults.push(msg!(
                "eval-text-missing",
                wanted = quote(wanted),
                text = text
            ));
        }
    }
    for (at, wanted) in &expect.values {
        let expected = quote(&wanted.to_string());
        match value_at(served, at) {
            Some(found) if same_value(&found, wanted) => {}
            Some(_) => {
                let found =
                    value_at(masked.json(), at).unwrap_or_else(|| crate::base::text::MASK.into());
                let found = quote(&found.to_string());
                faults.push(msg!(
                    "eval-value-differs",
                    pointer = at,
                    wanted = expected,
                    found = found
                ));
            }
            None => faults.push(msg!("eval-value-missing", pointer = at, wanted = expected)),
        }
    }

    let mut unchecked = None;
    if let Some(schema) = tool.output_schema().filter(|_| !is_error) {
        match served
            .get("structuredContent")
            .map(|it| Schema::new(schema).validate_served(it))
        {
            None => faults.push(msg!("eval-structured-missing")),
            Some(Validation::Unchecked(cause)) => unchecked = Some(cause),
            Some(checked) => {
                let violations = checked.violations().iter();
                faults
                    .extend(violations.map(|it| msg!("eval-schema-broken", fault = it.located())));
            }
        }
    }
    match unchecked {
        _ if !faults.is_empty() => CaseVerdict::Failed(faults),
        Some(cause) => CaseVerdict::NotRun(msg!("eval-schema-unchecked", cause = cause)),
        None => CaseVerdict::Passed,
    }
}

pub(super) fn quote(text: &str, masker: &Masker) -> String {
    fit(&masker.text(text), LONGEST_QUOTE).into_owned()
}

/// The value at a pointer, which may go on into a text that holds JSON, since that is how most tools answer.
fn value_at(root: Json, at: &str) -> Option<Value> {
    if let Some(found) = root.pointer(at) {
        return Some(found.to_value());
    }
    let mut outer = at;
    loop {
        outer = pointer::split(outer)?.0;
        if let Some(found) = root.pointer(outer) {
            return value_at(Json::in_text(&found.string()?)?, &at[outer.len()..]);
        }
    }
}
