//! Puts the operator's language on clap's command tree.
//!
//! A command has `cli-<command>` and `cli-<command>-usage`. An argument has
//! `cli-<command>-arg-<argument>`, or `cli-arg-<argument>` where it means the same everywhere. A
//! `value_name` of `file` is worded by `cli-value-file`.

use clap::{Arg, ArgAction, Args, Command, CommandFactory};

use super::arguments::Arguments;
use super::target::TargetArgs;
use crate::base::i18n::{Locale, Message};
use crate::t;

/// What the bare `mcp-inspect` is called in message ids.
const ROOT: &str = "inspect";

/// The command tree with no help text, which is all that parsing a correct command line needs.
pub fn bare_command() -> Command {
    let flag =
        |name: &'static str, short, action| Arg::new(name).long(name).short(short).action(action);
    Arguments::command()
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .disable_version_flag(true)
        .arg(flag("help", 'h', ArgAction::Help).global(true))
        .arg(flag("version", 'V', ArgAction::Version))
}

pub fn worded_command(locale: &Locale) -> Command {
    let mut root = bare_command();
    // Building copies the global flags into each subcommand, so that each can word them its own way.
    root.build();
    word_command(root, ROOT, locale)
        .subcommand_help_heading(t!(locale, "cli-heading-commands"))
        .after_help(t!(locale, "cli-after-help"))
        .mut_subcommands(|command| {
            let name = command.get_name().to_owned();
            word_command(command, &name, locale)
        })
}

fn word_command(command: Command, name: &str, locale: &Locale) -> Command {
    if command.is_hide_set() {
        return command;
    }
    let target = TargetArgs::augment_args(Command::new(ROOT));
    let usage = t!(locale, "cli-heading-usage");
    let lines = locale.say(&Message::new(format!("cli-{name}-usage")));
    let mut command = command
        .about(locale.say(&Message::new(format!("cli-{name}"))))
        .long_about(None)
        .override_usage(lines.replace('\n', "\n  "))
        .max_term_width(110)
        .help_template(format!(
            "{{about}}\n\n{usage}\n  {{usage}}\n\n{{all-args}}{{after-help}}"
        ));
    command = command.mut_args(|arg| {
        let is_target = target
            .get_arguments()
            .any(|other| other.get_id() == arg.get_id());
        let heading = if is_target {
            t!(locale, "cli-heading-target")
        } else if arg.is_global_set() {
            t!(locale, "cli-heading-common")
        } else {
            t!(locale, "cli-heading-options")
        };
        word_argument(arg, name, locale).help_heading(heading)
    });
    command
}

fn word_argument(arg: Arg, command: &str, locale: &Locale) -> Arg {
    let name = arg
        .get_long()
        .unwrap_or(arg.get_id().as_str())
        .replace('_', "-");
    let own = locale.try_say(&Message::new(format!("cli-{command}-arg-{name}")));
    let help = own.unwrap_or_else(|| locale.say(&Message::new(format!("cli-arg-{name}"))));
    let arg = arg.help(help).long_help(None);
    let value = arg.get_value_names().and_then(<[_]>::first);
    match value.filter(|_| arg.get_action().takes_values()) {
        Some(value) => {
            let value = locale.say(&Message::new(format!("cli-value-{}", value.to_lowercase())));
            arg.value_name(value)
                .hide_possible_values(true)
                .hide_default_value(true)
        }
        None => arg,
    }
}
