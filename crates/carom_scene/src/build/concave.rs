//! Splits each concave shape once, however often the scene uses it.

use std::collections::HashMap;

use carom::Shape;
use carom_concave::Detail;

use super::Builder;
use crate::Error;
use crate::meshes::Mesh;
use crate::space::Space;
use crate::values::{Real, Whole};

/// A polyhedron's `tolerance` and `max_pieces`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Settings {
    tolerance_bits: Option<u32>,
    max_pieces: Option<u32>,
}

impl Settings {
    pub fn new(tolerance: Option<Real>, max_pieces: Option<Whole<u32>>) -> Self {
        Self {
            tolerance_bits: tolerance.map(|tolerance| tolerance.single().to_bits()),
            max_pieces: max_pieces.map(|most| most.0),
        }
    }

    fn detail(self) -> Detail {
        Detail::new()
            .set(self.tolerance_bits.map(f32::from_bits), Detail::tolerance)
            .set(self.max_pieces.map(|most| most as usize), Detail::max_pieces)
    }
}

impl Builder for Detail {}

/// All that decides the pieces. Coordinates are held as bits.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Polygon { outline: Vec<u32>, holes: Vec<Vec<u32>> },
    Polyhedron { vertices: Vec<u32>, triangles: Vec<[u32; 3]>, settings: Settings },
    // The library holds a file's mesh for the whole build, so its address identifies it.
    File { address: usize, settings: Settings },
}

pub struct Splits<D: Space>(HashMap<Key, Vec<Shape<D>>>);

impl<D: Space> Splits<D> {
    pub fn new() -> Self {
        Self(HashMap::new())
    }

    pub fn polygon(&mut self, outline: &[D::Vector], holes: &[Vec<D::Vector>]) -> Result<Vec<Shape<D>>, Error> {
        let key =
            Key::Polygon { outline: bits::<D>(outline), holes: holes.iter().map(|hole| bits::<D>(hole)).collect() };
        self.once(key, || D::split_polygon(outline, holes))
    }

    /// `file` is the name of the mesh, if it is the library's.
    pub fn polyhedron(
        &mut self,
        mesh: &Mesh<D::Vector>,
        file: Option<&str>,
        settings: Settings,
    ) -> Result<Vec<Shape<D>>, Error> {
        let key = match file {
            Some(_) => Key::File { address: mesh.vertices.as_ptr().addr(), settings },
            None => {
                Key::Polyhedron { vertices: bits::<D>(&mesh.vertices), triangles: mesh.triangles.to_vec(), settings }
            }
        };
        self.once(key, || D::split_polyhedron(mesh, file, settings.detail()))
    }

    fn once(&mut self, key: Key, split: impl FnOnce() -> Result<Vec<Shape<D>>, Error>) -> Result<Vec<Shape<D>>, Error> {
        if let Some(pieces) = self.0.get(&key) {
            return Ok(pieces.clone());
        }
        let pieces = split()?;
        self.0.insert(key, pieces.clone());
        Ok(pieces)
    }
}

fn bits<D: Space>(points: &[D::Vector]) -> Vec<u32> {
    points.iter().flat_map(|point| (0..D::DIMENSIONS).map(|axis| point[axis].to_bits())).collect()
}
