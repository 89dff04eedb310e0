//! A frame as it may be shown or saved.

use std::borrow::Cow;
use std::sync::Arc;

use super::json::{DataContext, Schemas, ValueKind};
use super::looks::split_scheme;
use super::{Masker, marked_view, names, opens_json};
use crate::base::text::MASK;
use crate::protocol::catalog::Tool;
use crate::protocol::wire::identity::mask_query;
use crate::protocol::wire::sandbox::{Acts, Allowance};
use crate::protocol::wire::stored::StoredNote;
use crate::protocol::wire::{Direction, Frame, Http, Kind, Purpose};

impl Masker {
    /// The frame with its secrets masked, or the same frame if it has none.
    pub fn frame(&self, frame: &Arc<Frame>) -> Arc<Frame> {
        let http = (frame.http.as_deref()).map(|http| self.head(http, frame.direction));
        let (bytes, kind) = (self.body(frame), self.kind(&frame.kind));
        let subject = (frame.subject.as_deref()).map(|subject| self.subject(frame, subject));
        let is_unchanged = bytes.is_none()
            && http.as_ref() == frame.http.as_deref()
            && subject == frame.subject
            && kind == frame.kind;
        if is_unchanged {
            return Arc::clone(frame);
        }
        let mut masked = Frame::clone(frame);
        (masked.masked, masked.kind, masked.subject) = (true, kind, subject);
        masked.http = http.map(Arc::new);
        masked.bytes = bytes.map_or(masked.bytes, String::into_bytes);
        Arc::new(masked)
    }

    /// Masks every field of a note, since any may quote an address or the server's words.
    fn kind(&self, kind: &Kind) -> Kind {
        let Kind::Note(note) = kind else {
            return kind.clone();
        };
        let json = serde_json::to_string(&StoredNote::from(note.clone())).unwrap_or_default();
        let masked = serde_json::from_str::<StoredNote>(&self.text(&json));
        masked.map_or_else(|_| kind.clone(), |note| Kind::Note(note.into()))
    }

    pub fn acts(&self, acts: &Acts) -> Acts {
        let mut masked = acts.clone();
        for act in &mut masked.acts {
            act.target = self.text(&act.target).into_owned();
            act.needs = (act.needs.as_ref())
                .and_then(|it| Allowance::of_flag(it.flag(), &self.text(it.value())));
        }
        masked
    }

    fn subject(&self, frame: &Frame, subject: &str) -> String {
        match frame.method.as_deref() {
            Some(method) if method.contains("resources/") => self.text(subject).into_owned(),
            _ => self.credentials(subject).into_owned(),
        }
    }

    fn head(&self, http: &Http, direction: Direction) -> Http {
        let is_given =
            |name: &str| direction == Direction::Sent && self.known().headers.contains(name);
        let header = |(name, value): &(String, String)| {
            let masked = match name.as_str() {
                "www-authenticate" | "mcp-method" | "mcp-protocol-version" => {
                    self.credentials(value).into_owned()
                }
                "location" => self.address(value),
                _ if names::is_proof(name) => format!("{}{MASK}", split_scheme(value).0),
                _ if is_given(name) => MASK.to_owned(),
                _ => self.text(value).into_owned(),
            };
            (name.clone(), masked)
        };
        Http {
            url: self.address(&http.url),
            headers: http.headers.iter().map(header).collect(),
            ..http.clone()
        }
    }

    fn address(&self, address: &str) -> String {
        match self.text(address).split_once('?') {
            Some((start, query)) => format!("{start}?{}", mask_query(query)),
            None => self.text(address).into_owned(),
        }
    }

    /// The masked body. `None` where nothing is masked, so that the bytes stay as they came.
    fn body(&self, frame: &Frame) -> Option<String> {
        let text = frame.text();
        if !opens_json(&text) {
            let is_login = (frame.http.as_ref()).is_some_and(|it| it.purpose == Purpose::Login);
            let form = is_login.then(|| mask_query(&text));
            let masked = self.text(form.as_deref().unwrap_or(&text));
            return (masked != text).then(|| masked.into_owned());
        }
        let place = match frame.kind {
            _ if holds_definitions(frame) => ValueKind::Definition,
            Kind::Stray | Kind::Stderr | Kind::Http => ValueKind::Data(DataContext::default()),
            _ => ValueKind::Message,
        };
        let called =
            (frame.subject.as_ref()).filter(|_| frame.method.as_deref() == Some("tools/call"));
        let tool = called.and_then(|name| self.known().tools.get(name).cloned());
        let input = marked_view(tool.as_deref().and_then(Tool::input_schema));
        let output = marked_view(tool.as_deref().and_then(Tool::output_schema));
        let schemas = Schemas {
            input: input.as_ref(),
            output: output.as_ref(),
        };
        match self.json(&text, place, schemas) {
            Cow::Owned(masked) => Some(masked),
            Cow::Borrowed(_) => None,
        }
    }
}

fn holds_definitions(frame: &Frame) -> bool {
    let method = frame.method.as_deref().unwrap_or_default();
    match frame.kind {
        Kind::Request => ["initialize", "elicitation/create"].contains(&method),
        Kind::Result => {
            ["initialize", "server/discover"].contains(&method) || method.ends_with("/list")
        }
        _ => false,
    }
}
