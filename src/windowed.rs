//! The editor alone. On Windows it opens no console, which `judder` needs for its commands.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    judder::internals::windowed_main()
}
