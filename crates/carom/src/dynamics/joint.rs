//! A joint as the engine keeps it.

use super::BodySim;
use crate::base::prefetch_start;
use crate::joints::{Drive, JointFrames, JointKind, Layout, MOST_ROWS, Settings};
use crate::math::{Placement, Real, Space, Twist, Vector};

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

/// The fields that sort it into an island come first.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct JointSim<D: Space> {
    pub layout: Layout,
    pub collides: bool,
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
    /// For the pivot and each row: the last force, and the acceleration by which its line curves.
    pub forces: [f32; MOST_ROWS],
    pub curves: [f32; MOST_ROWS],
    /// Counting whole turns. It is kept up only where a row depends on it.
    pub angle: f64,
    /// The mean force and torque on the second body over the last step.
    pub reaction: Twist<D>,
    /// The same for the latest part of that step.
    pub load: Twist<D>,
    pub limits: [f64; 2],
    /// Speed and greatest force.
    pub motor: [f64; 2],
    /// Stiffness and damping.
    pub spring: [f64; 2],
    /// Of a rod, rope or spring.
    pub length: f64,
    pub cone_cosine: f64,
    pub user_data: u64,
}

impl<D: Space> JointSim<D> {
    /// With no drives, and unbreakable.
    pub fn new(kind: JointKind, bodies: [u32; 2], frames: [Placement<D>; 2]) -> Self {
        Self {
            layout: Layout::new(kind),
            bodies,
            frames,
            forces: [0.0; MOST_ROWS],
            curves: [0.0; MOST_ROWS],
            angle: 0.0,
            reaction: Twist::zero(),
            load: Twist::zero(),
            sag: 0.0,
            sag_size: 1.0,
            winch: Winch::default(),
            limits: [0.0; 2],
            motor: [0.0; 2],
            spring: [0.0; 2],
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
        };
        let turns_freely = matches!(self.layout.kind, JointKind::Hinge | JointKind::Ball);
        let has_goal = self.layout.has(Drive::Spring) || self.layout.has(Drive::Lower);
        // Within limits there are no whole turns to count, and a violent hit could miscount them.
        if turns_freely && self.layout.has(Drive::Lower) && self.limits[1] - self.limits[0] < std::f64::consts::TAU {
            frames.angle = 0.5 * (self.limits[0] + self.limits[1]);
        }
        if turns_freely && has_goal || D::IS_2D && matches!(self.layout.kind, JointKind::Weld | JointKind::Slider) {
            frames.measure_angle();
        }
        frames
    }

    #[inline]
    pub fn settings(&self) -> Settings<f64> {
        let Self { limits, motor, spring, length, cone_cosine, .. } = *self;
        Settings { limits, motor, spring, length, cone_cosine }
    }

    /// Turns a drive on or off. Rows change places, so their last forces no longer apply.
    pub fn set_drive(&mut self, drive: Drive, present: bool) {
        if self.layout.has(drive) != present {
            self.layout.set(drive, present);
            self.forces[self.layout.first_row::<D>() + self.layout.locked_rows::<D>()..].fill(0.0);
        }
    }

    pub fn unload(&mut self) {
        (self.forces, self.curves) = ([0.0; MOST_ROWS], [0.0; MOST_ROWS]);
    }

    /// Whether it has a motor that is trying to move it.
    pub fn is_running(&self) -> bool {
        self.layout.has(Drive::Motor) && self.motor[0] != 0.0 && self.motor[1] > 0.0
    }

    /// What a row does, counting the pivot's first. `None` if it locks a motion.
    #[inline]
    pub fn drive_of(&self, row: usize) -> Option<Drive> {
        row.checked_sub(self.layout.first_row::<D>() + self.layout.locked_rows::<D>())
            .map(|index| self.layout.drive(index))
    }

    /// The value that a row holds, keeps above or pulls toward, at this fraction of the step.
    #[inline]
    pub fn goal(&self, row: usize, fraction: f64) -> f64 {
        let last = match self.drive_of(row) {
            None | Some(Drive::Spring) => self.length,
            Some(Drive::Lower) => self.limits[0],
            Some(Drive::Upper) => -self.limits[1],
            Some(Drive::Cone) => self.cone_cosine,
            Some(Drive::Motor | Drive::BrakeX | Drive::BrakeY) => 0.0,
        };
        last - self.goal_speed(row, 1.0) * (1.0 - fraction)
    }

    /// Its worst error, in radians or as a fraction of `size`.
    pub fn error(&self, frames: &JointFrames<D>, size: f64) -> f64 {
        let (mut row, mut worst) = (0, 0.0);
        frames.all_rows(self.layout, |jacobian| {
            let error = (self.goal(row, 1.0) - jacobian.value) / if jacobian.direction.is_zero() { 1.0 } else { size };
            match self.drive_of(row) {
                None => worst = worst.at_least(error.abs()),
                Some(drive) if drive.is_limit() => worst = worst.at_least(error),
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
            let stretch = if self.drive_of(row) == Some(Drive::Spring) { jacobian.value - self.length } else { 0.0 };
            energy += 0.5 * self.spring[0] * stretch * stretch;
            row += 1;
        });
        energy
    }

    /// How fast the winch moves a row's goal, in a step of `dt`.
    #[inline]
    pub fn goal_speed(&self, row: usize, dt: f64) -> f64 {
        f64::from(if self.drive_of(row).is_some() { -self.winch.stroke } else { self.winch.stroke }) / dt
    }

    /// The speed that a motor at `value` aims for during `span`. It stops at the limits, and a brake at once.
    pub fn motor_speed(&self, drive: Drive, value: f64, span: f64) -> f64 {
        let speed = if drive == Drive::Motor { self.motor[0] } else { 0.0 };
        if !self.layout.has(Drive::Lower) || self.layout.kind == JointKind::Wheel {
            return speed;
        }
        speed
            .at_most((self.limits[1] - value).at_least(0.0) / span)
            .at_least((self.limits[0] - value).at_most(0.0) / span)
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
