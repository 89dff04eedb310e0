//! One tool, as a per-tool clause sees it. It offers nothing that the cache of outcomes does not
//! watch, so a kept outcome is never stale.

use serde_json::Value;

use super::{Evidence, Outcome, RuleSettings};
use crate::catalog::declarations::{Ceiling, Declarations};
use crate::catalog::translation::Listed;
use crate::catalog::{Server, Tool};
use crate::cost::Tokenizer;
use crate::msg;

pub struct ToolCase<'a> {
    pub tool: &'a Tool,
    pub declared: Declarations<'a>,
    pub server: &'a Server,
    pub settings: &'a RuleSettings,
    pub ceiling: Ceiling,
    pub tokenizer: Tokenizer,
    pub listed: &'a Listed,
}

impl<'a> ToolCase<'a> {
    pub fn new(evidence: &'a Evidence, tool: &'a Tool) -> Self {
        Self {
            tool,
            declared: evidence.declarations(tool),
            server: evidence.server(),
            settings: &evidence.settings,
            ceiling: evidence.ceiling(),
            tokenizer: evidence.tokenizer,
            listed: &evidence.listed,
        }
    }

    /// `None` where it is missing or is no object, which P-5 reports.
    pub fn input_schema(&self) -> Option<&'a Value> {
        self.tool.input_schema().filter(|schema| schema.is_object())
    }

    /// For a check that depends on something which P-5 reports as broken.
    pub fn malformed(&self) -> Outcome {
        Outcome::unjudged(msg!("verdict-tool-malformed"))
    }
}
