//! Running taps, and reading what they stored.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};

use mcp_inspect::inspection::{ReadingPlan, read_file};
use mcp_inspect::protocol::wire::{Frame, Kind, Note, WireLog};
use mcp_inspect::system::storage::Home;
use mcp_inspect::system::taps::{Tap, TapStore};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::binary::Sandbox;
use crate::support::servers::wait_until;

pub fn store(sandbox: &Sandbox) -> TapStore {
    TapStore::of(&Home::at(sandbox.home()))
}

pub fn only_tap(sandbox: &Sandbox) -> Tap {
    let mut taps = store(sandbox).list();
    assert_eq!(taps.len(), 1, "{taps:?}");
    taps.remove(0)
}

pub fn frames(tap: &Tap) -> Vec<Frame> {
    let log = WireLog::new();
    read_file(&tap.path, log.clone(), ReadingPlan::default(), || true).unwrap();
    let frames = log.since(0).frames;
    frames.iter().map(|frame| Frame::clone(frame)).collect()
}

pub fn notes(tap: &Tap) -> Vec<Note> {
    let note = |frame: Frame| match frame.kind {
        Kind::Note(note) => Some(note),
        _ => None,
    };
    frames(tap).into_iter().filter_map(note).collect()
}

/// The methods of the requests that got a result.
pub fn answered(tap: &Tap) -> Vec<String> {
    let results = frames(tap).into_iter().filter(|it| it.kind == Kind::Result);
    results.filter_map(|it| it.answers.and(it.method)).collect()
}

pub fn stored_text(sandbox: &Sandbox) -> String {
    let read = |tap: &Tap| std::fs::read_to_string(&tap.path).unwrap();
    store(sandbox).list().iter().map(read).collect()
}

/// A tap that the test talks to as its client. It is killed when dropped.
pub struct Running {
    pub child: Child,
    pub output: BufReader<ChildStdout>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self { child, output }
    }

    pub fn on_script(sandbox: &Sandbox, script: &str) -> Self {
        Self::start(&mut sandbox.command(["tap", "--name", "s", "--", "sh", "-c", script]))
    }

    /// Gives the address for the client too.
    pub fn listening(sandbox: &Sandbox, server: &str) -> (Self, String) {
        Self::relaying(&mut sandbox.command(["tap", "--listen", "0", server]))
    }

    pub fn relaying(command: &mut Command) -> (Self, String) {
        let mut tap = Self::start(command);
        let mut said = String::new();
        let mut errors = BufReader::new(tap.child.stderr.as_mut().unwrap());
        errors.read_line(&mut said).unwrap();
        assert!(said.starts_with("Relaying"), "{said}");
        (tap, said.split_whitespace().last().unwrap().to_owned())
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        line.trim_end().to_owned()
    }

    pub fn signal(&mut self, signal: Signal) -> ExitStatus {
        kill(Pid::from_raw(self.child.id().cast_signed()), signal).unwrap();
        // Waiting would close the input, which the server might notice first.
        let _input = self.child.stdin.take();
        self.close()
    }

    pub fn close(&mut self) -> ExitStatus {
        drop(self.child.stdin.take());
        wait_until("the tap has ended", || {
            self.child.try_wait().unwrap().is_some()
        });
        self.child.wait().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
