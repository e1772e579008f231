//! The functions that scripts call. Each is declared once, with its type and its documentation,
//! for both the VM and the type definitions. What a class has comes from the registry instead.

/// Declares a table of functions, each as `name "(parameters): result" |call| body;`.
macro_rules! builtins {
    ($table:ident: $($(#[doc = $doc:literal])+ $name:ident $signature:literal |$call:ident| $body:expr;)*) => {
        pub const $table: &[super::Builtin] = &[$(super::Builtin {
            name: stringify!($name),
            signature: $signature,
            documentation: &[$($doc),+],
            run: |$call| {
                let result: pyssel_scene::Result<_> = $body;
                super::call::Outcome::give(result?, $call.vm)
            },
        }),*];
    };
}

mod call;
mod canvas;
mod input;
mod node;
mod random;
mod room;
mod signals;
mod timing;
mod tree;
mod tween;

pub use call::Call;
pub use canvas::CANVAS;
pub use input::{EVENT, INPUT};
pub use node::RESOURCE;
pub use random::MATH;
pub use room::check_room;
pub use tree::TREE;

pub struct Builtin {
    pub name: &'static str,
    /// In Luau's syntax, without `self`.
    pub signature: &'static str,
    pub documentation: &'static [&'static str],
    pub run: fn(&Call) -> pyssel_scene::Result<mlua::Value>,
}

/// The methods that every node has.
pub fn node_functions() -> impl Iterator<Item = &'static Builtin> {
    [node::NODE, signals::SIGNALS, timing::TIMING].into_iter().flatten()
}
