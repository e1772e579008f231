use glam::DVec2;
use pyssel_scene::{
    Button, Color, GamepadButton, Key, Mode, Node, Result, StickDirection, Symbol, This, Tree,
    methods,
};

use super::Actor;
use crate::behaviours::{Health, go_to_entrance, inventory, looks};
use crate::physics::follow;
use crate::{Canvas, layers};

pub(super) const PLAYER_COLOR: Color = Color::rgb(0.35, 0.65, 1.0);

/// The player's character, which is in the group "player". An action that the project's input map
/// lacks has the usual keys and gamepad buttons.
#[derive(Node)]
#[class(name = "pyssel/behaviours:controller", icon = "gamepad-2", internal)]
pub struct Controller {
    #[base]
    pub actor: Actor,
    /// How fast it gains speed, in pixels a second each second.
    #[property(range(0.0, 5000.0))]
    pub acceleration: f64,
    /// How fast it loses speed as it stops or turns.
    #[property(range(0.0, 5000.0))]
    pub deceleration: f64,
    /// Off, the player cannot steer it, as during a scene.
    #[property]
    pub takes_input: bool,
    /// By default the left arrow or A.
    #[property]
    pub left_action: Symbol,
    /// By default the right arrow or D.
    #[property]
    pub right_action: Symbol,
    /// By default the up arrow or W.
    #[property]
    pub up_action: Symbol,
    /// By default the down arrow or S.
    #[property]
    pub down_action: Symbol,
}

impl Default for Controller {
    fn default() -> Self {
        let mut actor = Actor::with_speed(120.0);
        (actor.collision_layer, actor.collision_mask) =
            (layers::PLAYER, layers::WORLD | layers::PROPS);
        Self {
            actor,
            acceleration: 1000.0,
            deceleration: 1400.0,
            takes_input: true,
            left_action: "left".into(),
            right_action: "right".into(),
            up_action: "up".into(),
            down_action: "down".into(),
        }
    }
}

#[methods]
impl Controller {
    /// Lets the player steer it.
    pub fn give_control(this: &mut This<Self>) -> Result<()> {
        this.takes_input = true;
        Ok(())
    }

    /// Stops the player from steering it.
    pub fn take_control(this: &mut This<Self>) -> Result<()> {
        this.takes_input = false;
        Ok(())
    }

    pub(super) fn join_system(this: &mut This<Self>) -> Result<()> {
        let (id, actions) =
            (this.id(), [this.left_action, this.right_action, this.up_action, this.down_action]);
        let tree = this.tree_mut();
        follow(tree, id);
        if tree.mode() == Mode::Edit {
            return Ok(());
        }
        for (role, action) in
            [Role::Left, Role::Right, Role::Up, Role::Down].into_iter().zip(actions)
        {
            role.ensure_bound(tree, action);
        }
        tree.add_to_group(id, Actor::PLAYER_GROUP)?;
        inventory::see_level(tree);
        go_to_entrance(tree, id);
        Health::ensure(tree, id).map(drop)
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        looks::draw_body(this.tree(), this.id(), canvas, PLAYER_COLOR);
        Ok(())
    }

    pub(super) fn is_steered(&self) -> bool {
        self.takes_input && self.stun <= 0.0
    }

    /// Each part is from -1 to 1.
    pub(super) fn steering(&self, tree: &Tree) -> DVec2 {
        let axis = |from, to| if self.is_steered() { tree.input().axis(from, to) } else { 0.0 };
        DVec2::new(
            axis(self.left_action, self.right_action),
            axis(self.up_action, self.down_action),
        )
    }

    /// `velocity`, brought nearer to the `wanted` one for so many seconds.
    pub(super) fn accelerated(&self, velocity: DVec2, wanted: DVec2, seconds: f64) -> DVec2 {
        let is_braking = wanted.dot(velocity) < velocity.length_squared() * 0.5;
        let rate = if is_braking { self.deceleration } else { self.acceleration };
        velocity.move_towards(wanted, if self.stun > 0.0 { 0.0 } else { rate.max(0.0) * seconds })
    }
}

/// What an action is for.
#[derive(Clone, Copy)]
pub enum Role {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Interact,
}

impl Role {
    /// Gives the action the usual buttons, if the input map has none for it.
    pub fn ensure_bound(self, tree: &mut Tree, action: Symbol) {
        use GamepadButton as Pad;
        let (keys, pad, stick): (&[Key], _, _) = match self {
            Self::Left => (&[Key::Left, Key::A], Pad::Left, Some(StickDirection::LeftLeft)),
            Self::Right => (&[Key::Right, Key::D], Pad::Right, Some(StickDirection::LeftRight)),
            Self::Up => (&[Key::Up, Key::W], Pad::Up, Some(StickDirection::LeftUp)),
            Self::Down => (&[Key::Down, Key::S], Pad::Down, Some(StickDirection::LeftDown)),
            Self::Jump => (&[Key::Space, Key::Up, Key::W], Pad::South, None),
            Self::Interact => (&[Key::E, Key::Enter], Pad::West, None),
        };
        let keys = keys.iter().copied().map(Button::Key);
        tree.bind_if_unbound(
            action,
            keys.chain([Button::Gamepad(pad)]).chain(stick.map(Button::Stick)),
        );
    }
}
