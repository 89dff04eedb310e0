//! A resource, a template or a prompt, and the request that it leads to.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use crate::protocol::catalog::translation::TextOwner;
use crate::protocol::catalog::{List, prompt, uri_template};
use crate::protocol::json::Parsed;
use crate::sources::session::Request;

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub list: List,
    /// The entry as it was served, even if it is malformed.
    pub entry: Arc<Parsed>,
}

impl Item {
    /// The name of the member by which the server identifies this item.
    pub fn key_member(&self) -> &'static str {
        match self.list {
            List::Resources => "uri",
            List::Templates => "uriTemplate",
            List::Prompts | List::Tools => "name",
        }
    }

    /// `None` for a malformed entry, which cannot be asked for.
    pub fn key(&self) -> Option<&str> {
        self.text(self.key_member())
    }

    pub fn subject(&self) -> TextOwner<'_> {
        TextOwner::entry(self.list, &self.entry)
    }

    pub fn name(&self) -> Option<&str> {
        self.text("name").or_else(|| self.key())
    }

    pub fn text(&self, member: &str) -> Option<&str> {
        self.entry[member].as_str()
    }

    /// A schema for the item's arguments or variables, which are all strings. `None` if it has none.
    pub fn schema(&self) -> Option<Value> {
        let (mut properties, mut required) = (Map::new(), Vec::new());
        let mut declare = |name: &str, is_required: bool, about: &Value| {
            let words = ["title", "description"].into_iter();
            let words = words.filter_map(|key| Some((key, about[key].as_str()?)));
            let schema = Value::from_iter(words.chain([("type", "string")]));
            let is_new = properties.insert(name.to_owned(), schema).is_none();
            required.extend((is_new && is_required).then(|| name.to_owned()));
        };
        if self.list == List::Templates {
            for variable in uri_template::variables(self.key()?) {
                declare(variable.name, !variable.is_optional, &Value::Null);
            }
        } else if self.list == List::Prompts {
            for (name, is_required, argument) in prompt::arguments(&self.entry) {
                declare(name, is_required, argument);
            }
        }
        let has_any = !properties.is_empty();
        has_any.then(|| json!({"type": "object", "properties": properties, "required": required}))
    }

    /// The address to read. A prompt has none.
    pub fn uri(&self, arguments: &Value) -> Option<String> {
        match self.list {
            List::Resources => self.key().map(str::to_owned),
            List::Templates => Some(uri_template::expand(self.key()?, arguments)),
            List::Prompts | List::Tools => None,
        }
    }

    pub fn request(&self, arguments: Value) -> Option<Request> {
        match self.uri(&arguments) {
            Some(uri) => Some(Request::read(&uri)),
            None => Some(Request::prompt(self.key()?, arguments)),
        }
    }

    /// The reference that names this item in a request for completions.
    pub fn reference(&self) -> Value {
        match self.list {
            List::Prompts => json!({"type": "ref/prompt", "name": self.key()}),
            _ => json!({"type": "ref/resource", "uri": self.key()}),
        }
    }
}
