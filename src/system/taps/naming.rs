//! The name of a tap that was given none.

use url::Url;

use super::TappedServer;
use crate::base::text::MASK;

/// Programs that run the server, and their subcommands.
const RUNNERS: [&str; 22] = [
    "bash", "bun", "bunx", "cargo", "cmd", "deno", "dlx", "docker", "dotnet", "env", "exec", "go",
    "java", "node", "npm", "npx", "pipx", "pnpm", "run", "tsx", "uv", "uvx",
];
/// Names of files and folders that many servers share.
const COMMON: [&str; 10] = [
    "", "__main__", "bin", "build", "cli", "dist", "index", "main", "server", "src",
];
/// A runner's flags whose value says nothing of the server.
const FLAGS_WITH_VALUE: [&str; 10] = [
    "-c",
    "-e",
    "-v",
    "--env",
    "--env-file",
    "--from",
    "--mount",
    "--python",
    "--volume",
    "--with",
];

impl TappedServer {
    /// The server's package or script, or its host.
    pub fn default_name(&self) -> String {
        let name = match self {
            Self::Command { words, folder, .. } => {
                let folder = folder.as_deref().and_then(|it| it.file_name()?.to_str());
                of_command(words, folder)
            }
            Self::Url { address, .. } => Url::parse(address).ok().and_then(|url| of_url(&url)),
        };
        name.unwrap_or_else(|| "server".to_owned())
    }
}

fn of_url(url: &Url) -> Option<String> {
    let port = url.port().map(|port| format!("-{port}"));
    Some(format!("{}{}", url.host_str()?, port.unwrap_or_default()))
}

fn of_command(words: &[String], folder: Option<&str>) -> Option<String> {
    let before = [""].into_iter().chain(words.iter().map(String::as_str));
    let is_server = |(word, before): &(&String, &str)| {
        let is_option = word.starts_with('-') || word.contains('=') || *word == "/c";
        let program = stem(word.rsplit(['/', '\\']).next().unwrap_or(word));
        let is_runner = RUNNERS.contains(&program) || program.starts_with("python");
        !(is_option || is_runner || word.contains(MASK) || FLAGS_WITH_VALUE.contains(before))
    };
    let server = words.iter().zip(before).find(is_server);
    let parts = server.into_iter().flat_map(|it| it.0.rsplit(['/', '\\']));
    let mut names = parts.map(stem).chain(folder);
    names.find(|it| !COMMON.contains(it)).map(str::to_owned)
}

/// A package's or a file's name without its extension, version or tag.
fn stem(part: &str) -> &str {
    let part = part.trim_start_matches('@');
    part.split(['.', '@', ':']).next().unwrap_or(part)
}
