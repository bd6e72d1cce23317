//! Surfaces, and what two of them make together.

use std::collections::BTreeMap;

use crate::math::Real;

/// How two colliders' coefficients make the pair's. If both name a rule, the later one here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Combine {
    /// Half their sum.
    Average,
    /// The square root of their product: the default for friction.
    GeometricMean,
    /// Their product.
    Multiply,
    /// The larger: the default for restitution.
    Max,
    /// The smaller.
    Min,
}

impl Combine {
    #[inline]
    fn of(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Average => 0.5 * (a + b),
            Self::GeometricMean => (a * b).sqrt(),
            Self::Multiply => a * b,
            Self::Max => a.at_least(b),
            Self::Min => a.at_most(b),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub friction: f32,
    pub restitution: f32,
    pub scatter: f32,
    pub grip: f32,
    pub rolling_resistance: f32,
    pub spin_resistance: f32,
    pub id: u32,
    pub friction_rule: Option<Combine>,
    pub restitution_rule: Option<Combine>,
}

impl Material {
    /// What any collider has until it is told otherwise.
    pub const PLAIN: Self = Self {
        friction: 0.5,
        restitution: 0.0,
        scatter: 0.0,
        grip: 0.0,
        rolling_resistance: 0.0,
        spin_resistance: 0.0,
        id: 0,
        friction_rule: None,
        restitution_rule: None,
    };

    pub fn coefficients(&self) -> [f32; 6] {
        [self.friction, self.restitution, self.scatter, self.grip, self.rolling_resistance, self.spin_resistance]
    }
}

/// Friction and restitution that have been set for pairs of material ids, the lower first.
#[derive(Clone, Default)]
pub struct Overrides(pub BTreeMap<[u32; 2], [Option<f32>; 2]>);

impl Overrides {
    /// A pair's friction and restitution.
    #[inline]
    pub fn mix(&self, a: &Material, b: &Material) -> [f32; 2] {
        let [friction, restitution] = self.0.get(&[a.id.min(b.id), a.id.max(b.id)]).copied().unwrap_or_default();
        let friction_rule = a.friction_rule.max(b.friction_rule).unwrap_or(Combine::GeometricMean);
        let restitution_rule = a.restitution_rule.max(b.restitution_rule).unwrap_or(Combine::Max);
        [
            friction.unwrap_or(friction_rule.of(a.friction, b.friction)),
            restitution.unwrap_or(restitution_rule.of(a.restitution, b.restitution)),
        ]
    }
}
