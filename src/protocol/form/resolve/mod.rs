//! The one pass over a schema and a draft that gives the rows, the arguments and the problems.

mod branch;
mod list;
mod object;
mod offers;
mod place;

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::about::Copies;
use super::draft::{Content, DraftNode, UNTOUCHED, ValueOrigin};
use super::reading::read_json;
use super::{About, Control, Field, FieldPlace, FieldState};
use crate::base::i18n::Message;
use crate::protocol::schema::{
    Branches, Breach, Formats, Others, Schema, Shape, Type, Types, Validation, View, Violation,
    pointer,
};

/// After visiting this many places, the form stops unfolding objects and trying branches by itself.
const MOST_VISITS: usize = 6_000;

#[derive(Clone, Debug)]
pub(super) struct ResolvedForm {
    pub fields: Vec<Field>,
    pub arguments: Option<Value>,
    pub problems: Vec<Violation>,
    pub unchecked: Option<Message>,
    pub secrets: Vec<String>,
}

#[derive(Default)]
struct Pass<'a> {
    fields: Vec<Field>,
    /// The problems that validation cannot see, or would word less well.
    problems: Vec<Violation>,
    secrets: Vec<String>,
    /// The branch in force at each union.
    meant: Vec<(String, Shape<'a>)>,
    offers: offers::FieldOffers<'a>,
    copies: Copies,
    visits: usize,
}

/// How far a pass has got, so that an attempt can be taken back.
#[derive(Clone, Copy)]
struct Checkpoint([usize; 4]);

/// One place in the arguments.
#[derive(Clone)]
struct ArgumentSpot<'n> {
    pointer: String,
    name: &'n str,
    place: FieldPlace,
    node: &'n DraftNode,
    depth: usize,
    required: bool,
    /// Whether the parent is sent. If not, this place is only shown.
    live: bool,
    /// Whether the parent's required members get their defaults.
    fills: bool,
    secret: bool,
}

impl<'n> ArgumentSpot<'n> {
    /// A child of this place, whose rows start at `depth`.
    fn child<'c>(
        &self,
        name: &'c str,
        place: FieldPlace,
        node: &'c DraftNode,
        depth: usize,
    ) -> ArgumentSpot<'c> {
        ArgumentSpot {
            pointer: pointer::join(&self.pointer, name),
            name,
            place,
            node,
            depth,
            required: false,
            live: self.live,
            fills: self.node.origin() != ValueOrigin::Exact,
            secret: self.secret,
        }
    }

    fn row(&self, control: Control, about: About) -> Field {
        Field {
            pointer: self.pointer.clone(),
            name: self.name.to_owned(),
            depth: self.depth,
            place: self.place,
            control,
            state: FieldState::Unset,
            text: String::new(),
            required: self.required,
            nullable: false,
            secret: self.secret,
            variants: None,
            about,
            problem: None,
        }
    }
}

pub(super) fn resolve(document: &Value, draft: &DraftNode) -> ResolvedForm {
    let schema = Schema::new(document);
    let mut pass = Pass::default();
    let arguments = match &draft.content {
        Content::Raw(text) => pass.raw(&schema, text),
        _ => pass.root(&schema, draft),
    };
    let mut meant = Branches::default();
    for (place, shape) in &pass.meant {
        meant.mean(place, shape.parts());
    }
    let validate = |value| schema.validate_with(&[document], value, Formats::Asserted, &meant);
    let mut unchecked = None;
    match arguments.as_ref().map(validate) {
        Some(Validation::Invalid(violations)) => pass.add_unless_covered(violations),
        Some(Validation::Unchecked(reason)) => unchecked = Some(reason),
        Some(Validation::Valid) | None => {}
    }
    pass.attach_problems();
    ResolvedForm {
        fields: pass.fields,
        arguments,
        problems: pass.problems,
        unchecked,
        secrets: pass.secrets,
    }
}

/// Whether `value` would be shown as rows under `view`, and not in a JSON editor.
pub(super) fn has_rows(view: &View, value: &Value) -> bool {
    let is_container = value.is_array() || value.is_object();
    is_container
        && view
            .shapes_of(Type::of(value))
            .any(|shape| !is_free_form(shape))
}

/// Whether the shape says nothing of what it holds, so that only JSON can fill it.
fn is_free_form(shape: &Shape) -> bool {
    match shape.main_type() {
        None => true,
        Some(Type::Object) => {
            let takes_anything = || View::of_other_members(shape).types() == Types::ANY;
            !shape.has_members() && shape.others() != Others::Refused && takes_anything()
        }
        Some(_) => false,
    }
}

impl<'a> Pass<'a> {
    fn root(&mut self, schema: &Schema<'a>, draft: &DraftNode) -> Option<Value> {
        let mut view = schema.view();
        if view.shapes_of(Type::Object).next().is_none() {
            // Arguments are an object, whatever the schema says.
            view = schema.view_of(&Value::Bool(true));
        }
        self.place(root_spot(draft), &view)
    }

    /// Raw JSON is judged as the form that it would become.
    fn raw(&mut self, schema: &Schema<'a>, text: &str) -> Option<Value> {
        let arguments = read_json(text);
        match &arguments {
            Ok(value) => drop(self.root(schema, &DraftNode::load(value, ValueOrigin::Exact))),
            Err(message) => self.problem("", Breach::Type, message.clone()),
        }
        self.fields = vec![Field {
            state: FieldState::Set,
            text: text.to_owned(),
            ..root_spot(&UNTOUCHED).row(Control::Json, About::labelled(schema.view().label()))
        }];
        arguments.ok()
    }

    fn problem(&mut self, pointer: &str, breach: Breach, message: Message) {
        self.problems.push(Violation::new(pointer, breach, message));
    }

    fn add_unless_covered(&mut self, violations: Vec<Violation>) {
        let own: HashSet<_> = self.problems.iter().map(|it| it.pointer.clone()).collect();
        let is_new = |it: &Violation| !lineage(&it.pointer).any(|place| own.contains(place));
        self.problems.extend(violations.into_iter().filter(is_new));
    }

    /// Sorts the problems in the order of their rows, and attaches to each row its first problem.
    fn attach_problems(&mut self) {
        if self.problems.is_empty() {
            return;
        }
        let rows = self.fields.iter().enumerate().rev();
        let rows: HashMap<_, _> = rows.map(|(row, it)| (it.pointer.clone(), row)).collect();
        let row_of =
            |it: &Violation| lineage(&it.pointer).find_map(|place| rows.get(place).copied());
        self.problems.sort_by_cached_key(row_of);
        for problem in self.problems.iter().rev() {
            if let Some(field) = row_of(problem).and_then(|row| self.fields.get_mut(row)) {
                field.problem = Some(problem.clone());
            }
        }
    }

    fn has_budget(&self) -> bool {
        self.visits < MOST_VISITS
    }

    fn mark(&self) -> Checkpoint {
        Checkpoint([
            self.fields.len(),
            self.problems.len(),
            self.secrets.len(),
            self.meant.len(),
        ])
    }

    fn has_problems_since(&self, Checkpoint([_, problems, ..]): Checkpoint) -> bool {
        self.problems.len() > problems
    }

    fn rewind(&mut self, Checkpoint([fields, problems, secrets, meant]): Checkpoint) {
        self.fields.truncate(fields);
        self.problems.truncate(problems);
        self.secrets.truncate(secrets);
        self.meant.truncate(meant);
    }
}

fn root_spot(draft: &DraftNode) -> ArgumentSpot<'_> {
    ArgumentSpot {
        pointer: String::new(),
        name: "",
        place: FieldPlace::Root,
        node: draft,
        depth: 0,
        required: true,
        live: true,
        fills: true,
        secret: false,
    }
}

/// A pointer, then those of its ancestors up to the root.
fn lineage(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |it| {
        pointer::split(it).map(|(parent, _)| parent)
    })
}
