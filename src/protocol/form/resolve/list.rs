//! The items of a list, a tuple or a list of choices.

use serde_json::Value;

use super::{ArgumentSpot, Pass};
use crate::protocol::form::draft::UNTOUCHED;
use crate::protocol::form::{About, Control, FieldPlace};
use crate::protocol::schema::{Shape, Types, View, same_value};

impl<'a> Pass<'a> {
    /// Adds the items' rows. `spot` has their depth, and is live if the list is sent. `row` is the list's own row.
    pub(super) fn list(
        &mut self,
        spot: &ArgumentSpot,
        shape: &Shape<'a>,
        unfolded: bool,
        row: usize,
    ) -> Option<Value> {
        let held = spot.node.items();
        let positions = if unfolded { shape.positions() } else { 0 };
        let is_shown = |index: &usize| held[*index].is_touched() || held[*index].opened;
        let filled = (0..held.len()).rfind(is_shown).map_or(0, |last| last + 1);
        let needed = filled.max(shape.limit("minItems").unwrap_or(0).min(positions));
        let length = filled.max(positions);
        let first_item = self.fields.len();
        let rest = (length > shape.positions()).then(|| View::of_item(shape, usize::MAX));
        let mut sent = Vec::new();
        for index in 0..length {
            let name = index.to_string();
            let place = if index < positions {
                FieldPlace::Position
            } else {
                FieldPlace::Item
            };
            let child = ArgumentSpot {
                required: index < needed,
                ..spot.child(
                    &name,
                    place,
                    held.get(index).unwrap_or(&UNTOUCHED),
                    spot.depth,
                )
            };
            let value = match rest.as_ref().filter(|_| place == FieldPlace::Item) {
                Some(rest) => self.place(child, rest),
                None => self.place(child, &View::of_item(shape, index)),
            };
            // A blank item is a problem, but it keeps its place so that the others keep theirs.
            sent.extend((index < needed).then(|| value.unwrap_or_default()));
        }
        let several = self.several(shape, &sent);
        if several.is_some() {
            self.fields.truncate(first_item);
        } else if length > 0 && length < shape.limit("maxItems").unwrap_or(usize::MAX) {
            let next = View::of_item(shape, length);
            if next.types() != Types::NONE {
                let adder = spot.child("-", FieldPlace::Item, &UNTOUCHED, spot.depth);
                self.fields
                    .push(adder.row(Control::AddItem, About::labelled(next.label())));
            }
        }
        if let Some(field) = self.fields.get_mut(row).filter(|_| row < first_item) {
            field.control = several.unwrap_or(Control::List {
                length,
                unfolded: length > 0,
                tuple: shape.positions() > 0,
            });
        }
        spot.live.then_some(sent.into())
    }

    /// The control of a list of choices, where its items are distinct choices.
    pub(super) fn several(&mut self, shape: &Shape<'a>, items: &[Value]) -> Option<Control> {
        let choices = (shape.positions() == 0).then(|| View::of_item(shape, 0).choices())??;
        let mut ticked = Vec::new();
        for item in items {
            let position = choices
                .iter()
                .position(|choice| same_value(choice.value, item));
            ticked.push(position.filter(|position| !ticked.contains(position))?);
        }
        Some(Control::Several(self.offers.of_choices(choices), ticked))
    }
}
