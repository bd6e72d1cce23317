//! Takes back energy that a solve has made from nothing.
//!
//! Both solvers stop after bounded work, so neither can be sure of adding none. Each measures what an
//! island gained beyond the work of forces, motors and kinematic bodies, and brings any excess here.

use crate::math::{Dim, Inertia, Real, Spin, Twist, Vector};
use crate::tuning::{NOISE, SHALLOW};

/// One body at the end of a solve.
pub struct Outcome<D: Dim> {
    pub mass: f64,
    /// In world axes.
    pub inertia: Inertia<D>,
    pub position: Vector<D>,
    pub velocity: Twist<D>,
    /// The energy that constraints gave it.
    pub gain: f64,
    /// The share of its motion that is left to it.
    pub kept: f64,
}

impl<D: Dim> Outcome<D> {
    fn energy(&self, velocity: Twist<D>) -> f64 {
        0.5 * (self.mass * velocity.linear.squared() + self.inertia.apply(velocity.angular).dot(velocity.angular))
    }
}

/// The work that something with no limit of force has done on an island.
#[derive(Clone, Copy, Default)]
pub struct Imposed {
    work: f64,
    speed: f64,
    mass: f64,
    momentum: f64,
}

impl Imposed {
    /// Counts work that was done at this speed.
    pub fn add(&mut self, work: f64, speed: f64) {
        self.work += work;
        self.speed = self.speed.at_least(speed);
    }

    /// Counts one of the island's bodies, with the speed that it would have had anyway.
    pub fn weigh(&mut self, mass: f64, speed: f64) {
        self.mass += mass;
        self.momentum += mass * speed;
    }

    /// A solve that has blown up would excuse itself by its own forces. But a drive can add only some ten
    /// times its own speed s to an island at once, which takes `10 s Σ m (v + s)`.
    pub fn allowed(&self) -> f64 {
        self.work.at_most(self.speed * (self.momentum + self.mass * self.speed) / SHALLOW)
    }
}

/// Slows an island's bodies until `excess` is gone, or all that they gained.
pub fn remove_energy<D: Dim>(bodies: &mut [Outcome<D>], excess: f64, is_anchored: bool) {
    // Rounded up, so that nothing is left of a gain that dwarfs what a body had.
    let left = |removed: f64, energy: f64| match removed < energy * (1.0 - NOISE) {
        true => (1.0 - removed / energy).sqrt(),
        false => 0.0,
    };
    if is_anchored {
        // Only those that gained pay, so that a bystander on a large island keeps its speed.
        let share = excess * bodies.iter().map(|body| body.gain.at_least(0.0)).sum::<f64>().inverse_or_zero();
        for body in bodies.iter_mut().filter(|body| body.gain > 0.0) {
            body.kept = left(share * body.gain, body.energy(body.velocity));
            body.velocity = body.velocity * body.kept;
        }
        return;
    }
    // A free island keeps its momenta, so only its motion beside that of one rigid body is slowed.
    let (centre, common) = common_motion(bodies);
    let carried = |body: &Outcome<D>| Twist { linear: common.at(body.position - centre), angular: common.angular };
    let inner: f64 = bodies.iter().map(|body| body.energy(body.velocity - carried(body))).sum();
    // A joint that is far open pulls at two places, which can spin the whole. That goes next.
    let gliding = Twist { angular: Spin::zero(), ..common };
    let whirl: f64 = bodies.iter().map(|body| body.energy(carried(body) - gliding)).sum();
    let (kept, kept_whirl) = (left(excess, inner), left((excess - inner).at_least(0.0), whirl));
    for body in bodies {
        body.kept = kept;
        body.velocity = gliding + (carried(body) - gliding) * kept_whirl + (body.velocity - carried(body)) * kept;
    }
}

/// The centre of mass, and the rigid motion that has the bodies' linear and angular momentum.
fn common_motion<D: Dim>(bodies: &[Outcome<D>]) -> (Vector<D>, Twist<D>) {
    let per_mass = bodies.iter().map(|body| body.mass).sum::<f64>().inverse_or_zero();
    let mean = |of: fn(&Outcome<D>) -> Vector<D>| {
        bodies.iter().fold(Vector::zero(), |sum, body| sum + of(body) * (body.mass * per_mass))
    };
    let (centre, linear) = (mean(|body| body.position), mean(|body| body.velocity.linear));
    let (mut inertia, mut momentum) = (Inertia::zero(), Spin::zero());
    for body in bodies {
        let arm = body.position - centre;
        inertia = inertia + body.inertia + Inertia::of_point(arm) * body.mass;
        momentum += body.inertia.apply(body.velocity.angular) + arm.cross(body.velocity.linear - linear) * body.mass;
    }
    (centre, Twist { linear, angular: inertia.inverse().apply(momentum) })
}
