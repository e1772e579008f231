use pyssel_scene::{Color, Node, NodeId, Res, Result, This, Tree, methods};

use crate::behaviours::{Health, inventory, looks};
use crate::{Area2D, AudioPlayer, Canvas, Sound, layers};

/// A coin, a key or a heart, which the player collects by touching it. Counters, doors and level
/// exits know it by its item, with no wiring.
#[derive(Node)]
#[class(name = "pyssel/behaviours:pickup", icon = "coins")]
#[signal(collected(body: NodeId), doc = "It has been taken, and is about to be removed.")]
pub struct Pickup {
    #[base]
    pub area: Area2D,
    /// What it counts as, such as "coin" or "key". A "health" heals, and waits until it is needed.
    #[property]
    pub item: String,
    /// How many it counts as.
    #[property(range(1, 100))]
    pub amount: i64,
    /// Heard as it is taken, as is any audio player under it. Both play on after it has gone.
    #[property]
    pub sound: Option<Res<Sound>>,
}

impl Default for Pickup {
    fn default() -> Self {
        let area = Area2D::reacting(layers::PLAYER, touch);
        Self { area, item: "coin".into(), amount: 1, sound: None }
    }
}

#[methods]
impl Pickup {
    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        looks::draw_body(this.tree(), this.id(), canvas, Color::rgb(1.0, 0.82, 0.25));
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        self.detector_warnings(tree, id)
    }
}

fn touch(tree: &mut Tree, id: NodeId, body: NodeId) -> Result<()> {
    let this = &mut This::<Pickup>::checked(tree, id)?;
    let (item, amount, sound) = (this.item.clone(), this.amount, this.sound.clone());
    let tree = this.tree_mut();
    let heals = item == inventory::HEALTH;
    if tree[id].is_queued_for_free()
        || heals && !Health::with(tree, body, |health| Health::heal(health, amount as f64))?
    {
        return Ok(());
    }
    tree.queue_free(id);
    looks::sound(tree, sound);
    for child in tree.children(id).collect::<Vec<_>>() {
        if let Ok(mut player) = This::<AudioPlayer>::checked(tree, child) {
            AudioPlayer::play(&mut player)?;
        }
    }
    if !heals {
        inventory::add(tree, &item, amount);
    }
    this.emit(Pickup::COLLECTED, (body,))
}
