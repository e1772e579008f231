//! The Files dock: the project's folder as a tree.

mod listening;
mod thumbnails;

use egui::Ui;
use pyssel::{ProjectPath, Sound, Texture};
use rustc_hash::FxHashSet;

use self::listening::Listening;
use self::thumbnails::Thumbnails;
use super::DraggedFile;
use crate::commands::Command;
use crate::icons::{self, Icon};
use crate::shell::{Shell, command_button};
use crate::widgets::{self, Row};
use crate::{dialogs, theme};

#[derive(Default)]
pub struct FilesDock {
    /// Each with its closing `/`.
    open_folders: FxHashSet<String>,
    selected: Option<ProjectPath>,
    query: String,
    thumbnails: Thumbnails,
    listening: Option<Listening>,
}

struct Entry {
    depth: usize,
    name: String,
    kind: Kind,
}

enum Kind {
    Folder(String),
    File(ProjectPath),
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
            widgets::search_field(ui, &mut self.query, "Search files");
        });
        let (mut entries, query) = (Vec::new(), self.query.trim().to_lowercase());
        let paths = shell.workspace.files().paths();
        if query.is_empty() {
            self.list_folder(&paths.collect::<Vec<_>>(), "", &mut entries);
        } else {
            let mut found: Vec<_> =
                paths.filter(|path| path.as_str().to_lowercase().contains(&query)).collect();
            found.sort_by_cached_key(|path| {
                ![path.stem(), path.file_name()].iter().any(|name| name.to_lowercase() == query)
            });
            entries.extend(found.into_iter().map(|path| Entry {
                depth: 0,
                name: path.file_name().into(),
                kind: Kind::File(path.clone()),
            }));
            if entries.is_empty() {
                return widgets::empty_state(
                    ui,
                    Icon::Search,
                    "Nothing found",
                    "Try fewer letters.",
                );
            }
        }
        if entries.is_empty() {
            return widgets::empty_state(
                ui,
                Icon::Folder,
                "No files yet",
                "Save a scene, or put images in the project's folder.",
            );
        }
        widgets::row_list(ui, entries.len(), None, |ui, index| match &entries[index].kind {
            Kind::Folder(folder) => self.folder_row(ui, shell, &entries[index], folder),
            Kind::File(path) => self.file_row(ui, shell, &entries[index], path),
        });
    }

    /// `paths` are those under `folder`, in order. Folders come before files.
    fn list_folder(&self, paths: &[&ProjectPath], folder: &str, entries: &mut Vec<Entry>) {
        let depth = folder.matches('/').count();
        let (mut rest, mut files) = (paths, Vec::new());
        while let Some(&first) = rest.first() {
            let Some((name, _)) = first.as_str()[folder.len()..].split_once('/') else {
                files.push(Entry {
                    depth,
                    name: first.file_name().into(),
                    kind: Kind::File(first.clone()),
                });
                rest = &rest[1..];
                continue;
            };
            let inner = format!("{folder}{name}/");
            let within;
            (within, rest) =
                rest.split_at(rest.partition_point(|path| path.as_str().starts_with(&inner)));
            entries.push(Entry { depth, name: name.into(), kind: Kind::Folder(inner.clone()) });
            if self.open_folders.contains(&inner) {
                self.list_folder(within, &inner, entries);
            }
        }
        entries.append(&mut files);
    }

    fn folder_row(&mut self, ui: &mut Ui, shell: &mut Shell, entry: &Entry, folder: &str) {
        let is_open = self.open_folders.contains(folder);
        let badge =
            (if is_open { Icon::FolderOpen } else { Icon::Folder }, theme::colors().text_weak);
        let row = Row {
            depth: entry.depth,
            is_open: Some(is_open),
            ..Row::new(ui.scope_id().with(folder), badge, &entry.name)
        }
        .show(ui);
        if (row.fold_clicked || row.response.clicked()) && !self.open_folders.remove(folder) {
            self.open_folders.insert(folder.into());
        }
        row.response.context_menu(|ui| save_here_item(ui, shell, folder));
    }

    fn file_row(&mut self, ui: &mut Ui, shell: &mut Shell, entry: &Entry, path: &ProjectPath) {
        let library = shell.workspace.library();
        let badge = icons::of_file(path, library.registry());
        let is_image = library.registry().reads_as::<Texture>(path);
        let is_sound = library.registry().reads_as::<Sound>(path);
        let stamp = shell.workspace.files().stamp(path);
        let thumbnail =
            is_image.then(|| self.thumbnails.get(ui.ctx(), library.file(path), stamp)).flatten();
        let shown_badge =
            if thumbnail.is_some() { (badge.0, egui::Color32::TRANSPARENT) } else { badge };
        let row = Row::new(ui.scope_id().with(path), shown_badge, &entry.name);
        let (selected, marks) = (self.selected.as_ref() == Some(path), is_sound.into());
        let row = Row { depth: entry.depth, selected, marks, ..row }.show(ui);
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
        if response.clicked() || response.secondary_clicked() || response.drag_started() {
            self.selected = Some(path.clone());
        }
        if response.double_clicked() && Shell::can_open(path) {
            shell.open(path, None);
        }
        if response.double_clicked() && path.as_str() == pyssel::Project::FILE_NAME {
            shell.queue(Command::ProjectSettings);
        }
        response.dnd_set_drag_payload(DraggedFile(path.clone()));
        if response.dragged() {
            // The keys that follow a drop are meant for where it lands, not for the search.
            ui.memory_mut(egui::Memory::stop_text_input);
            widgets::drag_label(ui, badge, &entry.name);
        }
        response.context_menu(|ui| {
            if Shell::can_open(path) && ui.button("Open").clicked() {
                shell.open(path, None);
            }
            if path.is_scene() && ui.button("Instance in This Scene").clicked() {
                let document = shell.document();
                let added = document.add_instance(document.parent_for_new_node(), path);
                shell.report(added);
            }
            save_here_item(
                ui,
                shell,
                path.as_str().strip_suffix(path.file_name()).unwrap_or_default(),
            );
            if path.as_str() == pyssel::Project::FILE_NAME
                && ui.button("Project Settings…").clicked()
            {
                shell.queue(Command::ProjectSettings);
            }
            if ui.button("Copy Path").clicked() {
                ui.ctx().copy_text(path.to_string());
            }
        });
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

fn save_here_item(ui: &mut Ui, shell: &mut Shell, folder: &str) {
    if ui.button("Save This Scene Here As…").clicked() {
        dialogs::prompt_where_to_save(shell, shell.workspace.active().id(), Some(folder), None);
    }
}
