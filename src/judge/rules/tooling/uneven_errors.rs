use std::collections::BTreeMap;

use serde_json::Value;

use crate::base::i18n::Message;
use crate::judge::rules::TrafficCheck;
use crate::judge::rules::evidence::{Observed, ObservedCall, too_heavy};
use crate::judge::rules::patterns::records::is_one_of;
use crate::judge::rules::prelude::*;
use crate::pattern;
use crate::protocol::content;

const KINDS: [&str; 9] = [
    "kind",
    "errorkind",
    "type",
    "errortype",
    "code",
    "errorcode",
    "category",
    "reason",
    "error",
];

pub static RULE: Rule = Rule {
    id: "T-8",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::convention(&[Clause::watch(|| {
        Box::new(Errors::default())
    })
    .per_tool()])],
};

#[derive(Default)]
struct Errors {
    /// The first error's shape, which the others are held to, and its tool.
    first: Option<(ErrorShape, String)>,
    /// The findings by tool, then by the id of the message. A tool that has only succeeded has `None`.
    tools: BTreeMap<String, Option<BTreeMap<String, Finding>>>,
    /// The tools with an error that could not be judged, and why.
    unjudged: BTreeMap<String, Outcome>,
}

/// The shape of an error. JSON is compared only by which member gives the kind, since optional members such as
/// `retry_after` rightly come and go.
#[derive(Clone, PartialEq)]
enum ErrorShape {
    Prose,
    Json { kind: Option<String> },
}

impl ErrorShape {
    fn of(call: ObservedCall) -> Self {
        let (result, error) = (call.reply.result(), call.reply.error());
        let given = result.and_then(|it| it.get("structuredContent"));
        let given = given
            .or_else(|| error?.get("data"))
            .filter(|it| it.is_object());
        let given = given.or_else(|| call.reply.texts().find_map(|it| it.json));
        let spelled = error.and_then(|it| content::json_in(it["message"].as_str()?));
        match given.or(spelled.as_ref()) {
            Some(body) => Self::Json {
                kind: kind_of(body),
            },
            None => Self::Prose,
        }
    }

    fn message(&self) -> Message {
        match self {
            Self::Prose => msg!("rule-t-8-prose"),
            Self::Json { kind: None } => msg!("rule-t-8-json"),
            Self::Json { kind: Some(kind) } => msg!("rule-t-8-json-with", member = kind),
        }
    }
}

/// The member that holds one word for a program, as opposed to a sentence for a person.
fn kind_of(body: &Value) -> Option<String> {
    let own = |object: &Value| {
        let is_word = |it: &Value| {
            it.as_str()
                .is_some_and(|it| !it.is_empty() && !it.contains(' '))
        };
        let members = object.as_object()?;
        let named = |name: &&str| {
            members
                .iter()
                .find(|(key, it)| is_one_of(key, &[name]) && is_word(it))
        };
        KINDS.iter().find_map(named).map(|(key, _)| key.clone())
    };
    let nested = || Some(format!("error.{}", own(&body["error"])?));
    nested().or_else(|| own(body))
}

/// Whether the text is an SDK's refusal of invalid arguments, made before the tool's own code runs.
fn is_sdk_refusal(text: &str) -> bool {
    let refusals =
        pattern!(r"validation errors? for (?:call\[|\w+Arguments)|Input validation error: ");
    refusals.is_match(text)
}

impl TrafficCheck for Errors {
    fn see(&mut self, evidence: &Evidence, observed: &Observed) {
        let Some(call) = observed.call() else {
            return;
        };
        let is_heavy = observed.unparsed.is_some() && call.success().is_none();
        let unlisted = || observed.error().and(call.without_definition(evidence));
        if let Some(outcome) = is_heavy
            .then(|| Outcome::unjudged(too_heavy()))
            .or_else(unlisted)
        {
            self.unjudged.insert(call.tool.to_owned(), outcome);
            return;
        }
        let findings = self.tools.entry(call.tool.to_owned()).or_default();
        let Some(text) = call
            .failure_text()
            .filter(|_| !call.is_protocol_matter(evidence))
        else {
            return;
        };
        let shape = ErrorShape::of(call);
        let (usual, other) = self
            .first
            .get_or_insert_with(|| (shape.clone(), call.tool.to_owned()));
        let names_tool = |it: &Value| it["structuredContent"].to_string().contains(call.tool);
        let is_named = text.contains(call.tool) || observed.result().is_some_and(names_tool);
        let no_kind = || match is_sdk_refusal(&text) {
            true => msg!("rule-t-8-sdk-refusal"),
            false => msg!("rule-t-8-no-kind"),
        };
        let faults = [
            (!matches!(shape, ErrorShape::Json { kind: Some(_) })).then(no_kind),
            (!is_named).then(|| msg!("rule-t-8-no-tool")),
            (shape != *usual).then(|| {
                msg!(
                    "rule-t-8-differs",
                    shape = shape.message(),
                    other = &*other,
                    usual = usual.message()
                )
            }),
        ];
        let findings = findings.get_or_insert_default();
        for message in faults.into_iter().flatten() {
            findings
                .entry(message.id.to_string())
                .or_insert_with(|| observed.finding(message));
        }
    }

    fn outcome(&self, _: &Evidence) -> Outcome {
        let outcomes = self.tools.iter().map(|(tool, findings)| {
            let outcome = match findings {
                Some(findings) => Outcome::checked(findings.values().cloned()),
                None => Outcome::absent(msg!("rule-t-8-none")),
            };
            outcome.for_tool_named(tool)
        });
        let unjudged = |(tool, outcome): (&String, &Outcome)| outcome.clone().for_tool_named(tool);
        outcomes.chain(self.unjudged.iter().map(unjudged)).collect()
    }
}
