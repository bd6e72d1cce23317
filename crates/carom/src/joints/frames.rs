//! How a joint's two bodies stand, and the rows that follow from it.

use super::{JointKind, Layout, Role, twist};
use crate::math::{Array, Real, Rotation, Space, Spin, Twist, Vector};
use crate::tuning::{GUARD, TOUCH};

/// One measure of a joint, and how the bodies' motion changes it.
#[derive(Clone, Copy)]
pub struct JacobianRow<D: Space, T: Real> {
    /// For each body. They differ only in a gear or a pulley.
    pub directions: [Vector<D, T>; 2],
    pub levers: [Spin<D, T>; 2],
    pub value: T,
}

impl<D: Space, T: Real> JacobianRow<D, T> {
    #[inline(always)]
    pub fn rate(&self, [a, b]: &[Twist<D, T>; 2]) -> T {
        (self.directions[1].dot(b.linear) - self.directions[0].dot(a.linear))
            + (self.levers[1].dot(b.angular) - self.levers[0].dot(a.angular))
    }

    #[inline(always)]
    pub fn turning(axis: Spin<D, T>, value: T) -> Self {
        Self { directions: [Vector::splat(value.constant(0.0)); 2], levers: [axis; 2], value }
    }

    /// Along `direction`, at the end of each arm.
    #[inline(always)]
    pub fn pushing(direction: Vector<D, T>, arms: [Vector<D, T>; 2]) -> Self {
        Self {
            directions: [direction; 2],
            levers: [arms[0].cross(direction), arms[1].cross(direction)],
            value: direction[0].constant(0.0),
        }
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        let ([from, to], [first, second]) = (self.directions, self.levers);
        Self { directions: [-from, -to], levers: [-first, -second], value: -self.value }
    }
}

impl<D: Space> JacobianRow<D, f64> {
    /// Whether its value is an angle, and not a length.
    #[inline]
    pub fn is_turn(&self) -> bool {
        self.directions[1].is_zero()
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
    /// How far the second frame has turned about z, counting whole turns. For a gear, how far it has slipped.
    pub angle: T,
    /// For a pulley: from each fixed point to its anchor.
    pub falls: [Vector<D, T>; 2],
    /// Of a gear or a pulley.
    pub ratio: T,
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
            return Self { arms, apart, rotations: turns, angle: apart[0], falls: arms, ratio: apart[0] };
        }
        let mut moved = Self {
            arms,
            apart,
            rotations: [turns[0].after(self.rotations[0]), turns[1].after(self.rotations[1])],
            angle: self.angle + axis.dot(b.angular - a.angular),
            falls: arms,
            ratio: apart[0],
        };
        if layout.is_transmission() {
            moved.transmit(self, layout, &[*a, *b]);
        }
        moved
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
            directions: [direction; 2],
            levers: [arm_a.cross(direction), self.arms[1].cross(direction)],
            value: direction.dot(self.apart),
        }
    }

    /// Along a direction that the first body carries.
    #[inline(always)]
    pub fn slide(&self, direction: Vector<D, T>) -> JacobianRow<D, T> {
        self.along(direction, self.arms[0] + self.apart)
    }

    /// In 3D, how far the second frame's z axis has swung from the first's, about the first's x or y axis.
    ///
    /// For axes Z and z at an angle θ, with c = cos(θ/2), the part of 2 sin(θ/2) along e across Z is (z · e) / c.
    /// Unlike z · e alone, it is not zero for a hinge that has been turned over. Where the angle itself matters, that is
    /// scaled by g = (14 + c) / (9 + 6c), which is θ / (2 sin(θ/2)) to 0.01% up to a right angle (Newton 1676).
    #[inline(always)]
    fn swing(axes: &D::Linear<Vector<D, T>>, axle: Vector<D, T>, about: usize, is_angle: bool) -> JacobianRow<D, T> {
        let number = |value: f32| axle[0].constant(value);
        let (across, tilt) = (if about == 0 { -axes[1] } else { axes[0] }, axle.cross(axes[2]));
        let cosine_squared = (number(0.5) + number(0.5) * axle.dot(axes[2])).at_least(number(TOUCH as f32));
        let secant = number(1.0) / cosine_squared.root();
        let (chord, mut scale, mut slope) = (axle.dot(across) * secant, number(1.0), -secant);
        if is_angle {
            let cosine = cosine_squared * secant;
            let per = number(1.0) / (number(9.0) + number(6.0) * cosine);
            scale = (number(14.0) + cosine) * per;
            slope = slope * scale - number(75.0) * per * per;
        }
        // c changes at `tilt / 4c` for each unit of spin.
        let lever = axle.cross(across) * (secant * scale) + tilt * (chord * slope * secant * number(0.25));
        JacobianRow::turning(lever, chord * scale)
    }

    /// The line of one axis of its frames.
    #[inline(always)]
    fn axis_line(&self, axes: &D::Linear<Vector<D, T>>, axis: usize, is_free: bool) -> JacobianRow<D, T> {
        if axis < D::AXES {
            self.slide(axes[axis])
        } else if axis == twist::<D>() {
            JacobianRow::turning(self.twist_axis(), self.angle)
        } else {
            Self::swing(axes, self.rotations[1].axes()[2], axis - D::AXES, is_free)
        }
    }

    /// The line of one of its axes, whether that is locked or not.
    #[inline(always)]
    pub fn line(&self, layout: Layout, axis: usize) -> JacobianRow<D, T> {
        match layout.kind {
            JointKind::Rod | JointKind::Rope | JointKind::Spring => {
                self.along(self.apart * self.apart.length().inverse_or_zero(), self.arms[0])
            }
            JointKind::Drag => {
                let mut direction = Vector::splat(self.angle.constant(0.0));
                direction[axis] = self.angle.constant(1.0);
                self.along(direction, self.arms[0])
            }
            JointKind::Gear => self.gear_line(layout),
            JointKind::Pulley => self.pulley_line(),
            _ => self.axis_line(&self.rotations[0].axes(), axis, true),
        }
    }

    /// Gives each row's line to `emit`, in order.
    #[inline(always)]
    pub fn lines(&self, layout: Layout, mut emit: impl FnMut(JacobianRow<D, T>)) {
        if layout.has_axes() {
            return self.axis_lines(layout, emit);
        }
        // Apart from the others, or the compiler works out every kind's line before it knows which is wanted.
        for row in 0..layout.rows::<D>() {
            let drive = layout.drive_of::<D>(row);
            let line = self.line(layout, drive.map_or(0, |(axis, _)| axis));
            emit(if matches!(drive, Some((_, Role::Upper))) { line.reversed() } else { line });
        }
    }

    /// The same, for a joint whose axes are those of its frames.
    #[inline(always)]
    fn axis_lines(&self, layout: Layout, mut emit: impl FnMut(JacobianRow<D, T>)) {
        let (zero, axes) = (self.angle.constant(0.0), self.rotations[0].axes());
        let is_upright = !D::IS_2D && layout.is_upright::<D>();
        let separate = if is_upright { D::AXES } else { D::FREEDOMS };
        for axis in (layout.first_row::<D>()..separate).filter(|&axis| layout.is_locked(axis)) {
            emit(self.axis_line(&axes, axis, false));
        }
        if is_upright {
            // A quaternion holds half the angle, with either sign.
            let relative = self.rotations[0].inverse().after(self.rotations[1]);
            let two = relative.0[0].below(zero, zero.constant(-2.0), zero.constant(2.0));
            for axis in 0..D::AXES {
                emit(JacobianRow::turning(axes[axis].as_spin(), relative.imaginary()[axis] * two));
            }
        }

        let (mut line, mut last) = (JacobianRow::turning(Spin::splat(zero), zero), usize::MAX);
        for (axis, role) in layout.drives() {
            if std::mem::replace(&mut last, axis) != axis {
                line = if role == Role::Cone && !D::IS_2D {
                    let axle = self.rotations[1].axes()[2];
                    JacobianRow::turning(axle.cross(axes[2]), axle.dot(axes[2]))
                } else {
                    self.axis_line(&axes, axis, true)
                };
            }
            emit(match role {
                Role::Upper => line.reversed(),
                // A torque about the frame's own axis stays bounded, however far the joint has swung.
                Role::Motor if layout.swings_freely::<D>(axis) => {
                    JacobianRow::turning(axes[axis - D::AXES].as_spin(), line.value)
                }
                _ => line,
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
            falls: [0, 1].map(|side| (self.falls[side] + end.falls[side]) * 0.5),
            ratio: self.ratio,
        }
    }

    /// Measures the angle, taking the number of whole turns that leaves it nearest to what it is.
    pub fn measure_angle(&mut self) {
        let relative = self.rotations[0].inverse().after(self.rotations[1]);
        let angle = if D::IS_2D { relative.angle() } else { 2.0 * libm::atan2(relative.0[3], relative.0[0]) };
        self.angle = angle + ((self.angle - angle) / std::f64::consts::TAU).round() * std::f64::consts::TAU;
    }
}
