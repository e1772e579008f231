use pyssel_scene::{Node, NodeId, Result, This, Tree, methods};
use pyssel_scene_2d::{Canvas, Rect};

use crate::control::{Event, Touch, Widget};
use crate::theme::faded;
use crate::{Control, ScrollContainer};

/// A part of a scroll container.
#[derive(Node, Default)]
#[class(name = "pyssel/ui:scroll-bar", icon = "sliders-horizontal", internal)]
pub struct ScrollBar {
    #[base]
    pub control: Control,
    pub(super) axis: usize,
    /// Where the part in sight starts and how long it is, as shares of the whole.
    pub(super) start: f64,
    pub(super) share: f64,
    /// How far along the thumb it was taken hold of.
    grip: f64,
}

#[methods]
impl ScrollBar {
    fn join_system(this: &mut This<Self>) -> Result<()> {
        Control::join(this, &Widget { input, ..Widget::PLAIN })
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (theme, state) = (this.look(), &this.state);
        canvas.rect(this.area(), theme.field_color);
        let strength = if state.is_hovered || state.is_held { 0.7 } else { 0.4 };
        theme.draw_box(canvas, this.thumb(), faded(theme.font_color, strength));
        Ok(())
    }
}

impl ScrollBar {
    pub(super) fn along(axis: usize) -> Self {
        Self { control: Control::default().solid(), axis, ..Self::default() }
    }

    fn thumb(&self) -> Rect {
        let (axis, mut thumb) = (self.axis, self.area());
        let length = (self.size[axis] * self.share).max(self.look().em(1.0)).min(self.size[axis]);
        thumb.min[axis] = (self.size[axis] - length) * self.start / (1.0 - self.share).max(1e-9);
        thumb.max[axis] = thumb.min[axis] + length;
        thumb
    }
}

fn input(tree: &mut Tree, id: NodeId, event: &Event) -> Result<bool> {
    let this = &mut This::<ScrollBar>::checked(tree, id)?;
    let Some(((touch, at), parent)) = event.touch(this).zip(this.parent()) else {
        return Ok(false);
    };
    let (axis, thumb) = (this.axis, this.thumb());
    let length = thumb.size()[axis];
    if touch == Touch::Down {
        let grip = at[axis] - thumb.min[axis];
        this.grip = if (0.0..=length).contains(&grip) { grip } else { length / 2.0 };
    }
    let share = (at[axis] - this.grip) / (this.size[axis] - length).max(1e-9);
    let container = this.node_mut::<ScrollContainer>(parent)?;
    let mut to = container.scroll();
    to[axis] = (share * container.reach[axis]).round();
    container.scroll_to(to);
    Ok(true)
}
