//! `wrap` and `unwrap`: put a tap into an entry of a client's config, and take it out.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::net::TcpListener;
use std::num::NonZeroU16;
use std::ops::Range;
use std::path::PathBuf;

use crate::base::i18n::Message;
use crate::base::text::visible;
use crate::cli::sandbox::SandboxFlags;
use crate::cli::{CommandResult, Context, Exit, Format};
use crate::system::config::clients::{
    ConfigEntry, DeclaredServers, Definition, EntryChange, Surroundings, Wrapping,
};
use crate::{msg, t};

/// The address of a tap on this machine, up to its port.
const LOOPBACK: &str = "127.0.0.1:";
const USUAL_PORTS: Range<u16> = 7000..8000;

#[derive(Debug, clap::Args)]
pub struct WrapArgs {
    #[command(flatten)]
    entry: EntryArgs,
    #[arg(long, value_name = "port")]
    listen: Option<NonZeroU16>,
    #[command(flatten)]
    sandbox: SandboxFlags,
}

#[derive(Debug, clap::Args)]
pub struct EntryArgs {
    #[arg(value_name = "name")]
    name: String,
    #[arg(long, value_name = "file")]
    config: Option<PathBuf>,
    #[arg(long, short)]
    yes: bool,
}

#[derive(Clone, Copy)]
enum WrapAction<'a> {
    Wrap(&'a WrapArgs),
    Unwrap,
}

pub fn wrap(args: &WrapArgs, context: &Context) -> CommandResult {
    run(&args.entry, WrapAction::Wrap(args), context)
}

pub fn unwrap(args: &EntryArgs, context: &Context) -> CommandResult {
    run(args, WrapAction::Unwrap, context)
}

fn run(args: &EntryArgs, edit: WrapAction, context: &Context) -> CommandResult {
    context.format(&[Format::Text])?;
    let surroundings = Surroundings::of_this_process();
    let declared = DeclaredServers::find(args.config.as_deref(), &surroundings);
    if let (Some(_), [problem, ..], []) =
        (&args.config, &declared.problems[..], &declared.entries[..])
    {
        return Err(problem.clone().into());
    }
    // An entry that is not found may be in a config that could not be read.
    let warn_of_unread = |_: &Message| declared.problems.iter().for_each(|it| context.warn(it));
    let entry = declared
        .to_edit(&args.name, matches!(edit, WrapAction::Unwrap))
        .inspect_err(warn_of_unread)?;
    let definition = entry.definition.as_ref().map_err(Clone::clone)?;
    let (name, word, place) = (&entry.name, shell_words::quote(&entry.name), entry.place());
    let (wrapping, already, done) = match edit {
        WrapAction::Wrap(tap) => (
            wrapping(tap, entry, definition, &declared)?,
            msg!("wrap-already", name = name, place = &place),
            msg!(
                "wrap-done",
                name = name,
                word = word,
                tap = shell_words::quote(entry.tap_name())
            ),
        ),
        WrapAction::Unwrap => (
            Wrapping::Unwrap,
            msg!("unwrap-already", name = name, place = &place),
            msg!("unwrap-done", name = name),
        ),
    };
    let say = |message: Message| context.locale.say(&message);
    let needed = match &wrapping {
        Wrapping::Address(listen) => Some(say(needs_tap(entry, definition, listen))),
        _ => None,
    };
    let Some(change) = EntryChange::plan(entry, &surroundings, wrapping)? else {
        let shown: Vec<_> = [say(already)].into_iter().chain(needed).collect();
        context.emit(&shown.join("\n"))?;
        return Ok(Exit::Done);
    };
    let (paint, [before, after]) = (context.paint(), change.command_lines());
    let mut shown = vec![
        paint.strong(visible(&place)),
        paint.removed(format!("- {}", visible(&before))),
        paint.good(format!("+ {}", visible(&after))),
    ];
    shown.extend(needed);
    shown.extend(
        change
            .unconfines()
            .then(|| say(msg!("unwrap-unconfines", name = name))),
    );
    context.emit(&shown.join("\n"))?;
    if !args.yes {
        confirm(context)?;
    }
    change.apply()?;
    context.note(&done);
    Ok(Exit::Done)
}

fn wrapping(
    args: &WrapArgs,
    entry: &ConfigEntry,
    definition: &Definition,
    declared: &DeclaredServers,
) -> Result<Wrapping, Message> {
    match (definition.address(), args.sandbox.given(), args.listen) {
        (Some(_), Some(flag), _) => Err(msg!(
            "wrap-address-unconfined",
            flag = flag,
            name = &entry.name
        )),
        (Some(_), None, port) => {
            let chosen = port.map(|port| format!("{LOOPBACK}{port}"));
            let listen = chosen
                .or(entry.tap_listens.clone())
                .or_else(|| free_address(declared));
            listen
                .map(Wrapping::Address)
                .ok_or_else(|| msg!("wrap-no-port"))
        }
        (None, _, Some(_)) => Err(msg!("wrap-command-listens", name = &entry.name)),
        (None, _, None) => {
            // The whole path, since a client that was not started from a shell may have another PATH.
            let program =
                env::current_exe().map_err(|error| msg!("wrap-no-program", cause = &error))?;
            Ok(Wrapping::Command {
                program: program.display().to_string(),
                sandbox: args.sandbox.rehearsed()?,
            })
        }
    }
}

/// A port that is free now, and that no entry's server or tap may want once it is started.
fn free_address(declared: &DeclaredServers) -> Option<String> {
    let named = declared.entries.iter().flat_map(|entry| {
        let server = entry.definition.as_ref().ok().and_then(Definition::address);
        server.into_iter().chain(entry.tap_listens.as_deref())
    });
    let named: Vec<_> = named.collect();
    let unnamed =
        USUAL_PORTS.filter(|port| !named.iter().any(|it| it.contains(&format!(":{port}"))));
    let mut addresses = unnamed.map(|port| format!("{LOOPBACK}{port}"));
    addresses.find(|address| TcpListener::bind(address).is_ok())
}

/// An address with a credential or a variable is read from the entry, so that no secret is shown or typed.
fn needs_tap(entry: &ConfigEntry, definition: &Definition, listen: &str) -> Message {
    let (shown, path) = (definition.label(), entry.file.path.to_string_lossy());
    let port = listen.strip_prefix(LOOPBACK).unwrap_or(listen);
    let mut words = vec!["--name", &entry.name, "--listen", port];
    match definition.address() == Some(&shown) && !shown.contains(['$', '{']) {
        true => words.push(&shown),
        false => words.extend(["--server", &entry.name, "--config", &path]),
    }
    msg!(
        "wrap-needs-tap",
        name = &entry.name,
        words = shell_words::join(words)
    )
}

fn confirm(context: &Context) -> Result<(), Message> {
    if !io::stdin().is_terminal() {
        return Err(msg!("wrap-needs-yes"));
    }
    let asked = write!(io::stderr(), "{} ", t!(context.locale, "wrap-question"));
    let answer = asked.ok().and_then(|()| io::stdin().lines().next()?.ok());
    let answer = answer.unwrap_or_default().trim().to_lowercase();
    let agreements = t!(context.locale, "wrap-agreements");
    match agreements.split(' ').any(|word| word == answer) {
        true => Ok(()),
        false => Err(msg!("wrap-declined")),
    }
}
