//! A message that is too heavy to parse, as the rules see it: all but its heavy lists and objects.

use serde_json::Value;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::content;
use crate::protocol::json::{Json, MOST_PARSED, Node, pointer};

/// How deep a heavy message is opened: enough to reach the members of a task's result.
const DEEPEST_OPENED: usize = 3;
const MOST_MEMBERS_OPENED: usize = 64;

/// What was left unparsed in a heavy message. The JSON that its texts spell out is always left unparsed too.
#[derive(Clone, Debug, Default)]
pub struct Unparsed {
    /// The pointers of the lists and objects that were left empty.
    pub emptied: Vec<String>,
}

/// Why a rule cannot judge such a message.
pub fn too_heavy() -> Message {
    msg!("verdict-result-too-large", limit = MOST_PARSED)
}

pub(super) fn parse_or_outline(message: Json) -> (Value, Option<Unparsed>) {
    let result = message.get("result");
    let results = result
        .into_iter()
        .flat_map(|it| [Some(it), it.get("result")]);
    if !message.is_heavy() && !results.flatten().any(content::is_heavy) {
        return (message.to_value(), None);
    }
    let (mut unparsed, mut room) = (Unparsed::default(), MOST_PARSED);
    let outline = unparsed.outline(message, String::new(), &mut room);
    (outline, Some(unparsed))
}

impl Unparsed {
    fn outline(&mut self, json: Json, at: String, room: &mut usize) -> Value {
        let count = json.count_values(*room);
        if count < *room {
            *room -= count;
            return json.to_value();
        }
        let is_shallow = pointer::segments(&at).count() < DEEPEST_OPENED;
        if is_shallow && json.is_object() && json.members().nth(MOST_MEMBERS_OPENED).is_none() {
            let outlined = json.members().map(|(key, member)| {
                let member = self.outline(member, pointer::join(&at, &key), room);
                (key, member)
            });
            return outlined.collect();
        }
        self.emptied.push(at);
        json.to_hollow_value()
    }
}
