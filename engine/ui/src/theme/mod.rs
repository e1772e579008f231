//! How controls look.

mod lettering;
mod nine_patch;

use std::sync::{Arc, LazyLock};

pub use lettering::Lettering;
pub(crate) use nine_patch::draw_nine_patch;
use pyssel_scene::{Color, DVec2, Res, Resource, dvec2};
use pyssel_scene_2d::{Canvas, Font, Paint, Rect, Sound, TextStyle, Texture};

use crate::Control;

/// The fonts, colours and sounds of a control and of all that are under it. Spaces, corners and
/// lines follow the font size, so one theme suits a game of any resolution.
#[derive(Resource, Clone)]
#[class(name = "pyssel/ui:theme", icon = "palette")]
pub struct Theme {
    /// A TrueType or OpenType file. With none, Inter.
    #[property]
    pub font: Option<Res<Font>>,
    /// Fonts for the characters that the first lacks. The system's come after these.
    #[property]
    pub fallback_fonts: Vec<Res<Font>>,
    /// In pixels.
    #[property(range(4.0, 96.0))]
    pub font_size: f64,
    /// The colour of text.
    #[property]
    pub font_color: Color,
    /// A shadow keeps a label readable on any backdrop.
    #[property]
    pub font_shadow_color: Color,
    /// The colour of the focus, of what is pressed or ticked, and of bars.
    #[property]
    pub accent_color: Color,
    /// The ground of panels and popups.
    #[property]
    pub panel_color: Color,
    /// The ground of buttons.
    #[property]
    pub button_color: Color,
    /// The ground of line edits, check boxes and bars.
    #[property]
    pub field_color: Color,
    /// The space about a button's text, in font sizes.
    #[property]
    pub padding: DVec2,
    /// How round corners are, in font sizes.
    #[property(range(0.0, 1.0))]
    pub roundness: f64,
    /// A nine-patch picture for panels and popups, in place of their colour.
    #[property]
    pub panel_texture: Option<Res<Texture>>,
    /// A nine-patch picture for buttons, in place of their colour.
    #[property]
    pub button_texture: Option<Res<Texture>>,
    /// The pixels at each edge of those pictures that are not stretched.
    #[property(range(0, 64))]
    pub patch_margin: u32,
    /// Heard when a button is pressed.
    #[property]
    pub press_sound: Option<Res<Sound>>,
    /// Heard when a key or a gamepad moves the focus.
    #[property]
    pub focus_sound: Option<Res<Sound>>,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            font: None,
            fallback_fonts: Vec::new(),
            font_size: 16.0,
            font_color: Color::rgb(0.95, 0.96, 0.98),
            font_shadow_color: Color::rgba(0.0, 0.0, 0.0, 0.5),
            accent_color: Color::rgb(0.3, 0.6, 1.0),
            panel_color: Color::rgba(0.1, 0.11, 0.15, 0.96),
            button_color: Color::rgb(0.2, 0.23, 0.3),
            field_color: Color::rgb(0.05, 0.06, 0.08),
            padding: dvec2(0.75, 0.35),
            roundness: 0.25,
            panel_texture: None,
            button_texture: None,
            patch_margin: 4,
            press_sound: None,
            focus_sound: None,
        }
    }
}

impl Theme {
    pub(crate) fn standard() -> Arc<Self> {
        static STANDARD: LazyLock<Arc<Theme>> = LazyLock::new(Arc::default);
        STANDARD.clone()
    }

    /// With a size of 0, the theme's own.
    pub(crate) fn text_style(&self, size: f64) -> TextStyle {
        let first = self.font.as_ref().map(|font| font.read().typeface.clone());
        let others = self.fallback_fonts.iter().map(|font| font.read().typeface.clone());
        let first = first.unwrap_or_else(pyssel_scene_2d::Typeface::standard);
        let size = if size > 0.0 { size } else { self.font_size };
        let typefaces = [first].into_iter().chain(others).collect();
        TextStyle { typefaces, ..TextStyle::of_size(size.clamp(1.0, TextStyle::LARGEST)) }
    }

    /// Some font sizes, in whole pixels.
    pub(crate) fn em(&self, count: f64) -> f64 {
        (self.font_size * count).round().max(1.0)
    }

    pub(crate) fn inset(&self) -> DVec2 {
        (self.padding * self.font_size).round().max(DVec2::ZERO)
    }

    pub(crate) fn line_width(&self) -> f64 {
        self.em(0.1)
    }

    pub(crate) fn draw_box(&self, canvas: &mut Canvas, rect: Rect, paint: impl Into<Paint>) {
        let radius = (self.roundness * self.font_size).min(rect.size().min_element() / 2.0);
        if rect.size().min_element() > 0.0 {
            canvas.rounded_rect(rect, radius.max(0.0), paint);
        }
    }

    pub(crate) fn draw_outline(&self, canvas: &mut Canvas, rect: Rect, width: f64, color: Color) {
        self.draw_box(canvas, rect.grown(-width / 2.0), Paint::Stroke { color, width });
    }

    /// The ground of something that holds a value.
    pub(crate) fn draw_field(&self, canvas: &mut Canvas, rect: Rect) {
        self.draw_box(canvas, rect, self.field_color);
        self.draw_outline(canvas, rect, self.em(0.05), faded(self.font_color, 0.25));
    }

    pub(crate) fn draw_panel(&self, canvas: &mut Canvas, rect: Rect) {
        if !self.draw_patch(canvas, &self.panel_texture, rect, Color::WHITE) {
            self.draw_box(canvas, rect, self.panel_color);
        }
    }

    /// Returns whether there is a texture.
    pub(crate) fn draw_patch(
        &self,
        canvas: &mut Canvas,
        texture: &Option<Res<Texture>>,
        rect: Rect,
        tint: Color,
    ) -> bool {
        let Some(texture) = texture else { return false };
        let margins = [DVec2::splat(self.patch_margin.into()); 2];
        draw_nine_patch(canvas, &texture.read().image, margins, rect, tint, true);
        true
    }
}

impl Control {
    pub(crate) fn look(&self) -> &Theme {
        &self.state.theme
    }

    /// A colour, greyed out if the control is.
    pub(crate) fn ink(&self, color: Color) -> Color {
        if self.disabled { faded(color, 0.4) } else { color }
    }

    pub(crate) fn draw_focus(&self, canvas: &mut Canvas) {
        let theme = self.look();
        if self.state.has_focus {
            theme.draw_outline(canvas, self.area(), theme.line_width(), theme.accent_color);
        }
    }
}

pub(crate) fn faded(color: Color, share: f32) -> Color {
    Color { a: color.a * share, ..color }
}

pub(crate) fn mixed(from: Color, to: Color, share: f32) -> Color {
    let part = |a: f32, b: f32| a + (b - a) * share;
    Color::rgba(part(from.r, to.r), part(from.g, to.g), part(from.b, to.b), part(from.a, to.a))
}
