use std::collections::VecDeque;
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};

use crate::base::i18n::Message;
use crate::msg;
use crate::system::process::ProcessGroup;

const MOST_LINES: usize = 400;
const LONGEST_LINE: u64 = 4096;
/// How long output is read after the build exits. A daemon that it started may keep the pipes open.
const LAST_OUTPUT: Duration = Duration::from_millis(200);

/// A line for the operator's shell, as typed after `--build`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Build(pub String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildFailure {
    pub message: Message,
    /// The last lines of stdout and stderr, in the order they came.
    pub output: Vec<String>,
}

impl Build {
    /// Dropping the future ends the build and all that it started.
    pub async fn run(&self) -> Result<(), BuildFailure> {
        let failure = |message, output| BuildFailure { message, output };
        let unstarted = |error| failure(msg!("watch-build-unstarted", cause = &error), Vec::new());
        let command = self.command();
        let shell = command.get_program().to_owned();
        let (mut child, _group) = ProcessGroup::spawn(command, &shell).map_err(unstarted)?;
        let lines = Mutex::new(VecDeque::new());
        let (stdout, stderr) = (child.stdout().take(), child.stderr().take());
        let status = {
            let mut reading =
                std::pin::pin!(async { tokio::join!(keep(stdout, &lines), keep(stderr, &lines)) });
            tokio::select! {
                status = child.wait() => {
                    let _ = tokio::time::timeout(LAST_OUTPUT, reading).await;
                    status
                }
                _ = &mut reading => child.wait().await,
            }
        };
        let status = status.map_err(unstarted)?;
        let message = match status.code() {
            Some(0) => return Ok(()),
            Some(code) => msg!(
                "watch-build-failed",
                command = &self.0,
                code = code.to_string()
            ),
            None => msg!("watch-build-killed", command = &self.0),
        };
        let lines = lines.into_inner().unwrap_or_else(PoisonError::into_inner);
        Err(failure(message, lines.into()))
    }

    #[cfg(unix)]
    fn in_shell(&self) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &self.0]);
        shell
    }

    /// `cmd` does not read escaped quotes. With `/S` it takes off the outer pair, and runs the rest as typed.
    #[cfg(windows)]
    fn in_shell(&self) -> Command {
        use std::os::windows::process::CommandExt;
        let mut shell = Command::new("cmd");
        shell.args(["/S", "/C"]).raw_arg(format!("\"{}\"", self.0));
        shell
    }

    fn command(&self) -> Command {
        let mut command = self.in_shell();
        // Colour codes would be shown as marks.
        command.env("NO_COLOR", "1");
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }
}

async fn keep(pipe: Option<impl AsyncRead + Unpin>, lines: &Mutex<VecDeque<String>>) -> Option<()> {
    let mut pipe = BufReader::new(pipe?);
    loop {
        let mut line = Vec::new();
        let read = (&mut pipe)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
            .await;
        read.ok().filter(|bytes| *bytes > 0)?;
        let mut lines = lines.lock().unwrap_or_else(PoisonError::into_inner);
        if lines.len() == MOST_LINES {
            lines.pop_front();
        }
        lines.push_back(String::from_utf8_lossy(&line).trim_end().to_owned());
    }
}
