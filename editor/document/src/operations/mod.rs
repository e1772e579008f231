//! What a designer does to a scene. Each operation is one undo step, or says why it cannot be
//! done and changes nothing.

mod anchors;
mod branches;
mod choosing;
mod clipboard;
mod copying;
mod cutting;
mod deleting;
mod dropping;
mod guides;
mod loops;
mod naming;
mod poses;
mod properties;
mod recasting;
mod region;
mod relations;
mod resources;
mod scripted;
mod structure;
mod transfer;

pub use anchors::Anchored;
pub use cutting::Cut;
pub use naming::RenamePattern;
pub use poses::{Pose, Posed, tidy};
use pyssel_scene::Error;
pub use region::{Pasted, Slice, is_region_text};
pub use structure::Destination;
pub(crate) use transfer::{relink_nodes, relinked};

pub(crate) fn no_node() -> Error {
    Error::new("that node is not in the scene")
}
