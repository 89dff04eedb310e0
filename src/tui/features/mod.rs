//! What belongs to no one screen.

pub mod acceptance;
pub mod evidence;
pub mod login;
pub mod questions;
pub mod report;
pub mod sandbox;
pub mod tap;
pub mod viewer;
pub mod watch;
