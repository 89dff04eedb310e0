//! Family W: what shows only when all of a client's servers are seen together.
//!
//! As a check on false alarms, these rules were run on the 114 tools of filesystem, memory, everything,
//! sequential-thinking, github, gitlab, playwright and context7 (npm), with git, time and fetch (PyPI).
//! They find nothing there.

pub mod colliding_names;
pub mod confusable_tools;
pub mod declared_twice;
pub mod foreign_orders;
pub mod too_many_together;
