use std::path::Path;

use pyssel_scene::file::{self, FileKind};
use pyssel_scene::{Library, Linked, Result, Strictness, Tree, TreeOptions};

/// A scene or resource file's text in the standard layout, with nothing lost.
pub fn formatted(text: &str, path: &Path, library: &Library) -> Result<String> {
    let mut records = file::read_records(text, path)?;
    // Only an instance's nodes can tell the order of the properties that are changed in them.
    // These never enter the tree, so none of their callbacks runs.
    let (mut tree, mut made) = (Tree::new(library.clone(), TreeOptions::default()), Vec::new());
    if records.kind == FileKind::Scene {
        let mut linked = Linked::new(Some(path.to_owned()), true);
        library.link(
            &records,
            &mut linked,
            records.root(),
            library.project_path(path).ok().as_ref(),
        )?;
        tree.builder(Strictness::Editor).branch(&records, &linked, records.root(), &mut made)?;
    }
    records.standardize(library.registry(), |id| {
        let entry = &tree[(*made.get(id.index())?)?];
        (!entry.is_placeholder()).then(|| entry.class())
    });
    records.text_to_save().map_err(|error| error.in_file(path))
}
