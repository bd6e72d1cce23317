//! A wheel's spin and its tyre's grip over one step, solved together so that neither chatters at any speed.
//!
//! With p the impulse on the vehicle, u its velocity over the ground without that, w its mobility, and r, I and
//! ω the wheel's radius, inertia and spin:
//!
//! ```text
//! I ω = L − r pₓ − b        L is what it had and the engine gave; |b| ≤ the brake's impulse, and opposes ω
//! s = u + w p − (r ω, 0)    the velocity of slip, forward and sideways
//! p = −c s                  with c such that |p| = μ(|s| / speed) × the load's impulse
//! ```

use carom::Curve;
use carom::d2::Vec2;

/// Each halves the range of c, so this uses up an `f32`.
const HALVINGS: usize = 22;

pub struct Axle {
    pub radius: f32,
    pub inertia: f32,
    /// The angular momentum that it would end the step with, if nothing held it back.
    pub momentum: f32,
    /// The most that its brake can take of that.
    pub brake: f32,
}

pub struct Grip<'a> {
    pub curve: &'a Curve,
    /// The ground's friction times the impulse of the load.
    pub limit: f32,
    /// What the speed of slip is a share of.
    pub speed: f32,
    pub velocity: Vec2,
    pub mobility: Vec2,
}

impl Axle {
    /// As the step ends, after the ground has given the vehicle this forward impulse.
    pub fn spin(&self, impulse: f32) -> f32 {
        let left = self.momentum - self.radius * impulse;
        (left - left.clamp(-self.brake, self.brake)) / self.inertia
    }

    /// The tyre's impulse and the speed of its slip.
    pub fn roll(&self, grip: &Grip<'_>) -> (Vec2, f32) {
        // The compliance 1 / c runs from infinite to zero as the share goes from 0 to 1.
        let at = |share: f32| {
            let compliance = grip.mobility.x * (1.0 - share) / share;
            let impulse = self.impulse(grip, compliance);
            (impulse, impulse.length() * compliance)
        };
        let (mut low, mut high, mut best) = (0.0, 1.0, (Vec2::ZERO, self.slip_alone(grip)));
        for _ in 0..HALVINGS {
            let share = 0.5 * (low + high);
            let (impulse, slip) = at(share);
            let ratio = if slip < grip.speed * f32::MAX.sqrt() { slip / grip.speed } else { f32::MAX };
            if impulse.length() <= grip.limit * grip.curve.at(ratio) {
                low = share;
                best = (impulse, slip);
            } else {
                high = share;
            }
        }
        best
    }

    fn slip_alone(&self, grip: &Grip<'_>) -> f32 {
        (grip.velocity - Vec2::X * (self.radius * self.spin(0.0))).length()
    }

    fn impulse(&self, grip: &Grip<'_>, compliance: f32) -> Vec2 {
        let locked = -grip.velocity / (grip.mobility + compliance);
        let left = self.momentum - self.radius * locked.x;
        if left.abs() <= self.brake {
            return locked;
        }
        let rim = self.radius * (self.momentum - self.brake.copysign(left)) / self.inertia;
        let mobility = grip.mobility.x + self.radius * self.radius / self.inertia;
        Vec2::new((rim - grip.velocity.x) / (mobility + compliance), locked.y)
    }
}
