//! The calls that probe one tool: a valid one, then the same with one thing changed.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use crate::base::i18n::Message;
use crate::judge::rules::Evidence;
use crate::judge::rules::evidence::{BAD_CURSOR, Probe, UNKNOWN_NAME};
use crate::judge::rules::patterns::paging::Paging;
use crate::judge::rules::patterns::{listing, locales};
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::schema::{Member, Others, Schema, Validation};

/// Arguments that are known to suit a tool.
#[derive(Clone, Debug, Default)]
pub struct Examples(HashMap<String, Vec<Value>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentSource {
    SavedCall,
    EvalCase,
    Generated,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProbePlan {
    pub tool: Arc<Tool>,
    /// Where the valid arguments came from. `None`, with no calls, if none could be had.
    pub source: Option<ArgumentSource>,
    /// The valid call comes first.
    pub calls: Vec<(Probe, Value)>,
    /// The argument that takes a page's cursor, for [`Probe::NextPage`].
    pub cursor_argument: Option<String>,
}

impl Examples {
    pub fn new(saved_calls: Vec<(String, Value)>) -> Self {
        let mut examples = Self::default();
        for (tool, arguments) in saved_calls {
            examples.0.entry(tool).or_default().push(arguments);
        }
        examples
    }

    fn valid_for(
        &self,
        evidence: &Evidence,
        name: &str,
        schema: &Schema,
    ) -> Option<(ArgumentSource, Map<String, Value>)> {
        let saved = self.0.get(name).into_iter().flatten();
        let suite = evidence.project.as_ref().and_then(|it| it.evals.read());
        let case = suite.and_then(|suite| suite.input_for(name));
        let mut known = (saved.map(|it| (ArgumentSource::SavedCall, it)))
            .chain(case.map(|it| (ArgumentSource::EvalCase, it)));
        let known = known.find(|(_, it)| !matches!(schema.validate(it), Validation::Invalid(_)));
        let (source, arguments) = match known {
            Some((source, arguments)) => (source, arguments.clone()),
            None => (ArgumentSource::Generated, schema.example()?),
        };
        Some((source, arguments.as_object()?.clone()))
    }
}

impl ArgumentSource {
    pub fn message(self) -> Message {
        match self {
            Self::SavedCall => msg!("probe-from-saved"),
            Self::EvalCase => msg!("probe-from-eval"),
            Self::Generated => msg!("probe-from-schema"),
        }
    }
}

impl ProbePlan {
    pub fn new(evidence: &Evidence, tool: &Arc<Tool>, examples: &Examples) -> Self {
        let mut plan = Self {
            tool: Arc::clone(tool),
            source: None,
            calls: Vec::new(),
            cursor_argument: None,
        };
        let schema = tool
            .input_schema()
            .filter(|it| it.is_object())
            .map(Schema::new);
        let valid = tool.name().zip(schema.as_ref());
        let valid = valid.and_then(|(name, schema)| examples.valid_for(evidence, name, schema));
        let (Some(schema), Some((source, valid))) = (schema, valid) else {
            return plan;
        };
        plan.source = Some(source);
        plan.calls.push((Probe::Valid, valid.clone().into()));
        plan.calls.extend(invalid_calls(&schema, &valid));
        let declared = evidence.declarations(tool);
        if listing::of(tool, &declared).is_ok() {
            plan.add_pages(Paging::of(tool, &declared), &valid);
        }
        for locale in locales::taken_by(tool) {
            let arguments = with(&valid, locales::ARGUMENT, locale.into());
            plan.calls
                .push((Probe::Locale(locale.to_owned()), arguments));
        }
        plan
    }

    fn add_pages(&mut self, paging: Paging, valid: &Map<String, Value>) {
        if let Some(cursor) = paging.cursor_argument {
            self.calls
                .push((Probe::BadCursor, with(valid, cursor, BAD_CURSOR.into())));
            self.cursor_argument = Some(cursor.to_owned());
        }
        if let Some(size) = paging.size_argument {
            self.calls
                .push((Probe::SizeOne, with(valid, size, 1.into())));
            let above = paging
                .maximum
                .map(|most| (Probe::SizeAbove(most), with(valid, size, (most + 1).into())));
            self.calls.extend(above);
        }
    }
}

fn invalid_calls(schema: &Schema, valid: &Map<String, Value>) -> Vec<(Probe, Value)> {
    let view = schema.view();
    let mut members = view.members();
    members.sort_by_key(|member| !member.required);
    let is_invalid = |(_, arguments): &(Probe, Value)| {
        matches!(schema.validate(arguments), Validation::Invalid(_))
    };

    let is_open = view.shapes().iter().any(|it| it.others() == Others::Taken);
    let undeclared = (!is_open).then(|| {
        (
            Probe::Undeclared,
            with(valid, UNKNOWN_NAME, Probe::UNDECLARED_VALUE.into()),
        )
    });
    // A server may rightly fill in a default, even for a required argument.
    let required = members
        .iter()
        .filter(|it| it.required && it.view().keyword("default").is_none());
    let mut missing = required.map(|member| {
        let mut arguments = valid.clone();
        arguments.shift_remove(member.name);
        (Probe::Missing(member.name.to_owned()), arguments.into())
    });
    let mut mistyped = members.iter().filter_map(|member| {
        Some((
            Probe::Mistyped(member.name.to_owned()),
            with(valid, member.name, wrong_value(member)?),
        ))
    });
    [
        undeclared,
        missing.find(is_invalid),
        mistyped.find(is_invalid),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// A value of the wrong type that no lenient validator would convert, as many turn `"1"` into `1` and back.
fn wrong_value(member: &Member) -> Option<Value> {
    let types = member.view().types();
    let candidates = [
        json!("not-this-type"),
        json!({"not": "this-type"}),
        json!(0.5),
    ];
    candidates.into_iter().find(|value| !types.accepts(value))
}

pub fn with(arguments: &Map<String, Value>, name: &str, value: Value) -> Value {
    let mut arguments = arguments.clone();
    arguments.insert(name.to_owned(), value);
    arguments.into()
}
