//! The Overrides tab: all that an instance changes, beside its source's values.

use egui::{Ui, vec2};
use pyssel::{ProjectPath, RecordId, Stored};
use pyssel_document::{Document, Holder, Overridden, Override};

use super::editors::Field;
use super::form::Form;
use super::layout;
use super::slot::Slot;
use crate::icons::{self, Icon};
use crate::shell::{Line, Severity, Shell};
use crate::{dialogs, theme, widgets};

impl Form<'_> {
    pub fn overrides(&mut self, ui: &mut Ui) {
        let document = self.shell.workspace.active();
        let Some((instance, source)) = document.instance_of(self.lead) else { return };
        let (source, all) = (source.clone(), document.overrides(instance));
        self.override_buttons(ui, instance, &source, &all);
        if all.is_empty() {
            let text = format!("This instance is just as {} has it.", source.file_name());
            layout::note(ui, &text, theme::colors().text_weak);
        }
        for of_node in all.chunk_by(|a, b| a.record == b.record) {
            let (document, record) = (self.shell.workspace.active(), of_node[0].record);
            let is_orphan = document.mirror().node(record).is_none();
            let badge =
                document.mirror().known_class(record).map_or(icons::unknown(), icons::of_class);
            if layout::section(ui, badge, &document.records()[record].name, "", false) {
                if is_orphan {
                    let text =
                        format!("{} has no such node, so these do nothing.", source.file_name());
                    layout::note(ui, &text, theme::colors().warning);
                }
                of_node.iter().for_each(|&one| self.override_row(ui, one, &source, is_orphan));
            }
        }
    }

    fn override_buttons(
        &mut self,
        ui: &mut Ui,
        id: RecordId,
        source: &ProjectPath,
        all: &[Override],
    ) {
        let (revert, variant) = layout::strip(ui).split_left_right_at_fraction(0.42);
        let revert = layout::button(
            ui,
            revert.with_max_x(revert.right() - 4.0),
            "Revert All",
            all.iter().any(|one| !matches!(one.part, Overridden::Child(_))),
        );
        if revert.on_hover_text("Take the source's values again. Added nodes stay.").clicked() {
            let reverted = self.shell.document().revert_overrides(id);
            self.shell.report(reverted);
        }
        let about = "Make a scene that inherits from the source and has these overrides.";
        if layout::button(ui, variant, "Save as Variant…", true).on_hover_text(about).clicked() {
            let words = [
                "Save as a variant",
                "A path in the project. The new scene takes the overrides, all but the position and references to other nodes here.",
                "Save",
            ];
            let folder = source.as_str().strip_suffix(source.file_name()).unwrap_or_default();
            let suggested = format!("{folder}{}-variant.scene", source.stem());
            dialogs::prompt(self.shell, words, suggested, move |shell, path| {
                let saved = shell.workspace.save_as_variant(id, path);
                tell(
                    shell,
                    saved.map(|path| format!("Saved {path}, and made this an instance of it")),
                );
            });
        }
        ui.add_space(2.0);
    }

    fn override_row(&mut self, ui: &mut Ui, one: Override, source: &ProjectPath, is_orphan: bool) {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 40.0));
        if !ui.is_rect_visible(rect) {
            return;
        }
        let ([title, theirs, ours], colors) =
            (compare(self.shell.document(), one), theme::colors());
        let (rest, revert) = layout::with_side_button(layout::inset(rect).shrink2(vec2(0.0, 9.0)));
        let (text, apply) = layout::with_side_button(rest);
        let (above, below) = (text.translate(vec2(0.0, -9.0)), text.translate(vec2(0.0, 8.0)));
        widgets::paint_text(ui, above, &title, theme::BODY, colors.text);
        let half = below.with_max_x(below.center().x);
        let end = widgets::paint_text(ui, half, &theirs, theme::BODY, colors.text_weak);
        widgets::paint_icon(
            ui,
            egui::pos2(end + 12.0, below.center().y),
            (Icon::ArrowRight, colors.text_weak),
        );
        widgets::paint_text(ui, below.with_min_x(end + 24.0), &ours, theme::BODY, colors.accent);
        let told = format!("{title}: {theirs} in {}, {ours} here", source.file_name());
        let id = ui.scope_id().with(one);
        let response = ui.interact(above.union(below), id, egui::Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &told));
        response.on_hover_text(&told);

        let is_added = matches!(one.part, Overridden::Child(_));
        let button = |rect, badge, verb: &str, about: String| {
            let name = format!("{verb} {title}");
            layout::icon_button_with_id(ui, rect, id.with(verb), badge, &name)
                .on_hover_text(about)
                .clicked()
        };
        let instance = self.shell.workspace.active().instance_of(one.record);
        let is_placement = instance.is_some_and(|(instance, _)| one.is_placement_of(instance));
        let about = format!("Apply to {}", source.file_name());
        if !is_added
            && !is_orphan
            && !is_placement
            && button(apply, (Icon::ArrowUpToLine, colors.text), "Apply", about)
        {
            let applied = self.shell.workspace.apply_override(one);
            tell(
                self.shell,
                applied.map(|()| format!("Applied to {source}, which is open and unsaved")),
            );
        }
        let reverts = match is_added {
            true => {
                button(revert, (Icon::Trash2, colors.text_weak), "Delete", "Delete the node".into())
            }
            false => button(revert, (Icon::RotateCcw, colors.accent), "Revert", "Revert".into()),
        };
        if reverts {
            let reverted = self.shell.document().revert_override(one);
            self.shell.report(reverted);
        }
    }
}

pub fn tell(shell: &mut Shell, outcome: pyssel::Result<String>) {
    if let Some(text) = shell.report(outcome) {
        shell.notice = Some(Line::new(Severity::Info, text));
    }
}

/// What is overridden, its value in the source, and its value here.
fn compare(document: &mut Document, Override { record, part }: Override) -> [String; 3] {
    let spelt = |document: &Document, value: Option<&Stored>| {
        value.map(|value| document.stored_to_text(record, value)).unwrap_or_default()
    };
    match part {
        Overridden::Property(name) => {
            let states = document.inspect(Holder::Node(record)).into_iter();
            let state = states.flat_map(|all| all.properties).find(|s| s.property.name == name);
            let stored = spelt(document, document.records()[record].fields.get(name));
            let title = widgets::title_case(name.name());
            let Some(state) = state else { return [title, "not there".into(), stored] };
            let field = Field {
                slot: &Slot::default(),
                value_type: &state.property.value_type,
                hint: state.property.hint,
                value: &state.value,
                mixed: Default::default(),
            };
            let describe = |value| field.describe_fully(value, document.mirror().tree());
            let ours = if state.problem.is_some() { stored } else { describe(&state.value) };
            [title, describe(&state.default), ours]
        }
        Overridden::Meta(name) => {
            let theirs = document.source_meta(record, name).map(|value| value.to_string());
            let ours = spelt(document, document.meta(record, name));
            [format!("Metadata {}", name.name()), theirs.unwrap_or("none".into()), ours]
        }
        Overridden::Group(group) => {
            [format!("Group {}", group.name()), "not in".into(), "in".into()]
        }
        Overridden::Child(child) => {
            [format!("Node {}", document.records()[child].name), "not there".into(), "added".into()]
        }
    }
}
