//! A contact in the form that the solver loads straight into its lanes.

use crate::math::wide::Quad;
use crate::math::{Array, Real, Space, Vector};
use crate::tuning::SAME_CONTACT;

/// The gap of a point that is not in use.
pub const ABSENT: f32 = 1e18;

/// A vector, with one more number in the last place.
#[inline]
pub fn pack<D: Space>(vector: Vector<D>, extra: f32) -> Quad {
    Array::build(|i| {
        if i < D::AXES {
            vector[i] as f32
        } else if i == 3 {
            extra
        } else {
            0.0
        }
    })
}

#[inline]
pub fn unpack<D: Space>(quad: &Quad) -> Vector<D> {
    Vector::build(|axis| quad[axis].into())
}

/// Arms are in world axes, from each centre of mass.
#[derive(Clone, Copy)]
pub struct ContactPoint {
    pub arm_a_and_gap: Quad,
    /// The load is a force, so that it holds for any length of step.
    pub arm_b_and_load: Quad,
}

impl ContactPoint {
    const UNUSED: Self = Self { arm_a_and_gap: [0.0, 0.0, 0.0, ABSENT], arm_b_and_load: [0.0; 4] };
}

#[derive(Clone, Copy)]
pub struct Contact<D: Space> {
    pub normal_and_friction: Quad,
    /// The friction force, and the friction torque about the normal.
    pub sliding_and_twisting: Quad,
    pub points: D::Points<ContactPoint>,

    /// The whole normal impulse of the last solve.
    pub impulse: f32,
    /// The speed of the impact that the solver is about to absorb, if there is one, and its time.
    pub arrival_speed: f32,
    pub arrival_time: f32,
    /// Where a pair has extras: the second surface's own velocity less the first's, and the torque
    /// against rolling; with the limits of spin and of rolling resistance for each unit of load.
    pub surface_and_spin_limit: Quad,
    pub rolling_and_limit: Quad,
    /// Where a pair is carried: the rate at which turning changes its relative velocity.
    pub carry: Quad,
}

impl<D: Space> Contact<D> {
    pub fn empty() -> Self {
        Self {
            normal_and_friction: [0.0; 4],
            sliding_and_twisting: [0.0; 4],
            points: Array::build(|_| ContactPoint::UNUSED),
            surface_and_spin_limit: [0.0; 4],
            rolling_and_limit: [0.0; 4],
            carry: [0.0; 4],
            impulse: 0.0,
            arrival_speed: 0.0,
            arrival_time: 0.0,
        }
    }

    #[inline]
    pub fn normal(&self) -> Vector<D> {
        unpack(&self.normal_and_friction)
    }

    #[inline]
    pub fn load(&self) -> f32 {
        self.points.as_ref().iter().map(|point| point.arm_b_and_load[3]).sum()
    }

    fn nearest_point(&self) -> &ContactPoint {
        self.points
            .as_ref()
            .iter()
            .min_by(|a, b| a.arm_a_and_gap[3].total_cmp(&b.arm_a_and_gap[3]))
            .unwrap_or(&self.points[0])
    }

    /// From each centre of mass to the middle of the points that are loaded, or else to the nearest.
    pub fn arms_of_pressure(&self) -> [Vector<D>; 2] {
        let (points, load) = (self.points.as_ref(), self.load());
        let arms = |point: &ContactPoint| [unpack(&point.arm_a_and_gap), unpack(&point.arm_b_and_load)];
        if load <= 0.0 {
            return arms(self.nearest_point());
        }
        let share = |point: &ContactPoint| f64::from(point.arm_b_and_load[3]) / f64::from(load);
        [0, 1].map(|side| points.iter().fold(Vector::zero(), |sum, point| sum + arms(point)[side] * share(point)))
    }

    /// Replaces the geometry. If `loaded`, each old point's load goes to the nearest new point, so
    /// that none is lost when the touching features change.
    #[inline]
    pub fn renew(&mut self, normal: Vector<D>, friction: f32, touches: &[([Vector<D>; 2], f64)], loaded: bool) {
        let mut points: D::Points<ContactPoint> = Array::build(|index| {
            touches.get(index).map_or(ContactPoint::UNUSED, |&([arm_a, arm_b], gap)| ContactPoint {
                arm_a_and_gap: pack(arm_a, gap as f32),
                arm_b_and_load: pack(arm_b, 0.0),
            })
        });
        if loaded && self.normal().dot(normal) > SAME_CONTACT {
            for old in self.points.as_ref().iter().filter(|old| old.arm_b_and_load[3] > 0.0) {
                let (arm, mut nearest) = (unpack::<D>(&old.arm_b_and_load), (0, f64::INFINITY));
                for (index, ([_, new], _)) in touches.iter().enumerate() {
                    let distance = (*new - arm).squared();
                    nearest = (if distance < nearest.1 { index } else { nearest.0 }, distance.at_most(nearest.1));
                }
                points[nearest.0].arm_b_and_load[3] += old.arm_b_and_load[3];
            }
        } else {
            self.sliding_and_twisting = [0.0; 4];
            self.rolling_and_limit[..3].fill(0.0);
        }
        (self.points, self.normal_and_friction) = (points, pack(normal, friction));
    }
}
