//! Which parts of a value its schema, or their names, say are private.

use serde_json::Value;

use super::MASK;
use super::secrets::is_secret_name;
use crate::schema::is_marked_private;
use crate::schema::pointer::push;

const MOST_BRANCHES: usize = 256;

/// The pointers of the values that are private by their name or by their schema.
pub(super) fn private_fields(value: &Value, schema: Option<&Value>) -> Vec<String> {
    let mut found = Vec::new();
    let root = schema.unwrap_or(&Value::Null);
    visit(value, vec![root], root, &mut String::new(), &mut found);
    found
}

fn visit(value: &Value, own: Vec<&Value>, root: &Value, at: &mut String, found: &mut Vec<String>) {
    let schemas = with_branches(own, root);
    if !at.is_empty() && schemas.iter().any(|schema| is_marked_private(schema)) {
        found.extend((value != MASK && !value.is_null()).then(|| at.clone()));
        return;
    }
    let length = at.len();
    for (key, member) in value.as_object().into_iter().flatten() {
        push(at, key);
        if is_maskable(member) && is_secret_name(key) {
            found.push(at.clone());
        } else {
            let own = schemas.iter().filter_map(|schema| {
                let declared = schema["properties"].get(key);
                declared.or(schema.get("additionalProperties"))
            });
            visit(member, own.collect(), root, at, found);
        }
        at.truncate(length);
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        push(at, &index.to_string());
        let own = schemas.iter().filter_map(|schema| {
            let placed = schema["prefixItems"]
                .get(index)
                .or(schema["items"].get(index));
            placed.or(schema.get("items"))
        });
        visit(item, own.collect(), root, at, found);
        at.truncate(length);
    }
}

/// Every schema that may apply to one value. Masking errs on the safe side: any branch counts.
fn with_branches<'a>(mut schemas: Vec<&'a Value>, root: &'a Value) -> Vec<&'a Value> {
    let mut next = 0;
    while let Some(&schema) = schemas.get(next).filter(|_| schemas.len() < MOST_BRANCHES) {
        next += 1;
        let target = schema["$ref"]
            .as_str()
            .and_then(|to| root.pointer(to.strip_prefix('#')?));
        let lists = ["allOf", "anyOf", "oneOf"].map(|key| schema[key].as_array());
        let conditional = ["then", "else"].map(|key| schema.get(key));
        let branches = lists.into_iter().flatten().flatten().take(MOST_BRANCHES);
        for branch in branches
            .chain(conditional.into_iter().flatten())
            .chain(target)
        {
            if !schemas.iter().any(|seen| std::ptr::eq(*seen, branch)) {
                schemas.push(branch);
            }
        }
    }
    schemas
}

pub(super) fn is_maskable(value: &Value) -> bool {
    value.is_number()
        || value
            .as_str()
            .is_some_and(|text| !text.is_empty() && text != MASK)
}
