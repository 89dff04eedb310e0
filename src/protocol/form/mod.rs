//! The form model, shared by the screen and by `call --arg`.
//!
//! A form is a schema and a draft of what the operator entered. After each edit, one pass over both
//! gives the fields to show, the arguments to send and the problems, so the three cannot disagree.
//! The draft knows nothing of the schema, and so survives a change of it.

mod about;
mod draft;
mod edit;
mod field;
mod reading;
mod resolve;
mod undo;

use std::sync::Arc;

use serde_json::Value;

pub use about::About;
pub use field::{Alternative, Control, Field, FieldPlace, FieldState, Offer, Variants};
pub use reading::{read_json, typed_form};

use crate::base::i18n::Message;
use crate::base::text::MASK;
use crate::protocol::schema::{Violation, pointer};
use draft::{Content, DraftNode, ValueOrigin};
use resolve::ResolvedForm;
use undo::History;

#[derive(Clone, Debug)]
pub struct Form {
    schema: Arc<Value>,
    draft: DraftNode,
    resolved: ResolvedForm,
    history: History,
    /// While the whole form is edited as JSON: the text it began with, and the draft behind it.
    before_raw: Option<(String, DraftNode)>,
}

impl Form {
    /// Accepts any JSON as a schema. With no schema, the form has no field and sends `{}`.
    pub fn new(schema: Option<&Value>) -> Self {
        let schema = Arc::new(schema.cloned().unwrap_or(Value::Bool(true)));
        let draft = DraftNode::default();
        Self {
            resolved: resolve::resolve(&schema, &draft),
            schema,
            draft,
            history: History::default(),
            before_raw: None,
        }
    }

    /// The form of an elicitation, where the protocol wants the defaults filled in: the server
    /// will not apply them.
    pub fn for_elicitation(schema: Option<&Value>) -> Self {
        let mut form = Self::new(schema);
        let top = form.fields().iter().filter(|field| field.depth == 0);
        let defaults =
            top.filter_map(|it| Some((it.name.clone(), it.about.default.as_deref()?.clone())));
        form.draft = DraftNode::load(&defaults.collect(), ValueOrigin::Wanted);
        form.refresh();
        form
    }

    /// Keeps the draft under a new schema. A value that no longer has a place shows as a problem.
    pub fn set_schema(&mut self, schema: Option<&Value>) {
        let schema = schema.unwrap_or(&Value::Bool(true));
        if *self.schema != *schema {
            self.schema = Arc::new(schema.clone());
            self.refresh();
        }
    }

    /// The rows to show, parents first.
    pub fn fields(&self) -> &[Field] {
        &self.resolved.fields
    }

    pub fn field(&self, pointer: &str) -> Option<&Field> {
        self.fields().iter().find(|field| field.pointer == pointer)
    }

    /// The row that stands for `pointer`: its own, or else that of its nearest ancestor.
    pub fn row_of(&self, pointer: &str) -> Option<usize> {
        let rows = self.fields().iter().enumerate().rev();
        let around = rows.filter(|(_, field)| pointer::is_within(pointer, &field.pointer));
        around
            .max_by_key(|(_, field)| field.pointer.len())
            .map(|(row, _)| row)
    }

    /// What would be sent, valid or not. `None` only while the raw JSON does not parse.
    pub fn arguments(&self) -> Option<&Value> {
        self.resolved.arguments.as_ref()
    }

    /// The arguments with the value of each secret field masked.
    pub fn masked_arguments(&self) -> Option<Value> {
        let mut arguments = self.arguments()?.clone();
        for secret in &self.resolved.secrets {
            if let Some(value) = arguments.pointer_mut(secret) {
                *value = MASK.into();
            }
        }
        Some(arguments)
    }

    /// Why the call would be refused. Empty if the arguments may be sent.
    pub fn problems(&self) -> &[Violation] {
        &self.resolved.problems
    }

    /// Why the arguments could not be checked. They may still be sent.
    pub fn unchecked(&self) -> Option<&Message> {
        self.resolved.unchecked.as_ref()
    }

    /// Replaces the draft. The form then sends exactly `arguments`, until it is edited.
    pub fn load(&mut self, arguments: &Value) {
        self.replace(DraftNode::load(arguments, ValueOrigin::Exact));
    }

    /// As [`Self::load`], but a required field that is left out gets its default.
    pub fn start_from(&mut self, arguments: &Value) {
        self.replace(DraftNode::load(arguments, ValueOrigin::Loaded));
    }

    /// Sets the members of `given` over what the form holds.
    pub fn overlay(&mut self, given: &Value) {
        let mut merged = self.arguments().cloned().unwrap_or_default();
        match (&mut merged, given) {
            (Value::Object(held), Value::Object(given)) => held.extend(given.clone()),
            _ => merged = given.clone(),
        }
        self.start_from(&merged);
    }

    pub fn reset(&mut self) {
        self.replace(DraftNode::default());
    }

    /// Fills the form with a valid example. Returns false, and changes nothing, if none was found.
    pub fn fill_example(&mut self) -> bool {
        let example = crate::protocol::schema::Schema::new(&self.schema).full_example();
        let example = example.filter(Value::is_object);
        example
            .inspect(|example| self.start_from(example))
            .is_some()
    }

    /// Whether the whole form is one JSON editor.
    pub fn is_raw(&self) -> bool {
        matches!(self.draft.content, Content::Raw(_))
    }

    /// Switches between fields and raw JSON. It fails while the JSON does not parse.
    pub fn toggle_raw(&mut self) -> Result<(), Message> {
        let next = match &self.draft.content {
            Content::Raw(text) => match self.before_raw.clone() {
                Some((untouched, draft)) if untouched == *text => draft,
                _ => DraftNode::load(&read_json(text)?, ValueOrigin::Exact),
            },
            _ => {
                let text = self
                    .arguments()
                    .map(|it| format!("{it:#}"))
                    .unwrap_or_default();
                self.before_raw = Some((text.clone(), self.draft.clone()));
                DraftNode::holding(Content::Raw(text))
            }
        };
        self.replace(next);
        Ok(())
    }

    /// Takes back the last edit, and gives the pointer of its field.
    pub fn undo(&mut self) -> Option<String> {
        let pointer = self.history.undo(&mut self.draft)?;
        self.refresh();
        Some(pointer)
    }

    pub fn redo(&mut self) -> Option<String> {
        let pointer = self.history.redo(&mut self.draft)?;
        self.refresh();
        Some(pointer)
    }

    fn replace(&mut self, draft: DraftNode) {
        self.history.record(&self.draft, "");
        self.draft = draft;
        self.refresh();
    }

    fn refresh(&mut self) {
        self.resolved = resolve::resolve(&self.schema, &self.draft);
    }
}
