//! From a script's text to classes in a registry.

mod class;
mod link;
mod member_names;
mod module;
mod read;
mod recipe;
mod source;
mod state;
mod types;

pub use link::Linker;
pub use member_names::is_free_state_name;
pub use module::{Code, Module};
pub use state::{Scripted, State};
