//! Wavefront OBJ.

use carom::d3::Vec3;

use crate::{Folder, PAST_ENTRIES, PAST_POLYHEDRON, TETRAHEDRON, area, encodings, fuzz};

pub const PLAIN: &str = "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

const DRESSED: &str = "v 0 0 0 # the corner, in Zürich
mtllib absent file.mtl
o first
v\t2.0 0 -0.0 1
  v 0 3e0 0 0.5 0.5 0.5 1
vt 0.5
vn -nan(ind) 0 0
usemtl
s off
f 1/1/1 3/1/1 2/1/1
l 1 2

o second
g back
v 0 0 \\
  +4
v 2 0 0
f 1//1 -1//1 -2//1
f -5/1 -2/1 \\
 3/1 # a side
f 2 3 4";

#[test]
fn every_way_to_write_a_mesh_gives_the_same_triangles() {
    for bytes in [PLAIN, DRESSED].into_iter().flat_map(encodings) {
        let folder = Folder::with("A b.OBJ", bytes);
        assert_eq!(folder.triangles("A b.OBJ"), TETRAHEDRON);
        assert!((folder.volume("A b.OBJ") - 4.0).abs() < 1e-5);
    }
}

#[test]
fn a_concave_face_keeps_its_notch_and_its_side() {
    let dart = (vec![(0, 0), (2, 1), (4, 0), (2, 3)], 4.0);
    let notched = (vec![(0, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 2), (0, 2)], 5.0);
    for (mut outline, want) in [dart, notched] {
        for turn in 0..2 * outline.len() {
            outline.rotate_left(1);
            let side = if turn % 2 == 0 { -1 } else { 1 };
            let vertices: String = outline.iter().map(|(x, z)| format!("v {} 7 {z}\n", -side * x)).collect();
            let face: String = (1..=outline.len()).map(|index| format!(" {index}")).collect();
            let triangles = Folder::with("a.obj", format!("{vertices}f{face}")).triangles("a.obj");
            assert_eq!(triangles.iter().map(|triangle| area(triangle).length()).sum::<f32>(), want);
            assert_eq!(triangles.iter().map(area).sum::<Vec3>(), Vec3::Y * side as f32 * want);
        }
    }
}

#[test]
fn quads_triangles_and_faces_without_area_may_be_mixed() {
    let pyramid =
        "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 0 0 3\nv 1 2 1\nf 2 1 5\nf 1 2 3 4\nf 3 2 5\nf 4 3 5 5\nf 1 4 5\nf 1 1 2";
    let folder = Folder::with("a.obj", pyramid);
    assert!((folder.volume("a.obj") - 6.0).abs() < 1e-5);
    assert_eq!(folder.triangles("a.obj").iter().map(area).sum::<Vec3>(), Vec3::ZERO);
}

#[test]
fn damage_is_named() {
    for (text, words) in [
        (String::new(), "has no triangles"),
        ("v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3".into(), "triangles must include one with an area"),
        ("<html>Not found</html>".into(), "has no triangles"),
        (PLAIN.replace("v 2 0 0", "v 2,5 0 0"), "line 2: a vertex must be three numbers"),
        (PLAIN.replace("v 0 0 4", "v 0 0"), "line 4: a vertex must be three numbers"),
        (PLAIN.replace("v 2", "v nan"), "must be finite"),
        (PLAIN.replace("v 2", "v 1e13"), "within ±1000000000000.0"),
        (PLAIN.replace("f 2 3 4", "f 2 3"), "line 8: a face must have from 3 to 4096 corners, not 2"),
        (format!("{PLAIN}f{}", " 1".repeat(4097)), "not 4097"),
        (format!("{DRESSED}\nf 1 2 x"), "line 22: a face must be indices"),
        (format!("{PLAIN}f 1 2 5"), "a vertex that the file does not have"),
        (format!("{PLAIN}f 0 1 2"), "they count from 1"),
        (format!("{PLAIN}f 1 2 -5"), "a vertex that the file does not have"),
    ] {
        Folder::with("a.obj", text).assert_refuses("Mesh", "a.obj", words);
    }
}

#[test]
fn too_many_triangles_are_refused_before_any_is_parsed() {
    let faces = |count| format!("v damaged\n{}", format!("f{}\n", " 1".repeat(1002)).repeat(count));
    Folder::with("a.obj", faces(2001)).assert_refuses("Mesh", "a.obj", PAST_ENTRIES);
    Folder::with("a.obj", faces(101)).assert_refuses("Polyhedron", "a.obj", PAST_POLYHEDRON);
}

#[test]
fn fuzz_obj() {
    let texts = [PLAIN, DRESSED, "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 1 0 1\nv 0 0 3\nf 1 2 3 4 5\nf 1 2 3 4"];
    fuzz("mesh.obj", |random| carom_fuzz::mutate_file(random, &texts));
}
