//! Gemini CLI.

use serde_json::{Value, json};

use super::alteration::AlterationKind::{Dropped, Replaced};
use super::alteration::{Alteration, Ground};
use super::layout::Layout;
use super::message_shapes::refusal_at;
use super::passed_on::{BlockBody, ResultInClient, ResultView, SAVED_FILE, SeenPart};
use super::profile::{Clash, ListReading, Profile, as_served};
use super::rewrite::{Rewrite, Treatment};
use super::{javascript, typescript_sdk};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::content::STRUCTURED;
use crate::protocol::json::Lookup;
use crate::protocol::json::Node;

pub(super) static PROFILE: Profile = Profile {
    id: "gemini-cli",
    name: "Gemini CLI",
    version: "0.72.0",
    tool_name,
    clash: Clash::LastStays,
    longest_name: None,
    treat,
    layout: Layout::WithWaitArgument,
    paging: ListReading {
        reads_every_page: false,
        takes_null_cursor: false,
    },
    instructions: as_served,
    result: pass_on,
};

const LONGEST_NAME: usize = 63;
/// How much is kept of each end of a name that is too long.
const NAME_END: usize = 30;
/// The limit on a result that is one text, in characters. Of a longer one, this many are kept: a fifth from its start
/// and the rest from its end.
const LONGEST_TEXT: usize = 40_000;
const MOST_RESULT_BYTES: usize = 64 << 10;
/// The characters that a name keeps, beside letters and digits.
const NAME_SIGNS: &str = "_-.:";
/// Gemini CLI hides this tool of its own outside its plan mode, and any server's tool of the same name with it.
const HIDDEN_UNLESS_PLANNING: &str = "exit_plan_mode";
/// With `-p` it hides these too, since it would have to ask before running its own.
const HIDDEN_IN_SCRIPTS: [&str; 9] = [
    "activate_skill",
    "ask_user",
    "list_background_processes",
    "read_background_output",
    "replace",
    "run_shell_command",
    "web_fetch",
    "write_file",
    "write_todos",
];
/// The members of a resource link, in the order that Gemini CLI's SDK gives them.
const LINK_MEMBERS: [&str; 10] = [
    "name",
    "title",
    "icons",
    "uri",
    "description",
    "mimeType",
    "size",
    "annotations",
    "_meta",
    "type",
];

fn tool_name(server: &str, tool: &str) -> String {
    let mut name = javascript::underscored(&[server, "_", tool].concat(), NAME_SIGNS);
    if !name.starts_with("mcp_") {
        name.insert_str(0, "mcp_");
    }
    if name.len() > LONGEST_NAME {
        name.replace_range(NAME_END..name.len() - NAME_END, "...");
    }
    name
}

fn treat(tool: &Tool) -> Treatment {
    let refusal =
        typescript_sdk::input_refusal(tool).or_else(|| typescript_sdk::output_refusal(tool));
    if let Some(cause) = refusal.or_else(|| constructor_refusal(tool)) {
        return Treatment::ListLost(cause);
    }
    if tool.name() == Some("") {
        return Treatment::Dropped(refusal_at(tool.definition(), "/name".to_owned()));
    }
    if let Some(cause) = tool.name().and_then(hidden_namesake) {
        return Treatment::dropped(Ground::ToolName, "/name", cause);
    }
    let served = tool.definition().at("inputSchema");
    let seen = javascript::edited(
        typescript_sdk::parsed_schema(served),
        &|it| nullable_type(it).is_some(),
        &|it| {
            it["type"] = nullable_type(it).cloned().unwrap_or_default();
            it["nullable"] = true.into();
        },
    );
    Treatment::Kept(Rewrite::of_schema(served, seen))
}

fn hidden_namesake(name: &str) -> Option<Message> {
    match &*javascript::underscored(name, NAME_SIGNS) {
        name @ HIDDEN_UNLESS_PLANNING => Some(msg!("view-hidden-namesake", name = name)),
        name if HIDDEN_IN_SCRIPTS.contains(&name) => {
            Some(msg!("view-hidden-in-scripts", name = name))
        }
        _ => None,
    }
}

/// Gemini CLI's validator refuses a `properties` that has a member `constructor`, taking it for a non-object.
fn constructor_refusal(tool: &Tool) -> Option<Alteration> {
    let has_one = |key: &&str| {
        tool.definition()
            .at(key)
            .at("properties")
            .member("constructor")
            .is_some()
    };
    let at = format!(
        "/{}/properties/constructor",
        ["inputSchema", "outputSchema"].into_iter().find(has_one)?
    );
    Some(
        Dropped
            .at(at, msg!("view-constructor"))
            .on(Ground::ArgumentName),
    )
}

/// The `T` of `"type": [T, "null"]`, in either order. Gemini CLI looks for this in any object, schema or not.
fn nullable_type(node: &Value) -> Option<&Value> {
    match node.member("type")?.as_array()?.as_slice() {
        [null, other] | [other, null] if null == "null" && other.is_string() => Some(other),
        _ => None,
    }
}

fn pass_on(called: &ResultInClient) -> ResultView {
    if let Some(cause) = typescript_sdk::result_refusal(called) {
        return ResultView::refused(cause);
    }
    let mut view = called.start();
    if view.is_error {
        view.say(failure(called));
        view.changes
            .push(Replaced.at("", msg!("view-result-as-json")));
        return view;
    }
    let (texts, media) = read_blocks(called, &mut view);
    if called.structured().is_some() {
        view.leave_out(STRUCTURED);
    }
    let mut text = texts.join("\n");
    let length = javascript::length(&text);
    let is_saved = texts.len() == 1 && length > LONGEST_TEXT;
    if is_saved {
        let (head, tail) = (
            javascript::head(&text, LONGEST_TEXT / 5),
            javascript::tail(&text, LONGEST_TEXT / 5 * 4),
        );
        text = format!(
            "Output too large. Showing first 8,000 and last 32,000 characters. For full output see: {SAVED_FILE}\n\
             {head}\n\n... [{} characters omitted] ...\n\n{tail}",
            javascript::grouped(length - LONGEST_TEXT)
        );
        view.note_cut(msg!(
            "view-result-middle-cut",
            length = length,
            limit = LONGEST_TEXT
        ));
    }
    if text.len() > MOST_RESULT_BYTES {
        let place = match is_saved {
            true => String::new(),
            false => format!(". For full output see: {SAVED_FILE}"),
        };
        let note = format!("\n... [Tool output truncated to conserve memory{place}]");
        view.note_cut(msg!(
            "view-bytes-cut",
            length = text.len(),
            limit = MOST_RESULT_BYTES
        ));
        text.replace_range(
            text.floor_char_boundary(MOST_RESULT_BYTES - note.len())..,
            &note,
        );
    }
    if !texts.is_empty() {
        view.say(text);
    }
    view.parts.extend(media);
    view
}

fn read_blocks(called: &ResultInClient, view: &mut ResultView) -> (Vec<String>, Vec<SeenPart>) {
    let untrusted = |text: &str| {
        let text = text.replace("</untrusted_context>", "&lt;/untrusted_context&gt;");
        format!("<untrusted_context>\n{text}\n</untrusted_context>")
    };
    let (mut texts, mut media, mut stripped) = (Vec::new(), Vec::new(), Vec::new());
    for block in called.blocks() {
        let (kind, binary) = match &block.body {
            BlockBody::Image(binary) => ("image data", binary),
            BlockBody::Audio(binary) => ("audio data", binary),
            BlockBody::EmbeddedBinary(binary) => ("embedded resource", binary),
            BlockBody::EmbeddedText(text) if text.is_empty() => continue,
            BlockBody::Unknown => continue,
            BlockBody::Text(text) | BlockBody::EmbeddedText(text) => {
                texts.push(untrusted(text));
                continue;
            }
            BlockBody::Link => {
                let label = Some(block.member("title"))
                    .filter(|it| !it.is_empty())
                    .unwrap_or_else(|| block.member("name"));
                texts.push(format!("Resource Link: {label} at {}", block.member("uri")));
                continue;
            }
        };
        let mime_type = binary.mime_type().to_owned();
        texts.push(format!(
            "[Tool '{}' provided the following {kind} with mime-type: {mime_type}]",
            called.tool_name()
        ));
        if mime_type.starts_with("audio/") || mime_type.starts_with("video/") {
            view.leave_out(&block.pointer);
            stripped.extend(Some(mime_type).filter(|it| !stripped.contains(it)));
        } else {
            media.push(binary.attached());
        }
    }
    if !stripped.is_empty() {
        let kinds = stripped.join(", ");
        texts.insert(0, format!("[SYSTEM: Binary content ({kinds}) stripped from response due to protocol limitations.]"));
    }
    (texts, media)
}

/// The sentence that reports a tool error. It holds the whole result, images included, and shows the arguments as `{}`.
fn failure(called: &ResultInClient) -> String {
    let mut response = String::new();
    called
        .result
        .write_plain(&mut |piece| response.push_str(piece));
    for link in called
        .blocks()
        .filter(|it| matches!(it.body, BlockBody::Link))
    {
        let mut served = String::new();
        link.json.write_plain(&mut |piece| served.push_str(piece));
        let members = LINK_MEMBERS
            .iter()
            .filter_map(|key| Some(((*key).to_owned(), link.json.get(key)?.to_value())));
        response = response.replacen(&served, &Value::Object(members.collect()).to_string(), 1);
    }
    let (name, quoted) = (called.tool_name(), json!(called.tool_name()));
    format!(
        "MCP tool '{name}' reported tool error for function call: {{\"name\":{quoted},\"args\":{{}}}} \
         with response: [{{\"functionResponse\":{{\"name\":{quoted},\"response\":{response}}}}}]"
    )
}
