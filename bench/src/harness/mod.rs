//! What the commands share: starting the runners, and writing pages and pictures.

pub mod engines;
pub mod machine;
pub mod page;
pub mod picture;

/// A path under `bench/`, wherever the command is run from.
pub fn bench_path(relative: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}
