use pyssel_scene::{Color, DVec2, Node, NodeId, Result, This, Tree, dvec2, methods};
use pyssel_scene_2d::Canvas;

use super::Range;
use crate::Control;
use crate::control::{Cell, Widget};
use crate::theme::Lettering;

/// Shows how full something is. For a health bar, connect a health's measured to its show-value.
#[derive(Node)]
#[class(name = "pyssel/ui:progress-bar", icon = "battery-medium")]
pub struct ProgressBar {
    #[base]
    pub range: Range,
    /// Whether it also says how full it is.
    #[property]
    pub show_percentage: bool,
    /// With none, the theme's accent.
    #[property]
    pub fill_color: Option<Color>,
    pub lettering: Lettering,
}

impl Default for ProgressBar {
    fn default() -> Self {
        let range = Range { step: 0.0, ..Range::default() };
        Self { range, show_percentage: true, fill_color: None, lettering: Lettering::default() }
    }
}

#[methods]
impl ProgressBar {
    fn join_system(this: &mut This<Self>) -> Result<()> {
        Control::join(this, &Widget { measure, react: Range::react, ..Widget::PLAIN })
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (theme, area) = (this.look(), this.area());
        theme.draw_box(canvas, area, theme.field_color);
        let mut filled = area.grown(-theme.em(0.05));
        filled.max.x = filled.min.x + filled.size().x * this.ratio();
        theme.draw_box(canvas, filled, this.ink(this.fill_color.unwrap_or(theme.accent_color)));
        this.lettering.draw(canvas, area, DVec2::splat(0.5), this.ink(theme.font_color))
    }
}

fn measure(tree: &mut Tree, id: NodeId, _: &[Cell]) -> DVec2 {
    let Some(own) = tree.get_mut_quietly::<ProgressBar>(id) else { return DVec2::ZERO };
    let theme = own.state.theme.clone();
    let text = own.show_percentage.then(|| format!("{:.0}%", own.ratio() * 100.0));
    let size = own.lettering.shape(text.as_deref().unwrap_or(""), theme.text_style(0.0));
    if own.show_percentage {
        dvec2(theme.em(4.0), size.y)
    } else {
        dvec2(theme.em(1.0), theme.em(0.25))
    }
}
