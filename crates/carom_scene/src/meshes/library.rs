//! Finds the mesh that a name stands for, and reads each file once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::Vec3;

use super::disk::{self, Disk};
use super::weld::Welder;
use super::{Cause, Mesh, Meshes, gltf, obj, stl};
use crate::limits::{MAX_ENTRIES, MeshRoom};
use crate::{Error, text};

/// Where a scene's meshes come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// The scene is only text.
    Nowhere,
    Folder(&'a Path),
    Kept(&'a Meshes),
    /// A tetrahedron stands in for each.
    StandIn,
}

/// Tells apart the meshes of one source, whatever they are called.
#[derive(PartialEq, Eq, Hash)]
enum Origin {
    File(PathBuf),
    Place(usize),
}

pub struct Library<'a> {
    source: Source<'a>,
    disk: Disk,
    used: Meshes,
    places: HashMap<Origin, usize>,
    /// How many more vertices and triangles the scene may have.
    entries_left: usize,
}

impl<'a> Library<'a> {
    /// `entries` is the number that the scene's own text holds.
    pub fn new(source: Source<'a>, entries: usize) -> Self {
        let entries_left = MAX_ENTRIES.saturating_sub(entries);
        Self { source, disk: Disk::new(), used: Meshes::default(), places: HashMap::new(), entries_left }
    }

    pub fn into_used(self) -> Meshes {
        self.used
    }

    pub fn mesh(&mut self, name: &str, is_polyhedron: bool) -> Result<Mesh, Error> {
        text::check_decoded("file", name)?;
        let place = match self.used.names.get(name) {
            Some(&place) => place,
            None => {
                let room = MeshRoom { entries: self.entries_left, is_polyhedron };
                let place = self.find(name, room).map_err(|cause| Error::of_mesh_file(name, cause))?;
                self.used.names.insert(name.to_owned(), place);
                place
            }
        };
        Ok(self.used.meshes[place].clone())
    }

    fn find(&mut self, name: &str, room: MeshRoom) -> Result<usize, Cause> {
        match self.source {
            Source::Nowhere => Err("a scene that is only text has no folder to read it from; use `Scene::load`".into()),
            Source::Folder(folder) => {
                let path = disk::join(folder, name);
                self.admit(Origin::File(disk::identify(&path)?), room, |disk| read(&path, disk, room))
            }
            Source::Kept(kept) => {
                let found = kept.names.get(name).and_then(|&place| Some((place, kept.meshes.get(place)?)));
                let (place, mesh) = found.ok_or("is not among the meshes that were kept with the scene")?;
                self.admit(Origin::Place(place), room, |_| Ok(mesh.clone()))
            }
            Source::StandIn => self.admit(Origin::Place(0), room, |_| Ok(tetrahedron())),
        }
    }

    /// The place of a mesh among those in use. Only a new one is read and counted.
    fn admit(
        &mut self,
        origin: Origin,
        room: MeshRoom,
        read: impl FnOnce(&mut Disk) -> Result<Mesh, Cause>,
    ) -> Result<usize, Cause> {
        if let Some(&place) = self.places.get(&origin) {
            return Ok(place);
        }
        let mesh = read(&mut self.disk)?;
        room.check(mesh.vertices.len(), mesh.triangles.len())?;
        self.entries_left -= mesh.vertices.len() + mesh.triangles.len();
        let place = self.used.meshes.len();
        self.used.meshes.push(mesh);
        self.places.insert(origin, place);
        Ok(place)
    }
}

fn read(path: &Path, disk: &mut Disk, room: MeshRoom) -> Result<Mesh, Cause> {
    let mut welder = Welder::new(room);
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("obj") => obj::read(disk.read_text(path)?, &mut welder),
        Some("stl") => stl::read(disk.read(path)?, &mut welder),
        Some("gltf") => gltf::read_text(path, disk, &mut welder),
        Some("glb") => gltf::read_binary(path, disk, &mut welder),
        _ => Err("its name must end in .obj, .stl, .gltf or .glb".into()),
    }?;
    let mesh = welder.finish();
    if mesh.triangles.is_empty() { Err("has no triangles".into()) } else { Ok(mesh) }
}

fn tetrahedron() -> Mesh {
    Mesh {
        vertices: [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].into(),
        triangles: [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]].into(),
    }
}
