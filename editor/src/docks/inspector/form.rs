//! The selection's properties as rows, grouped by the class that declared them.

use egui::Ui;
use pyssel::{RecordId, Stored, Symbol};
use pyssel_document::{Holder, PropertyState};

use super::editing::{self, Change};
use super::editors::Field;
use super::header::Filter;
use super::picking::Picking;
use super::slot::{Slot, Step};
use super::summary::Summary;
use super::{Inspector, layout};
use crate::icons::{self, Icon};
use crate::shell::Shell;
use crate::{theme, widgets};

/// One frame's drawing of the inspector, and what the user changed in it.
pub struct Form<'a> {
    pub shell: &'a mut Shell,
    /// The node that was selected last. A value that is not mixed is read from it.
    pub lead: RecordId,
    pub filter: &'a Filter,
    pub summary: &'a mut Summary,
    pub picking: &'a mut Option<Picking>,
    pub changes: Vec<(Slot, Change)>,
}

impl<'a> Form<'a> {
    pub fn new(shell: &'a mut Shell, lead: RecordId, inspector: &'a mut Inspector) -> Self {
        let Inspector { filter, summary, picking, .. } = inspector;
        Self { shell, lead, filter, summary, picking, changes: Vec::new() }
    }

    pub fn is_of_one(&self) -> bool {
        self.shell.workspace.active().selection.ids().len() == 1
    }

    /// The node's own class comes first, as its properties are the ones most often tuned.
    pub fn properties(&mut self, ui: &mut Ui) {
        let weak = theme::colors().text_weak;
        let Some(several) = self.summary.several.clone() else {
            let text = "A selected node is not in the live scene, so there is nothing to show.";
            return layout::note(ui, text, weak);
        };
        let (inspection, top, start) = (&several.inspection, Slot::default(), ui.cursor().top());
        for class in inspection.class.lineage() {
            let own = inspection.properties.iter().filter(|own| own.property.owner == class.name);
            let own: Vec<_> = own.filter(|state| self.passes_filter(&top, state)).collect();
            let document = self.shell.workspace.active();
            let (overruled, own): (Vec<_>, Vec<_>) = own
                .into_iter()
                .partition(|state| !state.is_changed && document.is_overruled(state.property.name));
            let title = widgets::title_case(class.name.name());
            if !own.is_empty()
                && self.section(ui, icons::of_class(class), &title, class.documentation)
            {
                if !overruled.is_empty() {
                    layout::note(ui, "In a container, anchors and offsets do nothing.", weak);
                }
                own.into_iter().for_each(|state| self.property(ui, &top, state));
            }
        }
        let about = "The scene has these, and the node's class does not. They are saved until you remove them.";
        let unknown: Vec<_> =
            inspection.unknown.iter().filter(|(name, _)| self.filter.finds(*name)).collect();
        if !unknown.is_empty() && self.section(ui, icons::unknown(), "Kept in the File", about) {
            for (name, value) in unknown {
                self.unknown(ui, &top, Holder::Node(self.lead), *name, value);
            }
        }
        if self.is_of_one() {
            self.metadata(ui);
        }
        if ui.cursor().top() == start {
            let text = match self.filter.is_on() {
                true => "No property passes the filter.",
                false => "These nodes have no property in common.",
            };
            layout::note(ui, text, weak);
        }
    }

    /// Nothing that a filter finds stays folded away.
    pub fn section(&self, ui: &mut Ui, badge: icons::Badge, title: &str, about: &str) -> bool {
        layout::section(ui, badge, title, about, self.filter.is_on())
    }

    pub fn passes_filter(&mut self, within: &Slot, state: &PropertyState) -> bool {
        let slot = within.then(Step::Property(state.property.name));
        let is_named = |step: &Step| matches!(step, Step::Property(n) if self.filter.finds(*n));
        (slot.steps.iter().any(is_named) || self.filter.finds_inside(&state.value))
            && (!self.filter.changed_only || self.is_changed(&slot, state))
    }

    fn is_changed(&mut self, slot: &Slot, state: &PropertyState) -> bool {
        if slot.is_remote {
            return super::remote::is_tuned(self.shell, slot);
        }
        let in_source = slot.in_source(self.shell.document(), self.lead);
        in_source.map_or(state.is_changed, |source| !state.value.matches_default(&source))
            || slot.steps.len() > 1 && self.summary.mixed(slot).any()
    }

    pub fn property(&mut self, ui: &mut Ui, within: &Slot, state: &PropertyState) {
        let property = state.property;
        let slot = within.then(Step::Property(property.name));
        let field = Field {
            slot: &slot,
            value_type: &property.value_type,
            hint: property.hint,
            value: &state.value,
            mixed: self.summary.mixed(&slot),
        };
        let (title, is_changed) =
            (widgets::title_case(property.name.name()), self.is_changed(&slot, state));
        let columns = layout::row(ui, &slot, &title, is_changed, field.height());
        columns.label.clone().on_hover_ui(|ui| {
            ui.label(egui::RichText::new(&title).font(theme::strong(13.0)));
            if !property.documentation.is_empty() {
                ui.label(property.documentation);
            }
            ui.weak(format!("{} is {}.", property.name, property.value_type));
        });
        self.editor_with_menu(ui, &columns, &field);
        if is_changed {
            let badge = (Icon::RotateCcw, theme::colors().accent);
            let button =
                layout::icon_button(ui, columns.button, badge, &format!("Revert {}", slot.name()));
            let in_source = slot.in_source(self.shell.document(), self.lead);
            let about = match self.is_of_one() {
                _ if slot.is_remote => "Revert to what the game had".into(),
                true => format!(
                    "Revert to {}",
                    field.describe(in_source.as_ref().unwrap_or(&state.default))
                ),
                false => "Revert each to its default".into(),
            };
            if button.on_hover_text(about).clicked() {
                editing::revert(self.shell, &slot);
            }
        }
        if let Some(problem) = &state.problem {
            let text = format!("{problem} The file keeps it until you change or revert it.");
            layout::note(ui, &text, theme::colors().warning);
        }
        self.parts(ui, &field);
    }

    pub fn unknown(
        &mut self,
        ui: &mut Ui,
        within: &Slot,
        holder: Holder,
        name: Symbol,
        value: &Stored,
    ) {
        let slot = within.then(Step::Property(name));
        let columns =
            layout::row(ui, &slot, &widgets::title_case(name.name()), false, layout::FIELD_HEIGHT);
        let text = self.shell.workspace.active().stored_to_text(self.lead, value);
        layout::cell(ui, columns.value, &slot).weak(text);
        if layout::remove_button(ui, columns.button, &format!("Remove {}", slot.name())) {
            let reverted = self.shell.document().revert_property(holder, name);
            self.shell.report(reverted);
        }
    }
}
