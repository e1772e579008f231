//! From the engine into scripts.

use std::ffi::c_int;
use std::io::Write;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, MultiValue, RegistryKey, Value as Lua};
use pyssel_scene::{
    Class, ClassKind, Error, InputEvent, Mode, NodeId, Object, Place, Registry, Result, SignalInfo,
    Tree, Type, Value, refuse,
};
use pyssel_scene_2d::Canvas;
use smallvec::SmallVec;

use super::Vm;
use super::boundary::Returned;
use super::convert::{Plain, lua_node};
use super::errors::Explain;
use crate::define::{Code, Module, State};
use crate::names;

pub fn notify(tree: &mut Tree, code: Code, id: NodeId) -> Result<()> {
    Vm::of(tree).callback(tree, code, id, &[])
}

#[inline]
pub fn step(tree: &mut Tree, code: Code, id: NodeId, delta: f64) -> Result<()> {
    Vm::of(tree).callback(tree, code, id, &[Plain::Number(delta)])
}

pub fn listen(tree: &mut Tree, code: Code, id: NodeId, event: &InputEvent) -> Result<()> {
    let vm = Vm::of(tree);
    let outer = vm.event.replace(Some(*event));
    let result = vm.callback(tree, code, id, &[Plain::Registered(vm.prelude().event.id())]);
    vm.event.set(outer);
    result
}

pub fn draw(tree: &mut Tree, code: Code, id: NodeId, canvas: &mut Canvas) -> Result<()> {
    let vm = Vm::of(tree);
    let outer = (vm.canvas.replace(Some(std::mem::take(canvas))), vm.is_drawing.replace(true));
    let result = vm.callback(tree, code, id, &[Plain::Registered(vm.prelude().canvas.id())]);
    *canvas = vm.canvas.replace(outer.0).unwrap_or_default();
    vm.is_drawing.set(outer.1);
    result
}

/// Calls a method or a named function, whose parameters after the node are `parameters`.
#[inline]
pub fn call(
    tree: &mut Tree,
    code: Code,
    id: NodeId,
    arguments: &[Value],
    parameters: &[(&str, Type)],
) -> Result<Value> {
    let vm = Vm::of(tree);
    let function = vm.function_number(Some(tree), code)?;
    // Only these values read differently by their type.
    let signal = tree.signal_giving(arguments);
    let type_at = |index: usize| match arguments[index] {
        Value::Nil | Value::List(_) => argument_type(parameters, signal, index),
        _ => &Type::Any,
    };
    let mut plain = SmallVec::<[Plain; 6]>::new();
    plain.extend(
        arguments.iter().enumerate().map_while(|(at, value)| Plain::of(value, type_at(at))),
    );
    let returned = if plain.len() == arguments.len() {
        vm.run_in(tree, || vm.call_plain(function, id, &plain, true))
    } else {
        let given =
            arguments.iter().enumerate().map(|(at, value)| vm.lua_value(value, type_at(at)));
        let given =
            std::iter::once(Ok(lua_node(id))).chain(given).collect::<Result<MultiValue>>()?;
        let function = vm.function(code)?;
        vm.run_in(tree, || function.call(given))
            .map_or_else(|error| Returned::Thrown(Lua::Error(error.into())), Returned::Other)
    };
    match returned {
        Returned::Plain(result) => Ok(result.to_value()),
        Returned::Other(result) => vm.engine_value(&result, &Type::Any).map_err(|e| code.place(e)),
        Returned::Thrown(thrown) => Err(code.place(vm.explain_thrown(&thrown))),
    }
}

/// What the handler's annotation says, or else the signal that calls it.
#[cold]
fn argument_type<'a>(
    parameters: &'a [(&str, Type)],
    signal: Option<&'a SignalInfo>,
    index: usize,
) -> &'a Type {
    let annotated = parameters.get(index).map(|(_, own)| own).filter(|own| **own != Type::Any);
    annotated.or_else(|| Some(&signal?.arguments.get(index)?.1)).unwrap_or(&Type::Any)
}

/// Runs an `init`, which has no tree and may be on any thread. Its `self` is a table of the state.
pub fn init(
    code: Code,
    class: &Class,
    registry: &Arc<Registry>,
    object: &mut dyn Object,
) -> Result<()> {
    thread_local!(static VM: Rc<Vm> = Vm::new());
    let vm = VM.with(Rc::clone);
    vm.use_registry(registry);
    let this = vm.lua.create_table().explain(&vm)?;
    let mut before = Vec::new();
    for property in class.state() {
        let value = vm.lua_value(&property.get(object), &property.value_type)?;
        this.raw_set(names::to_luau(property.name.name()), &value).explain(&vm)?;
        before.push(value);
    }
    let function = vm.function(code)?;
    let (ran, printed) = vm.keeping_output(|| vm.run(None, true, || function.call::<()>(&this)));
    match object.cast_mut::<State>() {
        Some(state) if ran.is_ok() && class.kind == ClassKind::Node => state.keep_output(printed),
        // No tree will ever hold this object.
        _ => printed.iter().for_each(|text| _ = writeln!(std::io::stderr(), "{text}")),
    }
    ran.explain(&vm)?;
    for (property, before) in class.state().zip(before) {
        let name = names::to_luau(property.name.name());
        let value: Lua = this.raw_get(&*name).explain(&vm)?;
        if value != before {
            property.set(class.name, object, vm.engine_value(&value, &property.value_type)?)?;
        }
        this.raw_set(name, Lua::Nil).explain(&vm)?;
    }
    if let Some(Ok((unknown, _))) = this.pairs::<String, Lua>().next() {
        refuse!("{} has no property or field {unknown}", class.name);
    }
    Ok(())
}

/// A script's closure that its tree keeps: a signal's handler, or a timer's or a tween's.
pub struct Callback {
    function: RegistryKey,
    /// The line that gave it, for errors that have none of their own.
    given_at: Option<Place>,
}

impl Callback {
    pub fn new(vm: &Vm, function: Function) -> Result<Self> {
        vm.lua.expire_registry_values();
        let function = vm.lua.create_registry_value(function).explain(vm)?;
        Ok(Self { function, given_at: vm.running_place() })
    }

    /// `types` are those of the arguments, as far as they are known.
    pub fn call(&self, tree: &mut Tree, arguments: &[Value], types: &[(&str, Type)]) -> Result<()> {
        let vm = Vm::of(tree);
        let function: Function = vm.lua.registry_value(&self.function).explain(&vm)?;
        let given = arguments.iter().zip(types).map(|(value, (_, own))| vm.lua_value(value, own));
        let given = given.collect::<Result<MultiValue>>();
        let ran = given.and_then(|given| vm.run_in(tree, || function.call(given)).explain(&vm));
        ran.map_err(|error| self.given_at.iter().cloned().fold(error, Error::at))
    }
}

impl Vm {
    /// Also returns what `work` printed while it had no tree.
    fn keeping_output<R>(&self, work: impl FnOnce() -> R) -> (R, Vec<String>) {
        let outer = self.early_output.replace(Some(Vec::new()));
        let result = work();
        (result, self.early_output.replace(outer).unwrap_or_default())
    }

    /// A game's scripts take as long as they like. The editor's do not.
    #[inline(always)]
    fn run_in<R>(&self, tree: &mut Tree, work: impl FnOnce() -> R) -> R {
        let is_limited = tree.mode() == Mode::Edit;
        self.run(Some(tree), is_limited, work)
    }

    #[inline(always)]
    fn callback(&self, tree: &mut Tree, code: Code, id: NodeId, arguments: &[Plain]) -> Result<()> {
        let function = self.function_number(Some(tree), code)?;
        match self.run_in(tree, || self.call_plain(function, id, arguments, false)) {
            Returned::Thrown(thrown) => Err(code.place(self.explain_thrown(&thrown))),
            _ => Ok(()),
        }
    }

    pub(super) fn function(&self, code: Code) -> Result<Function> {
        self.function_number(None, code)?;
        let functions = self.functions.borrow();
        let key = functions[code.number].as_ref().expect("it was just loaded");
        self.lua.registry_value(key).explain(self)
    }

    /// The function's number in Luau's registry.
    #[inline(always)]
    fn function_number(&self, tree: Option<&mut Tree>, code: Code) -> Result<c_int> {
        let known = |vm: &Self| Some(vm.functions.borrow().get(code.number)?.as_ref()?.id());
        if let Some(number) = known(self) {
            return Ok(number);
        }
        self.load_module(tree, code.module)?;
        Ok(known(self).expect("a module loads all its functions, or fails"))
    }

    #[cold]
    fn load_module(&self, tree: Option<&mut Tree>, module: &'static Module) -> Result<()> {
        self.unload_versions_before(module);
        self.watch.forgive();
        let (loaded, printed) = self.keeping_output(|| module.run(self));
        let print = |tree: &mut Tree| {
            printed.into_iter().for_each(|text| tree.print(text));
            Ok(())
        };
        // An `init` has no tree to tell.
        _ = if let Some(tree) = tree { print(tree) } else { self.read(print) };
        let keys = loaded?.into_iter().map(|function| self.lua.create_registry_value(function));
        let keys = keys.collect::<mlua::Result<Vec<_>>>().explain(self)?;
        let mut functions = self.functions.borrow_mut();
        let length = functions.len().max(module.codes.end);
        functions.resize_with(length, || None);
        functions.splice(module.codes.clone(), keys.into_iter().map(Some));
        self.modules.borrow_mut().push(module);
        Ok(())
    }

    fn unload_versions_before(&self, new: &Module) {
        let is_older =
            |old: &mut &Module| old.file == new.file && old.codes.start < new.codes.start;
        for old in self.modules.borrow_mut().extract_if(.., is_older) {
            self.functions.borrow_mut()[old.codes.clone()].fill_with(|| None);
            self.members.forget();
        }
        self.lua.expire_registry_values();
    }
}
