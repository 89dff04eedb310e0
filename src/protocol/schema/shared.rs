//! What is worked out once for a whole document. Thousands of properties may refer to one long
//! list or one wide union, and reading it again for each would cost the square of the schema's size.

use std::rc::Rc;

use serde_json::Value;

use super::alternatives::Alternatives;
use super::memo::{Address, Memo};
use super::shape::{Constraints, Listed};
use super::{Choice, Types};

#[derive(Debug, Default)]
pub(super) struct Shared<'a> {
    pub listed: Memo<(Vec<*const [Value]>, Types), Listed<'a>>,
    pub choices: Memo<Vec<Address>, Rc<[Choice<'a>]>>,
    /// The alternatives of each union opened so far. `None` where it has too many branches to open.
    pub unions: Memo<Constraints, Option<Rc<Alternatives<'a>>>>,
}
