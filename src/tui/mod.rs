//! The full-screen inspector. [`update`] changes the [`State`] and returns effects, the
//! [`Runtime`] executes them, and [`draw`] only reads.
//!
//! `screens` has a folder for each tab, and `features` what belongs to no one tab. Screens and dialogs
//! are [`Pane`]s, which talk through [`Notice`]s. The inspection on show is in `state.inspection` and
//! `state.screens`; another is swapped in while it handles an event.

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
