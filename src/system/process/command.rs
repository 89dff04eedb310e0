//! From a target's command to a process that is ready to start.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, process};

use crate::system::sandbox::{self, Observer, Unstartable};
use crate::system::target::Command;

/// A server with its program, arguments, variables and folder. Its three streams are the caller's to set.
#[derive(Debug)]
pub struct Prepared {
    pub command: process::Command,
    /// The observer of a confined server, to be followed once the server is started.
    pub observer: Option<Observer>,
}

/// Every server is started from what this returns. It needs no async runtime.
pub fn prepare(server: &Command) -> Result<Prepared, Unstartable> {
    if let Some(allowed) = &server.sandbox {
        let (command, observer) = sandbox::confine(server, allowed)?;
        let observer = Some(observer);
        return Ok(Prepared { command, observer });
    }
    let mut command = process::Command::new(executable(&server.program));
    command.args(&server.arguments);
    command.env_clear().envs(server.inheritance.variables());
    command.envs(server.env.iter().map(|(name, value)| (name, value)));
    if let Some(folder) = &server.cwd {
        command.current_dir(folder);
    }
    Ok(Prepared {
        command,
        observer: None,
    })
}

/// The words of a command that a variable such as `EDITOR` holds. A Windows path keeps its backslashes.
pub fn words_of(line: &str) -> Vec<String> {
    let whole = || vec![line.to_owned()];
    let escaped = match cfg!(windows) {
        true => line.replace('\\', r"\\"),
        false => line.to_owned(),
    };
    match Path::new(line).is_file() {
        true => whole(),
        false => shell_words::split(&escaped).unwrap_or_else(|_| whole()),
    }
}

/// The file to run for a program's name. By itself, Windows finds `node.exe` for `node`, but not `npx.cmd` for `npx`.
pub fn executable(program: &OsStr) -> PathBuf {
    let program = Path::new(program);
    let search = env::var_os("PATH").filter(|_| cfg!(windows) && program.extension().is_none());
    let mut candidates = search.iter().flat_map(env::split_paths).flat_map(|folder| {
        ["exe", "cmd", "bat"].map(|extension| folder.join(program).with_extension(extension))
    });
    candidates
        .find(|path| path.is_file())
        .unwrap_or_else(|| program.to_owned())
}
