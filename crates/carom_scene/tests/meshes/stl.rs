//! STL.

use carom::d3::Shape;

use crate::{Folder, PAST_POLYHEDRON, TETRAHEDRON, Triangle, deep, encodings, fuzz, shapes};

fn text(name: &str, triangles: &[Triangle]) -> String {
    let facet = |triangle: &Triangle| {
        let vertices = triangle.map(|[x, y, z]| format!("      vertex {x:e} {y} {z}\n")).concat();
        format!("  facet normal 0 0 0\n    outer loop\n{vertices}    endloop\n  endfacet\n")
    };
    format!("solid{name}\n{}endsolid{name}\n", triangles.iter().map(facet).collect::<String>())
}

fn binary(title: &str, count: u32, triangles: &[Triangle]) -> Vec<u8> {
    let mut bytes = [format!("{title:80}").as_bytes(), &count.to_le_bytes()].concat();
    for triangle in triangles {
        bytes.extend([0; 12]);
        bytes.extend(triangle.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        bytes.extend([0; 2]);
    }
    bytes
}

#[test]
fn every_way_to_write_a_mesh_gives_the_same_welded_triangles() {
    let texts = [
        text(" part", &TETRAHEDRON),
        text("", &TETRAHEDRON).trim_end().replace("normal 0 0 0", "normal nan -nan 0"),
        text(" Würfel 1", &TETRAHEDRON).to_uppercase(),
        text(" a", &TETRAHEDRON[..1]).replace(" 0", " -0") + "\n" + &text(" b", &TETRAHEDRON[1..]),
    ];
    let binaries = ["", "solid part", "solid part\nfacet"].map(|title| binary(title, 4, &TETRAHEDRON));
    let padded = [&binaries[0][..], b"\r\n"].concat();
    for bytes in texts.iter().flat_map(|text| encodings(text)).chain(binaries).chain([padded]) {
        let folder = Folder::with("a.stl", bytes);
        assert_eq!(folder.triangles("a.stl"), TETRAHEDRON);
        assert!((folder.volume("a.stl") - 4.0).abs() < 1e-5);
        let scene = deep(folder.load(&[r#"Mesh(file: "a.stl")"#]));
        assert!(matches!(&shapes(scene.world())[0], Shape::Mesh { vertices, .. } if vertices.len() == 4));
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let folder = Folder::with("a.stl", "");
    for whole in [binary("", 4, &TETRAHEDRON), binary("solid a\n", 4, &TETRAHEDRON), text("", &TETRAHEDRON).into()] {
        for length in 0..whole.len() - 1 {
            folder.write("a.stl", &whole[..length]);
            folder.assert_refuses("Mesh", "a.stl", "is damaged");
        }
    }
}

#[test]
fn damage_is_named() {
    for (bytes, words) in [
        (binary("", u32::MAX, &TETRAHEDRON), "counts 4294967295 triangles but holds 4"),
        (binary("", 0, &[]), "has no triangles"),
        (binary("", 1, &[[[f32::NAN; 3]; 3]]), "must be finite"),
        (text("", &TETRAHEDRON).replace("2e0", "2,0").into(), "(6:15)"),
    ] {
        Folder::with("a.stl", bytes).assert_refuses("Mesh", "a.stl", words);
    }
    let open = Folder::with("a.stl", binary("", 4, &[&TETRAHEDRON[..3], &[[[0.0; 3]; 3]]].concat()));
    open.assert_refuses("Polyhedron", "a.stl", "not closed at the edge from [0, 3, 0] to [2, 0, 0]");
}

#[test]
fn too_many_triangles_are_refused_before_any_is_parsed() {
    let damaged = vec![[[f32::NAN; 3]; 3]; 100_001];
    for bytes in [binary("", 100_001, &damaged), format!("solid\n{}", "facet\n".repeat(100_001)).into()] {
        Folder::with("a.stl", bytes).assert_refuses("Polyhedron", "a.stl", PAST_POLYHEDRON);
    }
}

#[test]
fn fuzz_stl() {
    fuzz("text.stl", |random| carom_fuzz::mutate_file(random, &[text(" a", &TETRAHEDRON)]));
    fuzz("binary.stl", |random| {
        let mut bytes = binary("solid", 4, &TETRAHEDRON);
        carom_fuzz::mutate_bytes(random, &mut bytes);
        bytes
    });
}
