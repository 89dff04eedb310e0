//! What follows a command: its servers get their time to exit, and its files are finished.

use std::io::{self, IsTerminal, Write};
use std::pin::pin;
use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::signals::Signals;
use super::{Context, Exit};
use crate::base::i18n::Message;
use crate::msg;
use crate::sources::recording::Recorder;
use crate::sources::session::Session;
use crate::system::process;
use crate::system::storage;

/// Only a process that even SIGKILL does not end takes longer.
const LONGEST_WAIT: Duration = process::GRACE.saturating_mul(3);

/// Waits for the servers to exit and the files to be written. Gives `exit` back, unless Ctrl+C cuts the wait short.
pub async fn finish(
    mut exit: Exit,
    recorder: Option<Recorder>,
    signals: &mut Signals,
    context: &Context,
) -> Exit {
    let was_refused = exit == Exit::Usage;
    process::dismiss_processes();
    let say = |waiting| msg!("ending-may-stop", waiting = waiting);
    let all_done = async {
        tokio::join!(
            explain_delay(process::processes_ended(), say, context),
            storage::writes_finished()
        )
    };
    tokio::select! {
        _ = timeout(LONGEST_WAIT, all_done) => {}
        number = signals.next_from_keyboard() => exit = Exit::Signalled(number),
    }
    process::kill_processes();

    let Some(recorder) = recorder else {
        return exit;
    };
    let finishing = spawn_blocking(move || match was_refused {
        true => recorder.finish_refused(),
        false => recorder.finish(),
    });
    tokio::select! {
        finished = finishing => {
            if let Ok(Err(problem)) = finished {
                context.warn(&problem);
            }
            exit
        }
        number = signals.next_from_keyboard() => Exit::Signalled(number),
    }
}

/// Closes the session and waits, for a command that cannot go on until its server has exited.
pub async fn close(session: &Session, context: &Context) {
    match context.is_of_member() {
        // A delay is not explained in a set-up, since the processes that still run may be any member's.
        true => drop(session.close().await),
        false => explain_delay(session.close(), |waiting| waiting, context).await,
    }
}

async fn explain_delay(wait: impl Future, say: fn(Message) -> Message, context: &Context) {
    let mut wait = pin!(wait);
    if timeout(process::NOTICEABLE, &mut wait).await.is_ok() {
        return;
    }
    let waiting = match &process::running_processes()[..] {
        [] => None,
        [only] => Some(msg!(
            "ending-waits-for-one",
            program = &only.program,
            pid = only.pid.to_string()
        )),
        several => Some(msg!("ending-waits-for-several", count = several.len())),
    };
    if let Some(waiting) = waiting {
        if io::stderr().is_terminal() {
            // Clears the line, which may hold the terminal's `^C` or a progress bar.
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
        context.note(&say(waiting));
    }
    wait.await;
}
