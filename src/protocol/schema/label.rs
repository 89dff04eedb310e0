//! Short names for what a schema accepts: `north | south`, `list of {isbn, quantity}`.

use serde_json::Value;

use super::wording::{LONGEST_LITERAL, MOST_NAMED, either, literals};
use super::{Shape, Type, Types, View};
use crate::base::i18n::Message;
use crate::base::text::fit;
use crate::msg;

const MOST_NESTING: usize = 2;

impl View<'_> {
    pub fn label(&self) -> Message {
        self.label_within(MOST_NESTING)
    }

    /// The label to use inside another, bracketed so that `list of (text | null)` is not read as a list or null.
    fn grouped_label(&self, nesting: usize) -> Message {
        let label = self.label_within(nesting);
        let is_one = self.shapes().len() + usize::from(self.is_nullable()) < 2;
        if is_one {
            label
        } else {
            msg!("schema-label-group", label = label)
        }
    }

    fn label_within(&self, nesting: usize) -> Message {
        let mut labels: Vec<Message> = Vec::new();
        if let Some(choices) = self.choices() {
            labels.push(literals(choices.iter().map(|it| it.value)));
        } else {
            // The shapes of a wide union get the short form, which also bounds the work.
            let nesting = if self.shapes().len() > 3 {
                nesting.min(1)
            } else {
                nesting
            };
            for shape in self.shapes().iter().take(MOST_NAMED) {
                let label = shape.label_within(nesting);
                if !labels.contains(&label) {
                    labels.push(label);
                }
            }
            labels.extend((self.shapes().len() > MOST_NAMED).then(|| Message::verbatim("…")));
        }
        labels.extend((self.is_nullable() && !self.takes_anything()).then(|| Type::Null.label()));
        either(labels)
    }
}

impl Shape<'_> {
    pub fn label(&self) -> Message {
        self.label_within(MOST_NESTING)
    }

    fn label_within(&self, nesting: usize) -> Message {
        if let Some(values) = self.values() {
            return literals(values.iter().copied());
        }
        match (self.main_type(), nesting.checked_sub(1)) {
            (None, _) => msg!("schema-label-any"),
            (Some(Type::Array), Some(nesting)) => self.list_label(nesting),
            (Some(Type::Object), Some(nesting)) => self.object_label(nesting),
            (Some(Type::String), _) => match self.keyword("format").and_then(Value::as_str) {
                Some(format) => msg!("schema-label-format", format = fit(format, LONGEST_LITERAL)),
                None => Type::String.label(),
            },
            (Some(other), _) => other.label(),
        }
    }

    fn list_label(&self, nesting: usize) -> Message {
        if self.positions() > 0 {
            let shown = 0..self.positions().min(MOST_NAMED);
            let positions: Vec<_> = shown
                .map(|it| View::of_item(self, it).label_within(0))
                .collect();
            return msg!("schema-label-tuple", items = positions);
        }
        let items = View::of_item(self, 0);
        match items.shapes() {
            [only] if only.main_type().is_none() => Type::Array.label(),
            _ => {
                let items = items.grouped_label(nesting);
                msg!("schema-label-list-of", kind = kind(&items), items = items)
            }
        }
    }

    fn object_label(&self, nesting: usize) -> Message {
        let members: Vec<_> = self.member_names().take(MOST_NAMED + 1).collect();
        if !members.is_empty() {
            let shown = members.iter().take(MOST_NAMED);
            let mut names: Vec<_> = shown.map(|it| fit(it, LONGEST_LITERAL)).collect();
            names.extend((members.len() > MOST_NAMED).then_some("…".into()));
            return msg!("schema-label-members", names = names);
        }
        let values = View::of_other_members(self);
        match values.types() {
            Types::ANY | Types::NONE => Type::Object.label(),
            _ => {
                let values = values.grouped_label(nesting);
                msg!("schema-label-map-of", kind = kind(&values), values = values)
            }
        }
    }
}

/// The kind of item that a label names. French needs it: « liste d’entiers », but « liste de textes ».
fn kind(label: &Message) -> &str {
    label.id.trim_start_matches("schema-label-")
}
