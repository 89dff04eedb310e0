//! Finding a member that an object has twice. Parsers disagree on which of the two counts.

use std::borrow::Cow;

use super::{Json, pointer, unquote};

enum OpenContainer {
    /// The index of the item being read.
    List(usize),
    /// Where this object's keys start in the stack of all open objects' keys.
    Object(usize),
}

impl Json<'_> {
    /// The pointer of one repeated member, if there is any.
    pub fn repeated_member(self) -> Option<String> {
        let (mut path, mut keys) = (Vec::new(), Vec::new());
        let mut previous = "";
        for token in self.tokens() {
            match (token.as_bytes(), path.last_mut()) {
                ([b'['], _) => path.push(OpenContainer::List(0)),
                ([b'{'], _) => path.push(OpenContainer::Object(keys.len())),
                ([b','], Some(OpenContainer::List(index))) => *index += 1,
                ([b':'], _) => keys.push(unquote(previous)),
                ([b']'], _) => drop(path.pop()),
                ([b'}'], Some(&mut OpenContainer::Object(first))) => {
                    keys[first..].sort_unstable();
                    let mut pairs = keys[first..].windows(2);
                    if let Some(at) = pairs.position(|pair| pair[0] == pair[1]) {
                        return Some(pointer_of(&path, &keys[..=first + at]));
                    }
                    keys.truncate(first);
                    path.pop();
                }
                _ => {}
            }
            previous = token;
        }
        None
    }
}

/// The pointer of the value being read. In each open object, that is under the last key seen.
fn pointer_of(path: &[OpenContainer], mut keys: &[Cow<str>]) -> String {
    let mut steps = Vec::new();
    for open in path.iter().rev() {
        match open {
            OpenContainer::List(index) => steps.push(pointer::join("", &index.to_string())),
            OpenContainer::Object(first) => {
                steps.extend(keys.last().map(|key| pointer::join("", key)));
                keys = &keys[..*first];
            }
        }
    }
    steps.into_iter().rev().collect()
}
