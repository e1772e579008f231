use pyssel_scene::{Node, NodeClass, NodeId, Result, Signal, This, Tree, methods};

use super::{CollisionObject2D, warnings};
use crate::physics::layers;
use crate::physics::space::Overlaps;

/// A zone that blocks nothing, and tells when bodies and other areas come and go.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:area-2d", icon = "scan")]
#[signal(body_entered(body: NodeId), doc = "A body or a tile layer has come into it.")]
#[signal(body_exited(body: NodeId), doc = "A body has left it, or has been removed.")]
#[signal(area_entered(area: NodeId), doc = "Another area has come into it.")]
#[signal(area_exited(area: NodeId), doc = "Another area has left it, or has been removed.")]
pub struct Area2D {
    #[base]
    pub object: CollisionObject2D,
    pub overlapping_bodies: Overlaps,
    pub overlapping_areas: Overlaps,
    /// What a behaviour does as a body comes. No script's callback can replace it.
    pub on_body_entered: Option<Reaction>,
}

/// Takes the area, and then the body.
pub type Reaction = fn(&mut Tree, NodeId, NodeId) -> Result<()>;

impl Default for Area2D {
    fn default() -> Self {
        Self::detecting(layers::BODIES & !layers::WORLD | layers::AREAS)
    }
}

#[methods]
impl Area2D {
    pub fn detecting(mask: u32) -> Self {
        let (overlapping_bodies, overlapping_areas) = Default::default();
        let object = CollisionObject2D::on(layers::AREAS, mask);
        Self { object, overlapping_bodies, overlapping_areas, on_body_entered: None }
    }

    pub fn reacting(mask: u32, reaction: Reaction) -> Self {
        Self { on_body_entered: Some(reaction), ..Self::detecting(mask) }
    }

    /// The bodies that were in it at the end of the last physics step.
    pub fn get_overlapping_bodies(this: &mut This<Self>) -> Result<Vec<NodeId>> {
        Ok(living(this.tree(), &this.overlapping_bodies))
    }

    /// The areas that were in it at the end of the last physics step.
    pub fn get_overlapping_areas(this: &mut This<Self>) -> Result<Vec<NodeId>> {
        Ok(living(this.tree(), &this.overlapping_areas))
    }

    /// Whether any body was in it at the end of the last physics step.
    pub fn has_overlapping_bodies(this: &mut This<Self>) -> Result<bool> {
        Ok(!Self::get_overlapping_bodies(this)?.is_empty())
    }

    /// For a behaviour that does nothing unless it detects something.
    pub(crate) fn detector_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let is_blind = self.collision_mask == 0 && self.collision_layer != 0;
        let own = warnings([(is_blind, "Its Collision Mask is empty, so it detects nothing.")]);
        [self.object.warnings(tree, id), own].concat()
    }

    /// Takes in what is inside it now, and emits for what has left and then for what has come.
    pub(crate) fn see_overlaps(
        tree: &mut Tree,
        id: NodeId,
        bodies: Overlaps,
        areas: Overlaps,
    ) -> Result<()> {
        let this = &mut This::<Self>::checked(tree, id)?;
        let reaction = this.on_body_entered;
        let old_bodies = std::mem::replace(&mut this.overlapping_bodies, bodies.clone());
        let old_areas = std::mem::replace(&mut this.overlapping_areas, areas.clone());
        emit_for_extra(this, Self::BODY_EXITED, None, &old_bodies, &bodies)?;
        emit_for_extra(this, Self::AREA_EXITED, None, &old_areas, &areas)?;
        emit_for_extra(this, Self::BODY_ENTERED, reaction, &bodies, &old_bodies)?;
        emit_for_extra(this, Self::AREA_ENTERED, None, &areas, &old_areas)
    }
}

pub(super) fn living(tree: &Tree, nodes: &[NodeId]) -> Vec<NodeId> {
    nodes.iter().copied().filter(|&id| !tree.is_freed(id)).collect()
}

/// Emits for each of `nodes` that is not among `others`.
pub(super) fn emit_for_extra<T: NodeClass>(
    this: &mut This<T>,
    signal: Signal<(NodeId,)>,
    reaction: Option<Reaction>,
    nodes: &[NodeId],
    others: &[NodeId],
) -> Result<()> {
    let mut others: smallvec::SmallVec<[u64; 8]> = others.iter().map(|id| id.to_bits()).collect();
    others.sort_unstable();
    // A handler may free either node, or end the level.
    let is_in_play = |tree: &Tree, id| tree.entry(id).is_ok_and(|own| own.is_inside_tree());
    let id = this.id();
    for &node in nodes.iter().filter(|node| others.binary_search(&node.to_bits()).is_err()) {
        if is_in_play(this.tree(), id) {
            this.emit(signal, (node,))?;
        }
        if let Some(react) = reaction
            && is_in_play(this.tree(), id)
            && is_in_play(this.tree(), node)
        {
            react(this.tree_mut(), id, node)?;
        }
    }
    Ok(())
}
