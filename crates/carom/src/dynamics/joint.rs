//! A joint as the engine keeps it.

use super::BodySim;
use crate::base::prefetch_start;
use crate::joints::{JointFrames, JointKind, Layout, Role, twist};
use crate::math::{Array, Placement, Real, Space, Twist, Vector};

/// Tells a length that is being wound in or out from one that has jumped. Winding gives the bodies
/// its speed. A jump is closed as any error is, and gives none.
#[derive(Clone, Copy, Default)]
pub struct Winch {
    /// How much the length has been changed since the last step, and before that step.
    pub changes: [f32; 2],
    /// The part of it that is wound during this step: what the two changes have in common.
    pub stroke: f32,
}

impl Winch {
    #[inline]
    pub fn begin_step(&mut self) {
        if self.changes != [0.0; 2] || self.stroke != 0.0 {
            let [now, before] = self.changes;
            self.stroke = now.at_most(before.at_least(0.0)).at_least(before.at_most(0.0));
            self.changes = [0.0, now];
        }
    }
}

/// What the user has asked of one axis. The layout says which parts apply.
#[derive(Clone, Copy, Default)]
pub struct AxisSettings {
    pub limits: [f32; 2],
    /// Speed and greatest force.
    pub motor: [f32; 2],
    /// Stiffness and damping.
    pub spring: [f32; 2],
    pub target: f32,
}

/// What only a gear or a pulley has.
#[derive(Clone, Copy)]
pub struct Transmission<D: Space> {
    /// A gear's is for the travel of each of its own bodies, relative to the other body of that joint.
    pub ratio: f64,
    /// A pulley's fixed points.
    pub overs: [Vector<D>; 2],
    /// A gear's two joints, and their travels when they were last measured.
    pub joints: [u32; 2],
    pub travels: [f64; 2],
    /// How far the second was then ahead of the first.
    pub slip: f64,
}

/// What a row remembers from step to step.
#[derive(Clone, Copy, Default)]
pub struct RowMemory {
    pub force: f32,
    /// The acceleration by which its line curves.
    pub curve: f32,
}

/// The fields that sort it into an island come first, and those that few joints use come last.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct JointSim<D: Space> {
    pub layout: Layout,
    pub collides: bool,
    pub is_enabled: bool,
    /// A drag has the same body twice, and the world in place of the first.
    pub bodies: [u32; 2],
    /// Its gap, or how far its load would open it at the fewest substeps, as a fraction of `sag_size`.
    pub sag: f32,
    pub sag_size: f32,
    pub winch: Winch,
    /// The force and the torque at which it breaks.
    pub strength: [f64; 2],
    /// Each anchor with its frame, relative to its body's origin; a drag's first, to the world's.
    pub frames: [Placement<D>; 2],
    /// Counting whole turns. It is kept up only where a row depends on it.
    pub angle: f64,
    /// The mean force and torque on the second body over the last step.
    pub reaction: Twist<D>,
    /// The same for the latest part of that step.
    pub load: Twist<D>,
    /// Of a rod, rope, spring or pulley.
    pub length: f64,
    /// For the pivot and each row. An axis has room for four.
    pub memory: D::Freedoms<[RowMemory; 4]>,
    pub axes: D::Freedoms<AxisSettings>,
    pub cone_cosine: f64,
    pub transmission: Transmission<D>,
    pub user_data: u64,
}

impl<D: Space> JointSim<D> {
    /// With no drives, and unbreakable.
    pub fn new(kind: JointKind, bodies: [u32; 2], frames: [Placement<D>; 2]) -> Self {
        Self {
            layout: Layout::new::<D>(kind),
            bodies,
            frames,
            memory: Array::build(|_| Default::default()),
            angle: 0.0,
            reaction: Twist::zero(),
            load: Twist::zero(),
            sag: 0.0,
            sag_size: 1.0,
            winch: Winch::default(),
            axes: Array::build(|_| AxisSettings::default()),
            transmission: Transmission {
                ratio: 1.0,
                overs: [Vector::zero(); 2],
                joints: [0; 2],
                travels: [0.0; 2],
                slip: 0.0,
            },
            is_enabled: true,
            length: 0.0,
            cone_cosine: 0.0,
            strength: [f64::INFINITY; 2],
            collides: false,
            user_data: 0,
        }
    }

    /// Asks for what sorts it into an island.
    #[inline(always)]
    pub fn prefetch_links(&self) {
        prefetch_start(self, std::mem::offset_of!(Self, frames));
    }

    #[inline]
    pub fn is_drag(&self) -> bool {
        self.layout.kind == JointKind::Drag
    }

    /// Its bodies, less the one that a drag does not have.
    #[inline]
    pub fn ends(&self) -> &[u32] {
        &self.bodies[usize::from(self.is_drag())..]
    }

    /// With each body's centre of mass at the given placement. The angle is the last one known.
    #[inline(always)]
    pub fn frames(&self, bodies: [&BodySim<D>; 2], centres: [Placement<D>; 2]) -> JointFrames<D> {
        let arm = |side: usize| centres[side].rotation.apply(self.frames[side].position - bodies[side].mass.centre);
        let frame = |side: usize| centres[side].rotation.after(self.frames[side].rotation);
        let rotations = [frame(0), frame(1)];
        let (arm_a, centre_a) =
            if self.is_drag() { (Vector::zero(), self.frames[0].position) } else { (arm(0), centres[0].position) };
        let arms = [arm_a, arm(1)];
        let mut frames = JointFrames {
            arms,
            apart: (centres[1].position - centre_a) + (arms[1] - arms[0]),
            rotations,
            angle: self.angle,
            falls: arms,
            ratio: 1.0,
        };
        let (layout, twist) = (self.layout, twist::<D>());
        if layout.is_transmission() {
            frames.falls = [0, 1].map(|side| centres[side].position + arms[side] - self.transmission.overs[side]);
            frames.ratio = self.transmission.ratio;
        }
        let is_limited = layout.has(twist, Role::Lower);
        if is_limited {
            // Within limits there are no whole turns to count, and a violent hit could miscount them.
            let [low, high] = self.axes[twist].limits.map(f64::from);
            frames.angle = if high - low < std::f64::consts::TAU { 0.5 * (low + high) } else { frames.angle };
        }
        let is_held = layout.is_locked(twist) && (D::IS_2D || !layout.is_upright::<D>());
        if is_limited || is_held || layout.has(twist, Role::Spring) {
            frames.measure_angle();
        }
        frames
    }

    /// With those of its pivot.
    #[inline]
    pub fn row_count(&self) -> usize {
        self.layout.first_row::<D>() + self.layout.rows::<D>()
    }

    /// What the pivot and each row remember, and then some that are unused.
    #[inline(always)]
    pub fn rows(&self) -> &[RowMemory] {
        self.memory.as_ref().as_flattened()
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> &mut [RowMemory] {
        self.memory.as_mut().as_flattened_mut()
    }

    /// Turns a drive on or off. Rows change places, so their last forces no longer apply.
    pub fn set_role(&mut self, axis: usize, role: Role, present: bool) {
        if self.layout.has(axis, role) != present {
            self.layout.set(axis, role, present);
            let locked = self.layout.locked.count_ones() as usize;
            self.rows_mut()[locked..].fill(RowMemory::default());
        }
    }

    pub fn unload(&mut self) {
        self.rows_mut().fill(RowMemory::default());
    }

    /// The speed and greatest force of each motor that is trying to move it.
    #[inline]
    pub fn running_motors(&self) -> impl Iterator<Item = [f64; 2]> {
        let axes = if self.layout.has_any(Role::Motor) { 0..D::FREEDOMS } else { 0..0 };
        let motors = axes.filter(|&axis| self.layout.has(axis, Role::Motor)).map(|axis| self.axes[axis].motor);
        motors.filter(|&[speed, most]| speed != 0.0 && most > 0.0).map(|motor| motor.map(f64::from))
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.running_motors().next().is_some()
    }

    /// The axis and role of a row, counting the pivot's first. `None` if it locks a motion.
    #[inline]
    pub fn drive_of(&self, row: usize) -> Option<(usize, Role)> {
        row.checked_sub(self.layout.locked.count_ones() as usize).map(|index| self.layout.drive(index))
    }

    #[inline]
    pub fn role_of(&self, row: usize) -> Option<Role> {
        self.drive_of(row).map(|(_, role)| role)
    }

    /// The value that a row with this drive holds, keeps above or pulls toward, when the step ends.
    #[inline]
    fn last_goal(&self, drive: Option<(usize, Role)>) -> f64 {
        match drive {
            None => self.length,
            Some((axis, Role::Spring)) => self.axes[axis].target.into(),
            Some((axis, Role::Lower)) => self.axes[axis].limits[0].into(),
            Some((axis, Role::Upper)) => (-self.axes[axis].limits[1]).into(),
            Some((_, Role::Cone)) => self.cone_cosine,
            Some((_, Role::Motor)) => 0.0,
        }
    }

    /// The same for a row, at this fraction of the step.
    #[inline]
    pub fn goal(&self, row: usize, fraction: f64) -> f64 {
        self.last_goal(self.drive_of(row)) - self.goal_speed(row, 1.0) * (1.0 - fraction)
    }

    /// What [`Row::set_up`](crate::joints::Row::set_up) takes, for a row with this drive.
    #[inline(always)]
    pub fn settings(&self, drive: Option<(usize, Role)>) -> [f32; 4] {
        match drive {
            Some((axis, Role::Spring)) => {
                let AxisSettings { spring: [stiffness, damping], target, .. } = self.axes[axis];
                [target, f32::MAX, stiffness, damping]
            }
            Some((axis, Role::Motor)) => [self.axes[axis].motor[0], self.axes[axis].motor[1], 0.0, 0.0],
            _ => [self.last_goal(drive) as f32, 0.0, 0.0, 0.0],
        }
    }

    /// Its worst error, in radians or as a fraction of `size`.
    pub fn error(&self, frames: &JointFrames<D>, size: f64) -> f64 {
        let (mut row, mut worst) = (0, 0.0);
        frames.all_rows(self.layout, |jacobian| {
            let error = (self.goal(row, 1.0) - jacobian.value) / if jacobian.is_turn() { 1.0 } else { size };
            match self.role_of(row) {
                None => worst = worst.at_least(error.abs()),
                Some(role) if role.is_limit() => worst = worst.at_least(error),
                Some(_) => {}
            }
            row += 1;
        });
        worst
    }

    /// The energy in its springs: `k x² / 2`.
    pub fn spring_energy(&self, frames: &JointFrames<D>) -> f64 {
        let (mut row, mut energy) = (0, 0.0);
        frames.all_rows(self.layout, |jacobian| {
            if let Some((axis, Role::Spring)) = self.drive_of(row) {
                let AxisSettings { spring, target, .. } = self.axes[axis];
                let stretch = jacobian.value - f64::from(target);
                energy += 0.5 * f64::from(spring[0]) * stretch * stretch;
            }
            row += 1;
        });
        energy
    }

    /// How fast the winch moves a row's goal, in a step of `dt`.
    #[inline]
    pub fn goal_speed(&self, row: usize, dt: f64) -> f64 {
        let is_limit = row >= self.layout.locked.count_ones() as usize;
        f64::from(if is_limit { -self.winch.stroke } else { self.winch.stroke }) / dt
    }

    /// The speed that an axis's motor at `value` aims for during `span`. It stops at the limits. One
    /// that is within `reached` holds already, and a motor that still made for it would wind up to its full force.
    pub fn motor_speed(&self, axis: usize, value: f64, span: f64, reached: f64) -> f64 {
        let (speed, [low, high]) = (f64::from(self.axes[axis].motor[0]), self.axes[axis].limits.map(f64::from));
        if !self.layout.has(axis, Role::Lower) {
            return speed;
        }
        let approach = |room: f64| if room > reached { room / span } else { 0.0 };
        speed.at_most(approach(high - value)).at_least(-approach(value - low))
    }

    #[inline]
    pub fn is_overloaded(&self) -> bool {
        self.reaction.linear.squared() > self.strength[0] * self.strength[0]
            || self.reaction.angular.squared() > self.strength[1] * self.strength[1]
    }

    #[inline]
    pub fn can_break(&self) -> bool {
        self.strength != [f64::INFINITY; 2]
    }

    /// The length that its gap is judged against: the smaller reach of its dynamic bodies.
    #[inline]
    pub fn size(&self, bodies: [&BodySim<D>; 2]) -> f64 {
        let reach = |body: &BodySim<D>| if body.is_dynamic() && body.reach > 0.0 { body.reach } else { f64::INFINITY };
        let size = reach(bodies[0]).at_most(reach(bodies[1]));
        if size.is_finite() { size } else { self.size_without_colliders(bodies) }
    }

    /// The longest radius on which it can whirl a body. Where nothing can turn, no gap is too wide.
    #[cold]
    fn size_without_colliders(&self, bodies: [&BodySim<D>; 2]) -> f64 {
        let mut size = self.length;
        for (body, frame) in bodies.iter().zip(&self.frames).skip(self.is_drag().into()) {
            let gyration = (body.mass.inertia.mean_moment() * body.inverse_mass).root();
            if gyration > 0.0 {
                size = size.at_least(gyration).at_least((frame.position - body.mass.centre).length());
            }
        }
        if size > 0.0 { size } else { f64::INFINITY }
    }
}
