use crate::base::i18n::Message;
use crate::base::text::MASK;
use crate::base::text::fit;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::evidence::too_heavy;
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::ListingEnd;
use crate::protocol::content::{self, Body, Medium, Part};

const LONGEST_QUOTE: usize = 80;
const MOST_FINDINGS: usize = 20;

pub static RULE: Rule = Rule {
    id: "S-25",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::error(&[
        Clause::list(listed).unless(|evidence| scope::undeclared(evidence, "resources")),
        Clause::traffic(returned),
    ])],
};

fn listed(evidence: &Evidence) -> Outcome {
    let resources = &evidence.catalog.resources;
    let uris = resources
        .entries
        .iter()
        .filter_map(|entry| entry["uri"].as_str());
    let found = uris
        .filter_map(uri_fault)
        .take(MOST_FINDINGS)
        .map(Finding::new);
    match resources.end {
        ListingEnd::Complete => Outcome::checked(found),
        _ => (found.map(Outcome::from).collect::<Outcome>())
            .and(Outcome::unjudged(EvidenceKind::List.missing())),
    }
}

fn returned(_: &Evidence, observed: &Observed) -> Outcome {
    let (Some(request), Some(result)) = (observed.concludes(), observed.result()) else {
        return observed.absent_from_call(|| msg!("rule-s-25-none"));
    };
    if !observed.has_whole_content() {
        return observed.attribute(Outcome::unjudged(too_heavy()));
    }
    let parts = content::parts(result);
    let governed = parts.filter(|it| it.uri.is_some() || matches!(it.body, Body::Binary(_)));
    let outcomes = governed.map(|part| {
        // The URI that was asked for is not judged here, since it came from the caller or from the list.
        let uri = part.uri.filter(|uri| request.params["uri"] != *uri);
        let faults = uri
            .and_then(uri_fault)
            .into_iter()
            .chain(binary_fault(&part));
        Outcome::checked(faults.map(|message| observed.finding_at(&part.pointer, message)))
    });
    let outcome = observed.attribute(outcomes.collect());
    outcome.or(|| observed.absent_from_call(|| msg!("rule-s-25-none")))
}

fn uri_fault(uri: &str) -> Option<Message> {
    let is_in_scheme = |it: char| it.is_ascii_alphanumeric() || "+.-".contains(it);
    let is_scheme = |it: &str| {
        it.starts_with(|it: char| it.is_ascii_alphabetic()) && it.chars().all(is_in_scheme)
    };
    let quoted = fit(uri, LONGEST_QUOTE);
    if !uri
        .split_once(':')
        .is_some_and(|(scheme, _)| is_scheme(scheme))
    {
        return Some(msg!("rule-s-25-no-scheme", uri = quoted));
    }
    let uri = uri.replace(MASK, "");
    let is_escape = |rest: &[u8]| {
        rest.get(1..3)
            .is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit))
    };
    let (_, character) = uri
        .char_indices()
        .find(|&(at, character)| match character {
            '%' => !is_escape(&uri.as_bytes()[at..]),
            other => !other.is_ascii_alphanumeric() && !"-._~:/?#[]@!$&'()*+,;=".contains(other),
        })?;
    Some(msg!(
        "rule-s-25-character",
        uri = quoted,
        character = character.to_string()
    ))
}

fn binary_fault(part: &Part<&serde_json::Value>) -> Option<Message> {
    let Body::Binary(binary) = part.body else {
        return None;
    };
    if binary.base64.starts_with("data:") {
        Some(msg!("rule-s-25-data-uri"))
    } else if !is_base64(binary.base64) {
        Some(msg!("rule-s-25-not-base64"))
    } else {
        let is_untyped = binary.medium != Medium::Blob && part.mime_type.is_none_or(str::is_empty);
        is_untyped.then(|| msg!("rule-s-25-no-mime-type"))
    }
}

/// As lenient as the decoders that clients use: line breaks and missing padding pass.
fn is_base64(text: &str) -> bool {
    let data = text.trim_end().trim_end_matches('=');
    let mut digits = data.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let is_digit = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'+' || byte == b'/';
    let count = digits.try_fold(0_usize, |count, byte| is_digit(byte).then_some(count + 1));
    count.is_some_and(|count| count % 4 != 1)
}
