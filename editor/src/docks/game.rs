//! The Game tab: shows the running game, and gives it the keyboard and the mouse.

use egui::emath::GuiRounding;
use egui::{Align2, Color32, Id, Rect, Sense, Ui, vec2};

use crate::icons::Icon;
use crate::shell::Shell;
use crate::{play, theme, widgets};

#[derive(Default)]
pub struct GameDock {
    had_keyboard: bool,
}

fn id() -> Id {
    Id::unique("game picture")
}

pub fn game_has_keyboard(context: &egui::Context) -> bool {
    context.memory(|memory| memory.has_focus(id()))
}

pub fn give_game_keyboard(context: &egui::Context) {
    context.memory_mut(|memory| memory.request_focus(id()));
}

impl GameDock {
    /// Runs even when the tab is hidden, so that no key stays down in a game that cannot hear it rise.
    pub fn notice_focus(&mut self, shell: &mut Shell) {
        let has_keyboard =
            game_has_keyboard(&shell.context) && shell.context.input(|input| input.focused);
        if std::mem::replace(&mut self.had_keyboard, has_keyboard)
            && !has_keyboard
            && let Some(game) = &mut shell.game
        {
            game.release_input();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let area = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
        let Some(game) = &mut shell.game else {
            shell.hint = "";
            return widgets::empty_state(
                ui,
                Icon::Gamepad2,
                "No game is running",
                "F5 plays the project, and F6 this scene.",
            );
        };
        let response = ui.interact(area, id(), Sense::click_and_drag());
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Game picture"));
        if response.is_pointer_button_down_on() {
            response.request_focus();
        }

        let pixels = ui.pixels_per_point();
        let space = area.size() * pixels;
        let fitted =
            pyssel::fit_viewport(game.viewport_size, pyssel::dvec2(space.x.into(), space.y.into()));
        let [min, max] = [fitted.min, fitted.max]
            .map(|corner| area.min + vec2(corner.x as f32, corner.y as f32) / pixels);
        let picture = Rect::from_min_max(min, max);
        let [r, g, b, _] = game.project.background.to_bytes();
        crate::backdrop::fill(ui.painter(), picture, Color32::from_rgb(r, g, b));
        game.screen.paint(ui.painter(), picture);

        let has_keyboard = response.has_focus();
        if has_keyboard {
            let every_key = egui::EventFilter {
                tab: true,
                horizontal_arrows: true,
                vertical_arrows: true,
                escape: true,
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), every_key));
            let size = game.viewport_size;
            ui.input(|input| {
                input
                    .events
                    .iter()
                    .filter_map(|e| play::translate(e, picture, size))
                    .for_each(|e| game.push_input(e))
            });
        }
        let banner = match () {
            () if game.is_hung(ui.input(|input| input.time)) => {
                Some(("The game is not responding. F8 stops it.", theme::colors().error))
            }
            () if game.paused => {
                Some(("Paused. F7 goes on, and F10 steps a frame.", theme::colors().warning))
            }
            () if !has_keyboard => {
                Some(("Click here to give the game the keyboard.", theme::colors().text))
            }
            () => None,
        };
        if let Some((text, color)) = banner {
            let size = ui.painter().layout_no_wrap(text.into(), theme::BODY, color).size()
                + vec2(24.0, 12.0);
            let rect = Align2::CENTER_TOP.anchor_size(area.center_top() + vec2(0.0, 12.0), size);
            ui.painter().rect_filled(rect, 6, theme::colors().chrome);
            ui.put(rect, egui::Label::new(egui::RichText::new(text).color(color)).extend());
        }
        shell.hint = "Playing the scenes as they are here, saved or not. F7 pauses and F8 stops.";
    }
}
