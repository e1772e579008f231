//! Calls through a class: `Enemy.new{…}`, and `Sprite2D.draw(self, canvas)` for a parent's callback.

use mlua::{MultiValue, Value as Lua};
use pyssel_scene::{
    Class, ClassKind, DVec2, Declared, Error, Handle, Resource, Result, Symbol, Tree, Type, Typed,
    Value, check_name, refuse,
};
use pyssel_scene_2d::{DrawHook, Node2D};

use super::Vm;
use super::convert::lua_node;
use super::errors::Explain;
use crate::api::{Call, check_room};
use crate::define::Scripted;
use crate::names::spells;

/// The class's name and the member's come before the script's own arguments.
const FIRST: usize = Call::OF_CLASS;

impl Vm {
    pub(super) fn call_of_class(&self, call: &Call) -> Result<Lua> {
        let (class, name) = (self.class(call.text(0)?)?, call.text(1)?);
        if name == "new" {
            return self.construct(class, call);
        }
        if let Some(code) = Scripted::method(class, name) {
            let given: MultiValue = call.from(FIRST).iter().cloned().collect();
            return self.function(code)?.call(given).explain(self);
        }
        if let Some(method) = class.methods.iter().rfind(|method| spells(name, method.name)) {
            return call.forward(method, FIRST);
        }
        let id = call.node(FIRST)?;
        self.read(|tree| {
            if !tree.entry(id)?.class().is_a(class.name) {
                refuse!("{} is not a {}", tree.node_path(id), class.name);
            }
            tree.guarded(id, |tree| self.callback_of_class(tree, class, name, call))
        })?;
        Ok(Lua::Nil)
    }

    /// A callback that the class lacks does nothing, so a subclass need not know which it has.
    fn callback_of_class(
        &self,
        tree: &mut Tree,
        class: &Class,
        name: &str,
        call: &Call,
    ) -> Result<()> {
        let (id, own) = (call.node(FIRST)?, &class.callbacks);
        if name == "draw" {
            let mut canvas =
                self.canvas.take().ok_or_else(|| Error::new("draw is not under way"))?;
            let drawn = class.extension::<DrawHook>().map(|hook| hook.0(tree, id, &mut canvas));
            self.canvas.replace(Some(canvas));
            return drawn.unwrap_or(Ok(()));
        }
        self.check_may_change()?;
        let delta = || call.number(FIRST + 1);
        let done = match name {
            "enter_tree" => own.enter_tree.map(|run| run(tree, id)),
            "ready" => own.ready.map(|run| run(tree, id)),
            "exit_tree" => own.exit_tree.map(|run| run(tree, id)),
            "mode_changed" => own.mode_changed.map(|run| run(tree, id)),
            "behaviour_changed" => own.behaviour_changed.map(|run| run(tree, id)),
            "process" => own.process.map(|run| run(tree, id, delta()?)),
            "physics_process" => own.physics_process.map(|run| run(tree, id, delta()?)),
            "ui_process" => own.ui_process.map(|run| run(tree, id, delta()?)),
            "input" => own.input.map(|run| run(tree, id, &call.event()?)),
            "unhandled_input" => own.unhandled_input.map(|run| run(tree, id, &call.event()?)),
            _ => refuse!("{} has no method or callback {name}", class.name),
        };
        done.unwrap_or(Ok(()))
    }

    fn construct(&self, class: &'static Class, call: &Call) -> Result<Lua> {
        let (mut name, mut values) = (None, Vec::<(Symbol, Value)>::new());
        let (mut fields, mut axes) = (Vec::new(), [None; 2]);
        for pair in call.optional(FIRST, Call::table)?.iter().flat_map(|t| t.pairs::<String, Lua>())
        {
            let (key, value) = pair.explain(self)?;
            match (class.properties.iter().find(|property| spells(&key, property.name)), value) {
                (Some(own), value) => values.push((own.name, self.value_for(own, &value)?)),
                (None, Lua::String(text)) if key == "name" && class.kind == ClassKind::Node => {
                    name = Some(text.to_string_lossy());
                }
                (None, value)
                    if let Some(own) = class.fields.iter().find(|f| spells(&key, f.name)) =>
                {
                    let mut value = self.value_for(own, &value)?;
                    own.conform(class.name, &mut value)?;
                    fields.push((own, value));
                }
                (None, value) if matches!(&*key, "x" | "y") && class.is_a(Node2D::class().name) => {
                    let value = self.engine_value(&value, &Type::Double)?;
                    let part = value.as_real().ok_or_else(|| Type::Double.refusal(&key, &value))?;
                    axes[usize::from(key == "y")] = Some(part);
                }
                (None, _) => refuse!("{} has no property or field {key}", class.name),
            }
        }
        if axes != [None; 2] {
            let position = Symbol::keyword("position");
            if values.iter().any(|(name, _)| *name == position) {
                refuse!("give a position, or x and y; not both.");
            }
            let default =
                (class.construct)().cast().map_or(DVec2::ZERO, |own: &Node2D| own.position);
            let given = DVec2::new(axes[0].unwrap_or(default.x), axes[1].unwrap_or(default.y));
            values.push((position, given.to_value()));
        }
        if class.kind == ClassKind::Resource {
            let resource = Resource::of_class(class);
            values.into_iter().try_for_each(|(name, value)| resource.set_property(name, value))?;
            resource.initialize()?;
            fields.into_iter().try_for_each(|(own, value)| resource.set(own, value))?;
            return self.lua_value(&Value::Ref(Handle::Resource(resource)), &Type::Any);
        }
        name.as_deref().map(check_name).transpose()?;
        self.change(|tree| {
            let id = tree.create_with(class, values)?;
            for (own, value) in fields {
                own.set(class.name, tree.object_mut(id), value)?;
            }
            name.map(|name| tree.rename(id, &name)).transpose()?;
            check_room(tree, id).map(lua_node)
        })
    }
}
