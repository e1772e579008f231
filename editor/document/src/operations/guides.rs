//! Guides: lines across the world, which the root's metadata keeps.

use pyssel_scene::{Result, Value};

use crate::Document;

/// By axis: upright guides are at an x, and level ones at a y.
const NAMES: [&str; 2] = ["edit-guides-x", "edit-guides-y"];

impl Document {
    pub fn guides(&self, axis: usize) -> Vec<f64> {
        match self.meta(self.records.root(), NAMES[axis].into()) {
            Some(Value::List(places)) => places.iter().filter_map(Value::as_real).collect(),
            _ => Vec::new(),
        }
    }

    pub fn set_guides(&mut self, axis: usize, places: &[f64]) -> Result<()> {
        let list = Value::List(places.iter().copied().map(Value::Double).collect());
        self.set_meta(self.records.root(), NAMES[axis].into(), (!places.is_empty()).then_some(list))
    }
}
