use serde::de::IgnoredAny;
use serde_json::Value;

use crate::base::i18n::Message;
use crate::judge::rules::evidence::{Observed, ResultText};
use crate::judge::rules::patterns::records::Records;
use crate::judge::rules::prelude::*;
use crate::pattern;
use crate::protocol::content::STRUCTURED;

/// How many bytes count as the start of a text, and as its end.
const EDGE: usize = 200;

pub static RULE: Rule = Rule {
    id: "T-10",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::traffic(check).per_tool()])],
};

fn check(_: &Evidence, observed: &Observed) -> Outcome {
    observed.judge_success(|_, result| {
        let texts: Vec<_> = observed.texts().collect();
        let (first, last) = (texts.first(), texts.last());
        if first.is_some_and(|it| says_it_is_cut(start(it.text))) {
            return Outcome::holds();
        }
        let length: usize = texts.iter().map(|it| it.text.len()).sum();
        let noted = last.filter(|it| length > 2 * EDGE && says_it_is_cut(end(it.text)));
        let late = noted.map(|it| (it.pointer.as_str(), msg!("rule-t-10-note-at-end")));
        let broken = || {
            let text = texts.iter().find(|it| is_cut_json(it))?;
            Some((text.pointer.as_str(), msg!("rule-t-10-broken-json")))
        };
        // Prose beside the data may be a note that says the result was cut.
        let has_note = texts.len() > 1 && texts.iter().any(|it| it.json.is_none());
        let short = || {
            let spelled = texts
                .iter()
                .filter_map(|it| Some((it.pointer.as_str(), it.json?)));
            let structured = result.get("structuredContent").map(|it| (STRUCTURED, it));
            let (pointer, body) = structured.into_iter().chain(spelled).next()?;
            Some((
                pointer,
                shortfall(body).filter(|_| !has_note && result.get("nextCursor").is_none())?,
            ))
        };
        match late.or_else(broken).or_else(short) {
            Some((pointer, message)) => {
                observed.unless_masked(|| observed.finding_at(pointer, message).into())
            }
            None => Outcome::holds(),
        }
    })
}

fn start(text: &str) -> &str {
    &text[..text.floor_char_boundary(EDGE)]
}

fn end(text: &str) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(EDGE))..]
}

fn says_it_is_cut(text: &str) -> bool {
    let notes = pattern!(
        ["truncated", "tronqu"],
        r#"(?x) truncated"\s*:\s*true
            | (?:[\[(<…]|\.\.\.|^|\n)\s*(?:truncated|tronqu)
            | (?:output|results?|response|content|list|text|lines|characters|chars|bytes|items|rows)
              \s(?:was\s|were\s|is\s|has\sbeen\s)?truncated
            | (?:sortie|résultats?|réponse|contenu|liste|texte)\s(?:est\s|a\sété\s)?tronqu"#
    );
    notes.is_match(&text.to_lowercase())
}

/// Whether the text is JSON that is valid until it stops short, with or without an ellipsis.
fn is_cut_json(text: &ResultText) -> bool {
    let body = text.text.trim().trim_end_matches(['.', '…']);
    let opens_json = body.starts_with(['{', '[']) && body.contains('"');
    let is_cut = || serde_json::from_str::<IgnoredAny>(body).is_err_and(|error| error.is_eof());
    text.json.is_none() && opens_json && is_cut()
}

fn shortfall(body: &Value) -> Option<Message> {
    let records = Records::read(body).filter(|it| !it.admits_being_a_page())?;
    // A list of plain values beside a count may be labels, and not the things counted.
    let shown =
        Some(records.items.len()).filter(|count| *count > 0 && records.are_clearly_records())?;
    let total = records.total().filter(|total| *total > shown)?;
    Some(msg!("rule-t-10-fewer", shown = shown, total = total))
}
