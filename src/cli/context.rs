//! What every command runs with: settings, language and somewhere to write.

use std::env;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use super::common::Common;
use super::{CommandFailure, Destinations, Exit};
use crate::base::i18n::{Locale, Locales, Message};
use crate::base::text::{Paint, inert_in_ci, inert_json, lines_inert_in_ci};
use crate::protocol::json::{Json, write_indented};
use crate::protocol::wire::{JointMasker, WireLog};
use crate::report::Format;
use crate::system::config::Settings;
use crate::system::languages::load_locales;
use crate::system::overwriting;
use crate::system::storage::{self, Access, Home};
use crate::{msg, t};

const WIDTH_WHEN_PIPED: usize = 100;

#[derive(Clone, Debug)]
pub struct Context {
    /// The settings, with the common flags already applied.
    pub settings: Settings,
    pub common: Common,
    pub locale: Locale,
    pub locales: Locales,
    pub home: Option<Home>,
    /// The log of the server. Each member of a set-up has a context, and so a log, of its own.
    pub wire: WireLog,
    /// In a set-up, this masker knows the credentials of all the servers.
    pub joint_masker: JointMasker,
    /// In a set-up, the name of the member that this context's warnings are about.
    entry: Option<String>,
    pub(super) destinations: Destinations,
    is_interrupted: Arc<AtomicBool>,
}

impl Context {
    /// Always gives a context, so that a problem with the settings, given beside it, can still be worded.
    pub fn load(common: Common) -> (Self, Option<Message>) {
        let mut problem = None;
        let home = Home::locate();
        let mut settings = Settings::load(home.as_ref(), Path::new("")).unwrap_or_else(|found| {
            problem = Some(found);
            Settings::default()
        });
        common.apply(&mut settings);

        let own = home
            .as_ref()
            .map(|home| load_locales(&home.config.join("i18n")));
        let own = own.and_then(|own| own.map_err(|found| problem = Some(found)).ok());
        let locales = own.unwrap_or_else(Locales::built_in);
        let chosen = settings.lang.as_deref().and_then(|tag| {
            let found = locales.find(tag);
            if found.is_none() && problem.is_none() {
                let known: Vec<_> = locales.iter().map(Locale::tag).collect();
                problem = Some(msg!("settings-unknown-language", tag = tag, known = known));
            }
            found
        });
        let system = || locales.find(&sys_locale::get_locale()?);
        let locale = chosen.or_else(system).unwrap_or(locales.english()).clone();
        let context = Self {
            settings,
            common,
            locale,
            locales,
            home,
            wire: WireLog::new(),
            joint_masker: JointMasker::default(),
            entry: None,
            destinations: Destinations::default(),
            is_interrupted: Arc::default(),
        };
        (context, problem)
    }

    /// A copy of this context for one member of a set-up.
    pub(super) fn about(&self, entry: &str, wire: WireLog) -> Self {
        Self {
            wire,
            entry: Some(entry.to_owned()),
            ..self.clone()
        }
    }

    pub(super) fn is_of_member(&self) -> bool {
        self.entry.is_some()
    }

    /// `--format`, among those that the command offers; the first is its default.
    pub fn format(&self, offered: &[Format]) -> Result<Format, CommandFailure> {
        match self.common.format.or(offered.first().copied()) {
            Some(format) if offered.contains(&format) => Ok(format),
            _ => {
                let names: Vec<_> = offered.iter().map(|format| format.name()).collect();
                Err(msg!("usage-format", formats = names).into())
            }
        }
    }

    /// Colour for the result: none in a pipe, in a file or under `NO_COLOR`.
    pub fn paint(&self) -> Paint {
        paint_for(self.writes_to_terminal())
    }

    /// The columns that text output may fill.
    pub fn width(&self) -> usize {
        let size = self.writes_to_terminal().then(crossterm::terminal::size);
        let columns = size
            .and_then(Result::ok)
            .map(|(columns, _)| usize::from(columns));
        columns
            .filter(|columns| *columns >= 40)
            .unwrap_or(WIDTH_WHEN_PIPED)
    }

    /// Writes the command's whole result, once: to `--output`, or else to stdout.
    pub fn emit(&self, result: &str) -> Result<(), CommandFailure> {
        let end = if result.is_empty() || result.ends_with('\n') {
            ""
        } else {
            "\n"
        };
        self.emit_lines(format_args!("{result}{end}"))
    }

    /// As [`Self::emit`], for whole lines that are written as they are made.
    pub fn emit_lines(&self, lines: impl Display) -> Result<(), CommandFailure> {
        let lines = lines_inert_in_ci(lines);
        self.write_result(|to| write!(to, "{lines}"))
    }

    fn write_result(
        &self,
        result: impl Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), CommandFailure> {
        if self.is_interrupted() {
            return Ok(());
        }
        let write = |to: &mut dyn Write| {
            let mut to = BufWriter::with_capacity(64 << 10, to);
            result(&mut to).and_then(|()| to.flush())
        };
        if let Some(path) = &self.common.output {
            let mut start = io::Cursor::new(vec![0; overwriting::BYTES_READ].into_boxed_slice());
            // Only the start is needed to tell the kind of file, so the error of a full buffer is ignored.
            let _ = result(&mut start);
            let start = &start.get_ref()[..start.position() as usize];
            self.destinations.check_saving(path, start)?;
            return Ok(storage::write_atomically_with(path, Access::Shared, write)?);
        }
        match write(&mut io::stdout().lock()) {
            // A reader that has seen enough, such as `head`, is no failure.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(msg!("output-failed", cause = &error).into())
            }
            _ => Ok(()),
        }
    }

    /// Writes the file of `--output` or `--save`.
    pub fn save(&self, path: &Path, bytes: &[u8]) -> Result<(), Message> {
        self.destinations.check_saving(path, bytes)?;
        storage::write_atomically(path, bytes, Access::Shared)
    }

    pub fn emit_json(&self, result: &(impl Serialize + Sync)) -> Result<(), CommandFailure> {
        self.write_result(|to| write_indented(to, result, inert_json).and_then(|()| writeln!(to)))
    }

    pub fn emit_served(&self, json: Json) -> Result<(), CommandFailure> {
        self.write_result(|to| writeln!(to, "{}", json.indented(inert_json)))
    }

    /// A line of progress or a remark, on stderr.
    pub fn note(&self, message: &Message) {
        print_on_stderr(&self.say_of_entry(message));
    }

    /// Prints a note unmasked, since a mask would break the address that it asks the operator to open.
    pub fn invite(&self, message: &Message) {
        print_on_stderr(&self.locale.say(message));
    }

    pub fn warn(&self, message: &Message) {
        let label = paint_for(io::stderr().is_terminal()).warning(t!(self.locale, "label-warning"));
        print_on_stderr(&format!("{label} {}", self.say_of_entry(message)));
    }

    pub fn report(&self, failure: &CommandFailure) -> Exit {
        let label = paint_for(io::stderr().is_terminal()).error(t!(self.locale, "label-error"));
        print_on_stderr(&format!("{label} {}", self.say_of_entry(&failure.message)));
        for detail in &failure.details {
            print_on_stderr(&format!("  {}", self.say_masked(detail)));
        }
        failure.exit
    }

    pub fn say_masked(&self, message: &Message) -> String {
        let mut message = message.clone();
        self.wire.masker().variables(&mut message);
        self.joint_masker.variables(&mut message);
        self.locale.say(&message)
    }

    fn say_of_entry(&self, message: &Message) -> String {
        match &self.entry {
            Some(entry) => self.say_masked(&msg!("report-pair", label = entry, text = message)),
            None => self.say_masked(message),
        }
    }

    /// Marks that a signal came, so that a computation that still runs to its end writes no result.
    pub(super) fn interrupt(&self) {
        self.is_interrupted.store(true, Ordering::SeqCst);
    }

    /// A context that still writes after a signal, for the report of a run that was cut short.
    pub(super) fn despite_interruption(&self) -> Self {
        Self {
            is_interrupted: Arc::default(),
            ..self.clone()
        }
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::SeqCst)
    }

    fn writes_to_terminal(&self) -> bool {
        self.common.output.is_none() && io::stdout().is_terminal()
    }
}

pub fn colour_is_refused() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
    is_dumb || env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

fn paint_for(is_terminal: bool) -> Paint {
    Paint {
        colour: is_terminal && !colour_is_refused(),
    }
}

/// Ignores errors: `eprintln!` panics when stderr is closed, and there is nowhere left to say so.
fn print_on_stderr(line: &str) {
    let _ = writeln!(io::stderr(), "{}", inert_in_ci(line));
}
