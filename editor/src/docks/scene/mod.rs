//! The Scene dock: the scene's own nodes as a tree.

mod bulk_rename;
mod clipboard;
mod commands;
mod dropping;
mod filter;
mod marks;
mod outline;
mod questions;
mod selecting;

use egui::{Id, Key, Ui};
use pyssel::RecordId;
use pyssel_document::{Cut, Document, DocumentId};
use rustc_hash::FxHashMap;

use self::commands::NodeCommand::*;
pub use self::commands::{NodeCommand, cleared_references};
use self::dropping::DraggedNodes;
use self::outline::Outline;
use super::Dock;
use crate::commands::Command::Node;
use crate::shell::{Shell, command_button, command_menu};
use crate::widgets::{self, Row};
use crate::{icons, theme};

#[derive(Default)]
pub struct SceneDock {
    outlines: FxHashMap<DocumentId, Outline>,
    renaming: Option<Renaming>,
    /// The last press was in this dock, so the arrow keys walk its rows.
    has_arrows: bool,
    filter: String,
    /// What the system's clipboard gave for the Paste that is about to run.
    pasted: Option<String>,
    awaits_paste: bool,
    last_cut: Option<Cut>,
    /// The node that the last paste left selected. Pasting again goes beside it, not into it.
    last_pasted: Option<(DocumentId, u64, Option<RecordId>)>,
}

struct Renaming {
    /// The document, and its outline's revision.
    scene: (DocumentId, u64),
    id: RecordId,
    text: String,
    is_new: bool,
}

impl SceneDock {
    fn rename_selected(&mut self, shell: &mut Shell) -> pyssel::Result<()> {
        let document = shell.workspace.active();
        if let Some(id) = document.selection.last() {
            document.check_own(id, "renamed")?;
            let text = document.records()[id].name.to_string();
            self.renaming = Some(Renaming {
                scene: (document.id(), document.outline_revision()),
                id,
                text,
                is_new: true,
            });
            shell.dock_to_show = Some(Dock::Scene);
        }
        Ok(())
    }

    pub fn finish_renaming(&mut self, shell: &mut Shell) {
        let document = shell.workspace.active_mut();
        let is_current =
            |renaming: &Renaming| renaming.scene == (document.id(), document.outline_revision());
        if let Some(renaming) = self.renaming.take().filter(is_current) {
            let renamed = document.rename(renaming.id, renaming.text.trim());
            shell.report(renamed);
            shell.context.request_repaint();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if ui.input(|input| input.pointer.any_pressed()) {
            self.has_arrows = ui.rect_contains_pointer(ui.max_rect());
        }
        let mut takes_matches = false;
        widgets::toolbar(ui, |ui| {
            for command in [AddNode, InstanceScene] {
                command_button(ui, shell, Node(command));
            }
            takes_matches = filter::field(ui, &mut self.filter);
        });
        self.outlines.retain(|id, _| shell.workspace.document(*id).is_some());
        let document = shell.workspace.active().id();
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.renaming = None;
        }
        let mut outline = self.outlines.remove(&document).unwrap_or_default();
        if self.has_arrows
            && shell.dialog.is_none()
            && ui.memory(|memory| memory.focused().is_none())
        {
            selecting::walk_with_arrows(ui, shell, &mut outline);
        }
        let moved_to = outline.update(shell.workspace.active(), &self.filter);
        if takes_matches && !self.filter.trim().is_empty() {
            let matches = outline.rows().iter().filter(|row| row.is_match);
            shell.document().selection = matches.map(|row| row.id).collect();
        }
        if outline.rows().is_empty() {
            widgets::empty_state(ui, icons::Icon::Search, "No node matches", filter::ADVICE);
        }
        let renamed = self
            .renaming
            .as_ref()
            .filter(|renaming| renaming.is_new)
            .and_then(|r| outline.index_of(r.id));

        let ground = ui.interact(
            ui.available_rect_before_wrap(),
            ui.scope_id().with("ground"),
            egui::Sense::CLICK,
        );
        if ground.clicked() || ground.secondary_clicked() {
            shell.document().selection = Default::default();
        }
        ground.context_menu(|ui| command_menu(ui, shell, NodeCommand::GROUND_MENU));
        let rows_height = outline.rows().len() as f32 * theme::ROW_HEIGHT;
        dropping::offer_ground(ui, shell, ground.rect.with_min_y(ground.rect.top() + rows_height));
        let mut first = true;
        // Each scene keeps its own place in the list.
        let ui = &mut ui.new_child(egui::UiBuilder::new().id_salt(document));
        widgets::row_list(ui, outline.rows().len(), moved_to.or(renamed), |ui, index| {
            if std::mem::take(&mut first) {
                dropping::scroll_at_edges(ui);
            }
            // A mark may have opened another scene, whose records these rows do not name.
            if shell.workspace.active().id() == document {
                self.row(ui, shell, &mut outline, index);
            }
        });
        self.outlines.insert(document, outline);
        // Here, as the field loses the keyboard by being scrolled out of sight too.
        if !ui.memory(|memory| memory.has_focus(name_field_id()))
            && self.renaming.as_ref().is_some_and(|r| !r.is_new)
        {
            self.finish_renaming(shell);
        }
        show_dragged(ui, shell);
    }

    fn row(&mut self, ui: &mut Ui, shell: &mut Shell, outline: &mut Outline, index: usize) {
        let row = outline.rows()[index];
        let document = shell.workspace.active();
        let (class, mut marks) = (document.mirror().known_class(row.id), marks::of(shell, row.id));
        marks::fit(&mut marks, ui.available_width() - row.depth as f32 * theme::INDENT);
        let shown = Row {
            depth: row.depth,
            is_open: row.is_open,
            selected: document.selection.contains(row.id),
            dimmed: !row.is_match
                || marks.iter().any(|mark| matches!(mark, marks::Mark::Visible(false))),
            marks: marks.len(),
            is_borrowed: document.is_inner(row.id),
            ..Row::new(
                Id::unique(("node", row.id)),
                class.map_or(icons::unknown(), icons::of_class),
                document.name_of(row.id),
            )
        }
        .show(ui);
        let response = &shown.response;
        if shown.fold_clicked {
            match ui.input(|input| input.modifiers.shift) {
                true => outline.toggle_branch(document, row.id),
                false => outline.toggle(row.id),
            }
            ui.ctx().request_repaint();
        }
        selecting::click(ui, shell, outline, row, response);
        if response.double_clicked() {
            shell.queue(Node(Rename));
        }
        if row.depth > 0 && response.drag_started_by(egui::PointerButton::Primary) {
            egui::DragAndDrop::set_payload(ui.ctx(), DraggedNodes);
        }
        dropping::offer(ui, shell, row, response, shown.text_rect.left() - 22.0);
        response.context_menu(|ui| command_menu(ui, shell, NodeCommand::MENU));
        self.rename_field(
            ui,
            row.id,
            shown.text_rect.with_max_x(response.rect.right() - theme::GAP),
        );
        if self.renaming.as_ref().is_none_or(|renaming| renaming.id != row.id) {
            marks::show(ui, shell, row.id, &marks, response);
        }
    }

    fn rename_field(&mut self, ui: &mut Ui, id: RecordId, rect: egui::Rect) {
        let Some(renaming) = self.renaming.as_mut().filter(|renaming| renaming.id == id) else {
            return;
        };
        let field_id = name_field_id();
        if std::mem::take(&mut renaming.is_new) {
            widgets::select_text(ui.ctx(), field_id, 0..renaming.text.chars().count());
            ui.memory_mut(|memory| memory.request_focus(field_id));
        }
        let field = egui::TextEdit::singleline(&mut renaming.text)
            .id(field_id)
            .align(egui::Align2::LEFT_CENTER);
        ui.place(rect.translate(egui::vec2(-4.0, 0.0)), field).accessible_name("Node name");
    }
}

fn name_field_id() -> Id {
    Id::unique("node name")
}

/// The selected node's name, or how many there are.
fn selection_in_words(document: &Document) -> String {
    document.nodes_in_words(document.selection.ids())
}

fn show_dragged(ui: &Ui, shell: &Shell) {
    let document = shell.workspace.active();
    let Some(id) = document
        .selection
        .last()
        .filter(|_| egui::DragAndDrop::has_payload_of_type::<DraggedNodes>(ui.ctx()))
    else {
        return;
    };
    widgets::drag_label(
        ui,
        document.mirror().known_class(id).map_or(icons::unknown(), icons::of_class),
        &selection_in_words(document),
    );
}
