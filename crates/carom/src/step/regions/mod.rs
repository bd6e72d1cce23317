//! Fluids and force fields act on the bodies in them.
//!
//! A body has one parabola until something hits it, and a region's force changes along the way. So the
//! flight is first traced in pieces, and the body is then given the mean force and a parabola with the same end.

mod fields;
mod fluids;
mod trace;

pub use fluids::is_afloat;

use super::{Step, Stepper};
use crate::base::NONE;
use crate::contacts::PairState;
use crate::dynamics::Layers;
use crate::math::check::RUNAWAY;
use crate::math::{Aabb, Dim, Spin, Twist, Vector};
use crate::world::State;

/// Working memory.
#[derive(Default)]
pub struct Regions<D: Dim> {
    /// Near the body in hand: each fluid with a collider of the body; each field, and whether the body is inside.
    fluids: Vec<[u32; 2]>,
    fields: Vec<(u32, bool)>,
    /// By body, if it was launched in this step.
    expected: Vec<Option<Expected<D>>>,
}

/// What a body's trace found.
#[derive(Clone, Copy)]
struct Expected<D: Dim> {
    /// The mean acceleration that fields give it.
    field: Vector<D>,
    /// The spin that a fluid leaves it with. That of a tumbling body does not follow from the mean torque.
    spin: Option<Spin<D>>,
}

impl<D: Dim> Stepper<D> {
    /// Bends the free paths of the awake bodies at these places in their list. They must have their pairs.
    pub(super) fn immerse(&mut self, step: &mut Step<'_, '_, D>, places: std::ops::Range<usize>) {
        let state = &mut *step.state;
        if state.regions.len() == 0 {
            return;
        }
        if places.start == 0 {
            self.regions.expected.clear();
        }
        self.regions.expected.resize(state.bodies.items.len(), None);
        for place in places {
            let body = state.awake.members()[place];
            self.regions.expected[body as usize] = Some(Expected { field: Vector::zero(), spin: None });
            wake_bodies_passed_over(state, body);
            if self.regions.find_near(state, body) {
                self.regions.bend_path(state, body);
                self.follow_bent_path(state, body);
            }
        }
        self.find_pairs(step);
    }

    fn follow_bent_path(&mut self, state: &mut State<D>, body: u32) {
        let sim = &mut state.bodies[body];
        if !(sim.path.velocity_at(state.dt) + sim.path.drift).is_within(RUNAWAY) {
            return sim.run_away();
        }
        state.motion_bounds[body as usize].measure_turn(sim, state.dt);
        state.follow_path(body, state.dt, &mut self.box_updates);
    }
}

/// A region that moves changes what it does to the bodies near it.
fn wake_bodies_passed_over<D: Dim>(state: &mut State<D>, body: u32) {
    let sim = &state.bodies[body];
    if sim.path.velocity.is_zero() || !sim.colliders.iter().any(|&collider| state.regions.contains(collider)) {
        return;
    }
    let mut walk = state.pairs.walk(body);
    while let Some(pair) = state.pairs.next(&mut walk).map(|id| *state.pairs.get(id)) {
        let own = pair.colliders[usize::from(pair.bodies[1] == body)];
        if state.regions.contains(own) && state.bodies[pair.other(body)].is_dynamic() {
            state.keep_awake(pair.other(body));
        }
    }
}

impl<D: Dim> Regions<D> {
    /// Gives each body what its parabola could not. Call once the bodies have reached the end of the step.
    pub fn settle(&mut self, state: &mut State<D>) {
        if state.regions.len() == 0 {
            return;
        }
        for place in 0..state.awake.len() {
            let body = state.awake.members()[place];
            // A body that slept until it was struck has been held against its regions.
            let Some(&Some(expected)) = self.expected.get(body as usize) else { continue };
            let sim = &mut state.bodies[body];
            if sim.history != NONE {
                self.make_up_fields(state, body, expected.field * state.dt);
            } else if let Some(angular) = expected.spin.filter(|_| !sim.supported) {
                sim.set_velocity(Twist { angular, ..sim.path.velocity });
            }
        }
    }

    /// Lists the regions that may act on a body in this step, and says whether there are any.
    fn find_near(&mut self, state: &State<D>, body: u32) -> bool {
        let sim = &state.bodies[body];
        if !sim.is_dynamic() || sim.set_aside {
            return false;
        }
        self.fluids.clear();
        self.fields.clear();
        let mut walk = state.pairs.walk(body);
        while let Some(pair) = state.pairs.next(&mut walk).map(|id| state.pairs.get(id)) {
            if pair.state == PairState::Sensor {
                let side = usize::from(pair.bodies[1] == body);
                let (own, other) = (pair.colliders[side], pair.colliders[1 - side]);
                let region = &state.colliders[other].region;
                self.fluids.extend(region.fluid.map(|_| [other, own]));
                self.fields.extend(region.force_field.map(|_| (other, false)));
            }
        }
        let holds_its_centre = matches!(sim.colliders[..], [only] if !state.colliders[only].is_sensor);
        if !holds_its_centre || sim.given_mass.is_some() {
            self.find_fields_at_centre(state, body);
        }
        // By the real world's numbers, so that a prediction adds its forces in the same order.
        let real = |collider: u32| state.collider_id(collider).0.index;
        self.fluids.sort_unstable_by_key(|pair| pair.map(real));
        self.fields.sort_unstable_by_key(|field| real(field.0));
        self.fields.dedup();
        !self.fluids.is_empty() || !self.fields.is_empty()
    }

    /// For a body whose centre of mass may be in a field that none of its colliders is paired with.
    fn find_fields_at_centre(&mut self, state: &State<D>, body: u32) {
        let sim = &state.bodies[body];
        let (travel, here) = (state.motion_bounds[body as usize].ahead, sim.path.placement.position);
        let flown = state.bends(body).map(|time| state.path_at(body, time).position_at(time));
        let start = state.path_at(body, 0.0).position_at(0.0);
        let (low, high) = flown.fold((here.lowest(start), here.highest(start)), |(low, high), point| {
            (low.lowest(point), high.highest(point))
        });
        let around = Aabb::around(low - Vector::splat(travel), high + Vector::splat(travel));
        let meets = |layers: Layers| match &sim.colliders[..] {
            [] => layers.meets(Layers::default()),
            colliders => colliders.iter().any(|&own| layers.meets(state.colliders[own].layers)),
        };
        let near = state.regions.members().iter().filter(|&&region| {
            let field = &state.colliders[region];
            state.broad_phase.bounds(region).overlaps(&around)
                && field.region.force_field.is_some()
                && field.body != body
                && meets(field.layers)
        });
        self.fields.extend(near.map(|&region| (region, false)));
    }
}
