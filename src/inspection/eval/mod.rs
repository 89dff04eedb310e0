//! Runs eval cases against a server, and adds new ones to their file.

mod append;
mod caller;
mod draft;
mod prompt_draft;
mod prompting;
mod run;

pub use append::{append, append_prompt};
pub use caller::CaseCaller;
pub use draft::CaseDraft;
pub use prompt_draft::PromptDraft;
pub use prompting::{EvalProgress, Prompting};
pub use run::{EvalRun, Judged};
