//! Where nodes stand: the rarer forms of a pose, and `top_level`, which we lack.

use glam::{DAffine2, DMat2, DVec2, dvec2};
use pyssel_scene::{Declared, Value};
use pyssel_scene_2d::{CanvasItem, CanvasLayer, Node2D};
use pyssel_ui::{Control, EmbeddedWindow, Popup};

use super::Reading;
use crate::godot::Converter;
use crate::godot::text::{Properties, Variant};

/// A lesser one is the noise of Godot's single floats.
const LEAST_SKEW: f64 = 1e-5;

/// The space that a node's children stand in.
#[derive(Clone, Copy, PartialEq)]
pub struct Space {
    /// `None` below a control whose place only a layout decides.
    to_world: Option<DAffine2>,
    is_container: bool,
}

impl Space {
    pub const WORLD: Self = Self { to_world: Some(DAffine2::IDENTITY), is_container: false };
}

pub fn is_top_level(properties: &Properties) -> bool {
    properties.get("top_level").flag() == Some(true)
}

/// The forms that Godot reads, but seldom writes.
pub fn read(node: &mut Reading) {
    if let Some(degrees) = node.take_with("rotation_degrees", Variant::number) {
        node.set("rotation", degrees.to_radians());
    }
    let parts = node.take_with("transform", |own| <[f64; 6]>::try_from(own.numbers()?).ok());
    let Some(parts) = parts else { return };
    let pose = pose_of(DAffine2::from_cols_array(&parts));
    node.set("position", pose.position);
    // A canvas layer's file has both, and these are the more exact.
    for (name, value) in [("rotation", pose.rotation), ("skew", pose.skew)] {
        let own = node.take_with(name, Variant::number);
        node.set(name, own.unwrap_or(value));
    }
    let own = node.take_with("scale", Variant::vector);
    node.set("scale", own.unwrap_or(pose.scale));
}

/// Passes the node's space down. A top-level one gets the pose under its parent that leaves it where
/// Godot has it.
pub fn place(converter: &mut Converter, node: &mut Reading) {
    let is_a = |class: &pyssel_scene::Class| node.class.is_a(class.name);
    let is_control = is_a(Control::class());
    if !is_a(CanvasItem::class())
        || [CanvasLayer::class(), EmbeddedWindow::class(), Popup::class()].into_iter().any(is_a)
    {
        node.passed_down.space = Space::WORLD;
        return;
    }
    let (above, own) = (node.above.space.to_world, transform(node, is_control));
    let mut to_world = above.zip(own).map(|(above, own)| above * own);
    if is_top_level(node.properties) {
        let wanted = above.zip(own).map(|(above, own)| above.inverse() * own);
        let is_kept = wanted.is_some_and(|wanted| {
            node.above.space == Space::WORLD || set_transform(node, is_control, wanted)
        });
        to_world = if is_kept { own } else { to_world };
        converter.note(if is_kept {
            "it was top level; it keeps its place, but now follows its parent"
        } else {
            "it was top level; it now follows its parent, and may stand elsewhere"
        });
    }
    let is_container = node.godot_class.ends_with("Container");
    node.passed_down.space = Space { to_world, is_container };
}

fn transform(node: &Reading, is_control: bool) -> Option<DAffine2> {
    let (rotation, scale) = (real(node, "rotation"), vector(node, "scale").unwrap_or(DVec2::ONE));
    if !is_control {
        let (position, skew) = (vector(node, "position").unwrap_or_default(), real(node, "skew"));
        return Some(Node2D { rotation, scale, skew, ..Node2D::at(position) }.transform());
    }
    let is_anchored = real(node, "anchor-left") != 0.0 || real(node, "anchor-top") != 0.0;
    let corner = dvec2(real(node, "offset-left"), real(node, "offset-top"));
    let pivot = vector(node, "pivot-offset").unwrap_or_default();
    let about_pivot = DAffine2::from_scale_angle_translation(scale, rotation, corner + pivot);
    (!is_anchored && !node.above.space.is_container)
        .then(|| about_pivot * DAffine2::from_translation(-pivot))
}

/// Returns whether the node can have it: no pose undoes a scale of zero, and a control has no skew.
fn set_transform(node: &mut Reading, is_control: bool, transform: DAffine2) -> bool {
    let pose = pose_of(transform);
    if !transform.is_finite() || is_control && pose.skew != 0.0 {
        return false;
    }
    node.set("rotation", pose.rotation);
    node.set("scale", pose.scale);
    if !is_control {
        node.set("position", pose.position);
        node.set("skew", pose.skew);
        return true;
    }
    let pivot = vector(node, "pivot-offset").unwrap_or_default();
    let corner = transform.transform_point2(pivot) - pivot;
    for (start, end, place) in
        [("offset-left", "offset-right", corner.x), ("offset-top", "offset-bottom", corner.y)]
    {
        node.set(end, place + real(node, end) - real(node, start));
        node.set(start, place);
    }
    true
}

fn pose_of(transform: DAffine2) -> Node2D {
    let DMat2 { x_axis, y_axis } = transform.matrix2;
    let sign = transform.matrix2.determinant().signum();
    let skew = x_axis.perp().angle_to(y_axis * sign);
    Node2D {
        rotation: x_axis.to_angle(),
        scale: dvec2(x_axis.length(), y_axis.length() * sign),
        skew: if skew.abs() > LEAST_SKEW { skew } else { 0.0 },
        ..Node2D::at(transform.translation)
    }
}

fn real(node: &Reading, name: &str) -> f64 {
    node.fields.get(name.into()).and_then(Value::as_real).unwrap_or(0.0)
}

fn vector(node: &Reading, name: &str) -> Option<DVec2> {
    match node.fields.get(name.into())? {
        Value::Vector(own) => Some(*own),
        _ => None,
    }
}
