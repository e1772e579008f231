//! Open scenes, their edits and their history. No egui.
//!
//! A [`Document`] is a scene's records, which are what gets saved and played, and a [`Mirror`] of
//! them as a live tree in edit mode. Every change is an edit whose application gives its inverse.
//!
//! ```text
//! operation ──▶ Edit ──▶ Records ──▶ Save, Play
//!                 │         │
//!              History    Mirror ──▶ viewport, inspector
//! ```

mod document;
mod edit;
mod export;
mod files;
mod format;
mod history;
mod inner_nodes;
mod inspection;
mod journal;
pub mod ledger;
pub mod luau;
mod merging;
mod mirror;
mod open_file;
mod operations;
mod overrides;
mod placement;
mod problems;
mod resource_file;
mod saving;
mod script_file;
mod selection;
mod several;
mod steps;
mod tiles;
mod value_text;
mod variant;
mod workspace;

pub use document::{Document, DocumentId, Gesture};
pub use edit::Holder;
pub use export::{Export, ReadyExport, check_export_pattern, exported_game};
pub use files::{ProjectFiles, Stamp};
pub use format::formatted;
pub use inspection::{Inspection, PropertyState};
pub use journal::{Journal, Recovered};
pub use merging::{Choice, Merged, Side, Text, diff, merge};
pub use mirror::Mirror;
pub use open_file::OpenKind;
pub use operations::{
    Anchored, Cut, Destination, Pasted, Pose, Posed, RenamePattern, Slice, is_region_text, tidy,
};
pub use overrides::{Overridden, Override};
pub use placement::is_editors_mark;
pub use problems::{Alike, Findings, Problem, Repair, Survey, find_problems};
pub use resource_file::ResourceFile;
pub use script_file::ScriptFile;
pub use selection::Selection;
pub use several::Several;
pub use tiles::{CellBox, Flood, MOST_CELLS, Paint, TileLayer, TileStamp, flood, line};
pub use workspace::refactoring::{Content, Listed, Plan, Uses};
pub use workspace::{Clash, Follower, NewHandler, Refreshed, Workspace};
