use std::collections::VecDeque;
use std::mem;

use super::draft::DraftNode;

const MOST_STEPS: usize = 100;

/// Earlier drafts, each with the pointer of the field that was then edited.
#[derive(Clone, Debug, Default)]
pub(super) struct History {
    past: VecDeque<(DraftNode, String)>,
    future: Vec<(DraftNode, String)>,
    /// The last step is a word still being typed, which further letters join.
    in_word: bool,
}

impl History {
    pub fn record(&mut self, draft: &DraftNode, pointer: &str) {
        if self.past.len() >= MOST_STEPS {
            self.past.pop_front();
        }
        self.past.push_back((draft.clone(), pointer.to_owned()));
        self.future.clear();
        self.in_word = false;
    }

    /// Records a keystroke, so that one undo takes back a word and not a letter.
    pub fn record_typing(&mut self, draft: &DraftNode, pointer: &str, before: &str, after: &str) {
        let mut added = after.strip_prefix(before).unwrap_or_default().chars();
        let letter = added.next().filter(|_| added.next().is_none());
        let same_field = self.past.back().is_some_and(|(_, last)| last == pointer);
        if !(self.in_word && same_field && letter.is_some()) {
            self.record(draft, pointer);
        }
        self.in_word = letter.is_some_and(|it| !it.is_whitespace());
    }

    pub fn undo(&mut self, draft: &mut DraftNode) -> Option<String> {
        let (earlier, pointer) = self.past.pop_back()?;
        self.future
            .push((mem::replace(draft, earlier), pointer.clone()));
        self.in_word = false;
        Some(pointer)
    }

    pub fn redo(&mut self, draft: &mut DraftNode) -> Option<String> {
        let (later, pointer) = self.future.pop()?;
        self.past
            .push_back((mem::replace(draft, later), pointer.clone()));
        Some(pointer)
    }
}
