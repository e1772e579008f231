use pyssel_scene::Node;

use super::CollisionObject2D;

/// A wall, a floor or anything else that blocks and stays where it is.
#[derive(Node, Default)]
#[class(name = "pyssel/scene-2d:static-body-2d", icon = "brick-wall")]
pub struct StaticBody2D {
    #[base]
    pub object: CollisionObject2D,
    /// Holds up what comes from above, and lets the rest through.
    #[property]
    pub one_way: bool,
}

/// A body that a tween, a path or a script moves. It carries those who stand on it, and pushes
/// those in its way.
#[derive(Node, Default)]
#[class(name = "pyssel/scene-2d:animatable-body-2d", icon = "move-horizontal")]
pub struct AnimatableBody2D {
    #[base]
    pub body: StaticBody2D,
}
