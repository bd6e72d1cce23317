//! Surfaces, and what two of them make together.

use crate::base::Result;
use crate::math::{Real, check};

/// How two colliders' coefficients make the pair's. If both name a rule, the later one here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    pub fn check(&self) -> Result<()> {
        check::not_negative("friction", self.friction)?;
        check::not_negative("restitution", self.restitution)?;
        check::within("scatter", self.scatter, 0.0, std::f32::consts::PI)?;
        check::within("grip", self.grip, 0.0, 1.0)?;
        check::not_negative("rolling_resistance", self.rolling_resistance)?;
        check::not_negative("spin_resistance", self.spin_resistance).map(drop)
    }

    /// Whether it has more to it than friction and restitution, for the solver.
    pub fn has_extras(&self) -> bool {
        self.grip + self.rolling_resistance + self.spin_resistance > 0.0
    }

    pub fn coefficients(&self) -> [f32; 6] {
        [self.friction, self.restitution, self.scatter, self.grip, self.rolling_resistance, self.spin_resistance]
    }
}

/// Friction and restitution that have been set for pairs of material ids.
#[derive(Default)]
pub struct Overrides {
    /// In order, each with the lower id first.
    pub entries: Vec<([u32; 2], [Option<f32>; 2])>,
}
crate::base::reusing_clone!([] Overrides: entries);

impl Overrides {
    #[inline]
    fn find(&self, a: u32, b: u32) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&[a.min(b), a.max(b)], |entry| entry.0)
    }

    /// Says whether that is a change.
    pub fn set(&mut self, a: u32, b: u32, wanted: [Option<f32>; 2]) -> bool {
        let place = self.find(a, b);
        let before = place.map_or([None; 2], |place| self.entries.remove(place).1);
        if wanted != [None; 2] {
            self.entries.insert(place.unwrap_or_else(|place| place), ([a.min(b), a.max(b)], wanted));
        }
        before != wanted
    }

    /// A pair's friction and restitution.
    #[inline]
    pub fn mix(&self, a: &Material, b: &Material) -> [f32; 2] {
        let [friction, restitution] = self.find(a.id, b.id).map_or([None; 2], |place| self.entries[place].1);
        let friction_rule = a.friction_rule.max(b.friction_rule).unwrap_or(Combine::GeometricMean);
        let restitution_rule = a.restitution_rule.max(b.restitution_rule).unwrap_or(Combine::Max);
        [
            friction.unwrap_or(friction_rule.of(a.friction, b.friction)),
            restitution.unwrap_or(restitution_rule.of(a.restitution, b.restitution)),
        ]
    }
}
