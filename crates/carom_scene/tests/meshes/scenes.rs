//! How a scene finds, shares and keeps its meshes.

use std::fs::{self, File};

use carom::d3::Shape;
use carom_scene::{Meshes, Scene};

use crate::obj::PLAIN;
use crate::{Folder, PAST_ENTRIES, TETRAHEDRON, deep, scene_of, shapes};

const BOTH: [&str; 2] = [r#"Mesh(file: "a.obj")"#, r#"Polyhedron(file: "./a.obj")"#];

#[test]
fn kept_meshes_give_the_same_world_without_the_files() {
    let loaded = Folder::with("a.obj", PLAIN.replace("v 2", "v 0.1234567")).load(&BOTH).unwrap();
    let stored = serde_json::to_string(loaded.meshes()).unwrap();
    let again = |stored: &str| Scene::parse_with(&scene_of(&BOTH), "scene.ron", &serde_json::from_str(stored).unwrap());
    assert_eq!(shapes(deep(again(&stored)).world()), shapes(deep(Ok(loaded)).world()));
    assert_eq!(serde_json::to_string(again(&stored).unwrap().meshes()).unwrap(), stored);
    assert!(again(&stored.replace(":0", ":1")).unwrap_err().to_string().contains("is not among the meshes"));
}

#[test]
fn stored_meshes_keep_their_form() {
    let stored = r#"{"names": {"a.obj": 0}, "meshes": [
        {"vertices": "AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAQEAAAAAA", "triangles": "AAAAAAIAAAABAAAA"}]}"#;
    let parse =
        |stored: &str| Scene::parse_with(&scene_of(&BOTH[..1]), "a.ron", &serde_json::from_str(stored).unwrap());
    let [o, y, x] = TETRAHEDRON[0].map(Into::into);
    let want = Shape::Mesh { vertices: [o, x, y].into(), triangles: [[0, 2, 1]].into() };
    assert_eq!(shapes(deep(parse(stored)).world()), [want]);
    assert_eq!(parse(&stored.replace("AAIA", "AAcA")).unwrap_err().field(), Some("colliders[0].file"));
    let short = serde_json::from_str::<Meshes>(&stored.replace("ABAAAA", "AB"));
    assert!(short.unwrap_err().to_string().contains("cut short"));
}

#[test]
fn only_a_scene_with_a_folder_opens_files() {
    let folder = Folder::with("a.obj", PLAIN);
    let (mesh, path) = (folder.0.path().join("a.obj"), folder.0.path().join("scene.ron"));
    let text = scene_of(&[&format!("Mesh(file: {mesh:?})")]);
    let real = shapes(deep(Scene::parse(&text, &path)).world());
    for (scene, words) in [
        (Scene::from_ron(&text), "has no folder"),
        (Scene::parse(&text, ""), "has no folder"),
        (Scene::parse_with(&text, &path, &Meshes::default()), "is not among the meshes"),
    ] {
        assert!(scene.unwrap_err().to_string().contains(words));
    }
    assert_ne!(shapes(deep(Scene::parse_with_stand_ins(&text, &path)).world()), real);
}

#[test]
fn what_is_no_mesh_file_is_refused_by_name() {
    let folder = Folder::with("a.fbx", PLAIN);
    fs::create_dir(folder.0.path().join("folder.obj")).unwrap();
    File::create(folder.0.path().join("huge.stl")).unwrap().set_len((256 << 20) + 1).unwrap();
    folder.assert_refuses("Mesh", "absent.obj", "cannot be read");
    folder.assert_refuses("Mesh", "a.fbx", "must end in .obj, .stl, .gltf or .glb");
    folder.assert_refuses("Polyhedron", "folder.obj", "is a folder");
    folder.assert_refuses("Mesh", "huge.stl", "limit of 256 MiB");
}

#[test]
#[cfg(unix)]
fn a_device_or_a_pipe_is_refused_at_once() {
    let folder = Folder::with("a.obj", "");
    std::os::unix::fs::symlink("/dev/zero", folder.0.path().join("zero.obj")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(folder.0.path().join("pipe.stl")).status().unwrap().success());
    for name in ["zero.obj", "pipe.stl"] {
        folder.assert_refuses("Mesh", name, "a device or a pipe");
    }
}

#[test]
fn a_file_counts_once_towards_the_limit_with_the_scenes_own_lists() {
    let folder = Folder::with("a.obj", PLAIN);
    folder.write("b.obj", PLAIN);
    // The list is in a body that is built last, and refused for its own fault.
    let heights = format!("HeightField(spacing: 0, heights: [{}])", "0,".repeat(2_000_000 - 8));
    let fault = |second| folder.load(&[BOTH[0], second, &heights]).unwrap_err();
    assert_eq!(fault(BOTH[1]).body(), Some("2"));
    assert!(fault(r#"Mesh(file: "b.obj")"#).to_string().contains(PAST_ENTRIES));
}

#[test]
fn a_mesh_takes_a_file_or_both_lists_in_3d() {
    let folder = Folder::with("a.obj", PLAIN);
    for (shape, field, words) in [
        (r#"Mesh(file: "a.obj", triangles: [])"#, "file", "not both"),
        ("Mesh()", "vertices", "is missing: give either `file`, or"),
        ("Polyhedron(vertices: [])", "triangles", "is missing"),
        (r#"Polyhedron(file: "a.obj", tolerance: 7)"#, "tolerance", "must be from"),
    ] {
        let error = folder.load(&[shape]).unwrap_err();
        assert_eq!(error.field(), Some(&*format!("colliders[0].{field}")));
        assert!(error.to_string().contains(words), "{error}");
    }
    let flat = scene_of(&BOTH).replace("dimensions: 3", "dimensions: 2");
    assert!(Scene::from_ron(&flat).unwrap_err().to_string().contains("needs a 3D scene"));
}
