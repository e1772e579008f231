//! The limits of one import, and its progress.

use std::cell::{Cell, RefCell};

use glam::IVec2;
use pyssel_scene::{Cells, Error, Result, refuse};

/// How deep a source's groups, values and files that name files may nest.
pub const MAX_NESTING: usize = 64;

#[derive(Debug, Clone, Copy)]
pub enum Cost {
    /// Read from files, or unpacked.
    Bytes,
    /// Places in tile layers, painted or not.
    Cells,
    /// The squares of 32 cells a side that painted cells are held in.
    Chunks,
    Nodes,
    Pixels,
    Files,
}

impl Cost {
    fn limit(self) -> (u64, &'static str) {
        match self {
            Self::Bytes => (1 << 30, "1 GiB of data"),
            Self::Cells => (100_000_000, "100,000,000 cells"),
            Self::Chunks => (1 << 17, "131,072 chunks of 32 × 32 cells"),
            Self::Nodes => (1_000_000, "1,000,000 nodes"),
            Self::Pixels => (1 << 29, "536,870,912 pixels"),
            Self::Files => (20_000, "20,000 files"),
        }
    }
}

pub(crate) type Progress = Box<dyn Fn(f32, &str) -> Result<()>>;

/// A limit that is passed, or a cancel, fails the whole import, even where an importer makes a
/// warning of the error and carries on.
pub struct Budget {
    spent: [Cell<u64>; 6],
    failure: RefCell<Option<Error>>,
    progress: Progress,
    step: RefCell<(f32, String)>,
    calls: Cell<u32>,
}

impl Budget {
    pub(crate) fn new(progress: Progress) -> Self {
        let (spent, failure, step, calls) = Default::default();
        Self { spent, failure, progress, step, calls }
    }

    /// Call it before the memory is taken.
    pub fn spend(&self, cost: Cost, amount: u64) -> Result<()> {
        const CALLS_BETWEEN_REPORTS: u32 = 256;
        let (spent, (limit, words)) = (&self.spent[cost as usize], cost.limit());
        spent.set(spent.get().saturating_add(amount));
        if spent.get() > limit {
            self.fail(Error::new(format!("it is over the limit of {words} an import")));
        }
        self.calls.set(self.calls.get().wrapping_add(1));
        if self.calls.get().is_multiple_of(CALLS_BETWEEN_REPORTS) {
            self.report();
        }
        self.check()
    }

    pub fn left(&self, cost: Cost) -> u64 {
        cost.limit().0.saturating_sub(self.spent[cost as usize].get())
    }

    /// Paints a cell, and pays for its chunk.
    pub fn paint(&self, cells: &mut Cells, at: IVec2, cell: pyssel_scene::Cell) -> Result<()> {
        if !Cells::reaches(at) {
            refuse!("cell {at} is past the limit of {} from the origin", Cells::REACH);
        }
        let chunks = cells.chunks().len();
        cells.set(at, Some(cell));
        if cells.chunks().len() > chunks { self.spend(Cost::Chunks, 1) } else { Ok(()) }
    }

    /// Refuses a depth past [`MAX_NESTING`].
    pub fn nest(&self, depth: usize) -> Result<()> {
        if depth > MAX_NESTING {
            self.fail(Error::new(format!("it nests deeper than the limit of {MAX_NESTING}")));
        }
        self.check()
    }

    /// Tells what is being done, and what part of the whole is behind, from 0 to 1.
    pub fn progress(&self, part: f32, step: &str) -> Result<()> {
        self.step.replace((part, step.into()));
        self.report();
        self.check()
    }

    pub fn check(&self) -> Result<()> {
        self.failure.borrow().clone().map_or(Ok(()), Err)
    }

    pub(crate) fn report(&self) {
        let (part, step) = &*self.step.borrow();
        (self.progress)(*part, step).unwrap_or_else(|error| self.fail(error));
    }

    fn fail(&self, error: Error) {
        self.failure.borrow_mut().get_or_insert(error);
    }
}
