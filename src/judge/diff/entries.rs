//! The members of the server's handshake, and of a tool, a resource or a prompt.

use serde_json::{Map, Value};

use super::change::{Change, ChangeKind, ChangeSubject};
use super::schemas::{self, SchemaSide};
use super::values::describe;
use crate::msg;
use crate::protocol::catalog::{Server, Tool};
use crate::protocol::schema::pointer;

pub(super) fn server(old: &Server, new: &Server) -> Vec<Change> {
    let subject = &ChangeSubject::Server;
    let mut changes = Vec::new();
    let (before, after) = (old.info(), new.info());
    if before != after {
        for (key, before, after) in differing_members(before, after) {
            let pointer = pointer::join("/serverInfo", key);
            changes.push(member(subject, &pointer, key, before, after));
        }
    }
    let [before, after] = [old, new].map(|server| server.handshake.get("instructions"));
    if before != after {
        changes.push(member(
            subject,
            "/instructions",
            "instructions",
            before,
            after,
        ));
    }
    let [before, after] = [old, new].map(|server| server.handshake.get("capabilities"));
    for (key, before, after) in differing_members(before, after) {
        let withdrawn = old.capability(key).is_some() && new.capability(key).is_none();
        let (pointer, name) = (
            pointer::join("/capabilities", key),
            format!("capabilities.{key}"),
        );
        changes.push(member(subject, &pointer, &name, before, after).breaking_if(withdrawn));
    }
    changes
}

pub(super) fn tool(subject: &ChangeSubject, old: &Tool, new: &Tool) -> Vec<Change> {
    if old.fingerprint() == new.fingerprint() {
        return Vec::new();
    }
    members(
        subject,
        old.definition(),
        new.definition(),
        |key, before, after| {
            let direction = match key {
                "inputSchema" => SchemaSide::Input,
                "outputSchema" => SchemaSide::Output,
                "execution" => return execution(subject, before, after),
                _ => return None,
            };
            Some(match (before, after, direction) {
                (None, _, SchemaSide::Output) => {
                    let what = msg!("diff-output-schema-added");
                    vec![Change::new(
                        subject.clone(),
                        "/outputSchema",
                        ChangeKind::Added,
                        what,
                    )]
                }
                (_, None, SchemaSide::Output) => {
                    let what = msg!("diff-output-schema-removed");
                    let change =
                        Change::new(subject.clone(), "/outputSchema", ChangeKind::Removed, what);
                    vec![change.breaking_if(true)]
                }
                _ => schemas::compare(subject, before, after, direction),
            })
        },
    )
}

/// A tool that now runs only as a task, or no longer as one, refuses the calls it used to take.
fn execution(
    subject: &ChangeSubject,
    old: Option<&Value>,
    new: Option<&Value>,
) -> Option<Vec<Change>> {
    let [before, after] = [old, new].map(|execution| execution?.get("taskSupport"));
    let [was, is] = [before, after].map(|it| it.and_then(Value::as_str).unwrap_or("forbidden"));
    (was != is && is != "optional").then(|| {
        let (pointer, name) = ("/execution/taskSupport", "execution.taskSupport");
        vec![member(subject, pointer, name, before, after).breaking_if(true)]
    })
}

pub(super) fn resource(subject: &ChangeSubject, old: &Value, new: &Value) -> Vec<Change> {
    members(subject, old, new, |key, before, after| {
        let change = || member(subject, "/mimeType", key, before, after);
        (key == "mimeType").then(|| vec![change().breaking_if(before.is_some() && after.is_some())])
    })
}

pub(super) fn prompt(subject: &ChangeSubject, old: &Value, new: &Value) -> Vec<Change> {
    members(subject, old, new, |key, before, after| {
        if key != "arguments" {
            return None;
        }
        let [before, after] = [before, after].map(arguments_as_schema);
        let mut changes = schemas::compare(subject, Some(&before), Some(&after), SchemaSide::Input);
        for change in &mut changes {
            change.pointer = "/arguments".to_owned();
        }
        Some(changes)
    })
}

/// Turns a prompt's arguments into an object schema, so that they can be compared like fields.
fn arguments_as_schema(arguments: Option<&Value>) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    let arguments = arguments.and_then(Value::as_array).into_iter().flatten();
    for argument in arguments.filter_map(Value::as_object) {
        let mut rest = argument.clone();
        if let Some(Value::String(name)) = rest.shift_remove("name") {
            if rest.shift_remove("required") == Some(Value::Bool(true)) {
                required.push(name.clone());
            }
            properties.insert(name, rest.into());
        }
    }
    serde_json::json!({"properties": properties, "required": required})
}

/// The changes of every member that differs. Where `special` returns `None`, the change is safe.
fn members(
    subject: &ChangeSubject,
    old: &Value,
    new: &Value,
    special: impl Fn(&str, Option<&Value>, Option<&Value>) -> Option<Vec<Change>>,
) -> Vec<Change> {
    if !(old.is_object() && new.is_object()) {
        let change = || member(subject, "", "JSON", Some(old), Some(new));
        return Vec::from_iter((old != new).then(change));
    }
    let mut changes = Vec::new();
    for (key, before, after) in differing_members(Some(old), Some(new)) {
        match special(key, before, after) {
            Some(found) => changes.extend(found),
            None => changes.extend(one_level_down(subject, key, before, after)),
        }
    }
    changes
}

/// Reports the changes inside a member one by one, which reads better for `annotations` and `_meta`.
fn one_level_down(
    subject: &ChangeSubject,
    key: &str,
    before: Option<&Value>,
    after: Option<&Value>,
) -> Vec<Change> {
    let pointer = pointer::join("", key);
    let inner = differing_members(before, after);
    if inner.is_empty() || ![before, after].into_iter().flatten().all(Value::is_object) {
        return vec![member(subject, &pointer, key, before, after)];
    }
    let change = |(inner, before, after)| {
        let name = format!("{key}.{inner}");
        member(
            subject,
            &pointer::join(&pointer, inner),
            &name,
            before,
            after,
        )
    };
    inner.into_iter().map(change).collect()
}

type Differing<'a> = (&'a str, Option<&'a Value>, Option<&'a Value>);

fn differing_members<'a>(old: Option<&'a Value>, new: Option<&'a Value>) -> Vec<Differing<'a>> {
    let keys = |side: Option<&'a Value>| {
        side.and_then(Value::as_object)
            .into_iter()
            .flat_map(Map::keys)
    };
    let get = |side: Option<&'a Value>, key: &str| side?.get(key);
    let gone = keys(old).filter(|key| get(new, key).is_none());
    let all = keys(new).chain(gone);
    all.map(|key| (key.as_str(), get(old, key), get(new, key)))
        .filter(|(_, before, after)| before != after)
        .collect()
}

fn member(
    subject: &ChangeSubject,
    pointer: &str,
    name: &str,
    before: Option<&Value>,
    after: Option<&Value>,
) -> Change {
    let (what, rewording) = describe(name, before, after);
    let kind = ChangeKind::of(before, after);
    Change {
        rewording,
        ..Change::new(subject.clone(), pointer, kind, what)
    }
}
