//! The projects that `pyssel new` makes, embedded in the program.

use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};
use pyssel::{Error, Project, Result, file};

static PROJECTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets/projects");

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    clap::ValueEnum,
    strum::Display,
    strum::EnumIter,
    strum::EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Template {
    /// One scene with one node.
    Empty,
    /// A game of running and jumping in two levels, with no scripts.
    Platformer,
    /// A game seen from above, with a key to find and a ghost that chases.
    TopDown,
    /// A small level to walk around in, with classes written in Luau.
    Meadow,
    /// A square that walks: input, drawing and a signal.
    Walk,
    /// Two enemies that share a resource.
    Arena,
}

impl Template {
    pub fn about(self) -> &'static str {
        strum::EnumMessage::get_documentation(&self).unwrap_or_default()
    }

    /// Makes the project in `directory`, named after it. No file that is there is replaced.
    pub fn create(self, directory: &Path) -> Result<()> {
        let source = PROJECTS.get_dir(self.to_string()).expect("each template has a folder");
        let mut files = Vec::new();
        collect_files(source, &mut files);
        let target = |file: &include_dir::File| {
            directory.join(file.path().iter().skip(1).collect::<std::path::PathBuf>())
        };
        if let Some(taken) =
            files.iter().map(|file| target(file)).find(|path| path.symlink_metadata().is_ok())
        {
            return Err(Error::new("it is there already; make the project in another folder")
                .in_file(&taken));
        }
        for file in files {
            let path = target(file);
            let write = || {
                std::fs::create_dir_all(path.parent().unwrap_or(directory))?;
                match file.contents_utf8().filter(|_| path.ends_with(Project::FILE_NAME)) {
                    Some(settings) => std::fs::write(&path, self.renamed(settings, directory)?),
                    None => std::fs::write(&path, file.contents()),
                }
            };
            write().map_err(|error| file::io_error("write", &path, &error))?;
        }
        Ok(())
    }

    fn renamed(self, settings: &str, directory: &Path) -> std::io::Result<String> {
        let mut name = String::from(":name ");
        file::write_string(
            &mut name,
            &dunce::canonicalize(directory)?.file_name().unwrap_or_default().to_string_lossy(),
        );
        Ok(settings.replacen(&format!(":name \"{self}\""), &name, 1))
    }
}

fn collect_files<'a>(folder: &'a Dir, files: &mut Vec<&'a include_dir::File<'a>>) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => collect_files(inner, files),
            DirEntry::File(file) => files.push(file),
        }
    }
}
