//! A server as a child process: messages on its stdin and stdout, and its stderr beside them.

use std::collections::VecDeque;
use std::io;
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::ChildStdin;
use tokio::sync::{mpsc, watch};
use tokio::task::AbortHandle;
use tokio::time::{Instant, timeout, timeout_at};

use super::inbox::Outgoing;
use super::stdout::read_stdout;
use super::{Closing, Inbox};
use crate::msg;
use crate::protocol::answer::{Disconnection, Failure, Step};
use crate::protocol::wire::framing::{Lines, Piece};
use crate::protocol::wire::salvage::is_whole_json;
use crate::protocol::wire::secrets::KeyLines;
use crate::protocol::wire::{Direction, Frame, Kind, Note, ProcessExit, WireLog};
use crate::sources::session::lock;
use crate::system::process::exit_of;
use crate::system::process::{Child, GRACE, ProcessGroup, Unstartable, prepare};
use crate::system::target::Command;

const LONGEST_STDERR_LINE: usize = 1 << 20;
const LONGEST_SHOWN_LINE: usize = 2000;
const PAUSE_THAT_ENDS_A_LINE: Duration = Duration::from_millis(200);
const LAST_STDERR_LINES: usize = 20;
/// How long output may follow an exit, or an exit the end of output.
const AFTERMATH: Duration = Duration::from_secs(2);
/// How long output may follow an exit when another process may be holding the pipes open.
const LAST_OUTPUT: Duration = Duration::from_millis(300);

type Queued = (Arc<Frame>, Outgoing);

pub(super) struct StdioLink {
    pub pid: u32,
    /// The messages to write. Dropping the sender closes the server's stdin, once all of them have been written.
    queue: Mutex<Option<mpsc::UnboundedSender<Queued>>>,
    grace: watch::Sender<Option<Duration>>,
    closing: watch::Receiver<Option<Closing>>,
}

impl StdioLink {
    pub fn spawn(command: &Command, inbox: &Arc<Inbox>) -> Result<Self, Failure> {
        remember_variables(command, &inbox.logger.log);
        let mut prepared = prepare(command).map_err(|refusal| match refusal {
            Unstartable::Io(error) => cannot_start(command, &error),
            Unstartable::Unconfined(cause) => Failure::Settings(cause),
        })?;
        (prepared.command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let spawned = ProcessGroup::spawn(prepared.command, &command.program);
        let (mut child, group) = spawned.map_err(|error| cannot_start(command, &error))?;
        let pid = group.pid();
        inbox.logger.note(Note::Started { pid });
        if let Some(observer) = prepared.observer {
            (inbox.logger.follow(observer)).map_err(|error| cannot_start(command, &error))?;
        }

        let (queue, queued) = mpsc::unbounded_channel();
        let (grace, asked_to_close) = watch::channel(None);
        let (closed, closing) = watch::channel(None);
        let writer = tokio::spawn(write(child.stdin().take(), queued, Arc::clone(inbox)));
        let inbox = Arc::clone(inbox);
        let running = inbox.connector.processes.subscribe();
        tokio::spawn(async move {
            let how = supervise(child, group, writer.abort_handle(), inbox, asked_to_close).await;
            writer.abort();
            drop(running);
            closed.send_replace(Some(how));
        });
        Ok(Self {
            pid,
            queue: Mutex::new(Some(queue)),
            grace,
            closing,
        })
    }

    pub fn send(&self, outgoing: Outgoing, inbox: &Inbox) {
        if let Some(queue) = &*lock(&self.queue) {
            let frame = inbox
                .logger
                .on_behalf(outgoing.ticket.origin)
                .push(Frame::of(&outgoing.message));
            outgoing.ticket.was_sent(&frame);
            // If the writer is gone, so is the process, and its end fails the request.
            let _ = queue.send((frame, outgoing));
        }
    }

    pub fn ask_to_close(&self, grace: Duration) {
        let queue = lock(&self.queue).take();
        // The grace is sent before the queue is dropped, which closes stdin:
        // otherwise a quick exit would look like a death.
        if queue.is_some() {
            self.grace.send_replace(Some(grace));
        }
        drop(queue);
    }

    pub async fn close(&self, grace: Duration) -> Closing {
        self.ask_to_close(grace);
        let mut closing = self.closing.clone();
        let closed = closing.wait_for(Option::is_some).await;
        closed
            .ok()
            .and_then(|how| *how)
            .unwrap_or(Closing::NothingToEnd)
    }
}

/// Tells the masker of the inherited variables, since the server may print any of them.
fn remember_variables(command: &Command, log: &WireLog) {
    for (name, value) in command.inheritance.variables() {
        log.masker()
            .remember_named(&name.to_string_lossy(), &value.to_string_lossy());
    }
}

fn cannot_start(command: &Command, error: &io::Error) -> Failure {
    let program = command.program.to_string_lossy();
    let (cause, advice) = match (&command.cwd, error.kind()) {
        (Some(folder), _) if !folder.is_dir() => (
            msg!("session-no-folder", path = folder),
            msg!("session-try-cwd"),
        ),
        (_, io::ErrorKind::NotFound) => (
            msg!("session-no-program", program = program.clone()),
            match program.contains(' ') {
                true => msg!("session-try-unquoted"),
                false => msg!("session-try-program"),
            },
        ),
        _ => (
            msg!("session-cannot-start", program = program, cause = error),
            msg!("session-try-interpreter"),
        ),
    };
    Failure::Unreachable {
        step: Step::Spawn,
        cause,
        advice,
    }
}

async fn write(
    stdin: Option<ChildStdin>,
    mut queued: mpsc::UnboundedReceiver<Queued>,
    inbox: Arc<Inbox>,
) {
    let Some(mut stdin) = stdin else { return };
    while let Some((frame, outgoing)) = queued.recv().await {
        // One write, since some servers take each read for a whole line.
        if stdin
            .write_all(&[&frame.bytes[..], b"\n"].concat())
            .await
            .is_err()
        {
            return;
        }
        inbox.settle(&outgoing, Ok(()));
    }
}

async fn read(source: Option<impl AsyncRead + Unpin>, limit: usize, mut take: impl FnMut(Piece)) {
    let Some(mut source) = source else { return };
    let (mut lines, mut buffer) = (Lines::new(limit), vec![0; 64 << 10]);
    loop {
        let chunk: &[u8] = match timeout(PAUSE_THAT_ENDS_A_LINE, source.read(&mut buffer)).await {
            Ok(Ok(length @ 1..)) => &buffer[..length],
            Ok(_) => break,
            // Whole JSON with no line end may be a reply that was written to the wrong stream,
            // so the line is ended here.
            Err(_) if is_whole_json(lines.unended()) => b"\n",
            Err(_) => match source.read(&mut buffer).await {
                Ok(length @ 1..) => &buffer[..length],
                _ => break,
            },
        };
        lines.feed(chunk).into_iter().for_each(&mut take);
        // Under a flood every read is ready at once, so other tasks would never get to run.
        tokio::task::yield_now().await;
    }
    lines.finish().into_iter().for_each(take);
}

/// Reads the process until it ends or is asked to, and leaves nothing of its group.
async fn supervise(
    mut child: Child,
    group: ProcessGroup,
    writer: AbortHandle,
    inbox: Arc<Inbox>,
    mut asked_to_close: watch::Receiver<Option<Duration>>,
) -> Closing {
    let tail = Arc::new(Mutex::new(VecDeque::new()));
    let (reading, mut stderr_replies) = read_stdout(child.stdout().take(), Arc::clone(&inbox));
    let mut stdout = tokio::spawn(reading);
    let mut stderr = tokio::spawn(read(child.stderr().take(), LONGEST_STDERR_LINE, {
        let (logger, tail) = (inbox.logger.clone(), Arc::clone(&tail));
        let mut key = KeyLines::default();
        move |(Piece::Whole(line) | Piece::TooLarge(line))| {
            if let Some(part) = key.part(&line) {
                logger.log.masker().remember(part);
            }
            let frame = logger.push(Frame::new(Direction::Received, Kind::Stderr, line));
            stderr_replies.consider(&frame.bytes);
            let mut tail = lock(&tail);
            tail.push_back(frame);
            if tail.len() > LAST_STDERR_LINES {
                tail.pop_front();
            }
        }
    }));

    let asked = async {
        asked_to_close
            .wait_for(Option::is_some)
            .await
            .ok()
            .and_then(|it| *it)
    };
    // `grace` is `None` if the server ended the connection itself.
    let grace = tokio::select! {
        biased;
        grace = asked => Some(grace.unwrap_or(GRACE)),
        () = group.dismissed() => {
            writer.abort();
            Some(GRACE)
        }
        _ = child.wait() => None,
        _ = &mut stdout => None,
    };
    let left = match grace {
        Some(grace) => group.end(&mut child, grace).await,
        None => timeout(AFTERMATH, child.wait()).await.is_ok(),
    };
    let is_hurried = grace.is_some() || group.is_running();
    let deadline = Instant::now() + if is_hurried { LAST_OUTPUT } else { AFTERMATH };
    for reader in [&mut stdout, &mut stderr] {
        if !reader.is_finished() {
            let _ = timeout_at(deadline, reader).await;
        }
    }
    let exit = child.try_wait().ok().flatten().map(exit_of);
    if let Some(exit) = exit {
        inbox.logger.note(Note::Exited(exit));
    }
    let last_lines = lock(&tail)
        .iter()
        .map(|line| shown_line(&inbox.logger.log, &line.bytes))
        .collect();
    let feed = inbox.logger.feed();
    inbox.end(
        match feed
            .zip(exit)
            .and_then(|(feed, exit)| feed.unenforced(exit))
        {
            Some(part) => Failure::Settings(part.refusal()),
            None => Failure::Died(Disconnection {
                exit: exit.filter(|_| left),
                stderr: last_lines,
            }),
        },
    );
    // A death is told at once, and what remains of the group then gets the usual time.
    if grace.is_none() {
        writer.abort();
        group.end(&mut child, GRACE).await;
    }
    if exit.is_none() {
        let exit = child.wait().await.map_or(ProcessExit::Unknown, exit_of);
        inbox.logger.note(Note::Exited(exit));
    }
    feed.inspect(|feed| feed.end());
    stdout.abort();
    stderr.abort();
    match (grace, left) {
        (None, _) => Closing::NothingToEnd,
        (Some(_), true) => Closing::Left,
        (Some(_), false) => Closing::Ended,
    }
}

/// A line of a server's output as an error quotes it: masked, then cut.
pub(in crate::sources::session) fn shown_line(log: &WireLog, bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(8 * LONGEST_SHOWN_LINE)]);
    log.masker()
        .text(&text)
        .chars()
        .take(LONGEST_SHOWN_LINE)
        .collect()
}
