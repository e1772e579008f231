//! The layer and its tile set: which ones, the sheets and images in the set, and their slicing.

use egui::Ui;
use pyssel::{
    Declared, ProjectPath, RecordId, Sheet, Texture, TileId, TileMapLayer, TileSet, TileShape,
    Typed, Value,
};
use pyssel_document::{Document, Holder, TileLayer};

use super::palette::{Page, name_of};
use super::{Panel, fields};
use crate::icons::Icon;
use crate::shell::Shell;
use crate::{dialogs, theme, widgets};

fn layers_of(document: &Document) -> Vec<RecordId> {
    let (records, mirror) = (document.records(), document.mirror());
    let is_layer = |id: &RecordId| {
        mirror.node(*id).is_some_and(|node| mirror.tree().get::<TileMapLayer>(node).is_some())
    };
    records.descendants(records.root()).filter(is_layer).collect()
}

/// What the dock shows while no layer is selected.
pub fn offer_layers(ui: &mut Ui, shell: &mut Shell) {
    let advice = "Select a tile map layer to paint it.";
    widgets::empty_state(ui, Icon::Grid3x3, "No tile layer is selected", advice);
    ui.add_space(theme::GAP);
    ui.vertical_centered(|ui| {
        let document = shell.document();
        for id in layers_of(document).into_iter().take(12) {
            if ui.button(format!("Paint {}", document.name_of(id))).clicked() {
                document.selection = [id].into_iter().collect();
            }
        }
        if ui.button("Add a Tile Map Layer").clicked() {
            let added = document.add_node(document.records().root(), TileMapLayer::class());
            shell.report(added);
        }
    });
}

/// An image joins the set, as a sheet if it is large enough to be one. A tile set replaces it.
pub fn add_dropped(shell: &mut Shell, layer: &TileLayer, path: &ProjectPath) {
    let resource = shell.workspace.library().load_resource(path.as_str());
    let Some(resource) = shell.report(resource) else { return };
    if let Some(set) = resource.cast::<TileSet>() {
        return use_set(shell, layer.id, set.to_value());
    }
    let size = resource.cast::<Texture>().map(|texture| texture.read().image.size().as_dvec2());
    let cells = size.unwrap_or_default() / layer.catalog.grid.size;
    let slices = layer.catalog.sheets.is_empty() || cells.max_element() >= 4.0;
    add(shell, layer, std::slice::from_ref(path), slices);
}

fn add(shell: &mut Shell, layer: &TileLayer, images: &[ProjectPath], slices: bool) {
    let added = shell.workspace.add_tile_sources(layer, images, slices);
    shell.report(added);
}

fn use_set(shell: &mut Shell, layer: RecordId, set: Value) {
    let used = shell.document().set_property(Holder::Node(layer), "tile-set", set);
    shell.report(used);
}

fn images_of(shell: &Shell) -> Vec<ProjectPath> {
    let mut kinds = shell.workspace.library().registry().file_types().iter();
    let images = kinds.find(|kind| kind.class.is_a(Texture::class().name));
    let is_image = |path: &&ProjectPath| images.is_some_and(|kind| kind.covers(path));
    shell.workspace.files().paths().filter(is_image).cloned().collect()
}

fn pick_image(
    shell: &mut Shell,
    title: &str,
    then: impl FnOnce(&mut Shell, ProjectPath) + 'static,
) {
    let images = images_of(shell);
    dialogs::pick_file(shell, title.into(), |path| images.contains(path), then);
}

impl Panel<'_> {
    pub(super) fn layer_bar(&mut self, ui: &mut Ui) {
        let (document, text) = (self.shell.workspace.active_mut(), theme::colors().text);
        let width = ui.available_width() - 2.0 * (theme::ROW_HEIGHT + 4.0) - 4.0;
        let list = widgets::drop_down("layer").width(width).truncate();
        let list = list.selected_text(document.name_of(self.layer.id)).show_ui(ui, |ui| {
            for id in layers_of(document) {
                if ui.selectable_label(id == self.layer.id, document.name_of(id)).clicked() {
                    document.selection = [id].into_iter().collect();
                }
            }
        });
        list.response.accessible_name("Layer");
        let button = widgets::icon_button(ui, (Icon::LayersPlus, text), "Add Layer", false);
        if button.on_hover_text("Add a layer with the same tiles").clicked() {
            let added = document.add_tile_layer(self.layer);
            self.shell.report(added);
        }
        let button = widgets::icon_button(ui, (Icon::EllipsisVertical, text), "Tile Set", false);
        egui::Popup::menu(&button.on_hover_text("Tile set")).show(|ui| self.set_menu(ui));
    }

    /// The ways to give a layer its first tiles.
    pub(super) fn offer_tiles(&mut self, ui: &mut Ui) {
        ui.add_space(theme::GAP);
        ui.vertical_centered(|ui| {
            self.add_menu(ui);
            let document = self.shell.workspace.active();
            let others = layers_of(document).into_iter().filter_map(|id| document.tile_layer(id));
            let other = others.into_iter().find(|other| !other.catalog.sheets.is_empty());
            if let Some(other) = other
                && ui.button(format!("Use the Tiles of {}", document.name_of(other.id))).clicked()
            {
                use_set(self.shell, self.layer.id, other.set.to_value());
            }
            self.set_menu(ui);
        });
    }

    pub(super) fn set_menu(&mut self, ui: &mut Ui) {
        let (id, library) = (self.layer.id, self.shell.workspace.library().clone());
        if ui.button("Use a Tile Set File…").clicked() {
            let load = move |path: &ProjectPath| {
                library.load_resource(path.as_str()).ok()?.cast::<TileSet>()
            };
            let is_set =
                |path: &ProjectPath| path.has_extension("resource") && load(path).is_some();
            let load = load.clone();
            dialogs::pick_file(
                self.shell,
                "Choose a tile set".into(),
                is_set,
                move |shell, path| {
                    use_set(shell, id, load(&path).to_value());
                },
            );
        }
        if let Some(set) = self.layer.set.clone().filter(|set| set.path().is_none())
            && ui
                .button("Save Tile Set to File…")
                .on_hover_text("For other levels to use")
                .clicked()
        {
            let words = ["Save the tile set", "Its path in the project", "Save"];
            dialogs::prompt_until_accepted(
                self.shell,
                words,
                "tiles.resource".into(),
                move |shell, path| shell.workspace.save_resource(&set, path).map(drop),
            );
        }
    }

    fn add_menu(&mut self, ui: &mut Ui) {
        let layer = self.layer.clone();
        if ui.button("Add Sheet…").clicked() {
            pick_image(self.shell, "Choose a sheet to slice into tiles", move |shell, path| {
                add(shell, &layer, &[path], true);
            });
        } else if ui.button("Add Image…").clicked() {
            pick_image(self.shell, "Choose an image that is one tile", move |shell, path| {
                add(shell, &layer, &[path], false);
            });
        } else if ui.button("Add Folder of Images…").clicked() {
            pick_image(self.shell, "Choose any image in the folder", move |shell, path| {
                let folder = |path: &ProjectPath| {
                    path.as_str().strip_suffix(path.file_name()).map(str::to_owned)
                };
                let is_used = |path: &ProjectPath| {
                    let textures =
                        layer.catalog.sheets.iter().map(|own| own.source.read().texture.clone());
                    textures.flatten().any(|texture| texture.path() == Some(path))
                };
                let mut images = images_of(shell);
                images.retain(|other| folder(other) == folder(&path) && !is_used(other));
                add(shell, &layer, &images, false);
            });
        }
    }

    pub(super) fn source_bar(&mut self, ui: &mut Ui) {
        let (catalog, text) = (&self.layer.catalog, theme::colors().text);
        let title = |page| match page {
            Page::Sheet(id) => catalog.sheet(id).map(name_of).unwrap_or_default(),
            Page::Images => "Single images".into(),
        };
        ui.add_space(theme::GAP / 2.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let (palette, width) =
                (&mut self.dock.palette, ui.available_width() - 2.0 * (theme::ROW_HEIGHT + 4.0));
            let list = widgets::drop_down("source").width(width).truncate();
            let list = list.selected_text(title(palette.page)).show_ui(ui, |ui| {
                let mut pages: Vec<_> = catalog.sheets.iter().map(Page::of).collect();
                pages.sort_by_key(|page| *page == Page::Images);
                pages.dedup();
                for page in pages {
                    if ui.selectable_label(page == palette.page, title(page)).clicked() {
                        palette.turn_to(page);
                    }
                }
            });
            list.response.accessible_name("Sheet");
            let button = widgets::icon_button(ui, (Icon::ImagePlus, text), "Add Tiles", false);
            egui::Popup::menu(&button.on_hover_text("Add a sheet or images"))
                .show(|ui| self.add_menu(ui));
            let button = widgets::icon_button(
                ui,
                (Icon::Settings2, text),
                "Slicing",
                self.dock.shows_slicing,
            );
            self.dock.shows_slicing ^= button.on_hover_text("Grid and slicing").clicked();
        });
    }

    pub(super) fn slicing(&mut self, ui: &mut Ui) {
        let (catalog, Some(set)) = (&self.layer.catalog, &self.layer.set) else { return };
        let mut changes = Vec::new();
        fields::row(ui, "Grid", "The shape of the layer's cells.", |ui| {
            use TileShape::*;
            for shape in [Square, Isometric, Staggered, Hexagonal] {
                let about = "The Inspector has more, under the layer's Tile Set.";
                if fields::option(ui, &format!("{shape:?}"), shape == catalog.grid.shape, about) {
                    changes.push((&**set, "tile-shape", shape.to_value()));
                }
            }
        });
        let size = fields::row(ui, "Cell Size", "Of the layer's cells, in pixels.", |ui| {
            fields::pair(ui, "Cell Size", catalog.grid.size, 1.0)
        });
        changes.extend(size.map(|size| (&**set, "tile-size", size.to_value())));
        let sheet = match self.dock.palette.page {
            Page::Sheet(id) => catalog.sheet(id),
            Page::Images => {
                self.dock.palette.chosen.first().and_then(|id| catalog.sheet(id.source))
            }
        };
        if let Some(sheet) = sheet {
            let (own, is_sliced) = (sheet.source.read(), Page::of(sheet) != Page::Images);
            for (label, about, name, value, least) in [
                ("Tile Size", "Of the sheet's slices.", "tile-size", sheet.tile_size, 1.0),
                ("Margin", "Pixels before the first column and row.", "margin", own.margin, 0.0),
                (
                    "Spacing",
                    "Pixels between columns and between rows.",
                    "spacing",
                    own.spacing,
                    0.0,
                ),
                ("Offset", "Moves the pictures from their cells.", "offset", own.offset, -16_384.0),
            ] {
                if is_sliced || name == "offset" {
                    let new =
                        fields::row(ui, label, about, |ui| fields::pair(ui, label, value, least));
                    changes.extend(new.map(|new| (&*sheet.source, name, new.to_value())));
                }
            }
            // Until they are told apart, a set's one sheet and its square grid have one size.
            let sizes =
                changes.iter().find(|(_, name, _)| *name == "tile-size").map(|own| own.2.clone());
            let is_tied = catalog.sheets.len() == 1 && own.tile_size == Some(catalog.grid.size);
            if let Some(new) = sizes.filter(|_| is_tied && size.is_none()) {
                changes.push((set, "tile-size", new));
            }
            drop(own);
            fields::row(ui, "", "", |ui| self.source_buttons(ui, sheet));
        }
        for (resource, name, value) in changes {
            self.change("Slice Tiles", |workspace| {
                workspace.set_resource_property(resource, name, value)
            });
        }
        ui.add_space(theme::GAP / 2.0);
    }

    fn source_buttons(&mut self, ui: &mut Ui, sheet: &Sheet) {
        let (source, is_sliced) = (sheet.source.clone(), Page::of(sheet) != Page::Images);
        if fields::option(ui, "Sliced", is_sliced, "Whether it is a sheet of tiles, or one tile.") {
            let size = (!is_sliced).then_some(self.layer.catalog.grid.size);
            self.dock.palette.turn_to(size.map_or(Page::Images, |_| Page::Sheet(sheet.id)));
            self.dock.palette.chosen = vec![TileId::new(sheet.id, 0, 0)];
            self.change("Slice Tiles", |workspace| {
                workspace.set_resource_property(&source, "tile-size", size.to_value())
            });
        }
        if ui.button("Replace…").on_hover_text("Use another image for the same tiles").clicked() {
            pick_image(self.shell, "Choose the new image", move |shell, path| {
                let replaced =
                    shell.workspace.library().load_resource(path.as_str()).and_then(|new| {
                        shell.workspace.set_resource_property(
                            &source,
                            "texture",
                            new.cast::<Texture>().to_value(),
                        )
                    });
                shell.report(replaced);
            });
        }
        if let Some(set) = &self.layer.set
            && ui.button("Remove").on_hover_text("Cells that are painted with it stay").clicked()
        {
            let mut others = set.read().sources.clone();
            others.retain(|other| **other != *sheet.source);
            self.change("Remove Tiles", |workspace| {
                workspace.set_resource_property(set, "sources", others.to_value())
            });
        }
    }
}
