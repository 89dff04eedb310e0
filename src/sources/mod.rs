//! Where evidence comes from. No source imports another.

pub mod gate;
pub mod model;
pub mod project;
pub mod recording;
pub mod session;
pub mod tap;
