//! A build or a server that writes into the watched folder would set off reloads for ever.

use std::collections::HashMap;
use std::path::PathBuf;

/// In how many reloads running a file must change before it is taken for their output.
const RELOADS_TO_BE_SURE: usize = 2;
/// The same for a file that has also changed between reloads, as one being edited does.
const RELOADS_TO_DOUBT_A_SAVE: usize = 6;

/// Tells the operator's saves from the files that a reload itself writes.
#[derive(Debug, Default)]
pub struct Echoes {
    /// How many more reloads running each file may change in.
    allowances: HashMap<PathBuf, usize>,
}

impl Echoes {
    /// These changed while nothing was under way.
    pub fn saved(&mut self, paths: &[PathBuf]) {
        let allowed = paths
            .iter()
            .map(|path| (path.clone(), RELOADS_TO_DOUBT_A_SAVE));
        self.allowances.extend(allowed);
    }

    /// Whether the operator is known to be editing one of these.
    pub fn is_edited(&self, paths: &[PathBuf]) -> bool {
        let allowances = paths.iter().filter_map(|path| self.allowances.get(path));
        allowances.max().is_some_and(|it| *it > RELOADS_TO_BE_SURE)
    }

    /// Of the files that changed during a reload, those that call for another.
    pub fn sift(&mut self, mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
        let before = std::mem::take(&mut self.allowances);
        paths.retain(|path| {
            let allowance = before.get(path).unwrap_or(&RELOADS_TO_BE_SURE);
            let left = allowance.saturating_sub(1);
            self.allowances.insert(path.clone(), left);
            left > 0
        });
        paths
    }
}
