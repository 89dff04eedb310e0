//! The signals that ask the program to end.

use std::time::{Duration, Instant};

use crate::tui;

const INTERRUPT: u8 = 2;
const QUIT: u8 = 3;
/// A signal repeated within this time counts once: a wrapper such as `timeout` passes on one that
/// the whole process group has already had.
const ECHO: Duration = Duration::from_millis(50);

pub struct Signals {
    listeners: system::Listeners,
    last_heard: Option<Instant>,
}

impl Signals {
    pub fn listen() -> Self {
        Self {
            listeners: system::Listeners::new(),
            last_heard: None,
        }
    }

    /// The number of the next signal. Keys pressed in the operator's editor are the editor's.
    pub async fn next(&mut self) -> u8 {
        loop {
            let number = self.listeners.next().await;
            let is_echo = self.last_heard.is_some_and(|it| it.elapsed() < ECHO);
            let is_for_editor = is_from_keyboard(number) && tui::terminal_is_lent();
            if !is_echo && !is_for_editor {
                self.last_heard = Some(Instant::now());
                return number;
            }
        }
    }

    /// Waits for a signal from the keyboard. Only a person may give up on a server that is saving,
    /// and a closing terminal sends SIGHUP twice.
    pub async fn next_from_keyboard(&mut self) -> u8 {
        loop {
            let number = self.next().await;
            if is_from_keyboard(number) {
                return number;
            }
        }
    }
}

fn is_from_keyboard(number: u8) -> bool {
    matches!(number, INTERRUPT | QUIT)
}

#[cfg(unix)]
mod system {
    use std::task::Poll;

    use tokio::signal::unix::{Signal, SignalKind, signal};

    pub struct Listeners(Vec<(u8, Signal)>);

    impl Listeners {
        pub fn new() -> Self {
            let kinds = [
                SignalKind::hangup(),
                SignalKind::interrupt(),
                SignalKind::quit(),
                SignalKind::terminate(),
            ];
            let listen = |kind: SignalKind| {
                Some((u8::try_from(kind.as_raw_value()).ok()?, signal(kind).ok()?))
            };
            Self(kinds.into_iter().filter_map(listen).collect())
        }

        pub fn next(&mut self) -> impl Future<Output = u8> {
            std::future::poll_fn(|context| {
                for (number, listener) in &mut self.0 {
                    if listener.poll_recv(context).is_ready() {
                        return Poll::Ready(*number);
                    }
                }
                Poll::Pending
            })
        }
    }
}

#[cfg(not(unix))]
mod system {
    pub struct Listeners;

    impl Listeners {
        pub fn new() -> Self {
            Self
        }

        pub async fn next(&mut self) -> u8 {
            match tokio::signal::ctrl_c().await {
                Ok(()) => super::INTERRUPT,
                Err(_) => std::future::pending().await,
            }
        }
    }
}
