//! A program in a real pseudo-terminal, with its screen parsed.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::binary::Sandbox;

const PATIENCE: Duration = Duration::from_secs(120);

pub struct Terminal {
    pub master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    screen: Arc<(Mutex<vt100::Parser>, Condvar)>,
}

fn pty_size(columns: u16, rows: u16) -> PtySize {
    PtySize {
        cols: columns,
        rows,
        ..PtySize::default()
    }
}

fn positive(cells: u16) -> NonZeroU16 {
    cells.try_into().unwrap()
}

impl Terminal {
    pub fn start(
        sandbox: &Sandbox,
        words: &[impl AsRef<OsStr>],
        (columns, rows): (u16, u16),
    ) -> Self {
        let mut command =
            CommandBuilder::from_argv(words.iter().map(|word| word.as_ref().to_owned()).collect());
        command.cwd(sandbox.path());
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        for (name, value) in sandbox.variables() {
            command.env(name, value);
        }
        let pair = native_pty_system()
            .openpty(pty_size(columns, rows))
            .unwrap();
        let screen = Arc::new((
            Mutex::new(vt100::Parser::new(positive(rows), positive(columns), 0)),
            Condvar::new(),
        ));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&screen));
        thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(length @ 1..) = output.read(&mut chunk) {
                shared.0.lock().unwrap().process(&chunk[..length]);
                shared.1.notify_all();
            }
        });
        Self {
            child: pair.slave.spawn_command(command).unwrap(),
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            screen,
        }
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Bytes as a terminal sends them: `"\r"` is Enter, `"\x13"` is Ctrl+S.
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Returns as soon as the program has written something in answer.
    pub fn send_and_await_output(&mut self, keys: &str) {
        let (parser, changed) = &*self.screen;
        let guard = parser.lock().unwrap();
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        assert!(!changed.wait_timeout(guard, PATIENCE).unwrap().1.timed_out());
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.screen
            .0
            .lock()
            .unwrap()
            .screen_mut()
            .set_size(positive(rows), positive(columns));
        self.master.resize(pty_size(columns, rows)).unwrap();
        self
    }

    pub fn screen(&self) -> vt100::Screen {
        self.screen.0.lock().unwrap().screen().clone()
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contents().replace('\u{a0}', " ").contains(text))
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let (parser, changed) = &*self.screen;
        let waited = changed.wait_timeout_while(parser.lock().unwrap(), PATIENCE, |parser| {
            !holds(parser.screen())
        });
        let timed_out = waited.unwrap().1.timed_out();
        assert!(
            !timed_out,
            "gave up waiting at\n{}",
            self.screen().contents()
        );
        self
    }

    pub fn exit_code(&mut self) -> u32 {
        super::servers::wait_until("the program ends", || {
            self.child.try_wait().unwrap().is_some()
        });
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
