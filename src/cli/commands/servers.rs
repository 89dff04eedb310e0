//! `servers`: what the picker would offer.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::base::text::{pad, visible, width};
use crate::cli::{CommandResult, Context, Exit, Format};
use crate::system::config::clients::{Client, Surroundings};
use crate::system::config::known::{KnownServer, KnownServers};
use crate::t;

const WIDEST_NAME: usize = 32;

#[derive(Debug, clap::Args)]
pub struct ServersArgs {
    #[arg(long, value_name = "file")]
    config: Option<PathBuf>,
}

#[derive(Serialize)]
struct ServersOutput<'a> {
    format: u32,
    servers: Vec<ServerEntry<'a>>,
    problems: Vec<String>,
}

#[derive(Serialize)]
struct ServerEntry<'a> {
    name: &'a str,
    origin: &'static str,
    client: Option<&'static Client>,
    file: Option<&'a Path>,
    line: Option<usize>,
    target: Option<String>,
    disabled: bool,
    tap: Option<&'a str>,
    inputs: Vec<String>,
    problem: Option<String>,
}

pub fn run(args: ServersArgs, context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json])?;
    let surroundings = Surroundings::of_this_process();
    let known = KnownServers::find(args.config.as_deref(), &surroundings, context.home.as_ref());
    if let ([], [problem, ..]) = (&known.servers[..], &known.problems[..]) {
        return Err(problem.clone().into());
    }
    if format == Format::Json {
        context.emit_json(&ServersOutput {
            format: 1,
            servers: known
                .servers
                .iter()
                .map(|server| describe(server, context))
                .collect(),
            problems: known
                .problems
                .iter()
                .map(|problem| context.say_masked(problem))
                .collect(),
        })?;
    } else {
        known
            .problems
            .iter()
            .for_each(|problem| context.warn(problem));
        context.emit(&text(&known.servers, context))?;
    }
    Ok(Exit::Done)
}

fn describe<'a>(server: &'a KnownServer, context: &Context) -> ServerEntry<'a> {
    let (origin, entry) = match server {
        KnownServer::Recent(_) => ("recent", None),
        KnownServer::Declared(entry) => ("config", Some(entry)),
        KnownServer::Demo => ("demo", None),
    };
    let label = server.label();
    ServerEntry {
        name: server.name(),
        origin,
        client: entry.and_then(|entry| entry.file.client),
        file: entry.map(|entry| entry.file.path.as_path()),
        line: entry.map(|entry| entry.line),
        problem: label
            .as_ref()
            .err()
            .map(|problem| context.say_masked(problem)),
        target: label.ok(),
        disabled: server.is_disabled(),
        tap: server.tap(),
        inputs: server.inputs().into_iter().map(|input| input.id).collect(),
    }
}

fn text(servers: &[KnownServer], context: &Context) -> String {
    let (locale, paint) = (&context.locale, context.paint());
    let names = servers.iter().map(|server| width(&visible(server.name())));
    let columns = names.max().unwrap_or(0).min(WIDEST_NAME);
    let mut lines = Vec::new();
    for group in servers.chunk_by(|one, next| one.origin() == next.origin()) {
        lines.push(paint.accent(locale.say(&group[0].origin())));
        for server in group {
            // A name is never cut, since it is what `--server` takes.
            let name = visible(server.name());
            let name = paint.strong(pad(&name, columns.max(width(&name))));
            let mut line = match server.label() {
                Ok(label) => format!("  {name}  {}", visible(&label)),
                Err(problem) => format!(
                    "  {name}  {}",
                    paint.error(format!("✗ {}", context.say_masked(problem)))
                ),
            };
            if server.is_disabled() {
                line += &paint.dim(format!("  ({})", t!(locale, "servers-disabled")));
            }
            if let Some(tap) = server.tap() {
                line += &paint.accent(format!("  ({})", t!(locale, "servers-wrapped", name = tap)));
            }
            lines.push(line);
        }
        lines.push(String::new());
    }
    lines.push(
        paint.dim(
            match servers
                .iter()
                .any(|server| matches!(server, KnownServer::Declared(_)))
            {
                true => t!(locale, "servers-hint"),
                false => t!(locale, "servers-none-declared"),
            },
        ),
    );
    lines.join("\n")
}
