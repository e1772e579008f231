//! A node's signals.

use pyssel_scene::{Persist, Result, Symbol};

use super::Call;
use crate::names;
use crate::vm::convert::check_keys;

builtins! { SIGNALS:
    /// Runs a signal's handlers now.
    emit "(signal: string, ...: any)" |call| call.change(|tree, id| {
        let signal = call.vm.signal(tree[id].class(), call.string(1)?)?;
        tree.emit_described(id, signal, &call.values(2, &signal.arguments)?)
    });
    /// Has a signal call a method of `target`, or a named function with `target` first.
    /// With `persist`, a saved scene keeps the connection.
    connect "(signal: string, target: Node, handler: string, options: { persist: boolean? }?)" |call| {
        let options = call.optional(4, Call::table)?;
        options.iter().try_for_each(|options| check_keys(options, "option", &["persist"]))?;
        let persists = options.is_some_and(|options| options.raw_get("persist").unwrap_or(false));
        let persist = if persists { Persist::Yes } else { Persist::No };
        call.change(|tree, id| {
            let signal = call.vm.signal(tree[id].class(), call.string(1)?)?.name;
            tree.connect(id, signal, call.node(2)?, handler(call)?, persist).map(drop)
        })
    };
    /// Ends what `connect` began. Returns whether there was such a connection.
    disconnect "(signal: string, target: Node, handler: string): boolean" |call| call.change(|tree, id| {
        let signal = call.vm.signal(tree[id].class(), call.string(1)?)?.name;
        let (target, name) = (call.node(2)?, handler(call)?.name());
        let found = tree.signal_connections(id).find(|connection| {
            let named = connection.named_handler().map(|(target, own)| (target, own.name()));
            connection.signal == signal && named == Some((target, name))
        });
        let found = found.map(|connection| connection.id);
        Ok(found.is_some_and(|connection| tree.disconnect(connection)))
    });
    /// Has a signal call a function. Returns a function that disconnects it.
    on "(signal: string, handler: (...any) -> ...any): () -> boolean" |call| {
        let callback = call.callback(2)?;
        let connection = call.change(|tree, id| {
            let signal = call.vm.signal(tree[id].class(), call.string(1)?)?;
            tree.connect_closure(id, signal.name, move |tree, arguments| {
                callback.call(tree, arguments, &signal.arguments)
            })
        })?;
        call.canceller(move |tree| tree.disconnect(connection))
    };
}

fn handler(call: &Call) -> Result<Symbol> {
    Ok(names::to_lisp(call.text(3)?).as_str().into())
}
