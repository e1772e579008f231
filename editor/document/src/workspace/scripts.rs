//! The project's scripts: their classes, their open files, and the console.

use pyssel_replay::evaluate_and_print;
use pyssel_scene::{Class, Error, ProjectPath, Result, file, refuse};

use super::Workspace;
use crate::{DocumentId, Mirror, ScriptFile};

const TYPE_DEFINITIONS: &str = ".pyssel/types.d.luau";

impl Workspace {
    pub fn scripts(&self) -> &[ScriptFile] {
        &self.scripts
    }

    pub fn script_mut(&mut self, id: DocumentId) -> Option<&mut ScriptFile> {
        self.scripts.iter_mut().find(|script| script.id() == id)
    }

    pub fn open_script(&mut self, path: &ProjectPath) -> Result<DocumentId> {
        let path = &self.as_opened(path);
        if let Some(open) = self.scripts.iter().find(|script| script.path() == path) {
            return Ok(open.id());
        }
        let script = ScriptFile::open(&self.library, path)?;
        Ok(self.scripts.push_mut(script).id())
    }

    /// Why scripts do not compile. Each such script's last good classes are in force.
    pub fn script_errors(&self) -> impl Iterator<Item = &Error> {
        self.classes.errors().values()
    }

    /// The script that defines a class, unless Rust does.
    pub fn script_of(&self, class: &Class) -> Option<&ProjectPath> {
        self.classes.file_of(class.name)
    }

    /// Writes a script for a class that is named after its file, in the package of the project's
    /// other classes. The class is there after the next refresh.
    pub fn new_class(&self, path: &str, parent: &'static Class) -> Result<ProjectPath> {
        let (path, registry) = (self.unused_path(path, "luau")?, self.library.registry());
        let scripted = registry.classes().into_iter().find(|class| self.script_of(class).is_some());
        let package = scripted.and_then(|class| class.name.package()).unwrap_or("game");
        let name = format!("{package}::{}", path.stem().to_lowercase().replace([' ', '_'], "-"));
        self.write_new(&path, &pyssel_script::template(registry, &name, Some(parent))?)
            .map(|()| path)
    }

    /// Writes the types of the engine and of the project's classes, for outside editors. From then
    /// on they are kept current.
    pub fn write_type_definitions(&self) -> Result<ProjectPath> {
        let path = ProjectPath::new(TYPE_DEFINITIONS)?;
        // Someone else's project must not be able to aim this write at another file.
        if self.library.file(&path).ancestors().take(2).any(|part| part.is_symlink()) {
            refuse!("{path} is behind a link, so the type definitions are not written");
        }
        self.write_new(&path, &pyssel_script::definitions(&self.classes.registry())).map(|()| path)
    }

    pub(super) fn update_type_definitions(&self) -> Result<()> {
        let is_wanted = self.library.directory().join(TYPE_DEFINITIONS).exists();
        if is_wanted { self.write_type_definitions().map(drop) } else { Ok(()) }
    }

    /// Evaluates a line of Luau in the active scene, as one undo step, and prints its values.
    pub fn evaluate(&mut self, line: &str) -> Result<()> {
        let (library, document) = (self.fresh_library(|_| true), &mut self.documents[self.active]);
        document.finish_gesture();
        let scratch =
            Mirror::build(&library, &self.project, &document.records, document.path(), false)?;
        document.run_code("Console Line", scratch, |tree| evaluate_and_print(tree, line))
    }

    pub(super) fn write_new(&self, path: &ProjectPath, text: &str) -> Result<()> {
        let file = self.library.file(path);
        let folder = file.parent().unwrap_or(&file);
        std::fs::create_dir_all(folder).map_err(|error| file::io_error("make", folder, &error))?;
        file::replace_file(&file, text)
    }
}
