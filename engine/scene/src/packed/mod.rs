//! Scenes as data, and the ways between that data and nodes.
//!
//! ```text
//! file ── read ──▶ Records ── Library::link ──▶ PackedScene ── Builder ──▶ nodes
//! file ◀─ write ── Records ◀───────────────────────────────── Packer ──── nodes
//! ```

mod builder;
mod fields;
mod library;
mod linked;
mod node_links;
mod packer;
mod pairing;
mod records;
mod resource_store;
mod scene;
mod standard_form;

pub use builder::{Builder, Strictness};
pub use fields::Fields;
pub use library::{FileType, Library, PinnedFiles};
pub use linked::{Linked, SceneId};
pub use node_links::NodeLink;
pub(crate) use packer::Packer;
pub(crate) use pairing::Pairing;
pub use records::{
    ConnectionRecord, Link, Record, RecordId, RecordKind, Records, ResourceRecord, Stored,
};
pub use resource_store::ResourceStore;
pub use scene::{PackedScene, SceneFile, SceneSource};
