use pyssel_scene::{Node, NodeId, Result, This, Tree, methods};

use crate::behaviours::{Actor, Health, health};
use crate::physics::Space;
use crate::{Area2D, CharacterBody2D, MotionMode, Tree2D, layers};

/// Hurts the bodies that touch it: by default the player. Under an enemy it covers that enemy, and
/// lets it be stomped on.
#[derive(Node)]
#[class(name = "pyssel/behaviours:hit-box", icon = "swords")]
#[signal(hit(body: NodeId), doc = "It has hurt a body.")]
#[signal(stomped(body: NodeId), doc = "A body has landed on it, and bounced.")]
pub struct HitBox {
    #[base]
    pub area: Area2D,
    /// The health that it takes. With 0 it is a spring.
    #[property(range(0.0, 10.0))]
    pub damage: f64,
    /// Whoever lands on it bounces unhurt, and takes 1 from its parent's health.
    #[property]
    pub stompable: bool,
    /// How fast they bounce, in pixels a second.
    #[property(range(0.0, 1000.0))]
    pub bounce_speed: f64,
    /// At its first touch it is removed, with the body that is its parent: a bullet.
    #[property]
    pub removed_by_touch: bool,
    /// Those who stomped on it, until they are out of it again.
    pub spared: Vec<NodeId>,
}

impl Default for HitBox {
    fn default() -> Self {
        Self {
            area: Area2D::reacting(layers::PLAYER, touch),
            damage: 1.0,
            stompable: true,
            bounce_speed: 260.0,
            removed_by_touch: false,
            spared: Vec::new(),
        }
    }
}

#[methods]
impl HitBox {
    /// Whoever stays in it is hurt again, as soon as they can be.
    fn physics_process(this: &mut This<Self>, _: f64) -> Result<()> {
        if !this.spared.is_empty() {
            let own = &mut **this;
            own.spared.retain(|id| own.area.overlapping_bodies.contains(id));
        }
        this.overlapping_bodies.clone().into_iter().try_for_each(|body| strike(this, body))
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        self.detector_warnings(tree, id)
    }
}

fn touch(tree: &mut Tree, id: NodeId, body: NodeId) -> Result<()> {
    let this = &mut This::<HitBox>::checked(tree, id)?;
    if !can_touch(this, body) {
        return Ok(());
    }
    let tree = this.tree();
    let owner = this
        .parent()
        .filter(|&up| tree.get::<Actor>(up).is_some() || Health::of(tree, up).is_some());
    if this.stompable
        && (owner.is_some() || this.damage == 0.0)
        && lands_on(this.tree_mut(), body, id)
    {
        this.spared.push(body);
        let speed = this.bounce_speed;
        let stomper = this.node_mut::<CharacterBody2D>(body)?;
        stomper.velocity =
            stomper.velocity.reject_from_normalized(stomper.up()) + stomper.up() * speed;
        if let Some(owner) = owner {
            Health::with(this.tree_mut(), owner, |own| Health::hurt(own, 1.0))?;
        }
        return this.emit(HitBox::STOMPED, (body,));
    }
    strike(this, body)?;
    if this.removed_by_touch {
        let carrier =
            this.parent().filter(|&up| this.tree().get::<crate::CollisionObject2D>(up).is_some());
        this.tree_mut().queue_free(carrier.unwrap_or(id));
    }
    Ok(())
}

/// Never its own carrier, and nothing once that is dead.
fn can_touch(this: &This<HitBox>, body: NodeId) -> bool {
    let tree = this.tree();
    let is_dead = |id| tree.get::<Actor>(id).is_some_and(|actor| actor.is_dead);
    !tree.is_freed(body)
        && !this.spared.contains(&body)
        && !tree.ancestry(this.id()).any(|above| above == body || is_dead(above))
}

fn strike(this: &mut This<HitBox>, body: NodeId) -> Result<()> {
    let (damage, from) = (this.damage, this.tree().global_transform(this.id()).translation);
    if can_touch(this, body)
        && Health::with(this.tree_mut(), body, |own| health::hit(own, damage, Some(from)))?
    {
        this.emit(HitBox::HIT, (body,))?;
    }
    Ok(())
}

/// Whether the body is falling, and its feet were above the middle of the area a step ago.
fn lands_on(tree: &mut Tree, body: NodeId, area: NodeId) -> bool {
    let falling =
        tree.get::<CharacterBody2D>(body).filter(|own| own.motion_mode == MotionMode::Grounded);
    let Some(up) = falling.map(CharacterBody2D::up) else { return false };
    // By its last move and not its velocity, which another stomp in this step may have turned.
    Space::with(tree, |space, _| {
        let (own, theirs) = (space.object(body)?.bounds?, space.object(area)?.bounds?);
        let (feet, travel) = (own.centre() - up * own.size() / 2.0, space.travel_of(body));
        Some(travel.dot(up) < 0.0 && (feet - travel - theirs.centre()).dot(up) > 0.0)
    })
    .unwrap_or(false)
}
