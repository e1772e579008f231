use glam::DVec2;
use pyssel_scene::{Choice, Internal, Node, NodeId, Res, Result, This, Tree, methods};

use super::{Actor, inventory, looks};
use crate::physics::{Space, shift, warnings};
use crate::{CanvasItem, CollisionObject2D, Sound, Tree2D};

/// Blinks a second, while it cannot be hurt.
const BLINK_RATE: f64 = 8.0;

/// Lets the body that is its parent be hurt by hit boxes and hazard tiles, and die. A character
/// without one dies at the first hit.
#[derive(Node)]
#[class(name = "pyssel/behaviours:health", icon = "heart")]
#[signal(damaged(amount: f64), doc = "It has been hurt.")]
#[signal(healed, doc = "It has got some health back.")]
#[signal(measured(health: f64, max: f64), doc = "What is left, at the start and at each change. Connect it to a label's or a progress bar's show-value.")]
#[signal(died, doc = "Its health has run out.")]
#[signal(respawned, doc = "It is back, at its last checkpoint or where it started.")]
pub struct Health {
    /// What it starts with.
    #[property(range(1.0, 100.0, 1.0))]
    pub max_health: f64,
    /// The seconds after a hit in which it blinks, and cannot be hurt again.
    #[property(range(0.0, 5.0))]
    pub invulnerable_time: f64,
    /// How fast a hit throws a character back, in pixels a second.
    #[property(range(0.0, 600.0))]
    pub knock_back: f64,
    /// Whether tiles that have damage hurt it.
    #[property]
    pub hurt_by_tiles: bool,
    /// What follows its death. With Automatic the player respawns, and anything else is removed.
    #[property]
    pub on_death: Death,
    /// The seconds from its death until that.
    #[property(range(0.0, 5.0))]
    pub death_time: f64,
    /// Heard at each hit.
    #[property]
    pub hurt_sound: Option<Res<Sound>>,
    /// Heard at the last hit, instead.
    #[property]
    pub death_sound: Option<Res<Sound>>,
    /// Kept as what is lost, so that a new maximum counts at once.
    pub lost: f64,
    pub is_dead: bool,
    /// The seconds of blinking, or of dying, that are left.
    pub countdown: f64,
    /// In the world.
    pub respawn_point: Option<DVec2>,
    /// The parent's own opacity, while it blinks or fades.
    pub opacity: Option<f32>,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Death {
    Automatic,
    Respawn,
    Remove,
    RestartLevel,
    StayDead,
}

impl Default for Health {
    fn default() -> Self {
        Self {
            max_health: 3.0,
            invulnerable_time: 1.0,
            knock_back: 150.0,
            hurt_by_tiles: true,
            on_death: Death::Automatic,
            death_time: 0.5,
            hurt_sound: None,
            death_sound: None,
            lost: 0.0,
            is_dead: false,
            countdown: 0.0,
            respawn_point: None,
            opacity: None,
        }
    }
}

#[methods]
impl Health {
    /// How much is left.
    pub fn get_health(this: &mut This<Self>) -> Result<f64> {
        Ok(if this.is_dead { 0.0 } else { (this.max_health - this.lost).max(0.0) })
    }

    /// Takes some health, unless it has just been hit. Returns whether it did.
    pub fn hurt(this: &mut This<Self>, amount: f64) -> Result<bool> {
        hit(this, amount, None)
    }

    /// Gives some health back, up to the maximum. Returns whether any was lacking.
    pub fn heal(this: &mut This<Self>, amount: f64) -> Result<bool> {
        let helps = !this.is_dead && this.lost > 0.0 && amount > 0.0;
        if helps {
            this.lost = (this.lost - amount).max(0.0);
            publish(this)?;
            this.emit(Self::HEALED, ())?;
        }
        Ok(helps)
    }

    /// Takes all its health, even just after a hit.
    pub fn kill(this: &mut This<Self>) -> Result<()> {
        if this.is_dead {
            return Ok(());
        }
        (this.is_dead, this.countdown) = (true, this.death_time);
        let sound = this.death_sound.clone().or_else(|| this.hurt_sound.clone());
        looks::sound(this.tree_mut(), sound);
        set_alive(this, false)?;
        this.emit(Self::DIED, ())?;
        tell_actor(this, |actor| actor.emit(Actor::DIED, ()))
    }

    /// Brings it back with all its health, at its last checkpoint or where it started.
    pub fn respawn(this: &mut This<Self>) -> Result<()> {
        (this.is_dead, this.lost, this.countdown) = (false, 0.0, this.invulnerable_time);
        if let Some((body, point)) = this.parent().zip(this.respawn_point) {
            let step = point - this.tree().global_transform(body).translation;
            shift(this.tree_mut(), body, step);
        }
        set_alive(this, true)?;
        this.emit(Self::RESPAWNED, ())
    }

    fn ready(this: &mut This<Self>) -> Result<()> {
        let reading = (Self::get_health(this)?, this.max_health);
        this.emit(Self::MEASURED, reading)
    }

    fn physics_process(this: &mut This<Self>, delta: f64) -> Result<()> {
        let is_own = |&body: &NodeId| Self::of(this.tree(), body) == Some(this.id());
        let Some(body) = this.parent().filter(is_own) else { return Ok(()) };
        if this.respawn_point.is_none() {
            this.respawn_point = Some(this.tree().global_transform(body).translation);
            publish(this)?;
        }
        if this.countdown > 0.0 || this.opacity.is_some() {
            this.countdown -= delta;
            shade(this, body)?;
        }
        if this.countdown > 0.0 {
            Ok(())
        } else if this.is_dead {
            finish_dying(this, body)
        } else if this.hurt_by_tiles
            && let Some((damage, from)) =
                Space::with(this.tree_mut(), |space, _| space.hazard_touching(body))
        {
            hit(this, damage, Some(from)).map(drop)
        } else {
            Ok(())
        }
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let body = tree[id].parent().filter(|&up| tree.get::<CollisionObject2D>(up).is_some());
        warnings([
            (body.is_none(), "Nothing can hit it here. Put it directly under a body."),
            (
                body.is_some_and(|body| Self::of(tree, body) != Some(id)),
                "Its parent has a health already, which takes the hits.",
            ),
        ])
    }
}

impl Health {
    pub(super) fn of(tree: &Tree, body: NodeId) -> Option<NodeId> {
        tree.children_with_internal(body).find(|&child| tree.get::<Self>(child).is_some())
    }

    /// As [`Self::of`], giving an actor that has none a single life.
    pub(super) fn ensure(tree: &mut Tree, body: NodeId) -> Result<Option<NodeId>> {
        let own = Self::of(tree, body);
        if own.is_some() || tree.get::<Actor>(body).is_none() {
            return Ok(own);
        }
        let health = tree.create(Self { max_health: 1.0, ..Self::default() })?;
        tree.add_internal_child(body, health, Internal::Back)?;
        Ok(Some(health))
    }

    /// Runs one of the methods of a body's health, if it has one or is an actor.
    pub(super) fn with<R: Default>(
        tree: &mut Tree,
        body: NodeId,
        work: impl FnOnce(&mut This<Self>) -> Result<R>,
    ) -> Result<R> {
        let Some(id) = Self::ensure(tree, body)? else { return Ok(R::default()) };
        tree.guarded(id, |tree| work(&mut This::checked(tree, id)?))
    }
}

/// Hurts it, and throws it away from a place in the world. Returns whether the hit counted.
pub(super) fn hit(this: &mut This<Health>, amount: f64, from: Option<DVec2>) -> Result<bool> {
    if this.is_dead || this.countdown > 0.0 || amount <= 0.0 {
        return Ok(false);
    }
    (this.lost, this.countdown) = (this.lost + amount, this.invulnerable_time);
    let (is_fatal, knock_back) = (this.lost >= this.max_health, this.knock_back);
    if !is_fatal {
        let sound = this.hurt_sound.clone();
        looks::sound(this.tree_mut(), sound);
        if let Some(from) = from {
            tell_actor(this, |actor| Actor::knock(actor, from, knock_back))?;
        }
        publish(this)?;
    }
    this.emit(Health::DAMAGED, (amount,))?;
    tell_actor(this, |actor| actor.emit(Actor::DAMAGED, (amount,)))?;
    if is_fatal {
        Health::kill(this)?;
    }
    Ok(true)
}

fn tell_actor(
    this: &mut This<Health>,
    work: impl FnOnce(&mut This<Actor>) -> Result<()>,
) -> Result<()> {
    let Some(id) = this.parent().filter(|&id| this.tree().get::<Actor>(id).is_some()) else {
        return Ok(());
    };
    this.tree_mut().guarded(id, |tree| work(&mut This::checked(tree, id)?))
}

/// Has counters show the player's health, and labels and bars anyone's.
fn publish(this: &mut This<Health>) -> Result<()> {
    if this.parent().is_some_and(|body| Actor::is_player(this.tree(), body)) {
        let left = Health::get_health(this)?.ceil() as i64;
        inventory::set(this.tree_mut(), inventory::HEALTH, left);
    }
    Health::ready(this)
}

fn set_alive(this: &mut This<Health>, is_alive: bool) -> Result<()> {
    let body = this.parent().and_then(|body| this.tree_mut().get_mut::<CollisionObject2D>(body));
    body.into_iter().for_each(|body| body.collision_enabled = is_alive);
    tell_actor(this, |actor| {
        (actor.is_dead, actor.stun, actor.velocity) = (!is_alive, 0.0, DVec2::ZERO);
        actor.leave_floor();
        Ok(())
    })?;
    publish(this)
}

/// Blinks the body while it cannot be hurt. Dead, it plays its "die" animation, or else fades.
fn shade(this: &mut This<Health>, body: NodeId) -> Result<()> {
    let Some(now) = this.tree().get::<CanvasItem>(body).map(|item| item.modulate.a) else {
        return Ok(());
    };
    let (own, left) = (this.opacity.unwrap_or(now), this.countdown.max(0.0));
    let share = if !this.is_dead {
        if (left * BLINK_RATE).fract() > 0.5 { 0.3 } else { 1.0 }
    } else if looks::play(this.tree_mut(), body, &["die"])?.is_some() {
        1.0
    } else {
        (left / this.death_time.max(1e-9)).min(1.0)
    };
    this.opacity = (this.is_dead || left > 0.0).then_some(own);
    this.node_mut::<CanvasItem>(body)?.modulate.a = own * share as f32;
    Ok(())
}

fn finish_dying(this: &mut This<Health>, body: NodeId) -> Result<()> {
    match this.on_death {
        Death::Automatic if Actor::is_player(this.tree(), body) => Health::respawn(this),
        Death::Respawn => Health::respawn(this),
        Death::Automatic | Death::Remove => {
            this.tree_mut().queue_free(body);
            Ok(())
        }
        Death::RestartLevel => this.tree_mut().reload_current_scene(),
        Death::StayDead => Ok(()),
    }
}
