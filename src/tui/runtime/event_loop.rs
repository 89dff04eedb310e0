//! Sleeps until something happens, updates, and draws.

use std::io;
use std::time::{Duration, Instant};

use chrono::Utc;
use crossterm::event::{self, KeyEventKind, MouseEventKind};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{sleep_until, timeout};

use super::pace::Pace;
use super::{Console, Runtime};
use crate::sources::session::Options;
use crate::system::overwriting::Protected;
use crate::tui::{Event, Input, State, typed_paste, update};

/// However fast frames come, they redraw the screen no faster than this.
const BETWEEN_FRAME_NOTICES: Duration = Duration::from_millis(50);
/// Finished work is taken in batches, but never so many that a key has to wait.
const EVENTS_A_DRAW: usize = 64;
/// The keys of a paste come closer together than this, and those of a typist never do.
const WITHIN_A_PASTE: Duration = Duration::from_millis(2);

pub async fn run(mut state: State, options: Options, protected: Protected) -> io::Result<()> {
    let (mut runtime, arrivals) = Runtime::new(&state, options);
    runtime.protected = protected;
    // The first update comes before the terminal is set up, so that the server starts meanwhile.
    runtime.apply(&mut state, Event::Tick);
    let ended = converse(&mut state, &mut runtime, arrivals).await;
    runtime.close().await;
    ended
}

impl Runtime {
    pub fn apply(&mut self, state: &mut State, event: Event) {
        (state.now, state.date) = (Instant::now(), Utc::now());
        for effect in update(state, event) {
            self.execute(state, effect);
        }
    }
}

async fn converse(
    state: &mut State,
    runtime: &mut Runtime,
    mut arrivals: UnboundedReceiver<Event>,
) -> io::Result<()> {
    let mut console = Console::open(state.mouse.captured)?;
    let (mut frames_seen, mut frames_due) = (0, Instant::now());
    let mut shown = state.inspection.id;
    let (mut pace, mut follows_input) = (Pace::new(), true);
    while !runtime.is_quitting {
        for job in runtime.console_jobs.drain(..) {
            job(&mut console)?;
        }
        if pace.allows_a_frame(state, std::mem::take(&mut follows_input)) {
            console.draw(state)?;
        }
        if std::mem::replace(&mut shown, state.inspection.id) != state.inspection.id {
            frames_seen = 0;
        }
        let more_frames = async {
            state.inspection.wire.changed(frames_seen).await;
            sleep_until(frames_due.into()).await;
        };
        let (wake, owed) = (runtime.wake, pace.owed());
        let event = tokio::select! {
            // Input is polled first, so that no flood from the server keeps a key waiting.
            biased;
            event = next_input(&mut console) => {
                follows_input = true;
                event?
            }
            () = sleep_until(wake.unwrap_or(frames_due).into()), if wake.is_some() => {
                runtime.wake = None;
                Some(Event::Tick)
            }
            Some(event) = arrivals.recv() => Some(event),
            () = more_frames => {
                (frames_seen, frames_due) = (state.inspection.wire.last(), Instant::now() + BETWEEN_FRAME_NOTICES);
                Some(Event::Frames)
            }
            () = sleep_until(owed.unwrap_or(frames_due).into()), if owed.is_some() => None,
        };
        let mut burst = Vec::from_iter(event);
        if cfg!(windows) && state.focused_pane().is_typing(state) {
            while burst.last().and_then(typed_paste::typed_by).is_some()
                && let Ok(next) = timeout(WITHIN_A_PASTE, next_input(&mut console)).await
            {
                burst.extend(next?);
            }
        }
        let waiting = std::iter::from_fn(|| arrivals.try_recv().ok()).take(EVENTS_A_DRAW);
        for event in typed_paste::gathered(burst).into_iter().chain(waiting) {
            runtime.apply(state, event);
        }
    }
    Ok(())
}

/// The next event from the terminal. `None` for a resize, which only needs a new frame.
async fn next_input(console: &mut Console) -> io::Result<Option<Event>> {
    loop {
        return Ok(Some(match console.next().await? {
            event::Event::Key(key) if key.kind != KeyEventKind::Release => {
                Event::Input(Input::Key(key.into()))
            }
            // Terminals send a pasted line break as a carriage return.
            event::Event::Paste(text) => {
                Event::Input(Input::Paste(text.replace("\r\n", "\n").replace('\r', "\n")))
            }
            event::Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => {
                Event::Mouse(mouse)
            }
            event::Event::Resize(..) => return Ok(None),
            _ => continue,
        }));
    }
}
