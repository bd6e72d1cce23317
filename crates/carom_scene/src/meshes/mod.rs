//! The meshes that a scene names by `file`.

mod disk;
mod gltf;
mod kept;
mod library;
mod obj;
mod stl;
mod weld;

use std::sync::Arc;

use glam::Vec3;

pub use self::kept::Meshes;
pub use self::library::{Library, Source};

/// Clones share their lists, and so do the colliders made from them.
#[derive(Clone)]
pub struct Mesh<Vector = Vec3> {
    pub vertices: Arc<[Vector]>,
    pub triangles: Arc<[[u32; 3]]>,
}

/// What is wrong with a file. The library adds the file's name.
type Cause = String;
