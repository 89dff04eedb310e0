//! What real clients give the model of a server's tools, instructions and results.
//!
//! Each client is a [`profile::Profile`]. `tests/real_clients` holds them to what the clients sent.

mod ajv;
mod alteration;
mod catalog_view;
mod claude_code;
mod client;
mod codex;
mod costs;
mod difference;
mod gemini_cli;
mod javascript;
mod layout;
mod message_shapes;
mod opencode;
mod passed_on;
mod profile;
mod result_view;
mod rewrite;
mod tool_view;
mod typescript_sdk;
mod vs_code;

pub use alteration::{Alteration, AlterationKind, Ground};
pub use catalog_view::{ClientView, InstructionsView, LostList};
pub use client::{RealClient, ToolLimit};
pub use costs::ViewCosts;
pub use passed_on::{ResultView, SeenPart};
pub use rewrite::Treatment;
pub use tool_view::{Fate, Seen, ToolView};
