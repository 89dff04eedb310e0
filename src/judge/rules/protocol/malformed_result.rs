use serde_json::Value;

use crate::judge::rules::evidence::{Observed, too_heavy};
use crate::judge::rules::patterns::members::{Expected, optional, required};
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Era;

pub static RULE: Rule = Rule {
    id: "P-16",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[Clause::traffic(check).per_tool()])],
};

/// Handshakes and tool lists have their own rules, and so have URIs, base64 and MIME types.
fn check(evidence: &Evidence, observed: &Observed) -> Outcome {
    let request = observed
        .concludes()
        .filter(|_| observed.frame.is_valid_json_rpc());
    let (Some(request), Some(result)) = (request, observed.result()) else {
        return Outcome::skip();
    };
    let method = request.method.as_str();
    let fault = match method {
        "tools/call" => call(evidence, result),
        "prompts/get" => each(result, "messages", message),
        "resources/read" => each(result, "contents", contents),
        "completion/complete" => completion(result),
        "resources/list" => entries(result, "resources", &["/uri", "/name"]),
        "resources/templates/list" => {
            entries(result, "resourceTemplates", &["/uriTemplate", "/name"])
        }
        "prompts/list" => entries(result, "prompts", &["/name"]),
        _ => return Outcome::skip(),
    };
    let fault = not_an_object(result).or(fault).map(|fault| {
        let pointer = fault.pointer.unwrap_or_default();
        observed
            .finding_at(
                &pointer,
                msg!("rule-p-16-fault", method = method, fault = fault.message),
            )
            .fix(fault.fix.map_or_else(|| RULE.fix(), |fix| *fix))
    });
    // Lists are fetched without the operator asking, so a sound one proves nothing of what a call returns.
    if fault.is_none() && method.ends_with("/list") {
        return Outcome::skip();
    }
    if !observed.has_whole_content() {
        return observed.attribute(Outcome::unjudged(too_heavy()));
    }
    observed.attribute(Outcome::checked(fault))
}

fn call(evidence: &Evidence, result: &Value) -> Option<Finding> {
    let is_legacy = evidence.server().era == Era::Legacy;
    each(result, "content", block)
        .or_else(|| optional(result, "/isError", Expected::Boolean))
        .or_else(|| optional(result, "/structuredContent", Expected::Object).filter(|_| is_legacy))
}

fn block(block: &Value) -> Option<Finding> {
    texts(block, &["/type"]).or_else(|| match block["type"].as_str()? {
        "text" => texts(block, &["/text"]),
        "image" | "audio" => texts(block, &["/data"]),
        "resource_link" => texts(block, &["/uri", "/name"]),
        "resource" => inside(block, "resource", contents),
        other => Some(Finding::new(msg!("rule-p-16-block-type", kind = other)).at("/type")),
    })
}

fn contents(contents: &Value) -> Option<Finding> {
    let body = if contents.get("blob").is_some() {
        "/blob"
    } else {
        "/text"
    };
    texts(contents, &["/uri", body]).or_else(|| optional(contents, "/mimeType", Expected::Text))
}

fn message(message: &Value) -> Option<Finding> {
    let role = message["role"]
        .as_str()
        .filter(|role| !["user", "assistant"].contains(role));
    let role = role.map(|role| Finding::new(msg!("rule-p-16-role", role = role)).at("/role"));
    texts(message, &["/role"])
        .or(role)
        .or_else(|| inside(message, "content", block))
}

fn completion(result: &Value) -> Option<Finding> {
    inside(result, "completion", |completion| {
        required(completion, "/values", Expected::List).or_else(|| {
            let index = completion["values"]
                .as_array()?
                .iter()
                .position(|it| !it.is_string())?;
            Some(Finding::new(msg!("rule-p-16-value")).at(format!("/values/{index}")))
        })
    })
}

/// The first fault in a list's entries. A result with no list at all is left for P-4 to report.
fn entries(result: &Value, key: &str, members: &[&str]) -> Option<Finding> {
    result[key].as_array()?;
    each(result, key, |entry| texts(entry, members))
}

fn texts(object: &Value, pointers: &[&str]) -> Option<Finding> {
    pointers
        .iter()
        .find_map(|pointer| required(object, pointer, Expected::Text))
}

/// The first fault of the object under `key`.
fn inside(parent: &Value, key: &str, check: impl Fn(&Value) -> Option<Finding>) -> Option<Finding> {
    let pointer = format!("/{key}");
    required(parent, &pointer, Expected::Object)
        .or_else(|| Some(under(&pointer, check(&parent[key])?)))
}

/// The first fault in the list of objects under `key`.
fn each(parent: &Value, key: &str, check: impl Fn(&Value) -> Option<Finding>) -> Option<Finding> {
    required(parent, &format!("/{key}"), Expected::List).or_else(|| {
        parent[key]
            .as_array()?
            .iter()
            .enumerate()
            .find_map(|(index, item)| {
                let fault = not_an_object(item).or_else(|| check(item))?;
                Some(under(&format!("/{key}/{index}"), fault))
            })
    })
}

fn not_an_object(value: &Value) -> Option<Finding> {
    (!value.is_object()).then(|| Finding::new(msg!("rule-p-16-not-an-object")))
}

fn under(parent: &str, fault: Finding) -> Finding {
    let pointer = format!("{parent}{}", fault.pointer.as_deref().unwrap_or_default());
    fault.at(pointer)
}
