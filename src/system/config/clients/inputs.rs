//! The values that a file leaves for the operator to give.

use std::collections::{HashMap, HashSet};
use std::env;

use super::client::ReferenceForm;
use super::node::ConfigNode;
use super::{Client, Definition, Surroundings};
use crate::protocol::wire::secrets::is_secret_name;

/// What the operator gave for each input, by id.
pub type Answers = HashMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConfigInput {
    pub id: String,
    pub description: Option<String>,
    pub is_secret: bool,
    pub default: Option<String>,
    /// The values that the file suggests.
    pub choices: Vec<String>,
    /// Whether the server may be started without this input.
    pub is_optional: bool,
    /// Whether the input takes several paths, separated as in `PATH`.
    pub is_list: bool,
}

impl ConfigInput {
    /// An input that no file describes. It is hidden as it is typed, in case it is a secret.
    pub fn undescribed(id: &str) -> Self {
        Self {
            id: id.to_owned(),
            is_secret: true,
            ..Self::default()
        }
    }

    /// The variable that gives the input's value with no prompt: `MCP_INSPECT_INPUT_API_KEY` for `api-key`.
    pub fn variable(&self) -> String {
        let name = self
            .id
            .replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        format!("MCP_INSPECT_INPUT_{}", name.to_ascii_uppercase())
    }

    pub fn preset(&self, surroundings: &Surroundings) -> Option<String> {
        surroundings.variable(&self.variable()).map(str::to_owned)
    }

    /// VS Code's `inputs`, a bundle's `user_config` and a plugin's `userConfig`.
    pub(super) fn declared_in(scope: &ConfigNode) -> HashMap<&str, Self> {
        let listed = scope
            .get("inputs")
            .and_then(ConfigNode::items)
            .unwrap_or_default();
        let listed = listed.iter().filter_map(|node| {
            let id = node.get("id")?.text()?;
            Some((id, Self::described(id, node)))
        });
        let table = scope.get("user_config").or(scope.get("userConfig"));
        let named = table
            .and_then(ConfigNode::members)
            .unwrap_or_default()
            .iter()
            .map(|(id, node)| {
                let input = Self {
                    is_optional: !node.says("required", "true"),
                    ..Self::described(id, node)
                };
                (id.as_str(), input)
            });
        listed.chain(named).collect()
    }

    fn described(id: &str, node: &ConfigNode) -> Self {
        let text = |key| node.get(key).and_then(ConfigNode::text).map(str::to_owned);
        let items = |key| node.get(key).and_then(ConfigNode::items);
        let choice =
            |option: &ConfigNode| Some(option.get("value").unwrap_or(option).text()?.to_owned());
        let paths = || {
            env::join_paths(items("default")?.iter().filter_map(ConfigNode::text))
                .ok()?
                .into_string()
                .ok()
        };
        Self {
            id: id.to_owned(),
            description: text("description").or(text("title")),
            is_secret: node.says("password", "true")
                || node.says("sensitive", "true")
                || is_secret_name(id),
            default: text("default").or_else(paths),
            choices: items("options")
                .unwrap_or_default()
                .iter()
                .filter_map(choice)
                .collect(),
            is_optional: false,
            is_list: node.says("multiple", "true"),
        }
    }
}

impl Definition {
    /// The inputs that the entry uses, in a form that its client knows.
    pub(super) fn inputs(
        &self,
        client: &Client,
        declared: &HashMap<&str, ConfigInput>,
    ) -> Vec<ConfigInput> {
        let openings = [
            (ReferenceForm::Input, "${input:"),
            (ReferenceForm::UserConfig, "${user_config."),
        ];
        let openings = openings
            .into_iter()
            .filter(|(form, _)| client.syntax.forms.contains(form));
        let mut seen = HashSet::new();
        (openings.flat_map(|(_, opening)| {
            self.texts()
                .flat_map(move |text| text.split(opening).skip(1))
        }))
        .filter_map(|rest| Some(rest.split_once('}')?.0))
        .filter(|id| seen.insert(*id))
        .map(|id| {
            declared
                .get(id)
                .cloned()
                .unwrap_or_else(|| ConfigInput::undescribed(id))
        })
        .collect()
    }
}
