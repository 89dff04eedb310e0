//! The terminal, which is given back as it was on every way out.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    EventStream,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};
use futures::StreamExt;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use crate::tui::{State, draw};

/// Room for a whole frame, so that it reaches the terminal in one write.
const FRAME_BYTES: usize = 256 << 10;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static IS_LENT: AtomicBool = AtomicBool::new(false);

pub struct Console {
    /// Never dropped: ratatui's own clean-up panics when the terminal has hung up.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    /// `None` while another program reads the keyboard.
    input: Option<EventStream>,
    mouse_captured: bool,
}

impl Console {
    pub fn open(mouse_captured: bool) -> io::Result<Self> {
        let writer = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let mut console = Self {
            terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(writer))?),
            input: None,
            mouse_captured,
        };
        console.take()?;
        Ok(console)
    }

    pub async fn next(&mut self) -> io::Result<event::Event> {
        let event = self.input.get_or_insert_with(EventStream::new).next().await;
        event.unwrap_or_else(|| Err(io::ErrorKind::UnexpectedEof.into()))
    }

    pub fn draw(&mut self, state: &State) -> io::Result<()> {
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        self.terminal.draw(|frame| draw(state, frame))?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)
    }

    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    pub fn capture_mouse(&mut self, captured: bool) -> io::Result<()> {
        self.mouse_captured = captured;
        if captured {
            execute!(io::stdout(), EnableMouseCapture)
        } else {
            execute!(io::stdout(), DisableMouseCapture)
        }
    }

    pub fn lend(&mut self, job: impl FnOnce()) -> io::Result<()> {
        self.input = None;
        IS_LENT.store(true, Ordering::SeqCst);
        restore_terminal();
        job();
        IS_LENT.store(false, Ordering::SeqCst);
        self.take()?;
        // The old reader left a wake-up behind, which would swallow the notice of the next key.
        event::poll(Duration::from_millis(1))?;
        // Forget the last frame, which the alternate screen no longer shows.
        self.terminal.swap_buffers();
        Ok(())
    }

    fn take(&mut self) -> io::Result<()> {
        IS_TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
        // Windows has no bracketed paste here. `typed_paste` makes up for it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        if self.mouse_captured {
            self.capture_mouse(true)?;
        }
        Ok(())
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        restore_terminal();
    }
}

/// Whether another program, such as the operator's editor, has the terminal for now.
pub fn terminal_is_lent() -> bool {
    IS_LENT.load(Ordering::SeqCst)
}

/// Does nothing unless the screen is open. Each step is tried, whatever became of the one before.
pub fn restore_terminal() {
    if !IS_TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    let _ = execute!(io::stdout(), EndSynchronizedUpdate, DisableBracketedPaste);
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

/// Suspends the program until the shell resumes it. In raw mode the terminal does not send the signal itself.
pub fn suspend() {
    #[cfg(unix)]
    {
        use nix::sys::signal::{Signal, kill};
        // Stop the whole process group, so that a `cargo run` above us stops too. If that fails we simply go on.
        let _ = kill(nix::unistd::Pid::from_raw(0), Signal::SIGTSTP);
    }
}
