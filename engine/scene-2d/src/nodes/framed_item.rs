use glam::{DAffine2, DVec2};
use pyssel_scene::{Node, NodeId, Nodes};

use super::{CanvasItem, CanvasLayer};
use crate::Rect;

/// A canvas item that fills a rectangle, whose place and size a layout works out.
#[derive(Node, Default)]
#[class(name = "pyssel/scene-2d:framed-item", icon = "square-dashed", internal)]
pub struct FramedItem {
    #[base]
    pub item: CanvasItem,
    /// From its own space to its parent's.
    pub transform: DAffine2,
    pub size: DVec2,
    /// Whether what is under it is cut off at its edges.
    pub clips: bool,
    /// If it is a canvas layer of its own, as a popup is. Set it as the node joins its tree.
    pub layer: Option<i32>,
}

impl FramedItem {
    /// In its own space.
    pub fn area(&self) -> Rect {
        Rect::from_corners(DVec2::ZERO, self.size)
    }
}

/// The number of the canvas layer that starts at a node, if one does.
pub fn screen_layer(nodes: &Nodes, id: NodeId) -> Option<i32> {
    let object = nodes.entry(id).ok()?.object();
    object.cast().map(|own: &CanvasLayer| own.layer).or_else(|| object.cast::<FramedItem>()?.layer)
}
