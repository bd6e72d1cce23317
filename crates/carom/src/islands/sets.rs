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

    #[inline]
    pub fn join(&mut self, [a, b]: [u32; 2]) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b) as u32;
    }
}
