//! Runs that can be recorded, edited, rewound and replayed. No window and no egui.
//!
//! ```text
//! Sources + Recording ──▶ Run ──▶ a Trail, a Film, what a Test asks for
//! ```
//!
//! A [`Run`] is a pure function of its [`Sources`] and its [`Recording`]. Playing appends to the
//! recording and has the run follow it, so going back, trying an edit and checking a test are all
//! one thing: a new run that follows the same recording. A [`Session`] does that on threads.

mod address;
mod audit;
mod changes;
mod costs;
mod failures;
mod film;
mod goal;
mod recording;
mod remote;
mod run;
mod session;
mod sources;
mod test_file;
mod trail;
mod trial;
mod worker;

pub use address::{Address, find_player};
pub use audit::Achievement;
pub use changes::{Change, Edit, Step, Tuning, evaluate_and_print};
pub use costs::Cost;
pub use failures::FailedNode;
pub use film::Shot;
pub use goal::{Comparison, Goal};
pub use recording::{Cue, FRAME_SECONDS, Recording, Start};
pub use remote::{RemoteNode, Row};
pub use run::Run;
pub use session::{Look, Session, Sight, State};
pub use sources::{SceneName, Sources};
pub use test_file::Test;
pub use trail::{Leg, Mark, MarkKind, Trail};
pub use trial::{Check, Survey, Trial, check};
pub use worker::Waker;
