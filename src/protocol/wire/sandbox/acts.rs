//! The acts of one call or period.

use super::{Act, Caution};
use crate::base::i18n::Message;
use crate::msg;

const MOST_ACTS: usize = 200;

/// The distinct acts seen over some time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Acts {
    pub acts: Vec<Act>,
    /// Another request was running, and may be the one that acted.
    pub unsure: bool,
    /// There were more acts than are listed.
    pub cut: bool,
}

impl Acts {
    pub fn is_empty(&self) -> bool {
        self.acts.is_empty() && !self.cut
    }

    /// The acts, with attempts on credentials first, then the other refusals, then the rest.
    pub fn gravest_first(&self) -> Vec<&Act> {
        let mut acts: Vec<_> = self.acts.iter().collect();
        acts.sort_by_key(|act| (act.caution != Some(Caution::Credential), !act.refused));
        acts
    }

    /// The warnings that the list may hold another request's acts, or may be incomplete.
    pub fn caveats(&self) -> impl Iterator<Item = Message> {
        let unsure = self.unsure.then(|| msg!("sandbox-unsure"));
        unsure
            .into_iter()
            .chain(self.cut.then(|| msg!("sandbox-cut")))
    }

    pub fn absorb(&mut self, other: &Self) {
        other.acts.iter().for_each(|act| self.add(Some(act), false));
        self.unsure |= other.unsure;
        self.cut |= other.cut;
    }

    /// Adds an act. `None` stands for acts that were left out.
    pub fn add(&mut self, act: Option<&Act>, is_unsure: bool) {
        self.unsure |= is_unsure;
        let room = |act: &Act| match act.caution {
            Some(Caution::Credential) => 2 * MOST_ACTS,
            _ => MOST_ACTS,
        };
        match act {
            Some(act) if self.acts.contains(act) => {}
            Some(act) if self.acts.len() < room(act) => self.acts.push(act.clone()),
            _ => self.cut = true,
        }
    }
}
