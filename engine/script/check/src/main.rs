//! `pyssel-script-check DEFINITIONS SCRIPT…` prints each type error, and fails if there is one.

use std::error::Error;
use std::fs::read_to_string;
use std::process::ExitCode;

use luau_analyze::Checker;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut files = std::env::args().skip(1);
    let definitions = files.next().ok_or("give a definitions file, and then the scripts")?;
    let mut checker = Checker::new()?;
    checker.add_definitions(&read_to_string(definitions)?)?;
    let mut status = ExitCode::SUCCESS;
    for file in files {
        for error in checker.check(&read_to_string(&file)?)?.errors() {
            eprintln!("{file}:{}:{}: {}", error.line + 1, error.col + 1, error.message);
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
