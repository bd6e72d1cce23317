//! Meshes from files, as programs and people save them.

mod gltf;
mod obj;
mod scenes;
mod stl;

use std::fs;

use carom::d3::{Shape, Vec3};
use carom::{D3, World};
use carom_scene::{Error, Loaded, Scene};
use tempfile::TempDir;

type Triangle = [[f32; 3]; 3];

/// Wound outward. Its volume is 4.
const TETRAHEDRON: [Triangle; 4] = {
    let [o, x, y, z] = [[0.0; 3], [2.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 4.0]];
    [[o, y, x], [o, x, z], [o, z, y], [x, y, z]]
};

const PAST_ENTRIES: &str = "past the limit of 2000000 points, triangles";
const PAST_POLYHEDRON: &str = "a polyhedron's limit of 100000 triangles";

struct Folder(TempDir);

impl Folder {
    fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write(name, bytes);
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn load(&self, shapes: &[&str]) -> Result<Scene, Error> {
        self.write("scene.ron", scene_of(shapes));
        Scene::load(self.0.path().join("scene.ron"))
    }

    /// A file as a `Mesh`.
    fn triangles(&self, name: &str) -> Vec<Triangle> {
        let scene = deep(self.load(&[&format!("Mesh(file: {name:?})")]));
        let Shape::Mesh { vertices, triangles } = &shapes(scene.world())[0] else { panic!("{name} is no mesh") };
        triangles.iter().map(|corners| corners.map(|index| vertices[index as usize].to_array())).collect()
    }

    /// A file as a `Polyhedron`.
    fn volume(&self, name: &str) -> f32 {
        deep(self.load(&[&format!("Polyhedron(file: {name:?})")])).world().bodies().next().unwrap().mass()
    }

    #[track_caller]
    fn assert_refuses(&self, shape: &str, name: &str, words: &str) {
        let error = self.load(&[&format!("{shape}(file: {name:?})")]).unwrap_err();
        let (message, start) = (error.to_string(), format!("scene.ron: body \"0\": colliders[0].file: \"{name}\": "));
        assert!(message.contains(&start) && message.contains(words), "{message}");
    }
}

/// A body for each shape. Only those of a mesh are static.
fn scene_of(shapes: &[&str]) -> String {
    let body = |shape: &&str| {
        let kind = if shape.starts_with("Mesh") { "Static" } else { "Dynamic" };
        format!("(kind: {kind}, colliders: [(shape: {shape})]),")
    };
    format!("(version: 1, dimensions: 3, bodies: [{}])", shapes.iter().map(body).collect::<String>())
}

#[track_caller]
fn deep(scene: Result<Scene, Error>) -> Loaded<D3> {
    match scene {
        Ok(Scene::D3(scene)) => scene,
        other => panic!("{}", other.unwrap_err()),
    }
}

fn shapes(world: &World<D3>) -> Vec<Shape> {
    world.bodies().flat_map(|body| body.colliders().map(|collider| collider.shape()).collect::<Vec<_>>()).collect()
}

/// A triangle's normal, scaled by its area.
fn area(triangle: &Triangle) -> Vec3 {
    let [a, b, c] = triangle.map(Vec3::from);
    (b - a).cross(c - a) / 2.0
}

/// A text as various editors save it.
fn encodings(text: &str) -> [Vec<u8>; 6] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|letter| letter as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

/// A damaged file is either read, or named in an error of one line.
fn fuzz(name: &str, make: impl FnMut(&mut carom_fuzz::Rng) -> Vec<u8>) {
    let folder = Folder::with(name, "");
    carom_fuzz::fuzz(name, 1000, make, |bytes| {
        folder.write(name, bytes);
        let Err(error) = folder.load(&[&format!("Mesh(file: {name:?})")]) else { return true };
        assert!(error.to_string().contains(name) && error.to_string().lines().count() == 1, "{error}");
        false
    });
}
