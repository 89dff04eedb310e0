//! A: the standard's rules for apps.

pub mod external_assets;
pub mod flat_ui_link;
pub mod heavy_bundle;
pub mod missing_text_fallback;
mod pages;
pub mod sandbox_escape;
