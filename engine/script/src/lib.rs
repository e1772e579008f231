//! Node and resource classes written in Luau, which are redefined while a game runs.
//!
//! ```text
//! .luau file ──▶ Module ──▶ Class, in a Registry ──▶ each tree's VM
//!    compiled,   plain data  as a Rust derive's      loads a module when it
//!    run once    + bytecode                          first calls into it
//! ```
//!
//! A node's state is engine values held in the node, and a VM holds only closures and locals. So
//! nodes are made on any thread, and keep their state when their class is replaced.
//!
//! ```no_run
//! # use pyssel_scene::{Library, Tree, TreeOptions};
//! let mut scripts = pyssel_script::Scripts::load("game", pyssel_scene_2d::registry());
//! let mut tree = Tree::new(Library::new("game", scripts.registry()), TreeOptions::default());
//! if scripts.reload() {
//!     tree.redefine(scripts.registry());
//! }
//! ```

mod api;
mod console;
mod define;
mod definitions;
mod hints;
pub mod names;
mod scripts;
mod template;
mod vm;

pub use console::evaluate;
pub use define::is_free_state_name;
pub use definitions::definitions;
pub use names::to_luau;
pub use scripts::Scripts;
pub use template::template;
pub use vm::{Interrupter, MEMORY_LIMIT, PROCESS_MEMORY_LIMIT, TIME_LIMIT};
