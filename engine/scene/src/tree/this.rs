use std::any::Any;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::Tree;
use crate::{
    Error, NodeClass, NodeId, Result, SceneSource, Signal, SignalArguments, Symbol, refuse,
};

/// A callback's cursor. It stands for the node and for its tree, and dereferences to the fields.
///
/// It finds the fields anew at each use, so nothing is borrowed while another callback runs, and
/// that callback may come back to this node.
pub struct This<'tree, T> {
    tree: &'tree mut Tree,
    id: NodeId,
    class: PhantomData<T>,
}

impl<'tree, T: NodeClass> This<'tree, T> {
    /// For a node that is known to be a `T`, within [`Tree::guarded`] or [`Tree::behave`].
    #[inline]
    pub(crate) fn new(tree: &'tree mut Tree, id: NodeId) -> Self {
        Self { tree, id, class: PhantomData }
    }

    /// A cursor for a system's own callback. Use it within [`Tree::guarded`] or [`Tree::behave`].
    #[inline]
    pub fn checked(tree: &'tree mut Tree, id: NodeId) -> Result<Self> {
        let class = tree.entry(id)?.class;
        if !std::ptr::eq(class, T::class()) && tree.get::<T>(id).is_none() {
            refuse!("it is for a {}, and {} is a {}", T::NAME, tree.node_path(id), class.name);
        }
        Ok(Self::new(tree, id))
    }

    pub fn id(&self) -> NodeId {
        self.id
    }

    pub fn name(&self) -> &str {
        self.tree.slot(self.id).name()
    }

    pub fn parent(&self) -> Option<NodeId> {
        self.tree.try_entry(self.id)?.parent()
    }

    pub fn tree(&self) -> &Tree {
        self.tree
    }

    pub fn tree_mut(&mut self) -> &mut Tree {
        self.tree
    }

    /// The cursor of an ancestor class, to call the callback that this class replaced.
    pub fn as_base<B: NodeClass>(&mut self) -> Result<This<'_, B>> {
        This::checked(self.tree, self.id)
    }

    /// Runs the signal's handlers now.
    #[inline]
    pub fn emit<A: SignalArguments>(&mut self, signal: Signal<A>, arguments: A) -> Result<()> {
        let (class, name) = (self.tree.slot(self.id).class, signal.into());
        if !class.signals.iter().rev().any(|own| own.name == name) {
            refuse!("{} has no signal {name}", class.name);
        }
        self.tree.run_handlers(self.id, name, arguments.to_values().as_ref());
        Ok(())
    }

    /// The node at a path from this one, or an error that names the path.
    pub fn find_node(&self, path: &str) -> Result<NodeId> {
        let found = self.tree.find_node(self.id, path);
        found.ok_or_else(|| Error::new(format!("there is no node at \"{path}\"")))
    }

    /// Another node's fields, or an error if it is freed or of another class.
    pub fn node<U: NodeClass>(&self, id: NodeId) -> Result<&U> {
        let entry = self.tree.entry(id)?;
        let wrong = || Error::new(format!("{} is not a {}", self.tree.node_path(id), U::NAME));
        entry.object().cast().ok_or_else(wrong)
    }

    pub fn node_mut<U: NodeClass>(&mut self, id: NodeId) -> Result<&mut U> {
        self.node::<U>(id)?;
        Ok(self.tree.get_mut(id).expect("just found"))
    }

    pub fn instantiate(&mut self, scene: &impl SceneSource) -> Result<NodeId> {
        self.tree.instantiate(scene)
    }

    pub fn add_child(&mut self, child: NodeId) -> Result<()> {
        self.tree.add_child(self.id, child)
    }

    pub fn queue_free(&mut self) {
        self.tree.queue_free(self.id);
    }

    pub fn action_pressed(&self, action: impl Into<Symbol>) -> bool {
        self.tree.input().action_pressed(action)
    }

    pub fn print(&mut self, text: impl Into<String>) {
        self.tree.print(text);
    }
}

const RIGHT_CLASS: &str = "a callback is called on nodes of its class";

impl<T: NodeClass> Deref for This<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        let object = self.tree.slot(self.id).object();
        (object as &dyn Any).downcast_ref().or_else(|| object.cast()).expect(RIGHT_CLASS)
    }
}

impl<T: NodeClass> DerefMut for This<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        // Most callbacks are their node's own class's, and need no search among its bases.
        let is_own = std::ptr::eq(self.tree.slot(self.id).class, T::class());
        let object = self.tree.object_mut(self.id);
        let fields =
            if is_own { (object as &mut dyn Any).downcast_mut() } else { object.cast_mut() };
        fields.expect(RIGHT_CLASS)
    }
}
