//! Eight lanes of `f32` on any instruction set: the only file that knows `fearless_simd`.
//!
//! Without optimisation the operations stay calls. Inlined, they would be most of the crate's code.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{f32x4, f32x8, prelude::*};

use super::{Array, Real};

pub const LANES: usize = 8;

/// Four floats: the unit in which data moves between per-object records and lanes.
pub type Quad = [f32; 4];

pub trait Wide: Real {
    /// Runs `kernel` with this instruction set enabled. All that it calls must be inlined.
    fn enable<R>(self, kernel: impl FnOnce() -> R) -> R;
    fn load(self, lanes: &[f32; LANES]) -> Self;
    fn lane(&self, lane: usize) -> f32;
    /// A bit for each lane in which `self <= limit`.
    fn bits_at_most(self, limit: Self) -> u32;
    /// Turns one quad for each lane into one wide value for each of a quad's floats.
    fn gather(self, quads: [&Quad; LANES]) -> [Self; 4];
    /// The inverse of `gather`.
    fn scatter(columns: [Self; 4]) -> [Quad; LANES];
}

#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>(f32x8<S>);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    fn zero(simd: S) -> Self {
        Self(simd.splat_f32x8(0.0))
    }
}

/// Zero in the instruction set that every processor of the target has.
#[inline(always)]
pub fn baseline() -> impl Wide {
    #[cfg(target_arch = "x86_64")]
    let set = fearless_simd::Level::baseline().as_sse2();
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    let set = fearless_simd::Level::baseline().as_neon();
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    let set = fearless_simd::Level::baseline().as_wasm_simd128();
    #[cfg(not(any(
        target_arch = "x86_64",
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128")
    )))]
    let set = Some(fearless_simd::Fallback::new());
    Lanes::zero(set.expect("the target's baseline includes this set"))
}

/// Zero in AVX2, if this processor has it.
#[cfg(target_arch = "x86_64")]
pub fn avx2() -> Option<Lanes<fearless_simd::Avx2>> {
    fearless_simd::Level::new().as_avx2().map(Lanes::zero)
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl<S: Simd> $trait for Lanes<S> {
            type Output = Self;
            #[cfg_attr(not(unoptimised), inline(always))]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}
operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
operator!(Div, div);

impl<S: Simd> Neg for Lanes<S> {
    type Output = Self;
    #[cfg_attr(not(unoptimised), inline(always))]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> Real for Lanes<S> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn constant(self, value: f32) -> Self {
        Self(self.0.simd.splat_f32x8(value))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn root(self) -> Self {
        Self(self.0.simd.sqrt_f32x8(self.0))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn below(self, limit: Self, then: Self, or: Self) -> Self {
        let simd = self.0.simd;
        Self(simd.select_f32x8(simd.simd_lt_f32x8(self.0, limit.0), then.0, or.0))
    }

    // The x86 instructions are defined as compare, then select.
    #[cfg(target_arch = "x86_64")]
    #[cfg_attr(not(unoptimised), inline(always))]
    fn at_most(self, limit: Self) -> Self {
        Self(self.0.simd.min_f32x8(self.0, limit.0))
    }

    #[cfg(target_arch = "x86_64")]
    #[cfg_attr(not(unoptimised), inline(always))]
    fn at_least(self, limit: Self) -> Self {
        Self(self.0.simd.max_f32x8(self.0, limit.0))
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn transpose_avx2(avx2: Avx2, rows: [[f32; 8]; 4]) -> [[f32; 8]; 4] {
        use std::arch::x86_64::*;
        let [a, b, c, d]: [__m256; 4] = bytemuck::cast(rows);
        let (ab_low, ab_high) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
        let (cd_low, cd_high) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
        let _ = avx2;
        bytemuck::cast([
            _mm256_shuffle_ps::<0x44>(ab_low, cd_low),
            _mm256_shuffle_ps::<0xee>(ab_low, cd_low),
            _mm256_shuffle_ps::<0x44>(ab_high, cd_high),
            _mm256_shuffle_ps::<0xee>(ab_high, cd_high),
        ])
    }
);

#[inline(always)]
fn transpose_quads<S: Simd>(simd: S, [a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let (ac_low, ac_high) = (simd.zip_low_f32x4(a, c), simd.zip_high_f32x4(a, c));
    let (bd_low, bd_high) = (simd.zip_low_f32x4(b, d), simd.zip_high_f32x4(b, d));
    [
        simd.zip_low_f32x4(ac_low, bd_low),
        simd.zip_high_f32x4(ac_low, bd_low),
        simd.zip_low_f32x4(ac_high, bd_high),
        simd.zip_high_f32x4(ac_high, bd_high),
    ]
}

/// Transposes the low halves of `rows` as one 4 × 4 matrix, and the high halves as another.
#[inline(always)]
fn transpose_halves<S: Simd>(simd: S, [a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let [a, b, c, d] = transpose_avx2(avx2, [a.into(), b.into(), c.into(), d.into()]);
        return [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)];
    }
    let [a, b, c, d] = [simd.split_f32x8(a), simd.split_f32x8(b), simd.split_f32x8(c), simd.split_f32x8(d)];
    let low = transpose_quads(simd, [a.0, b.0, c.0, d.0]);
    let high = transpose_quads(simd, [a.1, b.1, c.1, d.1]);
    Array::build(
        #[inline(always)]
        |i| simd.combine_f32x4(low[i], high[i]),
    )
}

impl<S: Simd> Wide for Lanes<S> {
    #[inline(always)]
    fn enable<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.0.simd.vectorize(kernel)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn load(self, lanes: &[f32; LANES]) -> Self {
        Self((*lanes).simd_into(self.0.simd))
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> f32 {
        self.0[lane]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn bits_at_most(self, limit: Self) -> u32 {
        let simd = self.0.simd;
        simd.to_bitmask_mask32x8(simd.simd_le_f32x8(self.0, limit.0)) as u32
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn gather(self, quads: [&Quad; LANES]) -> [Self; 4] {
        let simd = self.0.simd;
        let rows = Array::build(
            #[inline(always)]
            |i| simd.combine_f32x4((*quads[i]).simd_into(simd), (*quads[i + 4]).simd_into(simd)),
        );
        let [a, b, c, d] = transpose_halves(simd, rows);
        [Self(a), Self(b), Self(c), Self(d)]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn scatter([a, b, c, d]: [Self; 4]) -> [Quad; LANES] {
        let simd = a.0.simd;
        let rows = transpose_halves(simd, [a.0, b.0, c.0, d.0]);
        Array::build(
            #[inline(always)]
            |lane| {
                let (low, high) = simd.split_f32x8(rows[lane % 4]);
                if lane < 4 { low.into() } else { high.into() }
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AWKWARD: [f32; LANES] = [0.0, -0.0, 1.0, -1.5, 1e-40, 3e38, 0.1, -7.0];

    fn operations<T: Real>(a: T, b: T) -> [T; 9] {
        let magnitude = a.at_least(-a);
        [a + b, a - b, a * b, -a, magnitude.root(), a.at_most(b), a.at_least(b), a.below(b, b, a), a.inverse_or_zero()]
    }

    fn matches_scalars<W: Wide>(zero: W) {
        for shift in 0..LANES {
            let mut other = AWKWARD;
            other.rotate_left(shift);
            let results = operations(zero.load(&AWKWARD), zero.load(&other));
            for (operation, result) in results.into_iter().enumerate() {
                for (lane, quad) in W::scatter([result; 4]).iter().enumerate() {
                    let expected = operations(AWKWARD[lane], other[lane])[operation];
                    assert_eq!(quad[0].to_bits(), expected.to_bits(), "operation {operation}");
                }
            }
        }
        let quads: [Quad; LANES] = Array::build(|lane| Array::build(|i| (4 * lane + i) as f32));
        let columns = zero.gather(quads.each_ref());
        assert_eq!(columns[1].bits_at_most(zero.constant(9.0)), 0b111);
        assert_eq!(W::scatter(columns), quads);
    }

    #[test]
    fn every_instruction_set_gives_the_bits_of_scalar_code() {
        matches_scalars(baseline());
        #[cfg(target_arch = "x86_64")]
        avx2().into_iter().for_each(matches_scalars);
    }
}
