fn main() -> std::process::ExitCode {
    pyssel_editor::main(pyssel::registry())
}
