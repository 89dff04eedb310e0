//! opencode, with a provider whose schemas it does not adapt: not OpenAI's, Google's or Moonshot's.

use std::sync::Arc;

use super::ajv::{self, CompileFault};
use super::alteration::AlterationKind::Replaced;
use super::alteration::{Alteration, Ground};
use super::layout::Layout;
use super::message_shapes::refusal_at;
use super::passed_on::{BlockBody, EncodedMedia, ResultInClient, ResultView, SAVED_FILE};
use super::profile::{Clash, ListReading, Profile, trimmed};
use super::rewrite::{Rewrite, Treatment};
use super::{javascript, typescript_sdk};
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::content::STRUCTURED;
use crate::protocol::json::Lookup;

pub(super) static PROFILE: Profile = Profile {
    id: "opencode",
    name: "opencode",
    version: "1.19.5",
    tool_name,
    clash: Clash::LastStays,
    longest_name: None,
    treat,
    layout: Layout::Closed,
    paging: ListReading {
        reads_every_page: true,
        takes_null_cursor: false,
    },
    instructions: trimmed,
    result: pass_on,
};

const MOST_LINES: usize = 2_000;
const MOST_BYTES: usize = 50 << 10;
const LARGEST_ATTACHMENT: usize = 10 << 20;

fn tool_name(server: &str, tool: &str) -> String {
    javascript::underscored(&[server, "_", tool].concat(), "_-")
}

fn treat(tool: &Tool) -> Treatment {
    if let Some(cause) = typescript_sdk::input_refusal(tool) {
        return Treatment::ListLost(cause);
    }
    let served = tool.definition().at("inputSchema");
    Treatment::Kept(Rewrite::of_schema(
        served,
        typescript_sdk::parsed_schema(served),
    ))
}

/// opencode loses the whole list over an output schema that does not compile, but ignores one of the wrong shape. If the
/// first fault is a dangling reference, it lists the tools again with no output schema, so no other fault matters.
pub(super) fn compile_refusals(tools: &[Arc<Tool>]) -> Vec<(usize, Alteration)> {
    let mut refusals = Vec::new();
    for (index, tool) in tools.iter().enumerate() {
        let Some(schema) = tool.output_schema() else {
            continue;
        };
        if typescript_sdk::output_refusal(tool).is_some() {
            continue;
        }
        match ajv::compile_fault(schema) {
            Some(CompileFault::DanglingReference) if refusals.is_empty() => break,
            Some(CompileFault::Invalid(at)) => {
                let cause = refusal_at(tool.definition(), format!("/outputSchema{at}"));
                refusals.push((index, cause.on(Ground::OutputSchema)));
            }
            _ => {}
        }
    }
    refusals
}

fn pass_on(called: &ResultInClient) -> ResultView {
    if let Some(cause) = typescript_sdk::result_refusal(called) {
        return ResultView::refused(cause);
    }
    let mut view = called.start();
    let (mut texts, mut media, mut unreadable) = (Vec::new(), Vec::new(), 0);
    for block in called.blocks() {
        match &block.body {
            BlockBody::Text(text) if view.is_error && text.trim().is_empty() => {}
            BlockBody::Text(text) => texts.push(text.to_string()),
            _ if view.is_error => view.leave_out(&block.pointer),
            BlockBody::EmbeddedText(text) if text.is_empty() => {}
            BlockBody::EmbeddedText(text) => texts.push(text.to_string()),
            BlockBody::Image(image) if image.is_picture() => media.push(image.attached()),
            BlockBody::Image(_) => {
                unreadable += 1;
                view.changes
                    .push(Replaced.at(&block.pointer, msg!("view-result-note-instead")));
            }
            BlockBody::EmbeddedBinary(binary) => match omission(binary) {
                None => media.push(binary.attached()),
                Some(why) => {
                    texts.push(format!(
                        "[Binary MCP resource omitted: {} {why}]",
                        block.member("uri")
                    ));
                    view.changes
                        .push(Replaced.at(&block.pointer, msg!("view-result-note-instead")));
                }
            },
            BlockBody::Audio(_) | BlockBody::Link | BlockBody::Unknown => {
                view.leave_out(&block.pointer)
            }
        }
    }
    match called.structured() {
        Some(structured) if !view.is_error && called.blocks().next().is_none() => {
            texts.push(view.stringify(structured))
        }
        Some(_) => view.leave_out(STRUCTURED),
        None => {}
    }
    let mut text = match texts.join("\n\n") {
        none if view.is_error && none.is_empty() => "MCP tool returned an error".to_owned(),
        error if view.is_error => error,
        text => shortened(text, &mut view),
    };
    if unreadable > 0 {
        let images = if unreadable == 1 { "image" } else { "images" };
        text += &format!(
            "\n\n[{unreadable} {images} omitted: could not be resized below the image size limit.]"
        );
    }
    view.say(text);
    view.parts.extend(media);
    view
}

/// Why a resource is not attached, in opencode's words.
fn omission(binary: &EncodedMedia) -> Option<String> {
    let size = match binary.size() {
        bytes @ ..1_024 => format!("{bytes} B"),
        bytes @ 1_024..1_048_576 => format!("{} KB", bytes.div_ceil(1 << 10)),
        bytes => format!("{} MB", bytes.div_ceil(1 << 20)),
    };
    let why = match binary.is_picture() || binary.mime_type() == "application/pdf" {
        false => "is not a supported attachment type",
        true if binary.size() > LARGEST_ATTACHMENT => "exceeds 10 MB",
        true => return None,
    };
    Some(format!("({}, {size}) {why}", binary.mime_type()))
}

/// Cuts a long text as opencode does. Only whole lines are kept, so nothing is left of a long text on one line.
fn shortened(text: String, view: &mut ResultView) -> String {
    let lines = text.split('\n').count();
    if lines <= MOST_LINES && text.len() <= MOST_BYTES {
        return text;
    }
    let ends = text.match_indices('\n').map(|(at, _)| at).take(MOST_LINES);
    let (kept, end) = ends
        .take_while(|end| *end <= MOST_BYTES)
        .fold((0, 0), |(kept, _), end| (kept + 1, end));
    let lost = match kept {
        MOST_LINES => format!("{} lines", lines - kept),
        _ => format!("{} bytes", text.len() - end),
    };
    view.note_cut(msg!(
        "view-result-lines-cut",
        kept = kept,
        lines = lines,
        most = MOST_LINES,
        limit = MOST_BYTES
    ));
    format!(
        "{}\n\n...{lost} truncated...\n\nThe tool call succeeded but the output was truncated. Full output saved to: {SAVED_FILE}\n\
         Use the Task tool to have explore agent process this file with Grep and Read (with offset/limit). \
         Do NOT read the full file yourself - delegate to save context.",
        &text[..end]
    )
}
