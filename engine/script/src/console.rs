//! Evaluating a line of Luau in a tree.

use mlua::{MultiValue, Value as Lua};
use pyssel_scene::{Error, NodeId, Result, Tree};

use crate::vm::Vm;
use crate::vm::convert::{lua_node, vector_text};
use crate::vm::errors::Explain;

/// Runs an expression or statements, within [`crate::TIME_LIMIT`]. The global `scene` is the node
/// given, or else the tree's current scene. Globals that a line sets last for later lines.
/// Returns the line's values, each as text.
pub fn evaluate(tree: &mut Tree, scene: Option<NodeId>, line: &str) -> Result<Vec<String>> {
    let vm = Vm::of(tree);
    let scene = scene.or(tree.current_scene()).map_or(Lua::Nil, lua_node);
    vm.is_in_console.set(true);
    vm.watch.forgive();
    let results = compile(line).and_then(|bytecode| {
        let run = || {
            let globals = vm.prelude().console.clone();
            globals.raw_set("scene", scene)?;
            let results: MultiValue = vm.load("console", &bytecode, globals)?.call(())?;
            results.iter().map(|value| show(&vm, value, 0)).collect::<mlua::Result<_>>()
        };
        vm.run(Some(tree), true, run).explain(&vm)
    });
    vm.is_in_console.set(false);
    results
}

fn compile(line: &str) -> Result<Vec<u8>> {
    Vm::compile(&format!("return {line}")).or_else(|_| Vm::compile(line)).map_err(|error| {
        let text = error.to_string();
        Error::new(text.splitn(3, ": ").last().unwrap_or(&text))
    })
}

fn show(vm: &Vm, value: &Lua, depth: usize) -> mlua::Result<String> {
    const MOST_ITEMS: usize = 50;
    const DEEPEST: usize = 2;
    Ok(match value {
        Lua::String(text) if depth > 0 => format!("{:?}", text.to_string_lossy()),
        Lua::Vector(vector) => vector_text(*vector),
        Lua::Function(_) => "a function".into(),
        Lua::LightUserData(_) => vm.lua.globals().get::<mlua::Function>("tostring")?.call(value)?,
        Lua::Table(table) if !table.has_metatable() => {
            let shown = if depth < DEEPEST { MOST_ITEMS } else { 0 };
            let mut items = Vec::new();
            for (index, pair) in table.pairs::<Lua, Lua>().enumerate().take(shown + 1) {
                let (key, item) = pair?;
                items.push(match key {
                    _ if index == shown => "…".into(),
                    Lua::Integer(key) if key == index as i64 + 1 => show(vm, &item, depth + 1)?,
                    Lua::String(key) => {
                        format!("{} = {}", key.display(), show(vm, &item, depth + 1)?)
                    }
                    key => format!(
                        "[{}] = {}",
                        show(vm, &key, depth + 1)?,
                        show(vm, &item, depth + 1)?
                    ),
                });
            }
            format!("{{{}}}", items.join(", "))
        }
        other => other.to_string()?,
    })
}
