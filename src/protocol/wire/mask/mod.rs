//! The one masker through which everything passes before it is written or copied.
//!
//! It is told what the operator gave a server, learns the private values of calls, and knows some
//! names and shapes. It replaces spans of a text, and leaves every other byte as it was served.

mod addresses;
mod definitions;
mod escapes;
mod frames;
mod given;
mod joint;
mod json;
mod known_values;
mod looks;
mod names;
mod secrecy;
mod spans;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Arc, PoisonError, RwLock};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use super::secrets;
use crate::base::i18n::{Argument, Message};
use crate::base::text::MASK;
use crate::protocol::catalog::Tool;
use crate::protocol::json::{Json, Served};
use crate::protocol::schema::{Schema, View, is_marked_private, pointer};
pub use given::{mask_address, mask_words};
pub use joint::JointMasker;
use json::{DataContext, Schemas, ValueKind};
use known_values::{KnownValues, Secrecy, ValueSource};
use looks::split_scheme;
use secrecy::GivenSecret;
use spans::ByteSpan;

/// How many levels of JSON inside a JSON string are read as JSON too.
const MOST_NESTING: usize = 3;

/// Clones share what they know. A value that is learnt late is masked in earlier frames too.
#[derive(Clone, Default)]
pub struct Masker(Arc<RwLock<Arc<KnownSecrets>>>);

#[derive(Clone, Default)]
struct KnownSecrets {
    values: KnownValues,
    /// The names of the given headers whose values are secret, in lower case.
    headers: HashSet<String>,
    /// The secret parts of given addresses, by which even a short one is known in another address.
    phrases: HashSet<String>,
    tools: HashMap<String, Arc<Tool>>,
    was_given_credentials: bool,
}

/// The methods that teach the masker its secrets.
impl Masker {
    /// Learns a value that is certainly a credential, such as a login's token.
    pub fn remember(&self, value: &str) {
        let secrecy = secrecy::of_credential(value);
        self.learn(|known| known.learn_given(value, secrecy));
    }

    /// Learns a value that was left out of a stored recent server. Why it was left out is no longer known.
    pub fn remember_withheld(&self, value: &str) {
        self.learn(|known| known.learn_given(value, Secrecy::Private));
    }

    pub fn remember_command(&self, words: &[String]) {
        let found = given::in_words(words).into_iter().flatten();
        self.remember_given(found.collect());
    }

    pub fn remember_address(&self, address: &str) {
        self.remember_given(given::within(address));
    }

    pub fn remember_header(&self, name: &str, value: &str) {
        let (scheme, proof) = split_scheme(value);
        if secrecy::of_sent(name, proof).is_some() {
            self.learn(|known| known.headers.insert(name.to_ascii_lowercase()));
        }
        self.remember_given(given::in_header(name, value));
        // A server decodes Basic credentials, and may then print the password.
        if scheme.eq_ignore_ascii_case("basic ")
            && let Ok(decoded) = STANDARD.decode(proof)
            && let Some((user, password)) = String::from_utf8_lossy(&decoded).split_once(':')
        {
            self.remember(if password.is_empty() { user } else { password });
        }
    }

    pub fn remember_variable(&self, name: &str, value: &str) {
        self.remember_given(given::in_variable(name, value));
    }

    /// Learns the secrets in a variable of our own environment, which a server inherits.
    pub fn remember_named(&self, name: &str, value: &str) {
        for GivenSecret { value, secrecy, .. } in given::in_inherited(name, value) {
            self.learn(|known| known.values.learn(value, secrecy, ValueSource::Connection));
        }
    }

    /// Learns which fields of a tool are private, and their values, which a server may echo.
    pub fn remember_call(&self, tool: &Arc<Tool>, arguments: &Value) {
        self.remember_arguments(arguments, tool.input_schema());
        let named = tool.name().map(|name| (name.to_owned(), Arc::clone(tool)));
        self.learn(|known| known.tools.extend(named));
    }

    pub fn remember_arguments(&self, arguments: &Value, schema: Option<&Value>) {
        let view = marked_view(schema);
        self.json(
            &arguments.to_string(),
            sent(view.as_ref()),
            Schemas::default(),
        );
    }

    fn remember_given(&self, found: Vec<GivenSecret>) {
        self.learn(|known| {
            for given in found {
                known.learn_given(given.value, given.secrecy);
                known.phrases.extend(given.phrase.map(str::to_owned));
            }
        });
    }

    fn learn<T>(&self, change: impl FnOnce(&mut KnownSecrets) -> T) -> T {
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        change(Arc::make_mut(&mut known))
    }

    /// A snapshot of what is known. It holds no lock, so masking a large frame keeps nobody waiting.
    fn known(&self) -> Arc<KnownSecrets> {
        Arc::clone(&self.0.read().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The methods that mask.
impl Masker {
    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        spans::masked(text, self.known().spans(text, 0))
    }

    /// Masks the words of a command that the operator gave.
    pub fn command(&self, words: &[String]) -> Vec<String> {
        let words = mask_words(words);
        words.iter().map(|word| self.text(word).into()).collect()
    }

    /// Masks an address that the operator gave.
    pub fn given_address(&self, address: &str) -> String {
        self.text(&mask_address(address)).into_owned()
    }

    /// Masks the value of a header that the operator gave.
    pub fn header(&self, name: &str, value: &str) -> String {
        match secrecy::of_sent(name, split_scheme(value).1) {
            Some(_) => MASK.to_owned(),
            None => self.text(&given::mask(value, &given::within(value))).into(),
        }
    }

    /// Masks the value of a variable that the operator gave.
    pub fn variable(&self, name: &str, value: &str) -> String {
        let masked = given::mask(value, &given::in_variable(name, value));
        self.text(&masked).into_owned()
    }

    /// Masks a message's variables in place. Our own words stay whole, though some of them speak of passwords.
    pub fn variables(&self, message: &mut Message) {
        for (_, argument) in &mut message.arguments {
            self.argument(argument);
        }
    }

    fn argument(&self, argument: &mut Argument) {
        match argument {
            Argument::Text(text) => {
                let known = self.known();
                let found = [known.spans(text, 0), known.values.find_cut(text)].concat();
                *text = spans::masked(text, found).into_owned();
            }
            Argument::Message(message) => self.variables(message),
            Argument::List(items) => items.iter_mut().for_each(|it| self.argument(it)),
            // Worded text comes from a file, and was masked when that file was written.
            Argument::Count(_) | Argument::Tenths(_) | Argument::Worded(_) => {}
        }
    }

    /// Masks arguments in place, and gives the pointer of each value that changed. `schema` says
    /// which fields are `pii` or `writeOnly`.
    pub fn value(&self, value: &mut Value, schema: Option<&Value>) -> Vec<String> {
        let (view, mut pointers) = (marked_view(schema), Vec::new());
        let text = Served::from(&*value);
        if let Some(masked) = self.rewritten(&text, sent(view.as_ref()), Schemas::default()) {
            let masked = masked.to_value();
            differences(value, &masked, "", &mut pointers);
            *value = masked;
        }
        pointers
    }

    /// A result or an error as it was served, apart from what is masked.
    pub fn result(&self, served: &Served, output_schema: Option<&Value>) -> Served {
        let output = marked_view(output_schema);
        let schemas = Schemas {
            input: None,
            output: output.as_ref(),
        };
        let masked = self.rewritten(served, ValueKind::Protocol, schemas);
        masked.unwrap_or_else(|| served.clone())
    }

    /// The masked JSON. `None` where nothing is masked.
    fn rewritten<'v, 's>(
        &self,
        served: &Served,
        place: ValueKind<'v, 's>,
        schemas: Schemas<'v, 's>,
    ) -> Option<Served> {
        match self.json(served.json().text(), place, schemas) {
            Cow::Owned(masked) => Some(read_masked(&masked)),
            Cow::Borrowed(_) => None,
        }
    }

    fn json<'a, 'v, 's>(
        &self,
        text: &'a str,
        place: ValueKind<'v, 's>,
        schemas: Schemas<'v, 's>,
    ) -> Cow<'a, str> {
        let find = || json::find(text, place, schemas, &self.known(), 0);
        let mut hidden = find();
        // A result's text usually repeats its private fields, and comes before them.
        if let Some(first) = hidden.take_if(|it| !it.learnt.is_empty()) {
            self.learn(|known| {
                for (value, source) in first.learnt {
                    known.values.learn(&value, Secrecy::Private, source);
                }
            });
            hidden = find();
        }
        match (hidden, place) {
            (Some(hidden), _) => hidden.masked(text),
            (None, ValueKind::Definition) => spans::masked(text, self.find_credentials(text)),
            (None, _) => spans::masked(text, self.known().spans(text, MOST_NESTING)),
        }
    }
}

impl KnownSecrets {
    fn learn_given(&mut self, value: &str, secrecy: Secrecy) {
        self.values.learn(value, secrecy, ValueSource::Connection);
        // A server splits a list of keys, or a `user:password`, and may print one part.
        let parts = value
            .split([',', ':'])
            .filter(|_| !looks::is_location(value));
        for part in parts.filter(|part| looks::is_distinctive(part)) {
            self.values.learn(part, secrecy, ValueSource::Connection);
        }
        self.was_given_credentials |= self.values.holds(value, Secrecy::Credential);
    }

    /// What to hide in a text of any kind, in order.
    fn spans(&self, text: &str, nesting: usize) -> Vec<ByteSpan> {
        let place = ValueKind::Data(DataContext::default());
        let mut found = self.values.find(text, Secrecy::Private);
        if nesting < MOST_NESTING
            && opens_json(text)
            && let Some(hidden) = json::find(text, place, Schemas::default(), self, nesting)
        {
            found.extend(hidden.spans);
            return spans::merged(found);
        }
        found.extend(secrets::find(text).into_iter().map(|it| it.range));
        found.extend(addresses::evident(text, &self.phrases));
        found.extend(looks::authentications(text));
        found.extend(looks::ibans(text));
        spans::merged(found)
    }
}

impl fmt::Debug for Masker {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Masker")
    }
}

fn opens_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

fn sent<'v, 's>(view: Option<&'v View<'s>>) -> ValueKind<'v, 's> {
    ValueKind::Data(DataContext {
        view,
        source: Some(ValueSource::Arguments),
        test: None,
    })
}

/// The schema's view, only if it marks a field as private. Most mark none, and then no place needs resolving.
fn marked_view(schema: Option<&Value>) -> Option<View<'_>> {
    let marks = |schema: &Schema| schema.walk().any(|it| is_marked_private(it.value));
    schema.map(Schema::new).filter(marks).map(|it| it.view())
}

/// Reads masked JSON back. A value nested too deeply to be read again is hidden whole.
fn read_masked(json: &str) -> Served {
    Json::new(json).map_or_else(|_| Value::from(MASK).into(), Served::from)
}

fn differences(before: &Value, after: &Value, at: &str, found: &mut Vec<String>) {
    match (before, after) {
        _ if before == after => {}
        (Value::Object(before), Value::Object(after)) if before.keys().eq(after.keys()) => {
            for ((name, before), after) in before.iter().zip(after.values()) {
                differences(before, after, &pointer::join(at, name), found);
            }
        }
        (Value::Array(before), Value::Array(after)) => {
            for (index, (before, after)) in before.iter().zip(after).enumerate() {
                differences(before, after, &pointer::join(at, &index.to_string()), found);
            }
        }
        _ => found.push(at.to_owned()),
    }
}
