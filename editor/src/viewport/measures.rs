use pyssel::{DVec2, RecordId, Rect, Tree2D, View};
use pyssel_document::{Document, DocumentId};

use super::bounds::SelectionBounds;
use super::camera::Camera;
use super::picking;
use super::shapes::{self, Shape};
use super::wires::{self, Wire};

/// What the overlays show. Finding it costs as much as the selection or the view is large, so it is
/// kept for as long as they and the scene stand still.
#[derive(Default)]
pub struct Measures {
    pub selection: SelectionBounds,
    /// Whether any selected node is not locked.
    pub is_movable: bool,
    /// Those of the one selected node.
    pub shapes: Vec<Shape>,
    pub wires: Vec<Wire>,
    pub markers: Vec<DVec2>,
    /// In the space of the first selected node, so that it follows moves and their undoing.
    pivot: Option<DVec2>,
    scene: Option<(DocumentId, u64, u64)>,
    is_forgotten: bool,
    /// A drag has carried the boxes along, and they have not been measured since.
    is_rough: bool,
    selected: Vec<RecordId>,
    in_view: Rect,
    /// Canvas and parallax layers move with it.
    game_view: Option<View>,
}

impl Measures {
    /// For when a tool class has changed the picture.
    pub fn forget(&mut self) {
        self.is_forgotten = true;
    }

    pub fn is_of_selection(&self, document: &Document) -> bool {
        self.scene.is_some_and(|(id, ..)| id == document.id())
            && self.selected == document.selection.ids()
    }

    /// What the selection turns and scales about, if that is not its origin.
    pub fn pivot(&self) -> Option<DVec2> {
        Some(self.selection.each.first()?.transform.transform_point2(self.pivot?))
    }

    /// It lasts until another selection is made.
    pub fn set_pivot(&mut self, point: Option<DVec2>) {
        let local = point.zip(self.selection.each.first());
        let local = local.map(|(point, first)| first.transform.inverse().transform_point2(point));
        self.pivot = local.filter(|local| local.is_finite());
    }

    /// `only_poses` says that a drag is changing nothing else.
    pub fn update(&mut self, document: &mut Document, camera: &Camera, only_poses: bool) {
        let is_same_selection = self.is_of_selection(document);
        let scene = Some((document.id(), document.revision(), document.outline_revision()));
        let is_edited = std::mem::replace(&mut self.scene, scene) != scene;
        let tree = document.mirror().tree();
        let game_view = tree.stage().map(|stage| stage.game_view(tree));
        self.is_forgotten |= std::mem::replace(&mut self.game_view, game_view) != game_view;
        let is_stale = std::mem::take(&mut self.is_forgotten) || is_edited;
        if !is_same_selection {
            document.selection.ids().clone_into(&mut self.selected);
            self.pivot = None;
        }
        if only_poses && is_same_selection {
            if is_stale {
                self.selection.follow(document);
                self.is_rough = true;
            }
        } else if std::mem::take(&mut self.is_rough) || is_stale || !is_same_selection {
            self.selection = SelectionBounds::of(document);
            self.is_movable = self.selected.iter().any(|&id| !document.is_locked(id));
            self.shapes = shapes::of_selection(document);
        }
        if is_edited && !only_poses {
            self.wires = wires::of(document);
        }
        let in_view = camera.view().world_rect();
        if (std::mem::replace(&mut self.in_view, in_view) != in_view || is_stale)
            && let Some(stage) = document.mirror().tree().stage()
        {
            self.markers = picking::markers_in(document, stage, in_view)
                .into_iter()
                .map(|(_, at)| at)
                .collect();
        }
    }
}
