//! Union-find over the awake bodies.

/// Disjoint sets of awake bodies.
#[derive(Default)]
pub struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub fn reset(&mut self, body_count: usize, awake: &[u32]) {
        self.parents.resize(body_count, 0);
        awake.iter().for_each(|&body| self.parents[body as usize] = body);
    }

    #[inline]
    pub fn root(&mut self, mut body: u32) -> usize {
        while self.parents[body as usize] != body {
            let grandparent = self.parents[self.parents[body as usize] as usize];
            self.parents[body as usize] = grandparent;
            body = grandparent;
        }
        body as usize
    }

    /// Rem's algorithm, which stops as soon as the two paths meet (Patwary, Blair and Manne 2010). A set's root is
    /// its lowest body.
    #[inline]
    pub fn join(&mut self, [mut a, mut b]: [u32; 2]) {
        while let [above_a, above_b] = [a, b].map(|body| self.parents[body as usize])
            && above_a != above_b
        {
            let (higher, other) = if above_a > above_b { (a, b) } else { (b, a) };
            let (old, new) = (above_a.max(above_b), above_a.min(above_b));
            self.parents[higher as usize] = new;
            if old == higher {
                break;
            }
            (a, b) = (old, other);
        }
    }
}
