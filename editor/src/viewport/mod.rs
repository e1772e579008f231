//! The viewport: the scene as a live tree in edit mode, with the tools that work on it.

mod bounds;
mod camera;
mod commands;
mod handles;
mod input;
mod measures;
mod overlays;
mod picking;
mod toolbar;
mod tools;
mod transform;

use egui::emath::GuiRounding;
use egui::{CursorIcon, Response, Sense, Ui};
use pyssel::{DVec2, Frame, Rect, Tree2D};
use pyssel_document::{Document, DocumentId};
use rustc_hash::FxHashMap;

use self::bounds::Bounds;
use self::camera::Camera;
pub use self::commands::ViewCommand;
use self::handles::Handle;
use self::measures::Measures;
use self::tools::Drag;
pub use self::tools::Tool;
use crate::docks::NodeCommand;
use crate::screen::Screen;
use crate::shell::{Shell, command_menu};

/// A tool class's frame is never longer than this, however long the editor has slept.
const LONGEST_FRAME: f64 = 0.1;

pub struct Viewport {
    screen: Screen,
    frame: Frame,
    cameras: FxHashMap<DocumentId, Camera>,
    /// The document that `frame` and `drag` belong to.
    shown: Option<DocumentId>,
    drag: Drag,
    measures: Measures,
    /// When the live tree last had a frame.
    advanced_at: f64,
}

impl Viewport {
    pub fn new(screen: Screen) -> Self {
        let (frame, cameras, shown, drag, measures, advanced_at) = Default::default();
        Self { screen, frame, cameras, shown, drag, measures, advanced_at }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.cameras.retain(|id, _| shell.workspace.document(*id).is_some());
        let zoom =
            self.cameras.get(&shell.workspace.active().id()).map_or(1.0, |camera| camera.zoom);
        toolbar::show(ui, shell, zoom);
        let area = ui
            .available_rect_before_wrap()
            .intersect(ui.clip_rect())
            .round_to_pixels(ui.pixels_per_point());
        if !area.is_positive() {
            return;
        }
        let response = ui.interact(area, ui.scope_id().with("canvas"), Sense::CLICK | Sense::DRAG);
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Viewport canvas"));

        let id = shell.workspace.active().id();
        let is_another = self.shown.replace(id) != Some(id);
        if is_another {
            self.drag = Drag::Idle;
        }
        self.advance(ui, shell);
        let first_look = || Camera::framing(whole_scene(shell.workspace.active()), area);
        let mut camera =
            Camera { area, ..self.cameras.get(&id).copied().unwrap_or_else(first_look) };
        let is_panning = input::navigate(ui, &response, shell.tool, &mut camera);
        input::use_tool(&mut self.drag, ui, &response, shell, &camera, is_panning);
        input::drop_file(&response, shell, &camera);
        self.cameras.insert(id, camera);

        let tree = shell.document().tree_mut();
        tree.override_view(Some(camera.view()));
        if tree.prepare_viewport() || is_another {
            tree.draw_viewport(&mut self.frame);
            self.screen.set_frame(&self.frame);
        }
        if let Some(delay) = tree.next_frame_delay() {
            ui.ctx().request_repaint_after(delay);
        }
        if camera.zoom != zoom {
            ui.ctx().request_repaint();
        }
        self.measures.update(shell.workspace.active(), &camera);
        self.paint(ui, &response, shell, &camera, is_panning);
        response.context_menu(|ui| command_menu(ui, shell, NodeCommand::MENU));
    }

    /// Gives tool classes a frame. If they change the picture, they get another.
    fn advance(&mut self, ui: &Ui, shell: &mut Shell) {
        let now = ui.input(|input| input.time);
        let elapsed = now - std::mem::replace(&mut self.advanced_at, now);
        let tree = shell.document().tree_mut();
        let longest = tree
            .next_frame_delay()
            .map_or(LONGEST_FRAME, |delay| delay.as_secs_f64() + LONGEST_FRAME);
        let advanced = tree.advance_tree(elapsed.clamp(0.0, longest));
        if tree.prepare_viewport() {
            self.measures.forget();
            ui.ctx().request_repaint();
        }
        shell.report(advanced);
    }

    fn paint(
        &self,
        ui: &Ui,
        response: &Response,
        shell: &Shell,
        camera: &Camera,
        is_panning: bool,
    ) {
        let (document, painter) = (shell.workspace.active(), ui.painter_at(camera.area));
        self.screen.paint(&painter, camera.area);
        overlays::world(&painter, document, &self.measures.markers, camera);

        let selection = &self.measures.selection;
        let is_movable = document.selection.ids().iter().any(|&id| !document.is_locked(id));
        let shows_handles = is_movable && !matches!(self.drag, Drag::Boxing { .. });
        let handles: Vec<Handle> =
            if shows_handles { handles::of(shell.tool, selection, camera) } else { Vec::new() };
        let pointer =
            response.hover_pos().filter(|_| matches!(self.drag, Drag::Idle) && !is_panning);
        let hot = pointer.and_then(|pointer| handles::under(&handles, pointer));
        let under = pointer
            .filter(|_| hot.is_none())
            .map(|pointer| picking::at(document, camera.to_world(pointer), camera.zoom));
        if let Some(bounds) = under.and_then(|hits| Bounds::of_node(document, *hits.first()?)) {
            overlays::hovered(&painter, &bounds, camera);
        }
        overlays::selection(&painter, selection, camera);
        handles
            .iter()
            .enumerate()
            .for_each(|(index, handle)| handle.paint(&painter, hot == Some(index)));
        overlays::drag(&painter, &self.drag, camera, ui.ctx().pointer_latest_pos());

        let hand = (is_panning && response.contains_pointer())
            .then(|| if response.dragged() { CursorIcon::Grabbing } else { CursorIcon::Grab });
        if let Some(cursor) =
            hand.or(self.drag.cursor()).or(hot.map(|index| handles[index].cursor()))
        {
            ui.set_cursor_icon(cursor);
        }
    }
}

/// All that the scene shows or, if that is nothing, the game's window.
fn whole_scene(document: &Document) -> Rect {
    let tree = document.mirror().tree();
    let shown = tree.stage().and_then(|stage| {
        let markers = picking::markers_in(document, stage, Rect::default().grown(1e12));
        let markers = markers.into_iter().map(|(_, position)| Rect::at(position).grown(16.0));
        markers.chain(stage.drawn_bounds()).reduce(Rect::union)
    });
    let window = Rect::from_corners(DVec2::ZERO, tree.viewport_size().as_dvec2());
    shown.filter(|bounds| bounds.size().is_finite()).unwrap_or(window)
}
