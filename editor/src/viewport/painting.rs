//! The order in which the scene and all that lies over it are painted.

use egui::{CursorIcon, Painter, Pos2, Response, Ui};

use super::bounds::Bounds;
use super::camera::Camera;
use super::drag::{Drag, Press};
use super::grid::Grid;
use super::guides::{self, Guide};
use super::snapping::Snapper;
use super::tile_view::TileView;
use super::tools::Grip;
use super::{
    Tool, Viewport, controls, dropping, handles, overlays, picking, region, rulers, shapes,
    starting, wires,
};
use crate::shell::Shell;

impl Viewport {
    /// Also sets the cursor and the status line's hint.
    pub(super) fn paint(
        &mut self,
        ui: &Ui,
        response: &Response,
        shell: &mut Shell,
        camera: &Camera,
        in_ruler: Option<Guide>,
        is_panning: bool,
    ) {
        let (painter, latest) = (ui.painter_at(camera.area), ui.ctx().pointer_latest_pos());
        let is_idle = matches!(self.press, Press::Up) && !is_panning;
        let pointer = self.pointer.filter(|_| is_idle);
        let grip = pointer.and_then(|at| Grip::under(shell, &self.measures, camera, at));
        let grip = grip.or(in_ruler.filter(|_| is_idle).map(Grip::Guide));

        self.screen.paint(&painter, camera.area);
        self.paint_aids(&painter, shell, camera);
        self.trail.paint(&painter, shell, camera);
        if let Some(centre) = self.trail.follow(shell, camera).filter(|_| is_idle) {
            self.cameras.insert(shell.workspace.active().id(), Camera { centre, ..*camera });
            ui.ctx().request_repaint();
        }
        match shell.painted_layer() {
            Some(layer) => TileView::new(&layer, camera).paint(&painter, shell, pointer),
            None => self.paint_selection(&painter, shell, camera, pointer, grip),
        }
        self.paint_ghosts(&painter, response, shell, camera, pointer);
        let drag = self.press.drag();
        match drag {
            Some(drag) => drag.paint(&painter, camera, latest.unwrap_or(camera.area.center())),
            None => region::paint(&painter, shell, camera),
        }
        if shell.view.shows_rulers {
            let selected = self.measures.selection.whole.map(|whole| whole.in_world());
            rulers::paint(
                ui.painter(),
                camera,
                selected,
                latest.filter(|at| camera.area.contains(*at)),
            );
        }

        let hand = (is_panning && response.contains_pointer())
            .then(|| if response.dragged() { CursorIcon::Grabbing } else { CursorIcon::Grab });
        let is_in_region =
            |at| region::marked(shell).is_some_and(|area| camera.rect_on_screen(area).contains(at));
        let aim = pointer.filter(|_| !shell.tool.transforms());
        let aim =
            aim.map(|at| if is_in_region(at) { CursorIcon::Move } else { CursorIcon::Crosshair });
        if let Some(cursor) = drag.map(Drag::cursor).or(hand).or(grip.map(Grip::cursor)).or(aim) {
            ui.set_cursor_icon(cursor);
        }
        shell.hint =
            drag.map(Drag::hint).or(grip.and_then(Grip::hint)).unwrap_or(shell.tool.hint(shell));
        starting::paint(&painter, shell, camera);
    }

    fn paint_aids(&self, painter: &Painter, shell: &Shell, camera: &Camera) {
        let (document, options) = (shell.workspace.active(), &shell.view);
        if options.shows_grid || options.snaps_to_grid {
            Grid::of(document).paint(painter, camera);
        }
        controls::paint_window(painter, shell, camera);
        overlays::world(painter, document, &self.measures.markers, camera);
        if options.shows_guides {
            guides::paint(painter, document, camera);
        }
        wires::paint(painter, shell, &self.measures.wires, camera);
    }

    fn paint_selection(
        &self,
        painter: &Painter,
        shell: &Shell,
        camera: &Camera,
        pointer: Option<Pos2>,
        grip: Option<Grip>,
    ) {
        let (document, measures) = (shell.workspace.active(), &self.measures);
        let picks = grip.is_none() && (shell.tool.transforms() || shell.tool == Tool::Wire);
        let hits = pointer
            .filter(|_| picks)
            .map(|at| picking::at(document, camera.to_world(at), camera.zoom));
        if let Some(bounds) = hits.and_then(|hits| Bounds::of_node(document, *hits.first()?)) {
            overlays::hovered(painter, &bounds, camera);
        }
        overlays::selection(painter, &measures.selection, camera);
        if !self.press.drag().is_none_or(Drag::shows_handles) {
            return;
        }
        for handle in handles::of(shell, measures, camera) {
            handle.paint(painter, matches!(grip, Some(Grip::Handle(hot)) if hot == handle));
        }
        let hot = if let Some(Grip::Knob(knob)) = grip { Some(knob) } else { None };
        shapes::paint(painter, shell, measures, camera, hot);
        let hot = if let Some(Grip::Control(grip)) = grip { Some(grip) } else { None };
        controls::paint(painter, shell, camera, hot);
        if let Some(pivot) = measures.pivot() {
            overlays::pivot(painter, camera.to_screen(pivot));
        }
    }

    fn paint_ghosts(
        &mut self,
        painter: &Painter,
        response: &Response,
        shell: &Shell,
        camera: &Camera,
        pointer: Option<Pos2>,
    ) {
        if let Some(held) = dropping::held(response, shell) {
            return dropping::preview(painter, response, shell, camera, &mut self.ghost, &held);
        }
        let brush = &shell.view.brush;
        let is_in_use = self.pointer.is_some() || self.press.drag().is_some();
        let Some(file) = brush.file.as_ref().filter(|_| shell.tool == Tool::Brush && is_in_use)
        else {
            return self.ghost.forget();
        };
        let at_pointer = pointer.map(|pointer| {
            brush.paint_reach(painter, camera, pointer);
            Snapper::new(shell, camera, &[]).point(camera.to_world(pointer))
        });
        let places = self.press.drag().map_or(at_pointer.as_slice(), Drag::ghosts);
        if let (Err(error), Some(pointer)) =
            (self.ghost.paint(painter, shell, camera, file, places), pointer)
        {
            overlays::readout(painter, pointer, &shell.describe(&error));
        }
    }
}
