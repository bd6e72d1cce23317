//! The joint constraint, for eight joints of one layout at once.

use super::spring::Spring;
use crate::joints::{self, Layout, Pace, Row, Stance, Wrench};
use crate::math::wide::{LANES, Wide};
use crate::math::{Array, Inertia, Real, Response, Rotation, Space, Spin, Twist, Vector};
use crate::state::Coupling;
use crate::tuning::{CLOSING, JOINT_DAMPING, JOINT_FREQUENCY, JOINT_GAP, SUBSTEPS, TORN};

/// The share of its strain that a joint remembers in the next step. A chain that goes slack for a
/// moment must keep its substeps, or each jerk would add energy.
const STRAIN_MEMORY: f32 = 0.98;
/// Half the square of the greatest phase by which tension may swing a body in a substep. At 2 the
/// swing grows without bound.
const STABLE_TENSION: f32 = 0.5;
/// At this turn in a substep, in radians, the chord is no longer a small correction, and is dropped.
const CHORD_TURN: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Timing {
    spring: Spring,
    substep: f32,
    substeps: f32,
}

impl Timing {
    pub fn new(substep: f64, substeps: usize) -> Self {
        Self {
            spring: Spring::new(JOINT_FREQUENCY, JOINT_DAMPING, substep),
            substep: substep as f32,
            substeps: substeps as f32,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Head<D: Space, W: Wide> {
    layout: Layout,
    responses: [Response<D, W>; 2],
    /// As the step began.
    stance: Stance<D, W>,
    twist_axis: Spin<D, W>,
    /// The greatest impulse that is carried from one solve to the next.
    most_tension: W,
    /// The latest stance's.
    arm: Vector<D, W>,
    angle: W,
    total: Twist<D, W>,
}

#[inline(always)]
fn lanes<W: Wide>(zero: W, value: impl Fn(usize) -> f64) -> W {
    let mut floats = [0.0; LANES];
    for (lane, float) in floats.iter_mut().enumerate() {
        *float = value(lane) as f32;
    }
    zero.load(&floats)
}

impl<D: Space, W: Wide> Head<D, W> {
    pub fn blank(zero: W) -> Self {
        let (none, still) = (Vector::splat(zero), Spin::splat(zero));
        Self {
            layout: Layout::new(joints::JointKind::Weld),
            responses: [Response { linear: none, angular: Inertia::build(|_, _| zero) }; 2],
            stance: Stance { arms: [none; 2], apart: none, frames: [Rotation(Array::build(|_| zero)); 2], angle: zero },
            twist_axis: still,
            most_tension: zero,
            arm: none,
            angle: zero,
            total: Twist { linear: none, angular: still },
        }
    }

    /// Loads the joints, and adds their last impulses to `kicks`.
    #[inline(always)]
    pub fn prepare(
        &mut self,
        rows: &mut [Row<D, W>],
        joints: [&Coupling<D>; LANES],
        (stances, sizes): (&[Stance<D>; LANES], [f64; LANES]),
        responses: [Response<D, W>; 2],
        kicks: &mut [Twist<D, W>; 2],
        timing: &Timing,
    ) {
        let zero = self.angle.constant(0.0);
        let stance = &mut self.stance;
        for axis in 0..D::AXES {
            stance.apart[axis] = lanes(zero, |lane| stances[lane].apart[axis]);
        }
        for side in 0..2 {
            for axis in 0..D::AXES {
                stance.arms[side][axis] = lanes(zero, |lane| stances[lane].arms[side][axis]);
            }
            for part in 0..=Spin::<D>::LEN {
                stance.frames[side].0[part] = lanes(zero, |lane| stances[lane].frames[side].0[part]);
            }
        }
        stance.angle = lanes(zero, |lane| stances[lane].angle);
        (self.layout, self.responses, self.twist_axis) = (joints[0].layout, responses, stance.twist_axis());
        self.arm = self.stance.arms[1];
        self.total = Twist { linear: Vector::splat(zero), angular: Spin::splat(zero) };

        let half_substep = zero.constant(0.5 * timing.substep);
        for (index, row) in rows.iter_mut().enumerate() {
            let settings: [_; LANES] = std::array::from_fn(|lane| {
                joints[lane]
                    .settings(index, sizes[lane] + CLOSING * stances[lane].apart.length())
                    .map(|setting| setting as f32)
            });
            [row.goal, row.stiffness, row.damping, row.most] = zero.gather(settings.each_ref());
            row.impulse = lanes(zero, |lane| joints[lane].forces[index].into()) * half_substep;
            row.lead = lanes(zero, |lane| joints[lane].curves[index].into()) * half_substep;
        }
        joints::refresh(rows, self.layout, &self.stance, &self.responses);
        let mut whip = zero;
        for (arm, response) in
            [self.stance.arms[0] + self.stance.apart, self.stance.arms[1]].into_iter().zip(&self.responses)
        {
            for axis in 0..D::AXES {
                let mut push = Vector::splat(zero);
                push[axis] = zero.constant(1.0);
                whip = whip
                    + response.angular.apply(arm.cross(push)).dot(arm.cross(push)) * arm.length().inverse_or_zero();
            }
        }
        self.most_tension = zero.constant(STABLE_TENSION * (D::AXES - 1) as f32 / timing.substep) / whip;
        let mut wrench = Wrench::none(zero);
        wrench.add_rows(rows, zero.constant(1.0));
        self.ease(rows, wrench.linear);
        let mut wrench = Wrench::none(zero);
        wrench.add_rows(rows, zero.constant(1.0));
        wrench.apply(&self.responses, kicks);
    }

    /// Tension on an arm straightens a body like a spring, and more than the substeps can follow
    /// would make it whip about ever faster. The joint stretches instead, and gets more substeps.
    #[inline(always)]
    fn ease(&self, rows: &mut [Row<D, W>], impulse: Vector<D, W>) {
        let tension = impulse.length();
        let share = self.most_tension.below(tension, self.most_tension / tension, tension.constant(1.0));
        for row in rows {
            row.impulse = row.impulse * share;
        }
    }

    /// Follows the bodies after a drift.
    #[inline(always)]
    pub fn track(
        &mut self,
        rows: &mut [Row<D, W>],
        shifts: &[Twist<D, W>; 2],
        velocities: &mut [Twist<D, W>; 2],
        timing: &Timing,
    ) {
        let zero = self.angle.constant(0.0);
        // The kicks hold the last impulses along the old lines. Turn them to the new ones.
        let mut turning = Wrench::none(zero);
        turning.add_rows(rows, zero.constant(-1.0));
        self.ease(rows, turning.linear);
        for row in rows.iter_mut() {
            row.lead = row.line.rate(velocities);
        }
        let stance = self.stance.shifted(shifts, self.twist_axis);
        (self.arm, self.angle) = (stance.arms[1], stance.angle);
        joints::refresh(rows, self.layout, &stance, &self.responses);
        let turn = (velocities[0].angular.squared() + velocities[1].angular.squared())
            * zero.constant((timing.substep / CHORD_TURN) * (timing.substep / CHORD_TURN));
        let share = (zero.constant(1.0) - turn).at_least(zero) * zero.constant(0.5);
        for row in rows.iter_mut() {
            // The next drift aims along the chord, not the tangent, as RATTLE does (Andersen 1983).
            // A swinging body then keeps its energy.
            row.lead = (row.line.rate(velocities) - row.lead) * share;
        }
        turning.add_rows(rows, zero.constant(1.0));
        turning.apply(&self.responses, velocities);
    }

    #[inline(always)]
    pub fn solve(&mut self, rows: &mut [Row<D, W>], velocities: &mut [Twist<D, W>; 2], push: bool, timing: &Timing) {
        let zero = self.angle.constant(0.0);
        let pushing = |value: f32| if push { value } else { 0.0 };
        let pace = Pace {
            span: zero.constant(0.5 * timing.substep),
            per_substep: zero.constant(1.0 / timing.substep),
            rate: zero.constant(pushing(timing.spring.rate)),
            give: zero.constant(pushing(timing.spring.give)),
            lead: zero.constant(pushing(1.0)),
            recall: zero.constant(1.0 - pushing(1.0)),
        };
        joints::solve(rows, self.layout, &pace, &self.responses, velocities);
        // Both halves count: the second takes back what the first gave to correct positions.
        let mut wrench = Wrench::none(zero);
        wrench.add_rows(rows, zero.constant(1.0));
        self.total += wrench.about(self.arm);
    }

    /// Writes one lane's results. `size` is what its gap is judged against.
    pub fn store(&self, rows: &[Row<D, W>], lane: usize, joint: &mut Coupling<D>, size: f64, timing: &Timing) {
        let (to_force, mut gap) = (2.0 / timing.substep, 0.0);
        joint.is_torn = false;
        for (index, row) in rows.iter().enumerate() {
            (joint.forces[index], joint.curves[index]) =
                (row.impulse.lane(lane) * to_force, row.lead.lane(lane) * to_force);
            let error = row.line.value.lane(lane) - row.goal.lane(lane);
            let error = if index < joint.layout.locked_rows::<D>() { error.abs() } else { -error };
            // The sag that its load will bring shows before the gap does.
            let sag =
                row.impulse.lane(lane).abs() * row.mass.lane(lane).inverse_or_zero() * timing.spring.sag_per_speed();
            let scale = joint.layout.scale::<D>(index, size) as f32;
            gap = gap.at_least(error.at_least(sag) / scale);
            joint.is_torn |= error > TORN * scale || error.is_nan();
        }
        let mean = |total: W| f64::from(total.lane(lane) / (timing.substep * timing.substeps));
        joint.reaction = Twist {
            linear: Vector::build(|axis| mean(self.total.linear[axis])),
            angular: Spin::build(|axis| mean(self.total.angular[axis])),
        };
        joint.angle = self.angle.lane(lane).into();
        let doubled = timing.substeps / SUBSTEPS as f32;
        joint.strain = (gap * doubled * doubled / JOINT_GAP).at_least(joint.strain * STRAIN_MEMORY);
    }
}
