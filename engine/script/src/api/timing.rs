//! Timers and tweens, which end with their node.

use mlua::{FromLua, Function, Table, Value as Lua};
use pyssel_scene::{
    Ease, Error, NodeId, ProcessCallback, Result, Symbol, Transition, TweenBuilder, Type, Typed,
    refuse,
};

use super::Call;
use crate::names;
use crate::vm::errors::Explain;
use crate::vm::{Callback, Vm};

builtins! { TIMING:
    /// Calls a function once, after some seconds. Returns a function that cancels it.
    after "(seconds: number, callback: () -> ...any): () -> boolean" |call| {
        let callback = call.callback(2)?;
        let timer = call.change(|tree, id| {
            let ring = move |tree: &mut _| callback.call(tree, &[], &[]);
            tree.create_timer(id, call.number(1)?, ProcessCallback::Idle, ring)
        })?;
        call.canceller(move |tree| tree.cancel_timer(timer))
    };
    /// Plays steps one after another; `loops = 0` is for ever. Returns a function that ends it.
    tween "(steps: { TweenStep }, options: { loops: number?, physics: boolean? }?): () -> boolean" |call| {
        let (steps, options) = (call.table(1)?, call.optional(2, Call::table)?);
        let tween = call.change(|tree, id| {
            let tween = tree.create_tween(id)?.id();
            let built = build(call.vm, tree.edit_tween(tween)?, id, &steps, options);
            built.inspect_err(|_| _ = tree.kill_tween(tween)).map(|()| tween)
        })?;
        call.canceller(move |tree| tree.kill_tween(tween))
    };
}

fn build(
    vm: &Vm,
    mut tween: TweenBuilder,
    own: NodeId,
    steps: &Table,
    options: Option<Table>,
) -> Result<()> {
    if let Some(options) = options {
        tween = tween.loops(key(&options, "loops")?.unwrap_or(1));
        if key(&options, "physics")? == Some(true) {
            tween = tween.process_callback(ProcessCallback::Physics);
        }
    }
    for step in steps.sequence_values() {
        tween = add_step(vm, tween, own, &step.map_err(|_| Error::new("a step is a table"))?)?;
    }
    Ok(())
}

fn add_step<'a>(
    vm: &Vm,
    mut tween: TweenBuilder<'a>,
    own: NodeId,
    step: &Table,
) -> Result<TweenBuilder<'a>> {
    let value = |name| vm.engine_value(&step.raw_get::<Lua>(name).explain(vm)?, &Type::Any);
    if key(step, "parallel")? == Some(true) {
        tween = tween.parallel();
    }
    if let Some(property) = key::<String>(step, "property")? {
        let target = NodeId::from_value(value("target")?).unwrap_or(own);
        let (property, by) = (Symbol::keyword(&names::to_lisp(&property)), value("by")?);
        let (seconds, is_relative) = (key(step, "seconds")?.unwrap_or(0.0), !by.is_nil());
        tween = match is_relative {
            true => tween.property(target, property, by, seconds)?.relative()?,
            false => tween.property(target, property, value("to")?, seconds)?,
        };
        if !value("from")?.is_nil() {
            tween = tween.from(value("from")?)?;
        }
        tween =
            tween.ease(choice::<Transition>(step, "transition")?, choice::<Ease>(step, "ease")?);
    } else if let Some(function) = key::<Function>(step, "call")? {
        let callback = Callback::new(vm, function)?;
        tween = tween.callback(move |tree| callback.call(tree, &[], &[]));
    } else if let Some(seconds) = key(step, "wait")? {
        tween = tween.interval(seconds)?;
    } else {
        refuse!("a tween's step has a property, a call or a wait");
    }
    tween.delay(key(step, "delay")?.unwrap_or(0.0))
}

fn key<T: FromLua>(table: &Table, name: &str) -> Result<Option<T>> {
    table.raw_get(name).map_err(|_| Error::new(format!("a tween's {name} is of the wrong type")))
}

fn choice<T: Typed + Default>(step: &Table, name: &str) -> Result<T> {
    let Some(text) = key::<String>(step, name)? else { return Ok(T::default()) };
    let value = Symbol::keyword(&text).to_value();
    T::from_value(value.clone()).ok_or_else(|| T::value_type().refusal(name, &value))
}
