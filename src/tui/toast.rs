//! A remark in place of the footer, until the next key or for a few seconds.

use std::time::{Duration, Instant};

use super::{Effect, Notice, State};
use crate::base::i18n::Message;
use crate::msg;

const SHOWN_FOR: Duration = Duration::from_secs(4);

#[derive(Debug)]
pub struct Toast {
    pub message: Message,
    /// When the toast goes away. `None` for a problem, which stays until a key is pressed.
    pub until: Option<Instant>,
}

impl State {
    pub fn tell(&mut self, message: Message) {
        let until = Some(self.now + SHOWN_FOR);
        self.toast = Some(Toast { message, until });
        self.wake_in(SHOWN_FOR);
    }

    pub fn warn(&mut self, message: Message) {
        self.toast = Some(Toast {
            message,
            until: None,
        });
    }

    pub fn copy(&mut self, text: String) {
        self.tell(msg!("toast-copied", size = Message::size(text.len())));
        self.request(Effect::Copy(text));
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    let until = state.toast.as_ref().and_then(|toast| toast.until);
    match (notice, until) {
        (Notice::Tick, Some(until)) if until > state.now => state.wake_in(until - state.now),
        (Notice::Tick, Some(_)) => state.toast = None,
        _ => {}
    }
}
