use glam::dvec2;
use pyssel_scene::{Node, NodeId, Res, Result, This, Tree, methods};

use crate::behaviours::{Health, looks};
use crate::physics::Space;
use crate::{Area2D, Sound, layers};

/// Once the player has touched it, this is where they respawn. Its sprite then plays "on".
#[derive(Node)]
#[class(name = "pyssel/behaviours:checkpoint", icon = "flag")]
#[signal(activated(body: NodeId), doc = "It has been touched for the first time.")]
pub struct Checkpoint {
    #[base]
    pub area: Area2D,
    /// Gives all health back at the first touch.
    #[property]
    pub heals: bool,
    /// Heard at the first touch.
    #[property]
    pub sound: Option<Res<Sound>>,
    pub is_active: bool,
}

impl Default for Checkpoint {
    fn default() -> Self {
        let area = Area2D::reacting(layers::PLAYER, touch);
        Self { area, heals: false, sound: None, is_active: false }
    }
}

#[methods]
impl Checkpoint {
    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        self.detector_warnings(tree, id)
    }
}

fn touch(tree: &mut Tree, id: NodeId, body: NodeId) -> Result<()> {
    // With its feet at the foot of the checkpoint, whatever their sizes.
    let point = Space::with(tree, |space, _| {
        let (own, body) = (space.object(id)?.bounds?, space.object(body)?);
        Some(dvec2(own.centre().x, own.max.y + body.transform.translation.y - body.bounds?.max.y))
    });
    let this = &mut This::<Checkpoint>::checked(tree, id)?;
    let is_first = !std::mem::replace(&mut this.is_active, true);
    let (heals, sound) = (this.heals && is_first, this.sound.clone());
    Health::with(this.tree_mut(), body, |health| {
        health.respawn_point = point.or(health.respawn_point);
        Health::heal(health, if heals { f64::MAX } else { 0.0 })
    })?;
    if is_first {
        looks::play(this.tree_mut(), id, &["on"])?;
        looks::sound(this.tree_mut(), sound);
        this.emit(Checkpoint::ACTIVATED, (body,))?;
    }
    Ok(())
}
