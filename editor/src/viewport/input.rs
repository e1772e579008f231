//! What the pointer and the wheel do in the viewport.

use egui::{Event, Key, MouseWheelUnit, PointerButton, Pos2, Response, Sense, Ui};

use super::camera::Camera;
use super::drag::{Drag, Hand, Press};
use super::guides::Guide;
use super::region::Pasting;
use super::tools::Grip;
use super::{
    Tool, ViewCommand, Viewport, adding, picking, region, rulers, selecting, starting, tile_strokes,
};
use crate::docks::NodeCommand;
use crate::shell::{Shell, command_menu};

/// The nodes that were under the pointer when the context menu opened.
#[derive(Default)]
pub struct Listed {
    nodes: Vec<pyssel::RecordId>,
    /// The menu is that list alone.
    is_whole_menu: bool,
    /// In the world.
    point: pyssel::DVec2,
}

/// The guide that a press on a ruler would pull out.
pub fn offer_rulers(ui: &Ui, camera: &Camera) -> Option<Guide> {
    let is_hovered = [0, 1].map(|axis| {
        let (strip, name) = (rulers::strip(camera.area, axis), ["Top ruler", "Left ruler"][axis]);
        let response = ui.interact(strip, ui.scope_id().with(name), Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, name));
        response.hovered()
    });
    is_hovered.iter().position(|is| *is).map(|axis| Guide { axis: 1 - axis, index: None })
}

impl Viewport {
    /// `in_ruler` is the guide that the pointer could pull out.
    pub(super) fn use_tool(
        &mut self,
        response: &Response,
        shell: &mut Shell,
        camera: &Camera,
        in_ruler: Option<Guide>,
        is_panning: bool,
    ) {
        if starting::aim(response, shell, camera) {
            return;
        }
        let (context, measures) = (&response.ctx, &self.measures);
        let (events, modifiers) = context.input(|input| (input.events.clone(), input.modifiers));
        let is_ours = response.hovered()
            || response.is_pointer_button_down_on()
            || response.drag_stopped()
            || response.clicked();
        let mut pointer: Option<Pos2> = None;
        if let Some(text) = shell.region.to_paste.take() {
            self.press.cancel(shell.document());
            let hand =
                &mut Hand { shell, camera, measures, pointer: camera.area.center(), modifiers };
            let pasting = Pasting::begin(hand, &text);
            if let Some(pasting) = hand.shell.report(pasting) {
                self.press = Press::Dragging(Box::new(pasting), None);
                self.press.follow(hand);
            }
        }
        for event in events {
            match event {
                Event::PointerButton {
                    pos,
                    button: PointerButton::Secondary,
                    pressed,
                    modifiers,
                } if shell.tool == Tool::Tiles => {
                    let hand = &mut Hand { shell, camera, measures, pointer: pos, modifiers };
                    if !pressed {
                        self.press.release(hand);
                    } else if self.press.drag().is_some() {
                        self.press.cancel(hand.shell.document());
                    } else if is_ours
                        && !is_panning
                        && let Ok(Some(eraser)) = tile_strokes::begin(hand, true)
                    {
                        self.press = Press::Dragging(eraser, None);
                    }
                }
                Event::Key { key: Key::Escape, pressed: true, .. }
                    if self.press.drag().is_none() && shell.tiles.marked.is_some() =>
                {
                    shell.tiles.marked = None
                }
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed,
                    modifiers,
                } if self.press.drag().is_some_and(Drag::waits_for_press) => {
                    let hand = &mut Hand { shell, camera, measures, pointer: pos, modifiers };
                    if pressed && !is_panning {
                        self.press.release(hand);
                    }
                }
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    modifiers,
                } if (in_ruler.is_some()
                    || is_ours && !is_panning && camera.area.contains(pos))
                    && !egui::Popup::is_any_open(context) =>
                {
                    let grip = in_ruler
                        .map(Grip::Guide)
                        .or_else(|| Grip::under(shell, measures, camera, pos));
                    self.press.cancel(shell.document());
                    (self.press, shell.notice, pointer) =
                        (Press::Down { at: pos, modifiers, grip }, None, None);
                }
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: false,
                    modifiers,
                } => self.press.release(&mut Hand {
                    shell,
                    camera,
                    measures,
                    pointer: pos,
                    modifiers,
                }),
                Event::PointerButton {
                    button: PointerButton::Secondary,
                    pressed: true,
                    pos,
                    modifiers,
                } if is_ours => {
                    let is_for_region = shell.tool == Tool::Region;
                    let (document, point) = (shell.document(), camera.to_world(pos));
                    self.press.cancel(document);
                    if is_for_region {
                        self.listed = Listed::default();
                        continue;
                    }
                    let nodes = picking::all_at(document, point, camera.zoom);
                    self.listed = Listed { nodes, is_whole_menu: modifiers.alt, point };
                    let front = picking::at(document, point, camera.zoom).first().copied();
                    if let Some(front) =
                        front.filter(|&id| !modifiers.alt && !document.selection.contains(id))
                    {
                        document.selection = [front].into_iter().collect();
                    }
                }
                Event::Key { key: Key::Escape, pressed: true, .. }
                    if self.press.drag().is_none()
                        && shell.dialog.is_none()
                        && region::marked(shell).is_some() =>
                {
                    region::mark(shell, pyssel::Rect::default())
                }
                Event::Key { key: Key::Escape, pressed: true, .. }
                | Event::WindowFocused(false) => self.press.cancel(shell.document()),
                Event::PointerMoved(position) => pointer = Some(position),
                _ => {}
            }
        }
        if let Some(pointer) = pointer.or(context.pointer_latest_pos()) {
            self.press.follow(&mut Hand { shell, camera, measures, pointer, modifiers });
        }
    }

    pub(super) fn context_menu(&self, ui: &mut Ui, shell: &mut Shell) {
        let Listed { nodes, is_whole_menu, point } = &self.listed;
        if *is_whole_menu {
            return selecting::list(ui, shell, nodes);
        }
        if shell.tool == Tool::Region {
            return command_menu(ui, shell, ViewCommand::REGION_MENU);
        }
        starting::menu_item(ui, shell, *point);
        // Some desktops keep Alt+right-click for themselves.
        if nodes.len() > 1 {
            ui.menu_button("Under the Pointer", |ui| selecting::list(ui, shell, nodes));
            ui.separator();
        }
        adding::menu_items(ui, shell, *point);
        // Less its first group, which adds at the parent's origin.
        command_menu(ui, shell, &NodeCommand::MENU[1..]);
    }
}

/// Pans and zooms. Returns whether the primary button pans, rather than using the tool.
pub fn navigate(ui: &Ui, response: &Response, tool: Tool, camera: &mut Camera) -> bool {
    let holds_space = !ui.ctx().text_edit_focused() && ui.input(|input| input.key_down(Key::Space));
    let is_panning = tool == Tool::Pan || holds_space || response.dragged_by(PointerButton::Middle);
    if is_panning {
        camera.pan(response.drag_delta());
    }
    let Some(pointer) = response.hover_pos() else { return is_panning };
    ui.input(|input| {
        for event in &input.events {
            match *event {
                // A touchpad's two fingers pan, and pinch to zoom.
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. }
                    if !modifiers.command =>
                {
                    camera.pan(delta)
                }
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => {
                    camera.zoom_to(camera.zoom * (f64::from(delta.y) / 200.0).exp(), pointer)
                }
                Event::MouseWheel { delta, .. } if delta.y.abs() >= 1.0 => {
                    camera.zoom_by_steps(delta.y.into(), 4.0, pointer)
                }
                Event::MouseWheel { delta, .. } => {
                    camera.zoom_to(camera.zoom * (f64::from(delta.y) / 4.0).exp2(), pointer)
                }
                Event::Zoom(factor) => camera.zoom_to(camera.zoom * f64::from(factor), pointer),
                _ => {}
            }
        }
    });
    is_panning
}
