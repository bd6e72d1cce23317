//! Gathers a file's triangles into one mesh, in which no two vertices are in the same place.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use glam::Vec3;

use super::{Cause, Mesh};
use crate::limits::{MAX_COORDINATE, MeshRoom};

pub struct Welder {
    pub room: MeshRoom,
    indices: HashMap<[u32; 3], u32>,
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl Welder {
    pub fn new(room: MeshRoom) -> Self {
        Self { room, indices: HashMap::new(), vertices: Vec::new(), triangles: Vec::new() }
    }

    /// Refuses this many more triangles before any time is spent on them.
    pub fn expect(&self, triangles: usize) -> Result<(), Cause> {
        self.room.check(self.vertices.len(), self.triangles.len().saturating_add(triangles))
    }

    /// The index of the vertex at `point`.
    pub fn vertex(&mut self, point: Vec3) -> Result<u32, Cause> {
        if !point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all() {
            let [x, y, z] = point.to_array();
            return Err(format!("a vertex must be finite and within ±{MAX_COORDINATE:?}, not ({x:?}, {y:?}, {z:?})"));
        }
        // Turns -0 into 0, so that equal points have equal bits.
        let point = point + 0.0;
        match self.indices.entry(point.to_array().map(f32::to_bits)) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(new) => {
                let index = *new.insert(self.vertices.len() as u32);
                self.vertices.push(point);
                self.expect(0).map(|()| index)
            }
        }
    }

    pub fn triangle(&mut self, corners: [u32; 3]) {
        self.triangles.push(corners);
    }

    pub fn triangle_at(&mut self, [a, b, c]: [Vec3; 3]) -> Result<(), Cause> {
        let corners = [self.vertex(a)?, self.vertex(b)?, self.vertex(c)?];
        self.triangle(corners);
        Ok(())
    }

    pub fn finish(self) -> Mesh {
        Mesh { vertices: self.vertices.into(), triangles: self.triangles.into() }
    }
}
