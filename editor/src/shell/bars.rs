//! The menu bar with the play buttons, and the status line.

use egui::{Align, Button, Layout, Margin, RichText, Ui};

use super::{Severity, Shell};
use crate::commands::Command::{self, *};
use crate::commands::Menu;
use crate::docks::NodeCommand;
use crate::play::PlayCommand::{
    self, NextFrame, Pause, PlayFromPointer, PlayProject, PlayScene, Stop,
};
use crate::viewport::ViewCommand;
use crate::{theme, widgets};

const MENUS: [(&str, Menu); 7] = [
    (
        "File",
        &[
            &[NewScene, NewMenuScene, NewClass, OpenScene, QuickOpen, Import],
            &[Save, SaveAs, SaveAll],
            &[NextScene, PreviousScene, Close, Reopen],
            &[Quit],
        ],
    ),
    (
        "Edit",
        &[&[Undo, Redo], &[Find, RenameMember, Palette], &[Preferences, LightTheme, ResetLayout]],
    ),
    ("Node", NodeCommand::MENU),
    ("View", ViewCommand::MENU),
    (
        "Project",
        &[&[ProjectSettings, Conflicts], &[Export], &[NewProject, OpenProject, RecentProjects]],
    ),
    ("Play", PlayCommand::MENU),
    ("Help", &[&[ClassReference]]),
];

pub fn menu_bar(ui: &mut Ui, shell: &mut Shell) {
    let frame =
        egui::Frame::new().fill(theme::colors().chrome).inner_margin(Margin::symmetric(8, 4));
    egui::Panel::top("menu bar").frame(frame).show_separator_line(false).show(ui, |ui| {
        let bar = ui.available_rect_before_wrap();
        ui.spacing_mut().interact_size.y = theme::ROW_HEIGHT + 2.0;
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for (title, groups) in MENUS {
                ui.menu_button(title, |ui| command_menu(ui, shell, groups));
            }
            let buttons =
                [PlayProject, PlayScene, PlayFromPointer, Pause, NextFrame, Stop].map(Play);
            let width = buttons.len() as f32 * (theme::ROW_HEIGHT + 4.0);
            ui.add_space((bar.center().x - width / 2.0 - ui.cursor().left()).max(0.0));
            for command in buttons {
                command_button(ui, shell, command);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let project = shell.workspace.project();
                let name =
                    egui::Label::new(RichText::new(&project.name).color(theme::colors().text_weak))
                        .truncate();
                ui.add(name).on_hover_text(project.directory.display().to_string());
            });
        });
    });
}

pub fn command_menu(ui: &mut Ui, shell: &mut Shell, groups: &[&[Command]]) {
    // It scrolls only in a window that is too short for it.
    let room = ui.ctx().content_rect().height() - 2.0 * theme::ROW_HEIGHT;
    let area = egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room);
    area.show(ui, |ui| menu_items(ui, shell, groups));
}

fn menu_items(ui: &mut Ui, shell: &mut Shell, groups: &[&[Command]]) {
    ui.set_min_width(230.0);
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *group {
            let description = command.describe();
            let step = match command {
                Undo => shell.workspace.undo_label(),
                Redo => shell.workspace.redo_label(),
                _ => None,
            };
            let label = step
                .map_or(description.label.into(), |step| format!("{} {step}", description.label));
            let keys = command.keys(ui.ctx());
            let button = Button::new((
                widgets::icon_text((description.icon, theme::colors().text_weak)),
                &label,
            ))
            .selected(shell.is_on(command))
            .shortcut_text(keys)
            .gap(8.0);
            let obstacle = shell.obstacle(command);
            let item = ui.add_enabled(obstacle.is_none(), button).accessible_name(label);
            if item.on_disabled_hover_text(obstacle.unwrap_or_default()).clicked() {
                shell.queue(command);
            }
        }
    }
}

/// A toolbar's button for a command, lit while what it starts goes on.
pub fn command_button(ui: &mut Ui, shell: &mut Shell, command: Command) {
    let description = command.describe();
    let is_lit = shell.is_on(command);
    let color = match command {
        Play(PlayProject) => theme::colors().good,
        Play(Stop) if shell.play.is_running() => theme::colors().error,
        _ => theme::colors().text,
    };
    let button = |ui: &mut Ui| {
        widgets::icon_button(ui, (description.icon, color), description.label, is_lit)
    };
    let response = ui.add_enabled(shell.can_run(command), button);
    let hint = |ui: &mut Ui| _ = ui.label(command.hint(ui.ctx()));
    if response.on_hover_ui(hint).on_disabled_hover_ui(hint).clicked() {
        shell.queue(command);
    }
}

pub fn status_bar(ui: &mut Ui, shell: &Shell) {
    let frame =
        egui::Frame::new().fill(theme::colors().chrome).inner_margin(Margin::symmetric(10, 2));
    egui::Panel::bottom("status line").frame(frame).show_separator_line(false).show(ui, |ui| {
        ui.style_mut().override_font_id = Some(theme::SMALL);
        egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| {
                if let Some(line) = &shell.notice {
                    ui.label(widgets::icon_text(line.severity.badge()));
                    ui.colored_label(line.severity.text_color(), &line.text);
                    ui.add_space(12.0);
                }
                ui.weak(shell.hint);
            },
            |ui| {
                for severity in [Severity::Error, Severity::Warning] {
                    let (count, (icon, color)) = (shell.log.count(severity), severity.badge());
                    if count > 0 {
                        ui.colored_label(color, format!("{} {count}", icon.unicode()))
                            .on_hover_text("See the Output dock");
                    }
                }
                match shell.workspace.active().selection.ids().len() {
                    0 => {}
                    count => _ = ui.weak(format!("{count} selected")),
                }
            },
        );
    });
}
