//! Heights on a square grid, whose facets are worked out as they are needed.
//!
//! Cells are numbered as the heights are, row after row. In 2D a cell is one facet. In 3D cell c is
//! facets 2c and 2c + 1, and the first of them holds the corner with the least x and z.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use super::facet::Corners;
use crate::math::{Aabb, Array, Digest, Dim, Real, Tree, Vector};

/// An item of its tree is a tile of cells.
#[derive(Clone)]
pub struct HeightField<D: Dim> {
    pub heights: Arc<[f32]>,
    pub columns: u32,
    pub spacing: f32,
    /// How many cells it has along x and along z.
    cells: [u32; 2],
    /// Where each tile is in the tree.
    slots: Vec<u32>,
    dimension: PhantomData<D>,
}

impl<D: Dim> HeightField<D> {
    pub const FACETS_PER_CELL: u32 = D::AXES as u32 - 1;
    /// The cells along a tile's side.
    const TILE: u32 = if D::IS_2D { 16 } else { 4 };

    /// The heights must make whole rows, with at least one cell.
    pub fn new(heights: Arc<[f32]>, columns: u32, spacing: f32) -> Self {
        let cells = [columns - 1, if D::IS_2D { 1 } else { heights.len() as u32 / columns - 1 }];
        Self { heights, columns, spacing, cells, slots: Vec::new(), dimension: PhantomData }
    }

    pub fn facet_count(&self) -> u32 {
        self.cells[0] * self.cells[1] * Self::FACETS_PER_CELL
    }

    #[inline]
    fn coordinate(&self, line: u32) -> f32 {
        line as f32 * self.spacing
    }

    #[inline]
    pub fn vertex(&self, [column, row]: [u32; 2]) -> Vector<D, f32> {
        let height = self.heights[(row * self.columns + column) as usize];
        Vector::of([self.coordinate(column), height, self.coordinate(row)])
    }

    /// The column and row of each corner of a facet. A line has only the first two.
    #[inline]
    pub fn places(&self, facet: u32) -> [[u32; 2]; 3] {
        let cell = facet / Self::FACETS_PER_CELL;
        let (x, z) = (cell % self.cells[0], cell / self.cells[0]);
        if D::IS_2D {
            [[x, 0], [x + 1, 0], [x, 0]]
        } else if facet.is_multiple_of(2) {
            [[x, z], [x, z + 1], [x + 1, z]]
        } else {
            [[x + 1, z], [x, z + 1], [x + 1, z + 1]]
        }
    }

    #[inline]
    pub fn corners(&self, facet: u32) -> Corners<D> {
        let places = self.places(facet);
        Corners(Array::build(|corner| self.vertex(places[corner])))
    }

    /// Gives the facets of a tile that are straight above or below `bounds`.
    #[inline]
    pub fn each_in_tile(&self, tile: u32, bounds: &Aabb<D>, mut visit: impl FnMut(u32)) {
        let is_within = |axis: usize, cell: u32| {
            axis >= D::AXES
                || self.coordinate(cell) <= bounds.high[axis] && self.coordinate(cell + 1) >= bounds.low[axis]
        };
        let [columns, rows] = self.cells_of(tile);
        for row in rows.filter(|&row| is_within(2, row)) {
            for column in columns.clone().filter(|&column| is_within(0, column)) {
                let first = (row * self.cells[0] + column) * Self::FACETS_PER_CELL;
                (first..first + Self::FACETS_PER_CELL).for_each(&mut visit);
            }
        }
    }

    pub fn digest(&self) -> Digest {
        let words = self.heights.iter().map(|height| height.to_bits()).chain([self.columns, self.spacing.to_bits()]);
        Digest::of(words.map(u64::from))
    }

    /// The tiles are sorted as if they were flat, so the tree suits whatever heights they are given later.
    pub fn build_tree(&mut self) -> Tree<D> {
        let tiles = 0..self.tiles_across() * self.cells[1].div_ceil(Self::TILE);
        let mut items: Vec<_> = tiles.clone().map(|tile| (self.tile_between(tile, [0.0; 2]), tile)).collect();
        let (mut tree, slots) = Tree::of(&mut items);
        tiles.for_each(|tile| tree.fit(tile, &self.tile_bounds(tile), &slots));
        self.slots = slots;
        tree
    }

    /// Changes some heights, which must exist. Returns the cells that have any of them, in order.
    pub fn set_heights(&mut self, changes: &[(usize, f32)], tree: &mut Tree<D>, digest: &mut Digest) -> Vec<u32> {
        let (heights, mut cells) = (Arc::make_mut(&mut self.heights), Vec::new());
        for &(index, height) in changes {
            let old = std::mem::replace(&mut heights[index], height);
            digest.replace(index, old.to_bits().into(), height.to_bits().into());
            if old != height {
                let place = [index as u32 % self.columns, index as u32 / self.columns];
                let [columns, rows] =
                    [0, 1].map(|axis| place[axis].saturating_sub(1)..self.cells[axis].min(place[axis] + 1));
                rows.for_each(|row| cells.extend(columns.clone().map(|column| row * self.cells[0] + column)));
            }
        }
        cells.sort_unstable();
        cells.dedup();

        let tile_of =
            |cell: &u32| cell / self.cells[0] / Self::TILE * self.tiles_across() + cell % self.cells[0] / Self::TILE;
        let mut tiles: Vec<u32> = cells.iter().map(tile_of).collect();
        tiles.sort_unstable();
        tiles.dedup();
        tiles.into_iter().for_each(|tile| tree.fit(tile, &self.tile_bounds(tile), &self.slots));
        cells
    }

    #[inline]
    fn tiles_across(&self) -> u32 {
        self.cells[0].div_ceil(Self::TILE)
    }

    /// A tile's columns and rows of cells.
    #[inline]
    fn cells_of(&self, tile: u32) -> [Range<u32>; 2] {
        let place = [tile % self.tiles_across(), tile / self.tiles_across()];
        [0, 1].map(|axis| place[axis] * Self::TILE..self.cells[axis].min((place[axis] + 1) * Self::TILE))
    }

    fn tile_bounds(&self, tile: u32) -> Aabb<D> {
        let [columns, rows] = self.cells_of(tile);
        let rows = self.heights.chunks(self.columns as usize).skip(rows.start as usize).take(rows.len() + 1);
        let heights = rows.flat_map(|row| &row[columns.start as usize..=columns.end as usize]);
        let nothing = [f32::INFINITY, f32::NEG_INFINITY];
        self.tile_between(tile, heights.fold(nothing, |[low, high], &at| [low.at_most(at), high.at_least(at)]))
    }

    fn tile_between(&self, tile: u32, [low, high]: [f32; 2]) -> Aabb<D> {
        let [columns, rows] = self.cells_of(tile);
        Aabb {
            low: Vector::of([self.coordinate(columns.start), low, self.coordinate(rows.start)]),
            high: Vector::of([self.coordinate(columns.end), high, self.coordinate(rows.end)]),
        }
    }
}
