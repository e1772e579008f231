//! The Scene dock: the scene's own nodes as a tree.

mod commands;
mod dropping;
mod marks;
mod outline;

use egui::{Id, Key, Modifiers, Response, Ui};
use pyssel::RecordId;
use pyssel_document::DocumentId;
use rustc_hash::FxHashMap;

pub use self::commands::NodeCommand;
use self::commands::NodeCommand::*;
use self::dropping::DraggedNodes;
use self::outline::{Outline, OutlineRow};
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
}

struct Renaming {
    /// The document, and its outline's revision.
    scene: (DocumentId, u64),
    id: RecordId,
    text: String,
    is_new: bool,
}

impl SceneDock {
    fn rename_selected(&mut self, shell: &mut Shell) {
        let document = shell.workspace.active();
        if let Some(id) = document.selection.last() {
            let text = document.records()[id].name.to_string();
            self.renaming = Some(Renaming {
                scene: (document.id(), document.outline_revision()),
                id,
                text,
                is_new: true,
            });
            shell.dock_to_show = Some(Dock::Scene);
        }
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
        widgets::toolbar(ui, |ui| {
            for command in [AddNode, InstanceScene, Duplicate, Delete] {
                command_button(ui, shell, Node(command));
            }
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
            walk_with_arrows(ui, shell, &mut outline);
        }
        let moved_to = outline.update(shell.workspace.active());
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
        ground.context_menu(|ui| command_menu(ui, shell, &NodeCommand::MENU[..1]));
        let mut first = true;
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
        let (class, marks) = (document.mirror().known_class(row.id), marks::of(shell, row.id));
        let shown = Row {
            depth: row.depth,
            is_open: row.is_open,
            selected: document.selection.contains(row.id),
            dimmed: marks.iter().any(|mark| matches!(mark, marks::Mark::Visible(false))),
            marks: marks.len(),
            ..Row::new(
                Id::unique(("node", row.id)),
                class.map_or(icons::unknown(), icons::of_class),
                &document.records()[row.id].name,
            )
        }
        .show(ui);
        let response = &shown.response;
        if shown.fold_clicked {
            outline.toggle(row.id);
            ui.ctx().request_repaint();
        }
        select(ui, shell, outline, row, response);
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

/// A click selects, Ctrl toggles, and Shift takes the rows between.
fn select(ui: &Ui, shell: &mut Shell, outline: &Outline, row: OutlineRow, response: &Response) {
    let (selection, modifiers) =
        (&mut shell.document().selection, ui.input(|input| input.modifiers));
    let acts_on_selection = response.secondary_clicked() || response.drag_started();
    if response.clicked() && modifiers.command {
        selection.toggle(row.id);
    } else if response.clicked()
        && modifiers.shift
        && let Some((from, to)) =
            selection.last().and_then(|last| outline.index_of(last)).zip(outline.index_of(row.id))
    {
        selection.extend(outline.rows()[from.min(to)..=from.max(to)].iter().map(|row| row.id));
    } else if response.clicked() || acts_on_selection && !selection.contains(row.id) {
        *selection = [row.id].into_iter().collect();
    }
}

fn walk_with_arrows(ui: &Ui, shell: &mut Shell, outline: &mut Outline) {
    let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let [up, down, left, right] =
        [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight].map(pressed);
    let selection = &mut shell.document().selection;
    let Some(index) = selection
        .last()
        .filter(|_| up || down || left || right)
        .and_then(|id| outline.index_of(id))
    else {
        return;
    };
    let row = outline.rows()[index];
    if (left || right) && row.is_open == Some(left) {
        outline.toggle(row.id);
    } else if let Some(next) =
        outline.rows().get((index + usize::from(down)).saturating_sub(usize::from(up)))
    {
        *selection = [next.id].into_iter().collect();
    }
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
    let text = match document.selection.ids().len() {
        1 => document.records()[id].name.to_string(),
        count => format!("{count} nodes"),
    };
    widgets::drag_label(
        ui,
        document.mirror().known_class(id).map_or(icons::unknown(), icons::of_class),
        &text,
    );
}
