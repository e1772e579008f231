//! A faint picture of what a drop or the brush would add, drawn from a scene of its own.

use std::path::{Path, PathBuf};

use egui::{Color32, Painter, TextureHandle, pos2};
use pyssel::{Color, DVec2, Frame, ProjectPath, Rect, Result, Tree2D, Value};
use pyssel_document::{Document, DocumentId, Holder};

use super::camera::Camera;
use crate::screen::Screen;
use crate::shell::Shell;

const OPACITY: f32 = 0.65;

pub struct Ghost {
    screen: Screen,
    frame: Frame,
    /// The file and the scene that it is for, and its picture or why it cannot be added.
    inside: Option<((ProjectPath, DocumentId), Result<Document>)>,
    /// An image that no scene can load, as it is not in the project yet.
    outside: Option<(PathBuf, Option<TextureHandle>)>,
}

impl Ghost {
    pub fn new(screen: Screen) -> Self {
        Self { screen, frame: Frame::default(), inside: None, outside: None }
    }

    /// The file may have changed by the time that it is next shown.
    pub fn forget(&mut self) {
        (self.inside, self.outside) = (None, None);
    }

    /// Shows a file of the project at each of `places`.
    pub fn paint(
        &mut self,
        painter: &Painter,
        shell: &Shell,
        camera: &Camera,
        file: &ProjectPath,
        places: &[DVec2],
    ) -> Result<()> {
        let key = (file.clone(), shell.workspace.active().id());
        self.inside.take_if(|(shown, _)| *shown != key);
        let (_, preview) =
            self.inside.get_or_insert_with(|| (key, shell.workspace.preview_file(file)));
        let preview = preview.as_mut().map_err(|error| error.clone())?;
        let root = preview.records().root();
        let faint = Value::Color(Color { a: OPACITY, ..Color::WHITE });
        preview.set_property(Holder::Node(root), "modulate", faint)?;

        // The one copy that is made at first is joined by others, and the spare ones are hidden.
        let gesture = preview.begin("");
        while preview.records()[root].children.len() < places.len() {
            preview.stamp_file(root, file, None)?;
        }
        preview.commit(gesture);
        let copies =
            preview.records()[root].children.iter().filter_map(|&id| preview.mirror().node(id));
        let (copies, tree): (Vec<_>, _) = (copies.collect(), preview.tree_mut());
        for (index, node) in copies.into_iter().enumerate() {
            let is_shown = if index < places.len() { Value::True } else { Value::Nil };
            // A scene whose root is not in 2D has neither property, and is added all the same.
            _ = tree.set_property(node, "visible", is_shown);
            _ = tree.set_property(
                node,
                "position",
                Value::Vector(places.get(index).copied().unwrap_or_default()),
            );
        }
        tree.override_view(Some(camera.view()));
        _ = tree.advance_tree(0.0);
        tree.draw_viewport(&mut self.frame);
        self.screen.set_frame(&self.frame);
        self.screen.paint(painter, camera.area);
        Ok(())
    }

    /// Shows a file from outside the project, if it is an image.
    pub fn paint_outside(&mut self, painter: &Painter, camera: &Camera, file: &Path, at: DVec2) {
        self.outside.take_if(|(shown, _)| shown != file);
        let (_, texture) =
            self.outside.get_or_insert_with(|| (file.into(), load(painter.ctx(), file)));
        if let Some(texture) = texture {
            let rect = camera
                .rect_on_screen(Rect::from_centre(at, super::camera::to_dvec(texture.size_vec2())));
            let whole = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(texture.id(), rect, whole, Color32::WHITE.gamma_multiply(OPACITY));
        }
    }
}

fn load(context: &egui::Context, file: &Path) -> Option<TextureHandle> {
    let image = image::open(file).ok()?.into_rgba8();
    let size = [image.width() as usize, image.height() as usize];
    let fits = size[0].max(size[1]) <= context.input(|input| input.max_texture_side);
    let pixels = fits.then(|| egui::ColorImage::from_rgba_unmultiplied(size, &image))?;
    Some(context.load_texture("dropped image", pixels, egui::TextureOptions::NEAREST))
}
