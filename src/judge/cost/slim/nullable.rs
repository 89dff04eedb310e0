//! Optional fields that also take null and default to it, as Pydantic writes each `X | None = None`.

use std::collections::HashSet;

use serde_json::{Map, Value};

use crate::protocol::schema::{Schema, pointer};

/// `schema` with each such field as a plain optional one.
pub(super) fn without_null(schema: &Value) -> Option<Value> {
    let mut places = Vec::new();
    for object in Schema::new(schema).walk_reachable() {
        let required = object.get("required").and_then(Value::as_array);
        let required: HashSet<_> = required.into_iter().flatten().map(Value::as_str).collect();
        let properties = object.get("properties").and_then(Value::as_object);
        for (name, field) in properties.into_iter().flatten() {
            if field.get("default") == Some(&Value::Null)
                && !required.contains(&Some(name))
                && nullable_keyword(field).is_some()
            {
                places.push(pointer::join(&(object.pointer() + "/properties"), name));
            }
        }
    }
    let mut slim = (!places.is_empty()).then(|| schema.clone())?;
    // Inner fields first: unwrapping an outer one moves them.
    for place in places.iter().rev() {
        slim.pointer_mut(place).and_then(drop_null);
    }
    Some(slim)
}

fn is_null(alternative: &Value) -> bool {
    let is_alone = alternative.as_object().is_some_and(|it| it.len() == 1);
    *alternative == "null" || (is_alone && alternative["type"] == "null")
}

/// The keyword that lists null beside something else.
fn nullable_keyword(field: &Value) -> Option<&'static str> {
    ["anyOf", "oneOf", "type"].into_iter().find(|keyword| {
        let listed = field[keyword].as_array();
        listed.is_some_and(|it| it.iter().any(is_null) && !it.iter().all(is_null))
    })
}

fn drop_null(field: &mut Value) -> Option<()> {
    let keyword = nullable_keyword(field)?;
    let members = field.as_object_mut()?;
    members.shift_remove("default");
    let mut others = members.get(keyword)?.as_array()?.clone();
    others.retain(|it| !is_null(it));
    let is_apart = |branch: &Map<String, Value>| {
        let mut shared = branch.keys().filter(|key| members.contains_key(*key));
        shared.all(|key| key == keyword || key == "title" || key == "description")
    };
    match &others[..] {
        [name @ Value::String(_)] => members[keyword] = name.clone(),
        [Value::Object(branch)] if is_apart(branch) => {
            members.shift_remove(keyword);
            let own = std::mem::replace(members, branch.clone());
            members.extend(own);
        }
        _ => members[keyword] = others.into(),
    }
    Some(())
}
