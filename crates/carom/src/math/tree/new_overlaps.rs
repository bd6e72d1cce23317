//! Finds the items of a tree that have begun to overlap, a leaf against a leaf.
//!
//! When most items have moved, this is several times quicker than a query for each. Eight items share one
//! walk of the tree, and overlaps that are not new are dropped eight at a time.

use smallvec::SmallVec;

use super::{Boxes, Tree};
use crate::math::wide::{LANES, Wide};
use crate::math::{Aabb, Space};

/// Of a bit for each two lanes of one leaf, those that name each pair once.
const ABOVE_DIAGONAL: u64 = 0x0080_c0e0_f0f8_fcfe;

/// The boxes that a node's items had before.
#[derive(Clone, Copy)]
pub struct EarlierLeaf<D: Space> {
    boxes: Boxes<D>,
    has_moved: bool,
}

impl<D: Space> Default for EarlierLeaf<D> {
    fn default() -> Self {
        Self { boxes: Boxes::empty(), has_moved: false }
    }
}

#[inline(always)]
fn each_bit(mut bits: u64, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}

impl<D: Space> Tree<D> {
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Notes, for one node, whether any of its items has moved and where each was.
    #[inline]
    pub fn recall(
        &self,
        index: usize,
        earlier: &mut EarlierLeaf<D>,
        has_moved: impl Fn(u32) -> bool,
        bounds: impl Fn(u32) -> Aabb<D>,
    ) {
        let node = &self.nodes[index];
        let items = &node.children[..if node.is_leaf { node.count.into() } else { 0 }];
        items.iter().enumerate().for_each(|(lane, &item)| earlier.boxes.set(lane, &bounds(item)));
        earlier.has_moved = items.iter().any(|&item| has_moved(item));
    }

    /// Gives one node's share of the pairs that overlap now and did not earlier. Over all the nodes, each pair of
    /// which an item has moved is given once.
    #[inline(always)]
    pub fn new_overlaps(
        &self,
        zero: impl Wide,
        index: usize,
        earlier: &[EarlierLeaf<D>],
        mut found: impl FnMut([u32; 2]),
    ) {
        let (own, own_earlier) = (&self.nodes[index], &earlier[index]);
        if !own_earlier.has_moved {
            return;
        }
        let (bounds, mut stack) = (own.boxes.bounds(), SmallVec::<[u32; 128]>::new());
        let mut next = Some(self.root);
        while let Some(other_index) = next.map(|index| index as usize) {
            let (other, other_earlier) = (&self.nodes[other_index], &earlier[other_index]);
            if !other.is_leaf {
                each_bit(other.boxes.overlaps_in(zero, &bounds).into(), |lane| stack.push(other.children[lane]));
            } else if other_index >= index || !other_earlier.has_moved {
                let mut new = 0;
                for lane in 0..LANES {
                    let now = other.boxes.overlaps_in(zero, &own.boxes.get(lane));
                    let before = other_earlier.boxes.overlaps_in(zero, &own_earlier.boxes.get(lane));
                    new |= u64::from(now & !before) << (lane * LANES);
                }
                new &= if other_index == index { ABOVE_DIAGONAL } else { u64::MAX };
                each_bit(new, |bit| found([own.children[bit / LANES], other.children[bit % LANES]]));
            }
            next = stack.pop();
        }
    }
}
