//! All that is known of one server, and the work that finds it out.

pub mod eval;
pub mod live;
