//! One run of a case's prompt, and what a case's runs add up to.

use serde_json::Value;

use super::conversation::TokenUsage;
use super::grade::Grade;
use crate::base::i18n::Message;

/// What it quotes is masked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attempt {
    pub language: Option<String>,
    pub picks: Vec<ToolPick>,
    /// What was picked in place of the case's tool. An empty list means that no tool was.
    pub instead: Option<Vec<String>>,
    pub answer: String,
    /// What code found wrong.
    pub faults: Vec<Message>,
    /// Why it could not be judged whole.
    pub gap: Option<Message>,
    /// What is worth knowing and fails nothing.
    pub remarks: Vec<Message>,
    pub grades: Vec<Grade>,
    pub usage: Option<TokenUsage>,
    pub grading_usage: Option<TokenUsage>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ToolPick {
    /// As served, or as the model made it up.
    pub tool: String,
    /// A text where they were no JSON object.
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

/// Each distinct item with how often it came, in the order of first coming.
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
