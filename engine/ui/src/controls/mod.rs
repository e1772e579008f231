//! The controls that show something, or that a player uses.

mod button;
mod check_box;
mod label;
mod line_edit;
mod pictures;
mod progress_bar;
mod range;
mod slider;

pub use button::{Button, ButtonAction};
pub use check_box::CheckBox;
pub use label::Label;
pub use line_edit::LineEdit;
pub use pictures::{ColorRect, NinePatchRect, StretchMode, TextureRect};
pub use progress_bar::ProgressBar;
use pyssel_scene::Registry;
pub use range::Range;
pub use slider::Slider;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_class::<Label>()
        .with_class::<CheckBox>()
        .with_class::<Slider>()
        .with_class::<ProgressBar>()
        .with_class::<LineEdit>()
        .with_class::<TextureRect>()
        .with_class::<ColorRect>()
        .with_class::<NinePatchRect>()
}
