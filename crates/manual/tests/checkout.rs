//! A checkout has the same bytes on every system.

use std::{fs, path::Path, process::Command};

/// Git's defaults on Windows.
const WINDOWS: [&str; 4] = ["-c", "core.autocrlf=true", "-c", "core.symlinks=false"];
/// What the build, the tests and the packages read.
const NEEDED: &str = ".ci api crates docs scenes scripts web README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT";

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

#[test]
fn a_checkout_with_crlf_and_without_links_is_the_same() {
    let [repository, checkout] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let git = |tree: &Path, settings: &[&str], arguments: &str| {
        let mut git = Command::new("git");
        git.env("GIT_DIR", repository.path()).env("GIT_WORK_TREE", tree).env_remove("GIT_INDEX_FILE");
        let output = git.args(settings).args(arguments.split(' ')).current_dir(tree).output().expect("this needs git");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    git(root(), &[], "init");
    git(root(), &["-c", "core.compression=0"], &format!("add -- .gitattributes {NEEDED}"));
    git(checkout.path(), &WINDOWS, "checkout-index --all");
    let names = git(root(), &[], "ls-files -z");
    let differs = |name: &&str| fs::read(checkout.path().join(name)).unwrap() != fs::read(root().join(name)).unwrap();
    let changed: Vec<_> = names.split_terminator('\0').filter(differs).collect();
    assert!(names.contains("crates/manual/Cargo.toml") && changed.is_empty(), "{changed:?}");
}

#[test]
fn each_package_has_the_licences() {
    let crates = fs::read_dir(root().join("crates")).unwrap().map(|entry| entry.unwrap().path());
    for folder in crates.chain([root().join("crates/arcade/bevy_features")]) {
        if fs::read_to_string(folder.join("Cargo.toml")).unwrap().contains("publish = false") {
            continue;
        }
        for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
            assert!(fs::read(folder.join(name)).ok() == fs::read(root().join(name)).ok(), "copy {name} to {folder:?}");
        }
    }
}
