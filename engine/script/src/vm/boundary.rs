//! The crate's only `unsafe`: lending a tree to a VM, and the hottest calls on Luau's own C API,
//! where mlua's safe one would cost several times the work that they do.
//!
//! Why it is sound:
//!
//! - **The tree.** `lend` stores a pointer made from a `&mut Tree` that its caller cannot use until
//!   it returns, and puts the old one back even on unwinding. `with_tree` takes the pointer out
//!   while it is borrowed, so a second borrow finds none. A nested call lends its own reborrow.
//! - **The VM.** Its address is in the state's thread data. It is in an `Rc` that owns the state,
//!   and scripts run only within its methods. There are no coroutines, so every function here runs
//!   on the main state.
//! - **Luau's errors** are C++ exceptions. They are thrown only under a `lua_pcall`, and only where
//!   no tree is borrowed and no `catch_unwind` lies between. Pushing a [`Plain`] never throws, as it
//!   allocates nothing and the stack has room: a C function has twenty slots, and `call` asks.
//! - **Rust's panics** do not reach Luau's frames. `with_tree` and the tree's `guarded` catch them.
//!   `borrow` does not, so the quick ways catch those of a game's property code themselves.
//! - **Nodes** are light userdata that hold an id, not an address. Nothing dereferences them.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::ptr::{self, NonNull};
use std::rc::Rc;

use mlua::{Function, Lua, LuaString, ffi, lua_CFunction, lua_State};
use pyssel_scene::{Error, NodeId, Result, Tree};

use super::Vm;
use super::convert::{Plain, node_of_pointer, pointer_of_node};
use super::errors::NO_TREE;
use super::quick::Member;

pub struct Boundary {
    state: *mut lua_State,
    tree: Cell<Option<NonNull<Tree>>>,
}

/// Puts a tree back in its cell, or the lack of one.
struct Restore<'a>(&'a Cell<Option<NonNull<Tree>>>, Option<NonNull<Tree>>);

impl Drop for Restore<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}

/// What a script's function gave back.
pub enum Returned {
    Plain(Plain),
    Other(mlua::Value),
    Thrown(mlua::Value),
}

impl Boundary {
    pub fn new(lua: &Lua) -> Self {
        Self { state: lua.state(), tree: Cell::new(None) }
    }

    /// Has scripts reach `tree`, or no tree, during `work`.
    #[inline]
    pub fn lend<R>(&self, tree: Option<&mut Tree>, work: impl FnOnce() -> R) -> R {
        let _outer = Restore(&self.tree, self.tree.replace(tree.map(NonNull::from)));
        work()
    }

    pub fn has_tree(&self) -> bool {
        self.tree.get().is_some()
    }

    #[inline(always)]
    fn borrow<R>(&self, work: impl FnOnce(&mut Tree) -> Option<R>) -> Option<R> {
        let lent = Restore(&self.tree, self.tree.take());
        work(unsafe { lent.1?.as_mut() })
    }

    pub fn with_tree<R>(&self, work: impl FnOnce(&mut Tree) -> Result<R>) -> Result<R> {
        let none = || Err(Error::new(format!("{NO_TREE}; do this in ready")));
        self.borrow(|tree| Some(Error::catch(|| work(tree)))).unwrap_or_else(none)
    }
}

impl Vm {
    /// Makes the `__index`, `__newindex` and `__namecall` of nodes. Each hands what it cannot do at
    /// once to the safe function that it is given.
    pub(super) fn attach(self: &Rc<Self>, safe: [Function; 3]) -> mlua::Result<[Function; 3]> {
        let close = |fast: lua_CFunction, safe: &Function| unsafe {
            self.lua.exec_raw::<Function>(safe, |state| ffi::lua_pushcclosure(state, fast, 1))
        };
        unsafe {
            ffi::lua_setthreaddata(self.boundary.state, Rc::as_ptr(self).cast_mut().cast());
            (*ffi::lua_callbacks(self.boundary.state)).interrupt = Some(interrupt);
        }
        Ok([close(index, &safe[0])?, close(new_index, &safe[1])?, close(name_call, &safe[2])?])
    }

    /// A string's bytes. mlua's own way to them takes memory.
    pub fn bytes<'a>(&self, string: &'a LuaString) -> &'a [u8] {
        // Luau never moves or changes a string, and `string` keeps this one from being collected.
        self.lua.exec_raw_lua(|lua| unsafe {
            if ffi::lua_checkstack(lua.state(), 1) == 0 || lua.push(string).is_err() {
                return &[][..];
            }
            let mut length = 0;
            let start = ffi::lua_tolstring(lua.state(), -1, &raw mut length);
            ffi::lua_pop(lua.state(), 1);
            std::slice::from_raw_parts(start.cast(), length)
        })
    }

    /// Calls the function that has the number `function` in Luau's registry.
    #[inline(always)]
    pub(super) fn call_plain(
        &self,
        function: c_int,
        node: NodeId,
        arguments: &[Plain],
        wants_result: bool,
    ) -> Returned {
        let (state, count) = (self.boundary.state, arguments.len() as c_int + 1);
        let pop = || self.lua.exec_raw_lua(|lua| unsafe { lua.pop_value() });
        unsafe {
            if ffi::lua_checkstack(state, count + 1) == 0 {
                return Returned::Thrown(mlua::Value::Nil);
            }
            ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, function);
            push(state, Plain::Node(node));
            arguments.iter().for_each(|&argument| push(state, argument));
            if ffi::lua_pcall(state, count, wants_result.into(), 0) != ffi::LUA_OK {
                return Returned::Thrown(pop());
            }
            if !wants_result {
                return Returned::Plain(Plain::Nil);
            }
            let Some(result) = read(state, -1) else { return Returned::Other(pop()) };
            ffi::lua_pop(state, 1);
            Returned::Plain(result)
        }
    }
}

#[inline(always)]
unsafe fn push(state: *mut lua_State, value: Plain) {
    unsafe {
        match value {
            Plain::Nil => ffi::lua_pushnil(state),
            Plain::Boolean(truth) => ffi::lua_pushboolean(state, truth.into()),
            Plain::Number(number) => ffi::lua_pushnumber(state, number),
            Plain::Vector(x, y) => ffi::lua_pushvector(state, x, y, 0.0),
            Plain::Node(id) => ffi::lua_pushlightuserdata(state, pointer_of_node(id)),
            Plain::Registered(key) => _ = ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, key),
        }
    }
}

#[inline(always)]
unsafe fn read(state: *mut lua_State, at: c_int) -> Option<Plain> {
    unsafe {
        Some(match ffi::lua_type(state, at) {
            ffi::LUA_TNUMBER => Plain::Number(ffi::lua_tonumber(state, at)),
            ffi::LUA_TNIL => Plain::Nil,
            ffi::LUA_TBOOLEAN => Plain::Boolean(ffi::lua_toboolean(state, at) != 0),
            ffi::LUA_TLIGHTUSERDATA => Plain::Node(node(state, at)?),
            ffi::LUA_TVECTOR => {
                let parts = ffi::lua_tovector(state, at);
                Plain::Vector(*parts, *parts.add(1))
            }
            _ => return None,
        })
    }
}

#[inline(always)]
unsafe fn node(state: *mut lua_State, at: c_int) -> Option<NodeId> {
    node_of_pointer(unsafe { ffi::lua_tolightuserdata(state, at) })
}

/// The address of a string's text, which tells it from every other, or 0 for what is no string.
#[inline(always)]
unsafe fn name(state: *mut lua_State, at: c_int) -> usize {
    unsafe { ffi::lua_tostringatom(state, at, ptr::null_mut()).addr() }
}

#[inline(always)]
unsafe fn vm<'a>(state: *mut lua_State) -> &'a Vm {
    unsafe { &*ffi::lua_getthreaddata(state).cast() }
}

/// Calls the function on top of the stack with all that lies under it.
unsafe fn hand_over(state: *mut lua_State) -> c_int {
    unsafe {
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, ffi::lua_gettop(state) - 1, ffi::LUA_MULTRET);
        ffi::lua_gettop(state)
    }
}

unsafe extern "C-unwind" fn index(state: *mut lua_State) -> c_int {
    unsafe {
        let (vm, id, key) = (vm(state), node(state, 1), name(state, 2));
        if let Some(value) = vm.boundary.borrow(|tree| vm.read_quickly(tree, id?, key)) {
            push(state, value);
            return 1;
        }
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        hand_over(state)
    }
}

unsafe extern "C-unwind" fn new_index(state: *mut lua_State) -> c_int {
    unsafe {
        let (vm, id, key, value) = (vm(state), node(state, 1), name(state, 2), read(state, 3));
        if vm.boundary.borrow(|tree| vm.write_quickly(tree, id?, key, value?)).is_some() {
            return 0;
        }
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        hand_over(state)
    }
}

unsafe extern "C-unwind" fn name_call(state: *mut lua_State) -> c_int {
    unsafe {
        let (vm, id) = (vm(state), node(state, 1));
        let key = ffi::lua_namecallatom(state, ptr::null_mut());
        match vm.boundary.borrow(|tree| vm.known_member(tree, id?, key.addr())) {
            Some(Member::Function(function)) => push(state, Plain::Registered(function)),
            Some(Member::Method(function, method)) => {
                let arguments = (2..ffi::lua_gettop(state) + 1).map(|at| read(state, at));
                match vm.boundary.borrow(|tree| vm.call_quickly(tree, id?, method, arguments)) {
                    Some(next @ Plain::Registered(_)) => push(state, next),
                    Some(result) => {
                        push(state, result);
                        return 1;
                    }
                    None => push(state, Plain::Registered(function)),
                }
            }
            Some(Member::Emit(function)) => {
                let signal = name(state, 2);
                let arguments = (3..ffi::lua_gettop(state) + 1).map(|at| read(state, at));
                let emit = |tree: &mut Tree| vm.emit_quickly(tree, id?, signal, arguments);
                if vm.boundary.borrow(emit).is_some() {
                    return 0;
                }
                push(state, Plain::Registered(function));
            }
            _ => {
                ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
                ffi::lua_pushvalue(state, 1);
                ffi::lua_pushstring_(state, key);
                ffi::lua_call(state, 2, 1);
            }
        }
        hand_over(state)
    }
}

/// Pushes `file:line: ` for the nearest frame of a script: the one on top may be `string.find`'s.
unsafe fn push_script_line(state: *mut lua_State) {
    const DEEPEST: c_int = 8;
    unsafe {
        for level in 0..DEEPEST {
            ffi::luaL_where(state, level);
            if CStr::from_ptr(ffi::lua_tostring(state, -1)).to_string_lossy().contains(".luau:") {
                return;
            }
            ffi::lua_pop(state, 1);
        }
        ffi::lua_pushstring_(state, c"".as_ptr());
    }
}

/// Luau calls this at each call, return and turn of a loop, and while it collects garbage.
unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, collecting: c_int) {
    unsafe {
        if collecting < 0 && vm(state).watch.tick() {
            ffi::lua_rawcheckstack(state, 2);
            push_script_line(state);
            ffi::lua_pushstring_(state, c"the script ran too long, and was interrupted".as_ptr());
            ffi::lua_concat(state, 2);
            ffi::lua_error(state)
        }
    }
}
