//! A model that the operator names, behind an OpenAI-compatible API or Anthropic's Messages API.

mod anthropic;
mod client;
mod count;
mod dialect;
mod failure;
mod openai;

pub use client::{ModelClient, ModelProgress};
pub use count::{CountMethod, ProviderCount};
pub use failure::{ModelFailure, ModelFailureKind};
