//! The list of inspections. The one on screen is in `State`'s own fields, and trades places with the others.

use std::mem;
use std::sync::Arc;

use super::{Notice, Screens, State};
use crate::inspection::{Inspection, InspectionId, InspectionPlan};
use crate::judge::rules::Evidence;
use crate::judge::rules::evidence::Launch;
use crate::protocol::wire::WireLog;
use crate::system::config::Source;

/// A server that is not on screen.
pub struct Inspected {
    pub inspection: Inspection,
    pub screens: Screens,
}

impl State {
    /// Every inspection, in no particular order.
    pub fn inspections(&self) -> impl Iterator<Item = &Inspection> {
        let others = self.others.iter().map(|other| &other.inspection);
        std::iter::once(&self.inspection).chain(others)
    }

    pub fn inspection_of(&self, id: InspectionId) -> Option<&Inspection> {
        self.inspections().find(|inspection| inspection.id == id)
    }

    pub fn screens_of(&self, id: InspectionId) -> &Screens {
        let other = self.others.iter().find(|other| other.inspection.id == id);
        other.map_or(&self.screens, |other| &other.screens)
    }

    /// Ends the present connection and opens `source`. One that was open before is found as it was left.
    pub fn switch_to(&mut self, source: Source, written: Option<Arc<Launch>>) {
        let is_it = |inspection: &&Inspection| inspection.source.as_ref() == Some(&source);
        let known = self.inspections().find(is_it).map(|it| it.id);
        // The flags about a project, a baseline or watching are for the first server alone.
        let is_in_setup = self.setup.holds(self.inspection.id);
        if (self.inspection.source.is_some() || is_in_setup) && known != Some(self.inspection.id) {
            if !is_in_setup {
                self.inspection.leave();
            }
            let id = known.unwrap_or_else(|| match self.is_recorded {
                true => self.add_inspection(self.inspection.wire.clone()),
                false => self.add_inspection(self.inspection.wire.sibling()),
            });
            self.turn_to(id);
        }
        self.inspection.open(source, written);
    }

    /// Adds an inspection with no source yet, which is judged with the same settings as the one on screen.
    pub(super) fn add_inspection(&mut self, wire: WireLog) -> InspectionId {
        if let Some(model) = &self.model_endpoint {
            model.tell(wire.masker());
        }
        let evidence = Evidence {
            settings: Arc::clone(&self.inspection.evidence.settings),
            tokenizer: self.inspection.evidence.tokenizer,
            ..Evidence::default()
        };
        let plan = InspectionPlan {
            finds_project_in: self.inspection.plan.finds_project_in.clone(),
            ..InspectionPlan::for_screen(self.locale.language())
        };
        let mut inspection = Inspection::new(plan, evidence, wire);
        let id = InspectionId(self.others.len() + 1);
        inspection.id = id;
        inspection.own_translations = Arc::clone(&self.inspection.own_translations);
        self.others.push(Inspected {
            inspection,
            screens: Screens::default(),
        });
        id
    }

    /// Puts another inspection on screen, and brings its screens up to date.
    pub(super) fn turn_to(&mut self, id: InspectionId) {
        // A waiver or an attestation holds for every server.
        let settings = Arc::clone(&self.inspection.evidence.settings);
        self.swap_in(id);
        if !Arc::ptr_eq(&settings, &self.inspection.evidence.settings) {
            self.inspection.evidence.settings = settings;
            self.inspection.analyse();
        }
        for notice in [
            Notice::LanguageChanged,
            Notice::ViewChanged,
            Notice::Frames,
            Notice::Tick,
        ] {
            self.announce(notice);
        }
    }

    /// Runs `act` on an inspection as if it were on screen, then puts back the one that is.
    pub(super) fn behind_the_screen(&mut self, id: InspectionId, act: impl FnOnce(&mut Self)) {
        let shown = self.inspection.id;
        if id == shown {
            return act(self);
        }
        self.swap_in(id);
        let toast = self.toast.take();
        act(self);
        self.settle();
        // Only a problem of a server off screen is worth a toast, and the toast must name that server.
        let problem = mem::replace(&mut self.toast, toast).filter(|it| it.until.is_none());
        if let Some(problem) = problem {
            let server = self.inspection.label.clone();
            self.warn(crate::msg!(
                "toast-of-server",
                server = server,
                problem = problem.message
            ));
        }
        self.swap_in(shown);
    }

    fn swap_in(&mut self, id: InspectionId) {
        self.settle();
        if let Some(other) = self.others.iter_mut().find(|it| it.inspection.id == id) {
            mem::swap(&mut self.inspection, &mut other.inspection);
            mem::swap(&mut self.screens, &mut other.screens);
        }
    }
}
