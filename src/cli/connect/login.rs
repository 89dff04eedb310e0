//! Logging in from a command that runs in a terminal.

use tokio::io::{AsyncBufReadExt, BufReader, Lines, Stdin, stdin};

use crate::cli::Context;
use crate::msg;
use crate::sources::session::{Events, LoginPrompt, SessionEvent, open_address};

/// Prompts on stderr for every login, until the command ends.
pub async fn attend(mut events: Events, context: Context) {
    let mut typed = BufReader::new(stdin()).lines();
    loop {
        if let SessionEvent::Login(prompt) = events.next().await {
            tokio::select! {
                () = converse(&prompt, &mut typed, &context) => {}
                _ended = events.next() => {}
            }
        }
    }
}

async fn converse(prompt: &LoginPrompt, typed: &mut Lines<BufReader<Stdin>>, context: &Context) {
    context.invite(&msg!("login-prompt", address = prompt.url.as_str()));
    while let Ok(Some(line)) = typed.next_line().await {
        let done = match line.trim() {
            "" => open_address(prompt.url.as_str()),
            pasted => prompt.paste(pasted),
        };
        if let Err(problem) = done {
            context.warn(&problem);
        }
    }
    prompt.cancel();
}
