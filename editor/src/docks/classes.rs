//! The Classes tab: a reference of every class, made from the registry.

use egui::{RichText, Ui};
use pyssel::{Class, Symbol};

use crate::class_reference::{self, Member};
use crate::icons::{self, Icon};
use crate::shell::Shell;
use crate::theme;
use crate::widgets::{self, Row, title_case};

#[derive(Default)]
pub struct ClassesDock {
    query: String,
    shown: Option<Symbol>,
}

impl ClassesDock {
    /// Turns to the selected node's class, if it has one.
    pub fn look_up_selected(&mut self, shell: &Shell) {
        let document = shell.workspace.active();
        let class = document.selection.last().and_then(|id| document.mirror().known_class(id));
        self.shown = class.map(|class| class.name).or(self.shown);
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        shell.hint = "F1 turns to the selected node's class.";
        let mut classes = class_reference::classes(shell.workspace.library().registry());
        let shown = classes
            .iter()
            .find(|class| Some(class.name) == self.shown)
            .or(classes.first())
            .copied();
        egui::Panel::left("class list")
            .exact_size((ui.available_width() * 0.34).clamp(180.0, 320.0))
            .resizable(false)
            .frame(egui::Frame::new())
            .show(ui, |ui| {
                widgets::toolbar(ui, |ui| {
                    _ = widgets::search_field(ui, &mut self.query, "Search classes")
                });
                let query = self.query.trim().to_lowercase().replace([' ', '_'], "-");
                classes.retain(|class| {
                    class.name.name().contains(&query)
                        || class
                            .properties
                            .iter()
                            .any(|p| p.owner == class.name && p.name.name().contains(&query))
                });
                widgets::row_list(ui, classes.len(), None, |ui, index| {
                    let class = classes[index];
                    let depth = if query.is_empty() { class.lineage().count() - 1 } else { 0 };
                    let row = Row::new(
                        ui.scope_id().with(class.name),
                        icons::of_class(class),
                        class.name.name(),
                    );
                    if (Row {
                        depth,
                        selected: shown.is_some_and(|shown| shown.name == class.name),
                        ..row
                    })
                    .show(ui)
                    .response
                    .clicked()
                    {
                        self.shown = Some(class.name);
                        ui.ctx().request_repaint();
                    }
                });
            });
        let Some(class) = shown else { return };
        egui::ScrollArea::vertical().id_salt(class.name).auto_shrink(false).show(ui, |ui| {
            egui::Frame::new()
                .inner_margin(egui::Margin::symmetric(20, 14))
                .show(ui, |ui| self.page(ui, shell, class));
        });
    }

    fn page(&mut self, ui: &mut Ui, shell: &mut Shell, class: &'static Class) {
        ui.style_mut().interaction.selectable_labels = true;
        ui.horizontal(|ui| {
            ui.label(widgets::icon_text(icons::of_class(class)).size(24.0));
            ui.label(
                RichText::new(title_case(class.name.name()))
                    .font(theme::strong(20.0))
                    .color(theme::colors().text_strong),
            );
            if let Some(script) = shell.workspace.script_of(class).cloned()
                && ui
                    .button((
                        widgets::icon_text((Icon::FileCode, theme::colors().text)),
                        script.file_name(),
                    ))
                    .clicked()
            {
                shell.open(&script, None);
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.weak(class.name.as_str());
            for (index, ancestor) in class.lineage().skip(1).enumerate() {
                ui.weak(if index == 0 { "inherits" } else { "‹" });
                if ui.link(ancestor.name.name()).clicked() {
                    self.shown = Some(ancestor.name);
                }
            }
        });
        ui.add_space(theme::GAP);
        ui.label(class.documentation);
        if class.tool {
            ui.weak("A tool class: its nodes run while you edit.");
        }

        for (title, members) in class_reference::sections(class) {
            section(ui, title, members);
        }
    }
}

fn section(ui: &mut Ui, title: &str, members: Vec<Member>) {
    for (index, Member { name, kind, documentation }) in members.into_iter().enumerate() {
        if index == 0 {
            ui.add_space(2.0 * theme::GAP);
            ui.heading(title);
            ui.separator();
        }
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(name).monospace().size(13.0).color(theme::colors().accent));
            ui.weak(kind);
        });
        if !documentation.is_empty() {
            ui.label(documentation);
        }
        ui.add_space(theme::GAP);
    }
}
