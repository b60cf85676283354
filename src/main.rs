fn main() -> std::process::ExitCode {
    hulldown::unstable::main()
}
