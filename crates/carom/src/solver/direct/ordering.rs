//! Minimum-degree ordering (Tinney and Walker 1967). It adds no blocks to the factor of a chain or a tree.

/// The most bodies that the direct solver takes. That is enough for a goal net.
pub const MOST_RIGID_BODIES: usize = 256;
const WORD: usize = u64::BITS as usize;

/// A set of bodies.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Nodes {
    words: [u64; MOST_RIGID_BODIES / WORD],
}

impl Nodes {
    #[inline]
    pub fn insert(&mut self, node: usize) {
        self.words[node / WORD] |= 1 << (node % WORD);
    }

    fn remove(&mut self, node: usize) {
        self.words[node / WORD] &= !(1 << (node % WORD));
    }

    fn len(&self) -> u16 {
        self.words.iter().map(|word| word.count_ones() as u16).sum()
    }

    pub fn members(self) -> impl Iterator<Item = usize> {
        self.words.into_iter().enumerate().flat_map(|(index, word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| index * WORD + rest.trailing_zeros() as usize)
        })
    }
}

/// Takes out the body with the fewest neighbours, and links those to each other, until none is left.
/// `visit` gets each body with the neighbours that it then has.
pub fn eliminate(links: &mut [Nodes], mut visit: impl FnMut(usize, Nodes)) {
    const GONE: u16 = u16::MAX;
    let mut degrees = [GONE; MOST_RIGID_BODIES];
    degrees.iter_mut().zip(&*links).for_each(|(degree, neighbours)| *degree = neighbours.len());
    while let Some(node) = (0..links.len()).min_by_key(|&node| degrees[node]).filter(|&node| degrees[node] != GONE) {
        let neighbours = links[node];
        for other in neighbours.members() {
            let set = &mut links[other];
            set.words.iter_mut().zip(neighbours.words).for_each(|(word, more)| *word |= more);
            set.remove(other);
            set.remove(node);
            degrees[other] = set.len();
        }
        degrees[node] = GONE;
        visit(node, neighbours);
    }
}
