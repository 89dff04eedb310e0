//! `--as CLIENT`, for every command that can show what a real client gives the model.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::judge::views::RealClient;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct ClientFlag {
    #[arg(long = "as", id = "as", value_name = "name", value_parser = client())]
    pub client: Option<RealClient>,
}

fn client() -> impl TypedValueParser<Value = RealClient> {
    PossibleValuesParser::new(RealClient::ALL.map(RealClient::id))
        .try_map(|id| RealClient::from_id(&id).ok_or("client"))
}
