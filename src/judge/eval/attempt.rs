//! One run of a case's prompt, and what a case's runs add up to.

use serde_json::Value;

use super::conversation::TokenUsage;
use super::grade::Grade;
use crate::base::i18n::Message;

/// One run of a prompt. Everything that it quotes is masked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attempt {
    pub language: Option<String>,
    pub picks: Vec<ToolPick>,
    /// The tools picked in place of the case's own. An empty list means that the model picked none.
    pub instead: Option<Vec<String>>,
    pub answer: String,
    /// The faults found by our own checks, as opposed to a model's grades.
    pub faults: Vec<Message>,
    /// Why the run could not be judged in full.
    pub gap: Option<Message>,
    /// Notes that are worth knowing, but do not fail the run.
    pub remarks: Vec<Message>,
    pub grades: Vec<Grade>,
    pub usage: Option<TokenUsage>,
    pub grading_usage: Option<TokenUsage>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ToolPick {
    /// The tool's served name, or the name that the model made up.
    pub tool: String,
    /// The arguments, or their raw text if they were not a JSON object.
    pub arguments: Value,
    pub was_sent: bool,
}

impl Attempt {
    pub fn has_failed(&self) -> bool {
        !self.faults.is_empty() || self.grades.iter().any(|it| it.is_met == Some(false))
    }

    pub fn has_passed(&self) -> bool {
        let is_met = |grade: &Grade| grade.is_met == Some(true);
        self.faults.is_empty() && self.gap.is_none() && self.grades.iter().all(is_met)
    }
}

/// Each distinct item with its count, in the order first seen.
pub fn tally<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut counted: Vec<(T, usize)> = Vec::new();
    for item in items {
        match counted.iter_mut().find(|(known, _)| *known == item) {
            Some((_, count)) => *count += 1,
            None => counted.push((item, 1)),
        }
    }
    counted
}
