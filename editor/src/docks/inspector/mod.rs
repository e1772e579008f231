//! The Inspector. It is made from the class's property table, and knows no class by name.

mod arithmetic;
pub(super) mod editing;
mod editors;
mod form;
mod groups;
mod header;
mod layers;
mod layout;
mod lists;
mod metadata;
mod numbers;
mod overrides;
mod picking;
mod references;
mod remote;
mod resources;
mod signals;
pub(super) mod slot;
mod summary;
mod value_menu;

use egui::Ui;

use self::editing::Editing;
use self::form::Form;
use self::header::{Filter, Tab};
use self::picking::Picking;
pub use self::remote::{keep_tuning, name_of_tuning};
use self::summary::Summary;
use crate::icons::Icon;
use crate::shell::Shell;
use crate::{theme, widgets};

#[derive(Default)]
pub struct Inspector {
    tab: Tab,
    filter: Filter,
    summary: Summary,
    editing: Editing,
    picking: Option<Picking>,
    tweak: Option<remote::Tweak>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let had_dialog = shell.dialog.is_some();
        self.contents(ui, shell);
        // The Enter that opened a dialog must not answer it too.
        if !had_dialog && shell.dialog.is_some() {
            ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
        }
    }

    fn contents(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.editing.end_if_over(ui, shell.document());
        self.picking = self.picking.take().and_then(|picking| picking.show(ui, shell));
        if self.picking.is_some() {
            return;
        }
        if let Some(node) = shell.play.remote_node().cloned() {
            return self.remote(ui, shell, &node);
        }
        let document = shell.workspace.active_mut();
        let Some(lead) = document.selection.last() else {
            let advice = "Click a node in the viewport or in the Scene dock to see its properties.";
            return widgets::empty_state(
                ui,
                Icon::MousePointerClick,
                "Nothing is selected",
                advice,
            );
        };
        self.summary.follow(document);
        header::title(ui, document, lead);
        let tab = self.tab.show(ui, document, lead);
        if tab == Tab::Properties {
            self.filter.show(ui);
        }
        // So that a field's half-typed text never carries over to another node.
        let salt = (document.id(), lead, document.selection.ids().len());
        let mut form = Form::new(shell, lead, self);
        egui::ScrollArea::vertical().id_salt(tab).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.push_id(salt, |ui| match tab {
                Tab::Properties => form.properties(ui),
                Tab::Overrides => form.overrides(ui),
                Tab::Signals => form.signals(ui),
                Tab::Groups => form.groups(ui),
            });
            ui.add_space(theme::GAP);
        });
        for (slot, change) in form.changes {
            self.editing.go_on(shell, &slot, &change);
        }
        self.editing.end_if_over(ui, shell.document());
    }
}
