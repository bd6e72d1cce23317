//! All pairs, and the graph that they make of the bodies.

use super::{Contact, Pair};
use crate::base::NONE;
use crate::math::Space;

/// A pair's place in `Pairs::all`, and in each of its bodies' lists. An end is an id times two, plus
/// which of the pair's bodies it belongs to.
#[derive(Clone, Copy)]
struct Link {
    place: u32,
    next: [u32; 2],
    previous: [u32; 2],
}

/// Walks a body's pairs without borrowing them. The pair just given may be removed.
pub struct Walk(u32);

#[derive(Default)]
pub struct Pairs<D: Space> {
    /// The active ones, which have an awake body, come first.
    all: Vec<Pair>,
    active: usize,
    /// By id, like `links`.
    pub contacts: Vec<Contact<D>>,
    links: Vec<Link>,
    free: Vec<u32>,
    /// By body: the first end in its list.
    heads: Vec<u32>,
}
crate::base::reusing_clone!([D: Space] Pairs<D>: all contacts links free heads);

#[inline]
fn split(end: u32) -> (usize, usize) {
    (end as usize / 2, end as usize % 2)
}

impl<D: Space> Pairs<D> {
    #[inline]
    pub fn active(&self) -> &[Pair] {
        &self.all[..self.active]
    }

    /// No two pairs have the same id.
    #[inline]
    pub fn active_and_contacts(&mut self) -> (&mut [Pair], &mut [Contact<D>]) {
        (&mut self.all[..self.active], &mut self.contacts)
    }

    pub fn all(&self) -> &[Pair] {
        &self.all
    }

    #[inline]
    pub fn get(&self, id: u32) -> &Pair {
        &self.all[self.links[id as usize].place as usize]
    }

    #[inline]
    pub fn get_mut(&mut self, id: u32) -> &mut Pair {
        &mut self.all[self.links[id as usize].place as usize]
    }

    #[inline]
    pub fn walk(&self, body: u32) -> Walk {
        Walk(self.heads.get(body as usize).copied().unwrap_or(NONE))
    }

    #[inline]
    pub fn next(&self, walk: &mut Walk) -> Option<u32> {
        (walk.0 != NONE).then(|| {
            let (id, side) = split(walk.0);
            walk.0 = self.links[id].next[side];
            id as u32
        })
    }

    /// Adds it after the other active pairs.
    pub fn insert(&mut self, mut pair: Pair) -> u32 {
        let link = Link { place: self.all.len() as u32, next: [NONE; 2], previous: [NONE; 2] };
        pair.id = self.free.pop().unwrap_or_else(|| {
            self.links.push(link);
            self.contacts.push(Contact::empty());
            self.links.len() as u32 - 1
        });
        self.links[pair.id as usize] = link;
        (0..2).for_each(|side| self.link(pair.id, side, pair.bodies[side]));
        self.all.push(pair);
        self.activate(pair.id);
        pair.id
    }

    /// Puts one end of a pair first in its body's list.
    #[inline]
    fn link(&mut self, id: u32, side: usize, body: u32) {
        self.heads.resize(self.heads.len().max(body as usize + 1), NONE);
        let end = 2 * id + side as u32;
        let next = std::mem::replace(&mut self.heads[body as usize], end);
        self.links[id as usize].next[side] = next;
        if next != NONE {
            self.links[split(next).0].previous[split(next).1] = end;
        }
    }

    /// The ids that are not in use, in the reverse of the order they will be taken in.
    pub fn free_ids(&self) -> &[u32] {
        &self.free
    }

    /// Each body's pairs in turn, as a walk gives them.
    pub fn lists(&self) -> impl Iterator<Item = u32> {
        (0..self.heads.len() as u32).flat_map(move |body| {
            let mut walk = self.walk(body);
            std::iter::from_fn(move || self.next(&mut walk))
        })
    }

    /// From [`all`](Self::all), how many are active, [`free_ids`](Self::free_ids) and
    /// [`lists`](Self::lists), with blank contacts. `None` unless they agree with each other.
    pub fn assemble(all: Vec<Pair>, active: usize, free: Vec<u32>, lists: &[u32]) -> Option<Self> {
        let count = all.len() + free.len();
        let mut links = vec![Link { place: NONE, next: [NONE; 2], previous: [NONE; 2] }; count];
        for (place, id) in (0..).zip(all.iter().map(|pair| pair.id).chain(free.iter().copied())) {
            links.get_mut(id as usize).filter(|link| link.place == NONE)?.place = place;
        }
        let mut pairs = Self { all, active, contacts: vec![Contact::empty(); count], links, free, heads: Vec::new() };
        // The lists are in order of body, so going backwards a pair comes first for its higher one.
        let mut seen = vec![0; count];
        for &id in lists.iter().rev() {
            let bodies = pairs.all.get(pairs.links.get(id as usize)?.place as usize)?.bodies;
            let side = usize::from((bodies[1] > bodies[0]) == (seen[id as usize] == 0));
            seen[id as usize] += 1;
            (seen[id as usize] <= 2).then(|| pairs.link(id, side, bodies[side]))?;
        }
        (lists.len() == 2 * pairs.all.len() && active <= pairs.all.len()).then_some(pairs)
    }

    pub fn remove(&mut self, id: u32) {
        self.deactivate(id);
        self.move_to(id, self.all.len() - 1);
        let (link, Some(pair)) = (self.links[id as usize], self.all.pop()) else { return };
        for side in 0..2 {
            let (next, previous) = (link.next[side], link.previous[side]);
            if next != NONE {
                self.links[split(next).0].previous[split(next).1] = previous;
            }
            match previous {
                NONE => self.heads[pair.bodies[side] as usize] = next,
                _ => self.links[split(previous).0].next[split(previous).1] = next,
            }
        }
        self.free.push(id);
    }

    /// Leaves the places of the pairs that are already active as they are.
    #[inline]
    pub fn activate(&mut self, id: u32) {
        if self.links[id as usize].place as usize >= self.active {
            self.move_to(id, self.active);
            self.active += 1;
        }
    }

    #[inline]
    pub fn deactivate(&mut self, id: u32) {
        if (self.links[id as usize].place as usize) < self.active {
            self.active -= 1;
            self.move_to(id, self.active);
        }
    }

    #[inline]
    fn move_to(&mut self, id: u32, place: usize) {
        let old = self.links[id as usize].place;
        if old as usize != place {
            self.links[self.all[place].id as usize].place = old;
            self.links[id as usize].place = place as u32;
            self.all.swap(old as usize, place);
        }
    }
}
