//! Looks at a pair, without the right to change anything.

use super::{Arena, Coupling, Fixture, Gauge, Overrides, Pair, Rigid, State};
use crate::collision::{BroadPhase, Couple, Hint, Manifold, Path, Touch};
use crate::dim::Dim;
use crate::math::{Real, Vector};

#[derive(Clone, Copy)]
pub struct View<'a, D: Dim> {
    pub bodies: &'a Arena<Rigid<D>>,
    pub gauges: &'a [Gauge],
    pub colliders: &'a Arena<Fixture<D>>,
    pub joints: &'a Arena<Coupling<D>>,
    pub broad_phase: &'a BroadPhase<D>,
    pub overrides: &'a Overrides,
    pub dt: f64,
}

/// A pair that is near, at one instant.
pub struct Sight<D: Dim> {
    /// In world axes, about the first body's centre of mass.
    pub manifold: Manifold<D>,
    /// From the first centre of mass to the second.
    apart: Vector<D>,
    pub gap: f64,
    /// Which collider, if either, has a flat side under the other's ball.
    pub flat_side: Option<u8>,
}

impl<D: Dim> Sight<D> {
    #[inline]
    pub fn arms(&self, touch: &Touch<D>) -> [Vector<D>; 2] {
        touch.arms(self.manifold.normal, self.apart)
    }
}

impl<D: Dim> State<D> {
    #[inline]
    pub fn view(&self) -> View<'_, D> {
        View {
            bodies: &self.bodies,
            gauges: &self.gauges,
            colliders: &self.colliders,
            joints: &self.joints,
            broad_phase: &self.broad_phase,
            overrides: &self.overrides,
            dt: self.dt,
        }
    }
}

impl<'a, D: Dim> View<'a, D> {
    #[inline]
    pub fn gauges(&self, pair: &Pair) -> [&'a Gauge; 2] {
        [&self.gauges[pair.bodies[0] as usize], &self.gauges[pair.bodies[1] as usize]]
    }

    #[inline]
    pub fn bodies(&self, pair: &Pair) -> [&'a Rigid<D>; 2] {
        [&self.bodies[pair.bodies[0]], &self.bodies[pair.bodies[1]]]
    }

    #[inline]
    pub fn colliders(&self, pair: &Pair) -> [&'a Fixture<D>; 2] {
        [&self.colliders[pair.colliders[0]], &self.colliders[pair.colliders[1]]]
    }

    /// How far a body is likely to turn in this step, by its spin or by a motor.
    #[inline]
    pub fn likely_turn(&self, body: &Rigid<D>) -> f64 {
        let by_motors = body.joints.iter().map(|&joint| self.joints[joint].motor_turn(self.dt));
        by_motors.fold(body.path.turning(self.dt), Real::at_least)
    }

    /// Asks for what a look at the pair will read.
    #[inline(always)]
    pub fn prefetch(&self, pair: &Pair) {
        self.bodies(pair).into_iter().for_each(Rigid::prefetch_path);
        if !pair.is_two_balls() {
            self.colliders(pair).into_iter().for_each(Fixture::prefetch);
        }
    }

    /// The shift of the second body that hides the seams of level geometry from this pair.
    #[inline]
    pub fn lift(&self, pair: &Pair) -> Vector<D> {
        if pair.anchored && !pair.unlifted { self.bodies[pair.bodies[1]].lift } else { Vector::zero() }
    }

    /// Calls `look` with the pair's colliders on the given paths.
    #[inline]
    pub fn with_couple<R>(
        &self,
        pair: &Pair,
        paths: [&Path<D>; 2],
        lift: Vector<D>,
        look: impl FnOnce(&Couple<'_, D>) -> R,
    ) -> R {
        let [a, b] = self.colliders(pair);
        let (mut facet, mut unused) = (None, None);
        look(&Couple {
            a: a.on(paths[0], pair.proxy, &mut facet),
            b: b.on(paths[1], pair.colliders[1], &mut unused),
            lift,
            size: pair.size.into(),
            hint: pair.hint,
        })
    }

    /// The pair's points nearer than `spare` beyond `horizon`, or its gap if that is past `near`. Past
    /// `horizon` it may be an underestimate.
    #[inline(always)]
    pub fn sight(
        &self,
        pair: &Pair,
        time: f64,
        lift: Vector<D>,
        [near, horizon, spare]: [f64; 3],
        hint: &mut Hint,
    ) -> Result<Sight<D>, f64> {
        let [a, b] = self.bodies(pair);
        if !pair.is_two_balls() {
            return self.with_couple(pair, [&a.path, &b.path], lift, |couple| {
                let glimpse = couple.at(time, horizon, hint);
                let (apart, gap) = (glimpse.apart, glimpse.gap);
                if gap > near {
                    Err(gap)
                } else {
                    Ok(Sight {
                        manifold: glimpse.manifold(horizon + spare),
                        apart,
                        gap,
                        flat_side: glimpse.flat_side(),
                    })
                }
            });
        }
        let (apart, [radius_a, radius_b]) =
            (b.path.position_at(time) + lift - a.path.position_at(time), pair.balls.map(f64::from));
        let distance = apart.length();
        let gap = distance - (radius_a + radius_b);
        if gap > near {
            return Err(gap);
        }
        let normal = if distance > 0.0 { apart * (1.0 / distance) } else { Vector::axis(1) };
        Ok(Sight {
            manifold: Manifold::single(normal, Touch { point: normal * radius_a, gap }),
            apart,
            gap,
            flat_side: None,
        })
    }
}
