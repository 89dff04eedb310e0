//! The members of an object, and the entries of a map.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};

use super::{ArgumentSpot, Pass};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::form::draft::{DraftNode, UNTOUCHED, ValueOrigin};
use crate::protocol::form::{About, Control, FieldPlace};
use crate::protocol::schema::{
    Breach, Member, Others, Shape, Type, Types, View, Violation, same_value,
};

/// How often an object's conditions are applied again, since one `if` can bring in the member that the next one tests.
const MOST_ROUNDS: usize = 5;
/// How like a declared name an undeclared one must be for the form to suggest it.
const LIKENESS: f64 = 0.8;

impl<'a> Pass<'a> {
    /// Adds the members' rows. `spot` has their depth, and is live if the object is sent.
    pub(super) fn object(
        &mut self,
        spot: &ArgumentSpot,
        view: &View<'a>,
        shape: &Shape<'a>,
    ) -> Option<Value> {
        let mark = self.mark();
        let mut value = self.members(spot, view, shape);
        let rounds = if shape.is_conditional() {
            MOST_ROUNDS
        } else {
            0
        };
        for round in 0..rounds {
            // A deep draft doubles the work at each conditional level; the outer ones come first.
            if !self.has_budget() && (round > 0 || spot.depth > 1) {
                break;
            }
            self.rewind(mark);
            let next = self.members(spot, view, &shape.given(&value));
            if std::mem::replace(&mut value, next) == value {
                break;
            }
        }
        spot.live.then_some(value)
    }

    fn members(&mut self, spot: &ArgumentSpot, view: &View<'a>, shape: &Shape<'a>) -> Value {
        let held = spot.node.members();
        let nodes: HashMap<_, _> = held.iter().map(|(name, it)| (name.as_str(), it)).collect();
        let declared = Member::all_of(shape);
        let mut sent = Map::new();
        for member in &declared {
            let node = nodes.get(member.name).copied().unwrap_or(&UNTOUCHED);
            let value = self.declared(spot, view, member, node);
            sent.extend(value.map(|value| (member.name.to_owned(), value)));
        }
        let names: HashSet<_> = declared.iter().map(|member| member.name).collect();
        let is_shown = |node: &DraftNode| node.is_touched() || node.opened;
        let extras = held
            .iter()
            .filter(|(name, it)| !names.contains(&**name) && is_shown(it));
        let extras: Vec<_> = extras.collect();
        let elsewhere = if extras.is_empty() {
            Vec::new()
        } else {
            view.members()
        };
        let elsewhere: HashSet<_> = elsewhere.iter().map(|member| member.name).collect();
        let takes_others = takes_others(spot, view, shape, declared.is_empty());
        for (name, node) in extras {
            let place = match elsewhere.contains(name.as_str()) {
                _ if takes_others => FieldPlace::Entry,
                true => FieldPlace::Displaced,
                false => FieldPlace::Undeclared,
            };
            let child = ArgumentSpot {
                required: takes_others,
                live: takes_others,
                ..spot.child(name, place, node, spot.depth)
            };
            if !takes_others && node.is_touched() {
                self.problem(
                    &child.pointer,
                    Breach::Unexpected,
                    refusal(name, place, &declared),
                );
            }
            let member = if takes_others {
                View::of_member(shape, name)
            } else {
                view.anything()
            };
            sent.extend(
                self.place(child, &member)
                    .map(|value| (name.clone(), value)),
            );
        }
        if shape.others() == Others::Taken {
            let about = About::labelled(View::of_other_members(shape).label());
            let adder = ArgumentSpot {
                pointer: format!("{}/~", spot.pointer),
                ..spot.child("", FieldPlace::Entry, &UNTOUCHED, spot.depth)
            };
            self.fields.push(adder.row(Control::AddEntry, about));
        }
        if matches!(
            spot.node.origin(),
            ValueOrigin::Implied | ValueOrigin::Wanted
        ) {
            return sent.into();
        }
        let mut ordered: Map<_, _> = held
            .iter()
            .filter_map(|(name, _)| sent.get_mut(name).map(|value| (name.clone(), value.take())))
            .collect();
        for (name, value) in sent {
            ordered.entry(name).or_insert(value);
        }
        ordered.into()
    }

    fn declared(
        &mut self,
        parent: &ArgumentSpot,
        union: &View<'a>,
        member: &Member<'a>,
        node: &DraftNode,
    ) -> Option<Value> {
        let view = member.view();
        if view.types() == Types::NONE && !node.is_touched() && !member.required {
            return None;
        }
        let spot = ArgumentSpot {
            required: member.required,
            ..parent.child(member.name, FieldPlace::Member, node, parent.depth)
        };
        let row = self.fields.len();
        let value = self.place(spot, &view);
        if union.shapes_of(Type::Object).nth(1).is_some() && view.constant().is_some() {
            self.offer_branches(row, &union.child(member.name), value.as_ref());
        }
        value
    }

    /// A constant that differs from branch to branch becomes the choice that picks one.
    fn offer_branches(&mut self, row: usize, constants: &View<'a>, value: Option<&Value>) {
        let choices = constants.choices().filter(|choices| choices.len() > 1);
        let Some((field, choices)) = self.fields.get_mut(row).zip(choices) else {
            return;
        };
        if value.is_some_and(|value| !choices.iter().any(|it| same_value(it.value, value))) {
            let message = msg!("schema-enum", options = constants.label());
            self.problems
                .push(Violation::new(&field.pointer, Breach::Choice, message));
        }
        field.place = FieldPlace::Discriminator;
        field.control = Control::Choice(self.offers.of_choices(choices));
        field.about.label = Some(constants.label());
    }
}

/// Whether the object takes undeclared members. A schema that names members and is silent on others takes none, as a
/// typo is likelier than an intention. A schema that names no member takes any, unless it is typed at the root.
fn takes_others(spot: &ArgumentSpot, view: &View, shape: &Shape, names_none: bool) -> bool {
    match shape.others() {
        Others::Taken => true,
        Others::Refused => false,
        Others::Unstated if !view.is_whole() => true,
        Others::Unstated => {
            names_none
                && (spot.place != FieldPlace::Root || spot.node.origin() != ValueOrigin::Implied)
        }
    }
}

fn refusal(name: &str, place: FieldPlace, declared: &[Member]) -> Message {
    if place == FieldPlace::Displaced {
        return msg!("form-displaced");
    }
    let likeness = |member: &&Member| strsim::jaro_winkler(name, member.name);
    let comparable = declared
        .iter()
        .take(1_000)
        .filter(|it| it.name.len().max(name.len()) < 100);
    let nearest = comparable.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest.filter(|member| likeness(member) >= LIKENESS) {
        Some(member) => msg!("form-undeclared-near", nearest = member.name),
        None => msg!("form-undeclared"),
    }
}
