//! `tap`: stands between a client and its server, and records what crosses.
//!
//! It runs before settings, languages and the runtime are loaded, so that it starts at once and
//! nothing wrong with them can stop the traffic.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::OnceLock;
use std::{env, io, process};

use chrono::Utc;

use crate::base::i18n::Message;
use crate::cli::sandbox::SandboxFlags;
use crate::cli::{CommandFailure, CommandResult, Common, Context, Exit, configured};
use crate::msg;
use crate::protocol::wire::sandbox::SandboxPart;
use crate::protocol::wire::{self, Masker, mask_address};
use crate::sources::recording::TapRecorder;
use crate::sources::tap::{HttpRelay, ListenAddress, Scribe, end_by_signal, relay_stdio};
use crate::system::config::clients::Resolved;
use crate::system::config::source::target_of;
use crate::system::process::{Unstartable, prepare};
use crate::system::storage::Home;
use crate::system::taps::{TapHeader, TapStore, TappedServer};
use crate::system::target::{Command, Target};

/// A shell's exit codes for a program that it cannot find, and for one that it cannot start.
const NOT_FOUND: u8 = 127;
const NOT_STARTED: u8 = 126;

static COMMON: OnceLock<Common> = OnceLock::new();

#[derive(Debug, clap::Args)]
pub struct TapArgs {
    #[arg(long, value_name = "name", allow_hyphen_values = true)]
    name: Option<String>,
    #[arg(long, value_name = "address")]
    listen: Option<ListenAddress>,
    #[arg(long, value_name = "name", allow_hyphen_values = true, requires = "listen", conflicts_with_all = ["url", "command"])]
    server: Option<String>,
    #[arg(long, value_name = "file", requires = "server")]
    config: Option<PathBuf>,
    #[command(flatten)]
    sandbox: SandboxFlags,
    /// A confined server gets only a few of our variables, and these.
    #[arg(long, short, value_name = "name")]
    env: Vec<String>,
    #[arg(value_name = "url")]
    url: Vec<OsString>,
    #[arg(last = true, value_name = "command")]
    command: Vec<OsString>,
}

pub fn run(args: TapArgs, common: &Common) -> Exit {
    COMMON.get_or_init(|| common.clone());
    let words = [&args.url[..], &args.command].concat();
    let mut secrets = Vec::new();
    let target = match &args.server {
        Some(name) => declared(name, args.config.as_deref()).map(|resolved| {
            secrets = resolved.secrets;
            resolved.target
        }),
        None if args.listen.is_some() || !args.url.is_empty() => target_of(&words),
        None => Ok(Target::command(split_line(words))),
    };
    let outcome = match (target, &args.listen) {
        (Err(problem), _) => Err(problem.into()),
        (Ok(Target::Stdio(command)), None) if args.url.is_empty() != args.command.is_empty() => {
            tap_command(command, args, common)
        }
        (Ok(Target::Http(server)), Some(listen)) => match args.sandbox.given() {
            Some(flag) => Err(msg!("target-stdio-only", flag = flag).into()),
            None => tap_url(
                server.url,
                secrets,
                listen,
                args.name.or(args.server),
                common,
            ),
        },
        _ => Err(msg!("tap-which").into()),
    };
    outcome.unwrap_or_else(|failure| context().report(&failure))
}

/// The real server of a config's entry, which keeps the credentials in its address off our command line.
fn declared(name: &str, file: Option<&Path>) -> Result<Resolved, Message> {
    let found = configured::find(Some(name), file, context())?;
    found.map(|it| it.resolved).ok_or_else(|| msg!("tap-which"))
}

/// Some clients take a whole command line as `command`, which `wrap` passes on as one word.
fn split_line(words: Vec<OsString>) -> Vec<OsString> {
    let line = match &words[..] {
        [only] if !Path::new(only).exists() => only.to_str().filter(|it| !it.contains('\\')),
        _ => None,
    };
    match line.map(shell_words::split) {
        Some(Ok(split)) => split.into_iter().map(OsString::from).collect(),
        _ => words,
    }
}

fn tap_command(mut command: Command, args: TapArgs, common: &Common) -> CommandResult {
    args.sandbox.apply(&mut command)?;
    if let Some((name, _)) = args.env.iter().find_map(|it| it.split_once('=')) {
        return Err(msg!("sandbox-tap-variable", name = name).into());
    }
    if let Some(passed) = &mut command.inheritance.only {
        passed.extend(args.env);
    }
    let not_started = |error: io::Error| {
        let code = match error.kind() {
            io::ErrorKind::NotFound => NOT_FOUND,
            _ => NOT_STARTED,
        };
        let program = command.program.to_string_lossy();
        let problem = msg!("tap-cannot-start", program = program, cause = &error);
        CommandFailure::new(Exit::Relayed(code), problem)
    };
    let mut prepared = prepare(&command).map_err(|refusal| match refusal {
        Unstartable::Io(error) => not_started(error),
        Unstartable::Unconfined(cause) => cause.into(),
    })?;
    let server = prepared
        .command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let server = server.stderr(Stdio::piped()).spawn().map_err(not_started)?;
    let described = command.clone();
    let scribe = scribe(args.name, common, move |masker| {
        describe_command(&described, masker)
    });
    let ending = relay_stdio(server, prepared.observer, scribe).map_err(not_started)?;
    Ok(match ending.map_err(SandboxPart::refusal)? {
        wire::ProcessExit::Code(code) => Exit::Relayed(u8::try_from(code).unwrap_or(1)),
        wire::ProcessExit::Signal(signal) => ended_by(signal),
        wire::ProcessExit::Unknown => Exit::FellShort,
    })
}

/// Describes the tapped server. Our own environment holds the variables that the client set for it.
fn describe_command(command: &Command, masker: &Masker) -> TappedServer {
    let words = &command.words();
    masker.remember_command(words);
    let mut secret_variables = Vec::new();
    for (name, value) in env::vars_os() {
        let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
        masker.remember_variable(&name, &value);
        if Masker::default().variable(&name, &value) != value {
            secret_variables.push(name.into_owned());
        }
    }
    TappedServer::Command {
        words: masker.command(words),
        folder: env::current_dir().ok().filter(|it| it.to_str().is_some()),
        secret_variables,
        sandbox: command.sandbox.clone().map(Into::into),
    }
}

fn tap_url(
    url: url::Url,
    secrets: Vec<String>,
    listen: &ListenAddress,
    name: Option<String>,
    common: &Common,
) -> CommandResult {
    let relay = HttpRelay::bind(listen, url.clone(), |text| context().say_masked(text))?;
    let address = relay.address();
    let scribe = scribe(name, common, move |masker| {
        masker.remember_address(url.as_str());
        secrets.iter().for_each(|secret| masker.remember(secret));
        let server = masker.credentials(&mask_address(url.as_str())).into_owned();
        let own = masker
            .text(&format!("http://{address}{}", url.path()))
            .into_owned();
        context().note(&msg!("tap-listening", server = &server, address = own));
        if !address.ip().is_loopback() {
            warn(&msg!("tap-open-to-others", address = address.to_string()));
        }
        TappedServer::Url {
            address: server,
            listen: address.to_string(),
        }
    });
    let failed = |error: io::Error| msg!("runtime-failed", cause = &error);
    Ok(ended_by(relay.run(scribe).map_err(failed)?))
}

fn ended_by(signal: i32) -> Exit {
    end_by_signal(signal);
    Exit::Signalled(u8::try_from(signal).unwrap_or_default())
}

fn scribe(
    name: Option<String>,
    common: &Common,
    describe: impl FnOnce(&Masker) -> TappedServer + Send + 'static,
) -> Scribe {
    let (started, record, is_stored) = (Utc::now(), common.record.clone(), !common.no_history);
    let wants_audit = common.audit_log.is_some();
    Scribe::new(move |masker| {
        let server = describe(masker);
        if wants_audit {
            warn(&msg!("tap-writes-no-audit-log"));
        }
        let header = TapHeader {
            name: name
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| server.default_name()),
            started,
            pid: process::id(),
            part: 0,
            server,
        };
        let store = Home::locate().filter(|_| is_stored);
        let store = store.as_ref().map(TapStore::of);
        Box::new(TapRecorder::new(header, store, record.as_deref(), warn))
    })
}

fn warn(message: &Message) {
    context().warn(message);
}

/// The context is loaded only once there is something to say. Broken settings then cost at most the language.
fn context() -> &'static Context {
    static CONTEXT: OnceLock<Context> = OnceLock::new();
    CONTEXT.get_or_init(|| Context::load(COMMON.get().cloned().unwrap_or_default()).0)
}
