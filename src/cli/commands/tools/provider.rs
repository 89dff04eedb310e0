//! The provider's own count, which `tools` adds when the command line asks for it.

use crate::base::i18n::Message;
use crate::base::text::wrap;
use crate::cli::model::{ModelArgs, ModelLimits};
use crate::cli::{CommandFailure, Context};
use crate::judge::cost::Costs;
use crate::judge::eval::{OfferSource, ToolOffer};
use crate::msg;
use crate::sources::model::{ModelClient, ProviderCount};

#[derive(Debug, clap::Args)]
pub struct ProviderArgs {
    #[arg(long, conflicts_with = "slim")]
    provider_count: bool,
    #[command(flatten)]
    model: ModelArgs,
}

impl ProviderArgs {
    pub fn is_asked(&self) -> bool {
        self.provider_count || self.model.is_given()
    }

    /// The flag to name in a refusal.
    pub fn flag(&self) -> &'static str {
        match self.provider_count {
            true => "--provider-count",
            false => "--model",
        }
    }

    /// The model's client, if a flag asks for it. Settings are not enough: a plain `tools` contacts only the server.
    pub fn client(&self, context: &Context) -> Result<Option<ModelClient>, Message> {
        if !self.is_asked() {
            return Ok(None);
        }
        let client = self.model.client(&ModelLimits::default(), context)?;
        client.ok_or_else(|| msg!("model-no-name")).map(Some)
    }
}

pub async fn count(
    client: Option<ModelClient>,
    source: OfferSource,
    context: &Context,
) -> Result<Option<ProviderCount>, CommandFailure> {
    let Some(client) = client else {
        return Ok(None);
    };
    let offer = ToolOffer::new(
        source,
        client.endpoint.api.longest_name(),
        context.wire.masker(),
    );
    offer.adjustments.iter().for_each(|it| context.warn(it));
    Ok(Some(client.count(&offer.tools).await?))
}

/// `page`, with the count under it if there is one.
pub fn added_to(
    mut page: String,
    count: Option<&ProviderCount>,
    ours: &Costs,
    context: &Context,
) -> String {
    if let Some(count) = count {
        let sentence = context.locale.say(&count.beside(ours));
        for line in wrap(&sentence, context.width()) {
            page = format!("{page}\n{}", context.paint().strong(line));
        }
    }
    page
}
