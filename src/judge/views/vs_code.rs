//! VS Code with Copilot Chat, as its source reads. It was not measured, and what it does only for some
//! families of models is left out.

use serde_json::{Value, json};

use super::alteration::AlterationKind::{Added, Dropped, Replaced};
use super::alteration::Ground;
use super::javascript;
use super::layout::Layout;
use super::message_shapes::MemberShape::{Record, Text};
use super::message_shapes::{NullMember, refusal, refusal_at};
use super::passed_on::{BlockBody, ResultInClient, ResultView};
use super::profile::{Clash, ListReading, Profile, as_served};
use super::rewrite::{Rewrite, Treatment, is_for_apps_only};
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::json::{Node, pointer};
use crate::protocol::schema::{Schema, Subschema, SubschemaRole};

pub(super) static PROFILE: Profile = Profile {
    id: "vs-code",
    name: "VS Code",
    version: "1.115.0",
    tool_name,
    clash: Clash::FirstStays,
    longest_name: None,
    treat,
    layout: Layout::AsItIs,
    paging: ListReading {
        reads_every_page: true,
        takes_null_cursor: true,
    },
    instructions: as_served,
    result: pass_on,
};

const LONGEST_NAME: usize = 64;
const LONGEST_SERVER_NAME: usize = 13;
const REMOVED_AT_THE_ROOT: [&str; 7] = ["oneOf", "anyOf", "allOf", "not", "if", "then", "else"];

fn tool_name(server: &str, tool: &str) -> String {
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || "_.-".contains(it);
    let mut prefix = String::new();
    let mut after_refused = false;
    for character in server.to_lowercase().chars() {
        match is_allowed(character) {
            true => prefix.push(character),
            false if after_refused => {}
            false => prefix.push('_'),
        }
        after_refused = !is_allowed(character);
    }
    prefix.truncate(LONGEST_SERVER_NAME);
    let mut name = javascript::underscored(&format!("mcp_{prefix}_{tool}"), "_-");
    name.truncate(LONGEST_NAME);
    name
}

fn treat(tool: &Tool) -> Treatment {
    let definition = tool.definition();
    if let Some(cause) = refusal(
        &[Record(&[("name", Text)], &[])],
        definition,
        NullMember::Absent,
    ) {
        return Treatment::ListLost(cause);
    }
    let served = &definition["inputSchema"];
    let mut seen = javascript::reparsed(served);
    if seen.is_object() && seen["properties"].is_null() {
        seen.to_mut()["properties"] = json!({});
    }
    if !seen.is_null() && !jsonschema::draft7::meta::is_valid(&seen) {
        let at = jsonschema::draft7::meta::validate(&seen)
            .err()
            .map(|it| it.instance_path().to_string());
        return Treatment::Dropped(refusal_at(
            definition,
            format!("/inputSchema{}", at.unwrap_or_default()),
        ));
    }
    if is_for_apps_only(tool) {
        return Treatment::hidden();
    }
    if seen["type"] != "object" {
        *seen.to_mut() = json!({"type": "object", "properties": {}});
    }
    let lacks_items = |it: &Subschema| {
        it.value["type"] == "array" && matches!(it.value["items"], Value::Null | Value::Bool(false))
    };
    if let Some(place) = Schema::new(&seen)
        .walk()
        .find(|it| lacks_items(it) && is_visited(it))
    {
        let cause = Dropped.at(
            format!("/inputSchema{}", place.pointer()),
            msg!("view-no-items"),
        );
        return Treatment::ListLost(cause.on(Ground::MissingItems));
    }
    for key in REMOVED_AT_THE_ROOT {
        if seen.get(key).is_some() {
            seen.to_mut()
                .as_object_mut()
                .map(|root| root.shift_remove(key));
        }
    }
    for (at, names) in pruned_requirements(&seen) {
        if let Some(required) = seen.to_mut().pointer_mut(&at) {
            *required = names;
        }
    }
    let mut rewrite = Rewrite::of_schema(served, seen);
    for change in &mut rewrite.changes {
        if pointer::split(&change.pointer).is_some_and(|(parent, key)| {
            parent == "/inputSchema" && REMOVED_AT_THE_ROOT.contains(&&*key)
        }) {
            change.ground = Ground::RootCombinator;
        }
    }
    if tool.description().is_none_or(str::is_empty) {
        rewrite.description = Some("<empty>".to_owned());
        rewrite
            .changes
            .push(Added.at("/description", msg!("view-placeholder")));
    }
    Treatment::Kept(rewrite)
}

/// Whether VS Code checks this place. It follows no reference, and knows no keyword newer than draft-07.
fn is_visited(place: &Subschema) -> bool {
    const UNKNOWN: [&str; 7] = [
        "prefixItems",
        "additionalItems",
        "unevaluatedItems",
        "unevaluatedProperties",
        "propertyNames",
        "dependentSchemas",
        "contentSchema",
    ];
    place.lineage().all(|it| {
        !matches!(it.role, SubschemaRole::Definition(_)) && !UNKNOWN.contains(&it.keyword)
    })
}

/// Each `required` that names an undeclared member, with what is left of it.
fn pruned_requirements(schema: &Value) -> Vec<(String, Value)> {
    let pruned = |place: Subschema| {
        let (required, properties) = (place.get("required")?.as_array()?, place.get("properties")?);
        let is_declared = |name: &&Value| {
            name.as_str()
                .is_some_and(|name| properties.get(name).is_some())
        };
        let is_pruned = place.value["type"] == "object"
            && !required.iter().all(|it| is_declared(&it))
            && is_visited(&place);
        is_pruned.then(|| {
            (
                place.pointer() + "/required",
                required.iter().filter(is_declared).cloned().collect(),
            )
        })
    };
    Schema::new(schema).walk().filter_map(pruned).collect()
}

fn pass_on(called: &ResultInClient) -> ResultView {
    if !called.result.get("content").is_some_and(Node::is_array) {
        return ResultView::refused(
            Dropped.at("/content", msg!("view-missing", keyword = "content")),
        );
    }
    let mut view = called.start();
    let structured = called.structured();
    for block in called.blocks() {
        let audience = block
            .json
            .pointer("/annotations/audience")
            .filter(|it| it.is_array());
        let is_for_model = audience.is_none_or(|it| {
            it.items()
                .any(|it| it.string().is_some_and(|it| it == "assistant"))
        });
        match &block.body {
            _ if !is_for_model => view.leave_out(&block.pointer),
            BlockBody::Text(_) if structured.is_some() => view.leave_out_for_structured(&block),
            BlockBody::Text(text) => view.say(&**text),
            BlockBody::Image(binary) | BlockBody::Audio(binary) => {
                view.parts.push(binary.attached())
            }
            BlockBody::EmbeddedBinary(image) if image.is_picture() => {
                view.parts.push(image.attached())
            }
            BlockBody::Unknown => view.leave_out(&block.pointer),
            BlockBody::Link | BlockBody::EmbeddedText(_) | BlockBody::EmbeddedBinary(_) => {
                view.say(block.member("uri"));
                view.changes
                    .push(Replaced.at(&block.pointer, msg!("view-result-linked")));
            }
        }
    }
    if let Some(structured) = structured {
        let text = view.stringify(structured);
        view.say(text);
    }
    view
}
