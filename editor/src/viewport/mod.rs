//! The viewport: the scene as a live tree in edit mode, with the tools that work on it.

mod adding;
mod arranging;
mod bounds;
mod brush;
mod camera;
mod commands;
mod controls;
mod drag;
mod dropping;
mod ghost;
mod grid;
mod guides;
mod handles;
mod input;
mod measures;
mod nudging;
mod options;
mod overlays;
mod painting;
mod picking;
pub mod region;
mod reshaping;
mod rulers;
mod selecting;
mod shapes;
mod snapping;
mod starting;
mod tile_marking;
mod tile_strokes;
mod tile_view;
mod toolbar;
mod tools;
mod trail;
mod transform;
mod wires;
mod wiring;

use egui::emath::GuiRounding;
use egui::{Pos2, Sense, Ui, Vec2};
use pyssel::{DVec2, Frame, Rect, Tree2D, Viewpoint};
use pyssel_document::{Document, DocumentId};
use rustc_hash::FxHashMap;

use self::camera::Camera;
pub use self::commands::ViewCommand;
use self::drag::{Drag, Press};
use self::ghost::Ghost;
use self::input::Listed;
use self::measures::Measures;
use self::nudging::Nudging;
pub use self::options::ViewOptions;
pub use self::tools::Tool;
use crate::screen::Screen;
use crate::shell::Shell;

/// A tool class's frame is never longer than this, however long the editor has slept.
const LONGEST_FRAME: f64 = 0.1;
/// An edit of this many nodes is most of a frame's work, and so is showing it.
pub const HEAVY_EDIT: usize = 2_000;

pub struct Viewport {
    screen: Screen,
    frame: Frame,
    cameras: FxHashMap<DocumentId, Camera>,
    /// The document that `frame` and `press` belong to.
    shown: Option<DocumentId>,
    press: Press,
    pub nudging: Nudging,
    /// Where the pointer is, if it is over the canvas.
    pointer: Option<Pos2>,
    listed: Listed,
    ghost: Ghost,
    trail: trail::TrailPainter,
    measures: Measures,
    /// When the live tree last had a frame.
    advanced_at: f64,
    /// The scene's revision in the last frame, and whether the picture was left behind then.
    seen: (u64, bool),
}

impl Viewport {
    pub fn new(screen: Screen) -> Self {
        let (frame, cameras, shown, press, nudging, pointer, listed, measures, advanced_at) =
            Default::default();
        let ghost = Ghost::new(screen.another());
        let trail = trail::TrailPainter::new(screen.another());
        Self {
            trail,
            screen,
            frame,
            cameras,
            shown,
            press,
            nudging,
            pointer,
            listed,
            ghost,
            measures,
            advanced_at,
            seen: (0, false),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        shell.follow_tile_layer(false);
        self.cameras.retain(|id, _| shell.workspace.document(*id).is_some());
        let zoom =
            self.cameras.get(&shell.workspace.active().id()).map_or(1.0, |camera| camera.zoom);
        toolbar::show(ui, shell, zoom);
        let mut area = ui
            .available_rect_before_wrap()
            .intersect(ui.clip_rect())
            .round_to_pixels(ui.pixels_per_point());
        area.min += Vec2::splat(if shell.view.shows_rulers { rulers::WIDTH } else { 0.0 });
        if !area.is_positive() {
            return;
        }
        let response = ui.interact(area, ui.scope_id().with("canvas"), Sense::CLICK | Sense::DRAG);
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Viewport canvas"));

        let id = shell.workspace.active().id();
        let is_another = self.shown.replace(id) != Some(id);
        if is_another {
            self.press = Press::Up;
        }
        controls::preview_window(shell);
        let lags = !is_another && self.lags_behind(shell.workspace.active());
        if !lags {
            self.advance(ui, shell);
        }
        let first_look = || first_look(shell.workspace.active(), area);
        let mut camera =
            Camera { area, ..self.cameras.get(&id).copied().unwrap_or_else(first_look) };
        let is_panning = input::navigate(ui, &response, shell.tool, &mut camera);
        let in_ruler = shell.view.shows_rulers.then(|| input::offer_rulers(ui, &camera)).flatten();
        self.use_tool(&response, shell, &camera, in_ruler, is_panning);
        shell.follow_tile_layer(true);
        dropping::take(&response, shell, &camera);
        self.pointer = response.hover_pos();
        self.cameras.insert(id, camera);

        if lags || camera.zoom != zoom {
            ui.ctx().request_repaint();
        }
        if !lags {
            self.update_picture(ui, shell, &camera, is_another);
        }
        self.paint(ui, &response, shell, &camera, in_ruler, is_panning);
        // While painting, the right button erases.
        if shell.tool != Tool::Tiles {
            response.context_menu(|ui| self.context_menu(ui, shell));
        }
    }

    /// Whether a heavy edit has just been made, which is then shown in the next frame.
    fn lags_behind(&mut self, document: &Document) -> bool {
        let (revision, lagged) = self.seen;
        let is_heavy =
            document.revision() != revision && document.selection.ids().len() > HEAVY_EDIT;
        self.seen = (document.revision(), is_heavy && !lagged && self.press.drag().is_none());
        self.seen.1
    }

    fn update_picture(&mut self, ui: &Ui, shell: &mut Shell, camera: &Camera, is_another: bool) {
        let previews = shell.view.previews_camera;
        let dims = shell.tool == Tool::Tiles && shell.tiles.dims_others;
        let document = shell.document();
        let selected = document.selection.ids().iter().filter_map(|&id| document.mirror().node(id));
        let (selected, tree): (Vec<_>, _) = (selected.collect(), document.tree_mut());
        tree.set_viewpoint(if previews {
            Viewpoint::Centre(camera.centre)
        } else {
            Viewpoint::Camera
        });
        tree.show_guides(true);
        tree.set_selected(&selected);
        tree.dim_all_but(selected.first().copied().filter(|_| dims));
        tree.override_view(Some(camera.view()));
        if tree.prepare_viewport() || is_another {
            tree.draw_viewport(&mut self.frame);
            self.screen.set_frame(&self.frame);
        }
        if let Some(delay) = tree.next_frame_delay() {
            ui.ctx().request_repaint_after(delay);
        }
        let only_poses = self.press.drag().is_some_and(Drag::only_poses);
        self.measures.update(shell.document(), camera, only_poses);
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
        shell.report_failure(advanced);
    }
}

/// At the whole scene or, if that would shrink its pixels, at where its game begins.
fn first_look(document: &Document, area: egui::Rect) -> Camera {
    let (whole, tree) = (Camera::framing(whole_scene(document), area), document.mirror().tree());
    let stage =
        tree.stage().filter(|stage| whole.zoom < 1.0 && stage.current_camera(tree).is_some());
    stage.map_or(whole, |stage| Camera::framing(stage.game_view(tree).world_rect(), area))
}

/// All that the scene shows or, if that is nothing, the game's window.
fn whole_scene(document: &Document) -> Rect {
    let tree = document.mirror().tree();
    let window = Rect::from_corners(DVec2::ZERO, tree.viewport_size().as_dvec2());
    // A level that is yet to be painted needs more room than its layer's origin.
    let unpainted = || {
        let is_layer = |id| tree.get::<pyssel::TileMapLayer>(id).is_some();
        tree.descendants(tree.current_scene()?).any(is_layer).then_some(window)
    };
    let shown = tree.stage().and_then(|stage| {
        let markers = picking::markers_in(document, stage, Rect::default().grown(1e12));
        let markers = markers.into_iter().map(|(_, position)| Rect::at(position).grown(16.0));
        markers.chain(stage.all_bounds().or_else(unpainted)).reduce(Rect::union)
    });
    shown.filter(|bounds| bounds.size().is_finite()).unwrap_or(window)
}
