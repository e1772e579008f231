//! Evaluating a line of Luau in a tree.

use mlua::{MultiValue, Value as Lua};
use pyssel_scene::{Error, Handle, NodeId, Result, Symbol, Tree, Value};

use crate::vm::Vm;
use crate::vm::convert::lua_node;
use crate::vm::errors::Explain;

/// What came of a console line. What it printed has gone to the tree's output.
pub struct Evaluation {
    /// The line's values, each as text.
    pub results: Result<Vec<String>>,
    /// The properties that it set, even if it then failed, in the order that it first set them.
    pub changes: Vec<Change>,
    /// Whether it may have changed the tree in another way, such as by adding or renaming a node.
    pub did_more: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    pub target: Handle,
    pub property: Symbol,
    pub old: Value,
    pub new: Value,
}

#[derive(Default)]
pub struct Journal {
    changes: Vec<Change>,
    /// Each change's index, by its node or its resource's identity, and its property.
    indices: rustc_hash::FxHashMap<(Result<NodeId, usize>, Symbol), usize>,
    pub did_more: bool,
}

impl Journal {
    pub fn note(&mut self, target: Handle, property: Symbol, old: Value, new: Value) {
        let key = match &target {
            Handle::Node(id) => Ok(*id),
            Handle::Resource(resource) => Err(resource.identity()),
        };
        let index = *self.indices.entry((key, property)).or_insert(self.changes.len());
        match self.changes.get_mut(index) {
            Some(change) => change.new = new,
            None => self.changes.push(Change { target, property, old, new }),
        }
    }
}

/// Runs an expression or statements, within [`crate::TIME_LIMIT`]. The global `scene` is the node
/// given, or else the tree's current scene. Globals that a line sets last for later lines.
pub fn evaluate(tree: &mut Tree, scene: Option<NodeId>, line: &str) -> Evaluation {
    let vm = Vm::of(tree);
    let scene = scene.or(tree.current_scene()).map_or(Lua::Nil, lua_node);
    vm.journal.replace(Some(Journal::default()));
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
    let Journal { mut changes, did_more, .. } = vm.journal.take().unwrap_or_default();
    changes.retain(|change| change.old != change.new);
    Evaluation { results, changes, did_more }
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
        Lua::Vector(vector) => format!("vec({}, {})", vector.x(), vector.y()),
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
