//! Two colliders whose boxes overlap.

use crate::base::NONE;
use crate::collision::Hint;
use crate::dynamics::ColliderSim;
use crate::materials::Overrides;
use crate::math::{Dim, Real};
use crate::tuning::{PARTED, REST};

/// Which stage of the step answers for a pair.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum PairState {
    /// Apart, or about to bounce.
    Queued,
    /// At rest, or inelastic and slow.
    Solving,
    /// Came to rest in the queue, and passes to the solver with the next step.
    Rested,
    /// Cancelled, or met from the open side of a one-way collider, until it has come apart.
    Passing,
    /// One collider only reports overlap. Either body may be of any kind.
    Sensor,
}

/// What the user was last told of a pair.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Touch {
    Apart,
    Touching,
    /// A crush has been reported, and goes on.
    Crushing,
}

/// What the two surfaces make together.
#[derive(Clone, Copy, Default)]
pub struct PairMaterial {
    pub friction: f32,
    pub restitution: f32,
    /// One of its colliders has extras.
    pub has_extras: bool,
    /// The hook has seen the pair since it last came near.
    pub pre_solved: bool,
    /// The hook has chosen the friction; the restitution.
    pub overridden: [bool; 2],
}

/// What spares a pair a fresh look in every step.
#[derive(Clone, Copy)]
pub struct PairCache {
    /// The sum of the two odometers up to which a queued pair is sure to be apart, or a solved pair's
    /// contact points are fresh.
    pub valid_until: f64,
    pub hint: Hint,
    /// `valid_until` has been extended, because both bodies move the same way.
    pub extended: bool,
    /// An edit has changed or moved one of its colliders.
    pub edited: bool,
}

/// What the solver was given, and what it found.
#[derive(Clone, Copy, Default)]
pub struct PairSolve {
    /// The least gap.
    pub gap: f32,
    /// How far its load would make it sag at the fewest substeps, as a fraction of the pair's size.
    pub sag: f32,
    pub point_count: u8,
    /// One body turns and carries the other with it, so the contact has a [`carry`](super::Contact::carry).
    pub is_carried: bool,
    /// It pushed in the last solve; in the one before.
    pub loaded: bool,
    pub was_loaded: bool,
}

#[derive(Clone, Copy)]
pub struct Pair {
    pub id: u32,
    /// The second is always dynamic, unless one collider is a sensor.
    pub bodies: [u32; 2],
    pub colliders: [u32; 2],
    /// Of the first collider, which alone may have facets. [`NONE`] if it has none.
    pub facet: u32,
    /// L: the smaller half-thickness among the dynamic colliders.
    pub size: f32,
    /// The radii, if both colliders are balls at their bodies' centres. Such a pair needs nothing
    /// else of its colliders. Otherwise zero.
    pub balls: [f32; 2],
    /// The first body is not dynamic.
    pub anchored: bool,
    pub state: PairState,
    pub touch: Touch,
    pub material: PairMaterial,
    pub cache: PairCache,
    pub solve: PairSolve,
}

impl Pair {
    pub fn new(bodies: [u32; 2], colliders: [u32; 2], facet: u32, anchored: bool) -> Self {
        Self {
            id: 0,
            bodies,
            colliders,
            facet,
            size: 0.0,
            balls: [0.0; 2],
            anchored,
            state: PairState::Queued,
            touch: Touch::Apart,
            material: PairMaterial::default(),
            cache: PairCache { valid_until: f64::NEG_INFINITY, hint: [0; 2], extended: false, edited: false },
            solve: PairSolve::default(),
        }
    }

    #[inline]
    pub fn is_touching(&self) -> bool {
        self.touch != Touch::Apart
    }

    /// As a user is told it.
    #[inline]
    pub fn reported_facet(&self) -> Option<u32> {
        (self.facet != NONE).then_some(self.facet)
    }

    #[inline]
    pub fn other(&self, body: u32) -> u32 {
        self.bodies[0] ^ self.bodies[1] ^ body
    }

    #[inline]
    pub fn is_two_balls(&self) -> bool {
        self.balls[0] > 0.0
    }

    /// Whether its bodies sleep and wake together.
    #[inline]
    pub fn links(&self) -> bool {
        self.is_touching() && !self.anchored && self.state != PairState::Sensor
    }

    /// Whether the last solve has left it touching.
    #[inline]
    pub fn is_left_touching(&self) -> bool {
        self.solve.loaded | (self.solve.gap < self.size * if self.is_touching() { PARTED } else { REST } as f32)
    }

    /// Whether the last solve has done something that its bodies or the user must hear of.
    #[inline]
    pub fn has_news(&self) -> bool {
        let touching = self.is_left_touching();
        touching & self.anchored | (touching != self.is_touching()) | self.solve.loaded & !self.solve.was_loaded
    }

    /// Takes it from the solver, with nothing known of it.
    #[inline]
    pub fn hand_to(&mut self, state: PairState) {
        self.state = state;
        self.solve.loaded = false;
        self.solve.sag = 0.0;
        self.cache.valid_until = f64::NEG_INFINITY;
    }

    /// Takes its size and material from its colliders.
    #[inline]
    pub fn describe<D: Dim>(&mut self, [a, b]: [&ColliderSim<D>; 2], overrides: &Overrides) {
        if a.is_sensor || b.is_sensor {
            self.state = PairState::Sensor;
        }
        self.size = if self.anchored && self.state != PairState::Sensor {
            b.thickness
        } else {
            a.thickness.at_most(b.thickness)
        } as f32;
        self.balls =
            if a.swing == 0.0 && b.swing == 0.0 { [a, b].map(|ball| ball.geometry.radius as f32) } else { [0.0; 2] };
        self.material.has_extras = a.has_extras || b.has_extras;
        if !self.material.pre_solved {
            [self.material.friction, self.material.restitution] =
                overrides.mix(&a.material_of(self.facet), &b.material);
            self.material.overridden = [false; 2];
        }
    }
}
