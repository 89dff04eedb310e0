//! A prompt's entry, read leniently.

use serde_json::Value;

/// The arguments that have a name: the name, whether it is required, and the whole argument.
pub fn arguments(prompt: &Value) -> impl Iterator<Item = (&str, bool, &Value)> {
    let arguments = prompt["arguments"].as_array().into_iter().flatten();
    arguments.filter_map(|it| Some((it["name"].as_str()?, it["required"] == true, it)))
}
