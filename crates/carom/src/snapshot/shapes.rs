//! A collider's shape and materials. Those of a level are stored once, however many colliders have them.

use std::collections::BTreeMap;
use std::sync::Arc;

use carom_codec::{Read, Stored, stored_struct};

use super::codec::{Reader, Snap, Writer, get_floats, put_floats};
use crate::dynamics::ColliderSim;
use crate::materials::{FacetMaterial, MaterialMap};
use crate::math::{Digest, Dim};
use crate::shapes::{Geometry, Mesh, MeshCache, Shape};

/// The first format with shared meshes, height fields and materials.
const LEVELS_FORMAT: u32 = 2;

stored_struct! { Snap:
    [] FacetMaterial { material, is_hole }
}

/// A tag, some sizes, some points and some triangles. A height field then has its columns and heights.
impl<D: Dim> Stored<Snap> for Shape<D> {
    fn write(&self, out: &mut Writer) {
        let (tag, sizes, points, triangles): (u8, _, &[D::Vector], &[[u32; 3]]) = match self {
            Self::Ball { radius } => (0, [*radius, 0.0], &[], &[]),
            Self::Cuboid { size } => (1, [0.0; 2], std::slice::from_ref(size), &[]),
            Self::Capsule { radius, length } => (2, [*radius, *length], &[], &[]),
            Self::Cylinder { radius, length } => (3, [*radius, *length], &[], &[]),
            Self::Hull { points } => (4, [0.0; 2], points, &[]),
            Self::RoundedHull { points, radius } => (4, [*radius, 0.0], points, &[]),
            Self::HalfSpace => (5, [0.0; 2], &[], &[]),
            Self::Chain { points, closed } => (6 + u8::from(*closed), [0.0; 2], points, &[]),
            Self::Mesh { vertices, triangles } => (8, [0.0; 2], vertices, triangles),
            Self::HeightField { spacing, .. } => (9, [0.0, *spacing], &[], &[]),
            Self::Cone { radius, length } => (10, [*radius, *length], &[], &[]),
        };
        (tag, sizes).write(out);
        out.list_with(points, put_floats);
        out.list(triangles);
        if let Self::HeightField { heights, columns, .. } = self {
            out.put(columns).put(heights);
        }
    }
    fn read(input: &mut Reader<'_>) -> Read<Self> {
        let ((tag, [radius, length]), points, triangles) =
            (input.get::<(u8, _)>()?, input.list_with(usize::MAX, get_floats)?, input.get()?);
        Ok(match (tag, &points[..]) {
            (0, _) => Self::Ball { radius },
            (1, &[size]) => Self::Cuboid { size },
            (2, _) => Self::Capsule { radius, length },
            (3, _) => Self::Cylinder { radius, length },
            (4, _) => Self::RoundedHull { points: points.into(), radius },
            (5, _) => Self::HalfSpace,
            (6 | 7, _) => Self::Chain { points: points.into(), closed: tag == 7 },
            (8, _) => Self::Mesh { vertices: points.into(), triangles },
            (9, _) => Self::HeightField { columns: input.get()?, heights: input.get()?, spacing: length },
            (10, _) => Self::Cone { radius, length },
            _ => return Err("a shape is not valid".into()),
        })
    }
}

/// Writes equal values once. Going by their addresses would make the bytes depend on a world's history.
struct Originals<'a, T>(BTreeMap<Digest, Vec<&'a T>>);

impl<'a, T> Originals<'a, T> {
    fn put(
        &mut self,
        (value, digest): (&'a T, Digest),
        is_same: impl Fn(&T) -> bool,
        out: &mut Writer,
        write: impl FnOnce(&mut Writer),
    ) {
        let alike = self.0.entry(digest).or_default();
        let original = alike.iter().copied().find(|&other| std::ptr::eq(other, value) || is_same(other));
        alike.extend(original.is_none().then_some(value));
        out.shared(std::slice::from_ref(original.unwrap_or(value)), write);
    }
}

pub struct ShapeWriter<'a, D: Dim> {
    meshes: Originals<'a, Mesh<D>>,
    maps: Originals<'a, MaterialMap>,
}

impl<'a, D: Dim> ShapeWriter<'a, D> {
    pub fn new() -> Self {
        Self { meshes: Originals(BTreeMap::new()), maps: Originals(BTreeMap::new()) }
    }

    /// Whether it has a mesh, its shape, and after a mesh any materials.
    pub fn put(&mut self, collider_sim: &'a ColliderSim<D>, out: &mut Writer) {
        let shape = Shape::source_of(&collider_sim.geometry);
        out.put(&collider_sim.geometry.mesh.is_some());
        let Some(mesh) = collider_sim.geometry.mesh.as_deref() else { return shape.write(out) };
        self.meshes.put((mesh, mesh.digest), |other| Shape::of_mesh(other) == shape, out, |out| shape.write(out));
        out.put(&collider_sim.material_map.is_some());
        if let Some(map) = collider_sim.material_map.as_deref() {
            let is_same = |other: &MaterialMap| other.palette == map.palette && other.indices == map.indices;
            self.maps.put((map, map.digest), is_same, out, |out| _ = out.put(&map.palette).put(&map.indices));
        }
    }
}

/// The materials have not been checked.
pub fn get<D: Dim>(input: &mut Reader<'_>, format: u32) -> Read<(Geometry<D>, Option<Arc<MaterialMap>>)> {
    let geometry = |input: &mut Reader<'_>| {
        input.get::<Shape<D>>()?.check(&mut MeshCache::default()).map_err(|error| error.to_string())
    };
    if format < LEVELS_FORMAT || !input.get::<bool>()? {
        return Ok((geometry(input)?, None));
    }
    let geometry = input.shared(geometry)?;
    let map = |input: &mut Reader<'_>| Ok(Arc::new(MaterialMap::new(input.get()?, input.get()?)));
    Ok((geometry, if input.get()? { Some(input.shared(map)?) } else { None }))
}
