//! Our settings, and other clients' config files.

mod amendment;
pub mod clients;
pub mod env_file;
pub mod gate;
pub mod known;
pub mod launch;
pub mod model;
pub mod recent;
mod server_copy;
pub mod settings;
pub mod source;
pub mod toml_file;

pub use amendment::Amendment;
pub use gate::GateSettings;
pub use server_copy::ServerCopy;
pub use settings::Settings;
pub use source::{DEMO_SUBCOMMAND, Source, TapSource};
