//! A holder's properties as rows, grouped by the class that declared them.

use egui::Ui;
use pyssel::{Stored, Symbol, Value};
use pyssel_document::{Holder, PropertyState};

use super::editors::Field;
use super::layout;
use super::slot::{Slot, Step};
use crate::icons::{self, Icon};
use crate::shell::Shell;
use crate::{theme, widgets};

/// One frame's drawing of the inspector, and what the user changed in it.
pub struct Form<'a> {
    pub shell: &'a mut Shell,
    pub changes: Vec<(Slot, Value)>,
}

impl<'a> Form<'a> {
    pub fn new(shell: &'a mut Shell) -> Self {
        Self { shell, changes: Vec::new() }
    }

    /// The node's own class comes first, as its properties are the ones most often tuned.
    pub fn holder(&mut self, ui: &mut Ui, slot: &Slot) {
        let Ok(inspection) = self.shell.document().inspect(slot.holder) else {
            return layout::note(
                ui,
                "This node is not in the live scene, so it has nothing to show.",
                theme::colors().text_weak,
            );
        };
        for class in inspection.class.lineage() {
            let mut own = inspection
                .properties
                .iter()
                .filter(|state| state.property.owner == class.name)
                .peekable();
            if own.peek().is_some()
                && layout::section(
                    ui,
                    icons::of_class(class),
                    &widgets::title_case(class.name.name()),
                    class.documentation,
                )
            {
                own.for_each(|state| self.property(ui, slot, Some(slot.holder), state));
            }
        }
        let about = "The scene has these, and the node's class does not. They are saved until you remove them.";
        if !inspection.unknown.is_empty()
            && layout::section(ui, icons::unknown(), "Kept in the File", about)
        {
            inspection
                .unknown
                .iter()
                .for_each(|(name, value)| self.unknown(ui, slot, slot.holder, *name, value));
        }
        if inspection.properties.is_empty() && inspection.unknown.is_empty() {
            layout::note(ui, "This class has no properties.", theme::colors().text_weak);
        }
    }

    /// `holder` keeps the property in this scene, if anything does.
    pub fn property(
        &mut self,
        ui: &mut Ui,
        within: &Slot,
        holder: Option<Holder>,
        state: &PropertyState,
    ) {
        let property = state.property;
        let slot = within.then(Step::Property(property.name));
        let field = Field {
            slot: &slot,
            value_type: &property.value_type,
            hint: property.hint,
            value: &state.value,
        };
        let title = widgets::title_case(property.name.name());
        let columns = layout::row(ui, &slot, &title, state.is_changed, field.height());
        columns.label.on_hover_ui(|ui| {
            ui.label(egui::RichText::new(&title).font(theme::strong(13.0)));
            if !property.documentation.is_empty() {
                ui.label(property.documentation);
            }
            ui.weak(format!("{} is {}.", property.name, property.value_type));
        });
        self.editor(ui, columns.value, &field);
        if state.is_changed {
            let (id, name) =
                (ui.scope_id().with((&slot, "revert")), format!("Revert {}", slot.name()));
            let button = widgets::icon_button_at(
                ui,
                columns.button,
                id,
                (Icon::RotateCcw, theme::colors().accent),
                &name,
            );
            if button
                .on_hover_text(format!("Revert to {}", field.describe(&state.default)))
                .clicked()
            {
                match holder {
                    Some(holder) => self.remove(holder, property.name),
                    None => self.changes.push((slot.clone(), state.default.clone())),
                }
            }
        }
        if let Some(problem) = &state.problem {
            layout::note(
                ui,
                &format!("{problem} The file keeps it until you change or revert it."),
                theme::colors().warning,
            );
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
        let records = self.shell.workspace.active().records();
        let text = match value {
            Value::Ref(pyssel::Link::Node(link)) => {
                format!("the node {}", records.link_path(records.root(), link))
            }
            _ => value.to_string(),
        };
        layout::cell(ui, columns.value, &slot).weak(text);
        let (id, words) =
            (ui.scope_id().with((&slot, "remove")), format!("Remove {}", slot.name()));
        if widgets::icon_button_at(
            ui,
            columns.button,
            id,
            (Icon::Trash2, theme::colors().text_weak),
            &words,
        )
        .on_hover_text(&words)
        .clicked()
        {
            self.remove(holder, name);
        }
    }

    fn remove(&mut self, holder: Holder, name: Symbol) {
        let reverted = self.shell.document().revert_property(holder, name);
        self.shell.report(reverted);
    }
}
