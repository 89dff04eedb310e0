//! The evidence that the operator brings, for `check` and for the inspector alike.

use std::path::PathBuf;
use std::sync::Arc;

use super::Context;
use crate::base::i18n::Message;
use crate::judge::rules::Evidence;
use crate::sources::project;
use crate::sources::recording;

#[derive(Debug, clap::Args)]
pub struct EvidenceArgs {
    #[arg(long, value_name = "folder")]
    project: Option<PathBuf>,
    #[arg(long)]
    pub gate: bool,
    #[arg(long, value_name = "file")]
    baseline: Option<PathBuf>,
    #[arg(long, value_name = "number")]
    pub budget: Option<usize>,
}

impl EvidenceArgs {
    /// The flags that make sense for one server only, and whether each was given.
    pub fn flags_for_one(&self) -> [(&'static str, bool); 2] {
        [
            ("--project", self.project.is_some()),
            ("--baseline", self.baseline.is_some()),
        ]
    }

    /// Reads all the evidence on disk, so that a wrong path is refused before any server starts.
    pub fn read(&self, context: &Context) -> Result<Evidence, Message> {
        if self.gate && self.project.is_none() {
            return Err(crate::msg!("check-gate-needs-project"));
        }
        let project = self.project.as_deref().map(project::read).transpose()?;
        let baseline = self
            .baseline
            .as_deref()
            .map(recording::open_catalog)
            .transpose()?;
        let mut settings = context.settings.rules.clone();
        settings.ceiling.global = self.budget.or(settings.ceiling.global);
        Ok(Evidence {
            settings: Arc::new(settings),
            tokenizer: context.settings.tokenizer,
            project: project.map(Arc::new),
            baseline: baseline.map(Arc::new),
            ..Evidence::default()
        })
    }
}
