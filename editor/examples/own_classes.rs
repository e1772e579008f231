//! The editor and its command line, with a game's own Rust class linked in.
//!
//! `cargo run --release --example own_classes`, then Ctrl+A and "spinner".

use pyssel::*;

/// Turns steadily, and its children with it.
#[derive(Node, Default)]
#[class(name = "game::spinner", icon = "fan")]
struct Spinner {
    #[base]
    node: Node2D,
    /// How far it turns in a second.
    #[property(angle)]
    speed: f64,
}

#[methods]
impl Spinner {
    fn process(this: &mut This<Self>, delta: f64) -> Result<()> {
        this.rotation += this.speed * delta;
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    pyssel_editor::main(registry().with_class::<Spinner>())
}
