//! All that is known of one server, and the work that finds it out.
//!
//! An [`Inspection`] is the pure model. It queues [`Work`], which its [`Driver`] does and answers with
//! [`News`]. What then changes is told as [`Development`]s, to whoever listens: the screen, or a
//! command through [`Headless`].
//!
//! An [`InspectionPlan`] holds all that differs between those two. A set-up has one inspection for each
//! server, and one for the overview.

mod call;
mod driver;
pub mod eval;
mod fault;
mod headless;
pub mod live;
mod look_up;
mod messages;
mod model;
mod plan;
mod reading;

pub use call::{Called, call_tool};
pub use driver::{Driver, DriverSetup, Handover};
pub use fault::{Fault, FaultKind};
pub use headless::Headless;
pub use look_up::look_up;
pub use messages::{Development, News, ProbeSetup, Work};
pub use model::{GatheringRun, Inspection, InspectionId, Status};
pub use plan::{InspectionPlan, Translations};
pub use reading::{ReadSoFar, ReadingPlan, read_file, tap_usage};
