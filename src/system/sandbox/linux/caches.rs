//! Lends the operator's runtimes and fetched packages to the server's private home, as links. They
//! stay read-only: a server that could write there would run unconfined the next time.

use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::super::fetching::Fetcher;
use crate::system::target::Command;

/// Where version managers keep interpreters, from the home folder.
const RUNTIMES: [&str; 14] = [
    ".pyenv",
    ".nvm",
    ".volta",
    ".asdf",
    ".rbenv",
    ".sdkman/candidates",
    ".bun/bin",
    ".deno/bin",
    ".local/lib",
    ".local/share/uv/python",
    ".local/share/uv/tools",
    ".local/share/pipx/venvs",
    ".local/share/mise/installs",
    ".local/share/fnm",
];

#[derive(Default)]
pub struct Lent {
    pub folders: Vec<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
}

/// What cannot be linked is left out, and the server then says what it misses.
pub fn lend(server: &Command, private_home: &Path) -> Lent {
    let mut lent = Lent::default();
    let Ok(home) = etcetera::home_dir() else {
        return lent;
    };
    for runtime in RUNTIMES {
        lent.link(&home.join(runtime), &private_home.join(runtime));
    }
    let own = |name: &str| {
        env::var_os(name)
            .filter(|it| !it.is_empty())
            .map(PathBuf::from)
    };
    for fetcher in Fetcher::of(server) {
        let registry = fetcher.registry(server).map(|it| it.to_string().into());
        lent.variables
            .extend(registry.map(|it| (fetcher.registry_variable(), it)));
        lent.variables.push(match fetcher {
            Fetcher::Npm => ("npm_config_update_notifier", "false".into()),
            Fetcher::Uv => ("UV_LINK_MODE", "copy".into()),
        });
        match fetcher {
            // It fetches into a cache of its own, which goes with the sandbox.
            _ if fetcher.may_fetch(server) => {}
            Fetcher::Npm => {
                let cache = own("npm_config_cache").unwrap_or_else(|| home.join(".npm"));
                for name in ["_npx", "_cacache"] {
                    lent.link(&cache.join(name), &private_home.join(".npm").join(name));
                }
                lent.variables.push(("npm_config_offline", "true".into()));
            }
            Fetcher::Uv => {
                let caches = own("XDG_CACHE_HOME").unwrap_or_else(|| home.join(".cache"));
                let cache = own("UV_CACHE_DIR").unwrap_or_else(|| caches.join("uv"));
                lent.link_uv(&cache, &private_home.join(".cache/uv"));
                lent.variables.push(("UV_OFFLINE", "1".into()));
            }
        }
    }
    lent
}

impl Lent {
    fn link(&mut self, real: &Path, private: &Path) {
        self.folders.extend(link(real, private));
    }

    /// uv writes locks and scratch files all over its cache, so only what it finds there is linked.
    fn link_uv(&mut self, cache: &Path, private: &Path) {
        self.folders.extend(cache.canonicalize().ok());
        for bucket in entries(cache) {
            let name = bucket.file_name().unwrap_or_default();
            match name.to_string_lossy().split('-').next() {
                Some("archive" | "simple" | "wheels") => drop(link(&bucket, &private.join(name))),
                Some("environments") => {
                    let environments = entries(&bucket).flat_map(|it| entries(&it));
                    for environment in environments.filter(|it| it.is_dir()) {
                        let inside = environment.strip_prefix(cache).unwrap_or(&environment);
                        link(&environment, &private.join(inside));
                    }
                }
                _ => {}
            }
        }
    }
}

/// Gives where the link leads.
fn link(real: &Path, private: &Path) -> Option<PathBuf> {
    let real = real.canonicalize().ok()?;
    fs::create_dir_all(private.parent()?).ok()?;
    symlink(&real, private).ok().map(|()| real)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}
