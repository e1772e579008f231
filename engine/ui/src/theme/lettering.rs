use std::sync::Arc;

use pyssel_scene::{Color, DVec2, Result};
use pyssel_scene_2d::{Canvas, Rect, ShapedText, TextStyle};

/// A control's text as it was last shaped.
#[derive(Default)]
pub struct Lettering {
    text: String,
    style: Option<TextStyle>,
    /// An error waits here until the control is drawn, which reports it.
    shaped: Option<Result<Arc<ShapedText>>>,
}

impl Lettering {
    /// Shapes it if it has changed, and returns its size.
    pub(crate) fn shape(&mut self, text: &str, style: TextStyle) -> DVec2 {
        if self.text != text || self.style.as_ref() != Some(&style) {
            self.shaped = Some(ShapedText::new(text, &style));
            self.style = Some(style);
            text.clone_into(&mut self.text);
        }
        self.size()
    }

    pub(crate) fn shaped(&self) -> Option<&Arc<ShapedText>> {
        self.shaped.as_ref()?.as_ref().ok()
    }

    pub(crate) fn size(&self) -> DVec2 {
        self.shaped().map_or(DVec2::ZERO, |text| text.size)
    }

    /// `alignment` is how much of the spare room comes before it, along each axis.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        within: Rect,
        alignment: DVec2,
        color: Color,
    ) -> Result<()> {
        if let Some(text) = self.shaped.clone().transpose()?.filter(|_| color.a > 0.0) {
            let corner = within.min + (within.size() - text.size) * alignment;
            canvas.draw_shaped_text(text, corner, color);
        }
        Ok(())
    }
}
