//! What can be viewed, and how each kind becomes a document.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use super::builder::DocumentBuilder;
use super::json::{self, Faults};
use super::{Annotated, Document, PartRole, Picture, Tone, picture};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::content::{self, Binary, Body, Medium, Part, Reply, ResultComparison};
use crate::protocol::json::{Json, Node, Served};
use crate::protocol::schema::{Breach, Schema, Validation, pointer};

/// A longer text is shown as it is, and not as Markdown.
const LONGEST_MARKDOWN: usize = 256 << 10;
const MOST_PICTURES: usize = 32;
/// A result with more parts is shown as its JSON, since each heading outweighs a short part.
const MOST_PARTS: usize = 10_000;
const SMALL: usize = 16 << 10;

/// What a viewer shows. It is cheap to clone.
#[derive(Clone, Debug)]
pub enum DocumentSubject {
    /// The reply to any request. A tool's is checked against its `outputSchema`.
    Reply {
        reply: Arc<Reply>,
        tool: Option<Arc<Tool>>,
    },
    Json(Served),
    /// Shown as a tree if it is JSON, and else as it is.
    Text(Arc<str>),
    /// The earlier reply, then the later one.
    Comparison(Arc<Reply>, Arc<Reply>),
    Annotated(Arc<Annotated>),
}

/// Something to write to a file or to the clipboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attachment {
    pub bytes: Vec<u8>,
    /// The extension is always one of ours: a server never names a file.
    pub extension: &'static str,
}

impl DocumentSubject {
    /// Builds the document, which takes time in proportion to its size.
    pub fn document(&self) -> Document {
        let mut builder = DocumentBuilder::default();
        match self {
            Self::Reply { reply, tool } => write_reply(&mut builder, reply, tool.as_deref()),
            Self::Json(served) => write_value(&mut builder, served.json()),
            Self::Annotated(annotated) => annotated.write(&mut builder),
            Self::Text(text) => match Json::in_text(text) {
                Some(json) => write_value(&mut builder, json),
                None => builder.plain(text),
            },
            Self::Comparison(before, after) => {
                write_comparison(&mut builder, &ResultComparison::of(before, after));
            }
        }
        builder.finish()
    }

    /// Builds the raw view, which interprets nothing: a reply is its whole JSON, and JSON is its text.
    pub fn raw_document(&self) -> Document {
        let mut builder = DocumentBuilder::default();
        match self {
            Self::Reply { reply, .. } => write_served(&mut builder, reply),
            Self::Json(served) => builder.plain(&served.to_string()),
            Self::Text(text) => builder.plain(text),
            Self::Annotated(annotated) => builder.plain(&annotated.text()),
            Self::Comparison(before, after) => {
                for (heading, reply) in [
                    (msg!("viewer-before"), before),
                    (msg!("viewer-after"), after),
                ] {
                    builder.separate();
                    builder.label(Tone::Heading, heading);
                    write_served(&mut builder, reply);
                }
            }
        }
        builder.finish()
    }

    /// Whether its document takes less time to build than a frame lasts.
    pub fn is_small(&self) -> bool {
        let fits = |json: Json| json.text().len() < SMALL;
        let is_binary = |part: Part<Json>| matches!(part.body, Body::Binary(_));
        let is_small = |reply: &Reply| {
            let served = reply.served();
            served.is_none_or(|it| fits(it) && !content::parts(it).any(is_binary))
        };
        match self {
            Self::Reply { reply, .. } => is_small(reply),
            Self::Comparison(before, after) => is_small(before) && is_small(after),
            Self::Json(served) => fits(served.json()),
            Self::Text(text) => text.len() < SMALL,
            Self::Annotated(annotated) => annotated.size() < SMALL,
        }
    }

    /// The part of a result that a document's section shows.
    pub fn part(&self, section: usize) -> Option<Part<Json<'_>>> {
        match self {
            Self::Reply { reply, .. } => match &**reply {
                Reply::Result(result) => content::parts(result.json()).nth(section),
                Reply::Error(_) | Reply::Failed(_) => None,
            },
            _ => None,
        }
    }

    /// The decoded part of a result at `section`, or else the whole subject.
    pub fn attachment(&self, section: Option<usize>) -> Result<Attachment, Message> {
        if let Some(part) = section.and_then(|section| self.part(section)) {
            return Attachment::of_part(part);
        }
        Ok(match self {
            Self::Reply { reply, .. } => Attachment::json(
                reply
                    .served()
                    .ok_or_else(|| msg!("viewer-nothing-served"))?,
            ),
            Self::Json(served) => Attachment::json(served.json()),
            Self::Text(text) => Attachment::text(text),
            Self::Annotated(annotated) => Attachment::text(&annotated.text()),
            Self::Comparison(before, after) => {
                let mut text = String::new();
                for line in ResultComparison::of(before, after).hunks.iter().flatten() {
                    text.push_str(line.change.sign());
                    text.extend(line.words.iter().map(|(_, word)| word.as_str()));
                    text.push('\n');
                }
                Attachment::text(&text)
            }
        })
    }
}

impl Attachment {
    fn of_part(part: Part<Json>) -> Result<Self, Message> {
        Ok(match part.body {
            Body::Text(text) => Self::text(&text),
            Body::Link(_) => Self::text(&part.uri.unwrap_or_default()),
            Body::Structured(it) | Body::Malformed(it) | Body::Other(it) => Self::json(it),
            Body::Binary(binary) => Self {
                bytes: binary.decode()?,
                extension: extension(&part.mime_type.unwrap_or_default()),
            },
        })
    }

    fn text(text: &str) -> Self {
        Self {
            bytes: text.into(),
            extension: if Json::in_text(text).is_some() {
                "json"
            } else {
                "txt"
            },
        }
    }

    fn json(json: Json) -> Self {
        Self {
            bytes: format!("{json:#}\n").into(),
            extension: "json",
        }
    }
}

fn extension(mime_type: &str) -> &'static str {
    match mime_type.split(';').next().unwrap_or_default() {
        "image/png" => "png",
        "image/jpeg" => "jpg",
        "image/gif" => "gif",
        "image/webp" => "webp",
        "image/svg+xml" => "svg",
        "audio/wav" | "audio/x-wav" | "audio/wave" => "wav",
        "audio/mpeg" | "audio/mp3" => "mp3",
        "audio/ogg" => "ogg",
        "audio/flac" => "flac",
        "audio/mp4" => "m4a",
        "application/pdf" => "pdf",
        "application/zip" => "zip",
        "application/gzip" => "gz",
        "application/json" => "json",
        "text/plain" => "txt",
        _ => "bin",
    }
}

fn write_value(builder: &mut DocumentBuilder, value: Json) {
    json::write(builder, value, Faults::new());
}

fn write_served(builder: &mut DocumentBuilder, reply: &Reply) {
    match reply.served() {
        Some(served) => write_value(builder, served),
        None => write_reply(builder, reply, None),
    }
}

fn write_reply(builder: &mut DocumentBuilder, reply: &Reply, tool: Option<&Tool>) {
    match reply {
        Reply::Result(result) => {
            write_result(builder, result.json(), tool.and_then(Tool::output_schema))
        }
        Reply::Error(error) => {
            builder.label(Tone::ProtocolError, content::error_summary(error.json()));
            builder.label(Tone::Remark, msg!("viewer-protocol-error"));
            builder.separate();
            write_value(builder, error.json());
        }
        Reply::Failed(cause) => {
            builder.label(Tone::LocalFailure, cause.clone());
            builder.label(Tone::Remark, msg!("viewer-local-failure"));
        }
    }
}

fn write_result(builder: &mut DocumentBuilder, result: Json, schema: Option<&Value>) {
    let structured = result.get("structuredContent");
    let mut faults = Faults::new();
    if content::is_error(result) {
        builder.label(Tone::ToolError, msg!("viewer-tool-error"));
    } else if let Some(schema) = schema {
        faults = check(builder, structured, schema);
    }
    if let Some(pointer) = result.repeated_member() {
        let warning = msg!("content-repeated-member", pointer = pointer);
        builder.label(Tone::Fault, warning);
    }
    let part_count = content::parts(result).take(MOST_PARTS + 1).count();
    if part_count == 0 {
        builder.label(Tone::Remark, msg!("viewer-empty-result"));
    } else if part_count > MOST_PARTS {
        builder.label(Tone::Remark, msg!("viewer-many-parts", limit = MOST_PARTS));
        let within = |(at, faults)| (format!("{}{at}", content::STRUCTURED), faults);
        return json::write(builder, result, faults.into_iter().map(within).collect());
    }
    for part in content::parts(result) {
        builder.separate();
        builder.section(match part.body {
            Body::Link(_) => PartRole::Link,
            Body::Binary(_) => PartRole::Binary,
            _ => PartRole::Text,
        });
        let is_plain_text =
            matches!(part.body, Body::Text(_)) && part.role.is_none() && part.uri.is_none();
        if is_plain_text && part_count == 1 {
            write_part(builder, part, &mut faults);
            continue;
        }
        let repeats = |text: &str| structured.is_some_and(|it| content::repeats(text, it));
        if matches!(&part.body, Body::Text(text) if repeats(text)) {
            builder.label(
                Tone::Heading,
                msg!("viewer-repeats", heading = part.heading()),
            );
            builder.open_folded();
        } else {
            let is_malformed = matches!(part.body, Body::Malformed(_));
            builder.label(
                if is_malformed {
                    Tone::Fault
                } else {
                    Tone::Heading
                },
                part.heading(),
            );
            builder.open();
        }
        write_part(builder, part, &mut faults);
        builder.close();
    }
}

/// Says whether the structured content fits its schema, and gives what to mark in it.
fn check(builder: &mut DocumentBuilder, structured: Option<Json>, schema: &Value) -> Faults {
    let mut faults = Faults::new();
    let Some(structured) = structured else {
        builder.label(Tone::Fault, msg!("viewer-structured-missing"));
        return faults;
    };
    match Schema::new(schema).validate_served(structured) {
        Validation::Valid => builder.label(Tone::Conforms, msg!("viewer-structured-valid")),
        Validation::Unchecked(cause) => {
            builder.label(
                Tone::Unjudged,
                msg!("viewer-structured-unjudged", cause = cause),
            );
        }
        Validation::Invalid(violations) => {
            builder.label(Tone::Fault, msg!("viewer-structured-invalid"));
            for violation in violations {
                // A missing member is marked on the object that lacks it.
                let (place, message) = match pointer::split(&violation.pointer) {
                    Some((parent, _)) if violation.breach == Breach::Missing => {
                        (parent.to_owned(), violation.located())
                    }
                    _ => (violation.pointer, violation.message),
                };
                faults.entry(place).or_default().push(message);
            }
        }
    }
    faults
}

fn write_part(builder: &mut DocumentBuilder, part: Part<Json>, faults: &mut Faults) {
    let may_be_markdown = part
        .mime_type
        .is_none_or(|it| it.starts_with("text/markdown"));
    match part.body {
        Body::Text(text) => match Json::in_text(&text) {
            Some(json) => write_value(builder, json),
            None if text.is_empty() => builder.label(Tone::Remark, msg!("viewer-empty-text")),
            None if may_be_markdown && text.len() <= LONGEST_MARKDOWN => builder.markdown(&text),
            None => builder.plain(&text),
        },
        Body::Other(it) if it.is_string() => builder.plain(&it.string().unwrap_or_default()),
        Body::Link(link) => builder.plain(&content::link_words(link)),
        Body::Structured(value) => json::write(builder, value, std::mem::take(faults)),
        Body::Malformed(value) | Body::Other(value) => write_value(builder, value),
        Body::Binary(binary) => write_binary(builder, &binary),
    }
}

fn write_binary(builder: &mut DocumentBuilder, binary: &Binary<Cow<str>>) {
    let bytes = match binary.decode() {
        Ok(bytes) => bytes,
        Err(fault) => return builder.label(Tone::Fault, fault),
    };
    if binary.medium != Medium::Image {
        return builder.label(Tone::Remark, msg!("viewer-binary"));
    }
    if builder.picture_count() == MOST_PICTURES {
        return builder.label(
            Tone::Remark,
            msg!("viewer-image-too-many", limit = MOST_PICTURES),
        );
    }
    match picture::decode(&bytes) {
        Ok(image) => {
            let (width, height) = (image.width().to_string(), image.height().to_string());
            builder.picture(Picture::of(&image));
            builder.label(
                Tone::Remark,
                msg!("viewer-image-size", width = width, height = height),
            );
        }
        Err(cause) => builder.label(Tone::Unjudged, cause),
    }
}

fn write_comparison(builder: &mut DocumentBuilder, comparison: &ResultComparison) {
    builder.label(Tone::Heading, comparison.summary());
    let sides = [msg!("viewer-before"), msg!("viewer-after")];
    for (side, failure) in sides.into_iter().zip(&comparison.failures) {
        if let Some(cause) = failure {
            builder.label(
                Tone::LocalFailure,
                msg!("viewer-side-failed", side = side, cause = cause),
            );
        }
    }
    builder.hunks(&comparison.hunks);
}
