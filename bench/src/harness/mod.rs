//! The parts of the command that compares engines.

pub mod engines;
pub mod machine;
pub mod page;
pub mod results;
pub mod tables;

/// A path under `bench/`, wherever the command is run from.
fn bench_path(relative: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}
