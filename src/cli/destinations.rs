//! The files that a command will write, checked before it does anything.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use crate::base::i18n::Message;
use crate::system::config::Settings;
use crate::system::overwriting::{Protected, ProtectedKind, check_kind};
use crate::system::storage::{self, Home};
use crate::system::target::Target;

const OUTPUT: &str = "output";
const SAVE: &str = "save";
const RECORD: &str = "record";
const AUDIT_LOG: &str = "audit_log";

#[derive(Clone, Debug, Default)]
pub struct Destinations {
    /// Every path that an argument gives, by the argument's id.
    named: Vec<(String, PathBuf)>,
    own: Protected,
    /// `translate` brings the file of `--output` up to date.
    updates_output: bool,
}

impl Destinations {
    pub fn new(matches: &ArgMatches, settings: &Settings, home: Option<&Home>) -> Self {
        let updates_output = matches.subcommand_name() == Some("translate");
        let matches = matches.subcommand().map_or(matches, |(_, inner)| inner);
        let paths_of = |id| matches.try_get_many::<PathBuf>(id).ok().flatten();
        let ids = matches.ids().map(clap::Id::as_str);
        let mut named: Vec<_> = ids
            .filter(|id| *id != AUDIT_LOG)
            .flat_map(|id| paths_of(id).into_iter().flatten().map(move |it| (id, it)))
            .collect();
        // The audit log's path is taken from the settings, since a settings file may name it as well as a flag.
        named.extend(settings.audit_log.iter().map(|it| (AUDIT_LOG, it)));
        let owned = |(id, path): (&str, &PathBuf)| (id.to_owned(), path.clone());
        Self {
            named: named.into_iter().map(owned).collect(),
            own: Protected::new(home),
            updates_output,
        }
    }

    /// Checks all that can be known before the command runs. The recorder checks its own file's kind.
    pub fn check(&self, may_print: impl Fn(ProtectedKind) -> bool) -> Result<(), Message> {
        self.check_against(None)?;
        for (id, path) in self.written() {
            match id {
                OUTPUT => check_kind(path, &may_print)?,
                AUDIT_LOG => check_kind(path, |kind| kind == ProtectedKind::AuditLog)?,
                _ => {}
            }
            if id != AUDIT_LOG {
                storage::check_writable(path)?;
            }
        }
        Ok(())
    }

    /// Refuses to overwrite a protected file. It runs again before a server starts, when the
    /// server's command is known and the inputs have been read.
    pub fn check_against(&self, server: Option<&Target>) -> Result<(), Message> {
        self.written().try_for_each(|(id, path)| {
            // Two outputs may share a path if that path is a stream.
            let is_shared = |other| storage::is_stream(path) && is_written(other);
            let others = self
                .named
                .iter()
                .filter(|(other, _)| other != id && !is_shared(other));
            let protected = self
                .own
                .with_server(server)
                .updating(self.updates_output && id == OUTPUT);
            protected
                .with_named(others.map(|(_, it)| it.clone()))
                .check(path)
        })
    }

    /// Checks that these bytes may be written to the path of `--output` or `--save`.
    pub fn check_saving(&self, path: &Path, bytes: &[u8]) -> Result<(), Message> {
        self.own.check_saving(path, bytes)
    }

    /// The files that nothing saved from the screen may replace.
    pub fn protected(&self) -> Protected {
        let named = self.named.iter().filter(|(id, _)| id != OUTPUT);
        self.own.clone().with_named(named.map(|(_, it)| it.clone()))
    }

    fn written(&self) -> impl Iterator<Item = (&str, &Path)> {
        let written = self.named.iter().filter(|(id, _)| is_written(id));
        written.map(|(id, path)| (id.as_str(), path.as_path()))
    }
}

fn is_written(id: &str) -> bool {
    [OUTPUT, SAVE, RECORD, AUDIT_LOG].contains(&id)
}
