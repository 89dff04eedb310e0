//! The file of the working folder that best stands for a server, for a code host to show findings on.

use std::fs;
use std::path::Path;

use crate::judge::rules::FileLine;
use crate::judge::rules::evidence::{Ecosystem, Launch};
use crate::system::config::settings::FOLDER_FILE;

const SCRIPTS: [&str; 9] = ["js", "mjs", "cjs", "ts", "mts", "py", "rb", "go", "sh"];
/// These folders are not committed, so a code host could not show their files.
const UNCOMMITTED: [&str; 6] = ["node_modules", ".venv", "venv", "dist", "build", "target"];

/// `stored` is the file of `--from`. The last resort is the file where a waiver would go.
pub fn server_file(launch: Option<&Launch>, stored: Option<&Path>) -> FileLine {
    let entry = launch.and_then(|launch| launch.written_in.clone());
    let entry = entry.and_then(|entry| {
        let from_home = || {
            Some(
                etcetera::home_dir()
                    .ok()?
                    .join(entry.path.strip_prefix("~/")?),
            )
        };
        let path = from_home().unwrap_or_else(|| entry.path.clone().into());
        Some(FileLine::new(committed(&path)?, entry.line))
    });
    let words = launch.iter().flat_map(|it| &it.command).map(Path::new);
    let scripts = words.filter(|word| is_script(word));
    let usual = Ecosystem::ALL
        .map(Ecosystem::package_file)
        .into_iter()
        .chain(["README.md"]);
    let mut candidates = stored
        .into_iter()
        .chain(scripts)
        .chain(usual.map(Path::new));
    entry.unwrap_or_else(|| {
        let path = candidates.find_map(committed).unwrap_or(FOLDER_FILE.into());
        FileLine::new(path, None)
    })
}

pub(super) fn is_script(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| SCRIPTS.iter().any(|known| it == *known))
}

/// `path` relative to the working folder, if it is a file there and outside the `UNCOMMITTED` folders.
fn committed(path: &Path) -> Option<String> {
    let (real, folder) = (fs::canonicalize(path).ok()?, fs::canonicalize(".").ok()?);
    let relative = real.strip_prefix(folder).ok()?;
    let is_built = relative
        .iter()
        .any(|part| UNCOMMITTED.iter().any(|it| part == *it));
    (real.is_file() && !is_built).then(|| relative.to_string_lossy().replace('\\', "/"))
}
