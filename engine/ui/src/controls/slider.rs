use pyssel_scene::{DVec2, Node, NodeId, Result, This, Tree, dvec2, methods};
use pyssel_scene_2d::{Canvas, Rect};

use super::Range;
use crate::Control;
use crate::control::{Cell, Event, Route, Widget};
use crate::input::Action;
use crate::theme::{faded, mixed};

/// A key or a gamepad crosses it in at most this many presses.
const MOST_PRESSES: f64 = 20.0;

/// Sets a number by a drag, or by the arrows while it has the focus.
#[derive(Node)]
#[class(name = "pyssel/ui:slider", icon = "sliders-horizontal")]
pub struct Slider {
    #[base]
    pub range: Range,
    /// Whether it stands upright, with its greatest value at the top.
    #[property]
    pub vertical: bool,
}

impl Default for Slider {
    fn default() -> Self {
        Self {
            range: Range { control: Control::default().interactive(), ..Range::default() },
            vertical: false,
        }
    }
}

#[methods]
impl Slider {
    fn join_system(this: &mut This<Self>) -> Result<()> {
        Control::join(this, &Widget { measure, input, react: Range::react, ..Widget::PLAIN })
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (theme, [from, to]) = (this.look(), this.ends());
        let knob = from.lerp(to, this.ratio());
        let track = |end| Rect::from_corners(from, end).grown(theme.em(0.3) / 2.0);
        theme.draw_box(canvas, track(to), faded(theme.font_color, 0.25));
        theme.draw_box(canvas, track(knob), this.ink(theme.accent_color));
        let is_hot = !this.disabled && (this.state.is_hovered || this.state.is_held);
        let color = mixed(theme.font_color, theme.accent_color, if is_hot { 0.35 } else { 0.0 });
        canvas.circle(knob, theme.em(0.9) / 2.0, this.ink(color));
        this.draw_focus(canvas);
        Ok(())
    }
}

impl Slider {
    /// Where the knob is at the least value and at the greatest.
    fn ends(&self) -> [DVec2; 2] {
        let along = if self.vertical { DVec2::NEG_Y } else { DVec2::X };
        let reach = (self.size / 2.0 - self.look().em(0.75)) * along;
        [self.size / 2.0 - reach, self.size / 2.0 + reach]
    }
}

fn measure(tree: &mut Tree, id: NodeId, _: &[Cell]) -> DVec2 {
    let Some(own) = tree.get::<Slider>(id) else { return DVec2::ZERO };
    let (length, width) = (own.look().em(5.0), own.look().em(1.5));
    if own.vertical { dvec2(width, length) } else { dvec2(length, width) }
}

fn input(tree: &mut Tree, id: NodeId, event: &Event) -> Result<bool> {
    let this = &mut This::<Slider>::checked(tree, id)?;
    let span = this.max_value - this.min_value;
    let stride = this.step.max(span / MOST_PRESSES);
    let (less, more) =
        if this.vertical { (Action::Down, Action::Up) } else { (Action::Left, Action::Right) };
    let action = event.pressed_action().filter(|_| event.route == Route::Focus);
    let value = match event.touch(this) {
        Some((_, at)) => {
            let [from, to] = this.ends();
            this.min_value + span * (at - from).dot(to - from) / from.distance_squared(to).max(1e-9)
        }
        None if action == Some(less) => this.value - stride,
        None if action == Some(more) => this.value + stride,
        None => return Ok(false),
    };
    Range::change(&mut this.as_base()?, value).map(|()| true)
}
