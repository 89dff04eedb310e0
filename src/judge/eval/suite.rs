use serde_json::Value;

use super::Case;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::json;

/// Where the cases are, relative to a project.
pub const DEFAULT_PATH: &str = "evals/evals.json";
pub const LISTS: [&str; 2] = ["evals", "cases"];
const FORMAT: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Suite {
    /// The cases in the file's order, including those that cannot be run.
    pub cases: Vec<Case>,
}

impl Suite {
    /// The error is a cause, worded to follow "Cannot read FILE:".
    pub fn parse(text: &str) -> Result<Self, Message> {
        if text.trim().is_empty() {
            return Err(msg!("eval-file-no-list"));
        }
        let file = json::parse(text).map_err(|error| {
            let (line, column) = (error.line().to_string(), error.column().to_string());
            msg!("eval-file-not-json", line = line, column = column)
        })?;
        if let Some(format) = file.get("format").filter(|it| it.as_u64() > Some(FORMAT)) {
            return Err(msg!("eval-file-newer", format = format.to_string()));
        }
        let lists = LISTS.iter().filter_map(|key| file.get(key));
        let lists: Option<Vec<_>> = lists.map(Value::as_array).collect();
        let lists = lists.filter(|lists| !lists.is_empty());
        let entries = lists.ok_or_else(|| msg!("eval-file-no-list"))?;
        let entries = entries.into_iter().flatten().zip(1..);
        Ok(Self {
            cases: entries.map(|(entry, at)| Case::read(entry, at)).collect(),
        })
    }

    /// The input of the tool's first case that is meant to succeed.
    pub fn input_for(&self, tool: &str) -> Option<&Value> {
        let succeeds = |case: &&Case| case.expect.as_ref().is_ok_and(|it| !it.error);
        let cases = self.cases.iter().filter(succeeds);
        cases
            .filter(|case| case.tool.as_deref() == Some(tool))
            .find_map(|case| case.input.as_ref())
    }
}
