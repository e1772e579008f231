//! The Game tab: shows the run, and gives the game the keyboard and the mouse.

mod looking;

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{Align, Align2, Color32, Event, Id, Layout, Rect, Sense, Ui, UiBuilder, vec2};
use pyssel::Gamepads;
use pyssel::Scaling;
use pyssel_replay::{Session, State};

use crate::commands::Command::Play;
use crate::icons::Icon;
use crate::play::PlayCommand::*;
use crate::shell::{Shell, command_button};
use crate::{play, theme, widgets};

#[derive(Default)]
pub struct GameDock {
    had_keyboard: bool,
    /// While a game runs.
    gamepads: Option<Gamepads>,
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
        if std::mem::replace(&mut self.had_keyboard, has_keyboard) && !has_keyboard {
            shell.play.game().into_iter().for_each(Session::release_input);
        }
        self.pass_on_gamepads(shell);
    }

    /// Whichever dock has the keyboard, so one hand can steer while the other tunes.
    fn pass_on_gamepads(&mut self, shell: &mut Shell) {
        let Some(game) = shell.play.game() else { return self.gamepads = None };
        let context = shell.context.clone();
        let listen = || Gamepads::listen(move || context.request_repaint());
        let events = self.gamepads.get_or_insert_with(listen).take_events();
        events.into_iter().for_each(|event| game.push_input(event));
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if shell.play.session.is_none() {
            shell.hint = "";
            let advice = "F5 plays the project, F6 this scene, and Shift+F6 from the pointer.";
            return widgets::empty_state(ui, Icon::Gamepad2, "No game is running", advice);
        }
        toolbar(ui, shell);
        let area = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
        let play = &mut shell.play;
        let Some(session) = play.session.as_mut().filter(|_| area.is_positive()) else { return };
        let (state, project) = (session.state(), &session.sources().project);
        let sense = if state == State::Stopped { Sense::hover() } else { Sense::click_and_drag() };
        let response = ui.interact(area, id(), sense);
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Game picture"));
        // After tuning a value, or with the pointer over it, the game is played without a click.
        let is_free = ui.memory(|memory| memory.focused().is_none())
            && !ui.input(|input| input.pointer.any_down())
            && !egui::Popup::is_any_open(ui.ctx())
            && shell.dialog.is_none();
        let is_in_mind = response.hovered() || session.look.selected.is_some();
        if response.is_pointer_button_down_on() || is_free && is_in_mind && state == State::Playing
        {
            response.request_focus();
        } else if state == State::Stopped {
            response.surrender_focus();
        }

        let size =
            session.sight.shot.as_ref().map_or(project.window_size, |shot| shot.viewport_size);
        let (pixels, space) = (ui.pixels_per_point(), area.size() * ui.pixels_per_point());
        // A run keeps one size, so that it replays the same in a tab of any other.
        let scaling = if project.scaling == Scaling::Whole { Scaling::Whole } else { Scaling::Fit };
        let (_, fitted) =
            pyssel::scale_viewport(scaling, size, pyssel::dvec2(space.x.into(), space.y.into()));
        let [min, max] = [fitted.min, fitted.max]
            .map(|corner| area.min + vec2(corner.x as f32, corner.y as f32) / pixels);
        let picture = looking::Picture { rect: Rect::from_min_max(min, max), size };
        let [r, g, b, _] = project.background.to_bytes();
        shell.backdrop.fill(ui.painter(), picture.rect, Color32::from_rgb(r, g, b));
        if let Some(shot) = &session.sight.shot {
            if !play
                .picture
                .replace(shot.picture.clone())
                .is_some_and(|last| Arc::ptr_eq(&last, &shot.picture))
            {
                play.screen.set_frame(&shot.picture);
            }
            play.screen.paint(ui.painter(), picture.rect);
        }

        let selects = play.selects || matches!(state, State::Paused | State::Watching);
        let has_mouse = !selects && session.look.view.is_none();
        picture.move_camera(ui, &response, session);
        if !has_mouse && picture.pick(ui, &response, session) {
            play.docks_to_show.extend([super::Dock::Remote, super::Dock::Inspector]);
        }
        picture.outline_selected(ui, session);
        if response.has_focus() {
            take_input(ui, session, &picture, has_mouse);
        }
        banner(ui, area, session, response.has_focus());
        if play.is_beside_viewport && !response.hovered() && !response.has_focus() {
            return;
        }
        shell.hint = match state {
            _ if session.look.view.is_some() => {
                "Drag to move the free camera, and turn the wheel to zoom. Click a node to inspect it."
            }
            State::Stopped => "Drag along the timeline to look back. F7 plays on from there.",
            _ if selects => {
                "Click a node to inspect and tune it. Drag along the timeline to rewind."
            }
            _ => "Edits reach the game as you make them. F7 pauses, F9 rewinds and F8 stops.",
        };
    }
}

fn toolbar(ui: &mut Ui, shell: &mut Shell) {
    widgets::toolbar(ui, |ui| {
        for command in [SelectInGame, FreeCamera, ShowShapes] {
            command_button(ui, shell, Play(command));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for command in [MaximiseGame, GameBesideViewport] {
                command_button(ui, shell, Play(command));
            }
        });
        // These are for the game, so it keeps the keyboard.
        if ui.input(|input| input.pointer.any_released()) && ui.rect_contains_pointer(ui.max_rect())
        {
            give_game_keyboard(ui.ctx());
        }
    });
}

fn take_input(ui: &Ui, session: &mut Session, picture: &looking::Picture, has_mouse: bool) {
    let every_key = egui::EventFilter {
        tab: true,
        horizontal_arrows: true,
        vertical_arrows: true,
        escape: true,
    };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), every_key));
    ui.input(|input| {
        let is_over = |position| picture.rect.contains(position) || input.pointer.any_down();
        let own = input.events.iter().filter(|event| match event {
            Event::Key { .. } | Event::Text(_) | Event::Paste(_) => true,
            Event::PointerMoved(position) => has_mouse && is_over(*position),
            _ => has_mouse,
        });
        let events = own.flat_map(|event| {
            play::translate(event, picture.rect, picture.size).into_iter().chain(play::typed(event))
        });
        events.for_each(|event| session.push_input(event));
    });
}

fn banner(ui: &mut Ui, area: Rect, session: &Session, has_keyboard: bool) {
    let colors = theme::colors();
    let (text, color) = match session.state() {
        _ if session.is_hung() => ("The game is not responding. F8 stops it.", colors.error),
        State::Stopped => ("Stopped. F7 plays on from here.", colors.text),
        State::Playing if session.catch_up_progress().is_some() => {
            ("Replaying up to here…", colors.text)
        }
        State::Paused if session.is_rewound() => {
            ("Rewound. F7 plays on from here, and F4 watches the rest.", colors.warning)
        }
        State::Paused => ("Paused. F7 goes on, F9 rewinds and F10 steps a frame.", colors.warning),
        State::Watching => ("Playing back. F7 pauses, and again takes over.", colors.accent),
        State::Playing if !has_keyboard => {
            ("Click here to give the game the keyboard.", colors.text)
        }
        State::Playing => return,
    };
    // In the toolbar, where it hides nothing of the game, if there is room for it there.
    let size =
        ui.painter().layout_no_wrap(text.into(), theme::BODY, color).size() + vec2(24.0, 8.0);
    let drop = if size.x + 200.0 < area.width() { -17.0 } else { 20.0 };
    let rect = Align2::CENTER_CENTER.anchor_size(area.center_top() + vec2(0.0, drop), size);
    ui.painter().rect_filled(rect, 6, colors.chrome);
    let layout = Layout::centered_and_justified(egui::Direction::TopDown);
    let label = egui::Label::new(egui::RichText::new(text).color(color)).extend();
    ui.new_child(UiBuilder::new().max_rect(rect).layout(layout)).add(label);
}
