//! Lends the operator's runtimes and fetched packages to the server's private home, as links. They
//! stay read-only: a server that could write there would run unconfined the next time.

use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs};

use sha2::{Digest, Sha256};

use super::super::fetching::{Fetcher, NPM_REGISTRY};
use crate::system::target::Command;

/// Where version managers keep interpreters, from the home folder.
const RUNTIMES: [&str; 13] = [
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
    ".local/share/pipx/venvs",
    ".local/share/mise/installs",
    ".local/share/fnm",
];

/// uv takes a lock in this folder, so each tool is linked by itself.
const UV_TOOLS: &str = ".local/share/uv/tools";

#[derive(Default)]
pub struct Lent {
    pub folders: Vec<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
}

/// Links runtimes and caches into `private_home`. A link that fails is left out: the server will say what it misses.
pub fn lend(server: &Command, homes: &[PathBuf], private_home: &Path) -> Lent {
    let mut lent = Lent::default();
    for home in homes {
        for runtime in RUNTIMES {
            lent.link(&home.join(runtime), &private_home.join(runtime));
        }
        for tool in entries(&home.join(UV_TOOLS)).filter(|it| it.is_dir()) {
            lent.link(
                &tool,
                &private_home
                    .join(UV_TOOLS)
                    .join(tool.file_name().unwrap_or_default()),
            );
        }
    }
    let Some(home) = homes.first() else {
        return lent;
    };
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
            // A fetcher that may reach its registry uses a cache of its own, which is removed with the sandbox.
            _ if fetcher.may_fetch(server) => {}
            Fetcher::Npm => {
                let cache = own("npm_config_cache").unwrap_or_else(|| home.join(".npm"));
                lent.link_npm(&cache, &private_home.join(".npm"), server);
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
        if real.exists() {
            self.folders.extend(real.canonicalize().ok());
            link(real, private);
        }
    }

    /// npx looks a package up in an index that it rewrites as it reads, so those entries are copied.
    fn link_npm(&mut self, cache: &Path, private: &Path, server: &Command) {
        let contents = "_cacache/content-v2";
        self.link(&cache.join(contents), &private.join(contents));
        self.folders.extend(cache.join("_npx").canonicalize().ok());
        // npx takes a lock in each installation's folder, so the folder's entries are linked one by one.
        for part in entries(&cache.join("_npx")).flat_map(|it| entries(&it)) {
            if !part.ends_with("concurrency.lock") {
                link(
                    &part,
                    &private.join(part.strip_prefix(cache).unwrap_or(&part)),
                );
            }
        }
        let registry = Fetcher::Npm.registry(server).map(String::from);
        let registry = registry.unwrap_or_else(|| format!("https://{NPM_REGISTRY}"));
        for word in server.words().join(" ").split([' ', '=']) {
            let package = word
                .rfind('@')
                .filter(|at| *at > 0)
                .map_or(word, |at| &word[..at]);
            let address = format!(
                "{}/{}",
                registry.trim_end_matches('/'),
                package.replace('/', "%2f")
            );
            let hash = format!(
                "{:x}",
                Sha256::digest(format!("make-fetch-happen:request-cache:{address}"))
            );
            let entry = format!(
                "_cacache/index-v5/{}/{}/{}",
                &hash[..2],
                &hash[2..4],
                &hash[4..]
            );
            let (from, to) = (cache.join(&entry), private.join(&entry));
            if from.is_file() && to.parent().is_some_and(|it| fs::create_dir_all(it).is_ok()) {
                let _ = fs::copy(from, to);
            }
        }
    }

    /// uv writes locks and scratch files all over its cache, so only the parts that it reads are linked.
    fn link_uv(&mut self, cache: &Path, private: &Path) {
        self.folders.extend(cache.canonicalize().ok());
        for bucket in entries(cache) {
            let name = bucket.file_name().unwrap_or_default();
            match name.to_string_lossy().split('-').next() {
                Some("archive" | "simple" | "wheels") => link(&bucket, &private.join(name)),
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

fn link(real: &Path, private: &Path) {
    let has_folder = || {
        private
            .parent()
            .is_some_and(|it| fs::create_dir_all(it).is_ok())
    };
    if let Some(real) = real.canonicalize().ok().filter(|_| has_folder()) {
        let _ = symlink(real, private);
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}
