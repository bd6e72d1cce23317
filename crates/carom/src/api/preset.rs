//! The balls of real sports.

use super::{Body, Collider, MassProperties};
use crate::dynamics::Aerodynamics;
use crate::materials::{Combine, Curve};
use crate::math::{Dim, Inertia, Spin};

/// A real ball, in metres, kilograms and seconds.
///
/// Each bounces and rolls as on a hard floor that has a collider's default surface. Since a pair uses
/// the larger restitution, give softer ground the rule [`Combine::Multiply`] or [`Combine::Min`].
/// A figure with no source named is our own estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// The FIVB's size and mass. Its drag falls steeply near 15 m/s.
    Volleyball,
    /// Size 7. Restitution is fitted to FIBA's drop: from 1.8 m it rebounds 1.035 to 1.085 m.
    Basketball,
    /// Size 5. From 2 m it rebounds 1.45 m. Its drag falls steeply near 13 m/s.
    Football,
    /// From 2.54 m it rebounds 1.42 m. Its drag is as measured by Cross and Lindsey (2013).
    Tennis,
    /// 40 mm. Restitution is fitted to the ITTF's drop: from 0.305 m it rebounds 0.24 to 0.26 m.
    TableTennis,
    /// Drag and lift are fitted to TrackMan's PGA Tour averages for the driver and the 7-iron.
    Golf,
    /// Size, mass and restitution are pooltool's defaults. Between two such balls, friction falls with the speed
    /// of slip, by Alciatore's fit. Against anything else it is 0.05, so cloth of friction 0.8 gives the pair 0.2.
    Pool,
    /// The heaviest that the rules allow, with an even core. Friction is 1, so that a lane's is the
    /// square of the pair's. Pins bring their own restitution.
    Bowling,
    /// 27 mm of steel, which rolls freely. Rubber brings its own restitution.
    Pinball,
    /// It grips so well that a bounce reverses its spin.
    Superball,
    /// No friction, no loss and no air: it keeps its speed, and turns none of it into spin.
    Arcade,
}

/// Points of a curve.
type Points = &'static [(f32, f32)];

fn curve(points: Points) -> Curve {
    Curve::new(points.iter().copied())
}

/// Between pool balls: `0.00995 + 0.108 exp(−1.088 v)` at a slip of v m/s (Alciatore, "The effects of cut angle, speed,
/// and spin on object ball throw", TP A.14). Points a tenth of a metre a second apart follow it to 0.2%.
fn pool_friction() -> Curve {
    Curve::new(
        (0..=70u8)
            .map(|tenths| f32::from(tenths) / 10.0)
            .map(|slip| (slip, 0.009951 + 0.108 * libm::expf(-1.088 * slip))),
    )
}

struct Figures {
    name: &'static str,
    radius: f32,
    mass: f32,
    /// Over m r².
    inertia: f32,
    friction: f32,
    restitution: Points,
    grip: f32,
    /// To rolling and to spinning.
    resistances: [f32; 2],
    drag: Points,
}

const SOLID: f32 = 0.4;
const HOLLOW: f32 = 2.0 / 3.0;
/// A smooth sphere's drag below its critical speed.
const SMOOTH: Points = &[(0.0, 0.5)];
/// 1 / (1 + 2S) over the spin ratio S, so that lift levels off at high spin.
const LIFT: Points =
    &[(0.0, 1.0), (0.1, 0.83), (0.25, 0.67), (0.5, 0.5), (1.0, 0.33), (2.0, 0.2), (4.0, 0.11), (16.0, 0.03)];
const GOLF_LIFT: Points = &[
    (0.02, 3.5),
    (0.05, 2.35),
    (0.08, 1.87),
    (0.12, 1.55),
    (0.2, 1.22),
    (0.3, 1.0),
    (0.5, 0.75),
    (1.0, 0.48),
    (4.0, 0.12),
];
const GOLF_DRAG_BY_SPIN: Points = &[(0.0, 1.0), (1.0, 2.8)];
/// A golf ball loses about 4% of its spin a second. The others borrow its coefficient.
const SPIN_DECAY: f32 = 0.02;

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[
        Self::Volleyball,
        Self::Basketball,
        Self::Football,
        Self::Tennis,
        Self::TableTennis,
        Self::Golf,
        Self::Pool,
        Self::Bowling,
        Self::Pinball,
        Self::Superball,
        Self::Arcade,
    ];
    /// The air that they were fitted in, in kg/m³, for [`World::set_air_density`](crate::World::set_air_density).
    pub const AIR_DENSITY: f32 = 1.2;

    #[rustfmt::skip]
    fn figures(self) -> Figures {
        let row = |name, radius, mass, inertia, friction, grip, resistances, restitution, drag| {
            Figures { name, radius, mass, inertia, friction, restitution, grip, resistances, drag }
        };
        match self {
            Self::Volleyball  => row("volleyball",   0.105,    0.27,    HOLLOW, 0.8,  0.1,  [0.015, 0.02],  &[(5.0, 0.8), (25.0, 0.7)],     &[(10.0, 0.48), (19.0, 0.17)]),
            Self::Basketball  => row("basketball",   0.121,    0.6,     HOLLOW, 1.2,  0.2,  [0.012, 0.03],  &[(6.0, 0.793), (20.0, 0.72)],  SMOOTH),
            Self::Football    => row("football",     0.11,     0.43,    HOLLOW, 0.8,  0.1,  [0.015, 0.02],  &[(6.2, 0.887), (30.0, 0.7)],   &[(9.0, 0.45), (16.0, 0.2)]),
            Self::Tennis      => row("tennis",       0.0335,   0.0577,  0.55,   0.9,  0.15, [0.02, 0.03],   &[(3.0, 0.82), (6.9, 0.775), (30.0, 0.5)], &[(0.0, 0.507)]),
            Self::TableTennis => row("table_tennis", 0.02,     0.0027,  HOLLOW, 0.13, 0.0,  [0.004, 0.005], &[(2.4, 0.941), (20.0, 0.65)],  SMOOTH),
            Self::Golf        => row("golf",         0.02134,  0.04593, SOLID,  0.3,  0.1,  [0.01, 0.01],   &[(5.0, 0.85), (50.0, 0.72)],   &[(0.0, 0.197)]),
            Self::Pool        => row("pool",         0.028575, 0.17,    SOLID,  0.05, 0.0,  [0.01, 0.0127], &[(0.0, 0.95)],                 &[]),
            Self::Bowling     => row("bowling",      0.1085,   7.257,   SOLID,  1.0,  0.0,  [0.002, 0.002], &[(0.0, 0.2)],                  &[]),
            Self::Pinball     => row("pinball",      0.0135,   0.08,    SOLID,  0.2,  0.0,  [0.0, 0.005],   &[(0.0, 0.3)],                  &[]),
            Self::Superball   => row("superball",    0.023,    0.046,   SOLID,  2.0,  0.7,  [0.01, 0.04],   &[(0.0, 0.9)],                  SMOOTH),
            Self::Arcade      => row("arcade",       0.1,      1.0,     SOLID,  0.0,  0.0,  [0.0, 0.0],     &[(0.0, 1.0)],                  &[]),
        }
    }

    /// As scene files spell it: `"table_tennis"`.
    pub fn name(self) -> &'static str {
        self.figures().name
    }

    /// In metres.
    pub fn radius(self) -> f32 {
        self.figures().radius
    }

    /// In kilograms.
    pub fn mass(self) -> f32 {
        self.figures().mass
    }

    /// See [`Collider::friction`].
    pub fn friction(self) -> f32 {
        self.figures().friction
    }

    /// Friction between two such balls over the speed of slip, if that is not simply [`friction`](Self::friction).
    pub fn friction_between(self) -> Option<Curve> {
        (self == Self::Pool).then(pool_friction)
    }

    /// See [`Collider::restitution_curve`]. It may have a single point.
    pub fn restitution(self) -> Curve {
        curve(self.figures().restitution)
    }

    /// See [`Collider::grip`].
    pub fn grip(self) -> f32 {
        self.figures().grip
    }

    /// See [`Collider::rolling_resistance`].
    pub fn rolling_resistance(self) -> f32 {
        self.figures().resistances[0]
    }

    /// See [`Collider::spin_resistance`].
    pub fn spin_resistance(self) -> f32 {
        self.figures().resistances[1]
    }

    /// The ball, with its size, mass and surface.
    pub fn collider<D: Dim>(self) -> Collider<D> {
        Collider::ball(self.radius()).mass(self.mass()).preset(self)
    }

    /// Its mass and the inertia of the real ball, hollow or solid, in 2D too.
    pub fn mass_properties<D: Dim>(self) -> MassProperties<D> {
        let Figures { radius, mass, inertia, .. } = self.figures();
        let moments = Spin::<D>::splat((inertia * mass * radius * radius).into());
        MassProperties::new(mass, Default::default(), Inertia::diagonal(moments).export())
    }

    /// How the air acts on it. For those that only roll, it does not.
    pub fn aerodynamics(self) -> Aerodynamics {
        let flying = Aerodynamics::new().drag(curve(self.figures().drag)).lift(1.0).spin_decay(SPIN_DECAY);
        match self {
            Self::Golf => flying.drag_by_spin(curve(GOLF_DRAG_BY_SPIN)).lift_by_spin(curve(GOLF_LIFT)),
            _ if self.figures().drag.is_empty() => Aerodynamics::new(),
            _ => flying.lift_by_spin(curve(LIFT)),
        }
    }
}

impl<D: Dim> Collider<D> {
    /// The surface of a real ball: friction, restitution, grip and resistances. Shape and mass stay.
    pub fn preset(self, preset: Preset) -> Self {
        let Figures { friction, restitution, grip, resistances: [rolling, spin], .. } = preset.figures();
        let collider = self.friction(friction).grip(grip).rolling_resistance(rolling).spin_resistance(spin);
        let collider = preset.friction_between().into_iter().fold(collider, Self::friction_between);
        match restitution {
            // Whatever rule the other collider names.
            _ if preset == Preset::Arcade => collider.restitution(1.0).friction_rule(Combine::Min),
            [(_, constant)] => collider.restitution(*constant),
            points => collider.restitution_curve(curve(points)),
        }
    }
}

impl<D: Dim> Body<D> {
    /// A dynamic body that is a real ball: its collider, its inertia and its aerodynamics.
    pub fn preset(preset: Preset) -> Self {
        Self::dynamic()
            .with(preset.collider())
            .mass_properties(preset.mass_properties())
            .aerodynamics(preset.aerodynamics())
    }
}
