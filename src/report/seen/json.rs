//! The members that `--as` adds to the JSON of the commands.

use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;

use crate::base::i18n::Message;
use crate::judge::views::{Alteration, RealClient};

#[derive(Serialize)]
pub struct ClientJson {
    id: &'static str,
    version: &'static str,
    measured: bool,
}

#[derive(Serialize)]
pub struct ChangeJson<'a> {
    pointer: &'a str,
    change: &'static str,
    message: Arc<str>,
    routine: bool,
}

/// Words each distinct message once, since a long list repeats a few of them thousands of times.
pub struct ChangeWriter<'a, F> {
    say: F,
    worded: HashMap<&'a Message, Arc<str>>,
}

impl From<RealClient> for ClientJson {
    fn from(client: RealClient) -> Self {
        Self {
            id: client.id(),
            version: client.version(),
            measured: client.is_measured(),
        }
    }
}

impl<'a, F: Fn(&Message) -> String> ChangeWriter<'a, F> {
    pub fn new(say: F) -> Self {
        let worded = HashMap::default();
        Self { say, worded }
    }

    pub fn write(&mut self, changes: &'a [Alteration]) -> Vec<ChangeJson<'a>> {
        let written = changes.iter().map(|change| {
            let worded = self.worded.entry(&change.message);
            ChangeJson {
                pointer: &change.pointer,
                change: change.kind.id(),
                message: Arc::clone(worded.or_insert_with(|| (self.say)(&change.message).into())),
                routine: change.is_routine,
            }
        });
        written.collect()
    }
}
