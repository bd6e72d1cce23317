//! A bounding-box tree with eight children a node, all tested at once.

mod new_overlaps;

pub use new_overlaps::EarlierLeaf;
use smallvec::SmallVec;

use super::wide::{LANES, Wide, baseline};
use super::{Aabb, Array, Real, Space, Vector};

const NONE: u32 = u32::MAX;
/// A tree whose leaves have grown by this factor since it was built is built anew.
const DECAY: f32 = 1.3;
/// Boxes are tightened once this fraction of the items has moved.
const MOVES_PER_REFIT: usize = 2;

/// Eight boxes, side by side.
#[derive(Clone, Copy)]
struct Boxes<D: Space> {
    low: D::Linear<[f32; LANES]>,
    high: D::Linear<[f32; LANES]>,
}

#[derive(Clone, Copy)]
struct Node<D: Space> {
    boxes: Boxes<D>,
    /// Items in a leaf, nodes otherwise.
    children: [u32; LANES],
    /// The slot that holds this node. A slot is a node's index times eight, plus a lane.
    slot: u32,
    count: u8,
    is_leaf: bool,
}

impl<D: Space> Node<D> {
    fn new(is_leaf: bool) -> Self {
        Self { boxes: Boxes::empty(), children: [NONE; LANES], slot: NONE, count: 0, is_leaf }
    }
}

impl<D: Space> Boxes<D> {
    fn empty() -> Self {
        Self { low: Array::build(|_| [f32::INFINITY; LANES]), high: Array::build(|_| [f32::NEG_INFINITY; LANES]) }
    }

    #[inline]
    fn get(&self, lane: usize) -> Aabb<D> {
        Aabb { low: Vector::build(|axis| self.low[axis][lane]), high: Vector::build(|axis| self.high[axis][lane]) }
    }

    #[inline]
    fn set(&mut self, lane: usize, bounds: &Aabb<D>) {
        for axis in 0..D::AXES {
            (self.low[axis][lane], self.high[axis][lane]) = (bounds.low[axis], bounds.high[axis]);
        }
    }

    #[inline]
    fn bounds(&self) -> Aabb<D> {
        Aabb {
            low: Vector::build(|axis| self.low[axis].into_iter().fold(f32::INFINITY, Real::at_most)),
            high: Vector::build(|axis| self.high[axis].into_iter().fold(f32::NEG_INFINITY, Real::at_least)),
        }
    }

    #[inline(always)]
    fn overlaps(&self, bounds: &Aabb<D>) -> u32 {
        self.overlaps_in(baseline(), bounds)
    }

    /// A bit for each box that overlaps `bounds`.
    #[inline(always)]
    fn overlaps_in(&self, zero: impl Wide, bounds: &Aabb<D>) -> u32 {
        let mut outside = zero;
        for axis in 0..D::AXES {
            let above = zero.load(&self.low[axis]) - zero.constant(bounds.high[axis]);
            let apart = above.at_least(zero.constant(bounds.low[axis]) - zero.load(&self.high[axis]));
            outside = if axis == 0 { apart } else { outside.at_least(apart) };
        }
        outside.bits_at_most(zero)
    }
}

#[inline]
fn split(slot: u32) -> (usize, usize) {
    (slot as usize / LANES, slot as usize % LANES)
}

type Slots = [u32];

/// What a query can reach: a box, cast along a heading or else grown, by up to `range`.
#[derive(Clone, Copy)]
pub struct Reach<D: Space> {
    pub low: Vector<D>,
    pub high: Vector<D>,
    pub heading: Option<Vector<D>>,
    pub range: f64,
}

impl<D: Space> Reach<D> {
    /// A box that holds all of it.
    #[inline]
    pub fn bounds(&self) -> Aabb<D> {
        let range = self.range.at_least(0.0);
        let [back, forth] = match self.heading {
            Some(heading) => [heading.lowest(Vector::zero()), heading.highest(Vector::zero())],
            None => [Vector::splat(-1.0), Vector::splat(1.0)],
        };
        Aabb::around(self.low + back * range, self.high + forth * range)
    }

    /// The least range at which it could touch `bounds`.
    #[inline]
    pub fn range_to(&self, bounds: &Aabb<D>) -> f64 {
        let low = Vector::<D>::build(|axis| f64::from(bounds.low[axis])) - self.high;
        let high = Vector::<D>::build(|axis| f64::from(bounds.high[axis])) - self.low;
        let Some(heading) = self.heading else { return low.highest(-high).highest(Vector::zero()).length() };
        let (mut enter, mut leave) = (0.0, f64::INFINITY);
        for axis in 0..D::AXES {
            if heading[axis] != 0.0 {
                let (a, b) = (low[axis] / heading[axis], high[axis] / heading[axis]);
                (enter, leave) = (enter.at_least(a.at_most(b)), leave.at_most(a.at_least(b)));
            } else if low[axis] > 0.0 || high[axis] < 0.0 {
                return f64::INFINITY;
            }
        }
        if enter <= leave { enter } else { f64::INFINITY }
    }
}

/// Items are small integers. `slots`, which the caller keeps, says where each one is.
pub struct Tree<D: Space> {
    nodes: Vec<Node<D>>,
    spare: Vec<u32>,
    root: u32,
    len: usize,
    edits: usize,
    moves: usize,
    built_girth: f32,
    items: Vec<(Aabb<D>, u32)>,
}
crate::base::reusing_clone!([D: Space] Tree<D>: nodes spare items);

impl<D: Space> Default for Tree<D> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            spare: Vec::new(),
            root: NONE,
            len: 0,
            edits: 0,
            moves: 0,
            built_girth: 0.0,
            items: Vec::new(),
        }
    }
}

impl<D: Space> Tree<D> {
    /// With its slots. The items must be numbered from 0, and there must be one.
    pub fn of(items: &mut [(Aabb<D>, u32)]) -> (Self, Vec<u32>) {
        let (mut tree, mut slots) = (Self::default(), vec![0; items.len()]);
        tree.fill(items, &mut slots);
        tree.nodes.shrink_to_fit();
        (tree, slots)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// A box around all its items.
    pub fn bounds(&self) -> Aabb<D> {
        self.nodes.get(self.root as usize).map_or(Aabb::empty(), |root| root.boxes.bounds())
    }

    #[inline]
    pub fn query(&self, bounds: &Aabb<D>, mut visit: impl FnMut(u32)) {
        if self.len == 0 {
            return;
        }
        let mut stack = SmallVec::<[u32; 128]>::new();
        let mut next = Some(self.root);
        while let Some(index) = next {
            let node = &self.nodes[index as usize];
            let mut lanes = node.boxes.overlaps(bounds);
            while lanes != 0 {
                let child = node.children[lanes.trailing_zeros() as usize % LANES];
                if node.is_leaf {
                    visit(child)
                } else {
                    stack.push(child)
                }
                lanes &= lanes - 1;
            }
            next = stack.pop();
        }
    }

    /// Visits what is within reach, near nodes first. `visit` takes the range and may shorten it.
    pub fn probe(&self, reach: &mut Reach<D>, visit: &mut dyn FnMut(u32, f64) -> f64) {
        let mut stack = SmallVec::<[(f64, u32, bool); 64]>::new();
        stack.extend((self.len > 0).then_some((0.0, self.root, false)));
        while let Some((range, index, is_item)) = stack.pop() {
            if range > reach.range.at_least(0.0) {
                continue;
            }
            if is_item {
                reach.range = visit(index, reach.range);
                continue;
            }
            let (node, first) = (&self.nodes[index as usize], stack.len());
            let children = (0..node.count.into())
                .map(|lane| (reach.range_to(&node.boxes.get(lane)), node.children[lane], node.is_leaf));
            stack.extend(children.filter(|child| child.0 <= reach.range.at_least(0.0)));
            stack[first..].sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        }
    }

    pub fn insert(&mut self, item: u32, bounds: &Aabb<D>, slots: &mut Slots) {
        if self.root == NONE {
            self.root = self.allocate(true);
        }
        let mut index = self.root;
        while let node = &self.nodes[index as usize]
            && !node.is_leaf
        {
            let cost = |lane: usize| {
                let (now, grown) = (node.boxes.get(lane).girth(), node.boxes.get(lane).union(bounds).girth());
                grown * grown - now * now + now * f32::EPSILON
            };
            let costs = (0..node.count.into()).map(|lane| (lane, cost(lane)));
            index =
                node.children[costs.fold((0, f32::INFINITY), |best, next| if next.1 < best.1 { next } else { best }).0];
        }
        self.add(index, item, bounds, slots);
        self.len += 1;
        self.edits += 1;
    }

    pub fn remove(&mut self, item: u32, slots: &mut Slots) {
        self.len -= 1;
        self.edits += 1;
        let mut slot = slots[item as usize];
        while slot != NONE {
            let (index, lane) = split(slot);
            let node = &mut self.nodes[index];
            node.count -= 1;
            let last = usize::from(node.count);
            let (child, bounds) = (node.children[last], node.boxes.get(last));
            node.boxes.set(last, &Aabb::empty());
            if lane != last {
                self.place(index as u32, lane, child, &bounds, slots);
            }
            if last > 0 {
                return;
            }
            self.spare.push(index as u32);
            slot = self.nodes[index].slot;
        }
        self.root = NONE;
    }

    #[inline]
    pub fn update(&mut self, item: u32, bounds: &Aabb<D>, slots: &Slots) {
        let (index, lane) = split(slots[item as usize]);
        self.nodes[index].boxes.set(lane, bounds);
        self.enlarge(self.nodes[index].slot, bounds);
        self.moves += 1;
    }

    /// Moves an item, and keeps the boxes above it tight.
    pub fn fit(&mut self, item: u32, bounds: &Aabb<D>, slots: &Slots) {
        let (mut slot, mut bounds) = (slots[item as usize], *bounds);
        while slot != NONE {
            let (index, lane) = split(slot);
            let node = &mut self.nodes[index];
            node.boxes.set(lane, &bounds);
            (slot, bounds) = (node.slot, node.boxes.bounds());
        }
    }

    /// Tightens or rebuilds the tree, when enough has changed to pay for it.
    pub fn maintain(&mut self, slots: &mut Slots) {
        if self.len <= LANES {
            return;
        }
        let mut decayed = self.edits > self.len / 2;
        if !decayed && self.moves > self.len / MOVES_PER_REFIT {
            self.moves = 0;
            decayed = self.refit(self.root).1 > DECAY * self.built_girth;
        }
        if decayed {
            let mut items = std::mem::take(&mut self.items);
            let leaves = self.nodes.iter().filter(|node| node.is_leaf);
            items.extend(
                leaves.flat_map(|node| (0..node.count.into()).map(|lane| (node.boxes.get(lane), node.children[lane]))),
            );
            self.fill(&mut items, slots);
            items.clear();
            self.items = items;
        }
    }

    /// Replaces all contents.
    fn fill(&mut self, items: &mut [(Aabb<D>, u32)], slots: &mut Slots) {
        self.nodes.clear();
        self.spare.clear();
        (self.len, self.edits, self.moves, self.built_girth) = (items.len(), 0, 0, 0.0);
        self.root = self.build(items, slots);
    }

    fn build(&mut self, items: &mut [(Aabb<D>, u32)], slots: &mut Slots) -> u32 {
        let index = self.allocate(items.len() <= LANES);
        if items.len() <= LANES {
            items.iter().for_each(|(bounds, item)| self.append(index, *item, bounds, slots));
            self.built_girth += self.nodes[index as usize].boxes.bounds().girth();
        } else {
            let per_child = LANES.pow((items.len() - 1).ilog(LANES));
            self.build_children(index, items, items.len().div_ceil(per_child), slots);
        }
        index
    }

    fn build_children(&mut self, parent: u32, items: &mut [(Aabb<D>, u32)], children: usize, slots: &mut Slots) {
        if children == 1 {
            let child = self.build(items, slots);
            return self.append(parent, child, &self.nodes[child as usize].boxes.bounds(), slots);
        }
        let middle = items.len().div_ceil(LANES) * (children / 2) / children * LANES;
        let (low, high) = halve(items, middle);
        self.build_children(parent, low, children / 2, slots);
        self.build_children(parent, high, children - children / 2, slots);
    }

    /// Returns the node's tightened box and the total girth of the leaves under it.
    fn refit(&mut self, index: u32) -> (Aabb<D>, f32) {
        let index = index as usize;
        let mut girth = 0.0;
        if !self.nodes[index].is_leaf {
            for lane in 0..self.nodes[index].count.into() {
                let (bounds, below) = self.refit(self.nodes[index].children[lane]);
                self.nodes[index].boxes.set(lane, &bounds);
                girth += below;
            }
        }
        let bounds = self.nodes[index].boxes.bounds();
        (bounds, if self.nodes[index].is_leaf { bounds.girth() } else { girth })
    }

    fn allocate(&mut self, is_leaf: bool) -> u32 {
        if let Some(index) = self.spare.pop() {
            self.nodes[index as usize] = Node::new(is_leaf);
            return index;
        }
        self.nodes.push(Node::new(is_leaf));
        self.nodes.len() as u32 - 1
    }

    fn place(&mut self, index: u32, lane: usize, child: u32, bounds: &Aabb<D>, slots: &mut Slots) {
        let node = &mut self.nodes[index as usize];
        node.children[lane] = child;
        node.boxes.set(lane, bounds);
        let slot = index * LANES as u32 + lane as u32;
        if node.is_leaf { slots[child as usize] = slot } else { self.nodes[child as usize].slot = slot }
    }

    fn append(&mut self, index: u32, child: u32, bounds: &Aabb<D>, slots: &mut Slots) {
        let lane = self.nodes[index as usize].count.into();
        self.nodes[index as usize].count += 1;
        self.place(index, lane, child, bounds, slots);
    }

    #[inline]
    fn enlarge(&mut self, mut slot: u32, bounds: &Aabb<D>) {
        while slot != NONE {
            let (index, lane) = split(slot);
            let node = &mut self.nodes[index];
            if node.boxes.get(lane).holds(bounds) {
                return;
            }
            node.boxes.set(lane, &node.boxes.get(lane).union(bounds));
            slot = node.slot;
        }
    }

    /// Adds a child to a node. A full one splits, and adds its new half to its parent.
    fn add(&mut self, index: u32, child: u32, bounds: &Aabb<D>, slots: &mut Slots) {
        let node = self.nodes[index as usize];
        self.enlarge(node.slot, bounds);
        if usize::from(node.count) < LANES {
            return self.append(index, child, bounds, slots);
        }
        let mut all = [(*bounds, child); LANES + 1];
        (0..LANES).for_each(|lane| all[lane] = (node.boxes.get(lane), node.children[lane]));
        let (low, high) = halve(&mut all, LANES / 2);
        self.nodes[index as usize] = Node { slot: node.slot, ..Node::new(node.is_leaf) };
        let sibling = self.allocate(node.is_leaf);
        for (half, into) in [(low, index), (high, sibling)] {
            half.iter().for_each(|(bounds, child)| self.append(into, *child, bounds, slots));
        }
        let kept = self.nodes[index as usize].boxes.bounds();
        let parent = if node.slot == NONE {
            self.root = self.allocate(false);
            self.append(self.root, index, &kept, slots);
            self.root
        } else {
            let (parent, lane) = split(node.slot);
            self.nodes[parent].boxes.set(lane, &kept);
            parent as u32
        };
        self.add(parent, sibling, &self.nodes[sibling as usize].boxes.bounds(), slots);
    }
}

type Items<'a, D> = &'a mut [(Aabb<D>, u32)];

/// Splits along the axis on which the centres spread most, with `middle` items on the low side.
fn halve<D: Space>(items: Items<'_, D>, middle: usize) -> (Items<'_, D>, Items<'_, D>) {
    let centres = items
        .iter()
        .fold(Aabb::empty(), |all, (bounds, _)| all.union(&Aabb { low: bounds.centre(), high: bounds.centre() }));
    let axis = centres.widest_axis();
    let key = |bounds: &Aabb<D>| bounds.low[axis] + bounds.high[axis];
    items.select_nth_unstable_by(middle, |a, b| key(&a.0).total_cmp(&key(&b.0)));
    items.split_at_mut(middle)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::D3;

    fn random_box(random: &mut fastrand::Rng) -> Aabb<D3> {
        let low = Vector::build(|_| random.f64() * 20.0);
        Aabb::around(low, low + Vector::build(|_| random.f64() * 4.0))
    }

    #[test]
    fn queries_agree_with_brute_force_through_any_edits() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut tree, mut slots, mut boxes) = (Tree::default(), vec![0; 700], vec![None; 700]);
        for round in 0..6000 {
            let (item, bounds) = (random.u32(..700), random_box(&mut random));
            let emptying = (3000..4500).contains(&round);
            boxes[item as usize] = match boxes[item as usize] {
                None if emptying => None,
                None => Some(bounds).inspect(|bounds| tree.insert(item, bounds, &mut slots)),
                Some(_) if !emptying && random.bool() => {
                    Some(bounds).inspect(|bounds| tree.update(item, bounds, &slots))
                }
                Some(_) => {
                    tree.remove(item, &mut slots);
                    None
                }
            };
            if round % 900 == 899 {
                tree.maintain(&mut slots);
            }
            let (probe, mut found) = (random_box(&mut random), Vec::new());
            tree.query(&probe, |item| found.push(item));
            found.sort_unstable();
            let expected =
                (0..700).filter(|&item| boxes[item as usize].is_some_and(|bounds: Aabb<D3>| bounds.overlaps(&probe)));
            assert_eq!(found, expected.collect::<Vec<u32>>());
        }
    }

    #[test]
    fn new_overlaps_agree_with_brute_force() {
        let mut random = fastrand::Rng::with_seed(2);
        for (count, share_moved) in [(1, 1.0), (7, 1.0), (60, 0.1), (500, 0.03), (500, 1.0)] {
            let before: Vec<_> = (0..count).map(|_| random_box(&mut random)).collect();
            let moved: Vec<_> = (0..count).map(|_| random.f64() < share_moved).collect();
            let (mut tree, mut slots, mut now) = (Tree::default(), vec![0; count], before.clone());
            (0..).zip(&before).for_each(|(item, bounds)| tree.insert(item, bounds, &mut slots));
            for item in (0..count).filter(|&item| moved[item]) {
                now[item] = random_box(&mut random);
                tree.update(item as u32, &now[item], &slots);
            }
            let (mut earlier, mut found) = (vec![EarlierLeaf::default(); tree.node_count()], Vec::new());
            for (node, earlier) in earlier.iter_mut().enumerate() {
                tree.recall(node, earlier, |item| moved[item as usize], |item| before[item as usize]);
            }
            for node in 0..earlier.len() {
                tree.new_overlaps(baseline(), node, &earlier, |[a, b]| {
                    found.push([a.min(b), a.max(b)].map(|i| i as usize))
                });
            }
            found.sort_unstable();
            let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
            let expected = pairs.filter(|&[a, b]| now[a].overlaps(&now[b]) && !before[a].overlaps(&before[b]));
            assert_eq!(found, expected.collect::<Vec<_>>());
        }
    }
}
