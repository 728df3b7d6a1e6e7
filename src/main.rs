fn main() -> std::process::ExitCode {
    highcard::main()
}
