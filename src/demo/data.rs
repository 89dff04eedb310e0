//! The definitions and the texts that the bookshop serves.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

pub const GUIDE: &str = include_str!("data/guide.md");

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DemoData {
    pub info: Value,
    /// What `initialize` and `server/discover` have in common.
    pub handshake: Value,
    pub resources: Value,
    pub resource_templates: Value,
    pub prompts: Vec<Value>,
    pub shop_question: Value,
    #[serde(skip)]
    pub tools: Vec<Value>,
    #[serde(skip)]
    texts: HashMap<String, String>,
}

impl DemoData {
    pub fn load() -> serde_json::Result<Self> {
        Ok(Self {
            tools: serde_json::from_str(include_str!("data/tools.json"))?,
            texts: serde_json::from_str(include_str!("data/texts.json"))?,
            ..serde_json::from_str(include_str!("data/server.json"))?
        })
    }

    pub fn text(&self, key: &str) -> String {
        self.texts.get(key).map_or(key, String::as_str).to_owned()
    }

    /// A text with each `{name}` replaced by that member of `values`.
    pub fn filled(&self, key: &str, values: &Value) -> String {
        let members = values.as_object().into_iter().flatten();
        members.fold(self.text(key), |text, (name, value)| {
            let value = value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned);
            text.replace(&format!("{{{name}}}"), &value)
        })
    }
}
