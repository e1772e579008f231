//! Controls that are only a colour or a picture.

use pyssel_scene::{Choice, Color, DVec2, Node, NodeId, Res, Result, This, Tree, dvec2, methods};
use pyssel_scene_2d::{Canvas, Rect, Texture};

use crate::control::{Cell, Widget};
use crate::theme::draw_nine_patch;
use crate::{Control, warnings};

const FIRST_SIZE: DVec2 = DVec2::splat(40.0);
const NO_TEXTURE: &str = "It shows nothing. Give it a Texture.";
/// More copies than this are stretched to fill the rectangle.
const MOST_TILES: f64 = 128.0;

/// A rectangle of one colour.
#[derive(Node)]
#[class(name = "pyssel/ui:color-rect", icon = "paint-bucket")]
pub struct ColorRect {
    #[base]
    pub control: Control,
    /// What it is filled with.
    #[property]
    pub color: Color,
}

impl Default for ColorRect {
    fn default() -> Self {
        Self { control: Control::of_size(FIRST_SIZE).solid(), color: Color::WHITE }
    }
}

#[methods]
impl ColorRect {
    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        canvas.rect(this.area(), this.color);
        Ok(())
    }
}

/// Shows a picture.
#[derive(Node, Default)]
#[class(name = "pyssel/ui:texture-rect", icon = "image")]
pub struct TextureRect {
    #[base]
    pub control: Control,
    /// The picture.
    #[property]
    pub texture: Option<Res<Texture>>,
    /// How the picture fills its rectangle.
    #[property]
    pub stretch_mode: StretchMode,
    /// Lets it be smaller than the picture.
    #[property]
    pub ignore_texture_size: bool,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum StretchMode {
    #[default]
    Scale,
    Tile,
    KeepCentered,
    KeepAspectCentered,
    KeepAspectCovered,
}

#[methods]
impl TextureRect {
    fn join_system(this: &mut This<Self>) -> Result<()> {
        fn measure(tree: &mut Tree, id: NodeId, _: &[Cell]) -> DVec2 {
            let own = tree.get::<TextureRect>(id).filter(|own| !own.ignore_texture_size);
            let texture = own.and_then(|own| own.texture.as_ref());
            texture.map_or(DVec2::ZERO, |texture| texture.read().image.size().as_dvec2())
        }
        Control::join(this, &Widget { measure, ..Widget::PLAIN })
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let Some(texture) = &this.texture else { return Ok(()) };
        let (image, area) = (texture.read().image.clone(), this.area());
        let size = image.size().as_dvec2();
        let fits = this.size / size;
        // The picture over `place`, less what lies outside the control.
        let mut draw = |place: Rect| {
            let shown = Rect { min: place.min.max(area.min), max: place.max.min(area.max) };
            let source = |at: DVec2| (at - place.min) / place.size() * size;
            if shown.size().min_element() > 0.0 {
                let source = Rect { min: source(shown.min), max: source(shown.max) };
                canvas.draw_image_region(&image, source, shown, Color::WHITE);
            }
        };
        let centred = |scale: f64| Rect::from_centre(area.centre(), size * scale);
        match this.stretch_mode {
            StretchMode::Scale => draw(area),
            StretchMode::KeepCentered => draw(centred(1.0)),
            StretchMode::KeepAspectCentered => draw(centred(fits.min_element())),
            StretchMode::KeepAspectCovered => draw(centred(fits.max_element())),
            StretchMode::Tile => {
                let tile = Rect::from_corners(DVec2::ZERO, size.max(this.size / MOST_TILES));
                let count = (this.size / tile.max).ceil().as_uvec2();
                for (x, y) in (0..count.y).flat_map(|y| (0..count.x).map(move |x| (x, y))) {
                    draw(tile.moved(tile.max * dvec2(x.into(), y.into())));
                }
            }
        }
        canvas.name_if_missing(texture, area);
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        [self.control.warnings(tree, id), warnings([(self.texture.is_none(), NO_TEXTURE)])].concat()
    }
}

/// A panel made of a picture whose corners keep their size, while its sides and middle stretch.
#[derive(Node)]
#[class(name = "pyssel/ui:nine-patch-rect", icon = "frame")]
pub struct NinePatchRect {
    #[base]
    pub control: Control,
    /// The picture.
    #[property]
    pub texture: Option<Res<Texture>>,
    /// The pixels at the picture's left that are not stretched.
    #[property(range(0, 64))]
    pub patch_margin_left: u32,
    /// The pixels at the picture's top that are not stretched.
    #[property(range(0, 64))]
    pub patch_margin_top: u32,
    /// The pixels at the picture's right that are not stretched.
    #[property(range(0, 64))]
    pub patch_margin_right: u32,
    /// The pixels at the picture's bottom that are not stretched.
    #[property(range(0, 64))]
    pub patch_margin_bottom: u32,
    /// Without it, only the border is drawn.
    #[property]
    pub draw_center: bool,
}

impl Default for NinePatchRect {
    fn default() -> Self {
        Self {
            control: Control::of_size(FIRST_SIZE),
            texture: None,
            patch_margin_left: 4,
            patch_margin_top: 4,
            patch_margin_right: 4,
            patch_margin_bottom: 4,
            draw_center: true,
        }
    }
}

#[methods]
impl NinePatchRect {
    fn join_system(this: &mut This<Self>) -> Result<()> {
        fn measure(tree: &mut Tree, id: NodeId, _: &[Cell]) -> DVec2 {
            tree.get::<NinePatchRect>(id).map_or(DVec2::ZERO, |own| own.margins().iter().sum())
        }
        Control::join(this, &Widget { measure, ..Widget::PLAIN })
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        if let Some(texture) = &this.texture {
            let (image, area) = (texture.read().image.clone(), this.area());
            draw_nine_patch(canvas, &image, this.margins(), area, Color::WHITE, this.draw_center);
            canvas.name_if_missing(texture, area);
        }
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        [self.control.warnings(tree, id), warnings([(self.texture.is_none(), NO_TEXTURE)])].concat()
    }
}

impl NinePatchRect {
    fn margins(&self) -> [DVec2; 2] {
        let before = (self.patch_margin_left, self.patch_margin_top);
        let after = (self.patch_margin_right, self.patch_margin_bottom);
        [before, after].map(|(x, y)| dvec2(x.into(), y.into()))
    }
}
