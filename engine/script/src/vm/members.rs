//! What `node.name` means. A name is looked up in the node's class once, and remembered.

use std::ffi::c_int;
use std::rc::Rc;

use mlua::{Function, LuaString, Value as Lua};
use pyssel_scene::{
    Class, Declared, Method, NodeId, Property, Result, SignalInfo, Tree, Type, Typed, Value, refuse,
};
use pyssel_scene_2d::Node2D;

use super::Vm;
use super::convert::as_typed;
use super::errors::Explain;
use super::quick::{Member, signal_key};
use crate::api::Call;
use crate::define::Scripted;
use crate::hints;
use crate::names::spells;

impl Vm {
    pub(super) fn node_member(self: &Rc<Self>, id: NodeId, name: &LuaString) -> Result<Lua> {
        let class = match self.read(|tree| Ok(tree.entry(id).map(|entry| entry.class())))? {
            Ok(class) => class,
            // Even a freed node can be asked whether it is freed.
            Err(freed) => return self.node_function(name).map(Lua::Function).ok_or(freed),
        };
        let (value, value_type) = match self.member(class, name)? {
            Member::Slot(_, property) | Member::Property(property) => {
                let get = |tree: &mut Tree| Ok(tree.without_freed(property.get(tree[id].object())));
                (self.read(get)?, &property.value_type)
            }
            Member::Axis(axis) => (self.position(id)?[axis.into()].to_value(), &Type::Any),
            Member::Name => {
                return self.read(|tree| {
                    self.lua.create_string(tree[id].name()).map(Lua::String).explain(self)
                });
            }
            _ => return self.function_member(class, name).map(Lua::Function),
        };
        self.lua_value(&value, value_type)
    }

    pub(super) fn set_node_member(
        self: &Rc<Self>,
        id: NodeId,
        name: &LuaString,
        value: &Lua,
    ) -> Result<()> {
        self.check_may_change()?;
        let class = self.read(|tree| Ok(tree.entry(id)?.class()))?;
        let (property, value) = match self.member(class, name)? {
            Member::Slot(_, property) | Member::Property(property) => {
                (property, self.value_for(property, value)?)
            }
            Member::Axis(axis) => {
                let value = self.engine_value(value, &Type::Double)?;
                let mut position = self.position(id)?;
                let part = value.as_real().filter(|part| part.is_finite());
                position[axis.into()] =
                    part.ok_or_else(|| Type::Double.refusal(name.display(), &value))?;
                (class.property("position".into()).expect("it is a 2D node"), position.to_value())
            }
            Member::Name => {
                let Some(name) = value.as_string() else { refuse!("a node's name is a string") };
                return self.change(|tree| tree.rename(id, &name.to_string_lossy()));
            }
            _ => refuse!("{} is a method, and cannot be set", name.display()),
        };
        self.read(|tree| property.set(class.name, tree.object_mut(id), value))
    }

    pub(super) fn value_for(&self, property: &Property, value: &Lua) -> Result<Value> {
        let value = self.engine_value(value, &property.value_type)?;
        Ok(if self.is_in_console.get() { as_typed(value) } else { value })
    }

    pub fn signal(&self, class: &'static Class, name: &LuaString) -> Result<&'static SignalInfo> {
        let key = signal_key(self.bytes(name).as_ptr().addr());
        if let Some(Member::Signal(info)) = self.members.get(class, key) {
            return Ok(info);
        }
        let text = name.to_string_lossy();
        let bare = text.rsplit(':').next().unwrap_or_default();
        let Some(info) = class.signals.iter().find(|signal| spells(bare, signal.name)) else {
            refuse!("{} has no signal {text}", class.name);
        };
        self.remember(class, name, key, Member::Signal(info))?;
        Ok(info)
    }

    fn member(self: &Rc<Self>, class: &'static Class, name: &LuaString) -> Result<Member> {
        let key = self.bytes(name).as_ptr().addr();
        if let Some(member) = self.members.get(class, key) {
            return Ok(member);
        }
        let text = name.to_string_lossy();
        let slots = class.extension::<Scripted>().map_or(&[][..], |scripted| &scripted.slots);
        let member = match (class.state().find(|property| spells(&text, property.name)), &*text) {
            (Some(property), _) => match slots.iter().position(|slot| slot.name == property.name) {
                Some(index) => Member::Slot(index as u32, property),
                None => Member::Property(property),
            },
            (None, "x" | "y") if class.is_a(Node2D::class().name) => {
                Member::Axis((text == "y").into())
            }
            (None, "name") => Member::Name,
            (None, _) => {
                let function = self.function_member(class, name)?;
                let is_emit =
                    text == "emit" && Some(&function) == self.node_function(name).as_ref();
                let number = self.hold(function)?;
                match rust_method(class, &text).filter(|_| Scripted::method(class, &text).is_none())
                {
                    Some(method) => {
                        self.members.deliver.set(self.hold(self.deliverer()?)?);
                        Member::Method(number, method)
                    }
                    None if is_emit => Member::Emit(number),
                    None => Member::Function(number),
                }
            }
        };
        self.remember(class, name, key, member)?;
        Ok(member)
    }

    /// A script's own method is called directly, and so takes and gives any Luau values.
    fn function_member(
        self: &Rc<Self>,
        class: &'static Class,
        name: &LuaString,
    ) -> Result<Function> {
        let text = name.to_string_lossy();
        if let Some(code) = Scripted::method(class, &text) {
            return self.function(code);
        }
        if let Some(method) = rust_method(class, &text) {
            return self
                .native(move |vm, given| Call::new(vm, given, Call::METHOD).forward(method, 0))
                .explain(self);
        }
        self.node_function(name).ok_or_else(|| hints::no_member(class, &text))
    }

    /// Gives a script what a quick call left for it.
    fn deliverer(self: &Rc<Self>) -> Result<Function> {
        let deliver = |vm: &Rc<Self>, ()| {
            let Some((result, result_type)) = vm.members.outcome.take() else {
                return Ok(Lua::Nil);
            };
            vm.lua_value(&result?, result_type)
        };
        self.native(deliver).explain(self)
    }

    fn node_function(&self, name: &LuaString) -> Option<Function> {
        self.prelude().node_functions.raw_get(name).ok()
    }

    fn position(&self, id: NodeId) -> Result<pyssel_scene::DVec2> {
        self.read(|tree| Ok(tree.get::<Node2D>(id).map(|node| node.position).unwrap_or_default()))
    }

    fn hold(&self, value: impl mlua::IntoLua) -> Result<c_int> {
        Ok(self.members.hold(self.lua.create_registry_value(value).explain(self)?))
    }

    fn remember(&self, class: &Class, name: &LuaString, key: usize, member: Member) -> Result<()> {
        self.hold(name)?;
        self.members.insert(class, key, member);
        Ok(())
    }
}

fn rust_method(class: &'static Class, name: &str) -> Option<&'static Method> {
    class.methods.iter().rfind(|method| spells(name, method.name))
}
