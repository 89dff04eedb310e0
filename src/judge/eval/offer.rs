//! The tools as a model gets them, and the way back from its picks to the served tools.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::Value;

use super::conversation::{Conversation, ProposedCall, ToolResponse};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::{Catalog, Tool};
use crate::protocol::content::{self, Body, Reply};
use crate::protocol::json::{Node, Served};
use crate::protocol::wire::Masker;

#[derive(Clone, Debug, Default)]
pub struct ToolOffer {
    pub tools: Vec<OfferedTool>,
    pub instructions: Option<String>,
    /// Each tool that had to be renamed or left out.
    pub adjustments: Vec<Message>,
    masker: Masker,
}

#[derive(Clone, Debug)]
pub struct OfferedTool {
    pub name: String,
    pub description: Option<String>,
    pub schema: Served,
    pub served: Arc<Tool>,
}

/// A proposed call that can be made.
#[derive(Clone, Debug)]
pub struct ResolvedCall {
    pub tool: Arc<Tool>,
    pub arguments: Value,
}

/// Why a proposed call cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UnusableCall {
    UnknownTool,
    MalformedArguments,
}

impl ToolOffer {
    /// `longest_name` is the API's limit. The credentials that the server was given stay here.
    pub fn new(catalog: &Catalog, longest_name: usize, masker: &Masker) -> Self {
        let mut offer = Self {
            instructions: catalog.server.instructions().map(str::to_owned),
            masker: masker.clone(),
            ..Self::default()
        };
        offer.add_served(catalog);
        offer.fit_names(longest_name);
        offer.mask();
        offer
    }

    pub fn conversation(&self, prompt: &str) -> Conversation {
        Conversation {
            system: (self.instructions.clone()).filter(|text| !text.trim().is_empty()),
            prompt: prompt.to_owned(),
            rounds: Vec::new(),
        }
    }

    pub fn offers(&self, served_name: &str) -> bool {
        (self.tools.iter()).any(|tool| tool.served.name() == Some(served_name))
    }

    /// The served name of the tool that the model means, or else the name that it made up.
    pub fn served_name<'a>(&'a self, name: &'a str) -> &'a str {
        let served = self.named(name).and_then(|tool| tool.served.name());
        served.unwrap_or(name)
    }

    pub fn resolve(&self, call: &ProposedCall) -> Result<ResolvedCall, UnusableCall> {
        let tool = self.named(&call.name).ok_or(UnusableCall::UnknownTool)?;
        let arguments = call.parsed_arguments();
        Ok(ResolvedCall {
            tool: Arc::clone(&tool.served),
            arguments: arguments.ok_or(UnusableCall::MalformedArguments)?,
        })
    }

    /// What the model is told of a call that was made. It gets text, and a word for the rest.
    pub fn response(&self, reply: &Reply) -> ToolResponse {
        let (text, is_error) = match reply {
            Reply::Result(result) => {
                let result = result.json();
                let media = content::parts(result).filter(|it| matches!(it.body, Body::Binary(_)));
                let media = media.map(|it| media_word(it.mime_type.as_deref().unwrap_or("binary")));
                let texts = Some(content::billed_text(result)).filter(|text| !text.is_empty());
                let lines: Vec<_> = texts.into_iter().chain(media).collect();
                (lines.join("\n"), content::is_error(result))
            }
            Reply::Error(error) => {
                let said = error.json().string_at("message");
                (said.map_or_else(|| error.to_string(), Into::into), true)
            }
            Reply::Failed(_) => ("The tool gave no answer.".to_owned(), true),
        };
        ToolResponse::new(self.masker.credentials(&text).into_owned(), is_error)
    }

    fn named(&self, name: &str) -> Option<&OfferedTool> {
        self.tools.iter().find(|tool| tool.name == name)
    }

    fn add_served(&mut self, catalog: &Catalog) {
        let mut names = HashSet::new();
        for (tool, position) in catalog.tools.entries.iter().zip(1_usize..) {
            let schema = tool.served().get("inputSchema");
            match (tool.name(), schema.filter(|it| it.json().is_object())) {
                (None, _) => (self.adjustments).push(msg!("offer-unnamed", position = position)),
                (Some(name), None) => self.adjustments.push(msg!("offer-no-schema", tool = name)),
                (Some(name), _) if !names.insert(name) => {
                    self.adjustments.push(msg!("offer-repeated", tool = name));
                }
                (Some(name), Some(schema)) => self.tools.push(OfferedTool {
                    name: name.to_owned(),
                    description: tool.description().map(str::to_owned),
                    schema,
                    served: Arc::clone(tool),
                }),
            }
        }
    }

    /// Both APIs refuse the whole request over one name. A name that they take is never changed.
    fn fit_names(&mut self, longest: usize) {
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
        let mut taken = HashSet::new();
        let mut unfit = Vec::new();
        for tool in &mut self.tools {
            let fits =
                (1..=longest).contains(&tool.name.len()) && tool.name.chars().all(is_allowed);
            if !(fits && taken.insert(tool.name.clone())) {
                unfit.push(tool);
            }
        }
        for tool in unfit {
            let stem = tool.name.replace(|letter| !is_allowed(letter), "_");
            let candidate = |number: usize| {
                let suffix = match number {
                    1 => String::new(),
                    _ => format!("_{number}"),
                };
                format!("{stem:.room$}{suffix}", room = longest - suffix.len())
            };
            let free = (1..)
                .map(candidate)
                .find(|it| !it.is_empty() && taken.insert(it.clone()));
            let name = free.unwrap_or_default();
            let renamed = msg!("offer-renamed", tool = &tool.name, name = &name);
            self.adjustments.push(renamed);
            tool.name = name;
        }
    }

    fn mask(&mut self) {
        let descriptions = self.tools.iter_mut().map(|tool| &mut tool.description);
        for text in descriptions.chain([&mut self.instructions]).flatten() {
            *text = self.masker.credentials(text).into_owned();
        }
        for tool in &mut self.tools {
            if let Some(masked) = self.masker.definition(&tool.schema) {
                tool.schema = masked;
            }
        }
    }
}

impl UnusableCall {
    pub fn message(&self, tool: &str) -> Message {
        match self {
            Self::UnknownTool => msg!("attempt-unknown-tool", tool = tool),
            Self::MalformedArguments => msg!("attempt-malformed-arguments", tool = tool),
        }
    }

    pub fn response(&self) -> ToolResponse {
        let text = match self {
            Self::UnknownTool => "There is no tool of that name.",
            Self::MalformedArguments => "The arguments were not a valid JSON object.",
        };
        ToolResponse::new(text.to_owned(), true)
    }
}

fn media_word(mime_type: &str) -> String {
    format!("[{mime_type} content, not shown]")
}
