//! Selecting by a click, by a box, and from the list of what is under the pointer.

use egui::{CursorIcon, Painter, Pos2, Stroke, StrokeKind, Ui};
use pyssel::{DVec2, RecordId, Rect, Result};
use pyssel_document::{Document, Selection};

use super::camera::Camera;
use super::drag::{Drag, Hand};
use super::picking;
use crate::icons::{self, Icon};
use crate::shell::Shell;
use crate::{theme, widgets};

pub fn hits(hand: &Hand) -> Vec<RecordId> {
    picking::at(hand.shell.workspace.active(), hand.in_world(), hand.camera.zoom)
}

pub fn click(hand: &mut Hand) {
    let front = hits(hand).first().copied();
    choose(hand.shell.document(), front, hand.modifiers.shift);
}

fn choose(document: &mut Document, node: Option<RecordId>, toggles: bool) {
    match node {
        Some(id) if toggles => document.selection.toggle(id),
        None if toggles => {}
        _ => document.selection = node.into_iter().collect(),
    }
}

/// Selects the front node under the pointer, unless one there is in the selection already. Returns
/// whether there is anything to drag.
pub fn take_hold(hand: &mut Hand) -> bool {
    if super::controls::is_in_selected(hand.shell, hand.in_world()) {
        return true;
    }
    let (mut hits, document) = (hits(hand), hand.shell.document());
    // Tiles are under most of a level, and a box must be able to start on them. So a layer is
    // dragged only once it is selected, and by a tile that nothing covers.
    let held_front = hits.first().copied().filter(|&id| document.selection.contains(id));
    hits.retain(|&id| Some(id) == held_front || document.tile_layer(id).is_none());
    let root = document.records().root();
    // With the root selected, a drag on one of its nodes still means that node.
    let is_held = |&hit: &RecordId| {
        document
            .shown_ancestry(hit)
            .any(|id| document.selection.contains(id) && (id != root || id == hit))
    };
    match hits.first() {
        _ if hits.iter().any(is_held) => {}
        Some(&front) if hand.modifiers.shift => document.selection.extend([front]),
        Some(&front) => document.selection = [front].into_iter().collect(),
        None => return false,
    }
    true
}

/// A menu of nodes, front first. Shift+click toggles one.
pub fn list(ui: &mut Ui, shell: &mut Shell, nodes: &[RecordId]) {
    ui.set_min_width(180.0);
    let document = shell.document();
    if nodes.is_empty() {
        ui.weak("No node is under the pointer");
    }
    egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
        for &id in nodes {
            if !document.records().is_in_scene(id) {
                continue;
            }
            let badge =
                document.mirror().known_class(id).map_or_else(icons::unknown, icons::of_class);
            let name = match document.records()[id].parent {
                Some(_) => document.records().path_of(id),
                None => document.records()[id].name.to_string(),
            };
            let lock = document.is_locked(id).then(|| Icon::Lock.unicode().to_string());
            let button = egui::Button::new((widgets::icon_text(badge), &name))
                .selected(document.selection.contains(id))
                .shortcut_text(lock.unwrap_or_default())
                .gap(8.0);
            if ui.add(button).accessible_name(format!("Select {name}")).clicked() {
                choose(document, Some(id), ui.input(|input| input.modifiers.shift));
            }
        }
    });
}

pub struct Boxing {
    from: DVec2,
    to: DVec2,
    before: Selection,
    adds: bool,
}

impl Boxing {
    pub fn begin(hand: &Hand) -> Self {
        let (from, before) = (hand.in_world(), hand.shell.workspace.active().selection.clone());
        Self { from, to: from, before, adds: hand.modifiers.shift }
    }

    /// What was selected before, less what an undo has taken since.
    fn kept(&self, document: &Document) -> Vec<RecordId> {
        self.before.ids().iter().copied().filter(|&id| document.records().is_in_scene(id)).collect()
    }
}

impl Drag for Boxing {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        self.to = hand.in_world();
        let document = hand.shell.document();
        let kept = self.kept(document).into_iter().filter(|_| self.adds);
        let inside = picking::within(document, Rect::from_corners(self.from, self.to));
        document.selection = kept.chain(inside).collect();
        Ok(())
    }

    fn cancel(&mut self, document: &mut Document) {
        document.selection = self.kept(document).into_iter().collect();
    }

    fn shows_handles(&self) -> bool {
        false
    }

    fn hint(&self) -> &'static str {
        "Selects what lies wholly in the box. Escape cancels."
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Default
    }

    fn paint(&self, painter: &Painter, camera: &Camera, _: Pos2) {
        let (rect, color) = (Rect::from_corners(self.from, self.to), theme::colors().accent);
        let (fill, stroke) = (color.gamma_multiply(0.15), Stroke::new(1.0, color));
        painter.rect(camera.rect_on_screen(rect), 0, fill, stroke, StrokeKind::Middle);
    }
}
