//! The boxes around selected nodes.

use pyssel::{DAffine2, DVec2, RecordId, Rect, Tree2D};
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
}

impl SelectionBounds {
    pub fn of(document: &Document) -> Self {
        let each: Vec<_> = document
            .selection
            .ids()
            .iter()
            .filter_map(|&id| Bounds::of_node(document, id))
            .collect();
        Self { whole: Bounds::around(&each), each }
    }
}
