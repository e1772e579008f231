//! `pyssel reference`, which writes two pages of the manual.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use pyssel::script::Scripts;
use pyssel::{Class, Project, Registry};

use super::{complain, status};
use crate::class_reference::{self, Member};
use crate::commands::{Command, with_signs};

#[derive(clap::Subcommand)]
pub enum Page {
    /// Every class, with its properties, signals and methods
    Classes {
        /// A project, for its scripts' classes too
        project: Option<PathBuf>,
    },
    /// Every command of the editor, with its default key
    Shortcuts,
}

pub fn run(page: &Page, registry: Registry) -> anyhow::Result<ExitCode> {
    let out = &mut io::stdout().lock();
    match page {
        Page::Shortcuts => shortcuts(out)?,
        Page::Classes { project: None } => classes(out, &registry)?,
        Page::Classes { project: Some(path) } => {
            let scripts = Scripts::load(Project::containing(path)?.directory, registry);
            scripts.errors().values().for_each(|error| complain(error));
            classes(out, &scripts.registry())?;
            return Ok(status(!scripts.errors().is_empty()));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn shortcuts(out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "# Commands and shortcuts\n\n\
         Every command is in the palette, and Edit > Preferences changes its key. On macOS, Ctrl is Cmd.\n\
         What the mouse does is in [the viewport](viewport.md) and [tiles](tiles.md).\n\
         `pyssel reference shortcuts` prints this page."
    )?;
    let mut last_title = "";
    for command in Command::all() {
        let title = match command {
            Command::Play(_) => "Playing",
            Command::Node(_) => "Nodes",
            Command::View(_) => "The viewport",
            Command::Tile(_) => "While painting tiles",
            _ => "Files, the project and the editor",
        };
        if std::mem::replace(&mut last_title, title) != title {
            writeln!(out, "\n## {title}\n\n| Command | Key |\n|---|---|")?;
        }
        let keys = command.describe().shortcut;
        let keys = keys.map(|keys| with_signs(&keys.format(&egui::ModifierNames::NAMES, false)));
        writeln!(out, "| {} | {} |", command.name(), cell(&keys.unwrap_or_default()))?;
    }
    Ok(())
}

fn classes(out: &mut impl Write, registry: &Registry) -> io::Result<()> {
    writeln!(
        out,
        "# Class reference\n\n\
         Members are named as in Luau; a scene file has `-` for `_`. F1 shows the same in the editor.\n\
         `pyssel reference classes [PROJECT]` prints this page, with that project's classes too.\n"
    )?;
    let (classes, link) =
        (class_reference::classes(registry), |own: &Class| format!("[{0}](#{0})", own.name.name()));
    for class in &classes {
        writeln!(out, "{}- {}", "  ".repeat(class.lineage().count() - 1), link(class))?;
    }
    for class in classes {
        let parent = class.parent.map(|parent| format!(", which inherits {}", link(parent)));
        write!(out, "\n## {}\n\n`{}`", class.name.name(), class.name.as_str())?;
        writeln!(out, "{}. {}", parent.unwrap_or_default(), cell(class.documentation))?;
        for (title, members) in class_reference::sections(class) {
            if !members.is_empty() {
                writeln!(out, "\n| {title} | Takes | |\n|---|---|---|")?;
            }
            for Member { name, kind, documentation } in members {
                writeln!(out, "| `{name}` | {} | {} |", cell(&kind), cell(documentation))?;
            }
        }
    }
    Ok(())
}

fn cell(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ").replace('|', "\\|").replace('<', "&lt;")
}
