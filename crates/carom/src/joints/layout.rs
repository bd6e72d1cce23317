//! Which rows a joint has.

use crate::math::{Real, Space, Spin};

/// A ball joint in 3D has the three of its pivot, and may have every drive.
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

impl Drive {
    #[inline(always)]
    pub fn is_limit(self) -> bool {
        matches!(self, Self::Lower | Self::Upper | Self::Cone)
    }
}

/// Joints of one layout are solved side by side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub kind: JointKind,
    /// A bit for each [`Drive`].
    pub drives: u8,
}

impl Layout {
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
        let swings = self.kind == Ball && !D::IS_2D;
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
    pub fn class(self) -> u8 {
        (self.kind as u8) << 4 | self.drives & 3 | (self.drives >> 3 & 3) << 2
    }

    #[inline(always)]
    pub fn has_pivot(self) -> bool {
        matches!(self.kind, JointKind::Hinge | JointKind::Ball | JointKind::Weld)
    }

    #[inline(always)]
    pub fn has_winch(self) -> bool {
        matches!(self.kind, JointKind::Rod | JointKind::Rope)
    }

    /// Where a joint's last forces are kept, those of its rows come after this many for its pivot.
    #[inline(always)]
    pub fn first_row<D: Space>(self) -> usize {
        if self.has_pivot() { D::AXES } else { 0 }
    }

    #[inline(always)]
    pub fn locked_rows<D: Space>(self) -> usize {
        let turns = Spin::<D>::LEN;
        match self.kind {
            JointKind::Weld => turns,
            JointKind::Hinge => turns - 1,
            JointKind::Slider => D::AXES + turns - 1,
            JointKind::Wheel => D::AXES + turns - 2,
            JointKind::Rod => 1,
            JointKind::Ball | JointKind::Rope | JointKind::Spring | JointKind::Drag => 0,
        }
    }

    #[inline(always)]
    pub fn rows<D: Space>(self) -> usize {
        if self.kind == JointKind::Drag { D::AXES } else { self.locked_rows::<D>() + self.drives.count_ones() as usize }
    }

    /// The error in a row that is as bad as a gap of `size`: that, or a radian. A spring or a motor
    /// is never in error.
    #[inline(always)]
    pub fn scale<D: Space, T: Real>(self, row: usize, size: T) -> Option<T> {
        use JointKind::{Ball, Drag, Hinge, Rod, Rope, Slider, Spring, Weld, Wheel};
        let is_driven = row >= self.locked_rows::<D>();
        if is_driven && !self.drive(row - self.locked_rows::<D>()).is_limit() {
            return None;
        }
        let is_linear = match self.kind {
            Hinge | Ball | Weld => false,
            Slider | Wheel => row < D::AXES - 1 || is_driven,
            Rod | Rope | Spring | Drag => true,
        };
        Some(if is_linear { size } else { size.constant(1.0) })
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
