//! The edits of a form. Each is one step of undo.

use std::mem;

use serde_json::Value;

use super::draft::{Content, DraftNode, ValueOrigin};
use super::reading::{read, takes_empty_text, typed_form};
use super::{Control, FieldPlace, FieldState, Form};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::schema::{Breach, Schema, Type, View, Violation, pointer};

/// The deepest path allowed. Two objects of the protocol wrap the arguments, and the whole must nest under 128.
const MOST_DEPTH: usize = 120;
/// How far past the end of a list an index may point. The items between are then missing.
const WIDEST_GAP: usize = 1_000;

impl Form {
    /// Sets a field from text, as `--arg` does. Text at a list or an object is read as JSON. Empty text is the empty
    /// string where the field takes one, and otherwise unsets the field.
    pub fn set(&mut self, path: &str, text: &str) -> Result<(), Violation> {
        self.history.record(&self.draft, path);
        let outcome = self.at(path, |node, view| {
            node.content = match read(text, view, None).value {
                _ if text.is_empty() && !takes_empty_text(view) => Content::Untouched,
                value if value.is_array() || value.is_object() => {
                    Content::load(&value, ValueOrigin::Loaded)
                }
                _ => Content::Text(text.to_owned()),
            };
        });
        self.refresh();
        outcome.map_err(|message| Violation::new(path, Breach::Unexpected, message))
    }

    /// Sets a field's text after each key typed in its editor. Emptying a field unsets it.
    pub fn type_text(&mut self, path: &str, text: &str) {
        let before = self
            .field(path)
            .map(|it| it.text.clone())
            .unwrap_or_default();
        self.history.record_typing(&self.draft, path, &before, text);
        self.apply(path, |node, _| {
            node.opened |= text.is_empty();
            node.content = match text {
                _ if path.is_empty() => Content::Raw(text.to_owned()),
                "" => Content::Untouched,
                _ => Content::Text(text.to_owned()),
            };
        });
    }

    /// When the operator leaves a field: JSON typed at a list or an object becomes its rows.
    pub fn settle(&mut self, path: &str) {
        if self
            .field(path)
            .is_some_and(|it| it.takes_text() && it.state == FieldState::Set)
        {
            self.apply(path, |node, view| {
                let Content::Text(text) = &node.content else {
                    return;
                };
                let value = read(text, view, node.variant).value;
                if super::resolve::has_rows(view, &value) {
                    node.content = Content::load(&value, ValueOrigin::Loaded);
                }
            });
        }
    }

    /// Sets a value as it is, such as a choice or null.
    pub fn choose(&mut self, path: &str, value: &Value) {
        let picks_branch = self
            .field(path)
            .is_some_and(|it| it.place == FieldPlace::Discriminator);
        self.edit(path, |node, _| {
            node.content = Content::load(value, ValueOrigin::Loaded);
            node.variant = None;
        });
        if let Some((parent, _)) = pointer::split(path) {
            if let Some(node) = self.draft.find_mut(parent).filter(|_| picks_branch) {
                node.variant = None;
                self.refresh();
            }
            self.rehome(parent);
        }
    }

    /// Clears the field, so that a required one goes back to its default. A field that is at its default is left out.
    pub fn unset(&mut self, path: &str) {
        let defaulted = self
            .field(path)
            .is_some_and(|it| it.state == FieldState::Defaulted);
        let is_row_of_its_own = self.field(path).is_some_and(|it| it.is_removable());
        self.edit(path, |node, _| {
            *node = DraftNode::holding(if defaulted {
                Content::Omitted
            } else {
                Content::Untouched
            });
            node.opened = is_row_of_its_own;
        });
    }

    /// Sets `""`, `[]` or `{}` on purpose. Returns false where the field takes none of them.
    pub fn set_empty(&mut self, path: &str) -> bool {
        let empty = match self.field(path).map(|field| &field.control) {
            Some(Control::List { .. } | Control::Several(..)) => Value::Array(Vec::new()),
            Some(Control::Object { .. }) => Value::Object(Default::default()),
            Some(Control::Text(_) | Control::Json) if !path.is_empty() => {
                let schema = Schema::new(&self.schema);
                let view = pointer::segments(path).fold(schema.view(), |it, name| it.child(&name));
                match view.shapes_of(Type::Object).next() {
                    _ if takes_empty_text(&view) => Value::from(""),
                    Some(_) => Value::Object(Default::default()),
                    None => return false,
                }
            }
            _ => return false,
        };
        self.edit(path, |node, _| {
            node.content = Content::load(&empty, ValueOrigin::Wanted)
        });
        true
    }

    /// Shows or hides the rows of an object or a tuple that holds nothing. It sets nothing, except
    /// that a default which was being sent is spread over the rows.
    pub fn toggle_fold(&mut self, path: &str) {
        let default = self.sent_default(path);
        self.edit(path, |node, _| match default {
            Some(default) => node.content = Content::load(&default, ValueOrigin::Loaded),
            None => node.opened = !node.opened,
        });
    }

    /// Picks an alternative by hand, or with `None` lets what is typed decide.
    pub fn pick(&mut self, path: &str, variant: Option<usize>) {
        let variants = self.field(path).and_then(|field| field.variants.as_ref());
        let picked = variants
            .zip(variant)
            .and_then(|(all, at)| all.alternatives.get(at));
        let wanted = picked.map(|alternative| alternative.main_type);
        let discriminators = self.children(path, FieldPlace::Discriminator);
        self.edit(path, |node, _| {
            node.variant = variant;
            let Some(wanted) = wanted else {
                return;
            };
            node.content = match (mem::take(&mut node.content), wanted) {
                (Content::Object(mut members, _), Some(Type::Object)) => {
                    members.retain(|(name, _)| !discriminators.contains(name));
                    Content::Object(members, ValueOrigin::Wanted)
                }
                (list @ Content::List(..), Some(Type::Array)) => list,
                (_, Some(Type::Object)) => Content::Object(Vec::new(), ValueOrigin::Wanted),
                (_, Some(Type::Array)) => Content::List(Vec::new(), ValueOrigin::Wanted),
                (Content::Literal(Value::Null), _) => Content::Untouched,
                (Content::Literal(value), _) => Content::Text(typed_form(&value)),
                (text @ Content::Text(_), _) => text,
                _ => Content::Untouched,
            };
        });
        self.rehome(path);
    }

    /// Adds a blank item at the end of a list, and gives its pointer.
    pub fn add_item(&mut self, list: &str) -> Option<String> {
        let Control::List { length, .. } = self.field(list)?.control else {
            return None;
        };
        let default = self.sent_default(list);
        let item = pointer::join(list, &length.to_string());
        self.edit(list, |node, _| match (default, &node.content) {
            (Some(default), _) => node.content = Content::spread(&default, ValueOrigin::Loaded),
            (None, Content::List(..)) => {}
            (None, _) => node.content = Content::List(Vec::new(), ValueOrigin::Implied),
        });
        self.apply(&item, |node, _| node.opened = true);
        Some(item)
    }

    /// Adds a blank entry to a map, or finds the one of that name, and gives its pointer.
    pub fn add_entry(&mut self, map: &str, name: &str) -> String {
        let entry = pointer::join(map, name);
        self.edit(map, |node, _| {
            if !matches!(node.content, Content::Object(..)) {
                node.content = Content::Object(Vec::new(), ValueOrigin::Implied);
            }
        });
        self.apply(&entry, |node, _| node.opened = true);
        entry
    }

    /// Moves a member's value to another name, and gives its new pointer. It fails if that name holds a value.
    pub fn rename(&mut self, path: &str, name: &str) -> Result<String, Message> {
        let Some((parent, old)) = pointer::split(path).filter(|(_, old)| old != name) else {
            return Ok(path.to_owned());
        };
        let renamed = pointer::join(parent, name);
        if self
            .draft
            .find_mut(&renamed)
            .is_some_and(|it| it.is_touched())
        {
            return Err(msg!("form-name-taken", name = name));
        }
        self.history.record(&self.draft, path);
        self.apply(parent, |node, _| {
            if let Content::Object(members, _) = &mut node.content {
                members.retain(|(known, _)| known != name);
                if let Some((known, _)) = members.iter_mut().find(|(known, _)| *known == old) {
                    name.clone_into(known);
                }
            }
        });
        Ok(renamed)
    }

    /// Takes an item or a member away, with its row if that is not in the schema.
    pub fn remove(&mut self, path: &str) {
        let Some((parent, last)) = pointer::split(path) else {
            return;
        };
        self.history.record(&self.draft, path);
        match self.draft.find_mut(parent).map(|node| &mut node.content) {
            Some(Content::Object(members, _)) => members.retain(|(name, _)| *name != last),
            Some(Content::List(items, _)) => {
                if let Some(index) = pointer::index(&last).filter(|it| *it < items.len()) {
                    items.remove(index);
                }
            }
            _ => {}
        }
        self.refresh();
    }

    /// Swaps an item with its neighbour, and gives its new pointer.
    pub fn move_item(&mut self, path: &str, upward: bool) -> Option<String> {
        let (list, last) = pointer::split(path)?;
        let from = pointer::index(&last)?;
        let to = if upward {
            from.checked_sub(1)?
        } else {
            from + 1
        };
        let target = pointer::join(list, &to.to_string());
        let is_item = |it: &str| {
            self.field(it)
                .is_some_and(|it| it.place == FieldPlace::Item)
        };
        (is_item(path) && is_item(&target)).then_some(())?;
        self.edit(list, |node, _| match &mut node.content {
            Content::List(items, _) if from.max(to) < items.len() => items.swap(from, to),
            _ => {}
        });
        Some(target)
    }

    /// Ticks or unticks one of the offers of a list of choices.
    pub fn tick(&mut self, path: &str, offer: usize) {
        let Some(Control::Several(offers, ticked)) = self.field(path).map(|it| &it.control) else {
            return;
        };
        let kept = ticked.iter().filter(|it| **it != offer);
        let added = Some(&offer).filter(|it| !ticked.contains(it));
        let values = kept.chain(added).filter_map(|it| offers.get(*it));
        let items = values
            .map(|it| DraftNode::load(&it.value, ValueOrigin::Loaded))
            .collect();
        self.edit(path, |node, _| {
            node.content = Content::List(items, ValueOrigin::Implied)
        });
    }

    fn sent_default(&self, path: &str) -> Option<Value> {
        let field = self
            .field(path)
            .filter(|it| it.state == FieldState::Defaulted)?;
        field.about.default.as_deref().cloned()
    }

    /// After a change of branch, parks the members of other branches and restores those parked for this one.
    fn rehome(&mut self, path: &str) {
        if let Some(DraftNode {
            content: Content::Object(members, _),
            parked,
            ..
        }) = self
            .draft
            .find_mut(path)
            .filter(|node| !node.parked.is_empty())
        {
            parked.retain(|(name, _)| !members.iter().any(|(other, _)| other == name));
            members.append(parked);
            self.refresh();
        }
        let displaced = self.children(path, FieldPlace::Displaced);
        if let Some(DraftNode {
            content: Content::Object(members, _),
            parked,
            ..
        }) = self.draft.find_mut(path).filter(|_| !displaced.is_empty())
        {
            parked.extend(members.extract_if(.., |(name, _)| displaced.contains(name)));
            self.refresh();
        }
    }

    fn children(&self, path: &str, place: FieldPlace) -> Vec<String> {
        let is_child = |child: &str| pointer::split(child).is_some_and(|(it, _)| it == path);
        let found = self
            .fields()
            .iter()
            .filter(|it| it.place == place && is_child(&it.pointer));
        found.map(|field| field.name.clone()).collect()
    }

    fn edit(&mut self, path: &str, change: impl FnOnce(&mut DraftNode, &View)) {
        self.history.record(&self.draft, path);
        self.apply(path, change);
    }

    fn apply(&mut self, path: &str, change: impl FnOnce(&mut DraftNode, &View)) {
        // A row's pointer is always valid, so this fails only at the limit on nesting.
        if self.at(path, change).is_ok() {
            self.refresh();
        }
    }

    /// Changes the node at `path`, after making the lists and objects on the way to it.
    fn at(
        &mut self,
        path: &str,
        change: impl FnOnce(&mut DraftNode, &View),
    ) -> Result<(), Message> {
        if pointer::segments(path).count() > MOST_DEPTH {
            return Err(msg!("form-too-deep", limit = MOST_DEPTH));
        }
        let schema = Schema::new(&self.schema);
        let (mut node, mut view) = (&mut self.draft, schema.view());
        for (depth, segment) in pointer::segments(path).enumerate() {
            open(node, &view, &segment, depth == 0);
            let mut segment = segment.into_owned();
            node = match &mut node.content {
                Content::List(items, _) => {
                    if segment == "-" {
                        segment = items.len().to_string();
                    }
                    item(items, &segment)?
                }
                Content::Object(members, _) => member(members, &segment)?,
                _ => return Err(msg!("form-no-children")),
            };
            view = view.child(&segment);
        }
        change(node, &view);
        Ok(())
    }
}

/// Makes `node` a list or an object, if it may be one, keeping any JSON that it held.
fn open(node: &mut DraftNode, view: &View, segment: &str, is_root: bool) {
    let held = match &node.content {
        Content::List(..) | Content::Object(..) => return,
        Content::Literal(value) => Some(value.clone()),
        Content::Text(text) | Content::Raw(text) => Some(read(text, view, node.variant).value),
        Content::Untouched | Content::Omitted => None,
    };
    if let Some(held) = held.filter(|it| it.is_array() || it.is_object()) {
        node.content = Content::spread(&held, ValueOrigin::Loaded);
        return;
    }
    let takes = |wanted| view.shapes_of(wanted).next().is_some();
    let untyped = view
        .shapes()
        .iter()
        .any(|shape| shape.main_type().is_none());
    let is_list = match pointer::index(segment) {
        _ if is_root => false,
        _ if takes(Type::Array) && !takes(Type::Object) => true,
        Some(index) => takes(Type::Array) || (untyped && index == 0),
        // Where a map is wanted, `-` is a key like any other.
        None => segment == "-" && !takes(Type::Object) && untyped,
    };
    if is_list {
        node.content = Content::List(Vec::new(), ValueOrigin::Implied);
    } else if is_root || untyped || takes(Type::Object) {
        node.content = Content::Object(Vec::new(), ValueOrigin::Implied);
    }
}

fn item<'a>(items: &'a mut Vec<DraftNode>, segment: &str) -> Result<&'a mut DraftNode, Message> {
    let bad_index = msg!("form-bad-index", next = items.len().to_string());
    let index = pointer::index(segment).filter(|index| *index <= items.len() + WIDEST_GAP);
    let index = index.ok_or_else(|| bad_index.clone())?;
    items.resize_with(items.len().max(index + 1), DraftNode::default);
    items.get_mut(index).ok_or(bad_index)
}

fn member<'a>(
    members: &'a mut Vec<(String, DraftNode)>,
    name: &str,
) -> Result<&'a mut DraftNode, Message> {
    if !members.iter().any(|(known, _)| known == name) {
        members.push((name.to_owned(), DraftNode::default()));
    }
    let found = members.iter_mut().find(|(known, _)| known == name);
    found.map(|(_, node)| node).ok_or(msg!("form-no-children"))
}
