//! Which parts of a value its schema, or their names, say are private.

use serde_json::Value;

use super::MASK;
use super::secrets::is_secret_name;
use crate::schema::pointer::push;
use crate::schema::{Schema, View, is_marked_private};

/// The pointers of the values that are private by their name or by their schema.
pub(super) fn private_fields(value: &Value, schema: Option<&Value>) -> Vec<String> {
    // Most schemas mark nothing, and then no place needs resolving.
    let marks = |schema: &Schema| schema.walk().any(|it| is_marked_private(it.value));
    let view = schema.map(Schema::new).filter(marks).map(|it| it.view());
    let mut search = Search::default();
    search.children(value, view.as_ref(), false);
    search.found
}

#[derive(Default)]
struct Search {
    at: String,
    found: Vec<String>,
}

impl Search {
    /// `named` holds beneath a secret's name, where the structure stays and each value goes.
    fn visit(&mut self, key: &str, value: &Value, parent: Option<&View>, named: bool) {
        let length = self.at.len();
        push(&mut self.at, key);
        let view = parent.map(|parent| parent.child(key));
        let is_marked = view.as_ref().is_some_and(View::is_private);
        if (is_marked && value != MASK && !value.is_null()) || (named && is_maskable(value)) {
            self.found.push(self.at.clone());
        } else {
            self.children(value, view.as_ref(), named);
        }
        self.at.truncate(length);
    }

    fn children(&mut self, value: &Value, view: Option<&View>, named: bool) {
        for (key, member) in value.as_object().into_iter().flatten() {
            self.visit(key, member, view, named || is_secret_name(key));
        }
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            self.visit(&index.to_string(), item, view, named);
        }
    }
}

pub(super) fn is_maskable(value: &Value) -> bool {
    value.is_number()
        || value
            .as_str()
            .is_some_and(|text| !text.is_empty() && text != MASK)
}
