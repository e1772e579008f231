use glam::{DVec2, dvec2};
use pyssel_scene::{Color, Node, NodeId, Result, This, Tree, methods};

use super::warnings;
use crate::physics::geometry::Hit;
use crate::physics::{Filter, Space, layers};
use crate::{Canvas, Node2D, Tree2D};

const RAY: Color = Color::rgb(0.95, 0.55, 0.35);

/// Finds the first body or tile along a line. It looks when it is asked, so it is never stale.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:ray-cast-2d", icon = "move-down-right")]
pub struct RayCast2D {
    #[base]
    pub node: Node2D,
    /// Off, it finds nothing.
    #[property]
    pub enabled: bool,
    /// Where the line ends, from the node.
    #[property(point)]
    pub target_position: DVec2,
    /// The layers that it looks at.
    #[property(layers)]
    pub collision_mask: u32,
    /// Looks through the body that is its parent.
    #[property]
    pub exclude_parent: bool,
    /// Finds areas too, if its mask has their layer.
    #[property]
    pub collide_with_areas: bool,
}

impl Default for RayCast2D {
    fn default() -> Self {
        Self {
            node: Node2D::default(),
            enabled: true,
            target_position: dvec2(0.0, 50.0),
            collision_mask: layers::BODIES | layers::AREAS,
            exclude_parent: true,
            collide_with_areas: false,
        }
    }
}

#[methods]
impl RayCast2D {
    /// Whether the line meets anything. What it starts inside does not count.
    pub fn is_colliding(this: &mut This<Self>) -> Result<bool> {
        Ok(Self::get_collider(this)?.is_some())
    }

    /// The body, area or tile layer that it meets first, or nil.
    pub fn get_collider(this: &mut This<Self>) -> Result<Option<NodeId>> {
        Ok(cast(this).map(|(hit, _)| hit.node))
    }

    /// Where in the world it meets that, or nil.
    pub fn get_collision_point(this: &mut This<Self>) -> Result<Option<DVec2>> {
        Ok(cast(this).map(|(_, point)| point))
    }

    /// The direction that the surface faces there, or nil.
    pub fn get_collision_normal(this: &mut This<Self>) -> Result<Option<DVec2>> {
        Ok(cast(this).map(|(hit, _)| hit.normal))
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let tip = this.target_position;
        let back = -tip.clamp_length_max(4.0);
        canvas.guide_line(&[DVec2::ZERO, tip], RAY);
        canvas.guide_line(
            &[tip + back + back.perp() / 2.0, tip, tip + back - back.perp() / 2.0],
            RAY,
        );
        Ok(())
    }

    fn setup_warnings(&self, _: &Tree, _: NodeId) -> Vec<String> {
        warnings([
            (self.target_position == DVec2::ZERO, "It has no length. Drag its Target Position."),
            (self.collision_mask == 0, "Its Collision Mask is empty, so it finds nothing."),
        ])
    }
}

fn cast(this: &mut This<RayCast2D>) -> Option<(Hit, DVec2)> {
    let transform = this.enabled.then(|| this.tree().global_transform(this.id()))?;
    let motion = transform.transform_vector2(this.target_position);
    let filter = Filter {
        mask: this.collision_mask,
        except: this.parent().filter(|_| this.exclude_parent),
        meets_areas: this.collide_with_areas,
    };
    let start = transform.translation;
    let hit = Space::with(this.tree_mut(), |space, _| space.cast_ray(start, motion, filter))?;
    // To a thousandth of a pixel, which hides the ray's own width.
    Some((hit, ((start + motion * hit.share) * 1e3).round() / 1e3))
}
