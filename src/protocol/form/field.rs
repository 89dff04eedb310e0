//! One row of a form, as plain data.

use std::sync::Arc;

use serde_json::Value;

use super::About;
use crate::base::i18n::Message;
use crate::protocol::schema::{Type, Violation};

#[derive(Clone, Debug)]
pub struct Field {
    /// The field's place in the arguments. A row that adds an item has its list's pointer plus `/-`. One that adds an
    /// entry has its map's plus `/~`, which no member can have, since a name's `~` is escaped.
    pub pointer: String,
    /// A member's name or an item's index; empty for the root.
    pub name: String,
    pub depth: usize,
    pub place: FieldPlace,
    pub control: Control,
    pub state: FieldState,
    /// What an editor starts from: the text as typed, or the value as it would be typed.
    pub text: String,
    pub required: bool,
    pub nullable: bool,
    pub secret: bool,
    /// The alternatives, where the field takes several types or is a union.
    pub variants: Option<Variants>,
    pub about: About,
    /// The first problem at this field, or beneath it where no row is shown.
    pub problem: Option<Violation>,
}

/// What a field is to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldPlace {
    Root,
    Member,
    /// The member whose value picks its parent's branch.
    Discriminator,
    /// A member of a map, named by the operator.
    Entry,
    /// A member that only another branch, or another case of an `if`, declares.
    Displaced,
    Undeclared,
    Item,
    /// A fixed place in a tuple.
    Position,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// A string, a number, or any of several types. The offers are only suggestions.
    Text(Arc<[Offer]>),
    /// A JSON editor, for a free-form schema or a value that does not fit its schema's structure.
    Json,
    Choice(Arc<[Offer]>),
    /// A list of choices, with the positions of those that are ticked, in the list's order.
    Several(Arc<[Offer]>, Vec<usize>),
    /// An object, whose members are the next rows if it is unfolded.
    Object {
        unfolded: bool,
    },
    /// A list, whose items are the next rows. A tuple may be folded.
    List {
        length: usize,
        unfolded: bool,
        tuple: bool,
    },
    /// The row that adds an item to the list above.
    AddItem,
    /// The row that adds a named entry to the map above.
    AddEntry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldState {
    /// Left out of the arguments.
    Unset,
    /// Required and untouched: its default or its constant is sent.
    Defaulted,
    Null,
    Set,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub value: Value,
    pub title: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variants {
    pub alternatives: Arc<[Alternative]>,
    pub current: usize,
    /// The operator picked the current alternative. If false, it follows from what is typed.
    pub by_hand: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    pub label: Message,
    pub main_type: Option<Type>,
}

impl Field {
    /// Whether the field is edited as text.
    pub fn takes_text(&self) -> bool {
        matches!(self.control, Control::Text(_) | Control::Json)
    }

    pub fn is_add_row(&self) -> bool {
        matches!(self.control, Control::AddItem | Control::AddEntry)
    }

    /// Whether the field was named by the operator, and not by the schema.
    pub fn is_renamable(&self) -> bool {
        matches!(self.place, FieldPlace::Entry | FieldPlace::Undeclared) && !self.is_add_row()
    }

    /// Whether removing the field takes its row away.
    pub fn is_removable(&self) -> bool {
        let loose = [
            FieldPlace::Entry,
            FieldPlace::Displaced,
            FieldPlace::Undeclared,
            FieldPlace::Item,
        ];
        loose.contains(&self.place) && !self.is_add_row()
    }
}
