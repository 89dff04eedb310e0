//! The files that a command will write, checked before it does anything.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use crate::i18n::Message;
use crate::{msg, storage};

/// The ids of the arguments that name a file to write.
const WRITTEN: [&str; 4] = ["output", "record", "save", "audit_log"];

/// No file to write may be one that another argument names, and the result must have somewhere to go.
pub fn check(matches: &ArgMatches) -> Result<(), Message> {
    let matches = matches.subcommand().map_or(matches, |(_, inner)| inner);
    let paths_of = |id| matches.try_get_many::<PathBuf>(id).ok().flatten();
    let ids = matches.ids().map(clap::Id::as_str);
    let named: Vec<_> = ids
        .flat_map(|id| paths_of(id).into_iter().flatten().map(move |it| (id, it)))
        .collect();
    for (id, path) in named.iter().filter(|(id, _)| WRITTEN.contains(id)) {
        let mut others = named.iter().filter(|(other, _)| other != id);
        if others.any(|(_, other)| is_same_file(path, other)) {
            let flag = format!("--{}", id.replace('_', "-"));
            return Err(msg!("output-used-twice", flag = flag, path = *path));
        }
        if *id == "output" {
            storage::check_writable(path)?;
        }
    }
    Ok(())
}

/// A device may be named twice, and a folder is never overwritten.
fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = |it: &Path| storage::real_path(it).ok();
    (one.is_file() || !one.exists()) && real(one) == real(other)
}
