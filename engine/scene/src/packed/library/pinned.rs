use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::{ProjectPath, Records, Resource, Result};

/// A project's files as they were first read. Libraries that share one all load the same, whatever
/// is saved meanwhile, and each still has resources of its own.
#[derive(Clone, Default)]
pub struct PinnedFiles {
    records: Shelf<Arc<Records>>,
    /// Images and sounds, which have no properties and so cannot change.
    assets: Shelf<Resource>,
}

type Shelf<T> = Arc<Mutex<FxHashMap<ProjectPath, T>>>;

impl PinnedFiles {
    /// Has scenes and resource files read anew, and spares the decoding of images and sounds.
    pub fn with_assets_only(&self) -> Self {
        Self { records: Shelf::default(), assets: self.assets.clone() }
    }

    pub(super) fn records(
        &self,
        path: &ProjectPath,
        read: impl FnOnce() -> Result<Arc<Records>>,
    ) -> Result<Arc<Records>> {
        first_read(&self.records, path, read)
    }

    pub(super) fn asset(
        &self,
        path: &ProjectPath,
        load: impl FnOnce() -> Result<Resource>,
    ) -> Result<Resource> {
        first_read(&self.assets, path, load)
    }
}

fn first_read<T: Clone>(
    shelf: &Shelf<T>,
    path: &ProjectPath,
    read: impl FnOnce() -> Result<T>,
) -> Result<T> {
    if let Some(known) = shelf.lock().get(path) {
        return Ok(known.clone());
    }
    let new = read()?;
    Ok(shelf.lock().entry(path.clone()).or_insert(new).clone())
}
