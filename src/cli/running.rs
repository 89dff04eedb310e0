//! Runs a command while another thread supervises it, so that a signal is heard however long it computes.

use std::time::Duration;
use std::{io, panic, process, thread};

use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::commands::CliCommand;
use super::signals::Signals;
use super::{CommandResult, Context, Exit, ending, worded_command};
use crate::base::i18n::Message;
use crate::sources::recording::{Recorder, Replacing};
use crate::system::process::end_processes_blocking;
use crate::{msg, tui};

/// Rust's own exit code for a panic.
const PANICKED: i32 = 101;
/// A command that has not stopped by then is computing or reading, and is left behind.
const TIME_TO_STOP: Duration = Duration::from_millis(250);

pub fn execute(command: CliCommand, context: &Context) -> CommandResult {
    let mut workers = Builder::new_multi_thread();
    let workers = workers.worker_threads(2).enable_all().build();
    let workers = workers.map_err(cannot_start)?;
    let supervisor = Builder::new_current_thread().enable_all().build();
    let supervisor = supervisor.map_err(cannot_start)?;
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        tui::restore_terminal();
        default_hook(info);
        end_processes_blocking();
        // A panic on any thread leaves the rest waiting for an answer that will not come.
        process::exit(PANICKED);
    }));
    let recorder = start_recording(&command, context, workers.handle())?;
    let signals = supervisor.block_on(async { Signals::listen() });
    let (stop, stopped) = oneshot::channel();
    let (end, ended) = oneshot::channel();
    let supervising = {
        let context = context.clone();
        thread::Builder::new().spawn(move || {
            let exit = supervisor.block_on(supervise(ended, stop, signals, recorder, &context));
            if let Exit::Signalled(_) = exit {
                // Exit from this thread, since the command may never give the main thread back.
                process::exit(exit.code().into());
            }
            exit
        })
    };
    let supervising = supervising.map_err(cannot_start)?;
    // The command runs on the main thread, which alone is sure to stop at once when Ctrl+Z signals the process.
    let outcome = workers.block_on(async {
        tokio::select! {
            biased;
            _ = stopped => None,
            outcome = command.run(context, worded_command) => Some(outcome),
        }
    });
    if let Some(outcome) = outcome.filter(|_| !context.is_interrupted()) {
        let _ = end.send(outcome.unwrap_or_else(|failure| context.report(&failure)));
    } else {
        drop(end);
    }
    let exit = supervising.join();
    // A count or a read of stdin may still be running. Dropping the runtime would wait for it, and
    // shutting it down would make any timer that it sets panic.
    std::mem::forget(workers);
    Ok(exit.unwrap_or_else(|panic| panic::resume_unwind(panic)))
}

/// Dropping `stop` stops the command where it next waits.
async fn supervise(
    mut ended: oneshot::Receiver<Exit>,
    stop: oneshot::Sender<()>,
    mut signals: Signals,
    recorder: Option<Recorder>,
    context: &Context,
) -> Exit {
    let exit = tokio::select! {
        biased;
        Ok(exit) = &mut ended => exit,
        number = signals.next() => {
            context.interrupt();
            drop(stop);
            let _ = timeout(TIME_TO_STOP, ended).await;
            tui::restore_terminal();
            // The prompt for a secret turns off the echo without opening the screen.
            let _ = crossterm::terminal::disable_raw_mode();
            Exit::Signalled(number)
        }
    };
    ending::finish(exit, recorder, &mut signals, context).await
}

fn start_recording(
    command: &CliCommand,
    context: &Context,
    workers: &Handle,
) -> Result<Option<Recorder>, Message> {
    // A command may still be refused after it has listed, so it replaces an old recording only at the end.
    let replacing = match command {
        CliCommand::Inspect(_) => Replacing::AtOnce,
        _ => Replacing::AtTheEnd,
    };
    let _inside = workers.enter();
    let path = context.common.record.as_deref();
    path.map(|path| Recorder::start(path, &context.wire, replacing))
        .transpose()
}

fn cannot_start(error: io::Error) -> Message {
    msg!("runtime-failed", cause = &error)
}
