//! The files that a server's command may name.

use std::env;
use std::path::{Path, PathBuf};

use super::kind::SOURCE_EXTENSIONS;
use crate::system::target::Target;

/// Every path that the command might name. Most do not exist: any word, or part of one, may be a path.
pub fn of(target: &Target) -> Vec<PathBuf> {
    let Target::Stdio(command) = target else {
        return Vec::new();
    };
    let folder = command.cwd.as_deref().unwrap_or(Path::new(""));
    let mut words = command.words();
    words.extend(command.env.iter().map(|(_, value)| value.clone()));
    // A word may be a whole line, as after `sh -c`.
    let inner: Vec<_> = (words.iter())
        .flat_map(|word| shell_words::split(word).unwrap_or_default())
        .collect();
    let is_separator = |letter: char| "=:,;&|<>()@".contains(letter);
    let names: Vec<_> = (words.iter().chain(&inner))
        .flat_map(|word| word.split(is_separator).chain([word.as_str()]))
        .filter(|name| !name.is_empty())
        .collect();
    // `uv --directory app run server.py` names its file from another folder.
    let named_folders = names.iter().map(|name| folder.join(name));
    let mut folders: Vec<_> = named_folders.filter(|it| it.is_dir()).collect();
    folders.push(folder.to_owned());
    folders.sort();
    folders.dedup();

    let search = env::var_os("PATH").unwrap_or_default();
    let programs = env::split_paths(&search).map(|it| it.join(&command.program));
    let spellings = names.iter().flat_map(|name| spellings(name));
    let files = spellings.flat_map(|name| folders.iter().map(move |it| it.join(&name)));
    files.chain(programs).collect()
}

/// `node server` runs `server.js`, and `python -m shop.server` runs `shop/server.py`.
fn spellings(name: &str) -> impl Iterator<Item = String> {
    let module = name.replace('.', "/");
    let modules = [format!("{module}.py"), format!("{module}/__main__.py")];
    let stems = [name.to_owned(), format!("{name}/index")];
    let scripts = stems.into_iter().flat_map(|stem| {
        SOURCE_EXTENSIONS
            .iter()
            .map(move |it| format!("{stem}.{it}"))
    });
    scripts.chain(modules).chain([name.to_owned()])
}
