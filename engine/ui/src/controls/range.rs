use pyssel_scene::{Node, NodeId, Result, This, Tree, methods};

use crate::Control;

/// A number between two limits.
#[derive(Node)]
#[class(name = "pyssel/ui:range", icon = "sliders-horizontal", internal)]
#[signal(value_changed(value: f64), doc = "Its value has changed.")]
pub struct Range {
    #[base]
    pub control: Control,
    /// The value when it is empty.
    #[property]
    pub min_value: f64,
    /// The value when it is full.
    #[property]
    pub max_value: f64,
    /// The value is a whole number of these above the least. With 0 it is any.
    #[property]
    pub step: f64,
    /// Where it stands. A game keeps it within the limits.
    #[property]
    pub value: f64,
    /// What `value-changed` last said.
    pub announced: Option<f64>,
}

impl Default for Range {
    fn default() -> Self {
        let control = Control::default();
        Self { control, min_value: 0.0, max_value: 100.0, step: 1.0, value: 0.0, announced: None }
    }
}

#[methods]
impl Range {
    /// Sets its value and, if one above 0 is given, its Max Value.
    pub fn show_value(this: &mut This<Self>, value: f64, max: Option<f64>) -> Result<()> {
        this.max_value = max.filter(|&max| max > 0.0).unwrap_or(this.max_value);
        Self::change(this, value)
    }
}

impl Range {
    /// From 0 when it is empty to 1 when it is full.
    pub fn ratio(&self) -> f64 {
        let ratio = (self.allowed(self.value) - self.min_value) / (self.max_value - self.min_value);
        if ratio.is_finite() { ratio.clamp(0.0, 1.0) } else { 0.0 }
    }

    fn allowed(&self, value: f64) -> f64 {
        let steps = ((value - self.min_value) / self.step).round();
        // Three tenths are 0.3, and not 0.30000000000000004.
        let stepped = ((self.min_value + steps * self.step) * 1e9).round() / 1e9;
        let value = if self.step > 0.0 && stepped.is_finite() { stepped } else { value };
        value.min(self.max_value).max(self.min_value)
    }

    pub(super) fn change(this: &mut This<Self>, to: f64) -> Result<()> {
        let value = this.allowed(to);
        if (this.value, this.announced) == (value, Some(value)) {
            return Ok(());
        }
        this.value = value;
        match this.announced.replace(value) {
            Some(was) if was != value => this.emit(Self::VALUE_CHANGED, (value,)),
            _ => Ok(()),
        }
    }

    pub(super) fn react(tree: &mut Tree, id: NodeId) -> Result<()> {
        let this = &mut This::<Self>::checked(tree, id)?;
        let value = this.value;
        Self::change(this, value)
    }
}
