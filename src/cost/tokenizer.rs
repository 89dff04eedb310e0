use serde::{Deserialize, Serialize};

use crate::catalog::Tool;

/// The members of a definition that reach the model, in the order they are counted.
const BILLED_MEMBERS: [&str; 3] = ["name", "description", "inputSchema"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tokenizer {
    #[default]
    #[serde(rename = "o200k_base")]
    O200k,
    #[serde(rename = "cl100k_base")]
    Cl100k,
}

impl Tokenizer {
    pub const ALL: [Self; 2] = [Self::O200k, Self::Cl100k];

    pub fn name(self) -> &'static str {
        match self {
            Self::O200k => "o200k_base",
            Self::Cl100k => "cl100k_base",
        }
    }

    /// Special-token strings count as plain text. The first call loads the vocabulary, which is too
    /// slow for the drawing thread.
    pub fn count(self, text: &str) -> usize {
        tiktoken::get_encoding(self.name()).map_or(0, |encoding| encoding.count(text))
    }

    pub fn tool_cost(self, tool: &Tool) -> usize {
        self.count(&billed_text(tool))
    }
}

/// The compact JSON whose tokens are a tool's cost.
pub fn billed_text(tool: &Tool) -> String {
    let members = BILLED_MEMBERS.iter().filter_map(|key| {
        let value = serde_json::to_string(tool.definition().get(key)?).ok()?;
        Some(format!("\"{key}\":{value}"))
    });
    format!("{{{}}}", members.collect::<Vec<_>>().join(","))
}
