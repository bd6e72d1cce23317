//! Rotational inertia and its inverse.

use std::ops::{Add, Mul};

use super::{Array, Real, Rotation, Space, Spin, Vector};

/// Row and column of each stored entry: the diagonal comes first.
const ENTRIES: [(usize, usize); 6] = [(0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2)];
/// Where the entry of each row and column is stored.
const SLOTS: [[usize; 3]; 3] = [[0, 3, 4], [3, 1, 5], [4, 5, 2]];

/// A symmetric matrix over the axes of turning: a single number in 2D.
#[derive(Clone, Copy)]
pub struct Inertia<D: Space, T: Real = f64>(pub D::Symmetric<T>);

impl<D: Space, T: Real> Inertia<D, T> {
    #[inline(always)]
    pub fn build(mut entry: impl FnMut(usize, usize) -> T) -> Self {
        Self(Array::build(
            #[inline(always)]
            |slot| entry(ENTRIES[slot].0, ENTRIES[slot].1),
        ))
    }

    #[inline(always)]
    pub fn entry(&self, row: usize, column: usize) -> T {
        self.0[SLOTS[row][column]]
    }

    #[inline(always)]
    pub fn apply(&self, spin: Spin<D, T>) -> Spin<D, T> {
        Spin::build(
            #[inline(always)]
            |row| {
                Spin::<D, T>::build(
                    #[inline(always)]
                    |column| self.entry(row, column),
                )
                .dot(spin)
            },
        )
    }

    /// The inverse, or zero if the matrix is not positive.
    #[inline(always)]
    pub fn inverse(&self) -> Self {
        if D::IS_2D {
            let inverse = self.0[0].inverse_or_zero();
            return Self::build(
                #[inline(always)]
                |_, _| inverse,
            );
        }
        let cofactors = Self::build(
            #[inline(always)]
            |row, column| {
                let [r1, r2, c1, c2] = [(row + 1) % 3, (row + 2) % 3, (column + 1) % 3, (column + 2) % 3];
                self.entry(r1, c1) * self.entry(r2, c2) - self.entry(r1, c2) * self.entry(r2, c1)
            },
        );
        let determinant = self.0[0] * cofactors.0[0] + self.0[3] * cofactors.0[3] + self.0[4] * cofactors.0[4];
        cofactors * determinant.inverse_or_zero()
    }
}

impl<D: Space> Inertia<D> {
    pub fn diagonal(moments: Spin<D>) -> Self {
        Self::build(|row, column| if row == column { moments[row] } else { 0.0 })
    }

    pub fn zero() -> Self {
        Self::diagonal(Spin::zero())
    }

    /// The mean of its moments about all axes.
    pub fn mean_moment(&self) -> f64 {
        (0..Spin::<D>::LEN).map(|axis| self.0[axis]).sum::<f64>() / Spin::<D>::LEN as f64
    }

    /// The inverse among the axes on which `free` is one, and zero on those where it is zero.
    #[inline]
    pub fn inverse_within(&self, free: Spin<D>) -> Self {
        let both_free = |row: usize, column: usize| free[row] * free[column];
        let diagonal = |axis: usize| if free[axis] > 0.0 { self.0[axis] } else { 1.0 };
        let inverse =
            Self::build(
                |row, column| {
                    if row == column { diagonal(row) } else { self.entry(row, column) * both_free(row, column) }
                },
            )
            .inverse();
        Self::build(|row, column| inverse.entry(row, column) * both_free(row, column))
    }

    /// How many times as great it is as the inertia with this `inverse`, across an arm.
    pub fn mean_ratio(&self, inverse: &Self) -> f64 {
        let products = self.0.as_ref().iter().zip(inverse.0.as_ref()).enumerate();
        let trace: f64 =
            products.map(|(slot, (own, other))| own * other * if slot < Spin::<D>::LEN { 1.0 } else { 2.0 }).sum();
        trace / (D::AXES - 1) as f64
    }

    /// The inertia of a unit mass at `point`.
    pub fn of_point(point: Vector<D>) -> Self {
        Self::build(|row, column| match (D::IS_2D, row == column) {
            (true, _) => point.squared(),
            (false, true) => point.squared() - point[row] * point[row],
            (false, false) => -point[row] * point[column],
        })
    }

    #[inline]
    pub fn rotated(&self, rotation: Rotation<D>) -> Self {
        if D::IS_2D {
            return *self;
        }
        let rows = rotation.inverse().axes();
        let applied: [Spin<D>; 3] = Array::build(|row| self.apply(rows[row].as_spin()));
        Self::build(|row, column| applied[row].dot(rows[column].as_spin()))
    }

    /// Whether it is the same about every axis, to within `tolerance` of its size.
    pub fn is_round(&self, tolerance: f64) -> bool {
        let round = Self::diagonal(Spin::splat(self.0[0]));
        let mut entries = self.0.as_ref().iter().zip(round.0.as_ref());
        entries.all(|(entry, ideal)| (entry - ideal).abs() <= tolerance * self.0[0])
    }

    /// Whether it resists turning about every axis (Sylvester's criterion).
    pub fn is_positive(&self) -> bool {
        self.0[0] > 0.0 && (D::IS_2D || self.0[0] * self.0[1] > self.0[3] * self.0[3]) && self.inverse().0[0] > 0.0
    }
}

impl<D: Space, T: Real> Add for Inertia<D, T> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(Array::build(
            #[inline(always)]
            |slot| self.0[slot] + other.0[slot],
        ))
    }
}

impl<D: Space, T: Real> Mul<T> for Inertia<D, T> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self(Array::build(
            #[inline(always)]
            |slot| self.0[slot] * factor,
        ))
    }
}
