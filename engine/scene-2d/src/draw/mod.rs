//! A node's `draw`: what it records, and the triangles and quads that are made of that.

mod canvas;
mod caption;
mod guides;
mod picture;
mod quad;

pub use canvas::{Canvas, Paint};
pub(crate) use caption::caption;
pub(crate) use guides::Guide;
pub use guides::GuideHit;
pub(crate) use picture::{Part, Picture, Tessellators};
use pyssel_scene::{NodeClass, NodeId, Result, This, Tree};
pub(crate) use quad::Quad;

type Draw = dyn Fn(&mut Tree, NodeId, &mut Canvas) -> Result<()> + Sync;

/// A class's `draw` callback, kept among its extensions. It runs in every mode, after the node or
/// a resource that it holds has changed.
pub struct DrawHook(pub Box<Draw>);

impl DrawHook {
    pub fn new<T: NodeClass>(
        draw: impl Fn(&This<T>, &mut Canvas) -> Result<()> + Sync + 'static,
    ) -> Self {
        Self(Box::new(move |tree, id, canvas| draw(&This::checked(tree, id)?, canvas)))
    }
}
