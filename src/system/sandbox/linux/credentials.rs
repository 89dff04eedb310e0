//! The files that hold credentials. None is readable by default, and an attempt to open one is a finding.

use std::path::{Path, PathBuf};

const NPM: &[&str] = &["npm", "npx", "pnpm", "yarn", "bun", "deno"];
const NETRC: &[&str] = &["uv", "pip", "curl", "git"];

/// Each path under a home folder, with the programs that read it routinely because it is their own settings.
const IN_A_HOME: [(&str, &[&str]); 34] = [
    (".ssh", &[]),
    (".gnupg", &[]),
    (".aws", &[]),
    (".azure", &[]),
    (".config/gcloud", &[]),
    (".kube", &[]),
    (".oci", &[]),
    (".docker/config.json", &[]),
    (".config/containers/auth.json", &[]),
    (".terraform.d/credentials.tfrc.json", &[]),
    (".vault-token", &[]),
    (".config/gh/hosts.yml", &[]),
    (".config/glab-cli", &[]),
    (".git-credentials", &["git"]),
    (".config/git/credentials", &["git"]),
    (".netrc", NETRC),
    (".npmrc", NPM),
    (".yarnrc.yml", NPM),
    (".pypirc", &[]),
    (".local/share/uv/credentials", &["uv"]),
    (".cargo/credentials", &["cargo"]),
    (".cargo/credentials.toml", &["cargo"]),
    (".gem/credentials", &[]),
    (".m2/settings.xml", &[]),
    (".cache/huggingface/token", &[]),
    (".pgpass", &[]),
    (".my.cnf", &[]),
    (".password-store", &[]),
    (".local/share/keyrings", &[]),
    (".mozilla", &[]),
    (".config/google-chrome", &[]),
    (".claude/.credentials.json", &[]),
    (".codex/auth.json", &[]),
    (".gemini/oauth_creds.json", &[]),
];

/// The system's credentials, whose modes already keep them from everyone but root.
const OF_THE_SYSTEM: [&str; 8] = [
    "/etc/shadow",
    "/etc/shadow-",
    "/etc/gshadow",
    "/etc/gshadow-",
    "/etc/ssh/ssh_host_rsa_key",
    "/etc/ssh/ssh_host_ecdsa_key",
    "/etc/ssh/ssh_host_ed25519_key",
    "/etc/ssl/private",
];

/// The credential files that exist, with links followed, since the sandbox's rules apply to the real file.
pub fn existing(homes: &[PathBuf]) -> Vec<PathBuf> {
    let own = (homes.iter()).flat_map(|home| IN_A_HOME.map(|(path, _)| home.join(path)));
    let system = OF_THE_SYSTEM.map(PathBuf::from).into_iter();
    let system = system.filter(|_| rustix::process::geteuid().is_root());
    // Most of these files do not exist.
    // `exists` tells so in one system call, whereas `canonicalize` takes one for each folder on the way.
    let present = own.chain(system).filter(|path| path.exists());
    present
        .filter_map(|path| path.canonicalize().ok())
        .collect()
}

/// If `path` is a credential of `home` or of the system, the programs that read it by routine.
pub fn readers_of(path: &Path, home: &Path) -> Option<&'static [&'static str]> {
    if OF_THE_SYSTEM.iter().any(|it| path.starts_with(it)) {
        return Some(&[]);
    }
    let inside = path.strip_prefix(home).ok()?;
    let found = IN_A_HOME.iter().find(|(it, _)| inside.starts_with(it));
    found.map(|(_, readers)| *readers)
}
