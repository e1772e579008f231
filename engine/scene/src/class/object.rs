//! The Rust side of a class: the struct that holds a node's or a resource's fields.

use std::any::{Any, TypeId};

use super::Class;

/// The fields of a node or a resource. A class's struct holds its parent's as its `#[base]` field.
pub trait Object: Any + Send + Sync {
    /// This object or the base within it that has the type `id`.
    fn part(&self, id: TypeId) -> Option<&dyn Any>;
    fn part_mut(&mut self, id: TypeId) -> Option<&mut dyn Any>;

    /// For an object of a class made at run time, the object of its Rust ancestor.
    fn boxed_base(&mut self) -> Option<&mut Box<dyn Object>> {
        None
    }
}

impl dyn Object {
    /// The object as a `T`, if its class is `T` or below it.
    #[inline]
    pub fn cast<T: Object>(&self) -> Option<&T> {
        self.part(TypeId::of::<T>())?.downcast_ref()
    }

    #[inline]
    pub fn cast_mut<T: Object>(&mut self) -> Option<&mut T> {
        self.part_mut(TypeId::of::<T>())?.downcast_mut()
    }
}

/// A struct that defines a class, by `#[derive(Node)]` or `#[derive(Resource)]`.
pub trait Declared: Object + Default {
    const NAME: &'static str;

    fn class() -> &'static Class;
}

pub trait NodeClass: Declared {}

pub trait ResourceClass: Declared {}

/// The plainest node: it holds children, and has no place or picture.
#[derive(crate::Node, Default)]
#[class(name = "pyssel/scene:node", icon = "circle")]
#[signal(tree_entered, doc = "The node has joined a tree; its children have yet to.")]
#[signal(ready, doc = "The node and its children are in a tree for the first time.")]
#[signal(tree_exiting, doc = "The node is about to leave its tree; its children have left.")]
pub struct Node;
