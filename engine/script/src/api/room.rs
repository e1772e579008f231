//! The limit on the nodes that scripts make.

use pyssel_scene::{NodeId, Result, Tree, refuse};

/// Passes a new node on, unless scripts have made too many: the VM's limit does not cover them.
pub fn check_room(tree: &mut Tree, id: NodeId) -> Result<NodeId> {
    const MOST_NODES: usize = 2_000_000;
    if id.slot() >= MOST_NODES {
        tree.free(id)?;
        refuse!("a script cannot make nodes in a tree that has {MOST_NODES}");
    }
    Ok(id)
}
