//! A limit on what scripts store in the engine, which the VM's own limit does not cover.
//!
//! Nodes, metadata, names, pictures and tweens all hold such memory. Rather than account for each,
//! this counts roughly what scripts hand over, and now and then looks at the whole process.

use std::cell::Cell;

use pyssel_scene::{Result, refuse};

/// No script can give the engine more while the process has this much resident.
pub const PROCESS_MEMORY_LIMIT: usize = 4 << 30;

const BYTES_BETWEEN_LOOKS: usize = 32 << 20;

pub struct Meter {
    limit: usize,
    since_look: Cell<usize>,
}

impl Meter {
    /// What a call of the API is taken to cost, apart from its values.
    pub const CALL: usize = 256;

    pub fn new(limit: usize) -> Self {
        Self { limit, since_look: Cell::new(0) }
    }

    #[inline]
    pub fn spend(&self, bytes: usize) -> Result<()> {
        self.since_look.update(|spent| spent.saturating_add(bytes));
        if self.since_look.get() < BYTES_BETWEEN_LOOKS { Ok(()) } else { self.look() }
    }

    /// The count stays while the process is too large, so `pcall` is no way round.
    #[cold]
    fn look(&self) -> Result<()> {
        if memory_stats::memory_stats().is_some_and(|used| used.physical_mem > self.limit) {
            refuse!(
                "scripts are stopped while the program uses more than {} MiB of memory",
                self.limit >> 20
            );
        }
        self.since_look.set(0);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spending_is_refused_once_the_process_is_found_too_large() {
        let (tight, roomy) = (Meter::new(1 << 20), Meter::new(usize::MAX));
        assert!(tight.spend(1000).is_ok());
        assert!(tight.spend(BYTES_BETWEEN_LOOKS).is_err() && tight.spend(0).is_err());
        assert!(roomy.spend(BYTES_BETWEEN_LOOKS).is_ok());
    }

    #[test]
    fn printing_timers_tweens_and_connections_are_counted() {
        use pyssel_scene::{Library, Tree, TreeOptions};
        let library = Library::new(".", pyssel_scene_2d::registry());
        let mut tree = Tree::new(library, TreeOptions::default());
        tree.set_output(drop);
        let vm = crate::vm::Vm::of(&mut tree);
        for (line, least) in [
            ("print(string.rep('x', 1e5))", 100_000),
            ("for _ = 1, 100 do node:after(1, print) end", 100 * Meter::CALL),
            ("node:tween(table.create(100, { wait = 1 }))", 100 * Meter::CALL),
            ("for _ = 1, 100 do node:on('scene_changed', print) end", 100 * Meter::CALL),
        ] {
            vm.meter.since_look.set(0);
            crate::evaluate(&mut tree, None, &format!("node = tree.signals() {line}")).unwrap();
            assert!(vm.meter.since_look.get() >= least, "{line}");
        }
    }
}
