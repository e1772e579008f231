use pyssel_scene::{Color, DVec2, Node, NodeId, Result, This, Tree, Value, dvec2, methods};
use pyssel_scene_2d::{Canvas, TextStyle};

use crate::control::{Cell, Widget};
use crate::theme::{Lettering, faded};
use crate::{Alignment, Control, SizeFlags};

/// Shows text. To show a count, connect a counter's or a health's measured to its show-value.
#[derive(Node)]
#[class(name = "pyssel/ui:label", icon = "type")]
pub struct Label {
    #[base]
    pub control: Control,
    /// What it says.
    #[property(multiline)]
    pub text: String,
    /// In pixels. With 0, the theme's.
    #[property(range(0.0, 96.0))]
    pub font_size: f64,
    /// With none, the theme's.
    #[property]
    pub font_color: Option<Color>,
    /// Where the text stands in its width.
    #[property]
    pub horizontal_alignment: Alignment,
    /// Where the text stands in its height.
    #[property]
    pub vertical_alignment: Alignment,
    /// Breaks lines at its width. Otherwise it grows to hold them.
    #[property]
    pub autowrap: bool,
    /// What show-value writes, with {value} and {max} filled in, as in "Coins: {value}/{max}".
    #[property]
    pub value_format: String,
    pub lettering: Lettering,
}

impl Default for Label {
    fn default() -> Self {
        Self {
            control: Control { size_flags_vertical: SizeFlags::ShrinkCenter, ..Control::default() },
            text: "Label".into(),
            font_size: 0.0,
            font_color: None,
            horizontal_alignment: Alignment::Begin,
            vertical_alignment: Alignment::Begin,
            autowrap: false,
            value_format: "{value}".into(),
            lettering: Lettering::default(),
        }
    }
}

#[methods]
impl Label {
    /// Writes a number or some text, by its Value Format.
    pub fn show_value(this: &mut This<Self>, value: Value, max: Option<f64>) -> Result<()> {
        let number = |number: f64| ((number * 100.0).round() / 100.0 + 0.0).to_string();
        let value = match value {
            Value::String(text) => text.to_string(),
            other => other.as_real().map_or_else(|| other.to_string(), number),
        };
        let format = this.value_format.replace("{max}", &max.map(number).unwrap_or_default());
        this.text = format.replace("{value}", &value);
        Ok(())
    }

    fn join_system(this: &mut This<Self>) -> Result<()> {
        const WIDGET: Widget = Widget {
            measure,
            wraps: |tree, id| tree.get::<Label>(id).is_some_and(|own| own.autowrap),
            ..Widget::PLAIN
        };
        Control::join(this, &WIDGET)
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (theme, text) = (this.look(), &this.lettering);
        let alignment = dvec2(this.horizontal_alignment.share(), this.vertical_alignment.share());
        let color = this.ink(this.font_color.unwrap_or(theme.font_color));
        let drop = DVec2::splat(text.shaped().map_or(0.0, |text| text.font_size / 16.0));
        let shadow = faded(theme.font_shadow_color, color.a);
        text.draw(canvas, this.area().moved(drop), alignment, shadow)?;
        text.draw(canvas, this.area(), alignment, color)
    }
}

impl Label {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

fn measure(tree: &mut Tree, id: NodeId, _: &[Cell]) -> DVec2 {
    let Some(own) = tree.get_mut_quietly::<Label>(id) else { return DVec2::ZERO };
    let plain = own.look().text_style(own.font_size);
    let narrowest = plain.size.ceil();
    // Until it has a width, one long line is a better guess than a tower of letters.
    let wrap_width = (own.autowrap && own.size.x > 0.0).then_some(own.size.x);
    let style = TextStyle { wrap_width, alignment: own.horizontal_alignment.share(), ..plain };
    let size = own.lettering.shape(&own.text, style);
    if own.autowrap { size.with_x(narrowest) } else { size }
}
