//! A tool's `locale` argument, and the language that an answer is in.

use serde_json::Value;

use crate::base::text::Language;
use crate::protocol::catalog::Tool;
use crate::protocol::schema::Schema;

pub const ARGUMENT: &str = "locale";

/// The first English and the first French tag among the choices of its `locale` argument.
pub fn taken_by(tool: &Tool) -> Vec<&str> {
    let schema = Schema::new(tool.input_schema().unwrap_or(&Value::Null));
    let members = schema.view().members();
    let argument = members.iter().find(|member| member.name == ARGUMENT);
    let choices = argument
        .and_then(|it| it.view().choices())
        .unwrap_or_default();
    let first = |language| {
        let mut tags = choices.iter().filter_map(|choice| choice.value.as_str());
        tags.find(|tag| language_of(tag) == language)
    };
    [Language::English, Language::French]
        .into_iter()
        .filter_map(first)
        .collect()
}

/// The language of a tag such as `fr-CA`.
pub fn language_of(tag: &str) -> Language {
    Language::from_code(tag.split(['-', '_']).next().unwrap_or_default())
}

/// The sentences in a JSON value, without its keys, codes and ids.
pub fn prose(value: &Value) -> String {
    let join = |parts: Vec<String>| parts.join(" ");
    match value {
        Value::String(text) if text.contains(' ') => text.clone(),
        Value::Array(items) => join(items.iter().map(prose).collect()),
        Value::Object(members) => join(members.values().map(prose).collect()),
        _ => String::new(),
    }
}
