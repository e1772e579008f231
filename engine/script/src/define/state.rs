//! The objects of scripts' classes.

use std::any::{Any, TypeId};
use std::cell::RefCell;

use pyssel_scene::{Class, Object, Property, Reference, Symbol, Value};

use super::Code;
use super::recipe::Recipe;
use crate::names::spells;

/// A node's or a resource's state: its nearest Rust ancestor's, and then what scripts have added.
pub struct State {
    base: Box<dyn Object>,
    pub values: Box<[Value]>,
    /// What `init` printed, until the node enters a tree.
    output: Box<[String]>,
}

impl State {
    pub fn keep_output(&mut self, printed: Vec<String>) {
        self.output = self.take_output().into_iter().chain(printed).collect();
    }

    pub fn take_output(&mut self) -> Vec<String> {
        std::mem::take(&mut self.output).into()
    }
}

impl Object for State {
    #[inline]
    fn part(&self, id: TypeId) -> Option<&dyn Any> {
        if id == TypeId::of::<Self>() { Some(self) } else { self.base.part(id) }
    }

    #[inline]
    fn part_mut(&mut self, id: TypeId) -> Option<&mut dyn Any> {
        if id == TypeId::of::<Self>() { Some(self) } else { self.base.part_mut(id) }
    }

    fn boxed_base(&mut self) -> Option<&mut Box<dyn Object>> {
        Some(&mut self.base)
    }
}

/// A script can make a chain of resources of any length, so they are let go of in a loop.
impl Drop for State {
    fn drop(&mut self) {
        thread_local!(static WAITING: RefCell<Option<Vec<Box<[Value]>>>> = const { RefCell::new(None) });
        if !self.values.iter().any(|value| value.any_ref(&mut |held| !held.is_node())) {
            return;
        }
        // It fails only as the thread ends, and the values then drop as any do.
        _ = WAITING.try_with(|waiting| {
            let is_outermost = waiting.borrow().is_none();
            waiting.borrow_mut().get_or_insert_default().push(std::mem::take(&mut self.values));
            if is_outermost {
                std::iter::from_fn(|| waiting.borrow_mut().as_mut()?.pop()).for_each(drop);
                waiting.take();
            }
        });
    }
}

/// The base of a resource whose class has no Rust ancestor.
struct Nothing;

impl Object for Nothing {
    fn part(&self, _: TypeId) -> Option<&dyn Any> {
        None
    }

    fn part_mut(&mut self, _: TypeId) -> Option<&mut dyn Any> {
        None
    }
}

/// What a script's class has besides its descriptor, among whose extensions this is kept. It
/// includes what the class inherits from other scripts.
#[derive(Clone, Default)]
pub struct Scripted {
    pub(super) rust_ancestor: Option<&'static Class>,
    /// One for each of [`State::values`].
    pub slots: Vec<Slot>,
    /// Defaults that replace an ancestor's.
    pub(super) overrides: Vec<(&'static Property, Recipe)>,
    pub methods: Vec<(Symbol, Code)>,
    /// How many resources the making of an object makes.
    pub(super) resources_made: usize,
}

#[derive(Clone)]
pub struct Slot {
    pub name: Symbol,
    pub(super) default: Recipe,
}

impl Scripted {
    pub fn method(class: &Class, name: &str) -> Option<Code> {
        let methods = &class.extension::<Self>()?.methods;
        methods.iter().rfind(|(own, _)| spells(name, *own)).map(|&(_, code)| code)
    }

    pub(super) fn construct(&self) -> Box<dyn Object> {
        let mut state = Box::new(State {
            base: self
                .rust_ancestor
                .map_or_else(|| Box::new(Nothing) as _, |class| (class.construct)()),
            values: self.slots.iter().map(|slot| slot.default.make()).collect(),
            output: Box::default(),
        });
        for (property, default) in &self.overrides {
            (property.write)(&mut *state, default.make());
        }
        state
    }
}
