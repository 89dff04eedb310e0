//! Chooses the control for one place in the arguments, and works out the value that it sends.

use std::sync::Arc;

use serde_json::Value;

use super::{ArgumentSpot, Pass, is_free_form};
use crate::msg;
use crate::protocol::form::draft::{Content, DraftNode};
use crate::protocol::form::reading::{read, typed_form};
use crate::protocol::form::{About, Control, Field, FieldPlace, FieldState, Offer};
use crate::protocol::schema::{Breach, Shape, Type, Types, View};
use crate::protocol::wire::secrets::is_secret_name;

/// Required objects unfold by themselves only to this depth, since a schema may require itself.
const MOST_UNFOLDED: usize = 8;

impl<'a> Pass<'a> {
    /// Adds the rows of a place, and gives what it sends.
    pub(super) fn place(&mut self, mut spot: ArgumentSpot, view: &View<'a>) -> Option<Value> {
        self.visits += view.shapes().len().max(1);
        let is_scalar =
            |shape: &Shape| is_scalar(shape) && shape.main_type() != Some(Type::Boolean);
        let named_secret = is_secret_name(spot.name) && view.shapes().iter().all(is_scalar);
        if !spot.secret && spot.place != FieldPlace::Root && (view.is_private() || named_secret) {
            spot.secret = true;
            self.secrets.push(spot.pointer.clone());
        }
        let picked = spot.node.variant.filter(|it| *it < view.shapes().len());
        let blank = !spot.node.is_touched();
        let fills = spot.required && spot.live && spot.fills;
        let fills = fills && spot.node.content != Content::Omitted;
        let default = (blank && fills && spot.place != FieldPlace::Root).then(|| default_of(view));
        let default = default.flatten();
        let shape = match &spot.node.content {
            Content::Object(..) | Content::List(..) if !blank => {
                Some(self.branch(&spot, view, picked))
            }
            Content::Text(_) | Content::Literal(_) => None,
            _ if spot.place == FieldPlace::Root => Some(self.branch(&spot, view, picked)),
            _ => blank_container(view, picked).map(Some),
        };
        let value = match shape {
            Some(Some(shape)) if default.is_none() => self.container(&spot, view, shape, fills),
            Some(None) => self.misfit(&spot, view),
            _ => self.single(&spot, view, picked, default),
        };
        let awaited = matches!(
            spot.place,
            FieldPlace::Item | FieldPlace::Entry | FieldPlace::Position
        );
        if value.is_none() && spot.live && spot.required && awaited {
            self.problem(&spot.pointer, Breach::Missing, msg!("form-blank"));
        }
        value
    }

    /// Resolves a place that has no rows beneath it.
    fn single(
        &mut self,
        spot: &ArgumentSpot,
        view: &View<'a>,
        picked: Option<usize>,
        default: Option<Value>,
    ) -> Option<Value> {
        let (mut taker, defaulted) = (picked, default.is_some());
        let value = match &spot.node.content {
            Content::Text(text) => {
                let reading = read(text, view, picked);
                if let Some(problem) = reading.problem {
                    self.problem(&spot.pointer, Breach::Type, problem);
                }
                taker = taker.or(reading.shape);
                Some(reading.value)
            }
            Content::Literal(value) => Some(value.clone()),
            _ => default,
        };
        let shapes = view.shapes();
        let by_type = || {
            shapes
                .iter()
                .position(|it| value.iter().any(|v| it.types().accepts(v)))
        };
        let current = taker
            .or_else(by_type)
            .or_else(|| shapes.iter().position(is_scalar));
        let current = current.unwrap_or(0);
        let is_typed = matches!(spot.node.content, Content::Text(_));
        let held = value.as_ref().filter(|it| !it.is_null());
        let control = match shapes.get(current) {
            Some(shape) if is_container(shape) && !is_typed && (defaulted || held.is_none()) => {
                self.folded(shape, held)
            }
            _ => self.control(view, picked, held),
        };
        let text = match (&spot.node.content, held) {
            (Content::Text(text), _) => text.clone(),
            (_, Some(value)) if control == Control::Json || !view.types().accepts(value) => {
                value.to_string()
            }
            (_, value) => value.map(typed_form).unwrap_or_default(),
        };
        let offers_all = matches!(control, Control::Choice(_)) && picked.is_none();
        let variants = (!offers_all).then(|| self.offers.variants(view, current, picked));
        self.fields.push(Field {
            state: match &value {
                None => FieldState::Unset,
                Some(_) if defaulted => FieldState::Defaulted,
                Some(Value::Null) => FieldState::Null,
                Some(_) => FieldState::Set,
            },
            text,
            nullable: view.is_nullable(),
            variants: variants.flatten(),
            ..spot.row(
                control,
                About::new(view, shapes.get(current), &mut self.copies),
            )
        });
        value
    }

    /// Resolves a list or an object under one of its shapes, with the rows of its children.
    fn container(
        &mut self,
        spot: &ArgumentSpot,
        view: &View<'a>,
        current: usize,
        fills: bool,
    ) -> Option<Value> {
        let shape = view.shapes().get(current)?;
        let is_root = spot.place == FieldPlace::Root;
        let (touched, is_union) = (spot.node.is_touched(), view.shapes().len() > 1);
        let picked = spot.node.variant.filter(|it| *it == current);
        let unfolds = spot.required && spot.depth < MOST_UNFOLDED && self.has_budget();
        let unfolded = is_root || touched || spot.node.opened || unfolds;
        let is_list = shape.main_type() == Some(Type::Array);
        // Nothing says which branch of a blank union is meant, so none gets its defaults.
        let live = is_root || touched || (fills && unfolded && !is_union);
        let row = self.fields.len();
        let has_row = !is_root || is_union;
        if has_row {
            let control = self.folded(shape, None);
            self.fields.push(Field {
                nullable: view.is_nullable(),
                variants: self.offers.variants(view, current, picked),
                ..spot.row(control, About::new(view, Some(shape), &mut self.copies))
            });
        }
        if is_union && live {
            self.meant.push((spot.pointer.clone(), shape.clone()));
        }
        let inside = ArgumentSpot {
            live,
            depth: spot.depth + usize::from(!is_root),
            ..spot.clone()
        };
        let mut value = match is_list {
            true => self.list(&inside, shape, unfolded, row),
            false if unfolded => self.object(&inside, view, shape),
            false => None,
        };
        if value.is_none() && fills {
            value = empty_container(view);
        }
        let as_json = !is_root && is_free_form(shape);
        if as_json {
            self.fields.truncate(row + 1);
        }
        if let Some(field) = self.fields.get_mut(row).filter(|_| has_row) {
            field.state = match value {
                Some(_) if touched => FieldState::Set,
                Some(_) => FieldState::Defaulted,
                None => FieldState::Unset,
            };
            match &mut field.control {
                Control::Object { unfolded: shown } => *shown = unfolded,
                Control::Json => field.text = value.iter().map(Value::to_string).collect(),
                _ => {}
            }
        }
        value
    }

    /// Resolves a list or an object where the schema describes none. It is shown as JSON.
    fn misfit(&mut self, spot: &ArgumentSpot, view: &View<'a>) -> Option<Value> {
        let row = self.fields.len();
        let anything = view.anything();
        let shape = anything.shapes().first()?;
        let inside = ArgumentSpot {
            live: true,
            ..spot.clone()
        };
        let value = match spot.node.content {
            Content::List(..) => self.list(&inside, shape, true, usize::MAX),
            _ => self.object(&inside, view, shape),
        };
        // Arguments that no schema describes still get a row each.
        if spot.place == FieldPlace::Root && !matches!(spot.node.content, Content::List(..)) {
            return value;
        }
        self.fields.truncate(row);
        let literal = DraftNode::holding(Content::Literal(value?));
        self.single(
            &ArgumentSpot {
                node: &literal,
                ..spot.clone()
            },
            view,
            None,
            None,
        )
    }
}

fn is_container(shape: &Shape) -> bool {
    matches!(shape.main_type(), Some(Type::Array | Type::Object)) && shape.values().is_none()
}

fn is_scalar(shape: &Shape) -> bool {
    !is_container(shape)
}

/// The shape that a blank place shows, if it is a list or an object. A scalar shape wins, where the place has one.
fn blank_container(view: &View, picked: Option<usize>) -> Option<usize> {
    let shapes = view.shapes();
    let current = picked
        .or_else(|| shapes.iter().position(is_scalar))
        .unwrap_or(0);
    shapes
        .get(current)
        .is_some_and(is_container)
        .then_some(current)
}

/// The default or constant that a required place sends untouched. A default that its schema refuses is skipped.
pub(super) fn default_of(view: &View) -> Option<Value> {
    let fits = |value: &&Value| match value {
        Value::Null => view.takes_null(),
        _ => view.shapes().iter().any(|shape| !shape.refuses(value)),
    };
    view.keyword("default")
        .filter(fits)
        .or_else(|| view.constant())
        .cloned()
}

/// `[]` or `{}`, where the place takes nothing but lists and objects, and one of them is valid.
fn empty_container(view: &View) -> Option<Value> {
    let empty = |shape: &Shape| match shape.main_type() {
        Some(Type::Array) => Value::Array(Vec::new()),
        _ => Value::Object(Default::default()),
    };
    let shapes = view.shapes().iter();
    shapes.clone().all(is_container).then_some(())?;
    let requires_members = |shape: &Shape| {
        shape.main_type() == Some(Type::Object) && shape.required().next().is_some()
    };
    let mut candidates = shapes.filter(|shape| !requires_members(shape));
    candidates.find_map(|shape| Some(empty(shape)).filter(|it| !shape.refuses(it)))
}

impl<'a> Pass<'a> {
    /// The control of a list or an object whose children have no rows.
    fn folded(&mut self, shape: &Shape<'a>, held: Option<&Value>) -> Control {
        let items = held
            .and_then(Value::as_array)
            .map_or(&[][..], Vec::as_slice);
        match shape.main_type() {
            Some(Type::Array) => self.several(shape, items).unwrap_or(Control::List {
                length: items.len(),
                unfolded: false,
                tuple: shape.positions() > 0,
            }),
            _ if is_free_form(shape) => Control::Json,
            _ => Control::Object { unfolded: false },
        }
    }

    fn control(&mut self, view: &View<'a>, picked: Option<usize>, held: Option<&Value>) -> Control {
        let shapes = picked
            .and_then(|it| view.shapes().get(it..=it))
            .unwrap_or(view.shapes());
        if let Some(choices) = view.choices().filter(|_| picked.is_none()) {
            return Control::Choice(self.offers.of_choices(choices));
        }
        let (offered, closed) = self.offers.of_shapes(shapes);
        let is_structure = held.is_some_and(|value| value.is_array() || value.is_object());
        let takes_only_json = |it: &Shape| is_container(it) || it.main_type().is_none();
        match shapes {
            [] if view.is_nullable() => Control::Choice(Arc::new([Offer {
                value: Value::Null,
                title: None,
            }])),
            _ if view.types() == Types::NONE => Control::Json,
            _ if closed => Control::Choice(offered),
            _ if shapes.iter().all(takes_only_json) => Control::Json,
            _ if is_structure && !shapes.iter().any(is_container) => Control::Json,
            _ => Control::Text(offered),
        }
    }
}
