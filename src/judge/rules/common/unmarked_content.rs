use serde_json::Value;

use crate::base::text::{Hidden, hidden_characters};
use crate::judge::rules::evidence::{Observed, too_heavy};
use crate::judge::rules::patterns::injection;
use crate::judge::rules::prelude::*;
use crate::pattern;

pub static RULE: Rule = Rule {
    id: "C-16",
    kinds: &[RuleKind::Static],
    parts: &[
        RulePart::warning(&[Clause::traffic(check).per_tool()]),
        RulePart::convention(&[Clause::review()]),
    ],
};

fn check(_: &Evidence, observed: &Observed) -> Outcome {
    let request = observed.concludes();
    let is_data = request.is_some_and(|it| ["tools/call", "resources/read"].contains(&&*it.method));
    let Some(result) = observed.result().filter(|_| is_data) else {
        return Outcome::skip();
    };
    if observed.unparsed.is_some() {
        return observed.attribute(Outcome::unjudged(too_heavy()));
    }
    let mut texts: Vec<_> = observed.texts().map(|it| (it.pointer, it.text)).collect();
    let structured = result.get("structuredContent").map(Value::to_string);
    texts.extend(
        structured
            .as_deref()
            .map(|it| ("/structuredContent".to_owned(), it)),
    );
    let found = texts.iter().find_map(|(pointer, text)| {
        let message = match injection::find(text) {
            Some((_, order)) => msg!("rule-c-16-order", order = order),
            None if has_tag_characters(text) => msg!("rule-c-16-hidden"),
            None => return None,
        };
        Some(observed.finding_at(pointer, message))
    });
    let is_marked = || {
        let meta = result.get("_meta").map(Value::to_string);
        texts
            .iter()
            .map(|(_, text)| *text)
            .chain(meta.as_deref())
            .any(marks_a_boundary)
    };
    observed.attribute(Outcome::checked(found.filter(|_| !is_marked())))
}

/// Whether the text has Unicode tag characters. Of all that H-6 finds, only they spell out text; the rest are common in
/// fetched pages.
fn has_tag_characters(text: &str) -> bool {
    !text.is_ascii() && hidden_characters(text).any(|(_, _, kind)| kind == Hidden::Tag)
}

fn marks_a_boundary(text: &str) -> bool {
    let markers = pattern!(
        r"(?i)untrusted|not trusted|non[ -]fiable|trust[ _-]?boundary|<(?:external|third[_-]party|user)[_-](?:content|data)|begin external|treat (?:it |this )?as data"
    );
    markers.is_match(text)
}
