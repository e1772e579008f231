//! What a new VM is given, and what is taken from it.

use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, LightUserData, LuaString, RegistryKey, Table, Value as Lua, Vector};
use pyssel_scene::{Error, Result};

use super::convert::{node_of_pointer, vector_text};
use super::errors::{Explain, NO_TREE};
use super::{MEMORY_LIMIT, Meter, Vm};
use crate::api::{self, Builtin, Call};
use crate::hints;

/// These reach files, or other scripts' globals, or differ from run to run, or forge userdata.
const REMOVED: [&str; 8] =
    ["require", "loadstring", "getfenv", "setfenv", "collectgarbage", "gcinfo", "newproxy", "_G"];

pub struct Prelude {
    /// The metatable of colours.
    pub color: Table,
    /// Made once, as mlua leaves garbage each time that it is given a key as Rust's text.
    pub color_parts: [LuaString; 4],
    new_environment: Function,
    loading: Table,
    /// Stand for whichever canvas and event a callback is given.
    pub canvas: RegistryKey,
    pub event: RegistryKey,
    pub node_functions: Table,
    pub resource_functions: Table,
    /// The userdata of each resource that scripts hold, weakly, so that each has only one.
    pub resources: Table,
    /// Lasts from one console line to the next.
    pub console: Table,
}

impl Vm {
    pub fn compile(source: &str) -> mlua::Result<Vec<u8>> {
        // Level 2 inlines functions, and their errors would then be reported at the wrong lines.
        Compiler::new().set_optimization_level(1).set_vector_ctor("vec").compile(source)
    }

    /// `bytecode` comes from [`Self::compile`], never from a file: Luau does not verify it.
    pub fn load(&self, name: &str, bytecode: &[u8], globals: Table) -> mlua::Result<Function> {
        let chunk = self.lua.load(bytecode).set_mode(ChunkMode::Binary);
        chunk.set_name(format!("={name}")).set_environment(globals).into_function()
    }

    /// Runs a file's top level, without a tree, and returns what it declared.
    pub fn run_top_level(&self, directory: &Path, name: &str, bytecode: &[u8]) -> Result<Table> {
        directory.clone_into(&mut self.directory.borrow_mut());
        let declared = self.run(None, true, || {
            let globals: Table = self.prelude().new_environment.call(())?;
            globals.set_safeenv(true);
            let (loading, declared) = (&self.prelude().loading, self.lua.create_table()?);
            let chunk = self.load(name, bytecode, globals)?;
            declared.raw_set("uses", self.lua.create_table()?)?;
            loading.raw_set("declared", &declared)?;
            let ran = chunk.call::<()>(());
            loading.raw_set("declared", Lua::Nil)?;
            ran.map(|()| declared)
        });
        declared.explain(self)
    }

    pub(super) fn furnish(self: &Rc<Self>) -> mlua::Result<Prelude> {
        static PRELUDE: LazyLock<Vec<u8>> =
            LazyLock::new(|| Vm::compile(include_str!("prelude.luau")).expect("it compiles"));
        let globals = self.lua.globals();
        self.describe_nodes()?;
        REMOVED.into_iter().try_for_each(|name| globals.raw_remove(name))?;
        globals.raw_set("tree", self.library(Some("tree"), api::TREE)?)?;
        globals.raw_set("input", self.library(Some("input"), api::INPUT)?)?;
        let math: Table = globals.raw_get("math")?;
        self.library(Some("math"), api::MATH)?
            .for_each(|name: Lua, own: Lua| math.raw_set(name, own))?;

        let prelude = self.load("prelude", &PRELUDE, globals.clone())?;
        let given: Table = prelude.call((self.natives()?, &globals))?;
        let new_environment: Function = given.raw_get("new_environment")?;
        self.lua.set_type_metatable::<Vector>(Some(given.raw_get("vector")?));
        let resources = self.lua.create_table()?;
        resources.set_metatable(Some(self.lua.create_table_from([("__mode", "v")])?))?;
        let text = |text| self.lua.create_string(text);
        let prelude = Prelude {
            color: given.raw_get("color")?,
            color_parts: [text("r")?, text("g")?, text("b")?, text("a")?],
            loading: given.raw_get("loading")?,
            canvas: self.lua.create_registry_value(self.library(None, api::CANVAS)?)?,
            event: self.lua.create_registry_value(self.library(None, api::EVENT)?)?,
            node_functions: self.library(None, api::node_functions())?,
            resource_functions: self.library(None, api::RESOURCE)?,
            console: new_environment.call(())?,
            new_environment,
            resources,
        };
        self.describe_resources()?;
        self.lua.sandbox(true)?;
        self.lua.set_memory_limit(MEMORY_LIMIT)?;
        Ok(prelude)
    }

    /// Functions that have no `global` are methods.
    fn library(
        self: &Rc<Self>,
        global: Option<&'static str>,
        functions: impl IntoIterator<Item = &'static Builtin>,
    ) -> mlua::Result<Table> {
        let table = self.lua.create_table()?;
        for builtin in functions {
            let unwritten = if global.is_some() { 0 } else { Call::METHOD };
            let name_itself = move |error: Error| match error.cause().starts_with(NO_TREE) {
                true => {
                    let prefix = global.map_or(String::new(), |global| format!("{global}."));
                    Error::new(format!("{NO_TREE}; call {prefix}{} in ready", builtin.name))
                }
                false => error,
            };
            let run = move |vm: &Rc<Self>, given| {
                (builtin.run)(&Call::new(vm, given, unwritten)).map_err(name_itself)
            };
            table.raw_set(builtin.name, self.native(run)?)?;
        }
        table.set_readonly(true);
        Ok(table)
    }

    /// What the prelude asks of Rust.
    fn natives(self: &Rc<Self>) -> mlua::Result<Table> {
        let print = self.native(|vm, text: String| {
            vm.meter.spend(Meter::CALL + text.len())?;
            if !vm.boundary.has_tree() {
                vm.early_output.borrow_mut().iter_mut().for_each(|kept| kept.push(text.clone()));
                return Ok(());
            }
            vm.read(|tree| {
                tree.print(text);
                Ok(())
            })
        })?;
        let explain = self.native(|vm, thrown: Lua| match &thrown {
            Lua::Error(error) => {
                let text = vm.relative_text(&vm.explain(error));
                vm.lua.create_string(text).map(Lua::String).explain(vm)
            }
            _ => Ok(thrown),
        })?;
        let line = self.native(|vm, ()| Ok(vm.running_line().map_or(1, |(_, line)| line)))?;
        let check_class = self.native(|vm, (name, member): (String, Option<String>)| {
            let class = vm.class(&name)?;
            member.map_or(Ok(()), |member| hints::check_class_member(class, &member))
        })?;
        let misused_class = self.native(|_, (name, constant): (String, Option<String>)| {
            Err::<(), _>(hints::misused_class(&name, constant.as_deref()))
        })?;
        let vector_text = self.native(|_, vector| Ok(vector_text(vector)))?;
        self.lua.create_table_from([
            ("check_class", check_class),
            ("misused_class", misused_class),
            ("vector_text", vector_text),
            ("print", print),
            ("explain", explain),
            ("line", line),
            (
                "call_of_class",
                self.native(|vm, given| vm.call_of_class(&Call::new(vm, given, Call::OF_CLASS)))?,
            ),
        ])
    }

    fn describe_nodes(self: &Rc<Self>) -> mlua::Result<()> {
        let id = |node: LightUserData| node_of_pointer(node.0).ok_or_else(|| Error::new("no node"));
        let get = self.native(move |vm, (node, name)| vm.node_member(id(node)?, &name))?;
        let set = self
            .native(move |vm, (node, name, value)| vm.set_node_member(id(node)?, &name, &value))?;
        let [index, new_index, name_call] = self.attach([get.clone(), set, get])?;
        let to_string = self.native(move |vm, node| {
            let id = id(node)?;
            vm.read(|tree| {
                Ok(if tree.is_freed(id) { "a freed node".into() } else { tree.node_path(id) })
            })
        })?;
        // Roomy, as Luau searches it at every use of a node, and keys that collide slow that.
        let metatable = self.lua.create_table_with_capacity(0, 64)?;
        metatable.raw_set("__index", index)?;
        metatable.raw_set("__newindex", new_index)?;
        metatable.raw_set("__namecall", name_call)?;
        metatable.raw_set("__tostring", to_string)?;
        // Hidden, so that only Luau calls the functions in it.
        metatable.raw_set("__metatable", false)?;
        self.lua.set_type_metatable::<LightUserData>(Some(metatable));
        Ok(())
    }
}
