//! The facets of a chain or a triangle mesh, kept in the user's own arrays.

use std::sync::Arc;

use super::facet::Corners;
use crate::math::wide::LANES;
use crate::math::{Aabb, Array, Digest, Dim, Real, Tree, Vector};

/// A sort key is a facet's place on a Z-order curve, and then these bits of its index.
pub const INDEX_BITS: u32 = 23;
const BITS_PER_AXIS: u32 = (u64::BITS - INDEX_BITS) / 3;

/// An item of its tree is a clump: a few facets that lie together. A box for each facet would take
/// five times the memory, and as much longer to sort.
#[derive(Clone)]
pub struct FacetList<D: Dim> {
    pub vertices: Arc<[D::Vector]>,
    /// A chain has none: each of its facets leads from one vertex to the next.
    pub triangles: Option<Arc<[[u32; 3]]>>,
    pub count: u32,
    /// The facets that have any extent, clump by clump.
    order: Vec<u32>,
    /// Where each clump starts in `order`, and where the last ends.
    starts: Vec<u32>,
}

impl<D: Dim> FacetList<D> {
    /// The indices must be in range.
    pub fn new(vertices: Arc<[D::Vector]>, triangles: Option<Arc<[[u32; 3]]>>, count: u32) -> Self {
        Self { vertices, triangles, count, order: Vec::new(), starts: vec![0] }
    }

    #[inline]
    fn vertex(&self, index: u32) -> Vector<D, f32> {
        let vertex = &self.vertices[index as usize];
        Vector::build(|axis| vertex[axis])
    }

    #[inline]
    pub fn corners(&self, facet: u32) -> Corners<D> {
        let indices = match &self.triangles {
            Some(triangles) => triangles[facet as usize],
            None => [facet, if facet as usize + 1 == self.vertices.len() { 0 } else { facet + 1 }, 0],
        };
        Corners(Array::build(|corner| self.vertex(indices[corner])))
    }

    #[inline]
    pub fn clump(&self, clump: u32) -> &[u32] {
        &self.order[self.starts[clump as usize] as usize..self.starts[clump as usize + 1] as usize]
    }

    /// How far its vertices reach from its origin.
    pub fn reach(&self) -> f64 {
        self.vertices.iter().fold(0.0, |most, &vertex| most.at_least(Vector::<D>::import(vertex).squared())).sqrt()
    }

    pub fn digest(&self) -> Digest {
        let word = |[a, b, c]: [u32; 3]| (u64::from(a) << 32 | u64::from(b)) ^ u64::from(c) << 16;
        let bits = |vertex: &D::Vector| [0, 1, 2].map(|axis| if axis < D::AXES { vertex[axis].to_bits() } else { 0 });
        let triangles = self.triangles.as_deref().unwrap_or_default().iter().copied();
        Digest::of(self.vertices.iter().map(bits).chain(triangles).chain([[self.count; 3]]).map(word))
    }

    /// Sorts the facets into clumps. Returns their tree, and the mean length of a facet's first side.
    /// `None` if no facet has any extent.
    pub fn build_tree(&mut self) -> Option<(Tree<D>, f64)> {
        let vertices = (0..self.vertices.len() as u32).map(|index| self.vertex(index));
        let all = vertices.fold(Aabb::empty(), |all, vertex| all.union(&Aabb { low: vertex, high: vertex }));
        let widest = all.widest_axis();
        let scale = ((1 << BITS_PER_AXIS) - 1) as f32 / (all.high[widest] - all.low[widest]);

        let (mut keys, mut sides) = (Vec::with_capacity(self.count as usize), 0.0);
        for facet in 0..self.count {
            let corners = self.corners(facet);
            if corners.has_extent() {
                sides += (corners.points()[1] - corners.points()[0]).length();
                keys.push(z_order((corners.bounds().centre() - all.low) * scale) << INDEX_BITS | u64::from(facet));
            }
        }
        if keys.is_empty() {
            return None;
        }
        keys.sort_unstable();
        cut_into_clumps(&keys, 0, &mut self.starts);
        self.order = keys.iter().map(|key| (key % (1 << INDEX_BITS)) as u32).collect();
        drop(keys);

        let bounds = |clump: u32| {
            self.clump(clump).iter().fold(Aabb::empty(), |all, &facet| all.union(&self.corners(facet).bounds()))
        };
        let mut items: Vec<_> = (0..self.starts.len() as u32 - 1).map(|clump| (bounds(clump), clump)).collect();
        Some((Tree::of(&mut items).0, sides / self.order.len() as f64))
    }
}

/// Interleaves the bits of a point's coordinates, so that near numbers are near points (Morton 1966).
#[inline]
fn z_order<D: Dim>(point: Vector<D, f32>) -> u64 {
    const SPREADS: [(u32, u64); 4] =
        [(16, 0x0000_ff00_00ff), (8, 0x00f0_0f00_f00f), (4, 0x0c30_c30c_30c3), (2, 0x2492_4924_9249)];
    let spread = |coordinate: f32| {
        let whole = u64::from(coordinate as u32).min((1 << BITS_PER_AXIS) - 1);
        SPREADS.iter().fold(whole, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    (0..D::AXES).fold(0, |code, axis| code | spread(point[axis]) << axis)
}

/// Adds where each clump of sorted keys ends. They are cut where the curve jumps furthest.
fn cut_into_clumps(keys: &[u64], start: usize, ends: &mut Vec<u32>) {
    if keys.len() <= LANES {
        return ends.push((start + keys.len()) as u32);
    }
    let bit = (keys[0] ^ keys[keys.len() - 1]).ilog2();
    let middle = keys.partition_point(|key| key >> bit & 1 == 0);
    cut_into_clumps(&keys[..middle], start, ends);
    cut_into_clumps(&keys[middle..], start + middle, ends);
}
