//! The values and the variants that fields offer. Fields that refer to one definition share them.

use std::collections::HashMap;
use std::ptr;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use super::branch::alternatives;
use crate::protocol::form::{Alternative, Offer, Variants};
use crate::protocol::schema::{Choice, FEWEST_SHARED, Shape, Type, View};

/// Caches keyed by address. Each entry keeps its source alive, so that nothing else can take that address.
#[derive(Default)]
pub(super) struct FieldOffers<'a> {
    of_choices: HashMap<*const Choice<'a>, Made<Rc<[Choice<'a>]>, Offer>>,
    of_lists: HashMap<Vec<*const &'a Value>, Made<Vec<OfferedValues<'a>>, Offer>>,
    of_unions: HashMap<*const Shape<'a>, Made<View<'a>, Alternative>>,
}

/// A part of the schema, and what was made from it.
type Made<Source, Item> = (Source, Arc<[Item]>);
type OfferedValues<'a> = Rc<[&'a Value]>;

impl<'a> FieldOffers<'a> {
    pub fn of_choices(&mut self, choices: Rc<[Choice<'a>]>) -> Arc<[Offer]> {
        let offer = |choice: &Choice| Offer {
            value: choice.value.clone(),
            title: choice.title.map(str::to_owned),
        };
        let known = self.of_choices.entry(choices.as_ptr()).or_insert_with(|| {
            let offers = choices.iter().map(offer).collect();
            (choices, offers)
        });
        Arc::clone(&known.1)
    }

    /// The values that any of `shapes` lists, and whether every shape takes only listed values.
    pub fn of_shapes(&mut self, shapes: &[Shape<'a>]) -> (Arc<[Offer]>, bool) {
        let listed = |shape: &Shape<'a>| {
            let booleans = || OfferedValues::from([&Value::Bool(true), &Value::Bool(false)]);
            let is_boolean = || shape.types() == Type::Boolean.into();
            shape.values().or_else(|| is_boolean().then(booleans))
        };
        let lists: Vec<_> = shapes.iter().filter_map(listed).collect();
        let is_closed = lists.len() == shapes.len();
        let identity = |list: &OfferedValues<'a>| match list.len() {
            ..FEWEST_SHARED => list.iter().map(|it| ptr::from_ref(*it).cast()).collect(),
            _ => vec![list.as_ptr()],
        };
        let key = lists.iter().flat_map(identity).collect();
        let known = self.of_lists.entry(key).or_insert_with(|| {
            let values = lists.iter().flat_map(|list| list.iter().copied().cloned());
            let offers = values.map(|value| Offer { value, title: None }).collect();
            (lists, offers)
        });
        (Arc::clone(&known.1), is_closed)
    }

    /// The alternatives to pick from. `None` where the place has only one shape.
    pub fn variants(
        &mut self,
        view: &View<'a>,
        current: usize,
        picked: Option<usize>,
    ) -> Option<Variants> {
        let shapes = Some(view.shapes()).filter(|shapes| shapes.len() > 1)?;
        let known = self.of_unions.entry(shapes.as_ptr());
        let known = known.or_insert_with(|| (view.clone(), alternatives(shapes)));
        Some(Variants {
            alternatives: Arc::clone(&known.1),
            current,
            by_hand: picked.is_some(),
        })
    }
}
