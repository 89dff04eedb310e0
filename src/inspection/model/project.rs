//! Keeps the evidence of `--project` and `--gate` current as the operator edits and reloads.

use std::sync::Arc;

use super::Inspection;
use crate::base::i18n::Message;
use crate::inspection::messages::{Development, Work};
use crate::judge::rules::evidence::{Gate, Project};
use crate::msg;
use crate::system::config::Source;
use crate::system::target::Target;

#[derive(Debug, Default)]
pub(super) struct PendingLookUp {
    /// The project as it was when it was last looked up.
    project: Option<Arc<Project>>,
    is_awaited: bool,
}

impl PendingLookUp {
    pub fn is_busy(&self) -> bool {
        self.is_awaited
    }
}

impl Inspection {
    /// Looks the project up again only if the answers could differ, since public services limit their callers.
    pub fn look_up_project(&mut self) {
        let Some(project) = (self.evidence.project.clone()).filter(|_| self.plan.may_look_up)
        else {
            return;
        };
        let is_current = self.look_up.project.as_ref().is_some_and(|old| {
            old.package == project.package
                && old.version() == project.version()
                && old.quoted_figures == project.quoted_figures
        });
        if !is_current {
            self.look_up = PendingLookUp {
                project: Some(Arc::clone(&project)),
                is_awaited: true,
            };
            if self.evidence.gate.take().is_some() {
                self.analyse();
            }
            self.request(Work::LookUp(project));
        }
    }

    pub(super) fn read_project(&mut self) {
        let work = match (
            &self.evidence.project,
            &self.source,
            &self.plan.finds_project_in,
        ) {
            _ if !self.plan.stays_current => return,
            (Some(project), ..) => Work::ReadProject(project.root.clone()),
            (None, Some(Source::Live(Target::Stdio(command))), Some(folder)) => {
                Work::FindProject(Box::new(command.clone()), folder.clone())
            }
            _ => return,
        };
        self.request(work);
    }

    pub(super) fn take_project(&mut self, read: Result<Arc<Project>, Message>) {
        match read {
            Err(cause) => self.tell(Development::Warning(cause)),
            Ok(project) => {
                if self.evidence.project.is_none() {
                    self.tell(Development::Done(msg!(
                        "project-found",
                        path = &project.root
                    )));
                }
                if self.evidence.project.as_ref() != Some(&project) {
                    self.evidence.project = Some(project);
                    self.analyse();
                }
                self.look_up_project();
            }
        }
    }

    pub(super) fn take_gate(&mut self, project: &Arc<Project>, gate: Arc<Gate>) {
        let awaited = self.look_up.project.as_ref();
        if awaited.is_some_and(|awaited| Arc::ptr_eq(awaited, project)) {
            self.look_up.is_awaited = false;
            self.evidence.gate = Some(gate);
            self.tell(Development::Done(msg!("project-looked-up")));
            self.analyse();
        }
    }
}
