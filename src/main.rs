//! The Judder editor and its command line.

fn main() -> std::process::ExitCode {
    judder::internals::main()
}
