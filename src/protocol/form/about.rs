//! What a field says of itself: description, type, bounds, default and examples.

use std::collections::HashMap;
use std::ptr;
use std::sync::Arc;

use serde_json::Value;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::schema::{Shape, Type, View};

const MOST_EXAMPLES: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct About {
    pub title: Option<Arc<str>>,
    pub description: Option<Arc<str>>,
    /// A short name for the field's type. A row that adds an item or an entry has the type of what it adds.
    pub label: Option<Message>,
    pub bounds: Vec<Message>,
    pub default: Option<Arc<Value>>,
    pub examples: Vec<Arc<Value>>,
    pub deprecated: bool,
    pub takes_string: bool,
}

/// One copy of each text and value of a schema, by its address, however many fields refer to it.
#[derive(Default)]
pub(super) struct Copies {
    texts: HashMap<*const Value, Arc<str>>,
    values: HashMap<*const Value, Arc<Value>>,
}

impl Copies {
    fn text(&mut self, value: Option<&Value>) -> Option<Arc<str>> {
        let (text, copy) = (value?.as_str()?, self.texts.entry(ptr::from_ref(value?)));
        Some(Arc::clone(copy.or_insert_with(|| text.into())))
    }

    fn value(&mut self, value: &Value) -> Arc<Value> {
        let copy = self.values.entry(ptr::from_ref(value));
        Arc::clone(copy.or_insert_with(|| value.clone().into()))
    }
}

impl About {
    /// `shape` is the alternative in force, if the place takes any.
    pub(super) fn new(view: &View, shape: Option<&Shape>, copies: &mut Copies) -> Self {
        let keyword = |name| view.keyword(name).or_else(|| shape?.keyword(name));
        let examples = keyword("examples")
            .and_then(Value::as_array)
            .into_iter()
            .flatten();
        let examples = examples.chain(keyword("example")).take(MOST_EXAMPLES);
        Self {
            title: copies.text(keyword("title")),
            description: copies.text(keyword("description")),
            label: Some(view.label()),
            bounds: shape.map(bounds).unwrap_or_default(),
            default: view.keyword("default").map(|it| copies.value(it)),
            examples: examples.map(|it| copies.value(it)).collect(),
            takes_string: view.types().contains(Type::String),
            deprecated: keyword("deprecated") == Some(&Value::Bool(true)),
        }
    }

    pub(super) fn labelled(label: Message) -> Self {
        Self {
            label: Some(label),
            ..Self::default()
        }
    }
}

fn bounds(shape: &Shape) -> Vec<Message> {
    let number = |keyword| shape.keyword(keyword).and_then(Value::as_number);
    let flagged = |keyword| shape.keyword(keyword) == Some(&Value::Bool(true));
    let signs = [
        (
            "minimum",
            if flagged("exclusiveMinimum") {
                ">"
            } else {
                "≥"
            },
        ),
        ("exclusiveMinimum", ">"),
        (
            "maximum",
            if flagged("exclusiveMaximum") {
                "<"
            } else {
                "≤"
            },
        ),
        ("exclusiveMaximum", "<"),
    ];
    let compare = |(keyword, sign)| Some(Message::verbatim(format!("{sign} {}", number(keyword)?)));
    let mut bounds: Vec<_> = signs.into_iter().filter_map(compare).collect();
    let range = |least, most| match (shape.limit(least).filter(|it| *it > 0), shape.limit(most)) {
        (Some(least), Some(most)) if least == most => Some(msg!("verbatim", text = most)),
        (Some(least), Some(most)) => Some(msg!("form-range", least = least, most = most)),
        (Some(least), None) => Some(msg!("form-at-least", least = least)),
        (None, most) => most.map(|most| msg!("form-at-most", most = most)),
    };
    let pattern = shape.keyword("pattern").and_then(Value::as_str);
    let others = [
        number("multipleOf").map(|step| msg!("form-bound-multiple", step = step.as_str())),
        range("minLength", "maxLength").map(|range| msg!("form-bound-length", range = range)),
        range("minItems", "maxItems").map(|range| msg!("form-bound-items", range = range)),
        range("minProperties", "maxProperties").map(|it| msg!("form-bound-members", range = it)),
        flagged("uniqueItems").then(|| msg!("form-bound-unique")),
        pattern.map(|pattern| msg!("form-bound-pattern", pattern = pattern)),
    ];
    bounds.extend(others.into_iter().flatten());
    bounds
}
