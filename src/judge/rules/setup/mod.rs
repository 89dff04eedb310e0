//! Family W: what shows only when all of a client's servers are seen together.

pub mod colliding_names;
pub mod confusable_tools;
pub mod declared_twice;
pub mod foreign_orders;
pub mod too_many_together;
