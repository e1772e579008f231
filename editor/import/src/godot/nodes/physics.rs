//! Bodies, and the shapes that in Godot are resources.

use glam::{DVec2, dvec2};
use pyssel_scene::{Declared, Result};
use pyssel_scene_2d::{CollisionCapsule2D, CollisionCircle2D, CollisionPolygon2D};

use super::{Extra, Reading, numbers};
use crate::godot::Converter;
use crate::godot::text::{Properties, Variant};

/// Of what stands for a line, in pixels.
const THICKNESS: f64 = 0.5;
/// Of what stands for a half of the world, from its middle.
const REACH: f64 = 100_000.0;

pub fn rigid_body(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    let material = converter.files.of(&node.take("physics_material_override")).unwrap_or_default();
    node.set("friction", material.properties.get("friction").number().unwrap_or(1.0));
    node.set("bounce", material.properties.get("bounce").number().unwrap_or(0.0));
    let gravity = node.number("gravity_scale") * converter.defaults.gravity;
    node.set("gravity-scale", gravity);
    for (kind, of_the_world) in [("linear", 0.1), ("angular", 1.0)] {
        let replaces = node.flag(&format!("{kind}_damp_mode"));
        let damp = node.number(&format!("{kind}_damp")) + if replaces { 0.0 } else { of_the_world };
        node.set(&format!("{kind}-damp"), damp);
    }
    Ok(())
}

pub fn shape(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    let shape = converter.files.of(node.peek("shape")).unwrap_or_default();
    let number = |name, usual| shape.properties.get(name).number().unwrap_or(usual);
    let vector = |name, usual| shape.properties.get(name).vector().unwrap_or(usual);
    let points = |name| shape.properties.get(name).points().unwrap_or_default();
    match if shape.trouble.is_some() { "" } else { &*shape.class } {
        "RectangleShape2D" => {
            node.set("size", vector("size", 2.0 * vector("extents", DVec2::splat(10.0))))
        }
        "CircleShape2D" => {
            node.class = CollisionCircle2D::class();
            node.set("radius", number("radius", 10.0));
        }
        "CapsuleShape2D" => {
            node.class = CollisionCapsule2D::class();
            let width = 2.0 * number("radius", 10.0);
            node.set("size", dvec2(width, number("height", 30.0).max(width)));
        }
        "ConvexPolygonShape2D" => set_corners(node, points("points")),
        "SegmentShape2D" => {
            set_corners(node, strip([vector("a", DVec2::ZERO), vector("b", dvec2(0.0, 10.0))]))
        }
        "SeparationRayShape2D" => {
            converter.note("its SeparationRayShape2D became a thin polygon");
            set_corners(node, strip([DVec2::ZERO, dvec2(0.0, number("length", 20.0))]));
        }
        "WorldBoundaryShape2D" => {
            let normal = vector("normal", DVec2::NEG_Y).normalize_or(DVec2::NEG_Y);
            let (middle, along) = (normal * number("distance", 0.0), normal.perp() * REACH);
            let [a, b] = [middle - along, middle + along];
            set_corners(node, vec![a, b, b - normal * REACH, a - normal * REACH]);
        }
        "ConcavePolygonShape2D" => {
            set_walls(node, points("segments").as_chunks().0.iter().copied())
        }
        _ => {
            node.take("disabled");
            node.set("disabled", true);
            return Ok(());
        }
    }
    node.take("shape");
    Ok(())
}

pub fn polygon(_: &mut Converter, node: &mut Reading) -> Result<()> {
    let mut corners = node.take_with("polygon", Variant::points).unwrap_or_default();
    corners.dedup();
    if node.flag("build_mode") {
        let ends = corners.iter().zip(corners.iter().cycle().skip(1));
        set_walls(node, ends.map(|(from, to)| [*from, *to]));
    } else {
        set_corners(node, corners);
    }
    Ok(())
}

fn set_corners(node: &mut Reading, corners: Vec<DVec2>) {
    node.class = CollisionPolygon2D::class();
    node.set("polygon", corners);
}

/// Our polygons are solid, so each line of a hollow shape is one. The node itself is the first.
fn set_walls(node: &mut Reading, lines: impl Iterator<Item = [DVec2; 2]>) {
    const SHARED: [&str; 6] =
        ["position", "rotation", "scale", "skew", "disabled", "one_way_collision"];
    let mut walls = lines.filter(|[from, to]| from != to).map(strip);
    set_corners(node, walls.next().unwrap_or_default());
    for (number, corners) in (2..).zip(walls) {
        let mut properties = Properties::default();
        properties.copy(node.properties, &SHARED);
        let parts: Vec<_> = corners.iter().flat_map(DVec2::to_array).collect();
        properties.set("polygon", numbers("PackedVector2Array", parts));
        let (key, class) = (format!("Wall{number}"), "CollisionPolygon2D");
        let name = key.clone();
        node.extras.push(Extra { key, name, is_sibling: true, class, instance: None, properties });
    }
}

fn strip([from, to]: [DVec2; 2]) -> Vec<DVec2> {
    let side = (to - from).normalize_or(DVec2::X).perp() * THICKNESS / 2.0;
    vec![from - side, to - side, to + side, from + side]
}
