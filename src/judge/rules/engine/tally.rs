//! Adds up what a traffic check says of each frame, in bounded room.

use std::collections::HashMap;

use crate::base::i18n::{Argument, Message};
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::outcome::{Statement, Subject};
use crate::judge::rules::{Evidence, Outcome, TrafficCheck};

/// How many findings of one level are kept for a subject. A server that floods says nothing new after the first few.
const KEPT_FOR_A_SUBJECT: usize = 20;

pub struct Tally {
    check: fn(&Evidence, &Observed) -> Outcome,
    said: Outcome,
    /// Where each subject's statements are in `said`.
    positions: HashMap<Subject, Vec<usize>>,
}

impl Tally {
    pub fn new(check: fn(&Evidence, &Observed) -> Outcome) -> Self {
        Self {
            check,
            said: Outcome::skip(),
            positions: HashMap::new(),
        }
    }
}

impl TrafficCheck for Tally {
    fn see(&mut self, evidence: &Evidence, observed: &Observed) {
        for (subject, statement) in (self.check)(evidence, observed).0 {
            let positions = self.positions.entry(subject.clone()).or_default();
            let earlier = positions.iter().map(|position| &self.said.0[*position].1);
            if is_news(&statement, earlier) {
                positions.push(self.said.0.len());
                self.said.0.push((subject, statement));
            }
        }
    }

    fn outcome(&self, _: &Evidence) -> Outcome {
        self.said.clone()
    }
}

/// Whether the statement adds anything. One fault gives one finding, at the first frame that showed it.
fn is_news<'a>(statement: &Statement, earlier: impl Iterator<Item = &'a Statement>) -> bool {
    let mut alike = 0;
    for old in earlier {
        match (old, statement) {
            (Statement::Stands(old), Statement::Stands(new)) if old.state == new.state => {
                return false;
            }
            (Statement::Finds(old), Statement::Finds(new))
                if is_same_fault(&old.message, &new.message) =>
            {
                return false;
            }
            // Counted by level, so that no flood of warnings can crowd out an error.
            (Statement::Finds(old), Statement::Finds(new)) if old.level == new.level => alike += 1,
            (Statement::Leads(old), Statement::Leads(new)) if old == new => return false,
            (Statement::Leads(_), Statement::Leads(_)) => alike += 1,
            _ => {}
        }
    }
    alike < KEPT_FOR_A_SUBJECT
}

/// Whether two messages differ only in their counts, as when a result is too long again by another amount.
fn is_same_fault(old: &Message, new: &Message) -> bool {
    let mut pairs = old.arguments.iter().zip(&new.arguments);
    old.id == new.id
        && pairs.all(|((_, old), (_, new))| old == new || matches!(old, Argument::Count(_)))
}
