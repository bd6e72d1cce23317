//! glTF, as JSON and binary.

use base64::prelude::{BASE64_STANDARD, Engine};
use carom::d3::Vec3;
use serde_json::{Value, json};

use crate::{Folder, PAST_ENTRIES, TETRAHEDRON, Triangle, area, encodings, fuzz};

/// Four positions, each followed by a number that is none of ours, and then twelve indices in 16 bits.
fn buffer() -> Vec<u8> {
    let positions = [0, 0, 0, 9, 2, 0, 0, 9, 0, 3, 0, 9, 0, 0, 4, 9].map(|number: u8| f32::from(number).to_le_bytes());
    let indices = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3].map(u16::to_le_bytes);
    [positions.as_flattened(), indices.as_flattened()].concat()
}

fn document() -> Value {
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(buffer()));
    json!({
        "asset": {"version": "2.0"},
        "extensionsRequired": ["KHR_materials_unlit"],
        "images": [{"uri": "absent.png"}],
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "name": "Würfel"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 4}]}],
        "accessors": [
            {"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 1, "byteOffset": 4, "componentType": 5123, "count": 12, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 60, "byteStride": 16},
            {"buffer": 0, "byteOffset": 60, "byteLength": 28},
        ],
        "buffers": [{"byteLength": 88, "uri": uri}, {"byteLength": 1, "uri": "absent animations.bin"}],
    })
}

/// Each change is a JSON pointer and its new value.
fn changed(changes: &[(&str, Value)]) -> String {
    let mut document = document();
    changes.iter().for_each(|(place, value)| *document.pointer_mut(place).unwrap() = value.clone());
    format!("{document:#}")
}

fn triangles(changes: &[(&str, Value)]) -> Vec<Triangle> {
    Folder::with("a.gltf", changed(changes)).triangles("a.gltf")
}

fn glb() -> Vec<u8> {
    let mut json = changed(&[("/buffers", json!([{"byteLength": 88}]))]).into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunks = [&word(json.len())[..], b"JSON", &json, &word(88), b"BIN\0", &buffer()].concat();
    [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
}

#[test]
fn a_buffer_may_be_embedded_beside_the_file_or_in_a_binary_chunk() {
    for bytes in encodings(&changed(&[])) {
        assert_eq!(Folder::with("a.gltf", bytes).triangles("a.gltf"), TETRAHEDRON);
    }
    let folder = Folder::with("a.glb", glb());
    folder.write("models/a.gltf", changed(&[("/buffers/0/uri", json!("data/my%20part.bin"))]));
    folder.write("models/data/my part.bin", buffer());
    for name in ["a.glb", "models/a.gltf"] {
        assert_eq!(folder.triangles(name), TETRAHEDRON);
        assert!((folder.volume(name) - 4.0).abs() < 1e-5);
    }
}

#[test]
fn nodes_place_their_meshes_and_their_children() {
    let nodes = json!([
        {"mesh": 0},
        {"translation": [10, 0, 0], "rotation": [0, 0.5, 0, 0.5], "scale": [2, 1, 1], "children": [2]},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 5, 0, 1]},
        {"mesh": 0, "scale": [-1, 1, 1]},
        {"mesh": 0, "scale": [7, 7, 7], "skin": 0},
    ]);
    let scenes = json!([{"nodes": [0]}, {"nodes": [1, 3, 4]}]);
    let got = triangles(&[("/nodes", nodes), ("/scenes", scenes), ("/scene", json!(1))]);
    let child = TETRAHEDRON.map(|corners| corners.map(|[x, y, z]| [10.0 + z, y + 5.0, -2.0 * (x + 1.0)]));
    let mirrored = TETRAHEDRON.map(|[a, b, c]| [a, c, b].map(|[x, y, z]| [-x, y, z]));
    let want = [child, mirrored, TETRAHEDRON].concat();
    assert_eq!(got.len(), want.len());
    for (&got, &want) in got.as_flattened().iter().zip(want.as_flattened()) {
        assert!(Vec3::from(got).distance(want.into()) < 1e-6, "{got:?}, not {want:?}");
    }
}

#[test]
fn strips_and_fans_are_triangles_and_lines_are_not() {
    let parts = [5, 1, 6].map(|mode| json!({"attributes": {"POSITION": 0}, "mode": mode}));
    let got: Vec<_> = triangles(&[("/meshes/0/primitives", json!(parts))]).iter().map(|part| -area(part)).collect();
    assert_eq!(got, [0, 3, 0, 2].map(|index| area(&TETRAHEDRON[index])));
}

#[test]
fn damage_is_named() {
    let part = json!({"bufferView": 0, "componentType": 5123});
    let sparse = json!({"count": 1, "indices": part, "values": part});
    for (place, value, words) in [
        ("/scene", json!(1), "it has no scene 1"),
        ("/scenes/0/nodes", json!([]), "has no triangles"),
        ("/nodes/0", json!({"children": [0]}), "node 0 is inside itself"),
        ("/nodes", json!([{"children": [1, 1]}, {}]), "node 1 is inside itself, or has two parents"),
        ("/nodes/0", json!({"children": [7]}), "it has no node 7"),
        ("/nodes/0", json!({"mesh": 0, "rotation": [0, 0, 0, 0]}), "must be finite"),
        ("/nodes/0/mesh", json!(7), "it has no mesh 7"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(7), "it has no accessor 7"),
        ("/meshes/0/primitives/0/indices", json!(0), "not unsigned integers"),
        ("/meshes/0/primitives/0/mode", json!(9), "unknown mode"),
        ("/accessors/0/type", json!("VEC2"), "not three floats each"),
        ("/accessors/0/count", json!(3), "index 3 is past the 3 vertices"),
        ("/accessors/0/count", json!(u64::MAX), "accessor 0 does not fit"),
        ("/accessors/0/byteOffset", json!(u64::MAX), "accessor 0 does not fit"),
        ("/accessors/1/count", json!(u64::MAX), PAST_ENTRIES),
        ("/accessors/0", json!({"componentType": 5126, "count": 4, "type": "VEC3", "sparse": sparse}), "is sparse"),
        ("/bufferViews/1/byteLength", json!(29), "accessor 1 does not fit"),
        ("/buffers/0", json!({"byteLength": 88}), "buffer 0 has no data"),
        ("/buffers/0/uri", json!("gone.bin"), "its buffer \"gone.bin\" cannot be read"),
        ("/buffers/0/uri", json!("."), "is a folder"),
        ("/buffers/0/uri", json!("data:;base64,?"), "is damaged: buffer 0"),
        ("/extensionsRequired/0", json!("KHR_draco_mesh_compression"), "needs the extension KHR_draco"),
        ("/nodes", json!({"as in": "version 1"}), "is not glTF 2"),
    ] {
        Folder::with("a.gltf", changed(&[(place, value)])).assert_refuses("Mesh", "a.gltf", words);
    }
    let (folder, whole) = (Folder::with("a.glb", b"glTF\x02\0\0\0\0\0\0\0"), glb());
    folder.assert_refuses("Mesh", "a.glb", "is damaged");
    for length in 0..whole.len() {
        folder.write("a.glb", &whole[..length]);
        folder.assert_refuses("Mesh", "a.glb", "is damaged");
    }
}

#[test]
fn a_deep_tree_is_read_until_its_copies_pass_the_limit() {
    let chain = |count: usize| {
        let nodes: Vec<_> = (1..count).map(|next| json!({"mesh": 0, "children": [next]})).chain([json!({})]).collect();
        Folder::with("a.gltf", changed(&[("/nodes", json!(nodes))]))
    };
    chain(25_002).assert_refuses("Polyhedron", "a.gltf", crate::PAST_POLYHEDRON);
    let nodes = format!("{{\"nodes\": [{}{{}}]}}", "{},".repeat(1_000_000));
    Folder::with("a.gltf", nodes).assert_refuses("Mesh", "a.gltf", "limit of 2000000 values");
}

#[test]
fn fuzz_gltf() {
    let texts = [changed(&[])];
    fuzz("mesh.gltf", |random| carom_fuzz::mutate_file(random, &texts));
    fuzz("mesh.glb", |random| {
        let mut bytes = glb();
        carom_fuzz::mutate_bytes(random, &mut bytes);
        bytes
    });
}
