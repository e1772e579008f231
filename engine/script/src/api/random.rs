//! The tree's random numbers, in place of Luau's own.

use pyssel_scene::refuse;

use super::Call;

// A change, as drawing must not use up numbers: a run is the same whether or not it is watched.
builtins! { MATH:
    /// As Luau's own, from the tree's generator.
    random "(low: number?, high: number?): number" |call| call.vm.change(|tree| {
        let (low, high) = match (call.optional(0, Call::number)?, call.optional(1, Call::number)?) {
            (Some(low), Some(high)) => (low, high),
            (Some(high), None) => (1.0, high),
            _ => return Ok(tree.random().float()),
        };
        if low as i64 > high as i64 {
            refuse!("there is no whole number from {low} to {high}");
        }
        Ok(tree.random().integer_between(low as i64, high as i64) as f64)
    });
    /// Seeds the tree's generator.
    randomseed "(seed: number)" |call| call.vm.change(|tree| {
        tree.set_seed(call.number(0)? as i64 as u64);
        Ok(())
    });
}
