//! What is worked out once for a whole document. Thousands of properties may refer to one long
//! list or one wide union, and reading it again for each would cost the square of the schema's size.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;

use serde_json::Value;

use super::alternatives::Alternatives;
use super::shape::{Constraints, Listed};
use super::{Choice, Types};

/// A shorter list or a narrower union is quicker to read again than to look up.
pub const FEWEST_SHARED: usize = 16;

/// The address of a value that outlives the table where it is a key. It is never dereferenced.
pub(super) type Address = *const ();

#[derive(Debug, Default)]
pub(super) struct Shared<'a> {
    pub listed: Memo<(Vec<*const [Value]>, Types), Listed<'a>>,
    pub choices: Memo<Vec<Address>, Rc<[Choice<'a>]>>,
    /// The alternatives of each union opened so far. `None` where it has too many branches to open.
    pub unions: Memo<Constraints, Option<Rc<Alternatives<'a>>>>,
}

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
