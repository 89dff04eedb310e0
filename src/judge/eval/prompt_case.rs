//! The part of a case that a model runs.

use serde_json::{Map, Value};

use super::expect::Expect;
use crate::base::i18n::Message;
use crate::{msg, pattern};

#[derive(Clone, Debug, PartialEq)]
pub struct PromptCase {
    /// One prompt for each language. Never empty.
    pub prompts: Vec<CasePrompt>,
    pub wanted: WantedTool,
    /// The members that the model's arguments must have.
    pub arguments: Map<String, Value>,
    /// What the result of the case's tool must be, if the case says.
    pub expect: Option<Expect>,
    pub expectations: Vec<Expectation>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CasePrompt {
    pub language: Option<String>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WantedTool {
    Named(String),
    /// `"tool": null`: the model should answer by itself.
    None,
    /// The case does not say, and only its prose is judged.
    Unstated,
}

/// A sentence of `expected_output` or of `expectations`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expectation {
    /// The standard's "tool 'x' was called", which needs no model to judge it.
    Called {
        tool: String,
        should_be: bool,
    },
    Output(String),
    Prose(String),
}

impl PromptCase {
    /// `None` for an entry with no prompt. The error says why it cannot be run.
    pub(super) fn read(entry: &Value) -> Option<Result<Self, Message>> {
        let prompt = entry.get("prompt").filter(|prompt| !prompt.is_null())?;
        Some(Self::with_prompt(entry, prompt))
    }

    fn with_prompt(entry: &Value, prompt: &Value) -> Result<Self, Message> {
        let prompts = prompts(prompt).ok_or_else(|| msg!("eval-case-bad-prompt"))?;
        let outputs = sentences(entry, "expected_output")?.into_iter();
        let listed = sentences(entry, "expectations")?.into_iter();
        let loose = match entry["expect"].is_object() {
            true => Vec::new(),
            false => sentences(entry, "expect")?,
        };
        let expectations: Vec<_> = (outputs.map(Expectation::Output))
            .chain(listed.map(Expectation::read))
            .chain(loose.into_iter().map(Expectation::read))
            .collect();
        let wanted = match entry.get("tool") {
            Some(Value::String(name)) => WantedTool::Named(name.clone()),
            Some(Value::Null) => WantedTool::None,
            None if !expectations.is_empty() => WantedTool::Unstated,
            _ => return Err(msg!("eval-case-no-tool")),
        };
        let mut members = entry["expect"].as_object().cloned().unwrap_or_default();
        let has_expect = !members.is_empty();
        if has_expect && !matches!(wanted, WantedTool::Named(_)) {
            return Err(msg!("eval-case-no-tool"));
        }
        let arguments = match members.shift_remove("arguments") {
            Some(Value::Object(arguments)) => arguments,
            Some(_) => return Err(msg!("eval-case-bad-arguments")),
            None => Map::new(),
        };
        Ok(Self {
            prompts,
            wanted,
            arguments,
            expect: has_expect.then(|| Expect::read(&members)).transpose()?,
            expectations,
        })
    }

    pub fn tool(&self) -> Option<&str> {
        match &self.wanted {
            WantedTool::Named(name) => Some(name),
            WantedTool::None | WantedTool::Unstated => None,
        }
    }

    pub fn has_prose(&self) -> bool {
        (self.expectations.iter()).any(|it| it.prose().is_some())
    }
}

impl Expectation {
    fn read(sentence: String) -> Self {
        let called = pattern!(
            r#"(?i)^(?:the )?tool ['"`‘“]([^'"`’”]+)['"`’”] (?:was|is) (not )?called\.?$"#
        );
        match called.captures(sentence.trim()) {
            Some(found) => Self::Called {
                tool: found[1].to_owned(),
                should_be: found.get(2).is_none(),
            },
            None => Self::Prose(sentence),
        }
    }

    /// The expectation's text, if only a model can judge it.
    pub fn prose(&self) -> Option<&str> {
        match self {
            Self::Output(text) | Self::Prose(text) => Some(text),
            Self::Called { .. } => None,
        }
    }
}

fn prompts(prompt: &Value) -> Option<Vec<CasePrompt>> {
    let one = |language: Option<&String>, text: &Value| {
        Some(CasePrompt {
            language: language.cloned(),
            text: text.as_str().filter(|it| !it.trim().is_empty())?.to_owned(),
        })
    };
    match prompt.as_object().filter(|languages| !languages.is_empty()) {
        Some(languages) => (languages.iter())
            .map(|(language, text)| one(Some(language), text))
            .collect(),
        None => Some(vec![one(None, prompt)?]),
    }
}

/// The sentences under `key`. A non-text is an error: skipping it would pass a case whose point was never checked.
fn sentences(entry: &Value, key: &str) -> Result<Vec<String>, Message> {
    let items = match &entry[key] {
        Value::Null => &[],
        Value::Array(items) => items.as_slice(),
        one => std::slice::from_ref(one),
    };
    let texts = items.iter().map(|item| item.as_str().map(str::to_owned));
    let texts: Option<Vec<_>> = texts.collect();
    let mut texts = texts.ok_or_else(|| msg!("eval-case-bad-prose", key = key))?;
    texts.retain(|text| !text.trim().is_empty());
    Ok(texts)
}
