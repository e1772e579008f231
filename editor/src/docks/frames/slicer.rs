//! Adding frames: a whole image, or cells that are picked from a sheet in a dialog.

use egui::{Align2, DragValue, Sense, StrokeKind, Ui, vec2};
use pyssel::{DVec2, ProjectPath, Rect, Res, SpriteFrame, Texture, UVec2};

use super::edits::Sprite;
use super::slicing::{MOST_ACROSS, Slicing};
use super::{images, is_image};
use crate::dialogs::{self, Dialog, Outcome};
use crate::shell::Shell;
use crate::theme;

/// Where frames from one image are to go.
#[derive(Clone)]
struct Source {
    sprite: Sprite,
    animation: usize,
    texture: Res<Texture>,
}

pub fn choose_image(shell: &mut Shell, sprite: &Sprite, animation: usize, is_sheet: bool) {
    let paths = shell.workspace.files().paths();
    let images: Vec<_> = paths.filter(|path| is_image(shell, path)).cloned().collect();
    let (title, sprite) =
        (if is_sheet { "Choose a sheet" } else { "Choose an image" }, sprite.clone());
    let is_offered = |path: &ProjectPath| images.binary_search(path).is_ok();
    dialogs::pick_file(shell, title.into(), is_offered, move |shell, path| {
        match Source::load(shell, &sprite, animation, &path) {
            Some(source) if is_sheet => dialogs::open(shell, Slicer::of(source)),
            Some(source) => source.add(shell, [Rect::default()]),
            None => {}
        }
    });
}

/// Asks which frames to take from what looks like a sheet, and adds any other image whole.
pub fn add_image_or_sheet(
    shell: &mut Shell,
    sprite: &Sprite,
    animation: usize,
    path: &ProjectPath,
) {
    match Source::load(shell, sprite, animation, path).map(Slicer::of) {
        Some(slicer) if slicer.slicing.count() != UVec2::ONE => dialogs::open(shell, slicer),
        Some(slicer) => slicer.source.add(shell, [Rect::default()]),
        None => {}
    }
}

impl Source {
    fn load(
        shell: &mut Shell,
        sprite: &Sprite,
        animation: usize,
        path: &ProjectPath,
    ) -> Option<Self> {
        let texture =
            shell.report(shell.workspace.library().load_resource(path.as_str()))?.cast()?;
        Some(Self { sprite: sprite.clone(), animation, texture })
    }

    fn add(&self, shell: &mut Shell, regions: impl IntoIterator<Item = Rect>) {
        let mut frames = self.sprite.frames(self.animation);
        frames.extend(regions.into_iter().map(|region| {
            let (texture, corner, size) = (Some(self.texture.clone()), region.min, region.size());
            Res::new(SpriteFrame { texture, corner, size, ..Default::default() })
        }));
        self.sprite.set_frames(shell, "Add Frames", self.animation, frames);
    }

    /// The size of the frames that the sprite has from this image already.
    fn known_size(&self) -> Option<UVec2> {
        let animations = 0..self.sprite.animations.len();
        animations.flat_map(|index| self.sprite.frames(index)).rev().find_map(|frame| {
            let region = frame.read().region()?.size().ceil().as_uvec2();
            (frame.read().texture.as_deref() == Some(&self.texture)).then_some(region)
        })
    }
}

struct Slicer {
    source: Source,
    slicing: Slicing,
    /// In the order that they were picked, which is the order that they play in.
    picked: Vec<UVec2>,
    /// During a drag: the cell where it began, and what was picked before it.
    sweep: Option<(UVec2, Vec<UVec2>)>,
    is_typing: bool,
}

impl Dialog for Slicer {
    fn title(&self) -> &str {
        "Add frames from a sheet"
    }

    fn width(&self) -> f32 {
        700.0
    }

    fn is_costly_to_lose(&self) -> bool {
        !self.picked.is_empty()
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Shell) -> Outcome {
        ui.weak("Click the frames in the order that they play, or drag across them.");
        ui.add_space(theme::GAP);
        ui.horizontal_top(|ui| {
            self.sheet(ui);
            ui.add_space(theme::GAP);
            ui.vertical(|ui| self.settings(ui));
        });
        // Enter or Escape in a field leaves the field, and not the dialog.
        if std::mem::replace(&mut self.is_typing, ui.ctx().text_edit_focused()) {
            for key in [egui::Key::Enter, egui::Key::Escape] {
                ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
            }
        }
        let add = match self.picked.len() {
            0 => "Add All".into(),
            1 => "Add 1 Frame".into(),
            count => format!("Add {count} Frames"),
        };
        match dialogs::buttons(ui, &[&add, "Cancel"]) {
            Some(0) => {
                let cells = if self.picked.is_empty() { self.all() } else { self.picked.clone() };
                let (source, slicing) = (self.source.clone(), self.slicing);
                let regions = cells.into_iter().map(move |cell| slicing.region(cell));
                Outcome::Done(Box::new(move |shell| source.add(shell, regions)))
            }
            Some(_) => Outcome::Cancelled,
            None => Outcome::StillOpen,
        }
    }
}

impl Slicer {
    fn of(source: Source) -> Self {
        let mut slicing = Slicing::guess(&source.texture.read().image);
        slicing.size = source.known_size().unwrap_or(slicing.size).min(slicing.sheet);
        Self { source, slicing, picked: Vec::new(), sweep: None, is_typing: false }
    }

    /// Every cell that has a picture.
    fn all(&self) -> Vec<UVec2> {
        let image = self.source.texture.read().image.clone();
        self.slicing.cells().filter(|cell| !self.slicing.is_blank(*cell, &image)).collect()
    }

    fn settings(&mut self, ui: &mut Ui) {
        let (before, mut count) = (self.slicing, self.slicing.count());
        let Slicing { sheet, size, margin, spacing } = &mut self.slicing;
        let rows = [
            ("Frames", &mut count, 0, UVec2::splat(MOST_ACROSS)),
            ("Size", size, 1, *sheet),
            ("Margin", margin, 0, *sheet),
            ("Spacing", spacing, 0, *sheet),
        ];
        egui::Grid::new("slicing").min_col_width(54.0).spacing([theme::GAP, 8.0]).show(ui, |ui| {
            ["", "Across", "Down"].into_iter().for_each(|heading| _ = ui.weak(heading));
            for (name, pair, least, most) in rows {
                ui.end_row();
                ui.label(name);
                for (axis, way) in ["across", "down"].into_iter().enumerate() {
                    let field =
                        DragValue::new(&mut pair[axis]).range(least..=most[axis]).speed(0.1);
                    ui.add(field).accessible_name(format!("{name} {way}"));
                }
            }
        });
        if count != before.count() {
            self.slicing.set_count(count);
        }
        if self.slicing.count() != before.count() {
            self.picked.clear();
        }
        ui.add_space(theme::GAP);
        ui.horizontal(|ui| {
            if ui.button("Pick All").clicked() {
                self.picked = self.all();
            }
            if ui.button("Pick None").clicked() {
                self.picked.clear();
            }
        });
    }

    fn sheet(&mut self, ui: &mut Ui) {
        let (colors, size) = (theme::colors(), self.slicing.sheet.as_dvec2());
        let height = (ui.ctx().content_rect().height() * 0.82 - 160.0).clamp(150.0, 380.0);
        let (_, room) = ui.allocate_space(vec2(500.0, height));
        let place = images::fit(size, room.shrink(4.0));
        ui.painter().rect_filled(room, theme::RADIUS, colors.canvas);
        let whole = Rect::from_corners(DVec2::ZERO, size);
        images::paint(ui, &self.source.texture.read().image, whole, place);
        let sheet = ui.interact(place, ui.scope_id().with("sheet"), Sense::CLICK | Sense::DRAG);
        sheet.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Sheet"));

        let (slicing, at) =
            (self.slicing, |pixel: DVec2| place.lerp_inside((pixel / size).as_vec2().to_array()));
        let on_screen = |cell| {
            egui::Rect::from_min_max(at(slicing.region(cell).min), at(slicing.region(cell).max))
        };
        let cell_at = |point| slicing.cells().find(|cell| on_screen(*cell).contains(point));
        let under = ui.ctx().pointer_latest_pos().and_then(cell_at);
        if sheet.drag_started() {
            let first = ui.input(|input| input.pointer.press_origin()).and_then(cell_at);
            self.sweep = first.map(|first| (first, self.picked.clone()));
        }
        match (under, &self.sweep) {
            (Some(cell), _) if sheet.clicked() => {
                match self.picked.iter().position(|own| *own == cell) {
                    Some(index) => _ = self.picked.remove(index),
                    None => self.picked.push(cell),
                }
            }
            (Some(last), Some((first, before))) if sheet.dragged() => {
                let is_swept = |cell: &UVec2| cell.clamp(first.min(last), first.max(last)) == *cell;
                let swept = slicing.cells().filter(|cell| is_swept(cell) && !before.contains(cell));
                self.picked = before.iter().copied().chain(swept).collect();
            }
            _ => {}
        }

        let painter = ui.painter();
        for cell in slicing.cells() {
            let color = if under == Some(cell) {
                colors.text_strong
            } else {
                colors.text_weak.gamma_multiply(0.4)
            };
            painter.rect_stroke(on_screen(cell), 0, (1.0, color), StrokeKind::Inside);
        }
        for (order, rect) in self.picked.iter().map(|cell| on_screen(*cell)).enumerate() {
            painter.rect(
                rect,
                0,
                colors.accent.gamma_multiply(0.2),
                (2.0, colors.accent),
                StrokeKind::Inside,
            );
            if rect.size().min_elem() >= 24.0 {
                let tag = egui::Rect::from_min_size(rect.min, vec2(20.0, 15.0));
                painter.rect_filled(tag, 0, colors.accent);
                painter.text(
                    tag.center(),
                    Align2::CENTER_CENTER,
                    order,
                    theme::SMALL,
                    colors.field,
                );
            }
        }
    }
}
