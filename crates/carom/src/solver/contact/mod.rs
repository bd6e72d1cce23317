//! The contact constraint, for eight contacts at once.
//!
//! Each point pushes along the normal. Friction acts once for the whole contact, at its centre of
//! pressure, within a round cone; in 3D a torque about the normal goes with it. Rolling resistance
//! is one more torque, across the normal.

mod outcome;

use std::f64::consts::TAU;

use super::graph::Batch;
use super::spring::Spring;
use crate::contacts::{ABSENT, Contact};
use crate::math::wide::{LANES, Quad, Wide};
use crate::math::{Array, Inertia, InverseMass, Space, Spin, Twist, Vector};
use crate::tuning::{
    CONTACT_DAMPING, CONTACT_FREQUENCY, FIXED_STIFFENING, FRICTION_RELAXATION, GUARD, NOISE, RECYCLE, SHALLOW, SUBSTEPS,
};

pub struct Softness {
    free: Spring,
    anchored: Spring,
    per_substep: f32,
    /// Impulses are for half a substep.
    half_substep: f32,
    /// Sag for each unit of velocity that an impulse gives, were there the fewest substeps.
    sag_per_speed: f32,
}

impl Softness {
    pub fn new(substep: f64, substeps: usize) -> Self {
        let frequency = TAU * CONTACT_FREQUENCY * SUBSTEPS as f64 / (substep * substeps as f64);
        Self {
            free: Spring::new(CONTACT_FREQUENCY, CONTACT_DAMPING, substep),
            anchored: Spring::new(CONTACT_FREQUENCY * FIXED_STIFFENING, CONTACT_DAMPING, substep),
            per_substep: (1.0 / substep) as f32,
            half_substep: (0.5 * substep) as f32,
            sag_per_speed: (1.0 / (substep * frequency * frequency)) as f32,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Point<D: Space, W: Wide> {
    /// Each arm crossed with the normal. It is zero on a ball, so spin cannot sink one.
    levers: [Spin<D, W>; 2],
    mass: W,
    first_gap: W,
    gap: W,
    impulse: W,
    /// The distance from the centre of friction.
    spread: W,
}

impl<D: Space, W: Wide> Point<D, W> {
    pub fn blank(zero: W) -> Self {
        Self { levers: [Spin::splat(zero); 2], mass: zero, first_gap: zero, gap: zero, impulse: zero, spread: zero }
    }

    /// How much the bodies' turning opens the gap.
    #[inline(always)]
    fn opening(&self, [a, b]: &[Twist<D, W>; 2]) -> W {
        self.levers[1].dot(b.angular) - self.levers[0].dot(a.angular)
    }
}

/// What a solve changes comes last, so that the rest stays clean in the cache.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct BatchHeader<D: Space, W: Wide> {
    responses: [InverseMass<D, W>; 2],
    normal: Vector<D, W>,
    /// Negative in lanes whose first body is not dynamic.
    signed_size: W,
    friction: W,
    /// To the centre of friction.
    arms: [Vector<D, W>; 2],
    sliding_mass: W,
    twisting_mass: W,
    twisting: W,
    sliding: Vector<D, W>,
    total_impulse: W,
}

/// What a batch has as well, if its pairs have extras or are carried.
#[derive(Clone, Copy)]
pub struct Extras<D: Space, W: Wide> {
    /// The surfaces' own relative velocity.
    surface: Vector<D, W>,
    /// The greatest torques for each unit of load.
    spin_limit: W,
    rolling_limit: W,
    rolling_mass: W,
    rolling: Spin<D, W>,
    /// The rate at which turning changes the relative velocity, and the time since the step began.
    carry: Vector<D, W>,
    time: W,
}

impl<D: Space, W: Wide> Extras<D, W> {
    pub fn blank(zero: W) -> Self {
        let (none, rolling) = (Vector::splat(zero), Spin::splat(zero));
        Self {
            surface: none,
            spin_limit: zero,
            rolling_limit: zero,
            rolling_mass: zero,
            rolling,
            carry: none,
            time: zero,
        }
    }
}

#[inline(always)]
fn gather<'a, D: Space, W: Wide>(
    zero: W,
    contacts: [&'a Contact<D>; LANES],
    quad: impl Fn(&'a Contact<D>) -> &'a Quad,
) -> (Vector<D, W>, W) {
    let columns = zero.gather(std::array::from_fn(|lane| quad(contacts[lane])));
    (Vector::of(columns), columns[3])
}

impl<D: Space, W: Wide> BatchHeader<D, W> {
    pub fn blank(zero: W) -> Self {
        let none = Vector::splat(zero);
        Self {
            responses: [InverseMass { linear: none, angular: Inertia::build(|_, _| zero) }; 2],
            normal: none,
            signed_size: zero,
            total_impulse: zero,
            friction: zero,
            arms: [none; 2],
            sliding_mass: zero,
            sliding: none,
            twisting_mass: zero,
            twisting: zero,
        }
    }

    #[inline(always)]
    pub fn prepare(
        &mut self,
        points: &mut [Point<D, W>],
        extras: Option<&mut Extras<D, W>>,
        batch: &Batch,
        contacts: [&Contact<D>; LANES],
        responses: [InverseMass<D, W>; 2],
        softness: &Softness,
    ) {
        let zero = self.friction.constant(0.0);
        let half_substep = zero.constant(softness.half_substep);
        let (normal, friction) = gather(zero, contacts, |contact| &contact.normal_and_friction);
        let (sliding, twisting) = gather(zero, contacts, |contact| &contact.sliding_and_twisting);
        let signed_size = zero.load(&batch.signed_sizes);
        let [a, b] = &responses;
        let along_normal = (a.linear + b.linear).times(normal).dot(normal);
        let least_mobility = InverseMass::whole_mobility([a, b], signed_size) * zero.constant(NOISE as f32);

        let mut arms: D::Points<[Vector<D, W>; 2]> = Array::build(|_| [normal; 2]);
        let (mut least_gap, mut total) = (zero.constant(ABSENT), zero);
        for (index, (point, arms)) in points.iter_mut().zip(arms.as_mut()).enumerate() {
            let (arm_a, gap) = gather(zero, contacts, |contact| &contact.points[index].arm_a_and_gap);
            let (arm_b, load) = gather(zero, contacts, |contact| &contact.points[index].arm_b_and_load);
            let levers = [arm_a.cross(normal), arm_b.cross(normal)];
            let mobility =
                along_normal + a.angular.apply(levers[0]).dot(levers[0]) + b.angular.apply(levers[1]).dot(levers[1]);
            let mass = gap.below(
                zero.constant(0.5 * ABSENT),
                least_mobility.below(mobility, zero.constant(1.0) / mobility, zero),
                zero,
            );
            *point = Point {
                levers,
                mass,
                first_gap: gap,
                gap,
                impulse: zero.below(mass, load * half_substep, zero),
                spread: zero,
            };
            (*arms, least_gap, total) = ([arm_a, arm_b], least_gap.at_most(gap), total + point.impulse);
        }

        let mut centre = arms[0];
        if points.len() > 1 {
            let per_total = total.inverse_or_zero();
            let per_gap = zero.constant(RECYCLE as f32 / GUARD as f32) / signed_size.at_least(-signed_size);
            let (mut sum, mut weights) = ([Vector::splat(zero); 2], zero);
            for (point, arms) in points.iter().zip(arms.as_ref()) {
                let nearness = (zero.constant(RECYCLE as f32) - (point.gap - least_gap) * per_gap).at_least(zero);
                let weight = point.impulse * per_total + nearness;
                (sum, weights) = ([sum[0] + arms[0] * weight, sum[1] + arms[1] * weight], weights + weight);
            }
            let per_weight = weights.inverse_or_zero();
            centre = [sum[0] * per_weight, sum[1] * per_weight];
            if !D::IS_2D {
                for (point, arms) in points.iter_mut().zip(arms.as_ref()) {
                    point.spread = (arms[1] - centre[1]).length();
                }
            }
        }
        let twists = !D::IS_2D && (points.len() > 1 || extras.is_some());
        if let Some(extras) = extras {
            let quads = |quad: fn(&Contact<D>) -> &Quad| contacts.map(quad);
            let surface = zero.gather(quads(|contact| &contact.surface_and_spin_limit));
            let rolling = zero.gather(quads(|contact| &contact.rolling_and_limit));
            *extras = Extras {
                surface: Vector::of(surface),
                spin_limit: surface[3],
                rolling_limit: rolling[3],
                rolling_mass: InverseMass::rolling_mass([a, b], normal),
                rolling: Vector::<D, W>::of(rolling).as_spin().across(normal) * half_substep,
                carry: Vector::of(zero.gather(quads(|contact| &contact.carry))),
                time: zero,
            };
        }
        let relaxation = signed_size.below(zero, zero.constant(1.0), zero.constant(FRICTION_RELAXATION));
        *self = Self {
            normal,
            signed_size,
            total_impulse: zero,
            friction,
            arms: centre,
            sliding_mass: InverseMass::sliding_mass([a, b], centre, normal) * relaxation,
            sliding: sliding.across(normal) * half_substep,
            twisting_mass: if twists { InverseMass::twisting_mass([a, b], normal) } else { zero },
            twisting: if twists { twisting * half_substep } else { zero },
            responses,
        };
    }

    /// Applies an impulse to `b`, and its opposite to `a`. Each has its own moment.
    #[inline(always)]
    fn apply(&self, twists: &mut [Twist<D, W>; 2], impulse: Vector<D, W>, moments: [Spin<D, W>; 2]) {
        twists[0] = twists[0] - self.responses[0].to(impulse, moments[0]);
        twists[1] += self.responses[1].to(impulse, moments[1]);
    }

    #[inline(always)]
    pub fn warm_start(&self, points: &[Point<D, W>], extras: Option<&Extras<D, W>>, kicks: &mut [Twist<D, W>; 2]) {
        let mut impulse = self.sliding;
        let mut moments = [self.arms[0].cross(impulse), self.arms[1].cross(impulse)];
        if !D::IS_2D {
            let torque = self.normal.as_spin() * self.twisting;
            moments = [moments[0] + torque, moments[1] + torque];
        }
        if let Some(extras) = extras {
            moments = [moments[0] + extras.rolling, moments[1] + extras.rolling];
        }
        for point in points {
            impulse += self.normal * point.impulse;
            moments = [moments[0] + point.levers[0] * point.impulse, moments[1] + point.levers[1] * point.impulse];
        }
        self.apply(kicks, impulse, moments);
    }

    /// To first order in the turn, which agrees exactly with what the velocities are solved for.
    #[inline(always)]
    pub fn track_gaps(
        &self,
        points: &mut [Point<D, W>],
        extras: Option<&Extras<D, W>>,
        shifts: &[Twist<D, W>; 2],
        softness: &Softness,
    ) {
        let mut opened = self.normal.dot(shifts[1].linear - shifts[0].linear);
        if let Some(extras) = extras {
            let time = extras.time + opened.constant(softness.half_substep);
            opened = opened + self.normal.dot(extras.carry) * (time * time * opened.constant(0.5));
        }
        for point in points {
            point.gap = point.first_gap + (opened + point.opening(shifts));
        }
    }

    #[inline(always)]
    pub fn solve<const PUSH: bool>(
        &mut self,
        points: &mut [Point<D, W>],
        mut extras: Option<&mut Extras<D, W>>,
        velocities: &mut [Twist<D, W>; 2],
        softness: &Softness,
    ) {
        let (zero, normal) = (self.friction.constant(0.0), self.normal);
        let by_anchor = |anchored: f32, free: f32| (zero.constant(anchored), zero.constant(free));
        let (rates, gives) = (
            by_anchor(softness.anchored.rate, softness.free.rate),
            by_anchor(softness.anchored.give, softness.free.give),
        );
        let (rate, give) =
            (self.signed_size.below(zero, rates.0, rates.1), self.signed_size.below(zero, gives.0, gives.1));
        let fastest_push = self.signed_size.at_least(-self.signed_size) * rate * zero.constant(SHALLOW as f32);

        let [a, b] = &self.responses;
        let (recoil_a, recoil_b) = (a.linear.times(normal), b.linear.times(normal));
        let mobility = (recoil_a + recoil_b).dot(normal);
        let mut opening = normal.dot(velocities[1].linear - velocities[0].linear);
        if let Some(extras) = &mut extras {
            // Each solve is for half a substep later than the one before.
            extras.time = extras.time + zero.constant(softness.half_substep);
            opening = opening + normal.dot(extras.carry) * extras.time;
        }
        let (mut change, mut load, mut twisting_limit) = (zero, zero, zero);
        for point in points.iter_mut() {
            // An open gap may close within the substep, and no faster.
            let allowance = point.gap.at_least(zero) * zero.constant(softness.per_substep);
            let speed = opening + point.opening(velocities);
            let impulse = if PUSH {
                let give = zero.below(point.gap, zero, give);
                let firm_mass = point.mass - point.mass * give;
                // What the overlap pushes with, beyond the load that it bears.
                let surplus = (-point.gap).at_least(zero) * rate * firm_mass - point.impulse * give;
                (point.impulse - firm_mass * (speed + allowance) + surplus.at_most(point.mass * fastest_push))
                    .at_least(zero)
            } else {
                // It may take back what the push gave, so that overlap is removed and no speed stays.
                (point.impulse - point.mass * (speed + allowance)).at_least(point.first_gap.below(
                    zero,
                    -point.impulse,
                    zero,
                ))
            };
            let added = impulse - std::mem::replace(&mut point.impulse, impulse);
            velocities[0].angular -= a.angular.apply(point.levers[0]) * added;
            velocities[1].angular += b.angular.apply(point.levers[1]) * added;
            (opening, change, load) = (opening + mobility * added, change + added, load + impulse);
            if !D::IS_2D {
                twisting_limit = twisting_limit + impulse * point.spread;
            }
        }
        velocities[0].linear -= recoil_a * change;
        velocities[1].linear += recoil_b * change;
        self.total_impulse = self.total_impulse + load;

        let (load, mut twisting_limit) = (load.at_least(zero), twisting_limit.at_least(zero) * self.friction);
        if let Some(extras) = &mut extras {
            let speed = (velocities[1].angular - velocities[0].angular).across(normal);
            let rolling = (extras.rolling - speed * extras.rolling_mass).capped(load * extras.rolling_limit);
            let added = rolling - std::mem::replace(&mut extras.rolling, rolling);
            velocities[0].angular -= a.angular.apply(added);
            velocities[1].angular += b.angular.apply(added);
            twisting_limit = twisting_limit + load * extras.spin_limit;
        }
        if !D::IS_2D && (points.len() > 1 || extras.is_some()) {
            let (axis, limit) = (normal.as_spin(), twisting_limit);
            let speed = axis.dot(velocities[1].angular - velocities[0].angular);
            let twisting = (self.twisting - self.twisting_mass * speed).at_most(limit).at_least(-limit);
            let added = twisting - std::mem::replace(&mut self.twisting, twisting);
            velocities[0].angular -= a.angular.apply(axis) * added;
            velocities[1].angular += b.angular.apply(axis) * added;
        }

        let mut slip = velocities[1].at(self.arms[1]) - velocities[0].at(self.arms[0]);
        if let Some(extras) = &extras {
            slip += extras.surface + extras.carry * extras.time;
        }
        let sliding = (self.sliding - slip * self.sliding_mass).within_cone(normal, load * self.friction);
        let added = sliding - std::mem::replace(&mut self.sliding, sliding);
        self.apply(velocities, added, [self.arms[0].cross(added), self.arms[1].cross(added)]);
    }
}
