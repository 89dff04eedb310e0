//! Finds what to hide in a JSON text, in one pass that builds no value.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::escapes::Escapes;
use super::known_values::{Secrecy, ValueSource};
use super::looks::split_scheme;
use super::names::{self, HiddenValues};
use super::spans::{self, ByteSpan};
use super::{KnownSecrets, looks};
use crate::base::text::MASK;
use crate::protocol::schema::View;

/// A limit on nesting, set deeper than that of any message that is read.
const DEEPEST: usize = 160;
const MOST_NAMES_CACHED: usize = 1024;
const MOST_LEARNT: usize = 4096;
const QUOTED_MASK: &str = "\"••••••\"";

/// The protocol's own members, whose values are never the user's.
const PROTOCOL_MEMBERS: [&str; 10] = [
    "progressToken",
    "requestState",
    "inputRequests",
    "name",
    "type",
    "mimeType",
    "blob",
    "taskId",
    "resultType",
    "tools",
];

/// What kind of thing a value is, which decides what is masked in it.
#[derive(Clone, Copy)]
pub enum ValueKind<'v, 's> {
    /// A whole message, or a batch.
    Message,
    /// A part of a message in the protocol's own shape, with the user's data further in.
    Protocol,
    /// Only the credentials that the server was given are masked here.
    Definition,
    Data(DataContext<'v, 's>),
}

#[derive(Clone, Copy, Default)]
pub struct DataContext<'v, 's> {
    /// The schema of this place. It is set only where the schema marks some field as private.
    pub view: Option<&'v View<'s>>,
    /// Where the values come from. It is set if hidden values may be echoed, and so must be learnt.
    pub source: Option<ValueSource>,
    /// Which values to hide, as decided by the name of this member or of one above it.
    pub test: Option<HiddenValues>,
}

/// The schemas of the tool that a message is about.
#[derive(Clone, Copy, Default)]
pub struct Schemas<'v, 's> {
    pub input: Option<&'v View<'s>>,
    pub output: Option<&'v View<'s>>,
}

#[derive(Default)]
pub struct MaskedSpans {
    pub spans: Vec<ByteSpan>,
    /// The starts of the spans whose mask needs quotes, because it replaces a whole value such as a number.
    unquoted: HashSet<usize>,
    /// The private values that were not known yet.
    pub learnt: Vec<(String, ValueSource)>,
}

impl MaskedSpans {
    pub fn masked(self, text: &str) -> Cow<'_, str> {
        spans::replaced(text, spans::merged(self.spans), |span| {
            match self.unquoted.contains(&span.start) {
                true => QUOTED_MASK,
                false => MASK,
            }
        })
    }
}

/// Finds the spans to hide. `None` where `text` is not JSON. `nesting` counts the JSON strings that it lies in.
pub fn find<'v, 's>(
    text: &str,
    place: ValueKind<'v, 's>,
    schemas: Schemas<'v, 's>,
    known: &KnownSecrets,
    nesting: usize,
) -> Option<MaskedSpans> {
    // Single quotes are allowed, since Python logs its dictionaries with them.
    let options = ScannerOptions {
        allow_extended_string_escapes: false,
        ..ScannerOptions::default()
    };
    let mut walk = MaskingWalk {
        scanner: Scanner::new(text, &options),
        schemas,
        known,
        nesting,
        tests: HashMap::new(),
        hidden: MaskedSpans::default(),
    };
    let first = walk.next()?;
    walk.value(first, place, 0)?;
    matches!(walk.scanner.scan(), Ok(None)).then_some(walk.hidden)
}

struct MaskingWalk<'t, 'k, 'v, 's> {
    scanner: Scanner<'t>,
    schemas: Schemas<'v, 's>,
    known: &'k KnownSecrets,
    nesting: usize,
    /// The test for each name seen so far. Rows repeat their names, and reading one costs more than the rest of a
    /// member.
    tests: HashMap<(Cow<'t, str>, bool), Option<HiddenValues>>,
    hidden: MaskedSpans,
}

/// A string or a number.
struct Scalar<'t> {
    text: Cow<'t, str>,
    /// Where the value lies in the text, with its quotes.
    span: ByteSpan,
    is_string: bool,
}

impl<'t, 's> MaskingWalk<'t, '_, '_, 's> {
    fn next(&mut self) -> Option<Token<'t>> {
        self.scanner.scan().ok()?
    }

    fn scalar(&self, token: Token<'t>) -> Option<Scalar<'t>> {
        let (text, is_string) = match token {
            Token::String(text) => (text, true),
            Token::Number(digits) => (digits.into(), false),
            _ => return None,
        };
        Some(Scalar {
            text,
            span: self.scanner.token_start()..self.scanner.token_end(),
            is_string,
        })
    }

    fn value(&mut self, token: Token<'t>, place: ValueKind<'_, 's>, depth: usize) -> Option<()> {
        match token {
            _ if depth > DEEPEST => return None,
            Token::OpenBrace => self.object(place, depth + 1)?,
            Token::OpenBracket => self.array(place, depth + 1)?,
            Token::Boolean(_) | Token::Null | Token::Word("True" | "False" | "None") => {}
            token => self.search(&self.scalar(token)?, place),
        }
        Some(())
    }

    fn object(&mut self, place: ValueKind<'_, 's>, depth: usize) -> Option<()> {
        // Whether these values are hidden depends on a sibling member, which may come after them.
        let (mut is_media, mut payloads) = (false, Vec::new());
        let (mut label, mut labelled) = (None, None);
        loop {
            let name = match self.next()? {
                Token::CloseBrace => break,
                Token::Comma => continue,
                token => self.scalar(token)?,
            };
            self.search(&name, ValueKind::Definition);
            self.next().filter(|it| *it == Token::Colon)?;
            let token = self.next()?;
            match (place, &*name.text, &token) {
                (ValueKind::Protocol, "mimeType", _) => is_media = true,
                (ValueKind::Protocol, "data", Token::String(_)) => {
                    payloads.extend(self.scalar(token));
                    continue;
                }
                (
                    ValueKind::Data(_),
                    "name" | "Name" | "key" | "Key" | "header",
                    Token::String(it),
                ) => {
                    label = Some(it.clone());
                }
                (ValueKind::Data(_), "value" | "Value", _) => labelled = self.scalar(token.clone()),
                _ => {}
            }
            self.member(name.text, token, place, depth)?;
        }
        for payload in &payloads {
            self.search(
                payload,
                if is_media {
                    ValueKind::Definition
                } else {
                    place
                },
            );
        }
        if let (Some(label), Some(value), ValueKind::Data(data)) = (label, labelled, place) {
            self.hide_if_labelled(label, &value, data);
        }
        Some(())
    }

    fn member(
        &mut self,
        name: Cow<'t, str>,
        token: Token<'t>,
        place: ValueKind<'_, 's>,
        depth: usize,
    ) -> Option<()> {
        let data = |view, source| {
            ValueKind::Data(DataContext {
                view,
                source,
                test: None,
            })
        };
        let is_scalar = matches!(token, Token::String(_) | Token::Number(_));
        let inner = match (place, &*name) {
            (ValueKind::Message, "params" | "result" | "error") => ValueKind::Protocol,
            (ValueKind::Message | ValueKind::Definition, _) => ValueKind::Definition,
            (ValueKind::Protocol, "arguments") => {
                data(self.schemas.input, Some(ValueSource::Arguments))
            }
            (ValueKind::Protocol, "structuredContent") => {
                data(self.schemas.output, Some(ValueSource::Result))
            }
            (ValueKind::Protocol, "data") => data(None, None),
            (ValueKind::Protocol, name) if PROTOCOL_MEMBERS.contains(&name) => {
                ValueKind::Definition
            }
            (ValueKind::Protocol, _) if is_scalar => ValueKind::Data(DataContext {
                test: self.test(name, DataContext::default()),
                ..DataContext::default()
            }),
            (ValueKind::Protocol, _) => ValueKind::Protocol,
            (ValueKind::Data(outer), _) => {
                let view = outer.view.map(|view| view.child(&name));
                let test = outer.test.max(self.test(name, outer));
                let view = view.as_ref();
                return self.field(
                    token,
                    DataContext {
                        view,
                        test,
                        ..outer
                    },
                    depth,
                );
            }
        };
        self.value(token, inner, depth)
    }

    fn array(&mut self, place: ValueKind<'_, 's>, depth: usize) -> Option<()> {
        let (mut index, mut label) = (0_usize, None);
        loop {
            let token = match self.next()? {
                Token::CloseBracket => return Some(()),
                Token::Comma => continue,
                token => token,
            };
            let ValueKind::Data(outer) = place else {
                self.value(token, place, depth)?;
                continue;
            };
            // `["--token", "…"]` and `["X-Api-Key", "…"]` name the item that comes next.
            if let Some(label) = label.take()
                && let Some(value) = self.scalar(token.clone())
                && looks::is_distinctive(split_scheme(&value.text).1)
            {
                self.hide_if_labelled(label, &value, outer);
            }
            if let Token::String(text) = &token
                && (text.starts_with("--") || (index == 0 && text.starts_with(char::is_uppercase)))
            {
                label = Some(text.clone());
            }
            let view = outer.view.map(|view| view.child(&index.to_string()));
            let view = view.as_ref();
            self.field(token, DataContext { view, ..outer }, depth)?;
            index += 1;
        }
    }

    /// A field that its schema marks is hidden whole, structure included.
    fn field(&mut self, token: Token<'t>, data: DataContext<'_, 's>, depth: usize) -> Option<()> {
        let is_marked = data.view.is_some_and(View::is_private);
        if !is_marked || token == Token::Null || token == Token::String(MASK.into()) {
            return self.value(token, ValueKind::Data(data), depth);
        }
        let (start, earlier) = (self.scanner.token_start(), self.hidden.spans.len());
        let beneath = DataContext {
            view: None,
            test: Some(HiddenValues::Always),
            ..data
        };
        self.value(token, ValueKind::Data(beneath), depth)?;
        self.hidden.spans.truncate(earlier);
        self.hidden.spans.push(start..self.scanner.token_end());
        self.hidden.unquoted.insert(start);
        Some(())
    }

    fn test(&mut self, name: Cow<'t, str>, data: DataContext) -> Option<HiddenValues> {
        let key = (name, matches!(data.source, Some(ValueSource::Arguments)));
        if let Some(test) = self.tests.get(&key) {
            return *test;
        }
        let test = names::member_test(&key.0, key.1);
        if self.tests.len() < MOST_NAMES_CACHED {
            self.tests.insert(key, test);
        }
        test
    }

    /// Treats `{"name": "X-Api-Key", "value": …}` like a member named `X-Api-Key`.
    fn hide_if_labelled(&mut self, label: Cow<'t, str>, value: &Scalar, data: DataContext) {
        let is_name = |it: char| it.is_ascii_alphanumeric() || "-_".contains(it);
        if label.chars().all(is_name) && passes(self.test(label, data), value) {
            self.hide(value, data.source);
        }
    }

    fn search(&mut self, value: &Scalar, place: ValueKind) {
        let (data, least) = match place {
            ValueKind::Data(data) => (data, Secrecy::Private),
            ValueKind::Protocol => (DataContext::default(), Secrecy::Private),
            ValueKind::Message | ValueKind::Definition => {
                (DataContext::default(), Secrecy::Credential)
            }
        };
        if passes(data.test, value) {
            return self.hide(value, data.source);
        }
        let mut found = match least {
            _ if !value.is_string && self.known.values.holds(&value.text, least) => {
                return self.hide(value, None);
            }
            _ if !value.is_string => return,
            Secrecy::Credential => self.known.values.find(&value.text, least),
            _ => self.known.spans(&value.text, self.nesting + 1),
        };
        if found.is_empty() {
            return;
        }
        if let Some(source @ ValueSource::Arguments) = data.source {
            let parts = found.iter().filter_map(|it| value.text.get(it.clone()));
            for part in parts.filter(|part| !looks::is_common_word(part)) {
                self.learn(part, source);
            }
        }
        let start = value.span.start + 1;
        let written = &self.scanner.file_text().as_bytes()[start..value.span.end - 1];
        Escapes::Backslashes.locate(&mut found, written);
        let found = found.into_iter().map(|it| start + it.start..start + it.end);
        self.hidden.spans.extend(found);
    }

    fn hide(&mut self, value: &Scalar, source: Option<ValueSource>) {
        let ByteSpan { start, end } = value.span;
        if value.is_string {
            self.hidden.spans.push(start + 1..end - 1);
        } else {
            self.hidden.spans.push(start..end);
            self.hidden.unquoted.insert(start);
        }
        if let Some(source) = source {
            self.learn(&value.text, source);
        }
    }

    fn learn(&mut self, value: &str, source: ValueSource) {
        let value = split_scheme(value).1;
        let is_new = self
            .known
            .values
            .would_learn(value, Secrecy::Private, source);
        if is_new && self.hidden.learnt.len() < MOST_LEARNT {
            self.hidden.learnt.push((value.to_owned(), source));
        }
    }
}

fn passes(test: Option<HiddenValues>, value: &Scalar) -> bool {
    !value.text.is_empty() && value.text != MASK && test.is_some_and(|test| test.hides(&value.text))
}
