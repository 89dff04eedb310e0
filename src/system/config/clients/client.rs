//! What there is to know about a client. `roster` has one such row for each.

use serde::{Serialize, Serializer};

#[derive(Debug, PartialEq)]
pub struct Client {
    /// The name that scripts use. A client with several kinds of file has several rows, which share it.
    pub id: &'static str,
    pub name: &'static str,
    /// The client's config files, relative to a project's folder.
    pub(super) project_files: &'static [&'static str],
    pub(super) user_files: &'static [(Base, &'static str)],
    pub(super) shape: ConfigShape,
    pub(super) syntax: Syntax,
    pub(super) passes: Passes,
    /// The variables that the client sets for every server.
    pub(super) sets: &'static [(&'static str, Builtin)],
    /// A pattern for the variables that the client does not let an entry set.
    pub(super) refuses: Option<&'static str>,
    /// Where a login comes back to, before the entry's `callbackPort` is applied.
    pub(super) redirect: Option<&'static str>,
    pub(super) habits: &'static [Habit],
}

/// The folder that a user's file is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Base {
    Home,
    /// The path in the named variable or, if that is unset, the given path under the home folder.
    Moved(&'static str, &'static str),
    /// The system's folder for applications' settings.
    Applications,
    /// `XDG_CONFIG_HOME` or `~/.config`, whatever the system.
    Xdg,
}

/// Where the entries are, beside the tables that many clients share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ConfigShape {
    Shared,
    /// The entries are at the top level, with no table around them.
    Unwrapped,
    /// The entries are in a table of this name, among things that are not servers.
    Table(&'static str),
    /// The file is the manifest of one server.
    Manifest,
}

/// How references in an entry's values are replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Syntax {
    pub forms: &'static [ReferenceForm],
    /// The names that `${…}` takes beside those of variables.
    pub builtins: &'static [(&'static str, Builtin)],
    pub fallback: Fallback,
    pub unset: Unset,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ReferenceForm {
    /// `$NAME`
    Bare,
    /// `${NAME}`
    Braced,
    /// `${env:NAME}`
    Env,
    /// `${file:path}`
    File,
    /// `{env:NAME}` and `{file:path}`
    Dollarless,
    /// `${input:id}`
    Input,
    /// `${user_config.id}`
    UserConfig,
    /// `${config:…}`, `${command:…}` and `${workspaceFolder:…}`
    Editor,
}

/// When `${NAME:-text}` gives `text`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fallback {
    Never,
    IfUnset,
    IfUnsetOrEmpty,
}

/// How a client treats a reference to a variable that is not set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unset {
    Kept,
    Empty,
    /// The reference becomes empty in `env` and `headers`, and is kept as written elsewhere.
    EmptyInSettings,
    /// The reference is an error: we do not know what the client does, and do not guess.
    Refused,
}

/// A value that the client knows by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Builtin {
    Text(&'static str),
    Workspace,
    WorkspaceName,
    /// The folder of the plugin or the bundle that the file describes.
    Package,
    /// A path from the home folder.
    Home(&'static str),
}

/// Which of its own variables a client passes on to a server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Passes {
    All,
    AllBut(&'static Redaction),
    /// Only these variables, and the short list that the SDKs pass on.
    Only(&'static [&'static str]),
    /// We do not know, so we pass on only the SDKs' short list.
    Unknown,
}

/// Patterns for the variables that are withheld.
#[derive(Debug, PartialEq)]
pub(super) struct Redaction {
    pub names: &'static str,
    pub values: Option<&'static str>,
    /// Names that pass, whatever `names` says.
    pub spared: Option<&'static str>,
    /// Where this variable is set, only the spared names pass.
    pub strict_with: Option<&'static str>,
    /// The keys that lead to a list of further names, in the client's files.
    pub setting: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Habit {
    /// The client is not known to refuse a whole command line in `command`.
    MaySplitCommand,
    ReadsEnvFile,
    /// The client loads the nearest `.env`, looking in a folder of this name first.
    LoadsDotEnv(&'static str),
    /// The client replaces a leading `~` in arguments.
    HomeInArguments,
    /// An entry's `PATH` goes after the inherited one.
    AppendsPath,
    /// References are replaced only in a remote entry, and only by the entry's own variables.
    OwnVariablesOnly,
    /// References may also stand for the variables of `envFile`.
    EnvFileVariables,
}

impl Client {
    pub(super) fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }
}

impl Serialize for Client {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id)
    }
}
