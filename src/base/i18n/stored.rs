//! A message in a file.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Argument, Locales, Message};
use crate::msg;

/// A message that is stored as its words in each built-in language, since ids may change between releases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredMessage(pub Message);

impl Serialize for StoredMessage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let locales = Locales::built_in();
        serializer.collect_map(locales.iter().map(|it| (it.tag(), it.say(&self.0))))
    }
}

impl<'de> Deserialize<'de> for StoredMessage {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let worded = Argument::Worded(BTreeMap::deserialize(deserializer)?);
        Ok(Self(msg!("verbatim", text = worded)))
    }
}
