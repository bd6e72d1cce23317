//! The joint constraint, for eight joints of one layout at once.

use super::spring::Spring;
use crate::base::Arena;
use crate::contacts::pack;
use crate::dynamics::{BodySim, JointSim, RowMemory};
use crate::joints::{JointConstraint, JointFrames, JointKind, Layout, MOST_ERROR, Row, SolveTiming};
use crate::math::wide::{LANES, Quad, Wide};
use crate::math::{Array, Inertia, InverseMass, Rotation, Space, Spin, Twist, Vector};
use crate::tuning::{CLOSING, JOINT_DAMPING, JOINT_FREQUENCY, MOST_TURN, STIFFEST, SUBSTEPS};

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
#[repr(C)]
pub struct BatchHeader<D: Space, W: Wide> {
    /// What its gap is judged against.
    size: W,
    /// The greatest impulse that is carried from one solve to the next.
    most_tension: W,
    total: Twist<D, W>,
    constraint: JointConstraint<D, W>,
    /// As the step began.
    frames: JointFrames<D, W>,
    twist_axis: Spin<D, W>,
    /// The latest frames's.
    angle: W,
}

#[inline(always)]
fn lanes<W: Wide>(zero: W, value: impl FnMut(usize) -> f32) -> W {
    zero.load(&Array::build(value))
}

/// A joint as the step begins, ready for the lanes.
#[derive(Clone, Copy, Default)]
struct Packed {
    /// With the size, and with the angle.
    arms: [Quad; 2],
    apart: Quad,
    frames: [Quad; 2],
    /// With the ratio.
    falls: [Quad; 2],
}

impl Packed {
    fn load<D: Space>(&mut self, joint: &JointSim<D>, bodies: &Arena<BodySim<D>>) {
        let bodies = [&bodies[joint.bodies[0]], &bodies[joint.bodies[1]]];
        let frames = joint.frames(bodies, [bodies[0].path.placement, bodies[1].path.placement]);
        let size = joint.size(bodies) as f32;
        let quad = |floats: &[f64]| Array::build(|index| floats.get(index).map_or(0.0, |&float| float as f32));
        self.arms = [pack(frames.arms[0], size), pack(frames.arms[1], frames.angle as f32)];
        self.apart = pack(frames.apart, 0.0);
        if joint.layout.rows::<D>() > 0 {
            self.frames = [quad(frames.rotations[0].0.as_ref()), quad(frames.rotations[1].0.as_ref())];
        }
        if joint.layout.is_transmission() {
            self.falls = frames.falls.map(|fall| pack(fall, frames.ratio as f32));
        }
    }
}

impl<D: Space, W: Wide> BatchHeader<D, W> {
    pub fn blank(zero: W) -> Self {
        let (none, still) = (Vector::splat(zero), Spin::splat(zero));
        let responses = [InverseMass { linear: none, angular: Inertia::build(|_, _| zero) }; 2];
        Self {
            size: zero,
            most_tension: zero,
            total: Twist { linear: none, angular: still },
            constraint: JointConstraint::new(Layout::new::<D>(JointKind::Weld), responses),
            frames: JointFrames {
                arms: [none; 2],
                apart: none,
                rotations: [Rotation(Array::build(|_| zero)); 2],
                angle: zero,
                falls: [none; 2],
                ratio: zero,
            },
            twist_axis: still,
            angle: zero,
        }
    }

    /// Loads the joints, of which `count` are not repeats, and adds their last impulses to `kicks`.
    #[inline(always)]
    pub fn prepare(
        &mut self,
        rows: &mut [Row<D, W>],
        (joints, count): ([&JointSim<D>; LANES], usize),
        bodies: &Arena<BodySim<D>>,
        responses: [InverseMass<D, W>; 2],
        kicks: &mut [Twist<D, W>; 2],
        timing: &Timing,
    ) {
        let (zero, layout) = (self.size.constant(0.0), joints[0].layout);
        let mut packed = [Packed::default(); LANES];
        for (packed, joint) in packed.iter_mut().zip(joints).take(count) {
            packed.load(joint, bodies);
        }
        let [arm_a, arm_b, apart] = [
            zero.gather(std::array::from_fn(|lane| &packed[lane].arms[0])),
            zero.gather(std::array::from_fn(|lane| &packed[lane].arms[1])),
            zero.gather(std::array::from_fn(|lane| &packed[lane].apart)),
        ];
        (self.frames.arms, self.frames.apart) = ([Vector::of(arm_a), Vector::of(arm_b)], Vector::of(apart));
        (self.size, self.constraint.layout, self.constraint.responses) = (arm_a[3], layout, responses);
        self.total = Twist { linear: Vector::splat(zero), angular: Spin::splat(zero) };
        // A joint with no rows never sets it, and these lanes may last have held one that blew up.
        self.angle = zero;

        let size = arm_a[3] + self.frames.apart.length() * zero.constant(2.0 * CLOSING as f32);
        let (half_substep, pivot) = (zero.constant(0.5 * timing.substep), &mut self.constraint.pivot);
        pivot.most = size * zero.constant(MOST_ERROR);
        for axis in 0..D::AXES {
            pivot.impulse[axis] = lanes(zero, |lane| joints[lane].rows()[axis].force) * half_substep;
            pivot.lead[axis] = lanes(zero, |lane| joints[lane].rows()[axis].curve) * half_substep;
        }
        if !rows.is_empty() {
            for side in 0..2 {
                let parts = zero.gather(std::array::from_fn(|lane| &packed[lane].frames[side]));
                self.frames.rotations[side] = Rotation(Array::build(|part| parts[part]));
            }
            self.frames.angle = arm_b[3];
            self.twist_axis = self.frames.twist_axis();
            for side in (0..2).filter(|_| layout.is_transmission()) {
                let fall = zero.gather(std::array::from_fn(|lane| &packed[lane].falls[side]));
                self.frames.falls[side] = Vector::of(fall);
                self.frames.ratio = fall[3];
            }
            for (index, row) in rows.iter_mut().enumerate() {
                let kept = layout.first_row::<D>() + index;
                let drive = joints[0].drive_of(kept);
                let settings: [Quad; LANES] = std::array::from_fn(|lane| joints[lane].settings(drive));
                row.set_up(layout.scale::<D, W>(index, size), zero.gather(settings.each_ref()));
                row.speed = zero;
                if layout.has_winch() {
                    let dt = timing.substep * timing.substeps;
                    row.speed = lanes(zero, |lane| joints[lane].goal_speed(kept, dt.into()) as f32);
                    row.goal = row.goal - row.speed * zero.constant(dt);
                }
                row.impulse = lanes(zero, |lane| joints[lane].rows()[kept].force) * half_substep;
                row.lead = lanes(zero, |lane| joints[lane].rows()[kept].curve) * half_substep;
            }
        }
        self.constraint.refresh(rows, &self.frames);
        let tension = STIFFEST * (D::AXES - 1) as f32 / timing.substep;
        self.most_tension = zero.constant(tension) / self.constraint.whip(&self.frames);
        self.ease(rows, self.constraint.wrench(rows).forces[1]);
        self.constraint.wrench(rows).apply(&responses, kicks);
    }

    /// Tension on an arm straightens a body like a spring, and more than the substeps can follow
    /// would make it whip about ever faster. The joint stretches instead, and gets more substeps.
    #[inline(always)]
    fn ease(&mut self, rows: &mut [Row<D, W>], impulse: Vector<D, W>) {
        let tension = impulse.length();
        let share = self.most_tension.below(tension, self.most_tension / tension, tension.constant(1.0));
        self.constraint.scale_impulses(rows, share);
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
        let zero = self.size.constant(0.0);
        let before = self.constraint.wrench(rows);
        self.ease(rows, before.forces[1]);
        self.constraint.aim(rows, velocities, |[_, _, rate]| rate);
        let frames = self.frames.shifted(self.constraint.layout, shifts, self.twist_axis);
        if !rows.is_empty() {
            self.angle = frames.angle;
        }
        if self.constraint.layout.has_winch() {
            rows[0].goal = rows[0].goal + rows[0].speed * zero.constant(timing.substep);
        }
        self.constraint.refresh(rows, &frames);
        // At a greater turn in a substep the chord is no longer a small correction, and is dropped.
        let per_turn = timing.substep / (2.0 * MOST_TURN as f32);
        let turn =
            (velocities[0].angular.squared() + velocities[1].angular.squared()) * zero.constant(per_turn * per_turn);
        let share = (zero.constant(1.0) - turn).at_least(zero) * zero.constant(0.5);
        // The next drift aims along the chord, not the tangent, as RATTLE does (Andersen 1983). A
        // swinging body then keeps its energy.
        self.constraint.aim(
            rows,
            velocities,
            #[inline(always)]
            |[old_rate, _, rate]| (rate - old_rate) * share,
        );
        // The kicks hold the last impulses along the old lines. Turn them to the new ones.
        self.constraint.wrench(rows).less(&before).apply(&self.constraint.responses, velocities);
    }

    #[inline(always)]
    pub fn solve(&mut self, rows: &mut [Row<D, W>], velocities: &mut [Twist<D, W>; 2], push: bool, timing: &Timing) {
        let zero = self.size.constant(0.0);
        let pushing = |value: f32| if push { value } else { 0.0 };
        let pace = SolveTiming {
            span: zero.constant(0.5 * timing.substep),
            per_substep: zero.constant(1.0 / timing.substep),
            rate: zero.constant(pushing(timing.spring.rate)),
            give: zero.constant(pushing(timing.spring.give)),
            lead: zero.constant(pushing(1.0)),
            recall: zero.constant(1.0 - pushing(1.0)),
        };
        self.constraint.solve(rows, &pace, velocities);
        // Both halves count: the second takes back what the first gave to correct positions.
        self.total += self.constraint.wrench(rows).about(self.constraint.pivot.arms[1]);
    }

    /// Writes the results of the first `count` lanes to `joint`.
    #[inline(always)]
    pub fn store<'a>(
        &self,
        rows: &[Row<D, W>],
        count: usize,
        mut joint: impl FnMut(usize) -> &'a mut JointSim<D>,
        timing: &Timing,
    ) {
        let (JointConstraint { layout, pivot, .. }, size) = (&self.constraint, self.size);
        let (zero, sag_per_speed) = (size.constant(0.0), size.constant(timing.spring.sag_per_speed()));
        // Each in proportion to its scale. The sag that a load will bring shows before the gap does.
        let (mut gap, mut sag) = (zero, zero);
        let mut judge = {
            #[inline(always)]
            |error: W, impulse: W, mass: W, scale: W| {
                gap = (error / scale).below(gap, gap, error / scale);
                sag = (impulse.at_least(-impulse) * mass.inverse_or_zero() * sag_per_speed / scale).at_least(sag);
            }
        };
        for axis in 0..layout.first_row::<D>() {
            judge(pivot.apart[axis].at_least(-pivot.apart[axis]), pivot.impulse[axis], pivot.masses[axis], size);
        }
        for (index, row) in rows.iter().enumerate() {
            if let Some(scale) = layout.scale::<D, W>(index, size) {
                let shortfall = row.goal - row.line.value;
                let error = if index < layout.locked_rows::<D>() { shortfall.at_least(-shortfall) } else { shortfall };
                judge(error, row.impulse, row.mass, scale);
            }
        }
        let doubled = timing.substeps / SUBSTEPS as f32;
        let strain = gap.at_least(sag) * zero.constant(doubled * doubled);
        // Not a number, unless all that was applied is finite.
        let soundness = (self.total.linear.dot(Vector::splat(zero)) + self.total.angular.dot(Spin::splat(zero)))
            + (self.angle + strain) * zero;
        let summary = W::scatter([gap + soundness, strain, self.angle, self.size]);

        let (to_force, to_mean) = (2.0 / timing.substep, 1.0 / (timing.substep * timing.substeps));
        for (lane, [gap, strain, angle, size]) in summary.into_iter().enumerate().take(count) {
            let joint = joint(lane);
            if gap.is_nan() {
                joint.unload();
                joint.reaction = Twist::zero();
                joint.load = Twist::zero();
                joint.sag = 1.0;
                continue;
            }
            let memory = |impulse: W, lead: W| RowMemory {
                force: impulse.lane(lane) * to_force,
                curve: lead.lane(lane) * to_force,
            };
            for axis in 0..layout.first_row::<D>() {
                joint.rows_mut()[axis] = memory(pivot.impulse[axis], pivot.lead[axis]);
            }
            for (kept, row) in (layout.first_row::<D>()..).zip(rows) {
                joint.rows_mut()[kept] = memory(row.impulse, row.lead);
                joint.angle = angle.into();
            }
            joint.reaction = Twist {
                linear: Vector::build(|axis| self.total.linear[axis].lane(lane).into()),
                angular: Spin::build(|axis| self.total.angular[axis].lane(lane).into()),
            } * f64::from(to_mean);
            joint.load = joint.reaction;
            joint.sag = strain;
            joint.sag_size = size;
        }
    }
}
