//! Reads the tables that describe a tween.

use mlua::{Table, Value as Lua};
use pyssel_scene::{
    Class, Declared, Ease, Error, NodeId, ProcessCallback, Property, Result, Symbol, Transition,
    Tree, TweenId, Typed, refuse,
};
use pyssel_scene_2d::Node2D;

use crate::names::spells;
use crate::vm::convert::{check_keys, is_list, node_of_pointer};
use crate::vm::{Callback, Meter, Vm};

const PROPERTY_KEYS: [&str; 10] = [
    "property",
    "target",
    "to",
    "by",
    "from",
    "seconds",
    "transition",
    "ease",
    "delay",
    "parallel",
];

/// A step that is no longer than this takes no time.
const INSTANT: f64 = 1e-6;

pub fn build(
    vm: &Vm,
    tree: &mut Tree,
    id: TweenId,
    own: NodeId,
    steps: &Table,
    options: Option<Table>,
) -> Result<()> {
    if !is_list(steps) {
        refuse!("a tween takes a list of steps, so even one is in double braces: {{{{ … }}}}");
    }
    if steps.is_empty() {
        refuse!("a tween needs at least one step");
    }
    let mut longest = 0.0_f64;
    for index in 1..=steps.raw_len() {
        vm.meter.spend(Meter::CALL)?;
        let Ok(step) = steps.raw_get(index) else { refuse!("a tween's step is a table") };
        longest = longest.max(add_step(vm, tree, id, own, &step)?);
    }
    let Some(options) = options else { return Ok(()) };
    check_keys(&options, "option", &["loops", "physics"])?;
    let count = |given: &Lua| given.as_integer()?.try_into().ok();
    let loops = key(&options, "loops", "a whole number from 0 up", count)?.unwrap_or(1);
    if loops == 0 && longest <= INSTANT {
        refuse!("a tween that loops for ever needs a step that takes time");
    }
    let tween = tree.edit_tween(id)?.loops(loops);
    if flag(&options, "physics")? {
        tween.process_callback(ProcessCallback::Physics);
    }
    Ok(())
}

/// Returns how long the step takes, with its delay.
fn add_step(vm: &Vm, tree: &mut Tree, id: TweenId, own: NodeId, step: &Table) -> Result<f64> {
    if flag(step, "parallel")? {
        tree.edit_tween(id)?.parallel();
    }
    let length = if let Some(name) = text(step, "property")? {
        check_keys(step, "step key", &PROPERTY_KEYS)?;
        let node = |given: &Lua| node_of_pointer(given.as_light_userdata()?.0);
        let target = key(step, "target", "a node", node)?.unwrap_or(own);
        add_change(vm, tree, id, target, &name, step)?
    } else if let Some(function) = key(step, "call", "a function", |f| f.as_function().cloned())? {
        check_keys(step, "step key", &["call", "delay", "parallel"])?;
        let callback = Callback::new(vm, function)?;
        tree.edit_tween(id)?.callback(move |tree| callback.call(tree, &[], &[]));
        0.0
    } else if let Some(wait) = seconds(step, "wait")? {
        check_keys(step, "step key", &["wait", "delay", "parallel"])?;
        tree.edit_tween(id)?.interval(wait)?;
        wait
    } else {
        refuse!("a tween's step has a property, a call or a wait");
    };
    let delay = seconds(step, "delay")?.unwrap_or(0.0);
    tree.edit_tween(id)?.delay(delay).map(|_| length + delay)
}

fn add_change(
    vm: &Vm,
    tree: &mut Tree,
    id: TweenId,
    target: NodeId,
    name: &str,
    step: &Table,
) -> Result<f64> {
    let property = property(tree.entry(target)?.class(), name)?;
    let value = |name| {
        let given = key(step, name, "a value", |given| Some(given.clone()))?;
        given.map(|given| vm.engine_value(&given, &property.value_type)).transpose()
    };
    let Some(length) = seconds(step, "seconds")? else {
        refuse!("a property's step needs seconds; 0 is at once");
    };
    let tween = tree.edit_tween(id)?;
    let mut tween = match (value("to")?, value("by")?) {
        (Some(to), None) => tween.property(target, property.name, to, length)?,
        (None, Some(by)) => tween.property(target, property.name, by, length)?.relative()?,
        _ => refuse!("a property's step has either to or by"),
    };
    if let Some(from) = value("from")? {
        tween = tween.from(from)?;
    }
    tween.ease(choice::<Transition>(step, "transition")?, choice::<Ease>(step, "ease")?);
    Ok(length)
}

fn property(class: &'static Class, name: &str) -> Result<&'static Property> {
    if let Some(property) = class.properties.iter().find(|own| spells(name, own.name)) {
        return Ok(property);
    }
    if class.fields.iter().any(|own| spells(name, own.name)) {
        refuse!("a tween cannot change the field {name}; declare it with property(…)");
    }
    let is_axis =
        matches!(name, "x" | "y" | "position.x" | "position.y" | "position:x" | "position:y");
    if is_axis && class.is_a(Node2D::class().name) {
        refuse!(
            "a tween cannot change {name} alone; write property = \"position\", with \
             to = vec(x, y) or by = vec(x, y)"
        );
    }
    refuse!("{} has no property {name}", class.name)
}

fn key<T>(
    table: &Table,
    name: &str,
    wanted: &str,
    read: impl FnOnce(&Lua) -> Option<T>,
) -> Result<Option<T>> {
    let given = table.raw_get(name).ok().filter(|given: &Lua| !given.is_nil());
    let wrong = || Error::new(format!("a tween's {name} is {wanted}"));
    given.map(|given| read(&given).ok_or_else(wrong)).transpose()
}

fn flag(table: &Table, name: &str) -> Result<bool> {
    Ok(key(table, name, "true or false", Lua::as_boolean)? == Some(true))
}

fn seconds(step: &Table, name: &str) -> Result<Option<f64>> {
    key(step, name, "a number", |given| given.as_number().or(given.as_integer().map(|n| n as f64)))
}

fn text(step: &Table, name: &str) -> Result<Option<String>> {
    key(step, name, "a string", |given| Some(given.as_string()?.to_string_lossy()))
}

fn choice<T: Typed + Default>(step: &Table, name: &str) -> Result<T> {
    let Some(text) = text(step, name)? else { return Ok(T::default()) };
    let value = Symbol::keyword(&text).to_value();
    T::from_value(value.clone()).ok_or_else(|| T::value_type().refusal(name, &value))
}
