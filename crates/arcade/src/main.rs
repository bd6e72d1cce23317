//! The `carom-arcade` program.

fn main() -> std::process::ExitCode {
    carom_arcade::cli::run()
}
