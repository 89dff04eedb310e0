//! The served text that a finding is about, cut to one line.
//!
//! A project's files are named and never quoted: a line of one may hold a secret of any shape.

use std::ops::Range;

use serde_json::Value;

use super::Report;
use crate::base::text::MASK;
use crate::base::text::{fit, visible, width};
use crate::judge::rules::patterns::leaks::without_personal_data;
use crate::judge::rules::{Family, PlacedFinding};
use crate::protocol::catalog::Catalog;
use crate::protocol::json::{Json, Node};
use crate::protocol::wire::{Frame, Kind, WireLog};

/// How much is kept on each side of the mark, before hidden characters grow into their names.
const CONTEXT: usize = 200;
/// A larger result is not quoted, only its request: masking parses a result whole, once for each finding.
const LARGEST_RESULT: usize = 1 << 20;

/// A quotation for a finding. All its text is masked, with hidden characters made visible.
pub struct Excerpt {
    /// The request that the quoted frame answers, since a report's reader has no wire log to look in.
    pub request: Option<String>,
    pub before: String,
    /// The text at fault. It is empty when a whole frame is quoted, which is then in `before`.
    pub marked: String,
    pub after: String,
}

/// Where the text of a finding is looked up.
struct ExcerptSources<'a> {
    catalog: &'a Catalog,
    log: &'a WireLog,
}

impl Report<'_> {
    pub(super) fn excerpt(&self, found: &PlacedFinding, columns: usize) -> Option<Excerpt> {
        Excerpt::of(found, &self.evidence.catalog, self.log, columns)
    }
}

impl Excerpt {
    /// `None` for a finding about something that is missing, or about a file.
    pub fn of(
        found: &PlacedFinding,
        catalog: &Catalog,
        log: &WireLog,
        columns: usize,
    ) -> Option<Self> {
        let sources = ExcerptSources { catalog, log };
        let (served, shown) = sources.texts(found).unwrap_or_default();
        let mark = found
            .range
            .clone()
            .and_then(|it| moved(it, &served, &shown));
        let is_whole_frame = found.frame.is_some() && found.pointer.is_none();
        let mut excerpt = cut(&shown, mark.clone().unwrap_or(0..shown.len()), columns);
        if is_whole_frame && mark.is_none() {
            excerpt.before = std::mem::take(&mut excerpt.marked);
        }
        excerpt.request = sources.request(found, columns);
        (excerpt.request.is_some() || !shown.trim().is_empty()).then_some(excerpt)
    }

    /// The whole quotation as plain text, with the part at fault left unmarked.
    pub fn text(&self) -> String {
        [&self.before, &self.marked, &self.after]
            .map(String::as_str)
            .concat()
    }

    pub fn request_line(&self) -> Option<String> {
        self.request.as_ref().map(|request| format!("→ {request}"))
    }

    pub fn lines(&self) -> impl Iterator<Item = String> + use<> {
        let text = Some(self.text()).filter(|text| !text.is_empty());
        self.request_line().into_iter().chain(text)
    }
}

impl ExcerptSources<'_> {
    /// Masks personal data too, since calls and logs carry users' data and a report is passed around.
    fn masked_traffic(&self, text: &str) -> String {
        without_personal_data(&self.log.masker().text(text))
    }

    /// The method and parameters of the request that the finding's frame answers, without the usual envelope.
    fn request(&self, found: &PlacedFinding, columns: usize) -> Option<String> {
        let request = self.log.get(self.log.get(found.frame?)?.answers?.request)?;
        let mut message = self.log.masker().frame(&request).json()?;
        let mut params = message
            .get_mut("params")
            .map(Value::take)
            .unwrap_or_default();
        if let Some(members) = params.as_object_mut() {
            members.shift_remove("_meta");
        }
        let method = request.method.as_deref()?;
        let line = match params.as_object().filter(|members| !members.is_empty()) {
            Some(_) => self.masked_traffic(&format!("{method} {params}")),
            None => method.to_owned(),
        };
        Some(cut(&line, 0..line.len(), columns.saturating_sub(2)).marked)
    }

    /// The finding's text twice: as it was served, and masked for showing.
    fn texts(&self, found: &PlacedFinding) -> Option<(String, String)> {
        if let Some(number) = found.frame {
            let frame = self.log.get(number)?;
            if frame.kind == Kind::Result && frame.bytes.len() > LARGEST_RESULT {
                return None;
            }
            let shown = within(&self.log.masker().frame(&frame), found);
            return Some((within(&frame, found), self.masked_traffic(&shown)));
        }
        let document = match found.tool {
            _ if found.server_wide => return None,
            Some(tool) => self.catalog.tools.entries.get(tool)?.served(),
            None => self.catalog.server.handshake.served(),
        };
        let served = member(document.json(), found)?;
        let shown = self.log.masker().text(&served).into_owned();
        Some((served, shown))
    }
}

/// The member that the finding points to, else all that the frame says.
fn within(frame: &Frame, found: &PlacedFinding) -> String {
    frame.look(|it| member(it, found)).unwrap_or_else(|| {
        // The envelope would fill the line, and only the protocol's rules are about it.
        let is_plain_reply = frame.is_reply() && found.rule.family() != Family::Protocol;
        let body = frame.look(|it| is_plain_reply.then(|| without_envelope(it))?);
        let body = body.unwrap_or_else(|| frame.text().into_owned());
        match frame.status().filter(|_| found.range.is_none()) {
            Some(status) => format!("HTTP {status} {body}").trim_end().to_owned(),
            None => body,
        }
    })
}

/// The result or the error of a reply, less the `_meta` that SDKs put in front of it.
fn without_envelope(reply: Json) -> Option<String> {
    let outcome = reply.get("result").or_else(|| reply.get("error"));
    let members = outcome.filter(|it| it.is_object())?.members();
    let members = members.filter(|(name, _)| name != "_meta");
    let members = members.map(|(name, value)| format!("{}:{value}", Value::from(name)));
    Some(format!("{{{}}}", members.collect::<Vec<_>>().join(",")))
}

fn member(document: Json, found: &PlacedFinding) -> Option<String> {
    let pointer = found.pointer.as_deref().filter(|it| !it.is_empty())?;
    let value = document.pointer(pointer)?;
    // Where the whole value is at fault, a string keeps its quotes, which tell "true" from the boolean.
    Some(match (value.string(), &found.range) {
        (Some(text), Some(_)) => text.into_owned(),
        (Some(text), None) => format!("\"{text}\""),
        (None, _) => value.to_string(),
    })
}

/// Finds the marked range again in the masked text. If masking hid what was marked, the mask is marked.
fn moved(mark: Range<usize>, served: &str, shown: &str) -> Option<Range<usize>> {
    let piece = served.get(mark.clone()).filter(|piece| !piece.is_empty())?;
    if shown == served {
        return Some(mark);
    }
    let place = |text: &str| shown.find(text).map(|start| start..start + text.len());
    place(piece).or_else(|| place(MASK))
}

fn cut(text: &str, mark: Range<usize>, columns: usize) -> Excerpt {
    let head =
        |text: &str| visible(&text[..text.floor_char_boundary(columns + CONTEXT)]).into_owned();
    let marked = fit(&head(&text[mark.clone()]), columns).into_owned();
    let room = columns.saturating_sub(width(&marked));
    let (before, after) = (&text[..mark.start], head(&text[mark.end..]));
    let before = visible(&before[before.floor_char_boundary(mark.start.saturating_sub(CONTEXT))..]);
    let before = tail(&before, room - width(&after).min(room / 2));
    let after = fit(&after, room.saturating_sub(width(&before))).into_owned();
    Excerpt {
        request: None,
        before,
        marked,
        after,
    }
}

/// The end of `text` within `columns`, after an ellipsis if it had to be cut.
fn tail(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    let mut ends = text.char_indices().map(|(start, _)| &text[start..]);
    let end = ends.find(|end| width(end) < columns);
    end.map(|end| format!("…{end}")).unwrap_or_default()
}
