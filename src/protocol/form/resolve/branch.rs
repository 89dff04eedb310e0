//! Which branch of a union is in force, and what the branches are called.

use std::sync::Arc;

use serde_json::Value;

use super::{ArgumentSpot, Pass};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::form::Alternative;
use crate::protocol::form::draft::{Content, DraftNode};
use crate::protocol::form::reading::{read, typed_form};
use crate::protocol::schema::{Member, Others, Shape, Type, View, count_nodes};

/// How many visits the validation of one value counts for.
const VALIDATION_WEIGHT: usize = 4;

impl<'a> Pass<'a> {
    /// For a draft that is a list or an object: the branch picked by hand, else the one that its
    /// discriminator names, else the one that its fields fit. `None` where no shape has its type.
    pub(super) fn branch(
        &mut self,
        spot: &ArgumentSpot,
        view: &View<'a>,
        picked: Option<usize>,
    ) -> Option<usize> {
        let is_list = matches!(spot.node.content, Content::List(..));
        let wanted = Some(if is_list { Type::Array } else { Type::Object });
        let shapes = view.shapes().iter().enumerate();
        let mut shapes: Vec<_> = shapes.filter(|(_, it)| it.main_type() == wanted).collect();
        if shapes.iter().any(|(position, _)| picked == Some(*position)) {
            return picked;
        }
        if shapes.len() > 1 {
            self.visits += shapes.len();
            let distances: Vec<_> = shapes
                .iter()
                .map(|(_, it)| distance(spot.node, it))
                .collect();
            let nearest = distances.iter().min().copied();
            let mut distances = distances.into_iter();
            shapes.retain(|_| distances.next() == nearest);
        }
        if shapes.len() > 1 {
            let valid = shapes
                .iter()
                .find(|(_, shape)| self.fits(spot, view, shape));
            let held = |name: &&str| spot.node.members().iter().any(|(it, _)| it == name);
            let missing = |shape: &Shape| shape.required().filter(|it| !held(it)).count();
            let fullest = || shapes.iter().min_by_key(|(_, shape)| missing(shape));
            return valid.or_else(fullest).map(|(position, _)| *position);
        }
        shapes.first().map(|(position, _)| *position)
    }

    /// Whether the draft fits one branch. It resolves the draft under that branch, then undoes the attempt.
    fn fits(&mut self, spot: &ArgumentSpot, view: &View<'a>, shape: &Shape<'a>) -> bool {
        if !self.has_budget() {
            return false;
        }
        let (mark, inside) = (
            self.mark(),
            ArgumentSpot {
                live: true,
                ..spot.clone()
            },
        );
        let value = match spot.node.content {
            Content::List(..) => self.list(&inside, shape, true, usize::MAX),
            _ => self.object(&inside, view, shape),
        };
        // Validation goes over everything beneath, and does so at each level of a deep draft.
        self.visits += value.as_ref().map_or(0, count_nodes) * VALIDATION_WEIGHT;
        let sound = self.has_budget() && !self.has_problems_since(mark);
        let fits = sound && value.is_some_and(|it| !shape.refuses(&it));
        self.rewind(mark);
        fits
    }
}

/// How far the typed members are from a branch: how many contradict one of its choices, how many it refuses, and how
/// many it takes without naming them.
fn distance(node: &DraftNode, shape: &Shape) -> [usize; 3] {
    let mut distance = [0; 3];
    let anywhere = shape.conditional_names();
    for (name, member) in node.members().iter().filter(|(_, it)| it.is_touched()) {
        if !shape.declares(name) && !anywhere.contains(&name.as_str()) {
            distance[if shape.others() == Others::Taken {
                2
            } else {
                1
            }] += 1;
            continue;
        }
        let view = View::of_member(shape, name);
        let value = match &member.content {
            Content::Text(text) => read(text, &view, None).value,
            Content::Literal(value) if !value.is_null() => value.clone(),
            _ => continue,
        };
        let is_closed = view.shapes().iter().all(|it| it.values().is_some());
        let contradicts = is_closed && view.shapes().iter().all(|it| it.refuses(&value));
        distance[0] += usize::from(contradicts);
    }
    distance
}

pub(super) fn alternatives(shapes: &[Shape]) -> Arc<[Alternative]> {
    let alternative = |shape: &Shape| Alternative {
        label: label(shape, shapes),
        main_type: shape.main_type(),
    };
    shapes.iter().map(alternative).collect()
}

/// Names a branch by its title, else by its discriminator's value, else by what sets it apart from its siblings.
fn label(shape: &Shape, siblings: &[Shape]) -> Message {
    if let Some(title) = shape.own_text("title") {
        return Message::verbatim(title);
    }
    if shape.main_type() != Some(Type::Object) {
        return shape.label();
    }
    let constant = |member: &Member| member.view().constant().map(typed_form);
    let members = Member::all_of(shape);
    if let Some(constant) = members.iter().find_map(constant) {
        return Message::verbatim(constant);
    }
    let own_members = shape
        .keywords("properties")
        .filter_map(Value::as_object)
        .count();
    let shares_members = siblings
        .iter()
        .take(2)
        .all(|it| it.label() == shape.label());
    let required: Vec<_> = shape.required().collect();
    match own_members > 0 && shares_members && !required.is_empty() {
        true => msg!("form-variant-with", names = required),
        false => shape.label(),
    }
}
