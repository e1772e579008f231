//! What the editor remembers between starts, outside any project.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

// serde-lexpr turns on lexpr's `fast-float-parsing`, which misreads some doubles: keep none here.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    pub last_project: Option<PathBuf>,
}

const FILE_NAME: &str = "settings.sexp";

/// Holds the settings and the first start's copy of the sample. `PYSSEL_HOME` moves it.
pub fn home() -> Option<PathBuf> {
    let usual = || Some(directories::ProjectDirs::from("", "", "Pyssel")?.data_dir().to_owned());
    std::env::var_os("PYSSEL_HOME").map(PathBuf::from).or_else(usual)
}

impl Settings {
    /// The defaults, if there are none or they cannot be read: nothing here is anyone's work.
    pub fn load(home: &Path) -> Self {
        let text = pyssel::file::read_text(&home.join(FILE_NAME)).unwrap_or_default();
        serde_lexpr::from_str(&text).unwrap_or_default()
    }

    pub fn save(&self, home: &Path) -> anyhow::Result<()> {
        std::fs::create_dir_all(home)?;
        Ok(pyssel::file::replace_file(
            &home.join(FILE_NAME),
            &(serde_lexpr::to_string(self)? + "\n"),
        )?)
    }
}
