//! The full-screen inspector. [`update`] changes the [`State`] and returns effects, the
//! [`Runtime`] executes them, and [`draw`] only reads.

pub mod canvas;
mod chrome;
mod developments;
pub mod dialogs;
pub mod features;
mod inspections;
pub mod keymap;
mod messages;
mod mouse;
mod pane;
mod runtime;
mod screen;
pub mod screens;
mod state;
pub mod theme;
mod toast;
mod translation;
pub mod typed_paste;
mod update;
pub mod widgets;

pub use canvas::Canvas;
pub use chrome::draw;
pub use messages::{Effect, Event, Notice};
pub use pane::{Input, Pane};
pub use runtime::{Runtime, restore_terminal, run, terminal_is_lent};
pub use screen::Screen;
pub use state::{Start, State};
pub use update::update;
