//! The flags that name a model.

use std::num::NonZeroUsize;

use super::{CommandFailure, Context, Exit};
use crate::base::i18n::Message;
use crate::msg;
use crate::sources::model::{ModelClient, ModelFailure, ModelFailureKind};
use crate::system::config::gate::WebAddress;
use crate::system::config::model::{ModelApi, ModelEndpoint, ModelSettings};

#[derive(Clone, Debug, Default, clap::Args)]
pub struct ModelArgs {
    #[arg(long, value_name = "name")]
    model: Option<String>,
    #[arg(long, value_name = "url")]
    model_url: Option<String>,
    #[arg(long, value_name = "name")]
    model_api: Option<ModelApi>,
}

/// For the commands in which a model converses.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct ModelLimits {
    #[arg(long, value_name = "number")]
    max_turns: Option<NonZeroUsize>,
    #[arg(long, value_name = "number")]
    max_tokens: Option<NonZeroUsize>,
}

impl ModelArgs {
    /// Whether the command line says anything of a model.
    pub fn is_given(&self) -> bool {
        self.model.is_some() || self.model_url.is_some() || self.model_api.is_some()
    }

    /// As [`Self::endpoint`], but gives a client that is ready for requests.
    pub fn client(
        &self,
        limits: &ModelLimits,
        context: &Context,
    ) -> Result<Option<ModelClient>, Message> {
        let client = |endpoint| ModelClient::new(endpoint, &context.settings);
        self.endpoint(limits, context)?.map(client).transpose()
    }

    /// `None` where no model is named. Call it before a server starts, so that none inherits the key.
    pub fn endpoint(
        &self,
        limits: &ModelLimits,
        context: &Context,
    ) -> Result<Option<ModelEndpoint>, Message> {
        let own = context.settings.model.clone();
        let url = self.model_url.as_deref();
        let url = url.map(|url| WebAddress::new(url).ok_or_else(|| msg!("model-bad-url")));
        let settings = ModelSettings {
            name: self.model.clone().or(own.name),
            // The settings' API belongs with the settings' address, so `--model-url` discards it.
            api: self.model_api.or(own.api.filter(|_| url.is_none())),
            url: url.transpose()?.or(own.url),
            max_turns: limits.max_turns.or(own.max_turns),
            max_tokens: limits.max_tokens.or(own.max_tokens),
        };
        match settings.endpoint(context.wire.masker())? {
            None if self.is_given() => Err(msg!("model-no-name")),
            named => Ok(named),
        }
    }
}

impl From<ModelFailure> for CommandFailure {
    fn from(failure: ModelFailure) -> Self {
        let exit = match failure.kind {
            ModelFailureKind::KeyRefused => Exit::LoginNeeded,
            ModelFailureKind::SchemaRefused | ModelFailureKind::ContextOverflow => Exit::FellShort,
            _ => Exit::Unreachable,
        };
        Self::new(exit, failure.message)
    }
}
