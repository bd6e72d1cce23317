//! What `--save` and `plot -o` may replace.

use std::fs;

use crate::{BOUNCE, Desk, WORKSHOP, assert_fails, output};

const SAVE: &str = "run scene.ron --save";
const PLOT: &str = "plot scene.ron -o";

#[test]
fn an_output_replaces_only_a_file_of_its_own_kind() {
    let desk = Desk::with(BOUNCE);
    for (name, text) in [("other.ron", WORKSHOP), ("notes", "x"), ("notes.svg", "x")] {
        fs::write(desk.path(name), text).unwrap();
    }
    for (command, name) in [(SAVE, "state"), (PLOT, "picture")] {
        fs::write(desk.path(name), "").unwrap();
        output(desk.carom(&format!("{command} {name} --duration 0")));
        let first = fs::read(desk.path(name)).unwrap();
        output(desk.carom(&format!("{command} {name}")));
        assert!(!first.is_empty() && fs::read(desk.path(name)).unwrap() != first);
    }
    for (command, kind, names) in
        [(SAVE, "snapshot", ["other.ron", "notes", "picture"]), (PLOT, "plot", ["notes.svg", "notes", "state"])]
    {
        for name in names {
            let before = fs::read(desk.path(name)).unwrap();
            let done = desk.carom(&format!("{command} {name}")).output().unwrap();
            assert_fails(done, 2, &format!("{name}: it exists and is not a {kind}"));
            assert!(fs::read(desk.path(name)).unwrap() == before);
        }
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let desk = Desk::with(BOUNCE);
    output(desk.carom(&format!("{SAVE} state --duration 0")));
    let mut permissions = fs::metadata(desk.path("state")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("state"), permissions).unwrap();
    let before = fs::read(desk.path("state")).unwrap();
    assert_fails(desk.carom(&format!("{SAVE} state")).output().unwrap(), 1, "read-only");
    assert!(fs::read(desk.path("state")).unwrap() == before);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_to_a_file_that_is_not_there_yet() {
    let desk = Desk::with(BOUNCE);
    fs::create_dir(desk.path("links")).unwrap();
    for (target, link) in [("second", "links/first"), ("../state", "links/second"), ("circle", "circle")] {
        std::os::unix::fs::symlink(target, desk.path(link)).unwrap();
    }
    output(desk.carom(&format!("{SAVE} links/first")));
    output(desk.carom("run scene.ron --resume state"));
    assert_fails(desk.carom(&format!("{SAVE} circle")).output().unwrap(), 1, "cannot write circle");
    assert!(["links/first", "links/second", "circle"].iter().all(|link| desk.path(link).is_symlink()));
}
