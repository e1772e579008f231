//! Ways to watch a tree that change nothing in it, as a connection or a node would.

use super::Tree;
use crate::{NodeId, Symbol, Value};

type SignalObserver = Box<dyn Fn(&Tree, NodeId, Symbol, &[Value])>;

#[derive(Default)]
pub(super) struct Observers {
    pub signals: Vec<SignalObserver>,
    pub turns: Option<Box<dyn FnMut(Option<Symbol>)>>,
}

impl Tree {
    /// Tells `observer` of each signal, with its source and its arguments, before its handlers run.
    /// It does not hear the signals that every node has, unless they are connected.
    pub fn observe_signals(
        &mut self,
        observer: impl Fn(&Tree, NodeId, Symbol, &[Value]) + 'static,
    ) {
        self.observers.signals.push(Box::new(observer));
    }

    /// Tells `observer` whenever `process` or `physics_process` moves on to a node of another class,
    /// and with `None` that a pass is over. A profiler reads its clock then.
    pub fn observe_turns(&mut self, observer: impl FnMut(Option<Symbol>) + 'static) {
        self.observers.turns = Some(Box::new(observer));
    }

    #[cold]
    pub(super) fn tell_of_signal(&self, source: NodeId, signal: Symbol, arguments: &[Value]) {
        self.observers.signals.iter().for_each(|observe| observe(self, source, signal, arguments));
    }

    pub(super) fn tell_of_turn(&mut self, class: Option<Symbol>) {
        if let Some(observe) = &mut self.observers.turns {
            observe(class);
        }
    }
}
