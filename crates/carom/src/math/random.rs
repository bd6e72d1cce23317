//! Seeded numbers. Written out here because stored runs depend on the exact sequence.

/// The finaliser of SplitMix64 (Steele, Lea and Flood 2014).
#[inline]
pub fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// SplitMix64.
#[derive(Clone, Copy, Default)]
pub struct Random(pub u64);

impl Random {
    /// Uniform in `[-1, 1)`.
    pub fn signed(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (scramble(self.0) >> 11) as f64 / (1u64 << 52) as f64 - 1.0
    }
}
