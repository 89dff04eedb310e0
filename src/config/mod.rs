//! Our settings, and other clients' config files.

pub mod env_file;
pub mod gate;
pub mod settings;
pub mod source;
pub mod toml_file;

pub use gate::GateSettings;
pub use settings::Settings;
pub use source::Source;
