//! A sheet, or the set's single images, to choose tiles from.

use egui::{Color32, Pos2, Response, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use pyssel::{Catalog, Cell, Cells, DVec2, IVec2, Rect, Sheet, TileId, U16Vec2, dvec2, ivec2};
use pyssel_document::{CellBox, TileStamp};

use crate::icons::Icon;
use crate::image_textures::texture_of;
use crate::shell::Shell;
use crate::tiles::{Load, on_screen, paint_fitted};
use crate::{theme, widgets};

const IMAGE_SIDE: f32 = 52.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Page {
    Sheet(u16),
    /// Every source that is one tile.
    #[default]
    Images,
}

#[derive(Default)]
pub struct Palette {
    pub page: Page,
    pub chosen: Vec<TileId>,
    /// `None` fits the dock's width.
    zoom: Option<f32>,
    /// Where a drag began, and what was chosen before it.
    drag: Option<(U16Vec2, Vec<TileId>)>,
    /// As of the last frame, to notice a pick in the viewport and a new source.
    load: Option<Load>,
    sheets: Vec<u16>,
}

impl Page {
    pub fn of(sheet: &Sheet) -> Self {
        if sheet.source.read().tile_size.is_some() { Self::Sheet(sheet.id) } else { Self::Images }
    }
}

impl Palette {
    pub fn follow(&mut self, catalog: &Catalog, shell: &Shell) {
        let ids: Vec<_> = catalog.sheets.iter().map(|sheet| sheet.id).collect();
        let added = catalog.sheets.get(self.sheets.len()).filter(|_| ids.starts_with(&self.sheets));
        let shown = catalog.sheets.iter().find(|sheet| Page::of(sheet) == self.page);
        let page = added.or(shown).or(catalog.sheets.first()).map(Page::of).unwrap_or_default();
        self.turn_to(page);
        self.sheets = ids;
        self.chosen.retain(|id| catalog.sheet(id.source).is_some_and(|sheet| sheet.has(id.atlas)));
        if self.load != shell.tiles.load {
            self.load = shell.tiles.load.clone();
            let tiles = match &self.load {
                Some(Load::Stamp(stamp)) => {
                    stamp.cells().iter().map(|(_, cell)| cell.tile).collect()
                }
                Some(Load::Terrain(name)) => {
                    catalog.terrain(name).iter().flat_map(|terrain| terrain.tiles()).collect()
                }
                None => Vec::new(),
            };
            self.choose_quietly(catalog, tiles);
        }
    }

    /// The form must never change tiles that are out of sight.
    pub fn turn_to(&mut self, page: Page) {
        if std::mem::replace(&mut self.page, page) != page {
            (self.zoom, self.chosen) = (None, Vec::new());
        }
    }

    /// Chooses tiles and shows them, but leaves the brush as it is.
    pub fn choose_quietly(&mut self, catalog: &Catalog, mut tiles: Vec<TileId>) {
        tiles.sort_unstable_by_key(|id| (id.source, id.atlas.y, id.atlas.x));
        tiles.dedup();
        let page = tiles.first().and_then(|id| catalog.sheet(id.source)).map(Page::of);
        self.turn_to(page.unwrap_or(self.page));
        self.chosen = tiles;
    }

    /// The tiles lie in the brush as they do in their sheet, and single images in a row.
    pub fn choose(&mut self, shell: &mut Shell, catalog: &Catalog, tiles: Vec<TileId>) {
        self.choose_quietly(catalog, tiles);
        let is_sheet = self.page != Page::Images;
        let cells = (0..).zip(&self.chosen).map(|(index, &tile)| {
            (if is_sheet { tile.atlas.as_ivec2() } else { ivec2(index, 0) }, Cell::from(tile))
        });
        let cells: Cells = cells.collect();
        if !cells.is_empty() {
            shell.load_tile_brush(Load::Stamp(TileStamp::new(&catalog.grid, &cells)));
            self.load = shell.tiles.load.clone();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, catalog: &Catalog, height: f32) {
        let sheet = if let Page::Sheet(id) = self.page { catalog.sheet(id) } else { None };
        let width = ui.available_width();
        let area = egui::ScrollArea::new([sheet.is_some(), true]).id_salt("palette");
        let by_wheel = egui::scroll_area::ScrollSource::MOUSE_WHEEL
            | egui::scroll_area::ScrollSource::SCROLL_BAR;
        area.max_height(height).auto_shrink([false, true]).scroll_source(by_wheel).show(ui, |ui| {
            match sheet {
                Some(sheet) => self.sheet(ui, shell, catalog, sheet, width),
                None => self.images(ui, shell, catalog),
            }
        });
    }

    fn images(&mut self, ui: &mut Ui, shell: &mut Shell, catalog: &Catalog) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            for sheet in catalog.sheets.iter().filter(|sheet| Page::of(sheet) == Page::Images) {
                let (rect, response) =
                    ui.allocate_exact_size(Vec2::splat(IMAGE_SIDE), Sense::CLICK);
                if !ui.is_rect_visible(rect) {
                    continue;
                }
                let (tile, name) = (TileId::new(sheet.id, 0, 0), name_of(sheet));
                let is_chosen = self.chosen.contains(&tile);
                response.widget_info(|| {
                    WidgetInfo::selected(egui::Role::Button, true, is_chosen, &name)
                });
                ui.painter().rect_filled(rect, theme::RADIUS, theme::colors().field);
                let cells = Cells::from_iter([(IVec2::ZERO, tile.into())]);
                paint_fitted(ui.painter(), catalog, &cells, rect.shrink(4.0));
                if is_chosen {
                    let edge = Stroke::new(2.0, theme::colors().accent);
                    ui.painter().rect_stroke(rect, theme::RADIUS, edge, StrokeKind::Inside);
                }
                if response.on_hover_text(name).clicked() {
                    let mut tiles = self.kept(ui);
                    tiles.retain(|other| *other != tile);
                    tiles.extend((!is_chosen || tiles.is_empty()).then_some(tile));
                    self.choose(shell, catalog, tiles);
                }
            }
        });
    }

    /// What stays chosen through a click: with Shift or Ctrl, all.
    fn kept(&self, ui: &Ui) -> Vec<TileId> {
        let adds = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        if adds { self.chosen.clone() } else { Vec::new() }
    }

    fn sheet(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        catalog: &Catalog,
        sheet: &Sheet,
        width: f32,
    ) {
        let Some(image) = &sheet.image else {
            ui.weak("This source has no image.");
            return;
        };
        let size = image.size().as_dvec2();
        // Tiles that are too small to aim at are worth a scroll bar.
        let least = 18.0 / sheet.tile_size.max_element() as f32;
        let fit = (width / size.x as f32).min(least * 3.0).max(least);
        let zoom = self.zoom.unwrap_or(fit);
        let (rect, response) = ui.allocate_exact_size(
            vec2(size.x as f32, size.y as f32) * zoom,
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Tile palette"));
        let pinch = ui.input(egui::InputState::zoom_delta);
        if response.hovered() && pinch != 1.0 {
            self.zoom = Some((zoom * pinch).clamp(fit.min(width / size.x as f32), 16.0));
        }
        let to_screen = on_screen(Rect::from_corners(DVec2::ZERO, size), rect);
        let atlas_at = |pointer: Pos2| {
            let pixel = (pointer - rect.min) / zoom;
            let steps = (dvec2(pixel.x.into(), pixel.y.into()) - sheet.margin
                + sheet.spacing / 2.0)
                / (sheet.tile_size + sheet.spacing);
            steps.as_u16vec2().min(sheet.count.saturating_sub(U16Vec2::ONE))
        };
        self.follow_pointer(&response, shell, catalog, sheet, atlas_at);

        let (painter, colors) = (ui.painter(), theme::colors());
        painter.rect_filled(rect, 0, colors.field);
        let whole = egui::Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0));
        painter.image(texture_of(ui.ctx(), image), rect, whole, Color32::WHITE);
        let place = |atlas| {
            let region = sheet.region(atlas, sheet.tile(atlas).span);
            egui::Rect::from_min_max(to_screen(region.min), to_screen(region.max))
        };
        let (first, last) = (atlas_at(ui.clip_rect().min), atlas_at(ui.clip_rect().max));
        let in_view =
            CellBox::between(first.as_ivec2(), last.as_ivec2()).places().unwrap_or_default();
        let in_view = in_view.into_iter().map(|at| at.as_u16vec2());
        let large = large_tiles(sheet);
        for atlas in in_view.filter(|&at| sheet.has(at) && owner(&large, at) == at) {
            let edge = Stroke::new(0.5, colors.text_weak.gamma_multiply(0.35));
            painter.rect_stroke(place(atlas), 0, edge, StrokeKind::Inside);
            paint_marks(ui, catalog, TileId { source: sheet.id, atlas }, place(atlas));
        }
        let chosen: rustc_hash::FxHashSet<_> = self
            .chosen
            .iter()
            .filter(|id| id.source == sheet.id)
            .map(|id| id.atlas.as_ivec2())
            .collect();
        let mut edges = Vec::new();
        for &at in &chosen {
            // Only the outside of a block, so that its tiles can still be seen.
            let rect = place(at.as_u16vec2()).intersect(rect.shrink(1.0));
            let corners =
                [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
            let sides = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X].into_iter().enumerate();
            for (side, _) in sides.filter(|(_, step)| !chosen.contains(&(at + step))) {
                edges.push([corners[side], corners[(side + 1) % 4]]);
            }
        }
        // White on a shade shows over any art.
        for stroke in [Stroke::new(4.5, theme::HANDLE_SHADE), Stroke::new(2.0, Color32::WHITE)] {
            painter.extend(edges.iter().map(|ends| Shape::line_segment(*ends, stroke)));
        }
        if let Some(pointer) = response.hover_pos() {
            let hovered = place(owner(&large, atlas_at(pointer)));
            painter.rect_stroke(
                hovered,
                0,
                Stroke::new(1.0, colors.text_strong),
                StrokeKind::Inside,
            );
        }
    }

    fn follow_pointer(
        &mut self,
        response: &Response,
        shell: &mut Shell,
        catalog: &Catalog,
        sheet: &Sheet,
        atlas_at: impl Fn(Pos2) -> U16Vec2,
    ) {
        let Some(pointer) = response.interact_pointer_pos() else { return self.drag = None };
        let (origin, adds) = response.ctx.input(|input| {
            (input.pointer.press_origin(), input.modifiers.shift || input.modifiers.command)
        });
        let before = if adds { self.chosen.clone() } else { Vec::new() };
        let (start, before) =
            self.drag.get_or_insert((atlas_at(origin.unwrap_or(pointer)), before));
        let (area, large) =
            (CellBox::between(start.as_ivec2(), atlas_at(pointer).as_ivec2()), large_tiles(sheet));
        let places = area.places().unwrap_or_default().into_iter();
        let boxed =
            places.map(|at| TileId { source: sheet.id, atlas: owner(&large, at.as_u16vec2()) });
        let boxed: Vec<_> = boxed.filter(|id| sheet.has(id.atlas)).collect();
        let tiles = match &boxed[..] {
            [only] if before.contains(only) => {
                before.iter().copied().filter(|id| id != only).collect()
            }
            _ => [&before[..], &boxed].concat(),
        };
        self.choose(shell, catalog, tiles);
    }
}

pub fn name_of(sheet: &Sheet) -> String {
    let texture = sheet.source.read().texture.clone();
    let file = texture.as_ref().and_then(|texture| texture.path());
    file.map_or_else(|| format!("Source {}", sheet.id), |path| path.file_name().into())
}

/// The first place and the span of each tile that takes more than one.
fn large_tiles(sheet: &Sheet) -> Vec<(U16Vec2, U16Vec2)> {
    let spans = sheet.described_tiles().into_iter().map(|(at, tile)| (at, tile.span));
    spans.filter(|(_, span)| *span != U16Vec2::ONE).collect()
}

/// The tile that a place is part of.
fn owner(large: &[(U16Vec2, U16Vec2)], at: U16Vec2) -> U16Vec2 {
    let covers = |(first, span): &&(U16Vec2, U16Vec2)| {
        at.cmpge(*first).all() && at.cmplt(first.saturating_add(*span)).all()
    };
    large.iter().find(covers).map_or(at, |(first, _)| *first)
}

/// What a tile collides with, and whether it hurts or is animated.
pub fn paint_marks(ui: &Ui, catalog: &Catalog, id: TileId, rect: egui::Rect) {
    let (Some(picture), colors) = (catalog.picture(IVec2::ZERO, id.into()), theme::colors()) else {
        return;
    };
    let to_screen = on_screen(picture.target, rect.shrink(1.0));
    let color = if picture.tile.one_way { colors.guide } else { colors.shape };
    for outline in catalog.collision(IVec2::ZERO, id.into()) {
        let corners = outline.into_iter().map(to_screen).collect();
        ui.painter().add(Shape::closed_line(corners, Stroke::new(1.0, color.gamma_multiply(0.8))));
    }
    let marks = [
        (picture.tile.damage > 0.0, Icon::Zap, colors.error),
        (!picture.tile.frames.is_empty(), Icon::Play, colors.text_strong),
    ];
    if let Some((_, icon, color)) = marks.into_iter().find(|(is_set, ..)| *is_set) {
        widgets::paint_icon(ui, rect.right_top() + vec2(-8.0, 8.0), (icon, color));
    }
}
