use std::collections::HashSet;

use serde_json::Value;

use super::concerned::measured_where;
use crate::judge::rules::evidence::{Observed, ObservedCall, ResultText, too_heavy};
use crate::judge::rules::prelude::*;
use crate::judge::views::{Ground, ResultView};
use crate::protocol::content::STRUCTURED;
use crate::protocol::schema::pointer;

const MOST_TOKENS: usize = 25_000;
/// The key by which a tool raises its own cap, in characters and up to [`HIGHEST_CAP`].
const CAP: &str = "anthropic/maxResultSizeChars";
const HIGHEST_CAP: u64 = 500_000;
const LARGEST_EXACT: u128 = 1 << 53;
/// Prose rightly adds a few words around the data.
const MOST_NEW_WORDS: usize = 3;

pub static RULE: Rule = Rule {
    id: "X-13",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::traffic(check).per_tool()])],
};

fn check(evidence: &Evidence, observed: &Observed) -> Outcome {
    observed.judge_any_call(|call| {
        let Some(result) = call.success() else {
            return Outcome::skip();
        };
        let outcome = Outcome::checked(too_large(evidence, call));
        if observed.unparsed.is_some() {
            return outcome.and(Outcome::unjudged(too_heavy()));
        }
        let Some(structured) = result.get("structuredContent") else {
            return outcome;
        };
        // Text reaches the model as it is; only structured content is parsed on the way.
        let rounded = rounded_integer(structured).and_then(|at| {
            let clients = altering(evidence, call, Ground::RoundedNumber)?;
            let message = msg!("rule-x-13-integer", clients = clients);
            Some(observed.finding_at(&format!("{STRUCTURED}{at}"), message))
        });
        let lost = observed.unless_masked(|| {
            Outcome::checked(lost_text(observed, structured).and_then(|at| {
                let clients = altering(evidence, call, Ground::StructuredInstead)?;
                Some(observed.finding_at(&at, msg!("rule-x-13-text", clients = clients)))
            }))
        });
        outcome.and(Outcome::checked(rounded)).and(lost)
    })
}

/// The measured clients that alter the result on this ground, if any does.
fn altering(evidence: &Evidence, call: ObservedCall, ground: Ground) -> Option<Vec<String>> {
    let server = evidence.server_name();
    let clients = call.reply.look_at_result(|result| {
        Some(measured_where(|client| {
            let view = ResultView::of(client, server, call.definition(evidence), result);
            view.changes.iter().any(|it| it.ground == ground)
        }))
    });
    clients.filter(|clients| !clients.is_empty())
}

fn too_large(evidence: &Evidence, call: ObservedCall) -> Option<Finding> {
    // No token is shorter than a byte.
    if call.reply.frame.bytes.len() <= MOST_TOKENS {
        return None;
    }
    let cap = call
        .definition(evidence)
        .and_then(|it| it.definition()["_meta"][CAP].as_u64());
    if cap.is_some_and(|cap| call.billed_characters() as u64 <= cap.min(HIGHEST_CAP)) {
        return None;
    }
    let count = call
        .reply
        .look_at_result(|result| Some(evidence.tokenizer.result_cost(result)));
    let count = count.filter(|count| *count > MOST_TOKENS)?;
    Some(
        call.reply
            .finding(msg!("rule-x-13-large", count = count, limit = MOST_TOKENS)),
    )
}

/// The pointer of the first integer too large for a double to hold exactly. The parser bounds the recursion.
fn rounded_integer(value: &Value) -> Option<String> {
    match value {
        Value::Number(number) => {
            let digits = number.as_str().trim_start_matches('-');
            let is_integer = digits.bytes().all(|byte| byte.is_ascii_digit());
            let is_exact = digits.parse::<u128>().is_ok_and(|it| it <= LARGEST_EXACT);
            (is_integer && !is_exact).then(String::new)
        }
        Value::Array(items) => items
            .iter()
            .enumerate()
            .find_map(|(index, item)| rounded_integer(item).map(|rest| format!("/{index}{rest}"))),
        Value::Object(members) => members.iter().find_map(|(key, member)| {
            rounded_integer(member).map(|rest| pointer::join("", key) + &rest)
        }),
        _ => None,
    }
}

/// The pointer of a text that says more than the structured content.
fn lost_text(observed: &Observed, structured: &Value) -> Option<String> {
    // Python's SDK wraps a plain return value in `result`.
    let wrapped = structured["result"].as_str();
    let differs = |it: &ResultText| it.json != Some(structured) && Some(it.text) != wrapped;
    let mut texts = observed.texts().filter(differs).peekable();
    texts.peek()?;
    let mut known = Vec::new();
    collect_terms(structured, &mut known);
    let known: HashSet<_> = known.into_iter().collect();
    texts.find_map(|text| {
        let mut said = Vec::new();
        match text.json {
            Some(json) => collect_terms(json, &mut said),
            None => said.extend(terms(text.text)),
        }
        let mut seen = HashSet::new();
        said.retain(|term| seen.insert(term.clone()));
        let new: Vec<_> = said.iter().filter(|term| !known.contains(*term)).collect();
        let is_lost = match text.json {
            Some(_) => !new.is_empty(),
            None => new.len() > MOST_NEW_WORDS && 2 * new.len() > said.len(),
        };
        is_lost.then(|| text.pointer.to_string())
    })
}

fn collect_terms(value: &Value, found: &mut Vec<String>) {
    match value {
        Value::String(text) => found.extend(terms(text)),
        Value::Number(number) => found.extend(terms(number.as_str())),
        Value::Array(items) => items.iter().for_each(|item| collect_terms(item, found)),
        Value::Object(members) => {
            for (key, member) in members {
                found.extend(terms(key));
                collect_terms(member, found);
            }
        }
        Value::Null | Value::Bool(_) => {}
    }
}

/// The text's numbers, and its words of three letters or more.
fn terms(text: &str) -> impl Iterator<Item = String> {
    let pieces = text.split(|it: char| !it.is_alphanumeric());
    let is_number = |piece: &str| piece.starts_with(|it: char| matches!(it, '1'..='9'));
    pieces
        .filter(move |it| it.len() >= 3 || is_number(it))
        .map(str::to_lowercase)
}
