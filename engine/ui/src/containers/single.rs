//! Containers that are meant for one child. Several lie on top of each other.

use pyssel_scene::{DVec2, Node, NodeId, Result, This, Tree, dvec2, methods};
use pyssel_scene_2d::{Canvas, Rect};

use super::{largest, stack};
use crate::Control;
use crate::control::Widget;

/// Keeps its children away from its edges.
#[derive(Node, Default)]
#[class(name = "pyssel/ui:margin-container", icon = "square-square")]
pub struct MarginContainer {
    #[base]
    pub control: Control,
    /// The pixels at its left.
    #[property(range(0, 128))]
    pub margin_left: i32,
    /// The pixels at its top.
    #[property(range(0, 128))]
    pub margin_top: i32,
    /// The pixels at its right.
    #[property(range(0, 128))]
    pub margin_right: i32,
    /// The pixels at its bottom.
    #[property(range(0, 128))]
    pub margin_bottom: i32,
}

#[methods]
impl MarginContainer {
    fn join_system(this: &mut This<Self>) -> Result<()> {
        fn margins(tree: &Tree, id: NodeId) -> [DVec2; 2] {
            let Some(own) = tree.get::<MarginContainer>(id) else { return [DVec2::ZERO; 2] };
            [(own.margin_left, own.margin_top), (own.margin_right, own.margin_bottom)]
                .map(|(x, y)| dvec2(x.into(), y.into()))
        }
        const WIDGET: Widget = Widget {
            measure: |tree, id, cells| largest(cells) + margins(tree, id).iter().sum::<DVec2>(),
            arrange: Some(|tree, id, size, cells| stack(cells, size.floor(), margins(tree, id))),
            ..Widget::PLAIN
        };
        Control::join(this, &WIDGET)
    }
}

/// Keeps its children in its middle, at their least size.
#[derive(Node, Default)]
#[class(name = "pyssel/ui:center-container", icon = "focus")]
pub struct CenterContainer {
    #[base]
    pub control: Control,
}

#[methods]
impl CenterContainer {
    fn join_system(this: &mut This<Self>) -> Result<()> {
        const WIDGET: Widget = Widget {
            measure: |_, _, cells| largest(cells),
            arrange: Some(|_, _, size, cells| {
                for cell in cells {
                    let min = ((size - cell.claim.minimum) / 2.0).floor();
                    cell.slot = Rect { min, max: min + cell.claim.minimum };
                }
            }),
            ..Widget::PLAIN
        };
        Control::join(this, &WIDGET)
    }
}

/// Puts its children on the theme's panel, which grows to hold them.
#[derive(Node)]
#[class(name = "pyssel/ui:panel-container", icon = "square")]
pub struct PanelContainer {
    #[base]
    pub control: Control,
}

impl Default for PanelContainer {
    fn default() -> Self {
        Self { control: Control::default().solid() }
    }
}

#[methods]
impl PanelContainer {
    fn join_system(this: &mut This<Self>) -> Result<()> {
        fn inset(tree: &Tree, id: NodeId) -> DVec2 {
            tree.get::<Control>(id).map_or(DVec2::ZERO, |own| own.look().inset())
        }
        const WIDGET: Widget = Widget {
            measure: |tree, id, cells| largest(cells) + 2.0 * inset(tree, id),
            arrange: Some(|tree, id, size, cells| stack(cells, size, [inset(tree, id); 2])),
            ..Widget::PLAIN
        };
        Control::join(this, &WIDGET)
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        this.look().draw_panel(canvas, this.area());
        Ok(())
    }
}
