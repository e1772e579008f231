//! From anchors and offsets to a rectangle, and back.

use pyssel_scene::{Choice, DVec2, Value, dvec2};
use pyssel_scene_2d::Rect;

use super::Control;

/// Which way a control grows when it is smaller than its minimum size.
#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq)]
pub enum GrowDirection {
    Start,
    End,
    Both,
}

/// Where a control holds on to its parent.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Anchoring {
    /// As shares of the parent's size.
    pub anchors: Rect,
    /// In pixels from the anchors.
    pub offsets: Rect,
    pub grow: [GrowDirection; 2],
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray, strum::Display)]
#[strum(serialize_all = "title_case")]
#[rustfmt::skip]
pub enum AnchorPreset {
    TopLeft, CenterTop, TopRight, TopWide,
    CenterLeft, Center, CenterRight, HcenterWide,
    BottomLeft, CenterBottom, BottomRight, BottomWide,
    LeftWide, VcenterWide, RightWide, FullRect,
}

impl AnchorPreset {
    /// In rows of four, as they lie in the parent.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    pub fn anchors(self) -> Rect {
        const SPANS: [(f64, f64); 4] = [(0.0, 0.0), (0.5, 0.5), (1.0, 1.0), (0.0, 1.0)];
        let (x, y) = (SPANS[self as usize % 4], SPANS[self as usize / 4]);
        Rect { min: dvec2(x.0, y.0), max: dvec2(x.1, y.1) }
    }
}

impl Anchoring {
    /// At a preset's place. Along an axis where it does not stretch, it is `size` long.
    pub fn of_preset(preset: AnchorPreset, size: DVec2) -> Self {
        let anchors = preset.anchors();
        let size = size * (1.0 - anchors.size());
        let min = 0.0 - size * anchors.min;
        let grow = anchors.centre().to_array().map(|middle| match middle {
            0.0 => GrowDirection::End,
            1.0 => GrowDirection::Start,
            _ => GrowDirection::Both,
        });
        Self { anchors, offsets: Rect { min, max: min + size }, grow }
    }

    /// In a parent of size `room`.
    pub fn rect(&self, room: DVec2, minimum: DVec2) -> Rect {
        let min = self.anchors.min * room + self.offsets.min;
        let size = self.anchors.max * room + self.offsets.max - min;
        let min = min - (minimum - size).max(DVec2::ZERO) * self.backward();
        Rect { min, max: min + size.max(minimum) }
    }

    /// How much of its growth is to the left, and upward.
    fn backward(&self) -> DVec2 {
        DVec2::from(self.grow.map(|grow| match grow {
            GrowDirection::Start => 1.0,
            GrowDirection::Both => 0.5,
            GrowDirection::End => 0.0,
        }))
    }

    /// The same place, with no length of its own where it is only as long as its content. It then
    /// goes on following that content.
    pub fn hugging(self, minimum: DVec2) -> Self {
        let Rect { min, max } = self.offsets;
        let is_tight = self.anchors.size().cmpeq(DVec2::ZERO) & (max - min).cmple(minimum);
        let [min, max] = [min, max]
            .map(|edge| DVec2::select(is_tight, min + (max - min) * self.backward(), edge));
        Self { offsets: Rect { min, max }, ..self }
    }

    /// With the offsets that put it at `rect`.
    pub fn placed_at(self, rect: Rect, room: DVec2) -> Self {
        let Rect { min, max } = self.anchors;
        Self { offsets: Rect { min: rect.min - min * room, max: rect.max - max * room }, ..self }
    }

    /// With other anchors, and the offsets that keep it where it is.
    pub fn anchored_at(self, anchors: Rect, room: DVec2) -> Self {
        let edges = |anchor: DVec2, offset: DVec2| anchor * room + offset;
        let min = edges(self.anchors.min, self.offsets.min);
        let max = edges(self.anchors.max, self.offsets.max);
        Self { anchors, ..self }.placed_at(Rect { min, max }, room)
    }

    /// The properties of a control that hold it.
    pub fn properties(&self) -> [(&'static str, Value); 10] {
        use pyssel_scene::Typed;
        let Self { anchors, offsets, grow } = self;
        [
            ("anchor-left", anchors.min.x.to_value()),
            ("anchor-top", anchors.min.y.to_value()),
            ("anchor-right", anchors.max.x.to_value()),
            ("anchor-bottom", anchors.max.y.to_value()),
            ("offset-left", offsets.min.x.to_value()),
            ("offset-top", offsets.min.y.to_value()),
            ("offset-right", offsets.max.x.to_value()),
            ("offset-bottom", offsets.max.y.to_value()),
            ("grow-horizontal", grow[0].to_value()),
            ("grow-vertical", grow[1].to_value()),
        ]
    }
}

impl Control {
    pub fn anchoring(&self) -> Anchoring {
        let sides =
            |left, top, right, bottom| Rect { min: dvec2(left, top), max: dvec2(right, bottom) };
        Anchoring {
            anchors: sides(
                self.anchor_left,
                self.anchor_top,
                self.anchor_right,
                self.anchor_bottom,
            ),
            offsets: sides(
                self.offset_left,
                self.offset_top,
                self.offset_right,
                self.offset_bottom,
            ),
            grow: [self.grow_horizontal, self.grow_vertical],
        }
    }

    pub fn set_anchoring(&mut self, Anchoring { anchors, offsets, grow }: Anchoring) {
        [self.anchor_left, self.anchor_top] = anchors.min.into();
        [self.anchor_right, self.anchor_bottom] = anchors.max.into();
        [self.offset_left, self.offset_top] = offsets.min.into();
        [self.offset_right, self.offset_bottom] = offsets.max.into();
        [self.grow_horizontal, self.grow_vertical] = grow;
    }

    /// A control at a preset's place in its parent.
    pub fn at_preset(preset: AnchorPreset, size: DVec2) -> Self {
        let mut control = Self::default();
        control.set_anchoring(Anchoring::of_preset(preset, size));
        control
    }

    /// A control of some size at its parent's top left corner.
    pub fn of_size(size: DVec2) -> Self {
        Self::at_preset(AnchorPreset::TopLeft, size)
    }
}
