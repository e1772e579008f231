//! What the set says of the chosen tiles: collision, damage, weight, animation and data.

use egui::Ui;
use pyssel::{AnimationFrame, Collision, DVec2, Symbol, Tile, TileId, U16Vec2, Value, dvec2};

use super::palette::{Page, name_of};
use super::{Panel, fields};
use crate::icons::Icon;
use crate::{theme, widgets};

/// With their heights at the left and the right.
const SLOPES: [(&str, f64, f64); 6] = [
    ("Up", 0.0, 1.0),
    ("Down", 1.0, 0.0),
    ("Low Up", 0.0, 0.5),
    ("High Up", 0.5, 1.0),
    ("High Down", 1.0, 0.5),
    ("Low Down", 0.5, 0.0),
];

impl<'a> Panel<'a> {
    /// What every chosen tile has, if they have the same.
    pub(super) fn shared<T: PartialEq>(&self, of: impl Fn(&'a Tile) -> T) -> Option<T> {
        fields::shared(self.dock.palette.chosen.iter().map(|id| of(self.layer.catalog.tile(*id))))
    }

    pub(super) fn tile_form(&mut self, ui: &mut Ui) {
        match self.dock.palette.chosen[..] {
            [] => {
                ui.weak("Click or drag over tiles to paint with them, and to set them up.");
                if self.dock.palette.page != Page::Images {
                    self.terrain_row(ui);
                }
                return;
            }
            [only] if self.dock.palette.page == Page::Images => {
                let name = self.layer.catalog.sheet(only.source).map(name_of);
                fields::heading(ui, &name.unwrap_or_default());
            }
            [only] => fields::heading(ui, &format!("Tile {}, {}", only.atlas.x, only.atlas.y)),
            ref all => fields::heading(ui, &format!("{} Tiles", all.len())),
        }
        // So that half-typed text never carries over to other tiles.
        ui.push_id(self.dock.palette.chosen.clone(), |ui| {
            self.collision(ui);
            self.terrain_row(ui);
            let about = "What touching it takes from a body's health: above 0 it is a hazard.";
            let damage = self.shared(|tile| tile.damage);
            if let Some(new) = fields::row(ui, "Damage", about, |ui| {
                fields::number(ui, "Damage", damage, 0.0..=1e6, 0.05)
            }) {
                self.change_tiles("Set Tile Damage", |_, tile| tile.damage = new);
            }
            let about = "How often it is chosen when scattered, and among a terrain's variants.";
            let weight = self.shared(|tile| tile.weight);
            if let Some(new) = fields::row(ui, "Weight", about, |ui| {
                fields::number(ui, "Weight", weight, 0.0..=1e6, 0.01)
            }) {
                self.change_tiles("Set Tile Weight", |_, tile| tile.weight = new);
            }
            self.picture_row(ui);
            self.data(ui);
            self.look_form(ui);
        });
    }

    fn collision(&mut self, ui: &mut Ui) {
        let (shape, catalog) = (self.shared(|tile| &tile.collision), &self.layer.catalog);
        let kind = self.shared(|tile| std::mem::discriminant(&tile.collision));
        fields::row(ui, "Collision", "What bodies run into.", |ui| {
            for (name, about, new) in [
                ("None", "Bodies pass through.", Collision::None),
                ("Solid", "The whole cell.", Collision::Solid),
                (
                    "Slope",
                    "Ground that rises or falls, fitted to the picture.",
                    Collision::Slope { left: 0.0, right: 1.0 },
                ),
                ("Polygon", "Any shape.", Collision::Polygons(Vec::new())),
            ] {
                let is_on = kind == Some(std::mem::discriminant(&new));
                if fields::option(ui, name, is_on, about) && !is_on {
                    self.change_tiles("Set Tile Collision", |id, tile| {
                        tile.one_way &= new != Collision::None;
                        tile.collision = super::outline::fitted(catalog, id, &new);
                    });
                }
            }
            let is_on = self.shared(|tile| tile.one_way) == Some(true);
            if fields::option(
                ui,
                "One-Way",
                is_on,
                "It holds up what lands on it, and lets all else through.",
            ) {
                self.change_tiles("Set Tile Collision", |_, tile| {
                    tile.one_way = !is_on;
                    if !is_on && tile.collision == Collision::None {
                        tile.collision = Collision::Solid;
                    }
                });
            }
        });
        if kind == Some(std::mem::discriminant(&Collision::Slope { left: 0.0, right: 0.0 })) {
            fields::row(ui, "", "", |ui| {
                for (name, left, right) in SLOPES {
                    let new = Collision::Slope { left, right };
                    if super::outline::slope_button(
                        ui,
                        name,
                        dvec2(left, right),
                        shape == Some(&new),
                    ) {
                        self.change_tiles("Set Tile Slope", |_, tile| tile.collision = new.clone());
                    }
                }
            });
        }
        if let Some(Collision::Polygons(polygons)) = shape {
            self.polygons(ui, polygons);
        }
    }

    fn polygons(&mut self, ui: &mut Ui, polygons: &[Vec<DVec2>]) {
        let (catalog, first) = (&self.layer.catalog, self.dock.palette.chosen[0]);
        let mut new = polygons.to_vec();
        for (index, corners) in polygons.iter().enumerate().rev() {
            fields::row(ui, "", "", |ui| {
                if let Some(changed) = super::outline::edit(ui, catalog, first, corners) {
                    new[index] = changed;
                }
                if polygons.len() > 1 && fields::option(ui, "Remove", false, "Remove this polygon.")
                {
                    new.remove(index);
                }
            });
        }
        let about = "Give the tile another shape as well.";
        if fields::row(ui, "", "", |ui| fields::option(ui, "Add Polygon", false, about))
            && let Collision::Polygons(more) =
                super::outline::fitted(catalog, first, &Collision::Polygons(Vec::new()))
        {
            new.splice(..0, more);
        }
        if new != polygons {
            self.change_tiles("Shape Tile", |_, tile| {
                tile.collision = Collision::Polygons(new.clone())
            });
        }
    }

    /// Several tiles of one sheet can become the frames of the first, or one large tile.
    fn picture_row(&mut self, ui: &mut Ui) {
        let (chosen, catalog) = (self.dock.palette.chosen.clone(), &self.layer.catalog);
        let (first, own) = (chosen[0], catalog.tile(chosen[0]));
        let is_plain =
            |id: &TileId| id.source == first.source && catalog.tile(*id).terrain.is_none();
        let is_block = chosen.len() > 1 && chosen.iter().all(is_plain);
        if !is_block && (chosen.len() > 1 || own.frames.is_empty() && own.span == U16Vec2::ONE) {
            return;
        }
        fields::row(ui, "Picture", "Animation, and tiles larger than the sheet's slices.", |ui| {
            let corner = chosen.iter().fold(first.atlas, |least, id| least.min(id.atlas));
            let last = chosen.iter().fold(first.atlas, |most, id| most.max(id.atlas));
            if is_block
                && fields::option(ui, "Animate", false, "The first tile shows these in turn.")
            {
                let frames = chosen.iter().map(|id| AnimationFrame {
                    source: None,
                    atlas: id.atlas,
                    seconds: 0.15,
                });
                self.dock.palette.choose(self.shell, catalog, vec![first]);
                self.change_tiles("Animate Tile", |_, tile| tile.frames = frames.clone().collect());
            } else if is_block
                && fields::option(ui, "Merge", false, "Make one large tile of these.")
            {
                self.dock.palette.choose(
                    self.shell,
                    catalog,
                    vec![TileId { atlas: corner, ..first }],
                );
                self.change_tiles("Merge Tiles", |_, tile| tile.span = last - corner + 1);
            }
            if let Some(frame) = own.frames.first().filter(|_| !is_block) {
                ui.label(format!("{} frames of", own.frames.len()));
                if let Some(new) =
                    fields::number(ui, "Seconds a Frame", Some(frame.seconds), 0.01..=60.0, 0.005)
                {
                    self.change_tiles("Time Tile", |_, tile| {
                        tile.frames.iter_mut().for_each(|frame| frame.seconds = new);
                    });
                }
                ui.label("s");
                if fields::option(ui, "Still", false, "End its animation.") {
                    self.change_tiles("Still Tile", |_, tile| tile.frames.clear());
                }
            }
            if !is_block
                && own.span != U16Vec2::ONE
                && fields::option(ui, "Split", false, "Make single tiles of it again.")
            {
                self.change_tiles("Split Tile", |_, tile| tile.span = U16Vec2::ONE);
            }
        });
    }

    fn data(&mut self, ui: &mut Ui) {
        let tiles = self.dock.palette.chosen.iter().map(|id| self.layer.catalog.tile(*id));
        let mut names: Vec<_> =
            tiles.flat_map(|tile| tile.data.iter().map(|(name, _)| *name)).collect();
        names.sort_by_key(|name| name.name());
        names.dedup();
        let set = |tile: &mut Tile, name: Symbol, value: Option<Value>| {
            tile.data.retain(|(own, _)| *own != name);
            tile.data.extend(value.map(|value| (name, value)));
            tile.data.sort_by_key(|(name, _)| name.name());
        };
        for name in names {
            let title = widgets::title_case(name.name());
            fields::row(
                ui,
                &title,
                "A number, true, false or text. Scripts read it with cell_data.",
                |ui| {
                    let shown = self.shared(|tile| tile.datum(name.name())).flatten();
                    let typed =
                        fields::text(ui, &title, &shown.map_or("Mixed".into(), as_text), 120.0);
                    let badge = (Icon::X, theme::colors().text_weak);
                    let is_removed =
                        widgets::icon_button(ui, badge, &format!("Remove {title}"), false)
                            .clicked();
                    if typed.is_some() || is_removed {
                        let value = typed.filter(|_| !is_removed).map(|typed| from_text(&typed));
                        self.change_tiles("Set Tile Data", |_, tile| {
                            set(tile, name, value.clone())
                        });
                    }
                },
            );
        }
        let about = "A game's own values. Type a name to add one.";
        let typed = fields::row(ui, "Data", about, |ui| fields::text(ui, "New name", "", 120.0));
        if let Some(name) = typed.filter(|typed| !typed.trim().is_empty()) {
            let name = Symbol::keyword(&name.trim().replace(' ', "-"));
            self.change_tiles("Add Tile Data", |_, tile| {
                set(tile, name, tile.datum(name.name()).cloned().or(Some(Value::True)));
            });
        }
    }
}

fn as_text(value: &Value) -> String {
    match value {
        Value::True => "true".into(),
        Value::Nil => "false".into(),
        Value::String(text) => text.to_string(),
        _ => value.as_real().map_or_else(|| value.to_string(), |number| number.to_string()),
    }
}

fn from_text(text: &str) -> Value {
    match text.trim() {
        "true" => Value::True,
        "false" => Value::Nil,
        word if let Ok(whole) = word.parse() => Value::Integer(whole),
        word if let Some(real) = word.parse().ok().filter(|real: &f64| real.is_finite()) => {
            Value::Double(real)
        }
        _ => Value::String(text.into()),
    }
}
