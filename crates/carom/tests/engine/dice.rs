//! Seeded random numbers.

use glam::{Quat, Vec3, Vec4};

pub struct Dice(fastrand::Rng);

/// Dice for each of `count` trials. A failed test's output shows which trial it had reached.
pub fn trials(count: u64) -> impl Iterator<Item = Dice> {
    let seed: u64 = std::env::var("CAROM_SEED").map_or(0, |seed| seed.parse().expect("CAROM_SEED is a whole number"));
    (0..count).map(move |trial| Dice::of_trial(seed, trial))
}

impl Dice {
    /// Those of one trial, so that a test can keep a case that once failed.
    pub fn of_trial(seed: u64, trial: u64) -> Self {
        println!("seed {seed}, trial {trial}");
        Self::seeded(seed << 32 | trial)
    }

    pub fn seeded(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    /// As likely in one power of ten as in the next.
    pub fn magnitude(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
    }

    /// Each component within ±`reach`.
    pub fn in_cube(&mut self, reach: f32) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.between(-reach, reach)))
    }

    pub fn quat(&mut self) -> Quat {
        Quat::from_vec4(Vec4::from_array([(); 4].map(|()| self.between(-1.0, 1.0))).normalize())
    }
}
