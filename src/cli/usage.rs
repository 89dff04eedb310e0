//! Words clap's errors, whose own text is English only.

use clap::ArgMatches;
use clap::error::{ContextKind, ContextValue, Error, ErrorKind};
use clap::parser::ValueSource;

use super::{CommandFailure, Exit};
use crate::base::i18n::Message;
use crate::msg;
use crate::system::config::toml_file::nearest;

pub fn failure(error: &Error, command: &clap::Command) -> CommandFailure {
    let first = |kind| context(error, kind).into_iter().next().unwrap_or_default();
    let (argument, value) = (
        first(ContextKind::InvalidArg),
        first(ContextKind::InvalidValue),
    );
    let mut details = Vec::new();
    let message = match error.kind() {
        ErrorKind::UnknownArgument => {
            let nearest = context(error, ContextKind::SuggestedArg).into_iter();
            details.extend(nearest.map(|nearest| msg!("usage-nearest", nearest = nearest)));
            details.push(msg!("usage-server-arguments"));
            msg!("usage-unknown-argument", argument = argument)
        }
        ErrorKind::InvalidValue if value.is_empty() => {
            msg!("usage-missing-value", argument = argument)
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            let choices = context(error, ContextKind::ValidValue);
            if choices.is_empty() {
                details.extend(help_of(command, &argument));
            } else {
                details.push(msg!("usage-choices", choices = choices));
            }
            msg!("usage-wrong-value", argument = argument, value = value)
        }
        ErrorKind::MissingRequiredArgument => {
            msg!(
                "usage-missing-argument",
                arguments = context(error, ContextKind::InvalidArg)
            )
        }
        ErrorKind::ArgumentConflict => match first(ContextKind::PriorArg) {
            prior if prior == argument => msg!("usage-repeated", argument = argument),
            prior => msg!("usage-conflict", argument = argument, other = prior),
        },
        ErrorKind::TooManyValues => msg!("usage-wrong-value", argument = argument, value = value),
        ErrorKind::InvalidUtf8 => msg!("usage-not-utf8"),
        _ => msg!("usage-other"),
    };
    details.push(msg!("usage-see-help"));
    CommandFailure::new(Exit::Usage, message).with_details(details)
}

/// Finds a mistake that clap accepts but that the operator cannot have meant.
pub fn slip(tree: &clap::Command, matches: &ArgMatches) -> Option<Message> {
    let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
    let own = tree.get_arguments().filter(|arg| !arg.is_global_set());
    let given: Vec<_> = own.filter(|arg| is_given(arg.get_id().as_str())).collect();
    if let Some(command) = matches.subcommand_name() {
        // A flag before the command would be taken for the inspector's own, and silently ignored.
        let flag = given.iter().find_map(|arg| arg.get_long())?;
        return Some(msg!("usage-before-command", flag = flag, command = command));
    }
    // If another target is given, the first word cannot be a server's command, so it may be a mistyped subcommand.
    let first = matches.get_raw("words")?.next()?.to_str()?;
    let nearest = nearest(first, tree.get_subcommands().map(clap::Command::get_name))?;
    let has_target = ["command", "demo", "server", "from", "tap"]
        .into_iter()
        .any(is_given);
    (has_target && strsim::damerau_levenshtein(first, nearest) <= 2)
        .then(|| msg!("usage-unknown-command", command = first, nearest = nearest))
}

fn context(error: &Error, kind: ContextKind) -> Vec<String> {
    match error.get(kind) {
        Some(ContextValue::String(text)) => vec![text.clone()],
        Some(ContextValue::Strings(texts)) => texts.clone(),
        _ => Vec::new(),
    }
}

/// The help of a flag shown as `--timeout <SECONDS>`, which says what it takes.
fn help_of(command: &clap::Command, shown: &str) -> Option<Message> {
    let long = shown.strip_prefix("--")?.split(' ').next()?;
    let commands = std::iter::once(command).chain(command.get_subcommands());
    let mut arguments = commands.flat_map(clap::Command::get_arguments);
    let help = arguments
        .find(|arg| arg.get_long() == Some(long))?
        .get_help()?;
    Some(Message::verbatim(help.to_string()))
}
