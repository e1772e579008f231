//! Prints the type definitions for the project in a folder, or its scripts' errors.

use std::process::ExitCode;

use pyssel_script::{Scripts, definitions};

fn main() -> ExitCode {
    let folder = std::env::args().nth(1).unwrap_or(".".into());
    let scripts = Scripts::load(folder, pyssel_ui::registry());
    print!("{}", definitions(&scripts.registry()));
    scripts.errors().values().for_each(|error| eprintln!("{error}"));
    if scripts.errors().is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
