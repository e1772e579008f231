//! A Luau state in its sandbox. Each tree has one, and so has each thread that runs an `init`.

mod boundary;
mod calls;
pub mod convert;
pub mod errors;
mod inherited;
mod members;
mod memory;

mod quick;
mod resources;
mod sandbox;
mod watch;

use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, LuaString, RegistryKey, StdLib};
use pyssel_scene::{Class, Error, InputEvent, Registry, Result, Symbol, Tree, refuse};
use pyssel_scene_2d::Canvas;
use rustc_hash::{FxHashMap, FxHashSet};

use self::boundary::Boundary;
pub use self::calls::{Callback, call, draw, init, listen, notify, step};
use self::quick::Members;
use self::sandbox::Prelude;
use self::watch::Watch;
pub use self::watch::{Interrupter, TIME_LIMIT};

pub use self::memory::{Meter, PROCESS_MEMORY_LIMIT};
use crate::define::Module;
use crate::{hints, names};

/// The most memory that the scripts of one tree may use, in bytes.
pub const MEMORY_LIMIT: usize = 256 << 20;

type TypeNames = FxHashMap<String, Symbol>;

pub struct Vm {
    pub lua: Lua,
    boundary: Boundary,
    pub watch: Watch,
    prelude: OnceCell<Prelude>,
    /// The project's folder, which scripts' own names start from.
    directory: RefCell<PathBuf>,
    modules: RefCell<Vec<&'static Module>>,
    /// The loaded modules' functions, by their codes' numbers.
    functions: RefCell<Vec<Option<RegistryKey>>>,
    members: Members,
    /// The registry that was last used, with the classes that its type names stand for.
    registry: RefCell<Option<(Arc<Registry>, TypeNames)>>,
    /// What `draw` is recording into.
    pub canvas: RefCell<Option<Canvas>>,
    is_drawing: Cell<bool>,
    /// What `input` is being told of.
    pub event: Cell<Option<InputEvent>>,
    /// What a console line sets may be saved, so its vectors keep the digits that were typed.
    pub is_in_console: Cell<bool>,
    pub meter: Meter,
    /// The actions that have been looked for in the input map.
    pub checked_actions: RefCell<FxHashSet<Symbol>>,
    /// What a file's top level or an `init` prints, kept until there is a tree to tell.
    early_output: RefCell<Option<Vec<String>>>,
}

/// A tree's VM, among its systems.
struct Kept(Rc<Vm>);

impl Default for Kept {
    fn default() -> Self {
        Self(Vm::new())
    }
}

impl Vm {
    pub fn new() -> Rc<Self> {
        const STARTS: &str = "a VM starts, unless the process is out of memory";
        let libraries = StdLib::TABLE
            | StdLib::STRING
            | StdLib::UTF8
            | StdLib::BIT
            | StdLib::MATH
            | StdLib::BUFFER
            | StdLib::VECTOR;
        let lua = Lua::new_with(libraries, LuaOptions::new()).expect(STARTS);
        let vm = Rc::new(Self {
            boundary: Boundary::new(&lua),
            lua,
            watch: Watch::default(),
            prelude: OnceCell::new(),
            directory: RefCell::default(),
            modules: RefCell::default(),
            functions: RefCell::default(),
            members: Members::default(),
            registry: RefCell::default(),
            canvas: RefCell::default(),
            is_drawing: Cell::new(false),
            event: Cell::new(None),
            is_in_console: Cell::new(false),
            meter: Meter::new(PROCESS_MEMORY_LIMIT),
            checked_actions: RefCell::default(),
            early_output: RefCell::default(),
        });
        let prelude = vm.furnish().expect(STARTS);
        vm.prelude.get_or_init(|| prelude);
        vm
    }

    #[inline]
    pub fn of(tree: &mut Tree) -> Rc<Self> {
        match tree.system::<Kept>() {
            Some(kept) => kept.0.clone(),
            None => tree.with_system(|kept: &mut Kept, _| kept.0.clone()),
        }
    }

    pub fn prelude(&self) -> &Prelude {
        self.prelude.get().expect("it is made with the VM")
    }

    /// Runs scripts that can reach `tree`, within the time limit if `is_limited`.
    #[inline(always)]
    pub fn run<R>(&self, tree: Option<&mut Tree>, is_limited: bool, work: impl FnOnce() -> R) -> R {
        self.watch.time(is_limited, || self.boundary.lend(tree, work))
    }

    /// For a function of the API that reads the tree.
    pub fn read<R>(&self, work: impl FnOnce(&mut Tree) -> Result<R>) -> Result<R> {
        self.meter.spend(Meter::CALL)?;
        self.boundary.with_tree(work)
    }

    /// For one that changes it, other than by setting a property.
    pub fn change<R>(&self, work: impl FnOnce(&mut Tree) -> Result<R>) -> Result<R> {
        self.check_may_change()?;

        self.read(work)
    }

    /// Every class draws in the editor, whether or not it is a tool.
    fn check_may_change(&self) -> Result<()> {
        if self.is_drawing.get() {
            refuse!("draw only draws; change things in process");
        }
        Ok(())
    }

    /// Makes a Luau function whose errors are placed at the line that called it.
    pub fn native<A: FromLuaMulti, R: IntoLuaMulti>(
        self: &Rc<Self>,
        work: impl Fn(&Rc<Self>, A) -> Result<R> + 'static,
    ) -> mlua::Result<Function> {
        let vm = Rc::downgrade(self);
        self.lua.create_function(move |_, arguments| {
            let vm = vm.upgrade().expect("scripts run only while their VM lives");
            Error::catch(|| work(&vm, arguments)).map_err(|error| vm.throw(error))
        })
    }

    pub fn text<'a>(&self, string: &'a LuaString) -> Result<&'a str> {
        let bytes = self.bytes(string);
        // It may become a name, and names are kept.
        self.meter.spend(bytes.len())?;
        str::from_utf8(bytes).map_err(|_| Error::new("the string is not UTF-8 text"))
    }

    fn use_registry(&self, registry: &Arc<Registry>) {
        let mut used = self.registry.borrow_mut();
        if !used.as_ref().is_some_and(|(used, _)| Arc::ptr_eq(used, registry)) {
            let type_names = names::registry_type_names(registry).into_iter().collect();
            *used = Some((registry.clone(), type_names));
        }
    }

    /// The class that a script means by `Enemy` or `"arena::enemy"`.
    pub fn class(&self, name: &str) -> Result<&'static Class> {
        if self.boundary.has_tree() {
            self.read(|tree| {
                self.use_registry(tree.library().registry());
                Ok(())
            })?;
        }
        let Some((registry, type_names)) = &*self.registry.borrow() else {
            refuse!("a file's top level cannot use {name}; give a default's properties as a table");
        };
        let full =
            type_names.get(name).copied().or_else(|| name.contains(':').then(|| name.into()));
        full.and_then(|full| registry.class(full)).ok_or_else(|| hints::no_class(name))
    }
}
