//! Choosing the place to play from.

use egui::{CursorIcon, Key, Painter, Response, Ui};
use pyssel::DVec2;

use super::camera::Camera;
use super::overlays;
use crate::commands::Command;
use crate::icons::Icon;
use crate::play::PlayCommand;
use crate::shell::Shell;
use crate::{theme, widgets};

/// Returns whether the pointer is taken for that, and so is no tool's.
pub fn aim(response: &Response, shell: &mut Shell, camera: &Camera) -> bool {
    shell.play.pointer_in_level = response.hover_pos().map(|at| camera.to_world(at));
    if !shell.play.asks_where_to_start {
        return false;
    }
    if response.clicked() || response.ctx.input(|input| input.key_pressed(Key::Escape)) {
        shell.play.asks_where_to_start = false;
        let place = response.interact_pointer_pos().filter(|_| response.clicked());
        place.into_iter().for_each(|at| play_from(shell, camera.to_world(at)));
    }
    true
}

pub fn paint(painter: &Painter, shell: &mut Shell, camera: &Camera) {
    if shell.play.asks_where_to_start {
        shell.hint = "Click where the player is to start. Escape cancels.";
        if let Some(place) = shell.play.pointer_in_level {
            painter.ctx().set_cursor_icon(CursorIcon::Crosshair);
            overlays::readout(painter, camera.to_screen(place), "Play from here");
        }
    }
}

pub fn menu_item(ui: &mut Ui, shell: &mut Shell, place: DVec2) {
    let (icon, label) =
        (widgets::icon_text((Icon::MapPin, theme::colors().good)), "Play From Here");
    let keys = Command::Play(PlayCommand::PlayFromPointer).keys(ui.ctx());
    let button = egui::Button::new((icon, label)).shortcut_text(keys).gap(8.0);
    if ui.add(button).accessible_name(label).clicked() {
        play_from(shell, place);
    }
    ui.separator();
}

fn play_from(shell: &mut Shell, place: DVec2) {
    let started = shell.play_from(place);
    shell.report(started);
    shell.context.request_repaint();
}
