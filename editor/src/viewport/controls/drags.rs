use egui::{CursorIcon, Painter, Pos2};
use pyssel::{DVec2, Rect, Result};
use pyssel_document::{Anchored, Gesture};

use super::{ControlGrip, at_side, selected};
use crate::viewport::camera::Camera;
use crate::viewport::drag::{Drag, Hand};
use crate::viewport::overlays;
use crate::viewport::rulers::number;
use crate::viewport::snapping::Snapper;

/// An anchor this near, in points, to an edge or the middle of its parent goes there.
const ANCHOR_SNAP: f64 = 8.0;

pub struct ControlDrag {
    gesture: Gesture,
    /// As it was at the press.
    control: Anchored,
    grip: ControlGrip,
    start: DVec2,
    snapper: Snapper,
    progress: String,
}

pub fn begin(hand: &mut Hand, grip: ControlGrip) -> Option<ControlDrag> {
    let control = selected(hand.shell)?;
    let snapper = Snapper::new(hand.shell, hand.camera, &[control.id]);
    let label = if matches!(grip, ControlGrip::Side(_)) { "Resize" } else { "Move Anchor" };
    let gesture = hand.shell.document().begin(label);
    Some(ControlDrag {
        gesture,
        control,
        grip,
        start: hand.in_world(),
        snapper,
        progress: String::new(),
    })
}

impl ControlDrag {
    /// Its rectangle with `side` under the pointer, and the far side where it was.
    fn resized(&mut self, hand: &Hand, side: DVec2) -> Rect {
        let Anchored { rect, minimum, space, transform, .. } = self.control;
        let (area, to_world) = (Rect::from_corners(DVec2::ZERO, rect.size()), space * transform);
        let from = to_world.transform_point2(at_side(area, side));
        let to = self.snapper.point(from + hand.in_world() - self.start);
        let (sides, still) = if hand.modifiers.alt { (2.0, DVec2::ZERO) } else { (1.0, -side) };
        let growth = to_world.inverse().transform_vector2(to - from) * side * sides;
        let size = (rect.size() + growth).map(number).max(minimum);
        let shift = at_side(area, still) - at_side(Rect::from_corners(DVec2::ZERO, size), still);
        let min = rect.min + transform.transform_vector2(shift);
        self.progress = format!("{} × {}", number(size.x), number(size.y));
        Some(Rect { min, max: min + size }).filter(|new| new.max.is_finite()).unwrap_or(rect)
    }

    fn moved_anchors(&mut self, hand: &Hand, side: DVec2) -> Rect {
        let Anchored { anchoring, room, space, .. } = self.control;
        let (was, mut anchors) = (at_side(anchoring.anchors, side), anchoring.anchors);
        let wanted = was + space.inverse().transform_vector2(hand.in_world() - self.start) / room;
        let halves = (wanted * 2.0).round() / 2.0;
        let is_near =
            ((wanted - halves) * room * hand.camera.zoom).abs().cmplt(DVec2::splat(ANCHOR_SNAP));
        let to = DVec2::select(is_near, halves, (wanted * 100.0).round() / 100.0);
        let to = to.clamp(DVec2::ZERO, DVec2::ONE);
        self.progress = format!("{:.0}%, {:.0}%", to.x * 100.0, to.y * 100.0);
        if hand.modifiers.shift {
            return anchors.moved(to - was);
        }
        for axis in 0..2 {
            let (min, max, to) = (anchors.min[axis], anchors.max[axis], to[axis]);
            // An anchor pushes the opposite one before it.
            (anchors.min[axis], anchors.max[axis]) =
                if side[axis] < 0.0 { (to, max.max(to)) } else { (min.min(to), to) };
        }
        anchors
    }
}

impl Drag for ControlDrag {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        let Anchored { id, anchoring, room, minimum, .. } = self.control;
        let new = match self.grip {
            ControlGrip::Side(side) => {
                anchoring.placed_at(self.resized(hand, side), room).hugging(minimum)
            }
            ControlGrip::Anchor(side) => {
                anchoring.anchored_at(self.moved_anchors(hand, side), room)
            }
        };
        hand.shell.document().set_anchoring(id, new)
    }

    fn gesture(&self) -> Option<Gesture> {
        Some(self.gesture)
    }

    fn hint(&self) -> &'static str {
        self.grip.hint()
    }

    fn cursor(&self) -> CursorIcon {
        self.grip.cursor()
    }

    fn paint(&self, painter: &Painter, camera: &Camera, pointer: Pos2) {
        self.snapper.paint(painter, camera);
        overlays::readout(painter, pointer, &self.progress);
    }
}
