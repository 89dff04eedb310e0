//! Masking credentials and personal data. Only values are masked, in headers, arguments, results
//! and logs: never a definition or a protocol field.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use serde_json::Value;

use super::command_words::with_named_secrets;
use super::known_values::KnownValues;
use super::private_fields::{is_maskable, private_fields};
use super::secrets::{self, is_secret_name, is_secret_setting};
use super::{Frame, Http, Kind, Purpose};
use crate::catalog::Tool;
use crate::i18n::{Argument, Message};
use crate::schema::pointer::push;

/// What replaces a value, whatever its length.
pub const MASK: &str = "••••••";

/// The protocol's own members, whose values are never the user's.
const PROTOCOL_MEMBERS: [&str; 9] = [
    "progressToken",
    "requestState",
    "inputRequests",
    "name",
    "type",
    "mimeType",
    "blob",
    "taskId",
    "resultType",
];
const LOGIN_FIELDS: [&str; 4] = ["code", "code_verifier", "client_assertion", "assertion"];

/// Masks by name, by shape, by schema, and by the values that it was told of. Clones share what
/// they know.
#[derive(Clone, Default)]
pub struct Masker(Arc<RwLock<Known>>);

#[derive(Default)]
struct Known {
    values: KnownValues,
    tools: HashMap<String, Arc<Tool>>,
}

impl Masker {
    /// Masks this value wherever it appears from now on, in earlier frames too.
    pub fn remember(&self, value: &str) {
        self.learning().values.add_credential(value);
    }

    /// Remembers a header's or a variable's value, if its name says that it is a credential.
    pub fn remember_named(&self, name: &str, value: &str) {
        if is_secret_setting(name) {
            self.remember(split_scheme(value).1);
        }
    }

    /// Remembers the credentials that a command line names.
    pub fn remember_command(&self, words: &[String]) {
        let secrets = with_named_secrets(words).filter_map(|(_, secret)| secret);
        secrets.for_each(|secret| self.remember(secret));
    }

    /// Learns which fields of a tool are private, and their values, which a server may echo.
    pub fn remember_call(&self, tool: &Arc<Tool>, arguments: &Value) {
        self.remember_fields(arguments, tool.input_schema());
        let named = tool.name().map(|name| (name.to_owned(), Arc::clone(tool)));
        self.learning().tools.extend(named);
    }

    fn remember_fields(&self, value: &Value, schema: Option<&Value>) {
        let pointers = private_fields(value, schema);
        for field in pointers.iter().filter_map(|at| value.pointer(at)) {
            self.learning().values.add_field(field);
        }
    }

    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let known = self.known().values.mask(text);
        match secrets::mask(&known) {
            Cow::Owned(masked) => masked.into(),
            Cow::Borrowed(_) => known,
        }
    }

    /// Masks a message in place. Our own words stay whole, though some of them speak of passwords.
    pub fn variables(&self, message: &mut Message) {
        for (_, argument) in &mut message.arguments {
            self.variable(argument);
        }
    }

    fn variable(&self, argument: &mut Argument) {
        match argument {
            Argument::Text(text) => *text = self.text(text).into_owned(),
            Argument::Message(message) => self.variables(message),
            Argument::List(items) => items.iter_mut().for_each(|it| self.variable(it)),
            // What comes worded from a file was masked on its way there.
            Argument::Count(_) | Argument::Tenths(_) | Argument::Worded(_) => {}
        }
    }

    /// Masks arguments or structured content in place, and gives the pointer of each value that
    /// changed. `schema` says which fields are `pii` or `writeOnly`.
    pub fn value(&self, value: &mut Value, schema: Option<&Value>) -> Vec<String> {
        let mut pointers = private_fields(value, schema);
        for pointer in &pointers {
            if let Some(field) = value.pointer_mut(pointer) {
                *field = MASK.into();
            }
        }
        self.scalars(value, &mut String::new(), &mut pointers);
        pointers
    }

    /// Masks the result of a call, a read or a prompt in place. True if anything changed.
    pub fn result(&self, result: &mut Value, output_schema: Option<&Value>) -> bool {
        let mut changed = false;
        if let Some(structured) = result.get_mut("structuredContent") {
            // The text content usually repeats these values.
            self.remember_fields(structured, output_schema);
            changed = !self.value(structured, output_schema).is_empty();
        }
        self.payload(result) | changed
    }

    /// The frame as it may be shown or saved. With nothing to mask, it is the frame itself.
    pub fn frame(&self, frame: &Arc<Frame>) -> Arc<Frame> {
        let http = frame.http.as_deref().map(|http| self.head(http));
        let bytes = self.body(frame);
        let subject = frame
            .subject
            .as_deref()
            .map(|subject| self.subject(frame, subject));
        if bytes.is_none() && http.as_ref() == frame.http.as_deref() && subject == frame.subject {
            return Arc::clone(frame);
        }
        let mut masked = Frame::clone(frame);
        masked.masked = true;
        masked.subject = subject;
        masked.http = http.map(Arc::new);
        masked.bytes = bytes.map_or(masked.bytes, String::into_bytes);
        Arc::new(masked)
    }

    fn subject(&self, frame: &Frame, subject: &str) -> String {
        match frame.method.as_deref() {
            Some(method) if method.contains("resources/") => self.text(subject).into_owned(),
            _ => subject.to_owned(),
        }
    }

    fn head(&self, http: &Http) -> Http {
        let header = |(name, value): &(String, String)| {
            let masked = match name.as_str() {
                "www-authenticate" | "mcp-method" | "mcp-protocol-version" => value.clone(),
                "location" => mask_address(value),
                name if is_secret_setting(name) => format!("{}{MASK}", split_scheme(value).0),
                _ => self.text(value).into_owned(),
            };
            (name.clone(), masked)
        };
        Http {
            url: self.text(&mask_address(&http.url)).into_owned(),
            headers: http.headers.iter().map(header).collect(),
            ..http.clone()
        }
    }

    /// `None` where nothing is masked, so that the bytes stay as they came.
    fn body(&self, frame: &Frame) -> Option<String> {
        let is_login = frame
            .http
            .as_ref()
            .is_some_and(|http| http.purpose == Purpose::Login);
        if holds_definitions(frame) {
            return None;
        }
        let mut json = frame
            .json()
            .filter(|json| json.is_object() || json.is_array());
        let changed = match (&frame.kind, &mut json) {
            (_, None) => {
                let text = frame.text();
                let fields = is_login.then(|| mask_query(&text));
                let masked = self.text(fields.as_deref().unwrap_or(&text));
                return (masked != text).then(|| masked.into_owned());
            }
            (Kind::Stray | Kind::Stderr | Kind::Http, Some(json)) => {
                !self.value(json, None).is_empty()
            }
            (_, Some(Value::Array(batch))) => batch
                .iter_mut()
                .fold(false, |any, message| self.message(message, frame) | any),
            (_, Some(message)) => self.message(message, frame),
        };
        json.filter(|_| changed).map(|json| json.to_string())
    }

    fn message(&self, message: &mut Value, frame: &Frame) -> bool {
        let called = frame
            .subject
            .as_ref()
            .filter(|_| frame.method.as_deref() == Some("tools/call"));
        let tool = called.and_then(|name| self.known().tools.get(name).cloned());
        let mut changed = false;
        if let Some(arguments) = message.pointer_mut("/params/arguments") {
            let schema = tool.as_deref().and_then(Tool::input_schema);
            changed |= !self.value(arguments, schema).is_empty();
        }
        if let Some(result) = message.get_mut("result") {
            changed |= self.result(result, tool.as_deref().and_then(Tool::output_schema));
        }
        for member in ["params", "error"] {
            changed |= message
                .get_mut(member)
                .is_some_and(|part| self.payload(part));
        }
        changed
    }

    /// A part of a message in the protocol's own shape, with the user's data further in.
    fn payload(&self, payload: &mut Value) -> bool {
        match payload {
            Value::Array(items) => items
                .iter_mut()
                .fold(false, |any, it| self.payload(it) | any),
            Value::Object(members) => {
                let is_media = members.contains_key("mimeType");
                let mut changed = false;
                for (key, member) in members {
                    changed |= match key.as_str() {
                        "arguments" | "structuredContent" | "tools" => false,
                        "data" if is_media => false,
                        "data" => !self.value(member, None).is_empty(),
                        key if PROTOCOL_MEMBERS.contains(&key) => false,
                        key if is_secret_name(key) && is_maskable(member) => {
                            *member = MASK.into();
                            true
                        }
                        _ => self.payload(member),
                    };
                }
                changed
            }
            other => !self.value(other, None).is_empty(),
        }
    }

    fn scalars(&self, value: &mut Value, pointer: &mut String, changed: &mut Vec<String>) {
        let length = pointer.len();
        let mut enter = |key: &str, child: &mut Value| {
            push(pointer, key);
            self.scalars(child, pointer, changed);
            pointer.truncate(length);
        };
        match value {
            Value::Object(members) => members.iter_mut().for_each(|(key, it)| enter(key, it)),
            Value::Array(items) => {
                items
                    .iter_mut()
                    .enumerate()
                    .for_each(|(at, it)| enter(&at.to_string(), it));
            }
            Value::String(text) => {
                if let Cow::Owned(masked) = self.text(text) {
                    *text = masked;
                    changed.push(pointer.clone());
                }
            }
            Value::Number(number) if self.known().values.holds(number.as_str()) => {
                *value = MASK.into();
                changed.push(pointer.clone());
            }
            _ => {}
        }
    }

    fn learning(&self) -> RwLockWriteGuard<'_, Known> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }

    fn known(&self) -> RwLockReadGuard<'_, Known> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Masker {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Masker")
    }
}

/// An address with its password and its secret-looking query values masked.
pub fn mask_address(address: &str) -> String {
    match address.split_once('?') {
        Some((start, query)) => format!("{}?{}", secrets::mask(start), mask_query(query)),
        None => secrets::mask(address).into_owned(),
    }
}

fn mask_query(query: &str) -> String {
    let is_secret = |name| name == "key" || is_secret_name(name) || LOGIN_FIELDS.contains(&name);
    let pairs = query.split('&').map(|pair| match pair.split_once('=') {
        Some((name, _)) if is_secret(name) => format!("{name}={MASK}"),
        _ => pair.to_owned(),
    });
    pairs.collect::<Vec<_>>().join("&")
}

/// `Bearer ` and the credential after it. The scheme is no secret, and helps to debug.
pub(super) fn split_scheme(value: &str) -> (&str, &str) {
    let is_scheme = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let scheme = value
        .split_once(' ')
        .filter(|(word, _)| word.len() <= 6 && is_scheme(word));
    value.split_at(scheme.map_or(0, |(word, _)| word.len() + 1))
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
