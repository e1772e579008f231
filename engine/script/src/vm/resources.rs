//! Resources, as scripts hold them.

use std::rc::Rc;

use mlua::{LightUserData, LuaString, UserDataMethods, Value as Lua};
use pyssel_scene::{Error, Property, Resource, Result};

use super::Vm;
use crate::define::Scripted;
use crate::hints::no_member;
use crate::names::spells;

pub struct Held(pub Resource);

impl Vm {
    pub(super) fn describe_resources(self: &Rc<Self>) -> mlua::Result<()> {
        let (reader, writer) = (Rc::downgrade(self), Rc::downgrade(self));
        const LIVES: &str = "scripts run only while their VM lives";
        self.lua.register_userdata_type::<Held>(|held| {
            held.add_meta_method("__index", move |_, held, name: LuaString| {
                let vm = reader.upgrade().expect(LIVES);
                Error::catch(|| vm.resource_member(&held.0, &name)).map_err(|error| vm.throw(error))
            });
            held.add_meta_method("__newindex", move |_, held, (name, value): (LuaString, Lua)| {
                let vm = writer.upgrade().expect(LIVES);
                Error::catch(|| vm.set_resource_member(&held.0, &name, &value))
                    .map_err(|error| vm.throw(error))
            });
            held.add_meta_method("__tostring", |_, Held(resource), ()| {
                Ok(resource
                    .path()
                    .map_or(format!("a {}", resource.class_name()), ToString::to_string))
            });
        })
    }

    pub(super) fn lua_resource(&self, resource: &Resource) -> mlua::Result<Lua> {
        let key = LightUserData(std::ptr::without_provenance_mut(resource.identity()));
        let mut held: Lua = self.prelude().resources.raw_get(key)?;
        if held.is_nil() {
            held = Lua::UserData(self.lua.create_any_userdata(Held(resource.clone()))?);
            self.prelude().resources.raw_set(key, &held)?;
        }
        Ok(held)
    }

    fn resource_member(&self, resource: &Resource, name: &LuaString) -> Result<Lua> {
        let text = self.text(name)?;
        if let Some(property) = find(resource, text) {
            return self.lua_value(&resource.get(property), &property.value_type);
        }
        if let Some(code) = Scripted::method(resource.class(), text) {
            return self.function(code).map(Lua::Function);
        }
        let function = self.prelude().resource_functions.raw_get(name);
        function.map(Lua::Function).map_err(|_| no_member(resource.class(), text))
    }

    fn set_resource_member(
        &self,
        resource: &Resource,
        name: &LuaString,
        value: &Lua,
    ) -> Result<()> {
        self.check_may_change()?;
        let text = self.text(name)?;
        let property = find(resource, text).ok_or_else(|| no_member(resource.class(), text))?;
        resource.set(property, self.value_for(property, value)?)
    }
}

fn find(resource: &Resource, name: &str) -> Option<&'static Property> {
    resource.class().state().find(|property| spells(name, property.name))
}
