//! `--server` and `--config`: a target from a client's config file.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal;

use super::Context;
use crate::base::i18n::Message;
use crate::system::config::clients::{
    Answers, ConfigEntry, ConfigInput, DeclaredServers, Resolved, Surroundings,
};
use crate::{msg, t};

#[derive(Clone, Debug)]
pub struct Configured {
    pub entry: ConfigEntry,
    pub resolved: Resolved,
}

/// Finds the server called `name`, or with no name a file's only server. `None` if that leaves a choice.
pub fn find(
    name: Option<&str>,
    file: Option<&Path>,
    context: &Context,
) -> Result<Option<Configured>, Message> {
    let surroundings = Surroundings::of_this_process();
    let declared = DeclaredServers::find(file, &surroundings);
    if let (Some(_), [problem, ..], []) = (file, &declared.problems[..], &declared.entries[..]) {
        return Err(problem.clone());
    }
    let entry = match (name, &declared.entries[..]) {
        (Some(name), _) => declared.named(name).inspect_err(|_| {
            // The missing entry may be in a config that could not be read.
            declared
                .problems
                .iter()
                .for_each(|problem| context.warn(problem));
        })?,
        (None, [only]) => only,
        (None, _) => return Ok(None),
    };
    let mut answers = Answers::new();
    answer_inputs(entry, &surroundings, &mut answers, context)?;
    if let Some(warning) = declared.read_otherwise(entry, &surroundings, &answers) {
        context.warn(&warning);
    }
    Ok(Some(Configured {
        entry: entry.clone(),
        resolved: resolve(entry, &surroundings, &answers, context)?,
    }))
}

/// Asks for those of the entry's inputs that `answers` lacks.
pub fn answer_inputs(
    entry: &ConfigEntry,
    surroundings: &Surroundings,
    answers: &mut Answers,
    context: &Context,
) -> Result<(), Message> {
    for input in &entry.inputs {
        let answer = match input.preset(surroundings) {
            _ if answers.contains_key(&input.id) => continue,
            None if io::stdin().is_terminal() && io::stderr().is_terminal() => {
                Some(ask(input, context)?)
            }
            preset => preset.or(input.default.clone()),
        };
        answers.extend(answer.map(|answer| (input.id.clone(), answer)));
    }
    Ok(())
}

/// Tells the masker the entry's secrets, and the operator its warnings.
pub fn resolve(
    entry: &ConfigEntry,
    surroundings: &Surroundings,
    answers: &Answers,
    context: &Context,
) -> Result<Resolved, Message> {
    let resolved = entry.resolve(surroundings, answers)?;
    for secret in &resolved.secrets {
        context.wire.masker().remember(secret);
    }
    for warning in &resolved.warnings {
        context.warn(&entry.locate(warning.clone()));
    }
    Ok(resolved)
}

fn ask(input: &ConfigInput, context: &Context) -> Result<String, Message> {
    if !input.choices.is_empty() {
        context.note(&msg!(
            "clients-input-choices",
            choices = input.choices.clone()
        ));
    }
    let question = input.description.as_ref().unwrap_or(&input.id);
    let prompt = match input.default.as_ref().filter(|_| !input.is_secret) {
        Some(default) => t!(
            context.locale,
            "clients-ask-with-default",
            question = question,
            default = default
        ),
        None => t!(context.locale, "clients-ask", question = question),
    };
    let typed = if input.is_secret {
        read_unseen(&prompt)
    } else {
        read_line(&prompt)
    };
    match typed.map_err(|error| msg!("clients-input-failed", id = &input.id, cause = &error))? {
        None => Err(msg!("clients-input-abandoned", id = &input.id)),
        Some(text) if text.is_empty() => Ok(input.default.clone().unwrap_or_default()),
        Some(text) => Ok(text),
    }
}

fn read_line(prompt: &str) -> io::Result<Option<String>> {
    write!(io::stderr(), "{prompt} ")?;
    io::stdin().lines().next().transpose()
}

/// Reads a line without echoing it. Gives `None` on Ctrl+C or Esc.
fn read_unseen(prompt: &str) -> io::Result<Option<String>> {
    let read = || {
        write!(io::stderr(), "{prompt} ")?;
        let mut typed = String::new();
        loop {
            let Event::Key(key) = event::read()? else {
                continue;
            };
            match key.code {
                _ if key.kind == KeyEventKind::Release => {}
                KeyCode::Enter => return Ok(Some(typed)),
                KeyCode::Esc => return Ok(None),
                KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => {
                    return Ok(None);
                }
                KeyCode::Backspace => drop(typed.pop()),
                KeyCode::Char(letter) => typed.push(letter),
                _ => {}
            }
        }
    };
    terminal::enable_raw_mode()?;
    let typed = read();
    terminal::disable_raw_mode()?;
    writeln!(io::stderr())?;
    typed
}
