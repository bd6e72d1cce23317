//! Which rows a joint has.

use crate::math::{Space, Spin};

/// A ball joint in 3D has three locked rows, and may have every drive.
pub const MOST_ROWS: usize = 10;

/// The kinds of joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
}

/// A row that is not locked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drive {
    Spring,
    Motor,
    Lower,
    Upper,
    Cone,
    /// A ball joint's motor holds back its swing too, about the first frame's x and y axes.
    BrakeX,
    BrakeY,
}

/// Joints of one layout are solved side by side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub kind: JointKind,
    /// A bit for each [`Drive`].
    pub drives: u8,
}

impl Layout {
    /// Above every [`Self::class`].
    pub const CLASSES: usize = 9 << 4;

    pub fn new(kind: JointKind) -> Self {
        Self { kind, drives: 0 }
    }

    pub fn set(&mut self, drive: Drive, present: bool) {
        self.drives = self.drives & !(1 << drive as u8) | u8::from(present) << drive as u8;
    }

    #[inline(always)]
    pub fn has(self, drive: Drive) -> bool {
        self.drives >> drive as u8 & 1 == 1
    }

    /// Whether a joint of its kind can have its drives. Others could not share a batch.
    pub fn is_possible<D: Space>(self) -> bool {
        use JointKind::{Ball, Drag, Hinge, Rod, Rope, Slider, Spring, Weld, Wheel};
        let [spring, motor, lower, upper, cone] =
            [Drive::Spring, Drive::Motor, Drive::Lower, Drive::Upper, Drive::Cone].map(|drive| self.has(drive));
        let swings = self.kind == Ball && !D::FLAT;
        let fits = match self.kind {
            Hinge | Ball | Slider | Wheel => lower == upper,
            Spring => lower == upper && !motor,
            Weld | Rod => self.drives == 0,
            Rope => self.drives.count_ones() == 1 && upper,
            Drag => self.drives.count_ones() == 1 && spring,
        };
        fits && (swings || !cone) && self.drives >> Drive::BrakeX as u8 == if swings && motor { 0b11 } else { 0 }
    }

    /// A small number that no other layout has. The lower limit and the brakes follow from the rest.
    #[inline]
    pub fn class(self) -> usize {
        usize::from(self.kind as u8) << 4 | usize::from(self.drives & 3 | (self.drives >> 3 & 3) << 2)
    }

    #[inline(always)]
    pub fn locked_rows<D: Space>(self) -> usize {
        let all = D::AXES + Spin::<D>::LEN;
        match self.kind {
            JointKind::Weld => all,
            JointKind::Hinge | JointKind::Slider => all - 1,
            JointKind::Wheel => all - 2,
            JointKind::Ball => D::AXES,
            JointKind::Rod => 1,
            JointKind::Rope | JointKind::Spring | JointKind::Drag => 0,
        }
    }

    #[inline(always)]
    pub fn rows<D: Space>(self) -> usize {
        if self.kind == JointKind::Drag { D::AXES } else { self.locked_rows::<D>() + self.drives.count_ones() as usize }
    }

    /// The error in a row that is as bad as a gap of `size`: that, or a radian. A spring or a motor
    /// is never in error.
    #[inline]
    pub fn scale<D: Space>(self, row: usize, size: f64) -> f64 {
        use JointKind::{Ball, Drag, Hinge, Rod, Rope, Slider, Spring, Weld, Wheel};
        let driven = row.checked_sub(self.locked_rows::<D>()).map(|index| self.drive(index));
        let is_linear = match self.kind {
            _ if driven.is_some_and(|drive| !matches!(drive, Drive::Lower | Drive::Upper | Drive::Cone)) => {
                return f64::INFINITY;
            }
            Hinge | Ball | Weld | Drag => row < D::AXES,
            Slider | Wheel => row < D::AXES - 1 || driven.is_some(),
            Rod | Rope | Spring => true,
        };
        if is_linear { size } else { 1.0 }
    }

    /// What the `index`th row after the locked ones does.
    #[inline(always)]
    pub fn drive(self, index: usize) -> Drive {
        let rest = (0..index).fold(self.drives, |bits, _| bits & bits.wrapping_sub(1));
        match rest.trailing_zeros() {
            1 => Drive::Motor,
            2 => Drive::Lower,
            3 => Drive::Upper,
            4 => Drive::Cone,
            5 => Drive::BrakeX,
            6 => Drive::BrakeY,
            // A drag has a spring along every axis.
            _ => Drive::Spring,
        }
    }
}
