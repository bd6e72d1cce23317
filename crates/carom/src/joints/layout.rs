//! Which rows a joint has.

use crate::math::{Real, Space};

/// A joint in 3D may have a spring, a motor and two limits on each of six axes.
pub const MOST_ROWS: usize = 6 * ROLES as usize;
/// How many rows one axis can have.
const ROLES: u32 = 4;

/// The kinds of joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum JointKind {
    /// Turns about one axis.
    Hinge,
    /// Turns about a point, in any direction.
    Ball,
    /// Slides along one direction, without turning.
    Slider,
    /// Does not move at all.
    Weld,
    /// Slides along one direction and turns about an axle.
    Wheel,
    /// Keeps two points at one distance.
    Rod,
    /// Keeps two points within a distance.
    Rope,
    /// Pulls or pushes two points toward a distance.
    Spring,
    /// Pulls a point of one body toward a target.
    Drag,
    /// Has each [`Freedom`](crate::Freedom) locked, free, limited, sprung or driven.
    Generic,
    /// Keeps the travels of two hinges or sliders in proportion.
    Gear,
    /// A rope between two bodies, over two fixed points.
    Pulley,
}

/// What a row that is not locked does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Spring,
    Motor,
    Lower,
    Upper,
    Cone,
}

impl Role {
    #[inline(always)]
    pub fn is_limit(self) -> bool {
        matches!(self, Self::Lower | Self::Upper | Self::Cone)
    }
}

/// The axis of turning about z, which is the last.
#[inline(always)]
pub const fn twist<D: Space>() -> usize {
    D::FREEDOMS - 1
}

/// Joints of one layout are solved side by side.
///
/// Axes count the slides along the first frame's x, y and z, and then the turns about them. A rod, rope, spring,
/// gear or pulley has one measure of its own, as its first axis.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layout {
    pub kind: JointKind,
    /// A bit for each axis that is locked.
    pub locked: u8,
    /// A gear's [`GearForm`](super::GearForm).
    pub form: u8,
    /// Four bits for each axis, in the order of [`Role`], and then one for a cone.
    pub drives: u32,
}

impl Layout {
    pub fn new<D: Space>(kind: JointKind) -> Self {
        use JointKind::{Ball, Drag, Gear, Generic, Hinge, Pulley, Rod, Rope, Slider, Spring, Weld, Wheel};
        let (all, slides, spin) = ((1 << D::FREEDOMS) - 1, (1 << D::AXES) - 1, 1 << twist::<D>());
        let locked = match kind {
            Weld | Generic => all,
            Hinge => all ^ spin,
            Ball => slides,
            Slider => all ^ 1,
            Wheel => all ^ 1 ^ spin,
            Rod | Gear => 1,
            Rope | Spring | Drag | Pulley => 0,
        };
        Self { kind, locked, form: 0, drives: 0 }
    }

    #[inline(always)]
    fn bit(axis: usize, role: Role) -> u32 {
        1 << if role == Role::Cone { MOST_ROWS as u32 } else { ROLES * axis as u32 + role as u32 }
    }

    pub fn set(&mut self, axis: usize, role: Role, present: bool) {
        self.drives = self.drives & !Self::bit(axis, role) | if present { Self::bit(axis, role) } else { 0 };
    }

    #[inline(always)]
    pub fn has(self, axis: usize, role: Role) -> bool {
        self.drives & Self::bit(axis, role) != 0
    }

    /// Whether any axis has a row of this role.
    #[inline(always)]
    pub fn has_any(self, role: Role) -> bool {
        self.drives & (0..6).fold(0, |bits, axis| bits | Self::bit(axis, role)) != 0
    }

    #[inline(always)]
    pub fn is_locked(self, axis: usize) -> bool {
        self.locked >> axis & 1 == 1
    }

    /// Whether a joint of its kind can have its locks and drives.
    pub fn is_possible<D: Space>(self) -> bool {
        let roles = |axis: usize| self.drives >> (ROLES * axis as u32) & ((1 << ROLES) - 1);
        let is_sound = |axis: usize| match self.is_locked(axis) || axis >= D::FREEDOMS {
            true => roles(axis) == 0,
            false => self.has(axis, Role::Lower) == self.has(axis, Role::Upper),
        };
        let has_only = |roles: &[Role]| self.drives & !roles.iter().map(|&role| Self::bit(0, role)).sum::<u32>() == 0;
        let fits = match self.kind {
            JointKind::Rod | JointKind::Gear => self.drives == 0,
            JointKind::Rope | JointKind::Pulley => self.drives == Self::bit(0, Role::Upper),
            JointKind::Spring => is_sound(0) && has_only(&[Role::Spring, Role::Lower, Role::Upper]),
            JointKind::Drag => self.drives == (0..D::AXES).map(|axis| Self::bit(axis, Role::Spring)).sum::<u32>(),
            kind => {
                let cones = u32::from(kind == JointKind::Ball && !D::IS_2D);
                (0..6).all(is_sound) && self.drives >> MOST_ROWS <= cones && self.locked >> D::FREEDOMS == 0
            }
        };
        let has_own_locks = self.has_axes() && self.kind != JointKind::Ball;
        fits && (has_own_locks || self.locked == Self::new::<D>(self.kind).locked)
    }

    /// The axis that the limits and spring of its kind act on.
    pub fn own_axis<D: Space>(self) -> usize {
        if matches!(self.kind, JointKind::Hinge | JointKind::Ball) { twist::<D>() } else { 0 }
    }

    /// The axis that the motor of its kind drives.
    pub fn driven_axis<D: Space>(self) -> usize {
        if self.kind == JointKind::Slider { 0 } else { twist::<D>() }
    }

    /// Whether its axes are those of its frames.
    #[inline(always)]
    pub fn has_axes(self) -> bool {
        use JointKind::{Ball, Generic, Hinge, Slider, Weld, Wheel};
        matches!(self.kind, Hinge | Ball | Slider | Weld | Wheel | Generic)
    }

    /// Whether it holds a point of each body together.
    #[inline(always)]
    pub fn has_pivot<D: Space>(self) -> bool {
        !self.locked & ((1 << D::AXES) - 1) == 0
    }

    #[inline(always)]
    pub fn has_winch(self) -> bool {
        matches!(self.kind, JointKind::Rod | JointKind::Rope | JointKind::Pulley)
    }

    /// Whether it pushes its two bodies along different lines.
    #[inline(always)]
    pub fn is_transmission(self) -> bool {
        matches!(self.kind, JointKind::Gear | JointKind::Pulley)
    }

    /// Whether an axis is one of a ball joint's swings, with no limits of its own.
    #[inline(always)]
    pub fn swings_freely<D: Space>(self, axis: usize) -> bool {
        self.kind == JointKind::Ball && (D::AXES..twist::<D>()).contains(&axis) && !self.has(axis, Role::Lower)
    }

    /// Whether no turn is free.
    #[inline(always)]
    pub fn is_upright<D: Space>(self) -> bool {
        self.locked >> D::AXES == (1 << (D::FREEDOMS - D::AXES)) - 1
    }

    /// Where a joint's last forces are kept, those of its rows come after this many for its pivot.
    #[inline(always)]
    pub fn first_row<D: Space>(self) -> usize {
        if self.has_pivot::<D>() { D::AXES } else { 0 }
    }

    #[inline(always)]
    pub fn locked_rows<D: Space>(self) -> usize {
        self.locked.count_ones() as usize - self.first_row::<D>()
    }

    #[inline(always)]
    pub fn rows<D: Space>(self) -> usize {
        self.locked_rows::<D>() + self.drives.count_ones() as usize
    }

    /// The error in a row that is as bad as a gap of `size`: that, or a radian. A spring or a motor
    /// is never in error.
    #[inline(always)]
    pub fn scale<D: Space, T: Real>(self, row: usize, size: T) -> Option<T> {
        let axis = match self.drive_of::<D>(row) {
            None => nth_bit(self.locked.into(), self.first_row::<D>() + row) as usize,
            Some((axis, role)) => role.is_limit().then_some(axis)?,
        };
        Some(if axis < D::AXES { size } else { size.constant(1.0) })
    }

    /// The axis and role of a row. `None` if it locks a motion.
    #[inline(always)]
    pub fn drive_of<D: Space>(self, row: usize) -> Option<(usize, Role)> {
        row.checked_sub(self.locked_rows::<D>()).map(|index| self.drive(index))
    }

    /// The axis and role of the `index`th row after the locked ones. A cone's axis is past the last.
    #[inline(always)]
    pub fn drive(self, index: usize) -> (usize, Role) {
        Self::drive_at(nth_bit(self.drives, index))
    }

    /// Every [`drive`](Self::drive), in order.
    #[inline(always)]
    pub fn drives(self) -> impl Iterator<Item = (usize, Role)> {
        let mut bits = self.drives;
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros())?;
            bits &= bits - 1;
            Some(Self::drive_at(bit))
        })
    }

    #[inline(always)]
    fn drive_at(bit: u32) -> (usize, Role) {
        let role = [Role::Spring, Role::Motor, Role::Lower, Role::Upper][(bit % ROLES) as usize];
        ((bit / ROLES) as usize, if bit == MOST_ROWS as u32 { Role::Cone } else { role })
    }
}

#[inline(always)]
fn nth_bit(bits: u32, index: usize) -> u32 {
    (0..index).fold(bits, |bits, _| bits & bits.wrapping_sub(1)).trailing_zeros()
}
