//! Chains, triangle meshes and height fields: level geometry made of facets, with a tree to find them.
//!
//! A mesh is built once, and shared by every collider, snapshot and prediction that has it. A facet's
//! index is the user's own, and boxes are in the mesh's frame.

use super::facet::{Corners, Facet};
use super::facet_list::FacetList;
use super::height_field::HeightField;
use crate::math::{Aabb, Digest, Dim, Placement, Reach, Real, Tree};

#[derive(Clone)]
pub enum Facets<D: Dim> {
    List(FacetList<D>),
    Field(HeightField<D>),
}

#[derive(Clone)]
pub struct Mesh<D: Dim> {
    pub(super) facets: Facets<D>,
    tree: Tree<D>,
    /// How long a facet's side usually is.
    pub grain: f64,
    /// No vertex is further than this from its origin.
    reach: f64,
    pub digest: Digest,
}

impl<D: Dim> Mesh<D> {
    /// `None` if no facet has any extent.
    pub(super) fn of_list(mut list: FacetList<D>) -> Option<Self> {
        let (tree, grain) = list.build_tree()?;
        Some(Self { tree, grain, reach: list.reach(), digest: list.digest(), facets: Facets::List(list) })
    }

    pub(super) fn of_field(mut field: HeightField<D>) -> Self {
        let (tree, grain) = (field.build_tree(), field.spacing.into());
        Self { tree, grain, reach: f64::INFINITY, digest: field.digest(), facets: Facets::Field(field) }
    }

    /// Those with no extent count too.
    pub fn facet_count(&self) -> u32 {
        match &self.facets {
            Facets::List(list) => list.count,
            Facets::Field(field) => field.facet_count(),
        }
    }

    /// A cell is what has one material: a square of a 3D height field, or else one facet.
    #[inline]
    pub fn facets_per_cell(&self) -> u32 {
        match &self.facets {
            Facets::List(_) => 1,
            Facets::Field(_) => HeightField::<D>::FACETS_PER_CELL,
        }
    }

    #[inline]
    pub fn corners(&self, facet: u32) -> Corners<D> {
        match &self.facets {
            Facets::List(list) => list.corners(facet),
            Facets::Field(field) => field.corners(facet),
        }
    }

    #[inline]
    pub fn facet(&self, facet: u32) -> Facet<D> {
        Facet::new(&self.corners(facet))
    }

    pub fn bounds(&self) -> Aabb<D> {
        self.tree.bounds()
    }

    /// A bound on how far it reaches from the origin, once it has been placed `at`.
    pub fn reach_at(&self, at: &Placement<D>) -> f64 {
        let ([low, high], origin) = (self.bounds().corners(), at.inverse().position);
        (low - origin).abs().highest((high - origin).abs()).length().at_most(self.reach + at.position.length())
    }

    /// Gives each facet with any extent whose box overlaps `bounds`, in no order.
    #[inline]
    pub fn query(&self, bounds: &Aabb<D>, mut visit: impl FnMut(u32)) {
        self.tree.query(bounds, |item| self.each_in(item, bounds, |facet, _| visit(facet)));
    }

    /// Gives each facet within reach, roughly the nearest first. `visit` takes the range and may shorten it.
    pub fn probe(&self, reach: &mut Reach<D>, visit: &mut dyn FnMut(u32, f64) -> f64) {
        let start = *reach;
        self.tree.probe(reach, &mut |item, range| {
            let mut reach = Reach { range, ..start };
            self.each_in(item, &reach.bounds(), |facet, bounds| {
                if reach.range_to(bounds) <= reach.range.at_least(0.0) {
                    reach.range = visit(facet, reach.range);
                }
            });
            reach.range
        });
    }

    /// Gives the facets under one item of the tree that overlap `bounds`, with their own boxes.
    #[inline]
    fn each_in(&self, item: u32, bounds: &Aabb<D>, mut visit: impl FnMut(u32, &Aabb<D>)) {
        let mut test = |facet: u32, corners: Corners<D>| {
            let own = corners.bounds();
            if own.overlaps(bounds) && corners.has_extent() {
                visit(facet, &own);
            }
        };
        match &self.facets {
            Facets::List(list) => list.clump(item).iter().for_each(|&facet| test(facet, list.corners(facet))),
            Facets::Field(field) => field.each_in_tile(item, bounds, |facet| test(facet, field.corners(facet))),
        }
    }

    /// If it is a height field.
    pub fn heights(&self) -> Option<&[f32]> {
        match &self.facets {
            Facets::List(_) => None,
            Facets::Field(field) => Some(&field.heights),
        }
    }

    /// Changes some of its [`heights`](Self::heights), and returns the cells that have changed, in order.
    pub fn set_heights(&mut self, changes: &[(usize, f32)]) -> Vec<u32> {
        match &mut self.facets {
            Facets::List(_) => Vec::new(),
            Facets::Field(field) => field.set_heights(changes, &mut self.tree, &mut self.digest),
        }
    }
}
