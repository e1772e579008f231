//! Refusing a scene within itself.

use pyssel_scene::{Declared, Handle, ProjectPath, Result, Symbol, Value, refuse};
use pyssel_scene_2d::Spawner;
use pyssel_ui::ViewportContainer;

use crate::{Document, Holder};

impl Document {
    /// Refuses a scene that is this one, or that leads back to it.
    pub(super) fn check_no_loop(&self, path: &ProjectPath) -> Result<()> {
        let Some(own) = self.path() else { return Ok(()) };
        let through = || self.mirror.tree().library().scene(path).ok()?.chain_to(own);
        match (own == path).then(|| own.to_string()).or_else(through) {
            Some(chain) => refuse!("a scene cannot hold an instance of itself: {own} → {chain}"),
            None => Ok(()),
        }
    }

    /// Most properties that hold a scene only lead to it, as an exit does. These two make it.
    pub(super) fn check_no_loop_through(
        &self,
        holder: Holder,
        name: Symbol,
        value: &Value,
    ) -> Result<()> {
        let (Holder::Node(id), Value::Ref(Handle::Resource(held))) = (holder, value) else {
            return Ok(());
        };
        let Some((node, path)) = self.mirror.node(id).zip(held.path()) else { return Ok(()) };
        let tree = self.mirror.tree();
        let makers = [(Spawner::class(), "scene"), (ViewportContainer::class(), "shown-scene")];
        if !makers
            .iter()
            .any(|(class, own)| name.name() == *own && tree[node].class().is_a(class.name))
        {
            return Ok(());
        }
        self.check_no_loop(path)
    }
}
