//! `wrap` and `unwrap`: put a tap into an entry of a client's config, and take it out.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use crate::base::i18n::Message;
use crate::base::text::visible;
use crate::cli::{CommandResult, Context, Exit, Format};
use crate::system::config::clients::{DeclaredServers, EntryChange, Surroundings, Wrapping};
use crate::{msg, t};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(value_name = "name")]
    name: String,
    #[arg(long, value_name = "file")]
    config: Option<PathBuf>,
    #[arg(long, short)]
    yes: bool,
}

pub fn wrap(args: &Args, context: &Context) -> CommandResult {
    // The whole path, since a client that was not started from a shell may have another PATH.
    let program = env::current_exe().map_err(|error| msg!("wrap-no-program", cause = &error))?;
    run(args, Wrapping::Wrap(program.display().to_string()), context)
}

pub fn unwrap(args: &Args, context: &Context) -> CommandResult {
    run(args, Wrapping::Unwrap, context)
}

fn run(args: &Args, wrapping: Wrapping, context: &Context) -> CommandResult {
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
        .to_edit(&args.name, &wrapping)
        .inspect_err(warn_of_unread)?;
    let (name, word, place) = (&entry.name, shell_words::quote(&entry.name), entry.place());
    let (already, done) = match wrapping {
        Wrapping::Wrap(_) => (
            msg!("wrap-already", name = name, place = &place),
            msg!("wrap-done", name = name, word = word),
        ),
        Wrapping::Unwrap => (
            msg!("unwrap-already", name = name, place = &place),
            msg!("unwrap-done", name = name),
        ),
    };
    let Some(change) = EntryChange::plan(entry, &surroundings, wrapping)? else {
        context.emit(&context.locale.say(&already))?;
        return Ok(Exit::Done);
    };
    let (paint, [before, after]) = (context.paint(), change.command_lines());
    let shown = [
        paint.strong(visible(&place)),
        paint.removed(format!("- {}", visible(&before))),
        paint.good(format!("+ {}", visible(&after))),
    ];
    context.emit(&shown.join("\n"))?;
    if !args.yes {
        confirm(context)?;
    }
    change.apply()?;
    context.note(&done);
    Ok(Exit::Done)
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
