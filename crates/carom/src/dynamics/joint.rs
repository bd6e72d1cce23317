//! A joint as the engine keeps it.

use super::BodySim;
use crate::base::prefetch_start;
use crate::joints::{Drive, JointFrames, JointKind, Layout, MOST_ROWS, Settings};
use crate::math::{Placement, Real, Space, Twist, Vector};

/// The fields that sort it into an island come first.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct JointSim<D: Space> {
    pub layout: Layout,
    /// The last solve left it far out of true.
    pub is_torn: bool,
    pub collides: bool,
    /// A drag has the same body twice, and the world in place of the first.
    pub bodies: [u32; 2],
    /// As [`Pair::strain`](super::Pair::strain), from the gaps that the last solves left: the
    /// greatest of late, and the part that has lasted.
    pub strain: f32,
    pub lasting_strain: f32,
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
            strain: 0.0,
            lasting_strain: 0.0,
            is_torn: false,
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
    #[inline]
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

    /// How far its motor is trying to turn it in `span`.
    pub fn motor_turn(&self, span: f64) -> f64 {
        if !self.is_running() || !self.layout.has_pivot() {
            return 0.0;
        }
        let room = if self.motor[0] > 0.0 { self.limits[1] - self.angle } else { self.angle - self.limits[0] };
        (self.motor[0].abs() * span).at_most(if self.layout.has(Drive::Lower) { room } else { f64::INFINITY })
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

    /// Whether it is the only joint of its dynamic bodies. One solve then settles it exactly.
    #[inline]
    pub fn is_lone(bodies: [&BodySim<D>; 2]) -> bool {
        bodies.iter().all(|body| !body.is_dynamic() || body.joints.len() == 1)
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
