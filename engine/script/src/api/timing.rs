//! Timers and tweens, which end with their node.

use pyssel_scene::ProcessCallback;

use super::{Call, tween};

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
            let built = tween::build(call.vm, tree, tween, id, &steps, options);
            built.inspect_err(|_| _ = tree.kill_tween(tween)).map(|()| tween)
        })?;
        call.canceller(move |tree| tree.kill_tween(tween))
    };
}
