//! Making a terrain of a standard layout, and giving the chosen tiles their place in one.

use egui::{Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use pyssel::{
    Cells, Collision, IVec2, Mask, TerrainKind, TerrainLayout, TerrainPart, TileId, U16Vec2,
};

use super::palette::Page;
use super::{Panel, fields};
use crate::commands::Command;
use crate::theme;
use crate::tiles::{Load, TileCommand, paint_fitted};

impl Panel<'_> {
    pub(super) fn terrain_row(&mut self, ui: &mut Ui) {
        let name = self.shared(|tile| tile.terrain.as_ref().map(|part| &part.name)).flatten();
        let terrain = name.and_then(|name| self.layer.catalog.terrain(name));
        fields::row(ui, "Terrain", "Tiles that choose themselves to fit their neighbours.", |ui| {
            if let Some(terrain) = terrain
                && let Some(new) = fields::text(ui, "Terrain name", &terrain.name, 90.0)
            {
                self.rename_terrain(&terrain.name, new.trim());
            }
            ui.menu_button(if name.is_some() { "Change" } else { "Make Terrain" }, |ui| {
                self.terrain_menu(ui);
            });
            let about = "Bring changes to its tiles into what is painted on this layer.";
            if terrain.is_some() && ui.button("Refit").on_hover_text(about).clicked() {
                self.shell.queue(Command::Tile(TileCommand::Refit));
            }
            let missing = terrain.map_or(0, |terrain| terrain.missing_shapes());
            if missing > 0 {
                ui.weak(format!("{missing} shapes lack a tile"))
                    .on_hover_text("Each takes the tile that comes nearest.");
            }
        });
        let part = self.shared(|tile| tile.terrain.as_ref()).flatten();
        if let Some((part, mask)) = part.and_then(|part| Some((part, part.mask?))) {
            let about = "Click where the terrain goes on past this tile.";
            if let Some(mask) =
                fields::row(ui, "Joins At", about, |ui| self.mask(ui, part.kind, mask))
            {
                let part = TerrainPart { mask: Some(mask), ..part.clone() };
                self.change_tiles("Set Tile Terrain", |_, tile| tile.terrain = Some(part.clone()));
            }
        }
    }

    fn terrain_menu(&mut self, ui: &mut Ui) {
        let (catalog, chosen) = (&self.layer.catalog, self.dock.palette.chosen.clone());
        if let Page::Sheet(source) = self.dock.palette.page {
            let own = chosen.iter().filter(|id| id.source == source).map(|id| id.atlas);
            let corner = TileId { source, atlas: own.reduce(U16Vec2::min).unwrap_or_default() };
            ui.weak(format!("From tile {}, {}, laid out as", corner.atlas.x, corner.atlas.y));
            for layout in &TerrainLayout::ALL {
                let last = corner.atlas.saturating_add(layout.size() - 1);
                let fits = catalog.sheet(source).is_some_and(|sheet| sheet.has(last));
                let button = ui.add_enabled(fits, egui::Button::new(layout.name));
                if button.on_hover_ui(|ui| paint_layout(ui, layout)).clicked() {
                    let made = self.shell.workspace.set_up_terrain(catalog, corner, layout);
                    if let Some(name) = self.shell.report(made) {
                        self.shell.load_tile_brush(Load::Terrain(name));
                    }
                }
            }
        }
        if chosen.is_empty() {
            return;
        }
        ui.separator();
        let mut options = Vec::new();
        for terrain in &catalog.terrains {
            let part =
                |mask| Some(TerrainPart { name: terrain.name.clone(), kind: terrain.kind, mask });
            options.push((
                format!("Variant of {}", terrain.name),
                "Chosen for its inside, by weight.",
                part(Some(Mask::ALL)),
            ));
            options.push((
                format!("Joins {}", terrain.name),
                "The terrain runs up to it, as to a slope.",
                part(None),
            ));
        }
        let mut names = (1..).map(|number| format!("terrain {number}"));
        let name = names.find(|name| catalog.terrain(name).is_none()).unwrap_or_default().into();
        let own = TerrainPart { name, kind: TerrainKind::Blob, mask: Some(Mask::ALL) };
        options.push((
            "In Another Layout".into(),
            "Then choose each tile, and mark where it joins.",
            Some(own),
        ));
        options.push(("No Terrain".into(), "Make plain tiles of them.", None));
        for (label, about, part) in options {
            if ui.button(label).on_hover_text(about).clicked() {
                // A variant without its terrain's collision would be a hole, here and there.
                let terrain = part
                    .as_ref()
                    .filter(|part| part.mask.is_some())
                    .and_then(|part| catalog.terrain(&part.name));
                let model =
                    terrain.map(|terrain| catalog.tile(terrain.tile_for(Mask::ALL, IVec2::ZERO)));
                self.change_tiles("Set Tile Terrain", |_, tile| {
                    if let Some(model) = model.filter(|_| tile.collision == Collision::None) {
                        (tile.collision, tile.one_way, tile.damage) =
                            (model.collision.clone(), model.one_way, model.damage);
                    }
                    (tile.terrain, tile.blends) = (part.clone(), Vec::new());
                });
            }
        }
    }

    fn rename_terrain(&mut self, old: &str, new: &str) {
        let catalog = &self.layer.catalog;
        let tiles = catalog.sheets.iter().flat_map(|sheet| {
            let described = sheet.described_tiles().into_iter();
            let own = described.filter(|(_, tile)| tile.terrains().any(|part| *part.name == *old));
            own.map(|(atlas, _)| TileId { source: sheet.id, atlas })
        });
        let tiles: Vec<_> = tiles.collect();
        let is_free = !new.is_empty() && catalog.terrain(new).is_none();
        self.change("Rename Terrain", |workspace| {
            if !is_free {
                pyssel::refuse!("a terrain needs a name of its own");
            }
            workspace.change_tiles(catalog, &tiles, |_, tile| {
                let parts = tile.terrain.iter_mut().chain(&mut tile.blends);
                parts.filter(|part| *part.name == *old).for_each(|part| part.name = new.into());
            })
        });
        if is_free && self.shell.tiles.load == Some(Load::Terrain(old.into())) {
            self.shell.tiles.load = Some(Load::Terrain(new.into()));
        }
    }

    fn mask(&self, ui: &mut Ui, kind: TerrainKind, mask: Mask) -> Option<Mask> {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(66.0), Sense::hover());
        let tile = Cells::from_iter([(IVec2::ZERO, self.dock.palette.chosen[0].into())]);
        paint_fitted(ui.painter(), &self.layer.catalog, &tile, rect);
        let (heeded, colors, mut changed) = (Mask::ALL.reduced(kind), theme::colors(), None);
        for step in Mask::steps().filter(|step| heeded.has(*step) && *step != IVec2::ZERO) {
            let centre = rect.center() + vec2(step.x as f32, step.y as f32) * 22.0;
            let place = egui::Rect::from_center_size(centre, Vec2::splat(20.0));
            let response = ui.interact(place, ui.scope_id().with(step), Sense::CLICK);
            let name = format!("Joins at {}, {}", step.x, step.y);
            response.widget_info(|| {
                WidgetInfo::selected(egui::Role::CheckBox, true, mask.has(step), &name)
            });
            let fill = colors.accent.gamma_multiply(if mask.has(step) { 0.55 } else { 0.0 });
            let edge = if response.hovered() { colors.text_strong } else { colors.border };
            ui.painter().rect(place, 2, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
            if response.clicked() {
                changed = Some(Mask::of(|other| mask.has(other) != (other == step)));
            }
        }
        changed
    }
}

/// A diagram to hold beside one's own sheet.
fn paint_layout(ui: &mut Ui, layout: &TerrainLayout) {
    const SIDE: f32 = 21.0;
    let to_points = |at: U16Vec2| vec2(at.x.into(), at.y.into()) * SIDE;
    let (rect, _) = ui.allocate_exact_size(to_points(layout.size()), Sense::hover());
    for (at, mask) in layout.tiles() {
        let tile = egui::Rect::from_min_size(rect.min + to_points(at), Vec2::splat(SIDE));
        ui.painter().rect_filled(tile.shrink(0.5), 0, theme::colors().field);
        let (reach, side) = match layout.kind {
            TerrainKind::Corners => (SIDE / 4.0, SIDE / 2.0),
            _ => (SIDE / 3.0, SIDE / 3.0),
        };
        for step in Mask::steps().filter(|step| mask.has(*step)) {
            let centre = tile.center() + vec2(step.x as f32, step.y as f32) * reach;
            let part = egui::Rect::from_center_size(centre, Vec2::splat(side));
            ui.painter().rect_filled(part.intersect(tile.shrink(0.5)), 0, theme::colors().good);
        }
    }
}
