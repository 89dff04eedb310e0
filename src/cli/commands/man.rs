//! One page for all the commands. It is written here, since clap_mangen's headings are English.

use clap::{Arg, Command};

use crate::base::i18n::Message;
use crate::cli::{CommandResult, Context, Exit};
use crate::t;

#[derive(Debug, clap::Args)]
pub struct ManArgs {}

pub fn run(_: ManArgs, root: Command, context: &Context) -> CommandResult {
    let locale = &context.locale;
    let usage = |name: &str| literal(&locale.say(&Message::new(format!("cli-{name}-usage"))));
    let mut page = vec![
        format!(
            ".TH MCP-INSPECT 1 \"\" \"mcp-inspect {}\"",
            env!("CARGO_PKG_VERSION")
        ),
        heading(&t!(locale, "cli-heading-name")),
        format!("mcp\\-inspect \\- {}", about(&root)),
        heading(&t!(locale, "cli-heading-synopsis")),
        usage("inspect"),
        heading(&t!(locale, "cli-heading-options")),
    ];
    page.extend(root.get_arguments().map(entry));
    page.push(heading(&t!(locale, "cli-heading-commands")));
    for command in root
        .get_subcommands()
        .filter(|command| !command.is_hide_set())
    {
        let name = command.get_name();
        page.extend([
            format!(".SS {name}"),
            usage(name),
            ".PP".to_owned(),
            about(command),
        ]);
        let is_own = |arg: &&Arg| {
            root.get_arguments()
                .all(|shared| entry(shared) != entry(arg))
        };
        page.extend(command.get_arguments().filter(is_own).map(entry));
    }
    page.push(heading(&t!(locale, "cli-heading-notes")));
    page.push(literal(&t!(locale, "cli-after-help")));
    context.emit(&page.join("\n"))?;
    Ok(Exit::Done)
}

fn heading(text: &str) -> String {
    format!(".SH \"{}\"", escape(&text.to_uppercase()))
}

fn about(command: &Command) -> String {
    escape(
        &command
            .get_about()
            .map(ToString::to_string)
            .unwrap_or_default(),
    )
}

fn entry(arg: &Arg) -> String {
    let short = arg
        .get_short()
        .map(|letter| format!("-{letter}, "))
        .unwrap_or_default();
    let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
    format!(
        ".TP\n\\fB{}\\fR\n{}",
        escape(&format!("{short}{arg}")),
        escape(&help)
    )
}

fn literal(text: &str) -> String {
    format!(".nf\n{}\n.fi", escape(text))
}

/// roff reads backslashes anywhere, and a dot or a quote at the start of a line; it reads UTF-8
/// only with a preprocessor.
fn escape(text: &str) -> String {
    let letters = text.chars().map(|letter| match letter {
        '\\' => "\\e".to_owned(),
        '-' => "\\-".to_owned(),
        '\n' => "\n\\&".to_owned(),
        ' '..='~' => letter.to_string(),
        other => format!("\\[u{:04X}]", u32::from(other)),
    });
    format!("\\&{}", letters.collect::<String>())
}
