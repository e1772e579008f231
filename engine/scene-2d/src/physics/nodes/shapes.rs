//! The shapes of bodies and areas. Each holds its measures itself, so a copy shares nothing.

use glam::{DVec2, dvec2};
use pyssel_scene::{Color, Node, NodeId, Result, This, Tree, methods};

use super::warnings;
use crate::physics::geometry::Round;
use crate::physics::{Convex, Part};
use crate::{Area2D, Canvas, CollisionObject2D, Node2D, Rect, StaticBody2D};

const BODY: Color = Color::rgb(0.2, 0.75, 0.95);
const AREA: Color = Color::rgb(0.45, 0.9, 0.45);
const DISABLED: Color = Color::rgb(0.6, 0.6, 0.6);

/// Gives a shape to the body or area that is its parent.
#[derive(Node, Default)]
#[class(name = "pyssel/scene-2d:collision-shape-2d", icon = "square-dashed", internal)]
pub struct CollisionShape2D {
    #[base]
    pub node: Node2D,
    /// Leaves it out of its parent's shape.
    #[property]
    pub disabled: bool,
    /// Holds up what comes from above, and lets the rest through.
    #[property]
    pub one_way: bool,
}

/// A rectangular collision shape for the body or area that is its parent.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:collision-rectangle-2d", icon = "square-dashed")]
pub struct CollisionRectangle2D {
    #[base]
    pub shape: CollisionShape2D,
    /// Its width and height, in pixels.
    #[property(size)]
    pub size: DVec2,
}

/// A round collision shape for the body or area that is its parent.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:collision-circle-2d", icon = "circle-dashed")]
pub struct CollisionCircle2D {
    #[base]
    pub shape: CollisionShape2D,
    /// In pixels.
    #[property(radius)]
    pub radius: f64,
}

/// A collision shape with round ends, for the body or area that is its parent.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:collision-capsule-2d", icon = "pill")]
pub struct CollisionCapsule2D {
    #[base]
    pub shape: CollisionShape2D,
    /// Its width and height, in pixels. The ends of the longer are round.
    #[property(size)]
    pub size: DVec2,
}

/// A collision shape of any outline, hollows too, for the body or area that is its parent.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:collision-polygon-2d", icon = "pentagon")]
pub struct CollisionPolygon2D {
    #[base]
    pub shape: CollisionShape2D,
    /// Its corners, in order. Its sides must not cross.
    #[property(polygon)]
    pub polygon: Vec<DVec2>,
}

impl Default for CollisionRectangle2D {
    fn default() -> Self {
        Self { shape: CollisionShape2D::default(), size: CollisionObject2D::PLAIN_SIZE }
    }
}

impl Default for CollisionCircle2D {
    fn default() -> Self {
        Self { shape: CollisionShape2D::default(), radius: 8.0 }
    }
}

impl Default for CollisionCapsule2D {
    fn default() -> Self {
        Self { shape: CollisionShape2D::default(), size: dvec2(12.0, 24.0) }
    }
}

impl Default for CollisionPolygon2D {
    fn default() -> Self {
        let polygon = vec![dvec2(-16.0, 16.0), dvec2(16.0, -16.0), dvec2(16.0, 16.0)];
        Self { shape: CollisionShape2D::default(), polygon }
    }
}

enum Form<'a> {
    Rectangle(Rect),
    Round(Round),
    Polygon(&'a [DVec2]),
}

impl<'a> Form<'a> {
    fn of(tree: &'a Tree, id: NodeId) -> Option<Self> {
        let capsule = |size: DVec2| {
            let radius = size.abs().min_element() / 2.0;
            let end = size.abs() / 2.0 - radius;
            Self::Round(Round { ends: [-end, end], radius })
        };
        let rectangle = |size| Self::Rectangle(Rect::from_centre(DVec2::ZERO, size));
        (tree.get::<CollisionRectangle2D>(id).map(|own| rectangle(own.size)))
            .or_else(|| {
                Some(capsule(DVec2::splat(2.0 * tree.get::<CollisionCircle2D>(id)?.radius)))
            })
            .or_else(|| Some(capsule(tree.get::<CollisionCapsule2D>(id)?.size)))
            .or_else(|| Some(Self::Polygon(&tree.get::<CollisionPolygon2D>(id)?.polygon)))
    }

    fn parts(&self) -> Vec<Part> {
        match *self {
            Self::Rectangle(rect) => Vec::from_iter(Convex::rectangle(rect).map(Part::from)),
            Self::Round(round) => {
                let convex = Convex::around(round).filter(|_| round.radius > 0.0);
                Vec::from_iter(convex.map(|convex| Part { round: Some(round), ..convex.into() }))
            }
            Self::Polygon(corners) => {
                Convex::pieces(corners).into_iter().flatten().map(Part::from).collect()
            }
        }
    }
}

#[methods]
impl CollisionShape2D {
    /// In its parent's space. None for a node that is no shape.
    pub(crate) fn parts(tree: &Tree, id: NodeId) -> Vec<Part> {
        let shape = tree.get::<Self>(id).filter(|shape| !shape.disabled);
        let Some((shape, form)) = shape.zip(Form::of(tree, id)) else { return Vec::new() };
        let one_way = shape.one_way.then_some(DVec2::NEG_Y);
        let placed = |part| Part { one_way, ..part }.transformed(&shape.transform());
        form.parts().into_iter().filter_map(placed).collect()
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (tree, parent) = (this.tree(), this.parent().filter(|_| !this.disabled));
        let color = parent.map_or(DISABLED, |parent| color(tree, parent));
        let body = parent.and_then(|parent| tree.get::<StaticBody2D>(parent));
        let is_one_way = this.one_way || body.is_some_and(|body| body.one_way);
        let mut draw = |corners: &[DVec2]| draw_outline(canvas, corners, color, is_one_way);
        match Form::of(tree, this.id()) {
            Some(Form::Rectangle(rect)) => draw(&rect.corners()),
            Some(Form::Polygon(corners)) => draw(corners),
            Some(Form::Round(round)) => {
                draw(&Vec::from_iter(Convex::around(round).iter().flat_map(Convex::corners)))
            }
            None => {}
        }
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let parent = tree[id].parent().and_then(|parent| tree.get::<CollisionObject2D>(parent));
        let corners = tree.get::<CollisionPolygon2D>(id).map_or(0, |own| own.polygon.len());
        let too_many = format!("It has more corners than the limit of {}.", Convex::MAX_CORNERS);
        let is_empty = Form::of(tree, id).is_none_or(|form| form.parts().is_empty());
        warnings([
            (parent.is_none(), "It does nothing here. Put it directly under a body or an area."),
            (is_empty && corners > Convex::MAX_CORNERS, &too_many),
            (
                is_empty && (4..=Convex::MAX_CORNERS).contains(&corners),
                "Its sides cross, so it touches nothing. Move a corner to untangle them.",
            ),
            (is_empty && corners < 4, "It has no area, so it touches nothing."),
        ])
    }
}

pub(super) fn color(tree: &Tree, object: NodeId) -> Color {
    match tree.get::<CollisionObject2D>(object) {
        Some(own) if own.collision_enabled => tree.get::<Area2D>(object).map_or(BODY, |_| AREA),
        _ => DISABLED,
    }
}

/// A one-way shape has an arrow for the way through it.
pub(super) fn draw_outline(canvas: &mut Canvas, corners: &[DVec2], color: Color, is_one_way: bool) {
    canvas.guide_shape(corners, color);
    let bounds = corners.iter().copied().map(Rect::at).reduce(Rect::union);
    if let Some(bounds) = bounds.filter(|_| is_one_way) {
        let (centre, arm) = (bounds.centre(), (bounds.size().min_element() / 3.0).min(6.0));
        let arrow = [(-1.0, 0.5), (0.0, -0.5), (1.0, 0.5)].map(|at| centre + DVec2::from(at) * arm);
        canvas.guide_line(&arrow, color);
    }
}
