//! Luau's errors as the engine's: a cause, a file and a line, and nothing of Rust.

use std::path::Path;

use mlua::Value as Lua;
use pyssel_scene::{Error, Place, Result};

use super::{MEMORY_LIMIT, Vm};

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
        mlua::Error::external(match self.running_line() {
            Some((file, line)) => error.at(place(&self.directory.borrow().join(file), line)),
            None => error,
        })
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
        let text = text.split("\nstack traceback:").next().unwrap_or(text);
        if text == "not enough memory" {
            // Luau does not collect before it gives up, and other nodes' scripts are yet to run.
            _ = self.lua.gc_collect();
            return Error::new(format!("scripts may use {} MiB of memory", MEMORY_LIMIT >> 20));
        }
        let parts = text.split_once(':').and_then(|(file, rest)| {
            let (line, cause) = rest.split_once(": ")?;
            Some((file, line.parse().ok()?, cause))
        });
        match parts {
            Some((file, line, cause)) if file.ends_with(".luau") => {
                Error::new(cause).at(place(&self.directory.borrow().join(file), line))
            }
            Some(("prelude" | "console", _, cause)) => Error::new(cause),
            _ => Error::new(text),
        }
    }
}
