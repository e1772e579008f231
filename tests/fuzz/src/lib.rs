//! What the targets share. None of them may panic or hang, whatever it is given.

use std::path::Path;

use pyssel_document::Text;
use pyssel_scene::{Library, Project};

thread_local! {
    /// A project whose scenes, tile set and images the input may name. Nothing writes to it.
    pub static SAMPLE: (Project, Library) = {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/projects/platformer");
        let project = Project::containing(Path::new(folder)).unwrap();
        let library = Library::new(&project.directory, pyssel_ui::registry());
        (project, library)
    };
}

pub fn named(text: &str) -> Text<'_> {
    Text { text, name: Path::new("fuzzed") }
}
