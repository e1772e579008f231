//! Marking, carrying, pushing and pasting. All but the first show in the scene as they go.

use egui::{CursorIcon, Painter, Pos2};
use pyssel::{DVec2, Rect, Result, refuse};
use pyssel_document::{Document, Gesture, Pasted, Slice, tidy};

use super::{grid_of, mark, marked, paint_area, paint_push, push_in_words, shifted};
use crate::shell::{Line, Severity};
use crate::viewport::camera::Camera;
use crate::viewport::drag::{Drag, Hand};
use crate::viewport::grid::Grid;
use crate::viewport::overlays;

pub fn begin(hand: &mut Hand) -> Result<Box<dyn Drag>> {
    let (start, grid) = (hand.in_world(), grid_of(hand.shell.workspace.active()));
    let held = marked(hand.shell).filter(|area| area.touches(Rect::at(start)));
    let document = hand.shell.document();
    Ok(match held {
        _ if hand.modifiers.shift => {
            let (gesture, start) = (document.begin(""), grid.nearest(start));
            Box::new(Pushing { gesture, grid, start, push: (0, 0.0) })
        }
        Some(area) => {
            let copies = hand.modifiers.command;
            let gesture = document.begin(if copies { "Copy Region" } else { "Move Region" });
            let slice = match copies {
                true => document.duplicate_region(area).inspect_err(|_| document.abort(gesture))?,
                false => document.lift_region(area),
            };
            Box::new(Carrying { gesture, grid, start, slice, by: None, copies })
        }
        None => Box::new(Marking { grid, start, area: Rect::default() }),
    })
}

struct Marking {
    grid: Grid,
    start: DVec2,
    area: Rect,
}

impl Drag for Marking {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        let (span, half) = (Rect::from_corners(self.start, hand.in_world()), self.grid.step / 2.0);
        let min = self.grid.nearest(span.min - half);
        self.area = Rect { min, max: self.grid.nearest(span.max + half).max(min + self.grid.step) };
        let document = hand.shell.document();
        document.selection = document.nodes_in_region(self.area).into_iter().collect();
        Ok(())
    }

    fn release(&mut self, hand: &mut Hand) -> Result<()> {
        mark(hand.shell, self.area);
        Ok(())
    }

    fn cancel(&mut self, document: &mut Document) {
        document.selection = Default::default();
    }

    fn hint(&self) -> &'static str {
        "Let go to mark the region. Escape cancels."
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Crosshair
    }

    fn paint(&self, painter: &Painter, camera: &Camera, _: Pos2) {
        paint_area(painter, camera, self.grid, self.area);
    }
}

struct Carrying {
    gesture: Gesture,
    grid: Grid,
    /// The point of the slice that is under the pointer, where it was.
    start: DVec2,
    slice: Slice,
    by: Option<DVec2>,
    copies: bool,
}

impl Carrying {
    fn area(&self) -> Rect {
        shifted(self.slice.area, self.by.unwrap_or_default())
    }
}

impl Drag for Carrying {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        let corner = self.slice.area.min;
        let by = (self.grid.nearest(corner + hand.in_world() - self.start) - corner).map(tidy);
        if self.by.replace(by) == Some(by) {
            return Ok(());
        }
        hand.shell.document().carry(&self.slice, by)
    }

    fn release(&mut self, hand: &mut Hand) -> Result<()> {
        if self.copies && self.by == Some(DVec2::ZERO) {
            hand.shell.document().abort(self.gesture);
        }
        mark(hand.shell, self.area());
        Ok(())
    }

    fn gesture(&self) -> Option<Gesture> {
        Some(self.gesture)
    }

    fn hint(&self) -> &'static str {
        "Its tiles replace those that it covers. Escape cancels."
    }

    fn cursor(&self) -> CursorIcon {
        if self.copies { CursorIcon::Copy } else { CursorIcon::Move }
    }

    fn paint(&self, painter: &Painter, camera: &Camera, pointer: Pos2) {
        paint_area(painter, camera, self.grid, self.area());
        let cells = (self.by.unwrap_or_default() / self.grid.step).round() + 0.0;
        overlays::readout(painter, pointer, &format!("{:+}, {:+} cells", cells.x, cells.y));
    }
}

/// Carries a pasted region with no button held.
pub struct Pasting {
    carrying: Carrying,
    /// What the designer should know of it.
    remark: String,
}

impl Pasting {
    pub fn begin(hand: &mut Hand, text: &str) -> Result<Self> {
        let (document, cut) =
            (hand.shell.workspace.active_mut(), hand.shell.region.last_cut.as_ref());
        let (grid, gesture) = (grid_of(document), document.begin("Paste Region"));
        let pasted = document.paste_region(text, grid.offset, cut);
        let Pasted { slice, new_layers, lost } = pasted.inspect_err(|_| document.abort(gesture))?;
        let mut remarks = Vec::new();
        if !new_layers.is_empty() {
            remarks.push(format!("New layers, as none here matches: {}.", new_layers.join(", ")));
        }
        if lost > 0 {
            remarks.push(format!(
                "References and connections left out, as their nodes are not here: {lost}."
            ));
        }
        let start = slice.area.centre();
        let carrying = Carrying { gesture, grid, start, slice, by: None, copies: false };
        Ok(Self { carrying, remark: remarks.join(" ") })
    }
}

impl Drag for Pasting {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        let pointer = hand.camera.area.clamp(hand.pointer);
        self.carrying.update(&mut hand.at(pointer, hand.modifiers))
    }

    fn release(&mut self, hand: &mut Hand) -> Result<()> {
        if !hand.camera.area.contains(hand.pointer) {
            refuse!("nothing was pasted; click in the viewport to put a region down");
        }
        let remark = std::mem::take(&mut self.remark);
        hand.shell.notice = (!remark.is_empty()).then(|| Line::new(Severity::Warning, remark));
        self.carrying.release(hand)
    }

    fn gesture(&self) -> Option<Gesture> {
        self.carrying.gesture()
    }

    fn waits_for_press(&self) -> bool {
        true
    }

    fn hint(&self) -> &'static str {
        "Click to put the region down. Its tiles replace those that it covers. Escape cancels."
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Copy
    }

    fn paint(&self, painter: &Painter, camera: &Camera, pointer: Pos2) {
        paint_area(painter, camera, self.carrying.grid, self.carrying.area());
        if !self.remark.is_empty() {
            overlays::readout(painter, pointer, &self.remark);
        }
    }
}

/// Pulls all beyond a line of the grid along, which inserts or removes what it passes over.
struct Pushing {
    gesture: Gesture,
    grid: Grid,
    start: DVec2,
    /// The axis and the length.
    push: (usize, f64),
}

impl Drag for Pushing {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        let by = (self.grid.nearest(hand.in_world()) - self.start).map(tidy);
        let axis = usize::from(by.y.abs() > by.x.abs());
        let (document, length) = (hand.shell.document(), by[axis]);
        if std::mem::replace(&mut self.push, (axis, length)) == (axis, length) {
            return Ok(());
        }
        document.abort(self.gesture);
        self.gesture = document.begin(Document::space_label(axis, length));
        if length == 0.0 {
            return Ok(());
        }
        document.insert_space(axis, self.start[axis] + length.min(0.0), length)
    }

    fn release(&mut self, hand: &mut Hand) -> Result<()> {
        mark(hand.shell, Rect::default());
        Ok(())
    }

    fn gesture(&self) -> Option<Gesture> {
        Some(self.gesture)
    }

    fn hint(&self) -> &'static str {
        "Right or down inserts, and left or up removes. Escape cancels."
    }

    fn cursor(&self) -> CursorIcon {
        [CursorIcon::ResizeColumn, CursorIcon::ResizeRow][self.push.0]
    }

    fn paint(&self, painter: &Painter, camera: &Camera, pointer: Pos2) {
        let (axis, length) = self.push;
        if length > 0.0 {
            return paint_push(painter, camera, self.grid, axis, self.start[axis], length);
        }
        // What is removed is gone already, and only the seam is left to show.
        let stroke = egui::Stroke::new(2.0, crate::theme::colors().error);
        camera.paint_line(painter, axis, self.start[axis] + length, stroke);
        overlays::readout(painter, pointer, &push_in_words(self.grid, axis, length));
    }
}
