//! A node's metadata: named values that no class declares.

use egui::Ui;
use pyssel::{Error, Symbol, Type};
use pyssel_document::is_editors_mark;

use super::editors::{Field, blank};
use super::form::Form;
use super::slot::{Slot, Step};
use super::{editing, layout};
use crate::dialogs::{self, Item};
use crate::icons::Icon;
use crate::{theme, widgets};

const TYPES: [(&str, Icon, Type); 6] = [
    ("Text", Icon::Type, Type::String),
    ("Number", Icon::Ruler, Type::Double),
    ("Integer", Icon::Hash, Type::Integer { min: i64::MIN, max: i64::MAX }),
    ("On or Off", Icon::SquareCheck, Type::Bool),
    ("Vector", Icon::Move, Type::Vector),
    ("Colour", Icon::Palette, Type::Color),
];

impl Form<'_> {
    pub fn metadata(&mut self, ui: &mut Ui) {
        let (document, lead) = (self.shell.workspace.active(), self.lead);
        let (mirror, own) = (document.mirror(), document.records()[lead].meta());
        let live = mirror.node(lead).map_or(&[][..], |node| mirror.tree()[node].all_meta());
        let inherited = live
            .iter()
            .map(|(name, _)| (*name, false))
            .filter(|(name, _)| !self.filter.changed_only && document.meta(lead, *name).is_none());
        let all: Vec<_> = inherited.chain(own.iter().map(|(name, _)| (*name, true))).collect();
        let is_shown = |name| self.filter.finds(name) && !is_editors_mark(name);
        let shown: Vec<_> = all.iter().filter(|(name, _)| is_shown(*name)).collect();
        let about = "Named values of your own, which scripts read as metadata.";
        if self.filter.is_on() && shown.is_empty()
            || !self.section(ui, (Icon::Tags, theme::colors().text), "Metadata", about)
        {
            return;
        }
        shown.into_iter().for_each(|&(name, is_own)| self.metadata_row(ui, name, is_own));
        if !self.filter.is_on()
            && let Some(name) = layout::name_adder(ui, "New metadata", "Add Metadata")
        {
            if is_editors_mark(name) {
                let kept = Error::new("names that start with \"edit-\" are the editor's own");
                self.shell.report::<()>(Err(kept));
            } else if all.iter().any(|(other, _)| *other == name) {
                let taken = Error::new(format!("the node has the metadata {name} already"));
                self.shell.report::<()>(Err(taken));
            } else {
                self.add_metadata(name);
            }
        }
    }

    fn metadata_row(&mut self, ui: &mut Ui, name: Symbol, is_own: bool) {
        let slot = Slot::default().then(Step::Meta(name));
        let Some(value) = slot.read(self.shell.document(), self.lead) else { return };
        let (value_type, mixed) = (&Type::Any, Default::default());
        let field = Field { slot: &slot, value_type, hint: None, value: &value, mixed };
        let columns =
            layout::row(ui, &slot, &widgets::title_case(name.name()), is_own, field.height());
        self.editor_with_menu(ui, &columns, &field);
        if is_own && layout::remove_button(ui, columns.button, &format!("Remove {}", slot.name())) {
            editing::revert(self.shell, &slot);
        }
    }

    fn add_metadata(&mut self, name: Symbol) {
        let (lead, color) = (self.lead, theme::colors().text);
        let options = TYPES.map(|(title, icon, value_type)| {
            let item =
                Item { badge: (icon, color), name: title.into(), place: "".into(), about: "" };
            (item, blank(&value_type))
        });
        let title = format!("Choose the type of {}", name.name());
        dialogs::pick(self.shell, title, options.into(), move |shell, value| {
            let added = shell.document().set_meta(lead, name, value);
            shell.report(added);
        });
    }
}
