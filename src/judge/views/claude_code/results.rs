//! What Claude Code passes on of a result.

use serde_json::{Value, json};

use super::texts::tool_name;
use crate::judge::views::alteration::AlterationKind::Replaced;
use crate::judge::views::passed_on::{
    BlockBody, EncodedMedia, ResultBlock, ResultInClient, ResultView, SAVED_FILE, SeenPart,
};
use crate::judge::views::{javascript, typescript_sdk};
use crate::msg;
use crate::protocol::content::STRUCTURED;

/// A result of more characters than this is saved to a file, and the model gets a preview.
const LONGEST: usize = 50_000;
/// The key by which a tool sets its own limit, up to [`HIGHEST_LIMIT`].
const OWN_LIMIT: &str = "anthropic/maxResultSizeChars";
const HIGHEST_LIMIT: usize = 500_000;
/// The length in characters past which Claude Code estimates over 25,000 tokens, if its provider does not count them.
const LONGEST_PREVIEWED: usize = 100_001;
const PREVIEW: usize = 2_000;
const LONGEST_ERROR: usize = 11_024;
const ERROR_END: usize = 5_000;

pub(super) fn pass_on(called: &ResultInClient) -> ResultView {
    if let Some(cause) = called.refusal(&typescript_sdk::RESULT) {
        return ResultView::refused(cause);
    }
    let mut view = called.start();
    if view.is_error {
        return failure(called, view);
    }
    let structured = called.structured();
    for block in called.blocks() {
        match (&block.body, structured) {
            (BlockBody::Text(_), Some(_)) => view.leave_out_for_structured(&block),
            _ => add_block(&mut view, called.server, &block),
        }
    }
    if let Some(structured) = structured {
        let text = view.stringify(structured);
        view.say(text);
    }
    if view
        .parts
        .iter()
        .all(|part| part.text().is_some_and(|text| text.trim().is_empty()))
    {
        view.parts.clear();
        view.say(format!(
            "({} completed with no output)",
            tool_name(called.server, called.tool_name())
        ));
    }
    let own_limit = called
        .tool
        .and_then(|it| it.definition()["_meta"][OWN_LIMIT].as_u64());
    limit(
        &mut view,
        own_limit.map(|it| usize::try_from(it).unwrap_or(usize::MAX).min(HIGHEST_LIMIT)),
    );
    view
}

fn add_block(view: &mut ResultView, server: &str, block: &ResultBlock) {
    let origin = || format!("[Resource from {server} at {}] ", block.member("uri"));
    match &block.body {
        BlockBody::Text(text) => view.say(&**text),
        BlockBody::Link => view.say(link(block)),
        BlockBody::EmbeddedText(text) => view.say(origin() + text),
        BlockBody::Image(image) if image.is_picture() => attach(view, image),
        BlockBody::EmbeddedBinary(image) if image.is_picture() => {
            view.say(origin());
            attach(view, image);
        }
        BlockBody::Image(binary) => save(view, block, &format!("[Image from {server}] "), binary),
        BlockBody::Audio(binary) => save(view, block, &format!("[Audio from {server}] "), binary),
        BlockBody::EmbeddedBinary(binary) => save(view, block, &origin(), binary),
        BlockBody::Unknown => view.leave_out(&block.pointer),
    }
}

fn link(block: &ResultBlock) -> String {
    let link = format!(
        "[Resource link: {}] {}",
        block.member("name"),
        block.member("uri")
    );
    match &*block.member("description") {
        "" => link,
        description => format!("{link} ({description})"),
    }
}

fn attach(view: &mut ResultView, image: &EncodedMedia) {
    view.parts.push(image.attached());
    view.say(format!("[Image: source: {SAVED_FILE}]"));
}

fn save(view: &mut ResultView, block: &ResultBlock, origin: &str, binary: &EncodedMedia) {
    let kind = binary.mime_type.as_deref().unwrap_or("unknown type");
    view.say(format!(
        "{origin}Binary content ({kind}, {}) saved to {SAVED_FILE}",
        size(binary.size())
    ));
    view.changes
        .push(Replaced.at(&block.pointer, msg!("view-result-saved")));
}

fn size(bytes: usize) -> String {
    let rounded = |unit: f64| (bytes as f64 / unit * 10.0).round() / 10.0;
    match bytes {
        ..1_024 => format!("{bytes} bytes"),
        1_024..1_048_576 => format!("{}KB", rounded(1_024.0)),
        _ => format!("{}MB", rounded(1_048_576.0)),
    }
}

fn failure(called: &ResultInClient, mut view: ResultView) -> ResultView {
    let (mut lines, mut images) = (Vec::new(), ResultView::default());
    for block in called.blocks() {
        match &block.body {
            BlockBody::Text(text) => lines.push(text.to_string()),
            BlockBody::Link => lines.push(link(&block)),
            BlockBody::Image(image) if image.is_picture() => attach(&mut images, image),
            _ => view.leave_out(&block.pointer),
        }
    }
    if called.structured().is_some() {
        view.leave_out(STRUCTURED);
    }
    if !images.parts.is_empty() {
        view.say("This tool call failed.\n");
    }
    let joined = lines.join("\n");
    let (text, length) = (joined.trim(), javascript::length(joined.trim()));
    if length > LONGEST_ERROR {
        let (head, tail) = (
            javascript::head(text, ERROR_END),
            javascript::tail(text, ERROR_END),
        );
        view.say(format!(
            "{head}\n\n... [{} characters truncated] ...\n\n{tail}",
            length - 2 * ERROR_END
        ));
        view.note_cut(msg!(
            "view-result-middle-cut",
            length = length,
            limit = 2 * ERROR_END
        ));
    } else {
        view.say(if text.is_empty() {
            "Unknown error"
        } else {
            text
        });
    }
    view.parts.append(&mut images.parts);
    view
}

fn limit(view: &mut ResultView, own_limit: Option<usize>) {
    let texts: Vec<&str> = view.parts.iter().filter_map(SeenPart::text).collect();
    let length: usize = texts.iter().map(|it| javascript::length(it)).sum();
    let limit = own_limit.unwrap_or(LONGEST);
    if length <= limit {
        return;
    }
    if texts.len() < view.parts.len() {
        // A result with a picture is never saved to a file. It is cut by the provider's count of tokens.
        if length > LONGEST_PREVIEWED {
            view.note_cut(msg!("view-result-token-cap"));
        }
        return;
    }
    let saved = match texts[..] {
        [only] => only.to_owned(),
        _ => format!(
            "{:#}",
            Value::from_iter(
                texts
                    .iter()
                    .map(|text| json!({"type": "text", "text": text}))
            )
        ),
    };
    let saved_length = javascript::length(&saved);
    view.parts.clear();
    if own_limit.is_none() && length > LONGEST_PREVIEWED {
        let count = javascript::grouped(saved_length);
        view.say(format!(
            "Error: result ({count} characters) exceeds maximum allowed tokens. Output has been saved to {SAVED_FILE}"
        ));
        return view.note_cut(msg!("view-result-file-only", length = length));
    }
    let head = javascript::head(&saved, PREVIEW);
    let whole_lines = head.rsplit_once('\n').map(|(lines, _)| lines);
    let preview = whole_lines
        .filter(|it| javascript::length(it) > PREVIEW / 2)
        .unwrap_or(head);
    view.say(format!(
        "<persisted-output>\nOutput too large ({}). Full output saved to: {SAVED_FILE}\n\n\
         Preview (first 2KB):\n{preview}\n...\n</persisted-output>",
        size(saved_length)
    ));
    view.note_cut(msg!(
        "view-result-preview",
        length = length,
        limit = limit,
        preview = PREVIEW
    ));
}
