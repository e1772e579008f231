//! Connecting and emitting. Handlers run at once, in the order they were connected.

use std::sync::Arc;

use super::Tree;
use crate::nodes::{Closure, Handler};
use crate::{
    ConnectionId, NodeId, Persist, Result, SignalInfo, Symbol, Value, WarningKind, refuse,
};

impl Tree {
    /// Has `signal` call `handler` with `target`: a named function, or one of the target's methods.
    /// Making the same connection twice gives the one that is there.
    pub fn connect(
        &mut self,
        source: NodeId,
        signal: impl Into<Symbol>,
        target: NodeId,
        handler: impl Into<Symbol>,
        persist: Persist,
    ) -> Result<ConnectionId> {
        let signal = self.signal_info(source, signal.into())?.name;
        let (class, wanted) = (self.entry(target)?.class, handler.into());
        let Some(function) = self.library.registry().handler(class, wanted) else {
            refuse!(
                "{} has no method {}, and no function has that name",
                class.name,
                wanted.name()
            );
        };
        // A method given as `"open"` is saved under its full name.
        let method = class.method(wanted).filter(|_| wanted.is_keyword());
        let name = method.map_or(wanted, |method| method.name);
        let twin = self.connections_since_listening(source, target).iter().find(|connection| {
            (connection.signal, connection.persist) == (signal, persist)
                && connection.named_handler() == Some((target, name))
        });
        if let Some(twin) = twin {
            return Ok(twin.id);
        }
        let handler = Handler::Named { target, name, function: Some(function) };
        Ok(self.push_connection(source, signal, persist, handler))
    }

    /// Has `signal` call a closure with its arguments. Scenes do not keep such a connection.
    pub fn connect_closure(
        &mut self,
        source: NodeId,
        signal: impl Into<Symbol>,
        closure: impl Fn(&mut Tree, &[Value]) -> Result<()> + Send + Sync + 'static,
    ) -> Result<ConnectionId> {
        let signal = self.signal_info(source, signal.into())?.name;
        Ok(self.push_connection(source, signal, Persist::No, Handler::Closure(Arc::new(closure))))
    }

    /// Emits a signal by name, checking its arguments. A handler that fails stops its own node,
    /// and is no error here.
    pub fn emit_signal(
        &mut self,
        source: NodeId,
        signal: impl Into<Symbol>,
        arguments: &[Value],
    ) -> Result<()> {
        self.emit_described(source, self.signal_info(source, signal.into())?, arguments)
    }

    /// As [`Self::emit_signal`], for a caller that has found the signal in the source's class.
    #[inline]
    pub fn emit_described(
        &mut self,
        source: NodeId,
        info: &SignalInfo,
        arguments: &[Value],
    ) -> Result<()> {
        self.entry(source)?;
        // Here, so that a loop of signals is the emitter's error, and has the emitter's place.
        if self.running.len() + 2 > Self::MAX_NESTING {
            return super::behaviour::too_deep();
        }
        if arguments.len() != info.arguments.len() {
            refuse!(
                "{} has {} arguments; not {}.",
                info.name,
                info.arguments.len(),
                arguments.len()
            );
        }
        for ((name, value_type), value) in info.arguments.iter().zip(arguments) {
            if !value_type.conform(&mut value.clone()) {
                return Err(value_type.refusal(format_args!("{}'s {name}", info.name), value));
            }
        }
        self.emit_from_outside(source, info.name, arguments)
    }

    fn signal_info(&self, source: NodeId, name: Symbol) -> Result<&'static SignalInfo> {
        let class = self.entry(source)?.class;
        let Some(info) = class.signal(name) else {
            refuse!("{} has no signal {}", class.name, name.name());
        };
        Ok(info)
    }

    /// Emits for a source that is not in one of its own callbacks. Its slot is held meanwhile, so
    /// if one handler frees it, the others still hear of its death.
    #[inline]
    pub(super) fn emit_from_outside(
        &mut self,
        source: NodeId,
        signal: Symbol,
        arguments: &[Value],
    ) -> Result<()> {
        self.guarded(source, |tree| {
            tree.run_handlers(source, signal, arguments);
            Ok(())
        })
    }

    /// The signal that a handler got `arguments` from, if they have a nil or a list. Only its types
    /// tell false from nothing.
    #[inline]
    pub fn signal_giving(&self, arguments: &[Value]) -> Option<&'static SignalInfo> {
        let (signal, address) = self.emitting?;
        (address == arguments.as_ptr().addr()).then_some(signal)
    }

    #[inline]
    pub(super) fn run_handlers(&mut self, source: NodeId, signal: Symbol, arguments: &[Value]) {
        let outer = self.emitting;
        if arguments.iter().any(|value| matches!(value, Value::Nil | Value::List(_))) {
            let info = self.slot(source).class.signal(signal);
            self.emitting = info.map(|info| (info, arguments.as_ptr().addr()));
        }
        self.call_handlers(source, signal, arguments);
        self.emitting = outer;
    }

    /// Handlers connected meanwhile wait for the next emit, and those disconnected do not run.
    #[inline]
    fn call_handlers(&mut self, source: NodeId, signal: Symbol, arguments: &[Value]) {
        if !self.observers.signals.is_empty() {
            self.tell_of_signal(source, signal, arguments);
        }
        let newest = self.slot(source).connections().last().map_or(0, |c| c.id.serial);
        let mut index = 0;
        while let Some(connection) = self.slot(source).connections().get(index) {
            let serial = connection.id.serial;
            if serial > newest {
                return;
            }
            index += 1;
            if connection.signal == signal {
                match connection.handler {
                    Handler::Named { function: None, .. } => {}
                    Handler::Named { target, name, function: Some(function) } => {
                        self.behave(target, |tree| match function(tree, target, arguments) {
                            Ok(_) => Ok(()),
                            Err(error) => Err(error.context(name.name())),
                        });
                    }
                    Handler::Closure(ref closure) => {
                        self.run_closure(source, closure.clone(), arguments)
                    }
                }
                if serial == newest {
                    return;
                }
                // The handler may have changed the list.
                index = self.slot(source).connections().partition_point(|c| c.id.serial <= serial);
            }
        }
    }

    fn run_closure(&mut self, source: NodeId, closure: Closure, arguments: &[Value]) {
        if let Err(error) = self.guarded(source, |tree| closure(tree, arguments)) {
            let context = format!("a handler of {}", self.node_path(source));
            self.warn(WarningKind::HandlerFailed, error.context(context));
        }
    }
}
