//! The server's source folder, as it was read.

use serde_json::Value;

use crate::rules::Lead;

#[derive(Clone, Debug, Default)]
pub struct Project {}

impl Project {
    pub fn mcp_json(&self) -> Option<&Value> {
        None
    }

    /// A tool's entry in `mcp.json`.
    pub fn tool_entry(&self, _name: &str) -> Option<&Value> {
        None
    }

    pub fn is_extension(&self) -> bool {
        false
    }

    /// Where a reviewer of this rule should look.
    pub fn leads(&self, _rule_id: &str) -> Vec<Lead> {
        Vec::new()
    }
}
