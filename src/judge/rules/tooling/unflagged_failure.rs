use serde_json::Value;

use crate::judge::rules::evidence::{Observed, ObservedCall};
use crate::judge::rules::patterns::records::sign_of_failure;
use crate::judge::rules::prelude::*;
use crate::pattern;
use crate::protocol::content::STRUCTURED;
use crate::protocol::schema::{Schema, Validation};

pub static RULE: Rule = Rule {
    id: "T-7",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::traffic(check).per_tool()]).also(Level::Convention)],
};

fn check(evidence: &Evidence, observed: &Observed) -> Outcome {
    observed.judge_call(|call| match (call.success(), observed.error()) {
        (Some(result), _) => {
            let structured = result
                .get("structuredContent")
                .map(|it| (STRUCTURED.to_owned(), it));
            let spelled = observed
                .texts()
                .filter_map(|it| Some((it.pointer, it.json?)));
            let mut bodies: Vec<_> = spelled.collect();
            // Several JSON texts are taken for the items of a list, such as failed jobs, and so are not read.
            bodies.truncate(if bodies.len() > 1 { 0 } else { 1 });
            Outcome::checked(
                structured
                    .into_iter()
                    .chain(bodies)
                    .find_map(|(pointer, body)| {
                        let sign = sign_of_failure(body)?;
                        Some(observed.finding_at(&pointer, msg!("rule-t-7-unflagged", sign = sign)))
                    })
                    .or_else(|| error_in_prose(observed)),
            )
        }
        (None, Some(error)) if !call.is_protocol_matter(evidence) => {
            wrong_path(evidence, call, error)
        }
        (None, Some(_)) => call
            .without_definition(evidence)
            .unwrap_or_else(Outcome::holds),
        _ => Outcome::holds(),
    })
}

/// Finds a result that is only one short line such as "Error: no such book". A longer text may be a log.
fn error_in_prose(observed: &Observed) -> Option<Finding> {
    const LONGEST: usize = 300;
    let mut texts = observed.texts();
    let only = texts
        .next()
        .filter(|it| it.text.len() <= LONGEST && texts.next().is_none())?;
    let line = pattern!(r"^((?:Error|ERROR|Erreur)\s?:)[^\n]+\n?$").captures(only.text)?;
    let message = msg!("rule-t-7-unflagged", sign = format!("\"{}\"", &line[1]));
    // Only a convention: such a line may be the tool's data, so it is less sure than a JSON member
    // that reports a failure.
    let finding = observed.finding_at(&only.pointer, message);
    Some(finding.level(Level::Convention))
}

fn wrong_path(evidence: &Evidence, call: ObservedCall, error: &Value) -> Outcome {
    let Some(schema) = call
        .definition(evidence)
        .and_then(|tool| tool.input_schema())
    else {
        return Outcome::holds();
    };
    if call
        .reply
        .request
        .as_ref()
        .is_some_and(|request| request.lost_a_value)
    {
        return Outcome::masked();
    }
    let (schema, none) = (Schema::new(schema), Value::Object(serde_json::Map::new()));
    let arguments = if call.arguments.is_null() {
        &none
    } else {
        call.arguments
    };
    let members = schema.view().members();
    let is_declared = |name: &String| members.iter().any(|member| member.name == name);
    let are_declared = arguments
        .as_object()
        .is_some_and(|it| it.keys().all(is_declared));
    match schema.validate(arguments) {
        Validation::Valid if are_declared => {
            let message = msg!("rule-t-7-protocol-error", code = error["code"].to_string());
            call.reply
                .finding(message)
                .at("/error")
                .level(Level::Convention)
                .into()
        }
        Validation::Unchecked(reason) => Outcome::unjudged(reason),
        _ => Outcome::holds(),
    }
}
