//! A build or a server that writes into the watched folder would set off reloads for ever.

use std::collections::HashMap;
use std::path::PathBuf;

/// A file that changes during this many reloads in a row is taken for their output.
/// With a slow build, a person saves during two or three.
const RELOADS_TO_BE_SURE: usize = 4;
/// As `RELOADS_TO_BE_SURE`, for a file that has also changed between reloads, as one being edited does.
const RELOADS_TO_DOUBT_A_SAVE: usize = 10;

/// Tells the operator's saves from the files that a reload itself writes.
#[derive(Debug, Default)]
pub struct SaveFilter {
    /// For each file, how many more reloads in a row it may change in before it is taken for output.
    allowances: HashMap<PathBuf, usize>,
}

impl SaveFilter {
    /// Takes note of files that changed while no reload was under way.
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

    /// Sorts the files that changed during a reload.
    pub fn sift(&mut self, paths: Vec<PathBuf>) -> Sifted {
        let (before, mut sifted) = (std::mem::take(&mut self.allowances), Sifted::default());
        for path in paths {
            let allowance = *before.get(&path).unwrap_or(&RELOADS_TO_BE_SURE);
            self.allowances
                .insert(path.clone(), allowance.saturating_sub(1));
            match allowance {
                0 => {}
                1 => sifted.new_outputs.push(path),
                _ => sifted.saves.push(path),
            }
        }
        sifted
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Sifted {
    /// The files taken for the operator's saves, which call for another reload.
    pub saves: Vec<PathBuf>,
    /// The files just found to be a reload's own output, which are ignored from now on.
    pub new_outputs: Vec<PathBuf>,
}
