//! A game's program: the running one, with a few bytes after its end that say that it is a game.
//!
//! So it stays one wherever it is moved, and whatever lies beside Pyssel leaves that an editor.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use pyssel_scene::{Error, Project, Result, file};

use super::DATA;

const ENDING: &[u8; 24] = b"\0an exported Pyssel game";

/// If this program is an exported game: the folder of its project, or why that cannot be played.
pub fn exported_game() -> Option<Result<PathBuf>> {
    if !is_game(&running().ok()?) {
        return None;
    }
    let program = std::env::current_exe().and_then(dunce::canonicalize).unwrap_or_default();
    let data = program.with_file_name(DATA);
    Some(match data.join(Project::FILE_NAME).is_file() {
        true => Ok(data),
        false => {
            Err(Error::new("the game's files are not here; keep its folder whole").in_file(&data))
        }
    })
}

pub(super) fn is_game(program: &Path) -> bool {
    let mut ending = [0; ENDING.len()];
    let mut read = || {
        let mut file = File::open(program)?;
        file.seek(SeekFrom::End(-(ENDING.len() as i64)))?;
        file.read_exact(&mut ending)
    };
    program.is_file() && read().is_ok() && ending == *ENDING
}

/// Linux still has the running program after an upgrade has replaced its file.
fn running() -> io::Result<PathBuf> {
    let link = Path::new("/proc/self/exe");
    if link.exists() { Ok(link.into()) } else { std::env::current_exe() }
}

pub(super) fn copy_running(to: &Path) -> Result<()> {
    let copy = || {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
        let mut copy = options.write(true).create_new(true).open(to)?;
        io::copy(&mut File::open(running()?)?, &mut copy)?;
        copy.write_all(ENDING)
    };
    let name = Path::new(to.file_name().unwrap_or_default());
    copy().map_err(|error| file::io_error("write", name, &error))
}

/// The project's name, as every system can have it and a shell needs no quotes for it.
pub(super) fn name_for(project: &Project) -> String {
    const LONGEST: usize = 60;
    let lower: String = project.name.to_lowercase().chars().take(LONGEST).collect();
    let words = lower.split(|letter: char| !letter.is_alphanumeric());
    let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if let [] | [DATA | "aux" | "con" | "nul" | "prn"] = words[..] {
        words.push("game");
    }
    words.join("-") + std::env::consts::EXE_SUFFIX
}
