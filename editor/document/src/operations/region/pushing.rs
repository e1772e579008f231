//! Inserting and removing rows and columns.

use pyssel_scene::{Result, Value};
use pyssel_scene_2d::Camera2D;

use super::EVERYWHERE;
use super::survey::Survey;
use crate::{Document, Holder, tidy};

impl Document {
    /// Opens a gap of `length` at an x of the world, or with `axis` 1 at a y. A negative length
    /// removes that much from there on, with all that is in it.
    pub fn insert_space(&mut self, axis: usize, at: f64, length: f64) -> Result<()> {
        self.within_gesture(Self::space_label(axis, length), |document| {
            let (mut beyond, mut by) = (EVERYWHERE, glam::DVec2::ZERO);
            (beyond.min[axis], by[axis]) = (at, length);
            if length < 0.0 {
                let mut band = beyond;
                band.max[axis] = at - length;
                document.delete_region(band)?;
            }
            let mut slice = document.slice_of(Survey::of(document, beyond), true);
            slice.floor[axis] = at;
            document.carry(&slice, by)?;

            let pushed = |place: f64| if place < at { place } else { tidy(place + length).max(at) };
            let guides = document.guides(axis).into_iter();
            let kept = guides.filter(|&guide| guide < at || guide >= at - length);
            document.set_guides(axis, &kept.map(pushed).collect::<Vec<_>>())?;
            document.push_limits(axis, at, pushed)
        })
    }

    pub fn space_label(axis: usize, length: f64) -> &'static str {
        let labels = [["Insert Columns", "Insert Rows"], ["Remove Columns", "Remove Rows"]];
        labels[usize::from(length < 0.0)][axis]
    }

    /// A limit that is at the cut takes in the new space.
    fn push_limits(&mut self, axis: usize, at: f64, pushed: impl Fn(f64) -> f64) -> Result<()> {
        let (records, mirror) = (&self.records, &self.mirror);
        let has_limits = |id| {
            mirror
                .node(id)
                .and_then(|node| mirror.tree().get::<Camera2D>(node))
                .is_some_and(|camera| camera.limit_enabled)
        };
        let cameras =
            records.descendants(records.root()).filter(|&id| has_limits(id) && !self.is_locked(id));
        for id in cameras.collect::<Vec<_>>() {
            for (name, is_far) in [("limit-top-left", false), ("limit-bottom-right", true)] {
                if let Some(Value::Vector(mut limit)) = self.property(Holder::Node(id), name)
                    && (is_far || limit[axis] != at)
                {
                    limit[axis] = pushed(limit[axis]);
                    self.set_property(Holder::Node(id), name, Value::Vector(limit))?;
                }
            }
        }
        Ok(())
    }
}
