//! Colliders made from Bevy's meshes.

use super::Collider;
use crate::base::Dimension;
use bevy::{
    mesh::{MeshAccessError, PrimitiveTopology},
    prelude::*,
};
use carom::{D2, D3, Shape};
use carom_concave::Detail;
use std::collections::BTreeSet;

/// Why a [`Mesh`] gave no collider.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// Its data has been moved to the renderer.
    #[error("the mesh has been moved to the renderer: give it RenderAssetUsages::MAIN_WORLD")]
    Extracted,
    /// It has no positions of three floats each.
    #[error("the mesh has no positions of three floats each")]
    NoPositions,
    /// It is made of points or lines, or is empty.
    #[error("the mesh has no triangles")]
    NoTriangles,
    /// An index names no vertex.
    #[error("the mesh has the index {index}, but fewer vertices")]
    #[non_exhaustive]
    Index {
        /// The index.
        index: usize,
    },
    /// It could not be split into hulls.
    #[error(transparent)]
    Concave(#[from] carom_concave::Error),
}

impl<D: Dimension> Collider<D> {
    /// The convex hull of a mesh's vertices, which may have at most 256 corners.
    pub fn hull_from(mesh: &Mesh) -> Result<Self, MeshError> {
        Ok(Self::hull(vertices(mesh)?.into_iter().map(D::from_vec3)))
    }
}

impl Collider<D3> {
    /// A mesh's own triangles, for a level. Not for a dynamic body.
    pub fn mesh_from(mesh: &Mesh) -> Result<Self, MeshError> {
        surface(mesh).map(|(vertices, triangles)| Self::mesh(vertices, triangles))
    }

    /// A closed mesh, approximated by hulls. This is slow: build it once and clone it.
    pub fn concave_from(mesh: &Mesh, detail: Detail) -> Result<Self, MeshError> {
        let (vertices, triangles) = surface(mesh)?;
        Ok(Self::concave(&vertices, &triangles, detail)?)
    }
}

impl Collider<D2> {
    /// The edges of a flat mesh, as closed chains, for a level. Not for a dynamic body.
    pub fn mesh_from(mesh: &Mesh) -> Result<Self, MeshError> {
        Ok(Self::compound(rings(mesh)?.into_iter().map(|ring| Shape::Chain { points: ring.into(), closed: true })))
    }

    /// A flat mesh, holes and islands included, split exactly into hulls.
    pub fn concave_from(mesh: &Mesh) -> Result<Self, MeshError> {
        let (mut outlines, mut holes): (Vec<_>, Vec<_>) = rings(mesh)?.into_iter().partition(|ring| area(ring) > 0.0);
        // A hole belongs to the smallest outline around it.
        outlines.sort_by(|a, b| area(a).total_cmp(&area(b)));
        let mut hulls = Vec::new();
        for outline in outlines {
            let own: Vec<_> = holes.extract_if(.., |hole| surrounds(&outline, hole[0].midpoint(hole[1]))).collect();
            hulls.extend(carom_concave::polygon(&outline, &own)?);
        }
        Ok(Self::compound(hulls))
    }
}

fn vertices(mesh: &Mesh) -> Result<Vec<Vec3>, MeshError> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_err(|error| match error {
        MeshAccessError::ExtractedToRenderWorld => MeshError::Extracted,
        MeshAccessError::NotFound => MeshError::NoPositions,
    })?;
    Ok(positions.as_float3().ok_or(MeshError::NoPositions)?.iter().copied().map(Vec3::from).collect())
}

fn surface(mesh: &Mesh) -> Result<(Vec<Vec3>, Vec<[u32; 3]>), MeshError> {
    let vertices = vertices(mesh)?;
    let indices: Vec<usize> = match mesh.try_indices_option().map_err(|_| MeshError::Extracted)? {
        Some(indices) => indices.iter().collect(),
        None => (0..vertices.len()).collect(),
    };
    if let Some(&index) = indices.iter().find(|&&index| index >= vertices.len()) {
        return Err(MeshError::Index { index });
    }
    let triangle = |corners: [usize; 3]| corners.map(|corner| indices[corner] as u32);
    let firsts = 0..indices.len().saturating_sub(2);
    let triangles: Vec<_> = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => firsts.step_by(3).map(|at| triangle([at, at + 1, at + 2])).collect(),
        PrimitiveTopology::TriangleStrip => firsts.map(|at| triangle([at + at % 2, at + 1 - at % 2, at + 2])).collect(),
        _ => Vec::new(),
    };
    if triangles.is_empty() { Err(MeshError::NoTriangles) } else { Ok((vertices, triangles)) }
}

/// The boundary of a flat mesh: outlines counter-clockwise, and holes clockwise.
fn rings(mesh: &Mesh) -> Result<Vec<Vec<Vec2>>, MeshError> {
    let (vertices, triangles) = surface(mesh)?;
    // Corners are keyed by position, which welds duplicates. Adding zero turns -0 into 0.
    let key = |point: Vec2| (point + 0.0).to_array().map(f32::to_bits);
    let mut edges = BTreeSet::new();
    for triangle in triangles {
        let mut corners = triangle.map(|corner| vertices[corner as usize].truncate());
        if area(&corners) < 0.0 {
            corners.reverse();
        }
        for (from, to) in sides(&corners).map(|(from, to)| (key(from), key(to))) {
            if from != to && !edges.remove(&(to, from)) {
                edges.insert((from, to));
            }
        }
    }
    let mut rings = Vec::new();
    while let Some((start, mut at)) = edges.pop_first() {
        let mut ring = vec![start];
        while at != start {
            ring.push(at);
            let Some(&edge) = edges.range((at, [0; 2])..=(at, [u32::MAX; 2])).next() else { break };
            edges.remove(&edge);
            at = edge.1;
        }
        rings.push(ring.into_iter().map(|bits| Vec2::from(bits.map(f32::from_bits))).collect());
    }
    Ok(rings)
}

fn sides(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Positive for a counter-clockwise ring.
fn area(ring: &[Vec2]) -> f32 {
    sides(ring).map(|(from, to)| 0.5 * (from - ring[0]).perp_dot(to - ring[0])).sum()
}

fn surrounds(ring: &[Vec2], point: Vec2) -> bool {
    let passes_right = |&(from, to): &(Vec2, Vec2)| {
        (from.y > point.y) != (to.y > point.y) && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
    };
    sides(ring).filter(passes_right).count() % 2 == 1
}
