//! Copies of a shape share their lists. A world does not show that, so it is tested here.

use std::fs;
use std::sync::Arc;

use carom::{D2, D3, Shape};
use serde_json::{Value, json};

use super::concave::Splits;
use super::shape;
use crate::meshes::{Library, Source};
use crate::space::Space;

/// Whether each shape shares its lists with the first.
fn shared<D: Space, const N: usize>(shapes: [Value; N]) -> [bool; N] {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("models")).unwrap();
    for name in ["models/a.obj", "b.obj"] {
        let tetrahedron = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4";
        fs::write(folder.path().join(name), tetrahedron).unwrap();
    }
    let (mut library, mut splits) = (Library::new(Source::Folder(folder.path()), 0), Splits::<D>::new());
    let built = shapes.map(|shape| shape::pieces(serde_json::from_value(shape).unwrap(), &mut library, &mut splits));
    let built = built.map(|pieces| pieces.unwrap().remove(0));
    built.each_ref().map(|shape| match (shape, &built[0]) {
        (Shape::Mesh { vertices, triangles }, Shape::Mesh { vertices: first, triangles: faces }) => {
            Arc::ptr_eq(vertices, first) && Arc::ptr_eq(triangles, faces)
        }
        (Shape::Hull { points }, Shape::Hull { points: first }) => Arc::ptr_eq(points, first),
        _ => false,
    })
}

#[test]
fn a_file_is_one_mesh_by_any_of_its_names() {
    let names = ["models/a.obj", "b.obj", "models/a.obj", "models/../models/a.obj", "models\\a.obj"];
    assert_eq!(shared::<D3, _>(names.map(|name| json!({"mesh": {"file": name}}))), [true, false, true, true, true]);
}

#[test]
fn a_polyhedron_is_split_once_for_each_setting() {
    let written = |x: u8| {
        let triangles = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
        json!({"vertices": [[0, 0, 0], [x, 0, 0], [0, 1, 0], [0, 0, 1]], "triangles": triangles})
    };
    for [one, other] in [[json!({"file": "models/a.obj"}), json!({"file": "b.obj"})], [written(1), written(2)]] {
        let mut fields = [&one, &other, &one, &one, &one].map(Value::clone);
        fields[3]["tolerance"] = json!(0.1);
        fields[4]["max_pieces"] = json!(2);
        assert_eq!(shared::<D3, _>(fields.map(|it| json!({"polyhedron": it}))), [true, false, true, false, false]);
    }
}

#[test]
fn a_polygon_is_split_once_for_each_set_of_holes() {
    let holes = [json!([]), json!([[[1, 1], [2, 1], [1, 2]]]), json!([])];
    let polygons = holes.map(|holes| json!({"polygon": {"points": [[0, 0], [4, 0], [0, 4]], "holes": holes}}));
    assert_eq!(shared::<D2, _>(polygons), [true, false, true]);
}
