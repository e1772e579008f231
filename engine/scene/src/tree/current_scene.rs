//! What runs under the root: the autoloads, and the current scene and its changes.

use super::Tree;
use crate::{AutoloadSource, NodeId, PackedScene, Project, Result, SceneSource, refuse};

/// Stands for a tree as the source of its signals. See [`Tree::tree_signals`].
#[derive(crate::Node, Default)]
#[class(name = "pyssel/scene:scene-tree", internal)]
#[signal(scene_changed, doc = "A new current scene has joined the tree, and is ready.")]
pub struct TreeSignals;

#[derive(Default)]
pub(super) struct SceneChange {
    /// Out of the tree, and freed as the next scene joins.
    leaving: Vec<NodeId>,
    coming: Option<NodeId>,
    signals: Option<NodeId>,
}

impl SceneChange {
    pub fn is_pending(&self) -> bool {
        self.coming.is_some()
    }
}

impl Tree {
    /// Adds the project's autoloads under the root, in order. Call it before [`Self::start_scene`].
    /// If one cannot be made, none is added.
    pub fn start_autoloads(&mut self, project: &Project) -> Result<()> {
        let mut made = Vec::new();
        for autoload in &project.autoloads {
            let node = self.make_autoload(&autoload.source).and_then(|node| {
                made.push(node);
                self.rename(node, &autoload.name)
            });
            if let Err(error) = node {
                made.into_iter().try_for_each(|node| self.free(node))?;
                let error = error.context(format_args!("the autoload \"{}\"", autoload.name));
                return Err(error.in_file(&project.directory.join(Project::FILE_NAME)));
            }
        }
        made.into_iter().try_for_each(|node| self.add_child(self.root, node))
    }

    fn make_autoload(&mut self, source: &AutoloadSource) -> Result<NodeId> {
        match source {
            AutoloadSource::Scene(path) => self.instantiate(&self.library.scene(path)?),
            AutoloadSource::Class(name) => match self.library.registry().class(*name) {
                Some(class) => self.create_of_class(class),
                None => refuse!("there is no class {name}"),
            },
        }
    }

    /// The scene that runs under the root. There is none while a change is under way.
    pub fn current_scene(&self) -> Option<NodeId> {
        self.current_scene.filter(|&id| !self.is_freed(id))
    }

    /// Adds `scene` under the root as the current scene now, freeing the one that was.
    pub fn start_scene(&mut self, scene: NodeId) -> Result<()> {
        if let Some(old) = self.current_scene.replace(scene) {
            self.free(old)?;
        }
        self.add_child(self.root, scene)
    }

    /// As [`Self::change_scene_to_packed`], with a path from the project's folder.
    pub fn change_scene_to_file(&mut self, path: &str) -> Result<()> {
        self.change_scene_to_packed(&self.library.load_scene(path)?)
    }

    /// Takes the current scene out of the tree now. When the frame's processing ends it is freed,
    /// an instance of `scene` joins, and the tree emits `scene-changed`. The frame's last change
    /// wins, and one whose scene cannot be made changes nothing.
    pub fn change_scene_to_packed(&mut self, scene: &impl SceneSource) -> Result<()> {
        let coming = self.instantiate(scene)?;
        let (overtaken, old) = (self.scene_change.coming.replace(coming), self.current_scene());
        self.current_scene = None;
        self.scene_change.leaving.extend(overtaken.into_iter().chain(old));
        match old.and_then(|old| Some((self[old].parent()?, old))) {
            Some((parent, old)) => self.remove_child(parent, old),
            None => Ok(()),
        }
    }

    /// Changes to a new instance of the current scene's file.
    pub fn reload_current_scene(&mut self) -> Result<()> {
        let Some(current) = self.current_scene() else { refuse!("there is no current scene") };
        let Some(path) = self[current].scene().and_then(PackedScene::path).cloned() else {
            refuse!("the current scene is not from a file, so it cannot be reloaded");
        };
        // Instances share embedded resources, and the level just played may have changed them.
        self.library.forget_scenes();
        self.change_scene_to_packed(&self.library.scene(&path)?)
    }

    /// Frees the current scene now, if there is one.
    pub fn unload_current_scene(&mut self) -> Result<()> {
        self.current_scene.take().map_or(Ok(()), |scene| self.free(scene))
    }

    /// The source to connect to for the tree's own signals: a [`TreeSignals`] outside the tree.
    pub fn tree_signals(&mut self) -> NodeId {
        let kept = self.scene_change.signals.filter(|&id| !self.is_freed(id));
        let id = kept.unwrap_or_else(|| self.create(TreeSignals).expect("it has no init to fail"));
        *self.scene_change.signals.insert(id)
    }

    pub(super) fn finish_scene_change(&mut self) {
        let Some(coming) = self.scene_change.coming.take() else { return };
        let leaving = std::mem::take(&mut self.scene_change.leaving);
        self.run_for(None, "changing the scene", |tree| {
            leaving.into_iter().try_for_each(|old| tree.free(old))?;
            tree.start_scene(coming)?;
            let signals = tree.tree_signals();
            tree.emit_signal(signals, TreeSignals::SCENE_CHANGED, &[])
        });
    }
}
