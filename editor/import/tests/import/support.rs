//! A folder of source files, and the project that they are imported into.

use std::path::{Path, PathBuf};

use pyssel_import::{Plan, Report};
use pyssel_scene::{Library, NodeId, ProjectPath, Result, Tree, TreeOptions};
use pyssel_script::Scripts;

pub struct Desk(tempfile::TempDir);

impl Default for Desk {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Desk {
    pub fn source(&self, name: &str) -> PathBuf {
        self.0.path().join("source").join(name)
    }

    pub fn project(&self) -> PathBuf {
        self.0.path().join("project")
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let file = self.source(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(&file, content).unwrap();
        file
    }

    /// An image in the format of its extension, each pixel's red and green its x and y.
    pub fn image(&self, name: &str, width: u32, height: u32) -> PathBuf {
        let file = self.write(name, []);
        let pixel = |x, y| image::Rgb([x as u8, y as u8, 255]);
        image::RgbImage::from_fn(width, height, pixel).save(&file).unwrap();
        file
    }

    pub fn plan(&self, file: &Path) -> Result<Plan> {
        pyssel_import::plan(file, &self.project(), |_, _| Ok(()))
    }

    pub fn import(&self, file: &Path) -> Result<Report> {
        self.plan(file)?.write(&[])
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.project().join(path)).unwrap()
    }

    /// A scene's nodes, as a game makes them, with the classes of the project's scripts.
    pub fn load(&self, scene: &ProjectPath) -> (Tree, NodeId) {
        let scripts = Scripts::load(self.project(), pyssel_ui::registry());
        assert!(scripts.errors().is_empty(), "{:?}", scripts.errors());
        let library = Library::new(self.project(), scripts.registry());
        let mut tree = Tree::new(library.clone(), TreeOptions::default());
        let root = tree.instantiate(&library.load_scene(scene.as_str()).unwrap()).unwrap();
        (tree, root)
    }
}

/// Other people's levels with their reference results, if `PYSSEL_LEVELS` names their folder: those
/// below `folder` that have one of the extensions.
pub fn corpus(folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
    let Some(levels) = std::env::var_os("PYSSEL_LEVELS") else { return Vec::new() };
    let entries = pyssel_scene::file::project_entries(&Path::new(&levels).join(folder));
    let wanted = entries.filter(|(path, _)| extensions.iter().any(|own| path.has_extension(own)));
    let mut files: Vec<_> = wanted.map(|(_, entry)| entry.into_path()).collect();
    assert!(!files.is_empty(), "PYSSEL_LEVELS has nothing in {folder}");
    files.sort();
    files
}
