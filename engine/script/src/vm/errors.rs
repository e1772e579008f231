//! Luau's errors as the engine's: a cause, a file and a line, and nothing of Rust.

use std::path::Path;

use mlua::Value as Lua;
use pyssel_scene::{Error, Place, Result};

use super::{MEMORY_LIMIT, Vm};
use crate::hints;

pub const NO_TREE: &str = "a file's top level and init have no tree";

pub trait Explain<T> {
    fn explain(self, vm: &Vm) -> Result<T>;
}

impl<T> Explain<T> for mlua::Result<T> {
    fn explain(self, vm: &Vm) -> Result<T> {
        self.map_err(|error| vm.explain(&error))
    }
}

pub fn place(file: &Path, line: u32) -> Place {
    Place { file: file.to_owned(), position: Some((line, 1)) }
}

impl Vm {
    pub fn explain(&self, error: &mlua::Error) -> Error {
        match error {
            mlua::Error::CallbackError { cause, .. } => self.explain(cause),
            mlua::Error::RuntimeError(text) | mlua::Error::MemoryError(text) => self.parse(text),
            _ => error.downcast_ref().cloned().unwrap_or_else(|| self.parse(&error.to_string())),
        }
    }

    /// The error that a script means by throwing `value`.
    #[cold]
    pub fn explain_thrown(&self, value: &Lua) -> Error {
        match value {
            Lua::Error(error) => self.explain(error),
            Lua::String(text) => self.parse(&text.to_string_lossy()),
            other => Error::new(format!("the script failed with a {}", other.type_name())),
        }
    }

    /// Makes an error one to throw at the script that is running, at the line that it has reached.
    pub fn throw(&self, error: Error) -> mlua::Error {
        let is_in_script =
            |own: &Place| own.position.is_some() && own.file.extension() == Some("luau".as_ref());
        mlua::Error::external(match self.running_place() {
            // The place that it has, such as a scene's, becomes a part of the cause.
            Some(line) if !error.place().is_some_and(is_in_script) => {
                Error::new(self.relative_text(&error)).at(line)
            }
            _ => error,
        })
    }

    /// The error's text, with its file named from the project's folder.
    pub fn relative_text(&self, error: &Error) -> String {
        let Some(own) = error.place() else { return error.cause().into() };
        let file = own.file.strip_prefix(&*self.directory.borrow()).unwrap_or(&own.file).into();
        Error::new(error.cause()).at(Place { file, position: own.position }).to_string()
    }

    pub fn running_place(&self) -> Option<Place> {
        self.running_line().map(|(file, line)| place(&self.directory.borrow().join(file), line))
    }

    pub fn running_line(&self) -> Option<(String, u32)> {
        let frames = (0..).map_while(|level| {
            self.lua.inspect_stack(level, |frame| {
                let file = frame.source().short_src.filter(|file| file.ends_with(".luau"))?;
                Some((file.into_owned(), frame.current_line()? as u32))
            })
        });
        frames.flatten().next()
    }

    /// Reads `file:line: cause`.
    fn parse(&self, text: &str) -> Error {
        let (text, frames) = text.split_once("\nstack traceback:").unwrap_or((text, ""));
        if text == "not enough memory" {
            // Luau does not collect before it gives up, and other nodes' scripts are yet to run.
            _ = self.lua.gc_collect();
            return Error::new(format!("scripts may use {} MiB of memory", MEMORY_LIMIT >> 20));
        }
        let in_script = |text| {
            let (file, line, _) = split_line(text).filter(|(file, ..)| file.ends_with(".luau"))?;
            Some(place(&self.directory.borrow().join(file), line))
        };
        let own = in_script(text);
        let cause = match split_line(text) {
            Some((file, _, cause)) if own.is_some() || matches!(file, "prelude" | "console") => {
                cause
            }
            _ => text,
        };
        let error = Error::new(hints::reword(cause));
        own.or_else(|| frames.lines().map(str::trim).find_map(in_script))
            .into_iter()
            .fold(error, Error::at)
    }
}

fn split_line(text: &str) -> Option<(&str, u32, &str)> {
    let (file, rest) = text.split_once(':')?;
    let (line, cause) = rest.split_once(": ")?;
    Some((file, line.parse().ok()?, cause))
}
