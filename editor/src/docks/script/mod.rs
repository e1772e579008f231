//! The Script tab: the open scripts, with search and the way to an error.

mod code;
mod highlight;
mod indent;
mod search;

use egui::{Align, Id, Layout, Ui};

use self::code::Code;
use self::search::Search;
use crate::commands::Command;
use crate::icons::Icon;
use crate::shell::{Closing, Severity, Shell, command_button};
use crate::tabs::{self, Tab, TabAction};
use crate::{theme, widgets};

#[derive(Default)]
pub struct ScriptDock {
    pub search: Search,
}

impl ScriptDock {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.spacing_mut().item_spacing.y = 0.0;
        toolbar(ui, shell);
        let Some(script) = shell.shown_script() else {
            shell.hint = "";
            let advice = "Double-click a .luau file in Files, or choose File > New Class.";
            return widgets::empty_state(ui, Icon::FileCode, "No script is open", advice);
        };
        let (id, editor) = (script.id(), Id::unique(("script", script.id())));
        let mut found = self.search.show(ui, &script.text, editor);
        let error = shell.error_in(script.path()).cloned();
        let error_line = error.as_ref().and_then(|error| Some(error.place()?.position?.0));
        if let Some(error) = &error
            && error_bar(ui, error_line, &widgets::sentence(error.cause()))
        {
            shell.line_to_show = error_line;
        }
        let line = shell.line_to_show.take();
        let Some(script) = shell.workspace.script_mut(id) else { return };
        if let Some(line) = line {
            found.go_to = Some(code::line_range(&script.text, line));
            ui.memory_mut(|memory| memory.request_focus(editor));
        }
        let was_unsaved = script.is_unsaved();
        Code { id: editor, text: &mut script.text, found, error_line }.show(ui);
        if script.is_unsaved() != was_unsaved {
            ui.ctx().request_repaint();
        }
        shell.hint =
            "Ctrl+S saves the script, and the scene and a running game take it up at once.";
    }
}

fn toolbar(ui: &mut Ui, shell: &mut Shell) {
    widgets::toolbar(ui, |ui| {
        command_button(ui, shell, Command::NewClass);
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_button(ui, shell, Command::OpenOutside);
            command_button(ui, shell, Command::RenameMember);
            command_button(ui, shell, Command::Find);
            ui.separator();
            let scripts = shell.workspace.scripts().iter();
            let tabs: Vec<_> = scripts
                .map(|s| Tab { id: s.id(), path: Some(s.path()), is_unsaved: s.is_unsaved() })
                .collect();
            match tabs::show(ui, &tabs, shell.shown_script().map(|script| script.id())) {
                Some((id, TabAction::Activate)) => shell.script = Some(id),
                Some((id, TabAction::Close)) => shell.close(Closing::File(id)),
                None => {}
            }
        });
    });
}

/// Returns whether it was clicked.
fn error_bar(ui: &mut Ui, line: Option<u32>, cause: &str) -> bool {
    let text = line.map_or(cause.to_owned(), |line| format!("Line {line}: {cause}"));
    let label = (
        widgets::icon_text(Severity::Error.badge()),
        egui::RichText::new(&text).color(theme::colors().error),
        egui::Atom::grow(),
    );
    let button =
        egui::Button::new(label).fill(theme::colors().error_ground).corner_radius(0).truncate();
    let bar =
        ui.add(button.min_size(egui::vec2(ui.available_width(), 28.0))).accessible_name(&text);
    bar.on_hover_text(format!("{text}\nClick to go there.")).clicked()
}
