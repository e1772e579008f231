//! The project's settings, edited on a copy and written to `project.pyssel` by Save.

use egui::{DragValue, Event, RichText, TextEdit, Ui};
use pyssel::{
    Autoload, AutoloadSource, Button, ClassKind, Color, Error, GamepadButton, Gamepads, InputEvent,
    InputMap, MouseButton, Project, ProjectPath, Result, Scaling, StickDirection, Symbol,
    check_name, file, refuse,
};
use strum::IntoEnumIterator;

use super::{Action, Dialog, Outcome, buttons};
use crate::colour_picker::colour_button;
use crate::icons::Icon;
use crate::shell::Shell;
use crate::widgets::{self, title_case};
use crate::{play, theme};

#[derive(Clone, Copy, PartialEq)]
enum Page {
    General,
    InputMap,
    PhysicsLayers,
    Autoloads,
    Export,
}

pub struct ProjectSettings {
    page: Page,
    as_opened: Project,
    project: Project,
    actions: Vec<(String, Vec<Button>)>,
    /// The index of the action that the next key is for.
    listening: Option<usize>,
    /// From when it first listens.
    gamepads: Option<Gamepads>,
    is_typing: bool,
    error: Option<Error>,
    back: Option<Action>,
}

impl Dialog for ProjectSettings {
    fn title(&self) -> &str {
        "Project settings"
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn is_costly_to_lose(&self) -> bool {
        self.project != self.as_opened || self.actions != Self::of(&self.as_opened).actions
    }

    fn unsaved_settings(&self) -> Option<[String; 2]> {
        self.is_costly_to_lose().then(|| [&self.as_opened, &self.edited()].map(file::write_project))
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Outcome {
        self.listen(ui);

        ui.horizontal(|ui| {
            for (page, name) in [
                (Page::General, "General"),
                (Page::InputMap, "Input Map"),
                (Page::PhysicsLayers, "Physics Layers"),
                (Page::Autoloads, "Autoloads"),
                (Page::Export, "Export"),
            ] {
                ui.selectable_value(&mut self.page, page, name);
            }
        });
        ui.separator();
        let height = super::room_for_list(ui, 150.0).min(260.0);
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| match self.page {
                Page::General => self.general(ui, shell),
                Page::InputMap => self.input_map(ui),
                Page::PhysicsLayers => super::layer_names::show(ui, &mut self.project),
                Page::Autoloads => self.autoloads(ui, shell),
                Page::Export => super::export_patterns::show(ui, &mut self.project),
            });
        // Enter or Escape in a field leaves the field, and not the dialog.
        if std::mem::replace(&mut self.is_typing, ui.ctx().text_edit_focused()) {
            for key in [egui::Key::Enter, egui::Key::Escape] {
                ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
            }
        }
        let pressed = buttons(ui, &["Save", "Cancel"]);
        super::show_error(ui, shell, self.error.as_ref());
        if pressed.is_none() && ui.input(|input| input.pointer.any_click()) {
            self.error = None;
        }
        match pressed {
            Some(0) => {
                self.error = self.save(shell.workspace.base_registry()).err();
                if self.error.is_none() {
                    let back = self.back.take();
                    Outcome::Done(Box::new(|shell| {
                        back.into_iter().for_each(|back| back(shell));
                        shell.refresh()
                    }))
                } else {
                    Outcome::StillOpen
                }
            }
            Some(_) => self.back.take().map_or(Outcome::Cancelled, Outcome::Done),
            None => Outcome::StillOpen,
        }
    }
}

impl ProjectSettings {
    pub fn of(project: &Project) -> Self {
        let actions = project
            .input_map
            .actions()
            .into_iter()
            .map(|(name, buttons)| (name.name().into(), buttons))
            .collect();
        Self {
            page: Page::General,
            as_opened: project.clone(),
            project: project.clone(),
            actions,
            listening: None,
            gamepads: None,
            is_typing: false,
            error: None,
            back: None,
        }
    }

    /// `back` leads to the dialog that it was opened from.
    pub(super) fn for_export(self, back: Action) -> Self {
        Self { page: Page::Export, back: Some(back), ..self }
    }

    /// From what [`Dialog::unsaved_settings`] gave.
    pub fn recovered(directory: &std::path::Path, [base, edited]: &[String; 2]) -> Result<Self> {
        let read = |text| {
            let mut project = Project { directory: directory.into(), ..Project::default() };
            file::read_project_text(text, Project::FILE_NAME.as_ref(), &mut project)
                .map(|()| project)
        };
        Ok(Self { as_opened: read(base)?, ..Self::of(&read(edited)?) })
    }

    /// Less the actions, autoloads and patterns that no file could have yet.
    fn edited(&self) -> Project {
        let (mut project, mut names) = (self.project.clone(), std::collections::BTreeSet::new());
        project
            .autoloads
            .retain(|own| check_name(&own.name).is_ok() && names.insert(own.name.clone()));
        project.export_excludes = super::export_patterns::tidied(&project.export_excludes);
        project.input_map.clear();
        for (name, buttons) in self.actions.iter().filter(|(name, _)| !name.trim().is_empty()) {
            buttons
                .iter()
                .for_each(|button| project.input_map.bind(Symbol::keyword(name.trim()), *button));
        }
        project
    }

    fn save(&self, registry: &pyssel::Registry) -> Result<()> {
        for (index, (name, buttons)) in self.actions.iter().enumerate() {
            match name.trim() {
                name if self.actions[..index].iter().any(|(other, _)| other.trim() == name) => {
                    refuse!("two actions are named \"{name}\"")
                }
                "" => refuse!("an action in the input map has no name"),
                name if buttons.is_empty() => {
                    refuse!("the action \"{name}\" has no key; give it one, or remove it")
                }
                _ => {}
            }
        }
        for (index, autoload) in self.project.autoloads.iter().enumerate() {
            check_name(&autoload.name).map_err(|error| error.context("an autoload"))?;
            if self.project.autoloads[..index].iter().any(|other| other.name == autoload.name) {
                refuse!("two autoloads are named \"{}\"", autoload.name);
            }
        }
        super::export_patterns::check(&self.project)?;
        let (name, now) = (
            &self.project.directory.join(Project::FILE_NAME),
            Project::containing(&self.project.directory)?,
        );
        let mut text = file::write_project(&self.edited());
        // What another program has changed meanwhile stays, and a conflict is there to be chosen from.
        if now != self.as_opened {
            let texts = [file::write_project(&self.as_opened), text, file::write_project(&now)];
            let versions = texts.each_ref().map(|text| pyssel_document::Text { text, name });
            text = pyssel_document::merge(versions, registry)?.text;
        }
        file::read_project_text(&text, name, &mut Project::default())?;
        file::replace_file(name, &text)
    }

    fn general(&mut self, ui: &mut Ui, shell: &Shell) {
        let project = &mut self.project;
        egui::Grid::new("general").min_col_width(120.0).spacing([theme::GAP, 8.0]).show(ui, |ui| {
            let mut row = |label: &str, field: &mut dyn FnMut(&mut Ui)| {
                ui.label(label);
                ui.horizontal(field);
                ui.end_row();
            };
            row("Name", &mut |ui| {
                _ = ui
                    .add(TextEdit::singleline(&mut project.name).desired_width(300.0))
                    .accessible_name("Project name")
            });
            row("Main scene", &mut |ui| {
                let shown =
                    project.main_scene.as_ref().map_or("None", ProjectPath::as_str).to_owned();
                let menu = widgets::drop_down("main").width(308.0).selected_text(shown).show_ui(
                    ui,
                    |ui| {
                        for scene in shell.workspace.files().paths().filter(|path| path.is_scene())
                        {
                            ui.selectable_value(
                                &mut project.main_scene,
                                Some(scene.clone()),
                                scene.as_str(),
                            );
                        }
                    },
                );
                menu.response.accessible_name("Choose the main scene");
            });
            row("Window size", &mut |ui| {
                ui.add(DragValue::new(&mut project.window_size.x).range(1..=16_384))
                    .accessible_name("Window width");
                ui.weak("by");
                ui.add(DragValue::new(&mut project.window_size.y).range(1..=16_384))
                    .accessible_name("Window height");
            });
            row("Opens at", &mut |ui| {
                ui.add(DragValue::new(&mut project.window_zoom).range(1..=8).suffix("×"))
                    .accessible_name("Window zoom");
                ui.checkbox(&mut project.fullscreen, "Full screen");
            });
            row("Scaling", &mut |ui| {
                let name = |scaling| match scaling {
                    Scaling::Fit => "Fit, with bars",
                    Scaling::Whole => "By whole numbers, for pixel art",
                    Scaling::Expand => "Fit, and show more in place of bars",
                    Scaling::Stretch => "Stretch out of shape",
                    Scaling::Off => "None: a larger window shows more",
                };
                let menu = widgets::drop_down("scaling").width(308.0);
                let menu = menu.selected_text(name(project.scaling)).show_ui(ui, |ui| {
                    for scaling in Scaling::iter() {
                        ui.selectable_value(&mut project.scaling, scaling, name(scaling));
                    }
                });
                menu.response.accessible_name("Choose the scaling");
            });
            row("Background", &mut |ui| {
                let [r, g, b, _] = project.background.to_bytes();
                let mut bytes = [r, g, b];
                if colour_button(ui, egui::vec2(64.0, 22.0), &mut bytes, "Background colour") {
                    project.background = Color::from_bytes([bytes[0], bytes[1], bytes[2], 255]);
                }
            });
            row("Physics steps", &mut |ui| {
                ui.add(DragValue::new(&mut project.physics_rate).range(1..=1000))
                    .accessible_name("Physics rate");
                ui.weak("a second");
            });
        });
    }

    fn listen(&mut self, ui: &Ui) {
        let from_gamepads = self.gamepads.as_ref().map(Gamepads::take_events).unwrap_or_default();
        let Some(index) = self.listening else { return };
        let context = ui.ctx().clone();
        self.gamepads.get_or_insert_with(|| Gamepads::listen(move || context.request_repaint()));
        if let Some(button) = from_gamepads.iter().find_map(InputEvent::pressed_button) {
            return self.bind(index, button);
        }
        let press = ui.input_mut(|input| {
            let is_press = |event: &Event| matches!(event, Event::Key { pressed: true, .. });
            input.events.iter().position(is_press).map(|at| input.events.remove(at))
        });
        if self.page != Page::InputMap
            || matches!(press, Some(Event::Key { key: egui::Key::Escape, .. }))
        {
            self.listening = None;
        } else if let Some(InputEvent::Button { button, .. }) =
            press.and_then(|event| play::translate(&event, egui::Rect::ZERO, pyssel::UVec2::ONE))
        {
            self.bind(index, button);
        }
    }

    fn bind(&mut self, index: usize, button: Button) {
        let buttons = &mut self.actions[index].1;
        buttons.extend((!buttons.contains(&button)).then_some(button));
        self.listening = None;
    }

    fn input_map(&mut self, ui: &mut Ui) {
        ui.weak("An action is a name that a game asks about, and the keys and buttons that stand for it.");
        let (mut removed, mut bound) = (None, None);
        for (index, (name, buttons)) in self.actions.iter_mut().enumerate() {
            ui.horizontal_wrapped(|ui| {
                removed = removed.or(remove_button(ui, name).then_some(index));
                ui.add(TextEdit::singleline(name).hint_text("jump").desired_width(120.0))
                    .accessible_name(format!("Action {}", index + 1));
                buttons.retain(|button| {
                    let text = label(*button);
                    let chip = ui
                        .button((&text, widgets::icon_text((Icon::X, theme::colors().text_weak))));
                    !chip.accessible_name(format!("Remove {text} from {name}")).clicked()
                });
                if self.listening != Some(index) {
                    let add = widgets::icon_button(
                        ui,
                        (Icon::Plus, theme::colors().text),
                        &format!("Add a key to {name}"),
                        false,
                    );
                    self.listening = add
                        .on_hover_text("Add a key")
                        .clicked()
                        .then_some(index)
                        .or(self.listening);
                    return;
                }
                ui.label(RichText::new("Press a key, or choose").color(theme::colors().accent));
                for (button, text) in [
                    (Button::Mouse(MouseButton::Left), "Left Click"),
                    (Button::Mouse(MouseButton::Right), "Right Click"),
                    (Button::Key(pyssel::Key::Escape), "Escape"),
                ] {
                    bound = bound.or(ui.button(text).clicked().then_some((index, button)));
                }
                bound = bound.or(gamepad_menu(ui).map(|button| (index, button)));
                let badge = (Icon::X, theme::colors().text_weak);
                let cancel = widgets::icon_button(ui, badge, "Add no key", false);
                if cancel.on_hover_text("Cancel  (Escape)").clicked() {
                    self.listening = None;
                }
            });
        }
        bound.into_iter().for_each(|(index, button)| self.bind(index, button));
        if let Some(index) = removed {
            self.actions.remove(index);
            self.listening = None;
        }
        ui.horizontal(|ui| {
            if ui.button("Add Action").clicked() {
                self.actions.push(Default::default());
            }
            ui.add_space(theme::GAP);
            ui.label("Dead zone");
            let dead_zone = DragValue::new(&mut self.project.input_map.dead_zone);
            ui.add(dead_zone.range(0.0..=InputMap::MAX_DEAD_ZONE).speed(0.005).max_decimals(2))
                .accessible_name("Dead zone")
                .on_hover_text("How far a gamepad's stick must lean before that counts, out of 1.");
        });
    }

    fn autoloads(&mut self, ui: &mut Ui, shell: &Shell) {
        ui.weak("An autoload is a node that joins the game before its first scene, and stays through every change of scene.");
        self.project.autoloads.retain_mut(|autoload| {
            let row = ui.horizontal(|ui| {
                let is_removed = remove_button(ui, &autoload.name);
                ui.add(TextEdit::singleline(&mut autoload.name).desired_width(120.0))
                    .accessible_name("Autoload name");
                ui.label(match &autoload.source {
                    AutoloadSource::Scene(path) => path.as_str(),
                    AutoloadSource::Class(class) => class.as_str(),
                });
                !is_removed
            });
            row.inner
        });
        ui.menu_button("Add Autoload", |ui| {
            let scenes = shell.workspace.files().paths().filter(|path| path.is_scene());
            let scenes = scenes
                .map(|path| (path.as_str(), path.stem(), AutoloadSource::Scene(path.clone())));
            let classes = shell.workspace.library().registry().classes().into_iter();
            let classes = classes.filter(|class| {
                class.kind == ClassKind::Node && !class.name.as_str().starts_with("pyssel/")
            });
            let classes = classes.map(|class| {
                (class.name.as_str(), class.name.name(), AutoloadSource::Class(class.name))
            });
            egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                for (label, name, source) in classes.chain(scenes) {
                    self.project.autoloads.extend(
                        ui.button(label).clicked().then(|| Autoload { name: name.into(), source }),
                    );
                }
            });
        });
    }
}

fn label(button: Button) -> String {
    title_case(&match button {
        Button::Key(key) => key.to_string(),
        Button::Mouse(button) => format!("{button}-click"),
        Button::Gamepad(button) => format!("pad-{button}"),
        Button::Stick(direction) => direction.to_string().replace('-', "-stick-"),
    })
}

/// The gamepad's buttons and sticks by name, so that they can be bound with none plugged in.
fn gamepad_menu(ui: &mut Ui) -> Option<Button> {
    let menu = ui.menu_button("Gamepad", |ui| {
        let sticks = StickDirection::iter().map(Button::Stick);
        let choices = GamepadButton::iter().map(Button::Gamepad).chain(sticks);
        let list = egui::ScrollArea::vertical()
            .max_height(300.0)
            .show(ui, |ui| choices.filter(|button| ui.button(label(*button)).clicked()).last());
        list.inner
    });
    if !Gamepads::ARE_READ {
        menu.response.on_hover_text(
            "This build reads no gamepads. On Linux, build it with --features gamepad.",
        );
    }
    menu.inner.flatten()
}

fn remove_button(ui: &mut Ui, name: &str) -> bool {
    let name = format!("Remove {name}");
    widgets::icon_button(ui, (Icon::Trash2, theme::colors().text_weak), &name, false)
        .on_hover_text(name)
        .clicked()
}
