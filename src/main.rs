// A double click opens no terminal. `console.rs` finds the one that a command was typed in.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    hulldown::unstable::main()
}
