//! Checks arguments against the few schema keywords that the tools use.

use serde_json::{Map, Value};

/// The refusal names the faulty argument and the valid ones, so that a model can try again.
pub fn check(schema: &Value, arguments: &Map<String, Value>) -> Result<(), String> {
    let members = schema["properties"].as_object().into_iter().flatten();
    let valid: Vec<_> = members.map(|(name, _)| name.as_str()).collect();
    let refuse = |name: &str, fault: &str| {
        Err(format!(
            "{name} {fault}. Valid arguments: {}.",
            valid.join(", ")
        ))
    };
    let required = schema["required"].as_array().into_iter().flatten();
    let mut required = required.filter_map(Value::as_str);
    if let Some(name) = required.find(|name| !arguments.contains_key(*name)) {
        return refuse(name, "is required");
    }
    for (name, value) in arguments {
        match schema["properties"].get(name) {
            None => return refuse(name, "is not an argument of this tool"),
            Some(member) if !fits(member, value) => return refuse(name, "breaks its schema"),
            Some(_) => {}
        }
    }
    Ok(())
}

fn fits(schema: &Value, value: &Value) -> bool {
    if schema["type"] == "integer" {
        let bounds = schema["minimum"].as_u64()..=schema["maximum"].as_u64();
        return bounds.contains(&value.as_u64());
    }
    value.is_string()
        && schema["enum"]
            .as_array()
            .is_none_or(|it| it.contains(value))
}
