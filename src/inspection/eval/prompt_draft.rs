//! A case that expects what a model picked for a prompt.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::protocol::catalog::Tool;
use crate::protocol::schema::pointer;
use crate::protocol::wire::Masker;

/// A new prompt case. The eval file is meant for version control, so nothing private goes into it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PromptDraft {
    /// The expected tool. `None` expects that no tool is called.
    pub tool: Option<String>,
    prompt: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    expect: Option<PickExpectation>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct PickExpectation {
    arguments: Map<String, Value>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    error: bool,
}

impl PromptDraft {
    pub fn new(prompt: &str, masker: &Masker) -> Self {
        Self {
            tool: None,
            prompt: masker.text(prompt).into_owned(),
            expect: None,
        }
    }

    /// An argument that holds anything private is left out, and so is not checked.
    #[must_use]
    pub fn expecting(self, tool: &Tool, arguments: &Value, error: bool, masker: &Masker) -> Self {
        // The prompt may spell out a value that only the schema says is private.
        masker.remember_arguments(arguments, tool.input_schema());
        let mut masked = arguments.clone();
        let withheld = masker.value(&mut masked, tool.input_schema());
        let mut arguments = masked.as_object().cloned().unwrap_or_default();
        arguments.retain(|name, _| {
            let own = pointer::join("", name);
            !withheld.iter().any(|at| pointer::is_within(at, &own))
        });
        Self {
            tool: tool.name().map(str::to_owned),
            expect: (error || !arguments.is_empty())
                .then_some(PickExpectation { arguments, error }),
            ..Self::new(&self.prompt, masker)
        }
    }
}
