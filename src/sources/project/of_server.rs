//! Whether a server's own code lies in the project of the working folder.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::judge::rules::evidence::Ecosystem;
use crate::system::config::DEMO_SUBCOMMAND;
use crate::system::target::Command;

/// Code under these folders was installed, so it is not the project's own.
const INSTALLED: [&str; 4] = ["node_modules", ".venv", "venv", "site-packages"];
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

fn own_code(words: &[String], start: &Path) -> Option<PathBuf> {
    let (program, arguments) = words.split_first()?;
    let name = Path::new(program).file_stem()?;
    let mut operands = arguments.iter().filter(|it| !it.starts_with('-'));
    let is_a_runner = PACKAGE_RUNNERS.iter().any(|(runner, verbs, ecosystem)| {
        name == *runner
            && operands
                .clone()
                .next()
                .is_some_and(|verb| verbs.contains(&verb.as_str()))
            && start.join(ecosystem.package_file()).is_file()
    });
    if is_a_runner {
        return fs::canonicalize(start).ok();
    }
    let is_own = |path: &PathBuf| {
        let is_installed = |part: Component| INSTALLED.iter().any(|it| part.as_os_str() == *it);
        !path.components().any(is_installed)
    };
    let found = |path: PathBuf| {
        Some(path)
            .filter(is_own)
            .and_then(|it| fs::canonicalize(it).ok())
            .filter(is_own)
    };
    // `python -m shop.server`, or `uv run shop`, whose module has the same name.
    let module = |word: &String| {
        let top = word.split('.').next()?.replace('-', "_");
        let places = ["", "src"].map(|parent| start.join(parent).join(&top));
        let files = places
            .into_iter()
            .flat_map(|it| [it.join("__init__.py"), it.with_extension("py")]);
        files
            .filter(|_| !top.is_empty() && !word.contains(['/', '\\']))
            .find_map(found)
    };
    let script = |word: &String| {
        let path = start.join(
            word.split_once(".py:")
                .map_or(word.clone(), |(file, _)| format!("{file}.py")),
        );
        Some(path)
            .filter(|it| super::server_file::is_script(it))
            .and_then(found)
    };
    // Any other program is a runtime, whose own folder may hold a package file too.
    let is_built = Path::new(program).iter().any(|part| part == "target");
    let own_program = script(program).or_else(|| found(start.join(program)).filter(|_| is_built));
    let runs_python = ["python", "uv", "poetry"]
        .iter()
        .any(|it| name.to_string_lossy().starts_with(it))
        && name != "uvx";
    // After `npx PACKAGE` and the like come that package's arguments, which may name a project file by chance.
    let fetches = ["npx", "uvx", "bunx", "pnpx", "pipx", "docker"]
        .iter()
        .any(|it| name == *it);
    let runs_a_script = !fetches
        || operands
            .clone()
            .next()
            .is_some_and(|it| ["tsx", "ts-node", "fastmcp"].contains(&it.as_str()));
    let from_operands = operands.find_map(|word| match script(word) {
        None if super::server_file::is_script(Path::new(word)) => Some(None),
        None => module(word).filter(|_| runs_python).map(Some),
        own => Some(own),
    });
    from_operands
        .flatten()
        .filter(|_| runs_a_script)
        .or(own_program)
}
