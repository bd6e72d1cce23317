//! Sparse Cholesky factorisation, `A = L Lᵀ`, with one block for each body and for each linked two.

use std::ops::Range;

use super::ordering::{Nodes, eliminate};
use crate::math::{Array, Dim, Real};

/// One number for each way in which a body can move.
pub type Column<D> = <D as crate::math::Space>::Freedoms<f64>;
pub type Block<D> = <D as crate::math::Space>::Freedoms<Column<D>>;

#[inline(always)]
pub fn dot<D: Dim>(a: &Column<D>, b: &Column<D>) -> f64 {
    (1..D::FREEDOMS).fold(a[0] * b[0], |sum, index| sum + a[index] * b[index])
}

#[derive(Default)]
pub struct Cholesky<D: Dim> {
    /// The graph that the order was made for.
    links: Vec<Nodes>,
    remaining: Vec<Nodes>,
    /// By body: its place in the order. All below are by place.
    pub places: Vec<usize>,
    /// The place of each block's row.
    rows: Vec<usize>,
    /// Where each column's blocks start, the diagonal one first.
    starts: Vec<usize>,
    pub blocks: Vec<Block<D>>,
    /// By place: whether any row turns the body. The knots of a net do not turn, which saves most of the work.
    pub turns: Vec<bool>,
}

impl<D: Dim> Cholesky<D> {
    /// Orders the bodies, given the neighbours of each.
    pub fn order(&mut self, links: &[Nodes]) {
        if self.links == links {
            return;
        }
        links.clone_into(&mut self.links);
        links.clone_into(&mut self.remaining);
        self.places.resize(links.len(), 0);
        self.rows.clear();
        self.starts.clear();
        self.starts.push(0);
        eliminate(&mut self.remaining, |node, neighbours| {
            self.places[node] = self.starts.len() - 1;
            self.rows.push(node);
            self.rows.extend(neighbours.members());
            self.starts.push(self.rows.len());
        });
        self.rows.iter_mut().for_each(|node| *node = self.places[*node]);
        for column in self.starts.windows(2) {
            self.rows[column[0]..column[1]].sort_unstable();
        }
    }

    /// The blocks of a column, below the diagonal.
    #[inline]
    fn below(&self, column: usize) -> Range<usize> {
        self.starts[column] + 1..self.starts[column + 1]
    }

    /// Where the block of these two places is. `row` is not above the diagonal.
    #[inline]
    pub fn index(&self, row: usize, column: usize) -> usize {
        self.seek(row, self.starts[column])
    }

    /// The first block from `start` on that is in this row.
    #[inline]
    fn seek(&self, row: usize, start: usize) -> usize {
        start + self.rows[start..].iter().take_while(|&&other| other < row).count()
    }

    pub fn clear(&mut self) {
        self.blocks.clear();
        self.blocks.resize(self.rows.len(), Array::build(|_| Array::build(|_| 0.0)));
    }

    /// Replaces A by L, and returns its work in rows swept. The diagonal of L is kept as its inverse.
    pub fn factor(&mut self) -> usize {
        let mut work = 0;
        for column in 0..self.places.len() {
            let (pivot, below) = (factor_block::<D>(&self.blocks[self.starts[column]]), self.below(column));
            self.blocks[self.starts[column]] = pivot;
            for block in &mut self.blocks[below.clone()] {
                block.as_mut().iter_mut().for_each(|row| substitute::<D>(&pivot, row));
            }
            for right in below.clone() {
                let transposed: Block<D> = Array::build(|i| Array::build(|j| self.blocks[right][j][i]));
                let mut target = self.starts[self.rows[right]];
                let either_turns = self.turns[column] || self.turns[self.rows[right]];
                for left in right..below.end {
                    target = self.seek(self.rows[left], target);
                    // The target is in a later column.
                    let (earlier, later) = self.blocks.split_at_mut(target);
                    if either_turns || self.turns[self.rows[left]] {
                        subtract_product::<D>(&mut later[0], &earlier[left], &transposed, D::FREEDOMS);
                        work += D::FREEDOMS;
                    } else {
                        subtract_product::<D>(&mut later[0], &earlier[left], &transposed, D::AXES);
                        work += 1;
                    }
                }
            }
            work += D::FREEDOMS * (1 + below.len());
        }
        work
    }

    /// Replaces b by the x for which `A x = b`.
    pub fn solve(&self, values: &mut [Column<D>]) {
        let below = |column: usize| self.below(column).map(|index| (&self.blocks[index], self.rows[index]));
        for column in 0..values.len() {
            substitute::<D>(&self.blocks[self.starts[column]], &mut values[column]);
            let value = values[column];
            for (block, row) in below(column) {
                (0..D::FREEDOMS).for_each(|i| values[row][i] -= dot::<D>(&block[i], &value));
            }
        }
        for column in (0..values.len()).rev() {
            let (mut value, pivot) = (values[column], &self.blocks[self.starts[column]]);
            for (block, row) in below(column) {
                for i in 0..D::FREEDOMS {
                    (0..D::FREEDOMS).for_each(|j| value[j] -= block[i][j] * values[row][i]);
                }
            }
            for i in (0..D::FREEDOMS).rev() {
                value[i] *= pivot[i][i];
                (0..i).for_each(|j| value[j] -= pivot[i][j] * value[i]);
            }
            values[column] = value;
        }
    }
}

/// Only the first `size` rows and columns of each block count.
#[inline(always)]
fn subtract_product<D: Dim>(target: &mut Block<D>, left: &Block<D>, right: &Block<D>, size: usize) {
    for i in 0..size {
        for k in 0..size {
            (0..size).for_each(|j| target[i][j] -= left[i][k] * right[k][j]);
        }
    }
}

/// Forward substitution with a factored block.
#[inline(always)]
fn substitute<D: Dim>(pivot: &Block<D>, value: &mut Column<D>) {
    for i in 0..D::FREEDOMS {
        value[i] = (0..i).fold(value[i], |rest, j| rest - pivot[i][j] * value[j]) * pivot[i][i];
    }
}

fn factor_block<D: Dim>(block: &Block<D>) -> Block<D> {
    let mut factor = *block;
    for i in 0..D::FREEDOMS {
        for j in 0..=i {
            let rest = (0..j).fold(block[i][j], |rest, k| rest - factor[i][k] * factor[j][k]);
            // At extreme mass ratios rounding can leave nothing of a pivot. That motion is then held still.
            let pivot = || rest.at_least(f64::EPSILON * block[i][i].abs()).root().inverse_or_zero();
            factor[i][j] = if j < i { rest * factor[j][j] } else { pivot() };
        }
    }
    factor
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{D2, Random};

    #[test]
    fn a_ring_with_a_chord_is_solved() {
        let edges = [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 0], [1, 4]];
        let (mut links, mut random, mut matrix) = ([Nodes::default(); 6], Random(1), Cholesky::<D2>::default());
        for [a, b] in edges {
            links[a].insert(b);
            links[b].insert(a);
        }
        matrix.order(&links);
        matrix.clear();
        matrix.turns = vec![true; 6];
        let wanted: Vec<[f64; 3]> = (0..6).map(|_| [(); 3].map(|()| random.signed())).collect();
        let mut values: Vec<[f64; 3]> = wanted.iter().map(|x| x.map(|x| 10.0 * x)).collect();
        for (place, i) in (0..18).map(|index| (index / 3, index % 3)) {
            let index = matrix.index(place, place);
            matrix.blocks[index][i][i] = 10.0;
        }
        for [a, b] in edges.map(|edge| edge.map(|node| matrix.places[node])) {
            let (row, column) = (a.max(b), a.min(b));
            for (i, j) in (0..9).map(|index| (index / 3, index % 3)) {
                let (entry, index) = (random.signed(), matrix.index(row, column));
                matrix.blocks[index][i][j] = entry;
                values[row][i] += entry * wanted[column][j];
                values[column][j] += entry * wanted[row][i];
            }
        }
        matrix.factor();
        matrix.solve(&mut values);
        assert!(values.as_flattened().iter().zip(wanted.as_flattened()).all(|(x, y)| (x - y).abs() < 1e-12));
    }
}
