//! What belongs to the scene that a node stands in, and not to what the node is. It stays behind
//! when a branch or an instance becomes a scene, and is never applied to a source or reverted to it.

use pyssel_scene::Symbol;

/// Of a property or metadata of the top node.
pub(crate) fn is_placement(name: Symbol) -> bool {
    name.name() == "position" || is_editors_mark(name)
}

/// Whether metadata is the editor's own, as a lock, a guide and the grid are.
pub fn is_editors_mark(name: Symbol) -> bool {
    name.name().starts_with("edit-")
}
