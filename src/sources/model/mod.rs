//! A model that the operator names, behind an OpenAI-compatible API or Anthropic's Messages API.
//!
//! No crate fits: genai 0.7 and rig-core 0.46 parse schemas with `serde_json` and lack Anthropic's
//! counting endpoint, and async-openai has only one of the two APIs.

mod anthropic;
mod client;
mod count;
mod dialect;
mod failure;
mod openai;

pub use client::{ModelClient, ModelProgress};
pub use count::{CountMethod, ProviderCount};
pub use failure::{ModelFailure, ModelFailureKind};
