//! The folder that an export goes to. Nothing in it is ever lost but what an export wrote.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use pyssel_scene::{Error, Project, Result, file};
use tempfile::TempDir;
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use super::{DATA, NOTICES, program};

const STAGE_PREFIX: &str = ".pyssel-exporting-";
/// What file managers leave in any folder that they have shown.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

pub(super) struct Destination {
    folder: PathBuf,
    /// On the folder's own disk, so that files move between them by renaming.
    scratch: TempDir,
}

impl Destination {
    pub fn claim(folder: &Path, project: &Project) -> Result<Self> {
        let failed = |error| file::io_error("export to", folder, &error);
        let refused = |words: &str| Err(Error::new(words).in_file(folder));
        let whole = resolved(folder).map_err(failed)?;
        if project.directory.starts_with(&whole) {
            return refused("it holds the project; export to another folder");
        }
        if whole.exists() {
            match file::read_text(&whole.join(Project::EXPORT_MARK)) {
                Ok(mark) => {
                    let written = BTreeSet::from_iter(mark.lines());
                    let lines = fingerprints(&whole).map_err(failed)?;
                    if let Some(line) = lines.iter().find(|line| !written.contains(line.as_str())) {
                        let name = line.split_once(' ').unwrap_or_default().1;
                        return refused(&format!(
                            "its {name} is not as the last export left it, and would be lost; \
                             move that away, or export to another folder"
                        ));
                    }
                }
                Err(_) if entries(&whole).map_err(failed)?.is_empty() => {}
                Err(_) => {
                    return refused(
                        "it holds other files than an earlier export; choose a new or an empty folder",
                    );
                }
            }
        }
        let nearest = whole.ancestors().find(|above| above.exists()).unwrap_or(&whole);
        // Its error would name the folder that it tried to make.
        let scratch = TempDir::with_prefix_in(STAGE_PREFIX, nearest)
            .map_err(|error| failed(error.kind().into()))?;
        Ok(Self { folder: whole, scratch })
    }

    /// Where the export is put together.
    pub fn stage(&self) -> PathBuf {
        self.scratch.path().join("new")
    }

    /// Lists what has been written, by which the next export knows what it may replace.
    pub fn write_mark(&self) -> Result<()> {
        let lines = fingerprints(&self.stage());
        let lines = lines.map_err(|error| file::io_error("export to", &self.folder, &error))?;
        file::replace_file(&self.stage().join(Project::EXPORT_MARK), &(lines.join("\n") + "\n"))
    }

    /// Moves an earlier export out and this one in, or else moves everything back.
    pub fn swap(&self) -> Result<()> {
        let mut done = Vec::new();
        self.move_all(&mut done).map_err(|error| {
            done.iter().rev().for_each(|(from, to)| _ = fs::rename(to, from));
            file::io_error("export to", &self.folder, &error)
        })
    }

    fn move_all(&self, done: &mut Vec<(PathBuf, PathBuf)>) -> io::Result<()> {
        let mut rename = |from: PathBuf, to: PathBuf| {
            if to.symlink_metadata().is_ok() {
                let name = to.file_name().unwrap_or_default().display();
                return Err(io::Error::other(format!("{name} is in the way")));
            }
            fs::rename(&from, &to).map(|()| done.push((from, to)))
        };
        if !self.folder.exists() {
            self.folder.parent().map_or(Ok(()), fs::create_dir_all)?;
            return rename(self.stage(), self.folder.clone());
        }
        let (old, mark) = (self.scratch.path().join("old"), Project::EXPORT_MARK);
        fs::create_dir(&old)?;
        let is_export = self.folder.join(mark).exists();
        for name in entries(&self.folder)?.into_iter().filter(|_| is_export) {
            let path = self.folder.join(&name);
            if [DATA, NOTICES, mark].iter().any(|own| name == Path::new(own))
                || program::is_game(&path)
            {
                rename(path, old.join(name))?;
            }
        }
        let new = entries(&self.stage())?;
        new.iter().try_for_each(|name| rename(self.stage().join(name), self.folder.join(name)))
    }
}

/// Without links or `..`, although its last folders may not be there yet.
fn resolved(folder: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(folder)?.components() {
        match part {
            std::path::Component::ParentDir => _ = real.pop(),
            _ => real.push(part),
        }
        real = dunce::canonicalize(&real).unwrap_or(real);
    }
    Ok(real)
}

/// Less the litter, and what an export that was killed has left.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names = folder.read_dir()?.map(|entry| Ok(PathBuf::from(entry?.file_name())));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !is_litter(name) && !name.to_string_lossy().starts_with(STAGE_PREFIX));
    Ok(names)
}

fn is_litter(path: &Path) -> bool {
    LITTER.iter().any(|name| path.ends_with(name))
}

/// A hash and a path for each file that an export would replace, but for its program.
fn fingerprints(folder: &Path) -> io::Result<Vec<String>> {
    let tops = [DATA, NOTICES].map(|name| folder.join(name));
    let tops = tops.iter().filter(|top| top.exists());
    let mut lines = Vec::new();
    for entry in tops.flat_map(|top| WalkDir::new(top).sort_by_file_name()) {
        let (entry, mut hasher) = (entry?, Xxh3::new());
        if entry.file_type().is_dir() || is_litter(entry.path()) {
            continue;
        } else if entry.file_type().is_file() {
            let mut reader = BufReader::new(File::open(entry.path())?);
            while let length @ 1.. = reader.fill_buf()?.len() {
                hasher.update(reader.buffer());
                reader.consume(length);
            }
        }
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let path = path.to_string_lossy().replace('\\', "/");
        lines.push(format!("{:016x} {path:?}", hasher.digest()));
    }
    Ok(lines)
}
