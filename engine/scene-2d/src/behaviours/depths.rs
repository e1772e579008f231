//! What lies under a falling body.

use pyssel_scene::{NodeId, Tree};

use crate::physics::Space;

/// A body that has fallen this far below the lowest ground is lost.
const ABYSS: f64 = 96.0;

/// Why a body has no ground under it.
pub enum Depths {
    /// It has fallen past all there is.
    Bottomless,
    /// The scene has none yet.
    Unbuilt,
}

pub fn depths(tree: &mut Tree, id: NodeId) -> Option<Depths> {
    Space::with(tree, |space, _| {
        let own = space.object(id)?;
        if space.has_ground_below(own.mover().bounds().min.y - ABYSS, own.mask) {
            return None;
        }
        Some(if space.has_ground_below(f64::MIN, own.mask) {
            Depths::Bottomless
        } else {
            Depths::Unbuilt
        })
    })
}
