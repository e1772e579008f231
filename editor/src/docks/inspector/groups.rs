//! The Groups tab: every group of the scene, ticked if the selection is in it.

use egui::Ui;
use pyssel::Symbol;

use super::form::Form;
use super::summary::Membership;
use super::{editors, layout};
use crate::theme;

impl Form<'_> {
    pub fn groups(&mut self, ui: &mut Ui) {
        let document = self.shell.workspace.active();
        let (groups, count) = (self.summary.groups(document), document.selection.ids().len());
        if let Some(group) = layout::name_adder(ui, "New group", "Add to Group") {
            self.set_in_group(group, true);
        }
        ui.add_space(2.0);
        if groups.is_empty() {
            let text =
                "This scene has no groups yet. A group lets a script find all its nodes at once.";
            layout::note(ui, text, theme::colors().text_weak);
        }
        for Membership { group, members, inherited } in groups {
            let rect = layout::strip(ui);
            let cell = &mut layout::cell(ui, rect, group);
            let mut text = group.as_str().trim_start_matches(':').to_owned();
            let name = format!("In {text}");
            if inherited == count {
                cell.disable();
                text += "  (from the source scene)";
            }
            let is_mixed = members > 0 && members < count;
            if let Some(is_member) = editors::check_box(cell, members > 0, is_mixed, &text, &name) {
                self.set_in_group(group, is_member);
            }
        }
    }

    fn set_in_group(&mut self, group: Symbol, is_member: bool) {
        let label = if is_member { "Add to Group" } else { "Remove from Group" };
        let set = self.shell.document().transact(label, |document| {
            document.selection.ids().to_vec().into_iter().try_for_each(|id| {
                let (mirror, tree) = (document.mirror(), document.mirror().tree());
                let is_in =
                    mirror.node(id).is_some_and(|node| tree[node].groups().contains(&group));
                if is_in == is_member {
                    Ok(())
                } else {
                    document.set_in_group(id, group, is_member)
                }
            })
        });
        self.shell.report(set);
    }
}
