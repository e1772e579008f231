//! Between a tree's nodes and packed scenes.

use std::path::Path;

use super::Tree;
use crate::packed::{Packer, Pairing};
use crate::{
    Branch, Builder, NodeId, PackedScene, Result, SceneSource, Strictness, Warning, file, refuse,
};

impl Tree {
    /// Makes a scene's nodes, outside the tree. What had to be dropped is warned of, once.
    pub fn instantiate(&mut self, scene: &impl SceneSource) -> Result<NodeId> {
        let scene = scene.packed(&self.library)?;
        let mut builder = Builder::new(&mut self.nodes, self.library.registry(), Strictness::Game);
        let root = builder.instance(&scene);
        let warnings = builder.into_warnings();
        self.warn_once(warnings);
        root
    }

    /// Takes in nodes that were made elsewhere, perhaps on another thread. Returns their root,
    /// which is outside the tree.
    pub fn adopt(&mut self, branch: Branch) -> Result<NodeId> {
        self.warn_once(branch.warnings);
        self.nodes.absorb(branch.nodes, branch.root)
    }

    /// Packs a node and its descendants: what differs from new nodes, and from new instances.
    pub fn pack_scene(&self, root: NodeId) -> Result<PackedScene> {
        let base = self.entry(root)?.scene().and_then(PackedScene::base);
        Packer::pack(&self.nodes, self.library.registry(), root, base)
    }

    /// Packs a node and replaces the file atomically. A relative path starts at the project.
    pub fn save_scene(&self, root: NodeId, path: impl AsRef<Path>) -> Result<()> {
        let path = self.library.directory().join(path);
        let scene = self.pack_scene(root)?;
        if let Ok(own) = self.library.project_path(&path)
            && let Some(chain) = scene.chain_to(&own)
        {
            refuse!("a scene cannot hold an instance of itself: {own} → {chain}");
        }
        if file::find_too_deep_resource(scene.records()).is_some() {
            return Err(file::resources_too_deep());
        }
        file::replace_file(&path, &file::write_records(scene.records()))?;
        self.library.forget_scenes();
        Ok(())
    }

    /// Copies a node and what is saved under it. An instance stays an instance. A property that
    /// holds a node outside the copy is refused.
    pub fn duplicate_node(&mut self, id: NodeId) -> Result<NodeId> {
        let scene = self.entry(id)?.scene();
        let packed = Packer::pack(&self.nodes, self.library.registry(), id, scene)?;
        // As a branch, since the copy is no instance of what was just packed.
        let (records, mut builder) = (packed.records(), self.builder(Strictness::Game));
        let copy = builder.branch(records, packed.linked(), records.root(), &mut Vec::new());
        let warnings = builder.into_warnings();
        self.warn_once(warnings);
        copy
    }

    /// A new node, outside the tree and the caller's to free, whose properties are those that
    /// saving `root` compares the node's with: its class's, or its instance's scene's.
    pub fn node_defaults(&mut self, id: NodeId, root: NodeId) -> Result<NodeId> {
        let class = self.entry(id)?.class;
        let top = self.node_instance_root(id, root).unwrap_or(id);
        let in_instance = (top != root).then(|| self[top].scene()).flatten();
        let inherited = self.entry(root)?.scene().and_then(PackedScene::base);
        for (scene, top) in [(inherited.cloned(), root), (in_instance.cloned(), top)] {
            let Some(scene) = scene.filter(|scene| scene.path().is_some()) else { continue };
            let mut fresh = scene.instantiate_with(self.library.registry(), Strictness::Editor)?;
            let pairing = Pairing::new(&fresh, &self.nodes, top);
            let Some(twin) = pairing.twin_of(id) else { continue };
            let object = std::mem::replace(&mut fresh.slot_mut(twin).object, Box::new(crate::Node));
            let defaults = self.nodes.insert(class, object, fresh[twin].name().into());
            for property in class.properties.iter().filter(|p| p.value_type.may_hold_node()) {
                let value = pairing.to_actual(&property.get(self[defaults].object()));
                property.set(class.name, self.object_mut(defaults), value)?;
            }
            return Ok(defaults);
        }
        Ok(self.nodes.insert(class, (class.construct)(), class.name.name().into()))
    }

    /// The arena and the registry, lent together to make nodes from records.
    pub fn builder(&mut self, strictness: Strictness) -> Builder<'_> {
        Builder::new(&mut self.nodes, self.library.registry(), strictness)
    }

    fn warn_once(&mut self, warnings: Vec<Warning>) {
        for warning in warnings {
            if self.scene_warnings.insert(warning.clone()) {
                self.warn(warning.kind, warning.error);
            }
        }
    }
}
