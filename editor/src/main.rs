fn main() -> std::process::ExitCode {
    pyssel_editor::main(pyssel_editor::registry())
}
