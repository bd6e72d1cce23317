//! Gears and pulleys, which push each of their two bodies along a line of its own.

use super::{JacobianRow, JointFrames, Layout};
use crate::math::{Real, Space, Spin, Twist, Vector};
use crate::tuning::PARTED;

/// How a gear's two bodies move. Each has the frame of its own hinge or slider.
#[derive(Clone, Copy)]
pub struct GearForm {
    pub slides: [bool; 2],
    /// Both are mounted on one body that can move.
    pub is_carried: bool,
}

impl GearForm {
    pub fn bits(self) -> u8 {
        u8::from(self.slides[0]) | u8::from(self.slides[1]) << 1 | u8::from(self.is_carried) << 2
    }

    #[inline(always)]
    pub fn of(Layout { form, .. }: Layout) -> Self {
        Self { slides: [form & 1 != 0, form & 2 != 0], is_carried: form & 4 != 0 }
    }
}

impl<D: Space, T: Real> JointFrames<D, T> {
    /// Brings up what follows from each body's shift since `start`.
    #[inline(always)]
    pub fn transmit(&mut self, start: &Self, layout: Layout, shifts: &[Twist<D, T>; 2]) {
        self.ratio = start.ratio;
        for (side, shift) in shifts.iter().enumerate() {
            self.falls[side] = start.falls[side] + shift.linear + (self.arms[side] - start.arms[side]);
        }
        let slip = start.gear_line(layout).rate(shifts) + self.gear_line(layout).rate(shifts);
        self.angle = start.angle + slip * slip.constant(0.5);
    }

    /// The rope's length: `|fall a| + ratio |fall b|`.
    #[inline(always)]
    pub(super) fn pulley_line(&self) -> JacobianRow<D, T> {
        let lengths = [self.falls[0].length(), self.falls[1].length()];
        let (from, to) = (
            self.falls[0] * -lengths[0].inverse_or_zero(),
            self.falls[1] * (self.ratio * lengths[1].inverse_or_zero()),
        );
        JacobianRow {
            directions: [from, to],
            levers: [self.arms[0].cross(from), self.arms[1].cross(to)],
            value: lengths[0] + self.ratio * lengths[1],
        }
    }

    /// A body's motion for each unit of travel, at its own anchor.
    #[inline(always)]
    fn screw(&self, side: usize, slides: bool) -> Twist<D, T> {
        let (zero, axes) = (self.angle.constant(0.0), self.rotations[side].axes());
        match slides {
            true => Twist { linear: axes[0], angular: Spin::splat(zero) },
            false if D::IS_2D => Twist { linear: Vector::splat(zero), angular: Spin::splat(zero.constant(1.0)) },
            false => Twist { linear: Vector::splat(zero), angular: axes[2].as_spin() },
        }
    }

    /// Both screws at the second anchor, the weight that makes a speed comparable to a spin, and their Gram matrix.
    #[inline(always)]
    fn screws(&self, form: GearForm) -> ([Twist<D, T>; 2], T, [T; 3]) {
        let (first, second) = (self.screw(0, form.slides[0]), self.screw(1, form.slides[1]));
        let first = Twist { linear: first.at(self.apart), ..first };
        let (distance, one) = (self.apart.squared(), self.angle.constant(1.0));
        let weight = one.constant(0.0).below(distance, distance.inverse_or_zero(), one);
        let gram = [
            first.angular.squared() + first.linear.squared() * weight,
            first.angular.dot(second.angular) + first.linear.dot(second.linear) * weight,
            second.angular.squared() + second.linear.squared() * weight,
        ];
        ([first, second], weight, gram)
    }

    /// The second travel less `ratio` times the first.
    ///
    /// On a mount that moves, the two push on each other as teeth do, with one wrench W for which `W · S₁ = ratio` and
    /// `W · S₂ = 1`, where S is a joint's screw (Featherstone 2008). The mount's own motion then cancels, and it
    /// feels the gear through the bearings. The least such W is taken.
    #[inline(always)]
    pub(super) fn gear_line(&self, layout: Layout) -> JacobianRow<D, T> {
        let form = GearForm::of(layout);
        let (mut from, mut to, mut arm) =
            (self.screw(0, form.slides[0]) * self.ratio, self.screw(1, form.slides[1]), self.arms[0]);
        if form.is_carried {
            let ([first, second], weight, [aa, ab, bb]) = self.screws(form);
            let per = (aa * bb - ab * ab).inverse_or_zero();
            to = first * ((self.ratio * bb - ab) * per) + second * ((aa - self.ratio * ab) * per);
            to.linear = to.linear * weight;
            (from, arm) = (to, arm + self.apart);
        }
        JacobianRow {
            directions: [from.linear, to.linear],
            levers: [from.angular + arm.cross(from.linear), to.angular + self.arms[1].cross(to.linear)],
            value: self.angle,
        }
    }
}

impl<D: Space> JointFrames<D> {
    /// Whether teeth could join a gear's bodies. They cannot if both turn about one line, or slide the same way.
    pub fn can_mesh(&self, form: GearForm) -> bool {
        let (.., [aa, ab, bb]) = self.screws(form);
        aa * bb - ab * ab > PARTED * PARTED * aa * bb
    }
}
