//! The arguments of a recorded call, some of whose values may have been masked.

use serde_json::Value;

use crate::base::text::MASK;
use crate::protocol::catalog::Tool;
use crate::protocol::schema::{Schema, Violation, pointer};

/// Adds the pointer of each value that holds the mask.
pub(super) fn find_masks(value: &Value, at: &str, found: &mut Vec<String>) {
    match value {
        Value::String(text) if text.contains(MASK) => found.push(at.to_owned()),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                find_masks(item, &format!("{at}/{index}"), found);
            }
        }
        Value::Object(members) => {
            for (key, member) in members {
                match key.contains(MASK) {
                    true => found.push(pointer::join(at, key)),
                    false => find_masks(member, &pointer::join(at, key), found),
                }
            }
        }
        _ => {}
    }
}

/// How the arguments break the schema. A masked value may have been valid, so neither it nor its parents are blamed.
pub(super) fn violations(
    tool: Option<&Tool>,
    arguments: &Value,
    masked: &[String],
) -> Vec<Violation> {
    let Some(schema) = tool.and_then(Tool::input_schema) else {
        return Vec::new();
    };
    let mut violations = Schema::new(schema)
        .validate(arguments)
        .violations()
        .to_vec();
    violations.retain(|it| !masked.iter().any(|at| pointer::is_within(at, &it.pointer)));
    violations
}
