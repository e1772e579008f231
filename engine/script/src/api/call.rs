//! A call from a script: its arguments, and what it gives back.

use std::rc::Rc;

use mlua::{Function, LuaString, Table, Value as Lua};
use pyssel_scene::{
    Class, Color, DVec2, Error, Handle, InputEvent, Method, NodeId, Resource, Result, Symbol, Tree,
    Type, Typed, Value, dvec2,
};
use smallvec::SmallVec;

use crate::vm::convert::{is_list, node_of_pointer};
use crate::vm::errors::Explain;
use crate::vm::{Callback, Vm};

/// A tuple, as mlua would take memory for a list.
type Given = (Lua, Lua, Lua, Lua, Lua, Lua, Lua, Lua, Lua, Lua);

/// A method's `self` is argument 0.
pub struct Call<'a> {
    pub vm: &'a Rc<Vm>,
    arguments: [Lua; 10],
    /// How many come before those that the script wrote between the brackets.
    unwritten: usize,
}

impl<'a> Call<'a> {
    /// A method's call starts with `self`.
    pub const METHOD: usize = 1;
    /// A call through a class starts with its name and the member's.
    pub const OF_CLASS: usize = 2;

    pub fn new(vm: &'a Rc<Vm>, given: Given, unwritten: usize) -> Self {
        Self { vm, arguments: given.into(), unwritten }
    }

    /// The arguments from `first` to the last that is not nil.
    pub fn from(&self, first: usize) -> &[Lua] {
        let end =
            self.arguments.iter().rposition(|given| !given.is_nil()).map_or(0, |last| last + 1);
        &self.arguments[first..end.max(first)]
    }

    fn take<'s, T>(
        &'s self,
        index: usize,
        wanted: &str,
        read: impl FnOnce(&'s Lua) -> Option<T>,
    ) -> Result<T> {
        let given = &self.arguments[index];
        read(given).ok_or_else(|| {
            let kind = match given {
                Lua::LightUserData(_) => "node",
                Lua::UserData(_) => "resource",
                Lua::Integer(_) => "number",
                other => other.type_name(),
            };
            Error::new(match index.checked_sub(self.unwritten) {
                Some(before) => format!("argument {} is {wanted}; not this {kind}.", before + 1),
                None => format!("self is {wanted}; not this {kind}. Call a method with a colon."),
            })
        })
    }

    pub fn optional<'s, T>(
        &'s self,
        index: usize,
        read: fn(&'s Self, usize) -> Result<T>,
    ) -> Result<Option<T>> {
        (!self.arguments[index].is_nil()).then(|| read(self, index)).transpose()
    }

    pub fn is_true(&self, index: usize) -> bool {
        !matches!(self.arguments[index], Lua::Nil | Lua::Boolean(false))
    }

    pub fn node(&self, index: usize) -> Result<NodeId> {
        self.take(index, "a node", |given| node_of_pointer(given.as_light_userdata()?.0))
    }

    pub fn number(&self, index: usize) -> Result<f64> {
        self.take(index, "a finite number", |given| match *given {
            Lua::Integer(number) => Some(number as f64),
            Lua::Number(number) if number.is_finite() => Some(number),
            _ => None,
        })
    }

    pub fn vector(&self, index: usize) -> Result<DVec2> {
        self.take(index, "a finite vector", vector)
    }

    pub fn points(&self, index: usize) -> Result<SmallVec<[DVec2; 32]>> {
        let points: SmallVec<[DVec2; 32]> = self.take(index, "a list of vectors", |given| {
            let list = given.as_table().filter(|table| is_list(table))?;
            list.sequence_values().map(|point| vector(&point.ok()?)).collect()
        })?;
        self.vm.meter.spend(size_of_val(&*points)).map(|()| points)
    }

    pub fn color(&self, index: usize) -> Result<Color> {
        self.take(index, "a colour", |given| self.vm.color(given.as_table()?))
    }

    pub fn string(&self, index: usize) -> Result<&LuaString> {
        self.take(index, "a string", Lua::as_string)
    }

    pub fn text(&self, index: usize) -> Result<&str> {
        self.vm.text(self.string(index)?)
    }

    pub fn symbol(&self, index: usize) -> Result<Symbol> {
        // Symbols are never freed.
        const LONGEST: usize = 256;
        self.take(index, "a short name", |given| {
            let text = self.vm.text(given.as_string()?).ok()?;
            (text.len() <= LONGEST).then(|| Symbol::from(text))
        })
    }

    pub fn table(&self, index: usize) -> Result<Table> {
        self.take(index, "a table", |given| given.as_table().cloned())
    }

    pub fn function(&self, index: usize) -> Result<Function> {
        self.take(index, "a function", |given| given.as_function().cloned())
    }

    pub fn callback(&self, index: usize) -> Result<Callback> {
        Callback::new(self.vm, self.function(index)?)
    }

    pub fn class(&self, index: usize) -> Result<&'static Class> {
        let name: LuaString = self.take(index, "a class", |given| match given {
            Lua::Table(class) => class.raw_get("__class").ok(),
            _ => given.as_string().cloned(),
        })?;
        self.vm.class(self.vm.text(&name)?)
    }

    pub fn resource(&self, index: usize) -> Result<Resource> {
        self.take(index, "a resource", |given| match self.vm.engine_value(given, &Type::Any) {
            Ok(Value::Ref(Handle::Resource(resource))) => Some(resource),
            _ => None,
        })
    }

    pub fn value(&self, index: usize) -> Result<Value> {
        self.vm.engine_value(&self.arguments[index], &Type::Any)
    }

    /// The arguments from `first` on: one for each parameter, and any beyond those.
    pub fn values(
        &self,
        first: usize,
        parameters: &[(&str, Type)],
    ) -> Result<SmallVec<[Value; 4]>> {
        let count = self.from(first).len().max(parameters.len());
        let types = parameters.iter().map(|(_, own)| own).chain(std::iter::repeat(&Type::Any));
        let given = self.arguments[first..].iter().take(count);
        given.zip(types).map(|(value, own)| self.vm.engine_value(value, own)).collect()
    }

    pub fn event(&self) -> Result<InputEvent> {
        self.vm.event.get().ok_or_else(|| Error::new("an event lasts only as long as its callback"))
    }

    /// Reads the tree on behalf of `self`, a node that must be living.
    pub fn read<R>(&self, work: impl FnOnce(&mut Tree, NodeId) -> Result<R>) -> Result<R> {
        let id = self.node(0)?;
        self.vm.read(|tree| tree.entry(id).map(drop).and_then(|()| work(tree, id)))
    }

    pub fn change<R>(&self, work: impl FnOnce(&mut Tree, NodeId) -> Result<R>) -> Result<R> {
        let id = self.node(0)?;
        self.vm.change(|tree| tree.entry(id).map(drop).and_then(|()| work(tree, id)))
    }

    /// Calls a method with the node at `first` and the arguments after it.
    pub fn forward(&self, method: &Method, first: usize) -> Result<Lua> {
        let (id, arguments) = (self.node(first)?, self.values(first + 1, &method.arguments)?);

        let run = |tree: &mut Tree| (method.function)(tree, id, &arguments);
        let result =
            self.vm.read(|tree| tree.entry(id).map(drop).and_then(|()| tree.guarded(id, run)));
        self.vm.lua_value(&result?, &method.result)
    }

    /// A function for a script to call if it wants to undo what it has just started.
    pub fn canceller(&self, cancel: impl Fn(&mut Tree) -> bool + 'static) -> Result<Function> {
        self.vm.native(move |vm, ()| vm.change(|tree| Ok(cancel(tree)))).explain(self.vm)
    }
}

fn vector(given: &Lua) -> Option<DVec2> {
    let Lua::Vector(vector) = given else { return None };
    Some(dvec2(vector.x().into(), vector.y().into())).filter(|vector| vector.is_finite())
}

/// What a function of the API can return.
pub trait Outcome {
    fn give(self, vm: &Vm) -> Result<Lua>;
}

macro_rules! typed_outcomes {
    ($($rust:ty),*) => {$(
        impl Outcome for $rust {
            fn give(self, vm: &Vm) -> Result<Lua> {
                vm.lua_value(&self.to_value(), &Type::Any)
            }
        }
    )*};
}

typed_outcomes!((), f64, i64, DVec2, NodeId, Symbol, String, Value, Vec<NodeId>, Vec<Symbol>);

impl Outcome for bool {
    fn give(self, _: &Vm) -> Result<Lua> {
        Ok(Lua::Boolean(self))
    }
}

impl Outcome for Function {
    fn give(self, _: &Vm) -> Result<Lua> {
        Ok(Lua::Function(self))
    }
}

impl<T: Outcome> Outcome for Option<T> {
    fn give(self, vm: &Vm) -> Result<Lua> {
        self.map_or(Ok(Lua::Nil), |outcome| outcome.give(vm))
    }
}
