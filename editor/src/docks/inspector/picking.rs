//! Choosing a node by a click in the viewport or the Scene dock, which only know how to select.

use egui::Ui;
use pyssel::NodeId;
use pyssel_document::{DocumentId, Selection};

use crate::icons::Icon;
use crate::shell::Shell;
use crate::{dialogs, theme, widgets};

type TakeNode = Box<dyn FnOnce(&mut Shell, NodeId)>;

pub struct Picking {
    title: String,
    document: DocumentId,
    revision: u64,
    /// Put aside, so that a click on any node is a change of the selection.
    selection: Selection,
    then: TakeNode,
}

impl Picking {
    pub fn new(
        shell: &mut Shell,
        title: String,
        then: impl FnOnce(&mut Shell, NodeId) + 'static,
    ) -> Self {
        let document = shell.document();
        let selection = std::mem::take(&mut document.selection);
        Self {
            title,
            document: document.id(),
            revision: document.revision(),
            selection,
            then: Box::new(then),
        }
    }

    /// Returns itself while no node has been chosen.
    pub fn show(mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Self> {
        let document = shell.document();
        if document.id() != self.document {
            return None;
        }
        let (is_pressed, mut cancels) =
            ui.input(|input| (input.pointer.any_down(), input.key_pressed(egui::Key::Escape)));
        // A click that slips is still a choice, and moves nothing.
        if let Some(drag) = document.open_gesture().filter(|_| is_pressed) {
            let held = document.selection.clone();
            document.abort(drag);
            (self.revision, document.selection) = (document.revision(), held);
        }
        // An edit or an undo selects nodes too, and that is no choice.
        cancels |= !is_pressed && document.revision() != self.revision;
        let picked = document.selection.last().filter(|_| !is_pressed && !cancels);
        let (picked, mut wants_list) = (picked.and_then(|id| document.mirror().node(id)), false);
        if picked.is_none() {
            let advice = "Click a node in the viewport or in the Scene dock. Escape cancels.";
            widgets::empty_state(ui, Icon::Crosshair, &self.title, advice);
            ui.add_space(theme::GAP);
            ui.vertical_centered(|ui| {
                wants_list = ui.button("Choose from a List…").clicked();
                cancels |= ui.button("Cancel").clicked();
            });
            if !cancels && !wants_list {
                return Some(self);
            }
        }
        document.finish_gesture();
        let kept = self.selection.ids().iter().filter(|&&id| document.records().is_in_scene(id));
        document.selection = kept.copied().collect();
        match picked {
            Some(node) => (self.then)(shell, node),
            None if wants_list => dialogs::pick_node(shell, self.title, self.then),
            None => {}
        }
        None
    }
}
