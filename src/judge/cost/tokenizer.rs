use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::PhraseCounter;
use super::slices::{self, Counter};
use super::vocabulary::{CL100K, O200K, Vocabulary};
use crate::protocol::catalog::Tool;
use crate::protocol::content;
use crate::protocol::json::Json;
use crate::protocol::json::Lookup;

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

    fn vocabulary(self) -> &'static Vocabulary {
        match self {
            Self::O200k => &O200K,
            Self::Cl100k => &CL100K,
        }
    }

    /// Special-token strings count as plain text.
    pub fn count(self, text: &str) -> usize {
        let mut counter = Counter::new(|slice| self.vocabulary().count(slice));
        counter.push(text);
        counter.total()
    }

    /// For counting many JSON texts of one kind.
    pub fn phrase_counter(self) -> PhraseCounter {
        PhraseCounter::new(self.vocabulary())
    }

    /// The count of [`content::billed_text`], which is never held whole.
    pub fn result_cost(self, result: Json) -> usize {
        let mut phrases = self.phrase_counter();
        let mut counter = Counter::new(|slice| phrases.count_slice(slice));
        content::write_billed(result, &mut |piece| counter.push(piece));
        counter.total()
    }

    /// The cost of `value` as compact JSON.
    pub fn count_json(self, value: &Value) -> usize {
        self.count(&compact(value))
    }

    pub fn tool_cost(self, tool: &Tool) -> usize {
        self.count(&billed_text(tool))
    }

    /// The byte offset at which each token of `text` starts.
    pub(super) fn token_starts(self, text: &str) -> Vec<usize> {
        let (mut starts, mut end) = (Vec::new(), 0);
        for slice in slices::of(text) {
            self.vocabulary().split(slice, &mut |length| {
                starts.push(end);
                end += length;
            });
        }
        starts
    }
}

/// The compact JSON whose tokens are a tool's cost.
pub fn billed_text(tool: &Tool) -> String {
    compact(&Billed(tool.definition()))
}

pub(super) fn billed_members(definition: &Value) -> impl Iterator<Item = (&'static str, &Value)> {
    let members = BILLED_MEMBERS.into_iter();
    members.filter_map(|key| Some((key, definition.member(key)?)))
}

pub(super) fn compact(value: &(impl Serialize + ?Sized)) -> String {
    // Only strings and parsed JSON come here, and neither can fail.
    serde_json::to_string(value).unwrap_or_default()
}

struct Billed<'a>(&'a Value);

impl Serialize for Billed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(billed_members(self.0))
    }
}
