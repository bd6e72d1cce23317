//! When a body's centre of mass enters and leaves force fields.

use super::super::sensors::{enters, leaves};
use super::Regions;
use crate::base::NONE;
use crate::collision::{MovingShape, Path, ShapePair};
use crate::math::{Dim, Real, Twist, Vector};
use crate::shapes::Convex;
use crate::tuning::{MOST_PIECES, NOISE, PARTED};
use crate::world::State;

/// A field and a body's centre of mass, each on a path.
pub struct Passage<'a, D: Dim> {
    state: &'a State<D>,
    field: u32,
    body: u32,
}

impl<'a, D: Dim> Passage<'a, D> {
    pub fn new(state: &'a State<D>, field: u32, body: u32) -> Self {
        Self { state, field, body }
    }

    /// In world axes, as the field stands halfway through the step.
    pub fn acceleration(&self) -> Vector<D> {
        let (field, time) = (&self.state.colliders[self.field], 0.5 * self.state.dt);
        let at = self.state.path_at(field.body, time).placement_at(time);
        field.turned_out(field.region.force_field.unwrap_or_default(), &at)
    }

    fn look<R>(&self, path: &Path<D>, time: f64, look: impl FnOnce(&ShapePair<'_, D>) -> R) -> R {
        let (field, mut facet) = (&self.state.colliders[self.field], None);
        look(&ShapePair {
            a: field.on(self.state.path_at(field.body, time), NONE, &mut facet),
            b: MovingShape { shape: Convex::point(), offset: None, path, swing: 0.0 },
            level: None,
            // Finer than for a sensor, since a field does work over the margin between entering and leaving.
            size: PARTED * field.thickness.at_most(self.state.bodies[self.body].thickness),
            hint: [0; 2],
        })
    }

    pub fn is_inside(&self, path: &Path<D>, time: f64) -> bool {
        self.look(path, time, |shapes| shapes.gap_at(time) <= 0.0)
    }

    /// When it next leaves, or enters.
    pub fn crossing(&self, path: &Path<D>, is_inside: bool, from: f64, until: f64) -> Option<f64> {
        self.look(path, from, |shapes| if is_inside { leaves } else { enters }(shapes, from, until))
    }

    /// The time spent inside along the paths that were really flown.
    fn time_inside(&self) -> f64 {
        let (state, owner) = (self.state, self.state.colliders[self.field].body);
        let (mut from, mut time, mut is_inside) = (0.0, 0.0, self.is_inside(state.path_at(self.body, 0.0), 0.0));
        while from < state.dt {
            let until = state.path_end(self.body, from).at_most(state.path_end(owner, from));
            let path = state.path_at(self.body, from);
            for _ in 0..MOST_PIECES as usize {
                let Some(crossing) = self.crossing(path, is_inside, from, until) else { break };
                time += f64::from(is_inside) * (crossing - from);
                from = crossing;
                is_inside = !is_inside;
            }
            time += f64::from(is_inside) * (until - from);
            from = until;
        }
        time
    }
}

impl<D: Dim> Regions<D> {
    /// An impact takes a body off the path that was traced. This makes up the difference from the change of velocity
    /// that fields were `expected` to give it.
    pub(super) fn make_up_fields(&mut self, state: &mut State<D>, body: u32, expected: Vector<D>) {
        if !self.find_near(state, body) {
            return;
        }
        let passages = self.fields.iter().map(|field| Passage::new(state, field.0, body));
        let given = passages.fold(Vector::zero(), |sum, passage| sum + passage.acceleration() * passage.time_inside());
        if (given - expected).length() > NOISE * expected.length() {
            let sim = &mut state.bodies[body];
            sim.set_velocity(sim.path.velocity + Twist { linear: given - expected, ..Twist::zero() });
        }
    }
}
