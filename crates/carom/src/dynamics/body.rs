//! A body as the engine keeps it.

use std::mem::offset_of;
use std::ops::BitOr;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Aerodynamics, Current, Goal};
use crate::base::{NONE, prefetch_start};
use crate::collision::Path;
use crate::math::{Inertia, InverseMass, Placement, Real, Rotation, Space, Spin, Twist, Vector};
use crate::shapes::Mass;

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum BodyKind {
    /// Gravity, forces and contacts do.
    #[default]
    Dynamic,
    /// It keeps the velocities it is given and turns about its origin. Nothing can push it.
    Kinematic,
    /// Nothing does.
    Static,
}

/// World axes along or about which a dynamic body does not move. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Locks(pub(crate) u8);

impl Locks {
    /// Free to move in every way.
    pub const NONE: Self = Self(0);
    /// No movement along x.
    pub const X: Self = Self(1);
    /// No movement along y.
    pub const Y: Self = Self(2);
    /// No movement along z. It means nothing in 2D.
    pub const Z: Self = Self(4);
    /// No turning about x. It means nothing in 2D.
    pub const TURN_X: Self = Self(8);
    /// No turning about y. It means nothing in 2D.
    pub const TURN_Y: Self = Self(16);
    /// No turning about z, the only axis of turning in 2D.
    pub const TURN_Z: Self = Self(32);
    /// No movement along any axis.
    pub const TRANSLATION: Self = Self(7);
    /// No turning about any axis.
    pub const ROTATION: Self = Self(56);

    /// One on each free axis and zero on each locked one.
    #[inline]
    fn freedom<D: Space>(self) -> Twist<D> {
        let free = |bit: usize| f64::from(!self.0 >> bit & 1);
        Twist { linear: Vector::build(free), angular: Spin::build(|axis| free(if D::IS_2D { 5 } else { 3 + axis })) }
    }

    #[inline]
    pub(crate) fn restrain<D: Space>(self, twist: Twist<D>) -> Twist<D> {
        if self == Self::NONE {
            return twist;
        }
        let free = self.freedom();
        Twist { linear: twist.linear.times(free.linear), angular: twist.angular.times(free.angular) }
    }
}

impl BitOr for Locks {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The fields that every step reads come first.
#[repr(C)]
pub struct BodySim<D: Space> {
    /// Between steps: described from the end of the last one.
    pub path: Path<D>,
    /// How far the colliders' cores reach from the centre of mass.
    pub swing: f64,
    /// The acceleration of the last step, contacts included.
    pub last_acceleration: Vector<D>,
    /// Zero unless dynamic.
    pub inverse_mass: f64,
    pub kind: BodyKind,
    pub locks: Locks,
    /// Whether a constraint pushed it in the last solve.
    pub supported: bool,
    pub is_round: bool,
    /// It is out of the simulation, because it is disabled or its numbers have run away.
    pub set_aside: bool,
    /// For this many more steps its slow pairs count as inelastic.
    pub calm_steps: u8,
    /// It has a finite `max_speeds`; a `current` in this step.
    pub is_limited: bool,
    pub is_dragged: bool,
    pub gravity_scale: f32,
    pub damping: [f32; 2],
    /// Seconds for which it has stayed near `still_at`.
    pub still_for: f32,
    /// Its last replaced path in the step's history, if it was hit.
    pub history: u32,
    /// The odometer reading up to which its colliders are sure to be inside their boxes.
    pub boxed_until: f64,
    /// The least half-thickness of its colliders.
    pub thickness: f64,
    /// How far the colliders' surfaces reach from the centre of mass.
    pub reach: f64,
    /// Force and torque for the next step.
    pub force: Twist<D>,
    /// If it tumbles freely in 3D: the angular acceleration that torque and damping give it.
    pub tumble_drive: Option<Spin<D>>,
    pub still_at: Placement<D>,
    pub colliders: SmallVec<[u32; 2]>,
    pub joints: SmallVec<[u32; 2]>,
    /// In the body's frame.
    inverse_inertia: Inertia<D>,
    pub mass: Mass<D>,
    pub given_mass: Option<Arc<Mass<D>>>,
    pub aerodynamics: Option<Arc<Aerodynamics>>,
    /// As `reach`, without the sensors, unless it has nothing else.
    pub solid_reach: f64,
    pub user_data: u64,
    /// Of its colliders that are not sensors.
    pub volume: f64,
    pub current: Current<D>,
    /// Linear and angular.
    pub max_speeds: [f32; 2],
    pub goal: Goal<D>,
    pub can_sleep: bool,
    pub is_disabled: bool,
}
crate::base::reusing_clone!([D: Space] BodySim<D>: colliders joints given_mass aerodynamics);

impl<D: Space> BodySim<D> {
    pub fn new(kind: BodyKind, origin: Placement<D>) -> Self {
        Self {
            path: Path::at_rest(origin),
            swing: 0.0,
            last_acceleration: Vector::zero(),
            inverse_mass: 0.0,
            kind,
            locks: Locks::NONE,
            supported: false,
            is_round: true,
            set_aside: false,
            calm_steps: 0,
            is_limited: false,
            is_dragged: false,
            gravity_scale: 1.0,
            damping: [0.0; 2],
            still_for: 0.0,
            history: NONE,
            boxed_until: f64::NEG_INFINITY,
            thickness: 0.0,
            reach: 0.0,
            force: Twist::zero(),
            tumble_drive: None,
            still_at: origin,
            colliders: SmallVec::new(),
            joints: SmallVec::new(),
            inverse_inertia: Inertia::zero(),
            mass: Mass::none(),
            given_mass: None,
            aerodynamics: None,
            solid_reach: 0.0,
            user_data: 0,
            volume: 0.0,
            current: Current::none(),
            max_speeds: [f32::INFINITY; 2],
            goal: Goal::None,
            can_sleep: true,
            is_disabled: false,
        }
    }

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }

    /// Asks for what its pairs read of it.
    #[inline(always)]
    pub fn prefetch_path(&self) {
        prefetch_start(self, offset_of!(Self, boxed_until));
    }

    /// Asks for all that a step reads of it, unless it has joints or tumbles.
    #[inline(always)]
    pub fn prefetch_dynamics(&self) {
        prefetch_start(self, offset_of!(Self, mass));
    }

    /// Where the body's origin is when its centre of mass is at `centre`.
    #[inline]
    pub fn origin(&self, centre: Placement<D>) -> Placement<D> {
        Placement { position: centre.apply(-self.mass.centre), ..centre }
    }

    /// Keeps the origin where it is.
    pub fn set_mass(&mut self, mass: Mass<D>) {
        self.path.placement.position = self.origin(self.path.placement).apply(mass.centre);
        self.mass = mass;
        self.inverse_mass = mass.mass.inverse_or_zero();
        self.inverse_inertia = mass.inertia.inverse();
        self.is_round = mass.inertia.is_round(f32::EPSILON.into());
    }

    /// Changes the velocity between steps. The drift takes up the difference, so that the path just
    /// flown stays as it was.
    pub fn set_velocity(&mut self, velocity: Twist<D>) {
        let velocity = match self.kind {
            BodyKind::Dynamic if self.is_limited => self.limited(self.locks.restrain(velocity), Twist::zero()),
            BodyKind::Dynamic => self.locks.restrain(velocity),
            BodyKind::Kinematic => velocity,
            BodyKind::Static => Twist::zero(),
        };
        self.path.drift += self.path.velocity - velocity;
        self.path.velocity = velocity;
    }

    /// Records that constraints have shaped its path.
    #[inline]
    pub fn mark_supported(&mut self) {
        self.supported = true;
        if !D::IS_2D {
            self.tumble_drive = None;
        }
    }

    /// Stops it where its path starts.
    pub fn halt(&mut self) {
        self.tumble_drive = None;
        self.path = Path { time: self.path.time, ..Path::at_rest(self.path.placement) };
    }

    /// Holds a body whose numbers have run away until the step ends, when it is set aside.
    pub fn run_away(&mut self) {
        self.halt();
        (self.set_aside, self.force) = (true, Twist::zero());
        self.is_dragged = false;
    }

    /// How it answers an impulse, as it is now turned.
    #[inline]
    pub fn response(&self) -> InverseMass<D> {
        self.response_at(self.path.placement.rotation)
    }

    #[inline]
    pub fn response_at(&self, rotation: Rotation<D>) -> InverseMass<D> {
        if self.locks == Locks::NONE {
            let angular = if self.is_round { self.inverse_inertia } else { self.inverse_inertia.rotated(rotation) };
            return InverseMass { linear: Vector::splat(self.inverse_mass), angular };
        }
        // Only the free rows and columns are inverted: the locks supply whatever torque is needed.
        let (free, inertia) = (self.locks.freedom::<D>(), self.mass.inertia.rotated(rotation));
        InverseMass { linear: free.linear * self.inverse_mass, angular: inertia.inverse_within(free.angular) }
    }

    /// How far its colliders or its mass reach from its centre.
    #[inline]
    pub fn extent(&self) -> f64 {
        if self.reach > 0.0 { self.reach } else { (self.mass.inertia.mean_moment() * self.inverse_mass).root() }
    }

    /// Its angular velocity when it is turned by `rotation` and has this angular momentum.
    #[inline]
    pub(super) fn spin_of(&self, momentum: Spin<D>, rotation: Rotation<D>) -> Spin<D> {
        rotation.apply_to_spin(self.inverse_inertia.apply(rotation.inverse().apply_to_spin(momentum)))
    }

    /// The angular velocity's rate of change in the body's frame, by Euler's equations.
    #[inline]
    pub(super) fn precession(&self, spin: Spin<D>) -> Spin<D> {
        self.inverse_inertia.apply(self.mass.inertia.apply(spin).as_vector().cross(spin.as_vector()))
    }
}
