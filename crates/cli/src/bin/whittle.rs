//! The `whittle` command.

fn main() -> std::process::ExitCode {
    whittle_cli::main()
}
