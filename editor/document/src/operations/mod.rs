//! What a designer does to a scene. Each operation is one undo step, or says why it cannot be
//! done and changes nothing.

mod copying;
mod dropping;
mod naming;
mod properties;
mod resources;
mod structure;

use pyssel_scene::Error;
pub use structure::Destination;

pub(crate) fn no_node() -> Error {
    Error::new("that node is not in the scene")
}
