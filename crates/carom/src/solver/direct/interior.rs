//! A predictor-corrector interior-point method (Mehrotra 1992), for when guessing goes in circles.
//!
//! It asks `p e = τ` of every one-sided row, and lets τ fall to zero. Friction is smoothed over slips
//! below `τ / limit`, and linearised in both its slip and its direction (Chan, Golub and Mulet 1999).
//! Its limits follow the loads of the round before.

use super::newton::{Attempt, Term};
use super::{Law, capped, length, length_scale};
use crate::math::{Dim, Real};
use crate::tuning::{MOST_ROUNDS, RIGIDITY};

impl Term {
    /// The changes of impulse and of error, with its give, that the last solve proposes.
    fn direction(&self, anchor: f64) -> [f64; 2] {
        let error = self.next_error + (self.next_impulse - anchor) / self.stiffness;
        [self.next_impulse - self.inner_impulse, error - self.inner_error]
    }
}

impl<D: Dim> Attempt<'_, D> {
    /// Says whether it reached the tolerance.
    pub fn interior_point(&mut self) -> bool {
        // Starting above the answer is safe: all the mass, moving at the speed of the worst error.
        let (speed, mut smoothing) = (self.best, 0.0);
        for (term, row) in self.newton.terms.iter_mut().zip(&*self.rows) {
            let error = speed / length_scale(row, self.extent);
            let impulse = error * term.stiffness / RIGIDITY;
            (term.inner_impulse, term.inner_error, term.share) = (row.impulse, term.error, 0.0);
            if matches!(row.law, Law::AtLeast) {
                (term.inner_impulse, term.inner_error) =
                    (row.impulse.at_least(0.0) + impulse, term.error.at_least(0.0) + error);
            }
            smoothing = impulse * error;
        }
        for round in 0..2 * MOST_ROUNDS {
            let gap = self.mean_product(0.0);
            smoothing = gap.at_least(0.1 * smoothing);
            self.smooth_friction(smoothing, round < MOST_ROUNDS);
            self.aim(|_| 0.0);
            self.factor();
            self.propose();
            if gap > 0.0 {
                let ratio = self.mean_product(self.longest_stride()) / gap;
                self.aim(|[impulse, error]| gap * ratio * ratio * ratio - impulse * error);
                self.propose();
            }
            let residual = self.residual(true);
            self.offer(residual);
            if residual <= self.tolerance || residual.is_infinite() {
                break;
            }
            // Just short of the boundary, where the next round would have no room.
            self.stride(0.99 * self.longest_stride());
        }
        self.newton.terms.iter_mut().for_each(|term| term.share = 0.0);
        self.best <= self.tolerance
    }

    fn one_sided(&self) -> impl Iterator<Item = (&Term, [f64; 2])> {
        let rows = self.newton.terms.iter().zip(&*self.rows).filter(|(_, row)| matches!(row.law, Law::AtLeast));
        rows.map(|(term, row)| (term, term.direction(row.anchor)))
    }

    /// The mean of `p e` after a stride toward the last proposal.
    fn mean_product(&self, stride: f64) -> f64 {
        let (sum, count) = self.one_sided().fold((0.0, 0.0), |(sum, count), (term, [impulse, error])| {
            let ahead = |now: f64, change: f64| if stride > 0.0 { now + stride * change } else { now };
            (sum + ahead(term.inner_impulse, impulse) * ahead(term.inner_error, error), count + 1.0)
        });
        sum * count.inverse_or_zero()
    }

    /// The greatest share of the way to the last proposal that keeps every p and e positive.
    fn longest_stride(&self) -> f64 {
        let overshoot = |(term, [impulse, error]): (&Term, [f64; 2])| {
            (-impulse / term.inner_impulse).at_least(-error / term.inner_error)
        };
        1.0 / self.one_sided().map(overshoot).fold(1.0, Real::at_least)
    }

    /// Linearises `p e = τ` at the interior point, where `product` gives τ from the last direction.
    fn aim(&mut self, product: impl Fn([f64; 2]) -> f64) {
        for (term, row) in self.newton.terms.iter_mut().zip(&*self.rows) {
            match row.law {
                Law::AtLeast => {
                    let (impulse, error) = (term.inner_impulse, term.inner_error);
                    let share = 1.0 / (error + impulse / term.stiffness);
                    term.offset =
                        share * (product(term.direction(row.anchor)) + impulse * (error + row.anchor / term.stiffness));
                    term.weight = share * impulse;
                }
                Law::Equal => term.offset = row.anchor,
                _ => {}
            }
        }
    }

    /// Linearises `p = −limit e / max(|e|, ε)`.
    fn smooth_friction(&mut self, smoothing: f64, follows_loads: bool) {
        let terms = &mut self.newton.terms[..];
        for (index, row) in self.rows.iter().enumerate() {
            let Law::Friction(limit) = &row.law else { continue };
            if follows_loads {
                terms[index].limit = limit.of(|load| terms[load].inner_impulse);
            }
            let (count, greatest) = (1 + usize::from(limit.is_round), terms[index].limit);
            let pair = |of: &dyn Fn(usize) -> f64| [of(index), if count > 1 { of(index + 1) } else { 0.0 }];
            let slip = pair(&|row| terms[row].inner_error - self.rows[row].anchor / terms[row].stiffness);
            let (share, speed) = (capped(pair(&|row| terms[row].share), 1.0), length(slip));
            let least = (smoothing * greatest.inverse_or_zero()).at_least(greatest / terms[index].stiffness);
            let (weight, errors) =
                (greatest * speed.at_least(least).inverse_or_zero(), pair(&|row| terms[row].inner_error));
            let bend = if speed > least { weight / speed } else { 0.0 };
            for (axis, term) in terms[index..index + count].iter_mut().enumerate() {
                term.weight = weight + bend * share[axis] * slip[axis];
                term.cross = 0.5 * bend * (share[0] * slip[1] + share[1] * slip[0]);
                term.offset = -weight * slip[axis] + term.weight * errors[axis] + term.cross * errors[1 - axis];
                term.share = share[axis];
                term.limit = greatest;
            }
        }
    }

    fn stride(&mut self, stride: f64) {
        for (term, row) in self.newton.terms.iter_mut().zip(&*self.rows) {
            if matches!(row.law, Law::AtLeast) {
                let [impulse, error] = term.direction(row.anchor);
                term.inner_impulse += stride * impulse;
                term.inner_error += stride * error;
            } else {
                term.share += stride * (term.next_impulse * term.limit.inverse_or_zero() - term.share);
                term.inner_error += stride * (term.next_error - term.inner_error);
            }
        }
    }
}
