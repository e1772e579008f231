//! The members that have been looked up, and the quick ways to use them.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};

use mlua::RegistryKey;
use pyssel_scene::{Class, Method, NodeId, Property, Result, SignalInfo, Tree, Type, Value};
use pyssel_scene_2d::Node2D;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::convert::Plain;
use super::{Meter, Vm};
use crate::define::State;

#[derive(Clone, Copy)]
pub enum Member {
    /// A script's property or field, with its index in the [`State`].
    Slot(u32, &'static Property),
    Property(&'static Property),
    /// `x` or `y`: a part of a 2D node's position, at full precision.
    Axis(u8),
    Name,
    /// With its number in Luau's registry.
    Function(c_int),
    /// A Rust method, and its function.
    Method(c_int, &'static Method),
    Emit(c_int),
    Signal(&'static SignalInfo),
}

/// A class's address and a string's.
type Key = (usize, usize);

const RECENT: usize = 256;

pub struct Members {
    known: RefCell<FxHashMap<Key, Member>>,
    /// In front of `known`, as a look here is a fraction of a hash map's.
    recent: [Cell<(Key, Member)>; RECENT],
    /// The strings and functions that `known` refers to, which must not be collected.
    held: RefCell<Vec<RegistryKey>>,
    /// What a quick call gave that is not [`Plain`], and the function that hands it to the script.
    pub outcome: Cell<Option<(Result<Value>, &'static Type)>>,
    pub deliver: Cell<c_int>,
}

/// No class has the address 0.
const NOTHING: (Key, Member) = ((0, 0), Member::Name);

impl Default for Members {
    fn default() -> Self {
        let recent = std::array::from_fn(|_| Cell::new(NOTHING));
        let (known, held, outcome, deliver) = Default::default();
        Self { known, recent, held, outcome, deliver }
    }
}

impl Members {
    pub fn forget(&self) {
        self.known.borrow_mut().clear();
        self.recent.iter().for_each(|entry| entry.set(NOTHING));
        self.held.borrow_mut().clear();
    }

    /// Returns its number in Luau's registry.
    pub fn hold(&self, key: RegistryKey) -> c_int {
        let number = key.id();
        self.held.borrow_mut().push(key);
        number
    }

    pub fn insert(&self, class: &Class, name: usize, member: Member) {
        self.known.borrow_mut().insert((std::ptr::from_ref(class).addr(), name), member);
    }

    #[inline(always)]
    pub fn get(&self, class: &Class, name: usize) -> Option<Member> {
        let key = (std::ptr::from_ref(class).addr(), name);
        let recent = &self.recent[((key.0 ^ key.1) >> 3) % RECENT];
        match recent.get() {
            (own, member) if own == key => Some(member),
            _ => self.recall(key, recent),
        }
    }

    #[inline(never)]
    fn recall(&self, key: Key, recent: &Cell<(Key, Member)>) -> Option<Member> {
        let member = *self.known.borrow().get(&key)?;
        recent.set((key, member));
        Some(member)
    }
}

/// A signal may share its name with a method. Strings are aligned, so this is no other's address.
#[inline(always)]
pub fn signal_key(name: usize) -> usize {
    name + 1
}

/// The quick ways give up, having done nothing, at all that is unusual, errors included.
impl Vm {
    #[inline(always)]
    pub(super) fn known_member(&self, tree: &Tree, id: NodeId, name: usize) -> Option<Member> {
        self.members.get(tree.entry(id).ok()?.class(), name)
    }

    #[inline(always)]
    pub(super) fn read_quickly(&self, tree: &Tree, id: NodeId, name: usize) -> Option<Plain> {
        let entry = tree.entry(id).ok()?;
        let value = match self.members.get(entry.class(), name)? {
            Member::Slot(index, property) => {
                let state = (entry.object() as &dyn Any).downcast_ref::<State>()?;
                Plain::of(state.values.get(index as usize)?, &property.value_type)?
            }
            Member::Axis(axis) => {
                Plain::Number(entry.object().cast::<Node2D>()?.position[usize::from(axis & 1)])
            }
            Member::Property(own) => {
                Plain::of(&unless_panic(|| own.get(entry.object()))?, &own.value_type)?
            }
            Member::Function(function) | Member::Method(function, _) | Member::Emit(function) => {
                Plain::Registered(function)
            }
            Member::Name | Member::Signal(_) => return None,
        };
        Some(if matches!(value, Plain::Node(held) if tree.is_freed(held)) {
            Plain::Nil
        } else {
            value
        })
    }

    #[inline(always)]
    pub(super) fn write_quickly(
        &self,
        tree: &mut Tree,
        id: NodeId,
        name: usize,
        value: Plain,
    ) -> Option<()> {
        if self.is_drawing.get() || self.is_in_console.get() {
            return None;
        }
        let class = tree.entry(id).ok()?.class();
        match (self.members.get(class, name)?, value) {
            (Member::Axis(axis), Plain::Number(number)) if number.is_finite() => {
                tree.object_mut(id).cast_mut::<Node2D>()?.position[usize::from(axis & 1)] = number;
            }
            (Member::Slot(index, property), _) => {
                let value = conformed(value, &property.value_type)?;
                let state = (tree.object_mut(id) as &mut dyn Any).downcast_mut::<State>()?;
                *state.values.get_mut(index as usize)? = value;
            }
            (Member::Property(property), _) => {
                let value = conformed(value, &property.value_type)?;
                unless_panic(|| (property.write)(tree.object_mut(id), value))??;
            }
            _ => return None,
        }
        Some(())
    }

    /// Once it has run, it gives the method's result, or a function to call for that.
    #[inline(always)]
    pub(super) fn call_quickly(
        &self,
        tree: &mut Tree,
        id: NodeId,
        method: &'static Method,
        arguments: impl Iterator<Item = Option<Plain>>,
    ) -> Option<Plain> {
        let mut values = SmallVec::<[Value; 4]>::new();
        for argument in arguments {
            values.push(argument?.to_value());
        }
        if values.len() != method.arguments.len() || self.meter.spend(Meter::CALL).is_err() {
            return None;
        }
        let outcome = tree.guarded(id, |tree| (method.function)(tree, id, &values));
        outcome.as_ref().ok().and_then(|value| Plain::of(value, &method.result)).or_else(|| {
            self.members.outcome.set(Some((outcome, &method.result)));
            Some(Plain::Registered(self.members.deliver.get()))
        })
    }

    #[inline(always)]
    pub(super) fn emit_quickly(
        &self,
        tree: &mut Tree,
        id: NodeId,
        signal: usize,
        arguments: impl Iterator<Item = Option<Plain>>,
    ) -> Option<()> {
        let Member::Signal(info) = self.known_member(tree, id, signal_key(signal))? else {
            return None;
        };
        if self.is_drawing.get() || self.is_in_console.get() {
            return None;
        }
        let mut values = SmallVec::<[Value; 4]>::new();
        for argument in arguments {
            values.push(argument?.to_value());
        }
        // It fails only before any handler has run.
        tree.emit_described(id, info, &values).ok()
    }
}

/// For a game's own code. The slow way meets the same panic, and makes it the script's error.
#[inline(always)]
fn unless_panic<R>(work: impl FnOnce() -> R) -> Option<R> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

#[inline(always)]
fn conformed(value: Plain, value_type: &Type) -> Option<Value> {
    match (value, value_type) {
        (Plain::Number(number), Type::Double) => {
            number.is_finite().then_some(Value::Double(number))
        }
        _ => {
            let mut value = value.to_value();
            value_type.conform(&mut value).then_some(value)
        }
    }
}
