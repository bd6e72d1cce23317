//! How a joint's two bodies stand, and the rows that follow from it.

use super::{Drive, JointKind, Layout};
use crate::math::{Array, Real, Rotation, Space, Spin, Twist, Vector};
use crate::tuning::{GUARD, TOUCH};

/// One measure of a joint, and how the bodies' motion changes it.
#[derive(Clone, Copy)]
pub struct JacobianRow<D: Space, T: Real> {
    pub direction: Vector<D, T>,
    pub levers: [Spin<D, T>; 2],
    pub value: T,
}

impl<D: Space, T: Real> JacobianRow<D, T> {
    #[inline(always)]
    pub fn rate(&self, [a, b]: &[Twist<D, T>; 2]) -> T {
        self.direction.dot(b.linear - a.linear) + (self.levers[1].dot(b.angular) - self.levers[0].dot(a.angular))
    }

    #[inline(always)]
    pub fn turning(axis: Spin<D, T>, value: T) -> Self {
        Self { direction: Vector::splat(value.constant(0.0)), levers: [axis; 2], value }
    }

    /// Along `direction`, at the end of each arm.
    #[inline(always)]
    pub fn pushing(direction: Vector<D, T>, arms: [Vector<D, T>; 2]) -> Self {
        Self {
            direction,
            levers: [arms[0].cross(direction), arms[1].cross(direction)],
            value: direction[0].constant(0.0),
        }
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        Self { direction: -self.direction, levers: [-self.levers[0], -self.levers[1]], value: -self.value }
    }
}

/// All in world axes.
#[derive(Clone, Copy)]
pub struct JointFrames<D: Space, T: Real = f64> {
    /// From each centre of mass to its anchor.
    pub arms: [Vector<D, T>; 2],
    /// From the first anchor to the second.
    pub apart: Vector<D, T>,
    pub rotations: [Rotation<D, T>; 2],
    /// How far the second frame has turned about z, counting whole turns.
    pub angle: T,
}

impl<D: Space, T: Real> JointFrames<D, T> {
    /// After each body has moved and turned by its shift. The angle is advanced about `axis`.
    #[inline(always)]
    pub fn shifted(&self, layout: Layout, [a, b]: &[Twist<D, T>; 2], axis: Spin<D, T>) -> Self {
        let turns = [Rotation::nearly_by(a.angular), Rotation::nearly_by(b.angular)];
        let arms = [turns[0].apply(self.arms[0]), turns[1].apply(self.arms[1])];
        let apart = self.apart + ((b.linear - a.linear) + ((arms[1] - self.arms[1]) - (arms[0] - self.arms[0])));
        if layout.rows::<D>() == 0 {
            // Nothing reads the rest.
            return Self { arms, apart, rotations: turns, angle: apart[0] };
        }
        Self {
            arms,
            apart,
            rotations: [turns[0].after(self.rotations[0]), turns[1].after(self.rotations[1])],
            angle: self.angle + axis.dot(b.angular - a.angular),
        }
    }

    /// The second body's angular velocity less the first's, along this, is the rate of the angle.
    #[inline(always)]
    pub fn twist_axis(&self) -> Spin<D, T> {
        let one = self.angle.constant(1.0);
        if D::IS_2D {
            return Spin::splat(one);
        }
        let (a, b) = (self.rotations[0].axes()[2], self.rotations[1].axes()[2]);
        // The floor keeps the rate of twist finite when a ball joint is bent right back.
        (a + b).as_spin() * (one / (one + a.dot(b)).at_least(one.constant(GUARD as f32)))
    }

    #[inline(always)]
    pub fn along(&self, direction: Vector<D, T>, arm_a: Vector<D, T>) -> JacobianRow<D, T> {
        JacobianRow {
            direction,
            levers: [arm_a.cross(direction), self.arms[1].cross(direction)],
            value: direction.dot(self.apart),
        }
    }

    /// Along a direction that the first body carries.
    #[inline(always)]
    pub fn slide(&self, direction: Vector<D, T>) -> JacobianRow<D, T> {
        self.along(direction, self.arms[0] + self.apart)
    }

    /// Gives each row's line to `emit`, in order.
    #[inline(always)]
    pub fn lines(&self, layout: Layout, mut emit: impl FnMut(JacobianRow<D, T>)) {
        use JointKind::{Ball, Drag, Hinge, Rod, Rope, Slider, Spring, Weld, Wheel};
        let (kind, zero, one) = (layout.kind, self.angle.constant(0.0), self.angle.constant(1.0));
        if kind == Drag {
            for axis in 0..D::AXES {
                let mut direction = Vector::splat(zero);
                direction[axis] = one;
                emit(self.along(direction, self.arms[0]));
            }
            return;
        }

        let (axes, other_axes) = (self.rotations[0].axes(), self.rotations[1].axes());
        if matches!(kind, Slider | Wheel) {
            for axis in 1..D::AXES {
                emit(self.slide(axes[axis]));
            }
        }
        if matches!(kind, Slider | Weld) {
            let relative = self.rotations[0].inverse().after(self.rotations[1]);
            for axis in 0..Spin::<D>::LEN {
                // A quaternion holds half the angle, with either sign.
                let two = relative.0[0].below(zero, one.constant(-2.0), one.constant(2.0));
                emit(if D::IS_2D {
                    JacobianRow::turning(Spin::splat(one), self.angle)
                } else {
                    JacobianRow::turning(axes[axis].as_spin(), relative.imaginary()[axis] * two)
                });
            }
        }
        if !D::IS_2D && matches!(kind, Hinge | Wheel) {
            // For axles Z and z at an angle θ, the part of 2 sin(θ/2) along each e across Z: (z · e) / cos(θ/2).
            // Unlike z · e alone, it is not zero for a hinge that has been turned over.
            let (axle, tilt, half) = (other_axes[2], other_axes[2].cross(axes[2]), one.constant(0.5));
            let secant_squared = one / (half + half * axle.dot(axes[2])).at_least(one.constant(TOUCH as f32));
            let secant = secant_squared.root();
            for axis in 0..2 {
                let value = axle.dot(axes[axis]) * secant;
                let lever = axle.cross(axes[axis]) * secant - tilt * (value * secant_squared * (half * half));
                emit(JacobianRow::turning(lever, value));
            }
        }

        let turn = JacobianRow::turning(self.twist_axis(), self.angle);
        let free = match kind {
            Slider | Wheel => self.slide(axes[0]),
            Rod | Rope | Spring => self.along(self.apart * self.apart.length().inverse_or_zero(), self.arms[0]),
            Hinge | Ball | Weld | Drag => turn,
        };
        if kind == Rod {
            emit(free);
        }
        for index in 0..layout.rows::<D>() - layout.locked_rows::<D>() {
            emit(match layout.drive(index) {
                Drive::Motor if kind == Wheel => turn,
                Drive::Upper => free.reversed(),
                Drive::Cone if !D::IS_2D => {
                    JacobianRow::turning(other_axes[2].cross(axes[2]), other_axes[2].dot(axes[2]))
                }
                Drive::BrakeX => JacobianRow::turning(axes[0].as_spin(), zero),
                Drive::BrakeY => JacobianRow::turning(axes[1].as_spin(), zero),
                _ => free,
            });
        }
    }
}

impl<D: Space> JointFrames<D> {
    /// As [`lines`](Self::lines), after a row for each axis of the pivot.
    #[inline]
    pub fn all_rows(&self, layout: Layout, mut emit: impl FnMut(JacobianRow<D, f64>)) {
        (0..layout.first_row::<D>()).for_each(|axis| emit(self.along(Vector::axis(axis), self.arms[0])));
        if layout.rows::<D>() > 0 {
            self.lines(layout, emit);
        }
    }

    /// The mean of two frames that are less than half a turn apart.
    pub fn halfway_to(&self, end: &Self) -> Self {
        let rotation = |side: usize| {
            let (first, last) = (self.rotations[side], end.rotations[side]);
            Rotation::normalised(Array::build(|part| first.0[part] + last.0[part])).unwrap_or(first)
        };
        Self {
            arms: [0, 1].map(|side| (self.arms[side] + end.arms[side]) * 0.5),
            apart: (self.apart + end.apart) * 0.5,
            rotations: [rotation(0), rotation(1)],
            angle: 0.5 * (self.angle + end.angle),
        }
    }

    /// Measures the angle, taking the number of whole turns that leaves it nearest to what it is.
    pub fn measure_angle(&mut self) {
        let relative = self.rotations[0].inverse().after(self.rotations[1]);
        let angle = if D::IS_2D { relative.angle() } else { 2.0 * libm::atan2(relative.0[3], relative.0[0]) };
        self.angle = angle + ((self.angle - angle) / std::f64::consts::TAU).round() * std::f64::consts::TAU;
    }
}
