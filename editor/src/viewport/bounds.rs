//! The boxes around selected nodes.

use pyssel::{DAffine2, DVec2, NodeId, RecordId, Rect, Tree2D};
use pyssel_document::Document;

/// A box that may be turned: `rect` in a space that `transform` takes to the world.
#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    pub transform: DAffine2,
    /// `None` if nothing is drawn, and there is only the origin.
    pub rect: Option<Rect>,
}

impl Bounds {
    /// In the node's own space: what it draws, and what its instance or its tool class made. A node
    /// that draws nothing itself is measured by its children.
    pub fn of_node(document: &Document, record: RecordId) -> Option<Self> {
        let (mirror, tree) = (document.mirror(), document.mirror().tree());
        let (stage, node) = (tree.stage()?, mirror.node(record)?);
        let transform = stage.transform(node)?;
        let own = stage.local_bounds(node);
        if own.is_some() && tree.children_with_internal(node).next().is_none()
            || document.control(record).is_some()
            || transform.matrix2.determinant() == 0.0
        {
            return Some(Self { transform, rect: own });
        }
        let to_local = transform.inverse();
        let measure = |only_own: bool| {
            let parts = tree
                .descendants(node)
                .filter(|&id| !only_own || mirror.record_of(id) == Some(record));
            let boxes = parts.filter_map(|id| {
                Some(stage.local_bounds(id)?.transformed(&(to_local * stage.transform(id)?)))
            });
            boxes.reduce(Rect::union)
        };
        Some(Self { transform, rect: measure(true).or_else(|| measure(false)) })
    }

    /// One node's own box, or an upright one around several, with its origin at their centre.
    pub fn around(all: &[Self]) -> Option<Self> {
        if let [only] = all {
            return Some(*only);
        }
        let world = all.iter().map(Self::in_world).reduce(Rect::union)?;
        Some(Self {
            transform: DAffine2::from_translation(world.centre()),
            rect: Some(Rect::from_centre(DVec2::ZERO, world.size())),
        })
    }

    pub fn origin(&self) -> DVec2 {
        self.transform.translation
    }

    pub fn in_world(&self) -> Rect {
        self.rect.unwrap_or_default().transformed(&self.transform)
    }

    /// The point in the world at `side`, which is -1, 0 or 1 along each of the box's axes.
    pub fn point(&self, side: DVec2) -> DVec2 {
        let rect = self.rect.unwrap_or_default();
        self.transform.transform_point2(rect.centre() + side * rect.size() / 2.0)
    }
}

/// The selection's boxes, as of this frame.
#[derive(Default)]
pub struct SelectionBounds {
    pub each: Vec<Bounds>,
    pub whole: Option<Bounds>,
    /// The node of each box.
    nodes: Vec<NodeId>,
}

impl SelectionBounds {
    pub fn of(document: &Document) -> Self {
        let measure = |&id| Some((Bounds::of_node(document, id)?, document.mirror().node(id)?));
        let (each, nodes): (Vec<_>, _) =
            document.selection.ids().iter().filter_map(measure).unzip();
        Self { whole: Bounds::around(&each), each, nodes }
    }

    /// Takes the boxes to where their nodes now stand, which is far less work than measuring them.
    pub fn follow(&mut self, document: &Document) {
        let Some(stage) = document.mirror().tree().stage() else { return };
        for (bounds, &node) in self.each.iter_mut().zip(&self.nodes) {
            bounds.transform = stage.transform(node).unwrap_or(bounds.transform);
        }
        self.whole = Bounds::around(&self.each);
    }

    /// The directions of the world's axes or, if `is_local`, of the last selected node's.
    pub fn axes(&self, is_local: bool) -> [DVec2; 2] {
        let own = self.each.last().filter(|_| is_local).map(|bounds| bounds.transform.matrix2);
        own.map_or(DVec2::AXES, |own| {
            [own.x_axis.normalize_or(DVec2::X), own.y_axis.normalize_or(DVec2::Y)]
        })
    }

    /// Whether the whole can be stretched along one axis. Nodes that stand at a slant to it could
    /// follow only by a shear, which no pose has.
    pub fn can_stretch(&self) -> bool {
        let is_upright =
            |bounds: &Bounds| bounds.transform.matrix2.x_axis.abs().min_element() < 1e-9;
        self.each.len() == 1 || self.each.iter().all(is_upright)
    }
}
