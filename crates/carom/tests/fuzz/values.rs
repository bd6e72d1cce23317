//! Numbers that are mostly ordinary, and now and then as odd as can be.

use std::fmt::Debug;

use carom::{D2, D3, Dim, Pose};
use glam::{Mat3, Quat, Vec3};

/// The ends of what is accepted, and what lies between and beyond.
const ODD: [f32; 14] =
    [0.0, 1e-40, 1e-20, 1e-9, 1e-6, 1e-3, 1e3, 1e6, 1e9, 1e12, 1e20, f32::MAX, f32::INFINITY, f32::NAN];

/// Makes each of a dimension's values from as many numbers as it needs.
pub trait Space: Dim {
    fn angular(number: impl FnMut() -> f32) -> Self::Angular;
    fn rotation(number: impl FnMut() -> f32) -> Self::Rotation;
    fn inertia(number: impl FnMut() -> f32) -> Self::Inertia;

    fn vector(mut number: impl FnMut() -> f32) -> Self::Vector {
        let mut vector = Self::Vector::default();
        (0..Self::DIMENSIONS).for_each(|axis| vector[axis] = number());
        vector
    }
}

impl Space for D2 {
    fn angular(mut number: impl FnMut() -> f32) -> f32 {
        number()
    }

    fn rotation(mut number: impl FnMut() -> f32) -> f32 {
        number()
    }

    fn inertia(mut number: impl FnMut() -> f32) -> f32 {
        number()
    }
}

impl Space for D3 {
    fn angular(number: impl FnMut() -> f32) -> Vec3 {
        Self::vector(number)
    }

    fn rotation(mut number: impl FnMut() -> f32) -> Quat {
        Quat::from_array(std::array::from_fn(|_| number()))
    }

    fn inertia(mut number: impl FnMut() -> f32) -> Mat3 {
        Mat3::from_cols_array(&std::array::from_fn(|_| number()))
    }
}

pub struct Values {
    random: fastrand::Rng,
    /// The share of numbers that are odd. With too many, every call would be refused.
    oddness: f32,
}

impl Values {
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self { oddness: [0.0, 0.01, 0.03, 0.1, 0.3][random.usize(..5)], random }
    }

    pub fn is_tame(&self) -> bool {
        self.oddness == 0.0
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.random.usize(..count)
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Ordinarily from 0.05 to 1. Quarters are common, so that things coincide and lie flush.
    pub fn size(&mut self) -> f32 {
        if self.random.f32() < self.oddness {
            return self.one_of(&ODD) * if self.one_in(8) { -1.0 } else { 1.0 };
        }
        if self.one_in(2) { self.one_of(&[0.25, 0.5, 1.0]) } else { 0.05 + 0.95 * self.random.f32() }
    }

    pub fn signed(&mut self) -> f32 {
        self.size() * self.one_of(&[-1.0, -1.0, 0.0, 1.0, 1.0])
    }

    pub fn tame_vector<D: Space>(&mut self) -> D::Vector {
        D::vector(|| 2.0 * self.random.f32() - 1.0)
    }

    pub fn vector<D: Space>(&mut self) -> D::Vector {
        D::vector(|| self.signed())
    }

    pub fn sizes<D: Space>(&mut self) -> D::Vector {
        D::vector(|| self.size())
    }

    pub fn angular<D: Space>(&mut self) -> D::Angular {
        D::angular(|| 10.0 * self.signed())
    }

    pub fn rotation<D: Space>(&mut self) -> D::Rotation {
        if self.one_in(2) { D::Rotation::default() } else { D::rotation(|| self.signed()) }
    }

    pub fn pose<D: Space>(&mut self) -> Pose<D> {
        Pose::new(self.vector::<D>(), self.rotation::<D>())
    }

    /// Mostly diagonal, which is mostly valid.
    pub fn inertia<D: Space>(&mut self) -> D::Inertia {
        let (is_diagonal, mut index) = (!self.one_in(8), 0..);
        D::inertia(|| if index.next().is_some_and(|index| index % 4 > 0) && is_diagonal { 0.0 } else { self.size() })
    }

    pub fn several<T>(&mut self, most: usize, mut each: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| each(self)).collect()
    }
}

#[track_caller]
pub fn assert_finite(what: &str, numbers: impl Debug) {
    let text = format!("{numbers:?}");
    assert!(!text.contains("NaN") && !text.contains("inf"), "{what} is not finite: {text}");
}
