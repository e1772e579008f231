//! Guides: lines dragged out of the rulers, which the root's metadata keeps.

use egui::{CursorIcon, Painter, Pos2, Stroke};
use pyssel::Result;
use pyssel_document::{Document, Gesture};

use super::camera::Camera;
use super::drag::{Drag, Hand};
use super::snapping::Snapper;
use super::{overlays, rulers};
use crate::theme;

const REACH: f32 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Guide {
    pub axis: usize,
    /// `None` for one that is still in its ruler.
    pub index: Option<usize>,
}

pub fn clear(document: &mut Document) -> Result<()> {
    document.transact("Clear Guides", |document| {
        (0..2).try_for_each(|axis| document.set_guides(axis, &[]))
    })
}

pub fn under(document: &Document, camera: &Camera, pointer: Pos2) -> Option<Guide> {
    (0..2).find_map(|axis| {
        let is_near = |&at: &f64| (camera.along_screen(axis, at) - pointer[axis]).abs() <= REACH;
        Some(Guide { axis, index: Some(document.guides(axis).iter().position(is_near)?) })
    })
}

pub fn paint(painter: &Painter, document: &Document, camera: &Camera) {
    for axis in 0..2 {
        for at in document.guides(axis) {
            camera.paint_line(painter, axis, at, Stroke::new(1.0, theme::colors().ruler_guide));
        }
    }
}

impl Guide {
    pub fn cursor(self) -> CursorIcon {
        [CursorIcon::ResizeHorizontal, CursorIcon::ResizeVertical][self.axis]
    }
}

pub struct GuideDrag {
    gesture: Gesture,
    guide: Guide,
    before: Vec<f64>,
    snapper: Snapper,
    /// `None` while it is outside the canvas, where letting go removes it.
    at: Option<f64>,
}

impl GuideDrag {
    pub fn begin(hand: &mut Hand, guide: Guide) -> Self {
        hand.shell.view.shows_guides = true;
        let snapper = Snapper::new(hand.shell, hand.camera, &[]).without_guides();
        let label = if guide.index.is_some() { "Move Guide" } else { "Add Guide" };
        let document = hand.shell.document();
        let before = document.guides(guide.axis);
        Self { gesture: document.begin(label), guide, before, snapper, at: None }
    }
}

impl Drag for GuideDrag {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        let Guide { axis, index } = self.guide;
        let is_kept = hand.camera.area.contains(hand.pointer);
        self.at = is_kept.then(|| self.snapper.point(hand.in_world())[axis]);
        let mut places = self.before.clone();
        places.splice(index.map_or(places.len()..places.len(), |index| index..index + 1), self.at);
        hand.shell.document().set_guides(axis, &places)
    }

    fn gesture(&self) -> Option<Gesture> {
        Some(self.gesture)
    }

    fn hint(&self) -> &'static str {
        "Let go over a ruler to remove the guide. Escape cancels."
    }

    fn cursor(&self) -> CursorIcon {
        self.guide.cursor()
    }

    fn paint(&self, painter: &Painter, _: &Camera, pointer: Pos2) {
        let name = ["x", "y"][self.guide.axis];
        let words =
            self.at.map_or("No guide".into(), |at| format!("{name} {}", rulers::number(at)));
        overlays::readout(painter, pointer, &words);
    }
}
