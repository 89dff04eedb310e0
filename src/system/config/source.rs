//! What to inspect.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use url::Url;

use super::launch;
use crate::base::i18n::Message;
use crate::judge::rules::evidence::Launch;
use crate::msg;
use crate::system::target::{Command, Target};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Live(Target),
    /// A snapshot or a recording.
    File(PathBuf),
    /// What a real client and its server say to each other.
    Tap(TapSource),
}

#[derive(Clone, Debug, PartialEq)]
pub struct TapSource {
    pub name: String,
    /// We play the client ourselves, against the demo.
    pub is_scripted: bool,
}

impl TapSource {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            is_scripted: false,
        }
    }

    pub fn scripted() -> Self {
        Self {
            is_scripted: true,
            ..Self::named("demo")
        }
    }
}

impl Source {
    /// How the server is started, as evidence for the rules. `None` for a file or a tap.
    pub fn launch(&self) -> Option<Launch> {
        let command = match self {
            Self::Live(Target::Stdio(command)) => command,
            Self::Live(Target::Http(_)) => return Some(Launch::default()),
            Self::File(_) | Self::Tap(_) => return None,
        };
        Some(Launch {
            command: command.words(),
            ..Launch::default()
        })
    }

    /// The name by which the operator would recognise the source, with credentials masked.
    pub fn label(&self) -> String {
        match self {
            Self::Live(target) if is_demo(target) => "--demo".to_owned(),
            Self::Live(Target::Http(endpoint)) => launch::label(&Launch {
                url: Some(endpoint.url.to_string()),
                ..Launch::default()
            }),
            Self::Live(Target::Stdio(_)) => launch::label(&self.launch().unwrap_or_default()),
            Self::File(path) => path.display().to_string(),
            Self::Tap(tap) => tap.name.clone(),
        }
    }
}

/// The hidden subcommand that runs the built-in server.
pub const DEMO_SUBCOMMAND: &str = "demo-server";

/// This very program, as a child process.
pub fn demo() -> Result<Target, Message> {
    let program = env::current_exe().map_err(|error| msg!("target-no-demo", cause = &error))?;
    Ok(Target::command([
        program.into_os_string(),
        DEMO_SUBCOMMAND.into(),
    ]))
}

/// Whether the target is the built-in demo, in a sandbox or not.
pub fn is_demo(target: &Target) -> bool {
    let Ok(Target::Stdio(mut demo)) = demo() else {
        return false;
    };
    if let Target::Stdio(Command {
        sandbox: Some(allowed),
        ..
    }) = target
    {
        demo.confine(allowed.clone());
    }
    Target::Stdio(demo) == *target
}

/// The demo behind a tap of this name, which records in the folder `home`.
pub fn demo_behind_tap(name: &str, home: &Path) -> Result<Target, Message> {
    let program = env::current_exe().map_err(|error| msg!("target-no-demo", cause = &error))?;
    let program = program.as_os_str();
    let tap = [program, "tap".as_ref(), "--name".as_ref(), name.as_ref()];
    let server = ["--".as_ref(), program, DEMO_SUBCOMMAND.as_ref()];
    Ok(Target::Stdio(Command {
        env: vec![("MCP_INSPECT_HOME".to_owned(), home.display().to_string())],
        ..Command::new(tap.into_iter().chain(server))
    }))
}

/// An address if the only word looks like one, else a command.
pub fn target_of(words: &[OsString]) -> Result<Target, Message> {
    let address = words.first().and_then(|word| address_of(word.to_str()?));
    match (address, words) {
        (Some(address), [_]) => Ok(Target::url(address?)),
        (Some(_), [_, extra, ..]) => {
            Err(msg!("target-after-address", word = extra.to_string_lossy()))
        }
        _ => Ok(Target::command(words)),
    }
}

/// `localhost:3000/mcp` is an address too: a host with a port, or `localhost`.
fn address_of(word: &str) -> Option<Result<Url, Message>> {
    let authority = word.split('/').next()?;
    let is_port = |port: &str| !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit());
    let has_port = authority
        .rsplit_once(':')
        .is_some_and(|(_, port)| is_port(port));
    let address = if word.contains("://") {
        word.to_owned()
    } else if has_port || authority == "localhost" {
        format!("http://{word}")
    } else {
        return None;
    };
    let url = Url::parse(&address)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"));
    Some(url.ok_or_else(|| {
        msg!(
            "target-bad-address",
            address = crate::protocol::wire::mask_address(word)
        )
    }))
}
