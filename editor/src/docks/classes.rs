//! The Classes tab: a reference of every class, made from the registry.

use egui::{RichText, Ui};
use pyssel::{Class, Symbol, Type, Value};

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
        let mut classes = shell.workspace.library().registry().classes();
        // Each under its parent.
        classes.sort_by_cached_key(|class| {
            (
                class.kind as u8,
                class
                    .lineage()
                    .map(|c| c.name.name())
                    .collect::<Vec<_>>()
                    .into_iter()
                    .rev()
                    .collect::<Vec<_>>(),
            )
        });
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

        // What it inherits is on its ancestors' pages.
        let fresh = (class.construct)();
        let properties = class.properties.iter().filter(|property| property.owner == class.name);
        section(
            ui,
            "Properties",
            properties.map(|property| {
                let default = match property.get(&*fresh) {
                    Value::Single(number) | Value::Double(number) => number.to_string(),
                    Value::Vector(vector) => format!("({}, {})", vector.x, vector.y),
                    Value::True => "true".into(),
                    Value::Nil if property.value_type == Type::Bool => "false".into(),
                    other => other.to_string(),
                };
                let words = format!("{}; by default {}", property.value_type, default);
                (property.name.name(), words, property.documentation)
            }),
        );
        let signals = &class.signals[class.parent.map_or(0, |parent| parent.signals.len())..];
        section(
            ui,
            "Signals",
            signals.iter().map(|signal| {
                (signal.name.name(), arguments(&signal.arguments), signal.documentation)
            }),
        );
        let methods = &class.methods[class.parent.map_or(0, |parent| parent.methods.len())..];
        section(
            ui,
            "Methods",
            methods.iter().map(|method| {
                (method.name.name(), arguments(&method.arguments), method.documentation)
            }),
        );
    }
}

fn arguments(arguments: &[(&str, Type)]) -> String {
    let each: Vec<_> =
        arguments.iter().map(|(name, value_type)| format!("{name}: {value_type}")).collect();
    format!("({})", each.join("; "))
}

/// Each member with its name, its type in words, and its documentation.
fn section<'a>(
    ui: &mut Ui,
    title: &str,
    members: impl Iterator<Item = (&'a str, String, &'a str)>,
) {
    for (index, (name, kind, documentation)) in members.enumerate() {
        if index == 0 {
            ui.add_space(2.0 * theme::GAP);
            ui.heading(title);
            ui.separator();
        }
        ui.horizontal_wrapped(|ui| {
            ui.label(
                RichText::new(pyssel::script::to_luau(name))
                    .monospace()
                    .size(13.0)
                    .color(theme::colors().accent),
            );
            ui.weak(kind);
        });
        if !documentation.is_empty() {
            ui.label(documentation);
        }
        ui.add_space(theme::GAP);
    }
}
