//! Small pictures of the project's images, made on a thread of their own as they come into view.

use std::path::PathBuf;

use crossbeam_channel::{Receiver, Sender};
use egui::{ColorImage, TextureHandle, TextureOptions};
use image::{RgbaImage, imageops};
use pyssel_document::Stamp;
use rustc_hash::FxHashMap;

const LARGEST_SIDE: u32 = 128;
/// Past this many, all are made anew as they are needed.
const MOST_KEPT: usize = 1000;

#[derive(Clone)]
pub struct Thumbnail {
    pub texture: TextureHandle,
    /// Of the image itself.
    pub size: pyssel::UVec2,
}

type Key = (PathBuf, Stamp);
type Worker = (Sender<Key>, Receiver<(Key, Thumbnail)>);

#[derive(Default)]
pub struct Thumbnails {
    /// `None` while it is being made, and if the image cannot be read.
    made: FxHashMap<Key, Option<Thumbnail>>,
    worker: Option<Worker>,
}

impl Thumbnails {
    pub fn get(
        &mut self,
        context: &egui::Context,
        file: PathBuf,
        stamp: Stamp,
    ) -> Option<&Thumbnail> {
        let (requests, results) = self.worker.get_or_insert_with(|| start_worker(context.clone()));
        if self.made.len() > MOST_KEPT {
            self.made.clear();
        }
        self.made.extend(results.try_iter().map(|(key, thumbnail)| (key, Some(thumbnail))));
        let ask = |key: &Key| requests.send(key.clone()).ok().and(None);
        self.made.entry((file, stamp)).or_insert_with_key(ask).as_ref()
    }
}

fn start_worker(context: egui::Context) -> Worker {
    let ((requests, wanted), (finished, results)) =
        (crossbeam_channel::unbounded::<Key>(), crossbeam_channel::unbounded());
    std::thread::spawn(move || {
        for key in wanted {
            if let Some(thumbnail) = make(&context, &key.0) {
                _ = finished.send((key, thumbnail));
                context.request_repaint();
            }
        }
    });
    (requests, results)
}

fn make(context: &egui::Context, file: &std::path::Path) -> Option<Thumbnail> {
    let image = pyssel::Image::load(file).ok()?;
    let size = image.size();
    let mut pixels = RgbaImage::from_raw(size.x, size.y, image.pixels().as_flattened().to_vec())?;
    if size.max_element() > LARGEST_SIDE {
        let small = (size * LARGEST_SIDE / size.max_element()).max(pyssel::UVec2::ONE);
        pixels = imageops::thumbnail(&pixels, small.x, small.y);
    }
    let pixels = ColorImage::from_rgba_premultiplied(
        [pixels.width() as usize, pixels.height() as usize],
        &pixels,
    );
    let options =
        TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
    Some(Thumbnail { texture: context.load_texture("thumbnail", pixels, options), size })
}

impl Thumbnail {
    /// As large as fits in `rect`.
    pub fn paint(&self, ui: &egui::Ui, rect: egui::Rect) {
        let size = self.texture.size_vec2();
        let place =
            egui::Rect::from_center_size(rect.center(), size * (rect.size() / size).min_elem());
        egui::Image::new(&self.texture).paint_at(ui, place);
    }
}
