use std::sync::{LazyLock, Mutex};

use image::RgbaImage;
pub use pyssel::*;
use pyssel_render::Offscreen;
pub use pyssel_scene::*;

pub const RED: Color = Color::rgb(1.0, 0.0, 0.0);
pub const GREEN: Color = Color::rgb(0.0, 1.0, 0.0);
pub const BLUE: Color = Color::rgb(0.0, 0.0, 1.0);

/// One for all tests, as opening a device is slow.
pub static OFFSCREEN: LazyLock<Mutex<Offscreen>> =
    LazyLock::new(|| Mutex::new(Offscreen::new().unwrap_or_else(|error| panic!("{error}"))));

#[derive(Node, Default)]
#[class(name = "test::sketch")]
pub struct Sketch {
    #[base]
    node: Node2D,
    paint: Option<fn(&mut Canvas)>,
}

#[methods]
impl Sketch {
    pub fn of(paint: fn(&mut Canvas)) -> Self {
        Self { node: Node2D::default(), paint: Some(paint) }
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        this.paint.into_iter().for_each(|paint| paint(canvas));
        Ok(())
    }
}

pub struct Sheet(pub Tree);

impl Sheet {
    pub fn new(width: u32, height: u32) -> Self {
        let options = TreeOptions { viewport_size: uvec2(width, height), ..Default::default() };
        Self(Tree::new(Library::new(".", registry()), options))
    }

    pub fn with(mut self, fields: impl NodeClass) -> Self {
        let (root, id) = (self.0.root(), self.0.create(fields).unwrap());
        self.0.add_child(root, id).unwrap();
        self
    }

    pub fn add(&mut self, parent: Option<NodeId>, fields: impl NodeClass) -> NodeId {
        let id = self.0.create(fields).unwrap();
        self.0.add_child(parent.unwrap_or(self.0.root()), id).unwrap();
        id
    }

    pub fn pixels(&mut self) -> RgbaImage {
        let (mut frame, size) = (Frame::default(), self.0.viewport_size());
        self.0.draw_viewport(&mut frame);
        OFFSCREEN.lock().unwrap().render(&frame, size.x, size.y).unwrap()
    }

    /// A letter for each pixel's colour, with a space between rows.
    pub fn letters(&mut self) -> String {
        let palette =
            [(RED, 'r'), (GREEN, 'g'), (BLUE, 'b'), (Color::WHITE, 'w'), (Color::CLEAR, '.')];
        let letter = |pixel: &image::Rgba<u8>| {
            palette.iter().find(|(color, _)| color.to_bytes() == pixel.0).map_or('?', |(_, l)| *l)
        };
        let rows: Vec<String> = self.pixels().rows().map(|row| row.map(letter).collect()).collect();
        rows.join(" ")
    }
}

pub fn assert_near(pixel: &image::Rgba<u8>, expected: [u8; 4]) {
    assert!(pixel.0.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2), "{pixel:?}");
}

pub fn texture(width: u32, colors: &[Color]) -> Option<Res<Texture>> {
    let pixels = colors.iter().map(|color| color.to_bytes()).collect();
    let image = Image::new(uvec2(width, colors.len() as u32 / width), pixels).unwrap();
    Some(Res::new(Texture { image }))
}

pub fn sprite(width: u32, colors: &[Color], x: f64, y: f64) -> Sprite2D {
    Sprite2D {
        node: Node2D::at(dvec2(x, y)),
        texture: texture(width, colors),
        ..Default::default()
    }
}
