//! A table of what has been worked out already, and when one is worth using.

use std::cell::RefCell;
use std::hash::Hash;

use foldhash::HashMap;

/// A shorter list or a narrower union is quicker to read again than to look up.
pub const FEWEST_SHARED: usize = 16;

/// The address of a value that outlives the table where it is a key. It is never dereferenced.
pub(super) type Address = *const ();

#[derive(Debug)]
pub(super) struct Memo<K, V>(RefCell<HashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn get_or(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        let known = self.0.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let value = work_out();
            self.0.borrow_mut().insert(key, value.clone());
            value
        })
    }
}
