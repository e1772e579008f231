//! What the pointer, the wheel and dropped files do in the viewport.

use egui::{Event, Key, MouseWheelUnit, PointerButton, Response, Ui};

use super::bounds::SelectionBounds;
use super::camera::Camera;
use super::tools::Drag;
use super::{Tool, handles, picking};
use crate::docks::DraggedFile;
use crate::shell::Shell;

pub fn use_tool(
    drag: &mut Drag,
    ui: &Ui,
    response: &Response,
    shell: &mut Shell,
    camera: &Camera,
    is_panning: bool,
) {
    let (tool, document) = (shell.tool, shell.workspace.active_mut());
    let mut outcome = Ok(());
    let (events, modifiers, mut pointer) =
        ui.input(|input| (input.events.clone(), input.modifiers, None));
    let is_ours = response.hovered()
        || response.is_pointer_button_down_on()
        || response.drag_stopped()
        || response.clicked();
    for event in events {
        match event {
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed: true,
                modifiers,
            } if is_ours
                && !is_panning
                && camera.area.contains(pos)
                && !egui::Popup::is_any_open(ui.ctx()) =>
            {
                let handles = handles::of(tool, &SelectionBounds::of(document), camera);
                let handle = handles::under(&handles, pos).map(|index| handles[index].motion);
                (*drag, shell.notice, pointer) =
                    (Drag::Pressed { at: pos, modifiers, handle }, None, None);
            }
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed: false,
                modifiers,
            } => {
                outcome = outcome.and(drag.move_to(document, tool, camera, pos, modifiers.shift));
                drag.release(document, camera);
            }
            Event::PointerButton {
                button: PointerButton::Secondary, pressed: true, pos, ..
            } if is_ours => {
                drag.cancel(document);
                let front =
                    picking::at(document, camera.to_world(pos), camera.zoom).first().copied();
                if let Some(front) = front.filter(|&front| !document.selection.contains(front)) {
                    document.selection = [front].into_iter().collect();
                }
            }
            Event::Key { key: Key::Escape, pressed: true, .. } | Event::WindowFocused(false) => {
                drag.cancel(document)
            }
            Event::PointerMoved(position) => pointer = Some(position),
            _ => {}
        }
    }
    if let Some(pointer) = pointer.or(ui.ctx().pointer_latest_pos()) {
        outcome = outcome.and(drag.move_to(document, tool, camera, pointer, modifiers.shift));
    }
    if outcome.is_err() {
        drag.cancel(document);
    }
    shell.report(outcome);
    shell.hint = drag.hint().unwrap_or(tool.hint());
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

/// A dropped scene or image goes beside the selected node, or under the root.
pub fn drop_file(response: &Response, shell: &mut Shell, camera: &Camera) {
    if response.dnd_hover_payload::<DraggedFile>().is_some()
        && let Some(file) = response.dnd_release_payload::<DraggedFile>()
    {
        let (position, document) = (
            response.ctx.pointer_latest_pos().map(|pointer| camera.to_world(pointer)),
            shell.document(),
        );
        let records = document.records();
        let parent =
            document.selection.last().and_then(|id| records[id].parent).unwrap_or(records.root());
        let added = document.add_file(parent, &file.0, position);
        shell.report(added);
    }
}
