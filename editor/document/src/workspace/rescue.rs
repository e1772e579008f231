//! What is done with unsaved work when the editor itself fails.

use pyssel_scene::{ProjectPath, Result, file};

use super::Workspace;

impl Workspace {
    /// Writes each unsaved scene and script to a new file beside its own.
    pub fn rescue(&self) -> Vec<Result<ProjectPath>> {
        let scenes = self.documents.iter().filter(|scene| scene.is_unsaved()).map(|scene| {
            let path = scene.path().map_or("untitled", ProjectPath::as_str);
            self.write_beside(path.trim_end_matches(".scene"), ".scene", &scene.text())
        });
        // Not as Luau, which would define its classes twice.
        let scripts = self.scripts.iter().filter(|script| script.is_unsaved());
        let scripts =
            scripts.map(|script| self.write_beside(script.path().as_str(), ".txt", &script.text));
        scripts.chain(scenes).collect()
    }

    fn write_beside(&self, stem: &str, extension: &str, text: &str) -> Result<ProjectPath> {
        let mut number = 0;
        loop {
            number += 1;
            let path = ProjectPath::new(&format!("{stem}-rescued-{number}{extension}"))?;
            let file = self.library.file(&path);
            if file.symlink_metadata().is_err() {
                return file::replace_file(&file, text).map(|()| path);
            }
        }
    }
}
