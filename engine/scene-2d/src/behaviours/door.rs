use pyssel_scene::{Color, Node, Res, Result, This, methods};

use super::{Actor, inventory, looks};
use crate::physics::Space;
use crate::{Canvas, Sound, StaticBody2D};

/// How near, in pixels, the player must come to try a key.
const REACH: f64 = 2.0;

/// Blocks the way until a signal or a key opens it. Open, it plays its sprite's "open" animation,
/// or else is hidden.
#[derive(Node)]
#[class(name = "pyssel/behaviours:door", icon = "door-closed")]
#[signal(opened, doc = "It has opened.")]
#[signal(closed, doc = "It has closed.")]
#[signal(refused, doc = "The player has touched it without its key.")]
pub struct Door {
    #[base]
    pub body: StaticBody2D,
    /// Whether it lets everything through.
    #[property]
    pub is_open: bool,
    /// The Item of the pickup that opens it at the player's touch. With none, only signals do.
    #[property]
    pub key: String,
    /// Takes the key from the player.
    #[property]
    pub uses_up_key: bool,
    /// Heard as it opens or closes.
    #[property]
    pub sound: Option<Res<Sound>>,
    /// Whether it looks open, and is no obstacle.
    pub shows_open: bool,
    pub is_touched: bool,
    pub player: Option<pyssel_scene::NodeId>,
}

impl Default for Door {
    fn default() -> Self {
        let (body, is_open, key, sound, shows_open, is_touched, player) = Default::default();
        Self { body, is_open, key, uses_up_key: true, sound, shows_open, is_touched, player }
    }
}

#[methods]
impl Door {
    /// Opens it, with or without its key.
    pub fn open(this: &mut This<Self>) -> Result<()> {
        Self::set_open(this, true)
    }

    /// Closes it. Whoever stands in it is pushed out.
    pub fn close(this: &mut This<Self>) -> Result<()> {
        Self::set_open(this, false)
    }

    /// Opens it if it is closed, and closes it if it is open.
    pub fn toggle(this: &mut This<Self>) -> Result<()> {
        Self::set_open(this, !this.is_open)
    }

    /// Opens or closes it, as a switch's toggled says.
    pub fn set_open(this: &mut This<Self>, on: bool) -> Result<()> {
        if this.is_open == on {
            return Ok(());
        }
        this.is_open = on;
        show(this)?;
        let sound = this.sound.clone();
        looks::sound(this.tree_mut(), sound);
        this.emit(if on { Self::OPENED } else { Self::CLOSED }, ())
    }

    fn physics_process(this: &mut This<Self>, _: f64) -> Result<()> {
        if this.is_open != this.shows_open {
            show(this)?;
        }
        if this.is_open || this.key.is_empty() {
            return Ok(());
        }
        let (id, known) = (this.id(), this.player);
        let player = Actor::find_player(this.tree_mut(), known);
        let is_touched = Space::with(this.tree_mut(), |space, _| {
            let bounds = |id| space.object(id)?.bounds;
            let both = bounds(id).zip(player.and_then(bounds));
            both.is_some_and(|(door, player)| door.grown(REACH).touches(player))
        });
        let was_touched = this.is_touched;
        if (is_touched, player) != (was_touched, known) {
            (this.is_touched, this.player) = (is_touched, player);
        }
        if is_touched { try_key(this, !was_touched) } else { Ok(()) }
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        looks::draw_body(this.tree(), this.id(), canvas, Color::rgb(0.65, 0.45, 0.3));
        Ok(())
    }
}

fn try_key(this: &mut This<Door>, is_first_try: bool) -> Result<()> {
    let (key, cost) = (this.key.clone(), i64::from(this.uses_up_key));
    if inventory::count(this.tree_mut(), &key) > 0 {
        Door::open(this)?;
        inventory::add(this.tree_mut(), &key, -cost);
    } else if is_first_try {
        this.emit(Door::REFUSED, ())?;
    }
    Ok(())
}

fn show(this: &mut This<Door>) -> Result<()> {
    let (id, is_open) = (this.id(), this.is_open);
    let names: &[_] = if is_open { &["open"] } else { &["close", "closed", "idle", "default"] };
    let is_animated = looks::play(this.tree_mut(), id, names)?.is_some();
    (this.shows_open, this.collision_enabled) = (is_open, !is_open);
    this.visible = is_animated || !is_open;
    Ok(())
}
