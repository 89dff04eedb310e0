//! The tools as a model gets them, and the way back from its picks to the served tools.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

use super::conversation::{Conversation, ProposedCall, ToolResponse};
use crate::base::i18n::Message;
use crate::judge::counted_view::title;
use crate::judge::views::{ClientView, RealClient, ResultView, SeenPart};
use crate::msg;
use crate::protocol::catalog::{Catalog, Tool};
use crate::protocol::content::{self, Body, Reply};
use crate::protocol::json::{Node, Served};
use crate::protocol::wire::Masker;

/// The catalog and the client from which a [`ToolOffer`] is made.
#[derive(Clone, Debug)]
pub struct OfferSource {
    pub catalog: Arc<Catalog>,
    /// The client to imitate. With none, the tools and their results are given as served.
    pub client: Option<RealClient>,
    /// The server's name in a client's config.
    pub entry: Option<String>,
}

#[derive(Clone, Debug)]
pub struct ToolOffer {
    pub source: OfferSource,
    pub tools: Vec<OfferedTool>,
    pub instructions: Option<String>,
    /// A message for each tool that had to be renamed or left out.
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

impl OfferSource {
    /// The names of the tools that a model would be told of differently in `other`.
    pub fn changed_tools(&self, other: &Catalog) -> Vec<String> {
        let (before, after) = (told_of(&self.catalog), told_of(other));
        let differs = |name: &&&str| before.get(*name) != after.get(*name);
        let names: BTreeSet<_> = before.keys().chain(after.keys()).filter(differs).collect();
        names.into_iter().map(|name| (*name).to_owned()).collect()
    }

    /// Whether `other` would give a model different instructions or tools.
    pub fn differs_from(&self, other: &Catalog) -> bool {
        self.catalog.server.instructions() != other.server.instructions()
            || !self.changed_tools(other).is_empty()
    }
}

fn told_of(catalog: &Catalog) -> HashMap<&str, (Option<&str>, Option<&Value>)> {
    let tools = catalog.tools.entries.iter().rev();
    tools
        .filter_map(|tool| Some((tool.name()?, (tool.description(), tool.input_schema()))))
        .collect()
}

impl ToolOffer {
    /// `longest_name` is the API's limit. The server's credentials are masked, so that they never reach the model.
    pub fn new(source: OfferSource, longest_name: usize, masker: &Masker) -> Self {
        // Masking comes first: a client may cut a credential, which no mask would then recognise.
        let masked = masker.catalog(&source.catalog);
        let mut offer = Self {
            source: source.clone(),
            tools: Vec::new(),
            instructions: masked.server.instructions().map(str::to_owned),
            adjustments: Vec::new(),
            masker: masker.clone(),
        };
        match source.client {
            Some(client) => {
                let view = ClientView::of(client, &masked, source.entry.as_deref());
                offer.add_seen(&view, &source.catalog);
            }
            None => offer.add_served(&masked, &source.catalog),
        }
        offer.fit_names(longest_name);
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

    /// What the model is told of a call that was made. Text is passed on, and media are replaced by a short mention.
    pub fn response(&self, tool: &Tool, reply: &Reply) -> ToolResponse {
        match (reply, self.source.client) {
            (Reply::Result(result), Some(client)) => self.passed_on(client, tool, result),
            (Reply::Result(result), None) => {
                let result = result.json();
                let media = content::parts(result).filter(|it| matches!(it.body, Body::Binary(_)));
                let media = media.map(|it| media_word(it.mime_type.as_deref().unwrap_or("binary")));
                let texts = Some(content::billed_text(result)).filter(|text| !text.is_empty());
                let lines: Vec<_> = texts.into_iter().chain(media).collect();
                self.masked_response(&lines.join("\n"), content::is_error(result))
            }
            (Reply::Error(error), _) => {
                let said = error.json().string_at("message");
                self.masked_response(&said.unwrap_or_else(|| error.to_string().into()), true)
            }
            (Reply::Failed(_), _) => self.masked_response("The tool gave no answer.", true),
        }
    }

    fn passed_on(&self, client: RealClient, tool: &Tool, result: &Served) -> ToolResponse {
        let masked = self.masker.definition(result);
        let server = ClientView::server_name(&self.source.catalog, self.source.entry.as_deref());
        let result = masked.as_ref().unwrap_or(result).json();
        let view = ResultView::of(client, server, Some(tool), result);
        if let Some(cause) = view.refusal() {
            let refusal = msg!(
                "offer-result-refused",
                client = title(client),
                cause = &cause.message
            );
            return ToolResponse {
                refusal: Some(refusal),
                ..ToolResponse::new("The tool's result could not be read.".to_owned(), true)
            };
        }
        let line = |part: &SeenPart| match part {
            SeenPart::Text(text) => text.clone(),
            SeenPart::Media { mime_type, .. } => media_word(mime_type),
        };
        let lines: Vec<_> = view.parts.iter().map(line).collect();
        self.masked_response(&lines.join("\n"), view.is_error)
    }

    fn masked_response(&self, text: &str, is_error: bool) -> ToolResponse {
        ToolResponse::new(self.masker.credentials(text).into_owned(), is_error)
    }

    /// The tool that the model knows by this name.
    pub fn named(&self, name: &str) -> Option<&OfferedTool> {
        self.tools.iter().find(|tool| tool.name == name)
    }

    fn add_seen(&mut self, view: &ClientView, catalog: &Catalog) {
        self.instructions.clone_from(&view.instructions.seen);
        let client = title(view.client);
        if let Some(lost) = &view.lost {
            let lost = msg!("offer-list-lost", client = client, cause = &lost.message);
            return self.adjustments.push(lost);
        }
        for (passed, served) in view.tools.iter().zip(&catalog.tools.entries) {
            self.adjustments.extend(passed.cause().map(|cause| {
                let (tool, cause) = (served.name().unwrap_or("?"), &cause.message);
                msg!(
                    "offer-dropped",
                    client = &client,
                    tool = tool,
                    cause = cause
                )
            }));
            self.tools
                .extend(passed.seen.as_ref().map(|seen| OfferedTool {
                    name: seen.name().to_owned(),
                    description: seen.description().map(str::to_owned),
                    schema: seen.input_schema().clone(),
                    served: Arc::clone(served),
                }));
        }
    }

    fn add_served(&mut self, masked: &Catalog, catalog: &Catalog) {
        let mut names = HashSet::new();
        let tools = masked.tools.entries.iter().zip(&catalog.tools.entries);
        for ((tool, served), position) in tools.zip(1_usize..) {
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
                    served: Arc::clone(served),
                }),
            }
        }
    }

    /// Renames the tools whose names the APIs refuse, since one bad name fails the whole request. Valid names stay.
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
