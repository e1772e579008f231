use pyssel_scene::{Choice, Color, Node, NodeId, Res, Result, This, Tree, methods};

use crate::behaviours::{Actor, Role, looks};
use crate::{Area2D, Canvas, Sound, layers};

/// A lever or a pressure plate. Wire its signals to doors, lifts and spawners. Its sprite plays
/// "on" and "off", or else is mirrored.
#[derive(Node)]
#[class(name = "pyssel/behaviours:switch", icon = "toggle-right")]
#[signal(turned_on, doc = "It has been switched on.")]
#[signal(turned_off, doc = "It has been switched off.")]
#[signal(toggled(on: bool), doc = "It has been switched either way.")]
pub struct Switch {
    #[base]
    pub area: Area2D,
    /// Once stays on. Toggle changes at each touch. Plate is on while something stands on it.
    #[property]
    pub kind: SwitchKind,
    /// Waits for the player to press the "interact" action: by default E or Enter.
    #[property]
    pub needs_press: bool,
    /// Whether it is on.
    #[property]
    pub is_on: bool,
    /// Heard as it changes.
    #[property]
    pub sound: Option<Res<Sound>>,
    pub shows_on: bool,
    pub is_touched: bool,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum SwitchKind {
    #[default]
    Once,
    Toggle,
    Plate,
}

impl Default for Switch {
    fn default() -> Self {
        let (kind, needs_press, is_on, sound, shows_on, is_touched) = Default::default();
        let area = Area2D::detecting(layers::PLAYER | layers::PROPS);
        Self { area, kind, needs_press, is_on, sound, shows_on, is_touched }
    }
}

#[methods]
impl Switch {
    /// Switches it on.
    pub fn turn_on(this: &mut This<Self>) -> Result<()> {
        Self::set_on(this, true)
    }

    /// Switches it off, so that it can be used again.
    pub fn turn_off(this: &mut This<Self>) -> Result<()> {
        Self::set_on(this, false)
    }

    /// Switches it on or off, and emits its signals if that is a change.
    pub fn set_on(this: &mut This<Self>, on: bool) -> Result<()> {
        if this.is_on == on {
            return Ok(());
        }
        this.is_on = on;
        let sound = this.sound.clone();
        looks::sound(this.tree_mut(), sound);
        this.emit(if on { Self::TURNED_ON } else { Self::TURNED_OFF }, ())?;
        this.emit(Self::TOGGLED, (on,))
    }

    fn physics_process(this: &mut This<Self>, _: f64) -> Result<()> {
        let (is_touched, was_touched) = (!this.overlapping_bodies.is_empty(), this.is_touched);
        if is_touched != was_touched {
            this.is_touched = is_touched;
        }
        let is_used = if this.needs_press {
            is_touched && is_pressed(this)
        } else {
            is_touched && !was_touched
        };
        match this.kind {
            SwitchKind::Once | SwitchKind::Plate if is_used => Self::set_on(this, true)?,
            SwitchKind::Toggle if is_used => Self::set_on(this, !this.is_on)?,
            SwitchKind::Plate if was_touched && !is_touched => Self::set_on(this, false)?,
            _ => {}
        }
        let (id, is_on) = (this.id(), this.is_on);
        if is_on != this.shows_on {
            this.shows_on = is_on;
            if looks::play(this.tree_mut(), id, &[if is_on { "on" } else { "off" }])?.is_none() {
                looks::flip(this.tree_mut(), id, is_on);
            }
        }
        Ok(())
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let color =
            if this.is_on { Color::rgb(0.4, 0.85, 0.4) } else { Color::rgb(0.9, 0.5, 0.25) };
        looks::draw_body(this.tree(), this.id(), canvas, color);
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        self.detector_warnings(tree, id)
    }
}

fn is_pressed(this: &mut This<Switch>) -> bool {
    let action = "interact".into();
    Role::Interact.ensure_bound(this.tree_mut(), action);
    let has_player = this.overlapping_bodies.iter().any(|&id| Actor::is_player(this.tree(), id));
    has_player && this.tree().input().action_just_pressed(action)
}
