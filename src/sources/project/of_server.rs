//! Whether a server's own code lies in the project of the working folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::server_file::is_script;
use crate::judge::rules::evidence::Ecosystem;
use crate::system::config::DEMO_SUBCOMMAND;
use crate::system::target::Command;

/// Code under these folders was installed, so it is not the project's own.
const INSTALLED: [&str; 4] = ["node_modules", ".venv", "venv", "site-packages"];
/// These run a package that they fetch.
const FETCHERS: [&str; 6] = ["npx", "uvx", "bunx", "pnpx", "pipx", "docker"];
/// Fetched packages that run the script named after them.
const SCRIPT_RUNNERS: [&str; 3] = ["tsx", "ts-node", "fastmcp"];
/// Each of these runs a script or a binary that the nearest package file names.
const PACKAGE_RUNNERS: [(&str, &[&str], Ecosystem); 5] = [
    ("cargo", &["run"], Ecosystem::Rust),
    ("npm", &["start", "run"], Ecosystem::Npm),
    ("pnpm", &["start", "run", "dev"], Ecosystem::Npm),
    ("yarn", &["start", "run", "dev"], Ecosystem::Npm),
    ("bun", &["start", "dev"], Ecosystem::Npm),
];

/// The folder of the package that holds the server's code, if it is `working_folder`, inside it or around it.
pub fn of_server(command: &Command, working_folder: &Path) -> Option<PathBuf> {
    let words = command.words();
    let working_folder = fs::canonicalize(working_folder).ok()?;
    let start = working_folder.join(command.cwd.as_deref().unwrap_or(Path::new("")));
    let code = match &words[..] {
        [_, only] if only == DEMO_SUBCOMMAND => None,
        _ => own_code(&words, &start),
    };
    let has_package =
        |folder: &&Path| (Ecosystem::ALL.iter()).any(|it| folder.join(it.package_file()).is_file());
    let code = code?;
    let root = code.ancestors().find(has_package)?;
    // A package file left in the home folder does not make all of it a project.
    let is_too_wide = etcetera::home_dir().is_ok_and(|home| home.starts_with(root));
    let is_at_hand = root.starts_with(&working_folder) || working_folder.starts_with(root);
    (is_at_hand && !is_too_wide).then(|| root.to_owned())
}

/// The file or folder of the server's own code, for a command that is run from `start`.
fn own_code(words: &[String], start: &Path) -> Option<PathBuf> {
    let (program, arguments) = words.split_first()?;
    let name = Path::new(program).file_stem()?.to_str()?;
    let operands = arguments
        .iter()
        .map(String::as_str)
        .filter(|it| !it.starts_with('-'));
    let first = operands.clone().next().unwrap_or_default();
    let runs_the_package = |(runner, verbs, ecosystem): &(&str, &[&str], Ecosystem)| {
        name == *runner && verbs.contains(&first) && start.join(ecosystem.package_file()).is_file()
    };
    if PACKAGE_RUNNERS.iter().any(runs_the_package) {
        return fs::canonicalize(start).ok();
    }
    // The words after a fetched package are its arguments, which may name a file of the project by chance.
    if FETCHERS.contains(&name) && !SCRIPT_RUNNERS.contains(&first) {
        return None;
    }
    // Any other program is a runtime, whose own folder may hold a package file too.
    if is_script(Path::new(program)) || Path::new(program).iter().any(|part| part == "target") {
        return unless_installed(start.join(program));
    }
    let runs_python = name.starts_with("python") || matches!(name, "uv" | "poetry");
    for operand in operands {
        let file = Path::new(without_object(operand));
        if is_script(file) {
            return unless_installed(start.join(file));
        }
        if runs_python && let Some(module) = python_module(operand, start) {
            return Some(module);
        }
    }
    None
}

/// FastMCP takes `server.py:mcp` for the object `mcp` of that file.
fn without_object(word: &str) -> &str {
    word.find(".py:")
        .map_or(word, |at| &word[..at + ".py".len()])
}

/// For `python -m shop.server`, or `uv run shop`, whose module has the same name.
fn python_module(word: &str, start: &Path) -> Option<PathBuf> {
    let top = word.split('.').next()?.replace('-', "_");
    if top.is_empty() || word.contains(['/', '\\']) {
        return None;
    }
    let places = ["", "src"].map(|parent| start.join(parent).join(&top));
    let files = places.map(|it| [it.join("__init__.py"), it.with_extension("py")]);
    files.into_iter().flatten().find_map(unless_installed)
}

/// The real path of a file that exists, unless it or a link to it lies among installed packages.
fn unless_installed(path: PathBuf) -> Option<PathBuf> {
    let is_installed = |path: &Path| {
        path.iter()
            .any(|part| INSTALLED.iter().any(|it| part == *it))
    };
    let real = fs::canonicalize(&path).ok()?;
    (!is_installed(&path) && !is_installed(&real)).then_some(real)
}
