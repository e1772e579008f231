use pyssel::{DVec2, RecordId, Rect, Tree2D};
use pyssel_document::{Document, DocumentId};

use super::bounds::SelectionBounds;
use super::camera::Camera;
use super::picking;

/// What the overlays show. Finding it costs as much as the selection or the view is large, so it is
/// kept for as long as they and the scene stand still.
#[derive(Default)]
pub struct Measures {
    pub selection: SelectionBounds,
    pub markers: Vec<DVec2>,
    scene: Option<(DocumentId, u64, u64)>,
    selected: Vec<RecordId>,
    in_view: Rect,
}

impl Measures {
    /// For when a tool class has changed the picture.
    pub fn forget(&mut self) {
        self.scene = None;
    }

    pub fn update(&mut self, document: &Document, camera: &Camera) {
        let scene = Some((document.id(), document.revision(), document.outline_revision()));
        let is_stale = std::mem::replace(&mut self.scene, scene) != scene;
        if is_stale || self.selected != document.selection.ids() {
            document.selection.ids().clone_into(&mut self.selected);
            self.selection = SelectionBounds::of(document);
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
