//! The Files dock: the project's folder as a tree.

mod actions;
mod listening;
mod listing;
mod selecting;
mod thumbnails;

use egui::{Response, Ui};
use pyssel::{ProjectPath, Sound, Texture};
use rustc_hash::FxHashSet;

use self::listening::Listening;
use self::listing::Entry;
use self::selecting::{DraggedEntries, Selection};
use self::thumbnails::Thumbnails;
use super::DraggedFile;
use crate::commands::Command;
use crate::icons::{self, Badge, Icon};
use crate::shell::{Shell, command_button};
use crate::theme;
use crate::widgets::{self, Row, RowResponse};

#[derive(Default)]
pub struct FilesDock {
    open_folders: FxHashSet<ProjectPath>,
    selection: Selection,
    query: String,
    thumbnails: Thumbnails,
    listening: Option<Listening>,
}

impl FilesDock {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some(outcome) = self.listening.as_ref().and_then(Listening::outcome) {
            self.listening = None;
            shell.report(outcome);
        }
        widgets::toolbar(ui, |ui| {
            for command in [Command::NewScene, Command::NewClass] {
                command_button(ui, shell, command);
            }
            let badge = (Icon::FolderPlus, theme::colors().text);
            if widgets::icon_button(ui, badge, "New Folder…", false)
                .on_hover_text("New Folder")
                .clicked()
            {
                let folder = self.selection.last().and_then(|path| actions::folder_at(shell, path));
                actions::new_folder(shell, folder.as_ref());
            }
            widgets::search_field(ui, &mut self.query, "Search files");
        });
        let awaited = self.select_awaited(shell);
        let entries = self.entries(shell.workspace.files());
        let ground = ui.interact(
            ui.available_rect_before_wrap(),
            ui.scope_id().with("ground"),
            egui::Sense::CLICK,
        );
        self.notice_press(shell, &ground);
        ground.context_menu(|ui| actions::folder_items(ui, shell, None));
        if entries.is_empty() {
            let (icon, title, advice) = match self.query.trim() {
                "" => (
                    Icon::Folder,
                    "No files yet",
                    "Save a scene, or put images in the project's folder.",
                ),
                _ => (Icon::Search, "Nothing found", "Try fewer letters."),
            };
            return widgets::empty_state(ui, icon, title, advice);
        }
        let reveal = awaited.and_then(|path| entries.iter().position(|entry| entry.path == path));
        let mut target = ground.contains_pointer().then_some((None, ground.rect));
        widgets::row_list(ui, entries.len(), reveal, |ui, index| {
            let entry = &entries[index];
            let response = if entry.is_folder {
                self.folder_row(ui, shell, entry)
            } else {
                self.file_row(ui, shell, entry)
            };
            self.notice_click(ui, shell, &response, &entries, index);
            response.context_menu(|ui| actions::menu(ui, shell, entry, self.selection.tops()));
            if response.contains_pointer() {
                target = Some((actions::folder_at(shell, &entry.path), response.rect));
            }
        });
        if let Some((folder, rect)) = target.filter(|_| self.query.trim().is_empty()) {
            self.take_drop(ui, shell, folder, rect);
        }
    }

    /// A selection that the keys would not act on is fainter.
    fn row(
        &self,
        ui: &mut Ui,
        shell: &Shell,
        entry: &Entry,
        badge: Badge,
        marks: usize,
    ) -> RowResponse {
        let (is_selected, has_keys) =
            (self.selection.contains(&entry.path), shell.refactoring.files_have_keys);
        if is_selected && !has_keys {
            let rect = egui::Rect::from_min_size(
                ui.cursor().min,
                egui::vec2(ui.available_width(), theme::ROW_HEIGHT),
            );
            ui.painter().rect_filled(
                rect.shrink2(egui::vec2(3.0, 0.0)),
                theme::RADIUS,
                theme::colors().hover,
            );
        }
        let is_open = entry.is_folder.then(|| self.open_folders.contains(&entry.path));
        let row = Row::new(ui.scope_id().with(&entry.path), badge, entry.path.file_name());
        Row { depth: entry.depth, selected: is_selected && has_keys, is_open, marks, ..row }
            .show(ui)
    }

    fn folder_row(&mut self, ui: &mut Ui, shell: &Shell, entry: &Entry) -> Response {
        let icon =
            if self.open_folders.contains(&entry.path) { Icon::FolderOpen } else { Icon::Folder };
        let badge = (icon, theme::colors().text_weak);
        let row = self.row(ui, shell, entry, badge, 0);
        let is_plain = row.response.clicked() && ui.input(|input| input.modifiers.is_none());
        if (row.fold_clicked || is_plain) && !self.open_folders.remove(&entry.path) {
            self.open_folders.insert(entry.path.clone());
        }
        row.response.dnd_set_drag_payload(DraggedEntries);
        self.label_drag(ui, &row.response, badge, entry);
        row.response
    }

    fn label_drag(&self, ui: &Ui, response: &Response, badge: Badge, entry: &Entry) {
        if response.dragged() && egui::DragAndDrop::has_any_payload(ui.ctx()) {
            // The keys that follow a drop are meant for where it lands, not for the search.
            ui.memory_mut(egui::Memory::stop_text_input);
            widgets::drag_label(ui, badge, entry.path.file_name());
        }
    }

    fn file_row(&mut self, ui: &mut Ui, shell: &mut Shell, entry: &Entry) -> Response {
        let path = &entry.path;
        let library = shell.workspace.library();
        let badge = icons::of_file(path, library.registry());
        let is_image = library.registry().reads_as::<Texture>(path);
        let is_sound = library.registry().reads_as::<Sound>(path);
        let stamp = shell.workspace.files().stamp(path);
        let thumbnail = is_image
            .then(|| self.thumbnails.get(ui.ctx(), library.file(path), stamp).cloned())
            .flatten();
        let shown_badge =
            if thumbnail.is_some() { (badge.0, egui::Color32::TRANSPARENT) } else { badge };
        let row = self.row(ui, shell, entry, shown_badge, is_sound.into());
        let aside = match () {
            () if !self.query.trim().is_empty() => {
                path.as_str().strip_suffix(path.file_name()).unwrap_or_default()
            }
            () if shell.workspace.project().main_scene.as_ref() == Some(path) => "main scene",
            () => "",
        };
        widgets::paint_text(
            ui,
            row.text_rect.with_min_x(row.text_end + 8.0),
            aside,
            theme::SMALL,
            theme::colors().text_weak,
        );
        let mut response = row.response;
        if let Some(thumbnail) = thumbnail {
            thumbnail.paint(
                ui,
                egui::Rect::from_center_size(
                    row.text_rect.left_center() - egui::vec2(13.0, 0.0),
                    egui::Vec2::splat(20.0),
                ),
            );
            response = response.on_hover_ui(|ui| {
                let (_, rect) = ui.allocate_space(egui::Vec2::splat(128.0));
                thumbnail.paint(ui, rect);
                ui.weak(format!("{} × {}", thumbnail.size.x, thumbnail.size.y));
            });
        }
        if is_sound {
            self.listen_button(ui, shell, &response, path);
        }
        if response.double_clicked() && Shell::can_open(path) {
            shell.open(path, None);
        }
        if response.double_clicked() && path.as_str() == pyssel::Project::FILE_NAME {
            shell.queue(Command::ProjectSettings);
        }
        response.dnd_set_drag_payload(DraggedFile(path.clone()));
        self.label_drag(ui, &response, badge, entry);
        response
    }

    /// A double click on the row does the same.
    fn listen_button(&mut self, ui: &Ui, shell: &Shell, row: &egui::Response, path: &ProjectPath) {
        let is_heard = self.listening.as_ref().is_some_and(|listening| listening.path == *path);
        let (badge, verb) = match is_heard {
            true => ((Icon::Square, theme::colors().accent), "Stop"),
            false => ((Icon::Play, theme::colors().text_weak), "Listen to"),
        };
        let (place, name) = (Row::mark_rect(row.rect, 0), format!("{verb} {}", path.file_name()));
        let button = widgets::icon_button_at(ui, place, row.id.with("listen"), badge, &name);
        if button.on_hover_text(name).clicked() || row.double_clicked() {
            let file = shell.workspace.library().file(path);
            self.listening = (!is_heard).then(|| Listening::start(ui.ctx(), path.clone(), file));
        }
    }
}
