//! Rotations and rigid placements.

use super::{Array, Real, Space, Spin, Vector};

/// Below this squared angle the series of [`cosine_and_sinc`] is exact to rounding.
const SERIES_LIMIT: f64 = 0.04;

/// `cos x` and `sin x / x`, from `x²`. Nearly every turn in a step is small enough for the series.
#[inline]
fn cosine_and_sinc(squared: f64) -> (f64, f64) {
    if squared < SERIES_LIMIT {
        let series =
            |divisors: [f64; 5]| divisors.iter().fold(1.0, |sum, divisor| 1.0 - squared * (1.0 / divisor) * sum);
        (series([90.0, 56.0, 30.0, 12.0, 2.0]), series([110.0, 72.0, 42.0, 20.0, 6.0]))
    } else {
        let angle = squared.sqrt();
        let (sine, cosine) = libm::sincos(angle);
        (cosine, sine / angle)
    }
}

/// The real part, then the imaginary parts, of a unit complex number or quaternion.
#[derive(Clone, Copy)]
pub struct Rotation<D: Space, T: Real = f64>(pub D::Versor<T>);

impl<D: Space, T: Real> Rotation<D, T> {
    #[inline(always)]
    fn new(real: T, imaginary: Spin<D, T>) -> Self {
        Self(Array::build(
            #[inline(always)]
            |i| if i == 0 { real } else { imaginary[i - 1] },
        ))
    }

    #[inline(always)]
    pub fn imaginary(self) -> Spin<D, T> {
        Spin::build(
            #[inline(always)]
            |axis| self.0[axis + 1],
        )
    }

    /// [`Rotation::by`] without a branch, from a Padé approximant of the half angle's tangent. It is
    /// right to 10⁻⁵ up to one radian.
    #[inline(always)]
    pub fn nearly_by(turn: Spin<D, T>) -> Self {
        let (squared, number) = (turn.squared(), turn[0]);
        let real = number.constant(120.0) - squared * number.constant(12.0);
        let imaginary = turn * (number.constant(60.0) - squared);
        let (half, norm) = (Self::new(real, imaginary), real * real + imaginary.squared());
        let (whole, scale) = if D::IS_2D { (half.after(half), norm) } else { (half, norm.root()) };
        let scale = number.constant(1.0) / scale;
        Self::new(whole.0[0] * scale, whole.imaginary() * scale)
    }

    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self::new(self.0[0], -self.imaginary())
    }

    /// `first`, then this rotation.
    #[inline(always)]
    pub fn after(self, first: Self) -> Self {
        let (a, b) = (self.imaginary(), first.imaginary());
        let mut imaginary = b * self.0[0] + a * first.0[0];
        if !D::IS_2D {
            imaginary += a.as_vector().cross(b.as_vector());
        }
        Self::new(self.0[0] * first.0[0] - a.dot(b), imaginary)
    }

    #[inline(always)]
    pub fn apply(self, vector: Vector<D, T>) -> Vector<D, T> {
        let swept = self.imaginary().cross(vector);
        if D::IS_2D {
            return vector * self.0[0] + swept;
        }
        let half = swept * self.0[0] + self.imaginary().cross(swept);
        vector + (half + half)
    }

    /// The turned coordinate axes.
    #[inline(always)]
    pub fn axes(self) -> D::Linear<Vector<D, T>> {
        if D::IS_2D {
            let first = Vector::of([self.0[0], self.0[1]]);
            return Array::build(
                #[inline(always)]
                |i| if i == 0 { first } else { first.perpendicular() },
            );
        }
        let [w, x, y, z] = [self.0[0], self.0[1], self.0[2], self.0[3]];
        let [one, x2, y2, z2] = [w.constant(1.0), x + x, y + y, z + z];
        let columns = [
            [one - y * y2 - z * z2, x * y2 + w * z2, x * z2 - w * y2],
            [x * y2 - w * z2, one - x * x2 - z * z2, y * z2 + w * x2],
            [x * z2 + w * y2, y * z2 - w * x2, one - x * x2 - y * y2],
        ];
        Array::build(
            #[inline(always)]
            |i| Vector::of(columns[i]),
        )
    }
}

impl<D: Space> Rotation<D> {
    /// The rotation by a rotation vector.
    #[inline]
    pub fn by(turn: Spin<D>) -> Self {
        let turn = if D::IS_2D { turn } else { turn * 0.5 };
        let (cosine, sinc) = cosine_and_sinc(turn.squared());
        Self::new(cosine, turn * sinc)
    }

    /// The rotation that takes the x and z axes to these perpendicular unit vectors. 2D has no z.
    pub fn onto(x: Vector<D>, z: Vector<D>) -> Self {
        if D::IS_2D {
            return Self(Array::build(|axis| x[axis]));
        }
        let hinge = Vector::axis(2).cross(z);
        let tilt = libm::atan2(hinge.length(), z[2]);
        let tilted = Self::by(hinge.as_vector().direction().unwrap_or(Vector::axis(0)).as_spin() * tilt);
        let x = tilted.inverse().apply(x);
        tilted.after(Self::by(Vector::axis(2).as_spin() * libm::atan2(x[1], x[0])))
    }

    /// Scaled to unit length. `None` if it has none.
    pub fn normalised(parts: D::Versor<f64>) -> Option<Self> {
        let length = parts.as_ref().iter().map(|part| part * part).sum::<f64>().sqrt();
        (length > 0.0).then(|| Self(Array::build(|index| parts[index] / length)))
    }

    /// The rotation about this vector, by twice the angle whose tangent is its length. 3D only.
    #[inline]
    pub fn cayley(half_tangent: Spin<D>) -> Self {
        let real = 1.0 / (1.0 + half_tangent.squared()).sqrt();
        Self::new(real, half_tangent * real)
    }

    /// The least rotation that takes one unit vector to another. 3D only.
    pub fn between(from: Vector<D>, to: Vector<D>) -> Option<Self> {
        Self::normalised(Self::new(1.0 + from.dot(to), from.cross(to)).0)
    }

    /// The rotation vector, of at most a whole turn. 3D only.
    pub fn vector(self) -> Spin<D> {
        let sine = self.imaginary().length();
        self.imaginary() * (2.0 * libm::atan2(sine, self.0[0]) * sine.inverse_or_zero())
    }

    /// The angle in `(-π, π]`. 2D only.
    pub fn angle(self) -> f64 {
        libm::atan2(self.0[1], self.0[0])
    }

    /// Turned further by a rotation vector, with rounding drift taken out of its length.
    #[inline(always)]
    pub fn turned(self, turn: Spin<D>) -> Self {
        if turn.is_zero() {
            return self;
        }
        let turned = Self::by(turn).after(self);
        let scale = 1.5 - 0.5 * (turned.0[0] * turned.0[0] + turned.imaginary().squared());
        Self(Array::build(|i| turned.0[i] * scale))
    }

    #[inline(always)]
    pub fn apply_to_spin(self, spin: Spin<D>) -> Spin<D> {
        if D::IS_2D { spin } else { self.apply(spin.as_vector()).as_spin() }
    }
}

/// A position and a rotation, in the form that is compact and composes well.
#[derive(Clone, Copy)]
pub struct Placement<D: Space> {
    pub position: Vector<D>,
    pub rotation: Rotation<D>,
}

impl<D: Space> Placement<D> {
    pub fn unturned(position: Vector<D>) -> Self {
        Self { position, rotation: Rotation::new(1.0, Spin::zero()) }
    }

    pub fn inverse(&self) -> Self {
        Self { position: self.rotation.inverse().apply(-self.position), rotation: self.rotation.inverse() }
    }

    #[inline]
    pub fn apply(&self, point: Vector<D>) -> Vector<D> {
        self.position + self.rotation.apply(point)
    }

    /// Where something placed at `local` within this placement stands.
    #[inline]
    pub fn carry(&self, local: &Self) -> Self {
        Self { position: self.apply(local.position), rotation: self.rotation.after(local.rotation) }
    }

    #[inline]
    pub fn frame(&self) -> Frame<D> {
        Frame { origin: self.position, axes: self.rotation.axes() }
    }
}

/// A position and a rotation, in the form that transforms many points quickly.
#[derive(Clone, Copy)]
pub struct Frame<D: Space> {
    pub origin: Vector<D>,
    pub axes: D::Linear<Vector<D>>,
}

impl<D: Space> Frame<D> {
    #[inline(always)]
    pub fn unturned(origin: Vector<D>) -> Self {
        Self { origin, axes: Array::build(Vector::axis) }
    }

    #[inline(always)]
    pub fn direction_out(&self, local: Vector<D>) -> Vector<D> {
        (1..D::AXES).fold(self.axes[0] * local[0], |sum, i| sum + self.axes[i] * local[i])
    }

    #[inline(always)]
    pub fn direction_in(&self, outer: Vector<D>) -> Vector<D> {
        Vector::build(|i| self.axes[i].dot(outer))
    }

    #[inline(always)]
    pub fn point_out(&self, local: Vector<D>) -> Vector<D> {
        self.origin + self.direction_out(local)
    }

    #[inline(always)]
    pub fn point_in(&self, outer: Vector<D>) -> Vector<D> {
        self.direction_in(outer - self.origin)
    }

    /// The lowest and highest outer coordinates of a box that has these local ones.
    #[inline]
    pub fn box_out(&self, [low, high]: [Vector<D>; 2]) -> [Vector<D>; 2] {
        (0..D::AXES).fold([self.origin; 2], |[least, most], i| {
            let (a, b) = (self.axes[i] * low[i], self.axes[i] * high[i]);
            [least + a.lowest(b), most + a.highest(b)]
        })
    }

    #[inline(always)]
    pub fn inverse(&self) -> Self {
        let axes = Array::build(|i| Vector::build(|j| self.axes[j][i]));
        Self { origin: self.direction_in(-self.origin), axes }
    }

    /// `other`, as seen from within this frame.
    #[inline(always)]
    pub fn frame_in(&self, other: &Self) -> Self {
        Self { origin: self.point_in(other.origin), axes: Array::build(|i| self.direction_in(other.axes[i])) }
    }
}
