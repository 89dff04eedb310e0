//! How many tokens the tool definitions really take, by the provider's own count.

use serde::Serialize;

use super::anthropic;
use super::client::ModelClient;
use super::dialect::TurnRequest;
use super::failure::{ModelFailure, ModelFailureKind};
use crate::base::i18n::Message;
use crate::judge::cost::Costs;
use crate::judge::eval::{Conversation, OfferedTool};
use crate::msg;
use crate::system::config::model::ModelApi;

/// Reasoning models refuse a limit of one token.
const SHORT_REPLY: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ProviderCount {
    pub model: String,
    pub method: CountMethod,
    /// The tokens of a request with the tools, minus those of one without.
    /// The provider's own prompt on tool use is included.
    pub tools: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CountMethod {
    CountTokens,
    Usage,
}

impl ProviderCount {
    /// The provider's figure and ours, each with how it was found.
    pub fn beside(&self, ours: &Costs) -> Message {
        msg!(
            "count-beside",
            model = &self.model,
            theirs = self.tools,
            method = self.method.message(),
            ours = ours.tools_total,
            tokenizer = ours.tokenizer.name()
        )
    }
}

impl CountMethod {
    fn message(self) -> Message {
        match self {
            Self::CountTokens => msg!("count-by-endpoint"),
            Self::Usage => msg!("count-by-usage"),
        }
    }
}

impl ModelClient {
    pub async fn count(&self, tools: &[OfferedTool]) -> Result<ProviderCount, ModelFailure> {
        if self.endpoint.api == ModelApi::Anthropic {
            match self.count_by(CountMethod::CountTokens, tools).await {
                // Not every server that speaks this API has its counting endpoint.
                Err(failure) if failure.kind == ModelFailureKind::NotFound => {}
                counted => return counted,
            }
        }
        self.count_by(CountMethod::Usage, tools).await
    }

    async fn count_by(
        &self,
        method: CountMethod,
        tools: &[OfferedTool],
    ) -> Result<ProviderCount, ModelFailure> {
        let with = self.input_tokens(method, tools).await?;
        let without = self.input_tokens(method, &[]).await?;
        if with <= without && !tools.is_empty() {
            return Err(ModelFailure::other(msg!(
                "count-tools-ignored",
                model = &self.endpoint.name
            )));
        }
        Ok(ProviderCount {
            model: self.endpoint.name.clone(),
            method,
            tools: with.saturating_sub(without),
        })
    }

    async fn input_tokens(
        &self,
        method: CountMethod,
        tools: &[OfferedTool],
    ) -> Result<u64, ModelFailure> {
        let conversation = Conversation {
            prompt: "Hi".to_owned(),
            ..Conversation::default()
        };
        let request = TurnRequest {
            model: &self.endpoint.name,
            conversation: &conversation,
            tools,
            max_tokens: SHORT_REPLY,
        };
        if method == CountMethod::Usage {
            let usage = self.turn(request, &mut |_| {}).await?.usage;
            let silent =
                || ModelFailure::other(msg!("count-no-usage", origin = self.endpoint.origin()));
            return usage.map(|usage| usage.input).ok_or_else(silent);
        }
        let mut failures = 0;
        loop {
            match self.ask_counting_endpoint(request).await {
                Ok(count) => return Ok(count),
                Err(failure) => self.recover(failure, &mut failures, &mut |_| {}).await?,
            }
        }
    }

    async fn ask_counting_endpoint(&self, request: TurnRequest<'_>) -> Result<u64, ModelFailure> {
        let body = anthropic::counting_body(request);
        let mut response = self
            .post(anthropic::COUNTING_PATH, body, request.tools)
            .await?;
        let counted = self.document(&self.body(&mut response).await?, request.tools)?;
        counted["input_tokens"]
            .as_u64()
            .ok_or_else(|| self.foreign())
    }
}
