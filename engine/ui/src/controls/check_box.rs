use pyssel_scene::{DVec2, Node, NodeId, Result, This, Tree, dvec2, methods};
use pyssel_scene_2d::{Canvas, Rect};

use super::button::{self, Button};
use crate::control::{Cell, Widget};
use crate::theme::faded;
use crate::{Alignment, Control};

/// A box that is ticked while Button Pressed is on.
#[derive(Node)]
#[class(name = "pyssel/ui:check-box", icon = "square-check")]
pub struct CheckBox {
    #[base]
    pub button: Button,
}

impl Default for CheckBox {
    fn default() -> Self {
        let alignment = Alignment::Begin;
        Self { button: Button { toggle_mode: true, alignment, ..Button::new("Check Box") } }
    }
}

#[methods]
impl CheckBox {
    fn join_system(this: &mut This<Self>) -> Result<()> {
        Control::join(this, &Widget { measure, ..button::WIDGET })
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (theme, area) = (this.look(), this.area());
        if this.state.is_hovered && !this.disabled {
            theme.draw_box(canvas, area, faded(theme.font_color, 0.1));
        }
        let (side, margin) = (theme.em(1.0), theme.inset().y);
        let mark = Rect::new(margin, ((area.max.y - side) / 2.0).floor(), side, side);
        if this.button_pressed {
            theme.draw_box(canvas, mark, this.ink(theme.accent_color));
            let tick = [dvec2(0.22, 0.52), dvec2(0.42, 0.72), dvec2(0.78, 0.3)];
            canvas.line(
                &tick.map(|at| mark.min + at * side),
                side / 7.0,
                this.ink(theme.font_color),
            );
        } else {
            theme.draw_field(canvas, mark);
        }
        this.draw_focus(canvas);
        this.draw_content(canvas, Rect { min: dvec2(mark.max.x + theme.em(0.4), 0.0), ..area })
    }
}

fn measure(tree: &mut Tree, id: NodeId, cells: &[Cell]) -> DVec2 {
    let mark = tree.get::<Control>(id).map_or(0.0, |own| {
        let (theme, inset) = (own.look(), own.look().inset());
        theme.em(1.0) + theme.em(0.4) + 2.0 * (inset.y - inset.x)
    });
    button::measure(tree, id, cells) + DVec2::X * mark
}
