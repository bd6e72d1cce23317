//! What one freedom of a joint does.

/// One of the ways in which `b` can move relative to `a`, along or about an axis of the joint's first frame.
///
/// That frame's x is the direction of sliding, and its z is the axis of turning. In 2D there are only `X`, `Y` and `TurnZ`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Freedom {
    /// Sliding along x, as a slider or a wheel's suspension does.
    X,
    /// Sliding along y.
    Y,
    /// Sliding along z.
    Z,
    /// Swinging about x.
    TurnX,
    /// Swinging about y.
    TurnY,
    /// Turning about z, as a hinge, a wheel or a ball joint's twist does.
    TurnZ,
}

impl Freedom {
    /// All six.
    pub const ALL: [Self; 6] = [Self::X, Self::Y, Self::Z, Self::TurnX, Self::TurnY, Self::TurnZ];
    /// In 3D, a wheel steers about the direction of its suspension.
    pub const STEERING: Self = Self::TurnX;
}

/// Drives a freedom at a speed. At speed zero it is friction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Motor {
    /// In lengths or radians a second.
    pub speed: f32,
    /// The most that it pushes with: a torque, for a turn.
    pub max_force: f32,
}

/// Pulls a freedom toward its target, with `stiffness × distance + damping × speed`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Spring {
    /// Force for each unit of length, or torque for each radian.
    pub stiffness: f32,
    /// The same for each unit of speed.
    pub damping: f32,
}

/// What acts on a freedom that is not locked.
///
/// ```
/// use carom::d2::*;
///
/// let servo = Drive::FREE.limits(-1.0, 1.0).sprung(200.0, 20.0).target(0.5);
/// let winder = Drive { motor: Some(Motor { speed: 3.0, max_force: 50.0 }), ..Drive::FREE };
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Drive {
    /// The least and the greatest travel.
    pub limits: Option<(f32, f32)>,
    /// It stops pushing at the limits.
    pub motor: Option<Motor>,
    /// It pulls toward `target`.
    pub spring: Option<Spring>,
    /// The travel at which the spring is slack.
    pub target: f32,
}

impl Drive {
    /// Nothing acts on it.
    pub const FREE: Self = Self { limits: None, motor: None, spring: None, target: 0.0 };

    /// Bounds its travel.
    pub const fn limits(self, low: f32, high: f32) -> Self {
        Self { limits: Some((low, high)), ..self }
    }

    /// Gives it a [`Motor`].
    pub const fn motor(self, speed: f32, max_force: f32) -> Self {
        Self { motor: Some(Motor { speed, max_force }), ..self }
    }

    /// Gives it a [`Spring`].
    pub const fn sprung(self, stiffness: f32, damping: f32) -> Self {
        Self { spring: Some(Spring { stiffness, damping }), ..self }
    }

    /// Moves the place that its spring pulls to.
    pub const fn target(self, target: f32) -> Self {
        Self { target, ..self }
    }
}
