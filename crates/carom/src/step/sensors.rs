//! Finds when colliders enter and leave sensors, along the paths that both really flew.

use super::Stepper;
use crate::collision::ShapePair;
use crate::contacts::{Pair, PairState};
use crate::math::{Dim, Real};
use crate::tuning::{MOST_PIECES, SEARCH_ROUNDS, SHALLOW, SWEEP_ROUNDS, TOUCH};
use crate::world::State;

impl<D: Dim> Stepper<D> {
    pub(super) fn sense(&mut self, state: &mut State<D>) {
        if state.sensor_count == 0 {
            return;
        }
        for place in 0..state.pairs.active().len() {
            let pair = &state.pairs.active()[place];
            let [a, b] = state.view().motion_bounds(pair);
            let odometer = a.odometer + a.ahead + b.odometer + b.ahead;
            if pair.state != PairState::Sensor || odometer < pair.cache.valid_until {
                continue;
            }
            let (id, mut inside) = (pair.id, pair.is_touching());
            let gap = follow(state, pair, &mut self.crossings);
            for time in self.crossings.drain(..) {
                inside = !inside;
                state.set_touching(id, inside, time);
            }
            state.pairs.get_mut(id).cache.valid_until = odometer + if inside { -gap } else { gap };
        }
    }
}

/// Adds the time of each crossing in the step, and returns the gap at its end.
fn follow<D: Dim>(state: &State<D>, pair: &Pair, crossings: &mut Vec<f64>) -> f64 {
    let (mut from, mut gap) = (0.0, 0.0);
    while from < state.dt {
        let until = pair.bodies.iter().fold(state.dt, |until, &body| until.at_most(state.path_end(body, from)));
        let paths = pair.bodies.map(|body| state.path_at(body, from));
        gap = state.view().with_shapes(pair, paths, |shapes| {
            let mut time = from;
            for _ in 0..MOST_PIECES as usize {
                let inside = pair.is_touching() == crossings.len().is_multiple_of(2);
                let Some(crossing) = if inside { leaves } else { enters }(shapes, time, until) else { break };
                crossings.push(crossing);
                time = crossing;
            }
            shapes.gap_at(until)
        });
        from = until;
    }
    gap
}

pub(super) fn enters<D: Dim>(shapes: &ShapePair<'_, D>, from: f64, until: f64) -> Option<f64> {
    if shapes.gap_at(from) < 0.0 {
        return Some(from);
    }
    shapes.first_hit(from, until, 0.0, &mut 0).filter(|&time| shapes.gap_at(time) <= TOUCH * shapes.size)
}

pub(super) fn leaves<D: Dim>(shapes: &ShapePair<'_, D>, from: f64, until: f64) -> Option<f64> {
    // A little beyond where it enters, so that resting on the rim does not chatter.
    let clear = |time: f64| shapes.gap_at(time) - 2.0 * TOUCH * shapes.size;
    let (span, speed) = (until - from, shapes.top_speed(from, until));
    let (mut inside, mut outside) = (from, from);
    loop {
        let depth = -clear(outside);
        if depth < 0.0 {
            break;
        }
        if outside >= until {
            return None;
        }
        inside = outside;
        let stride = (depth.at_least(SHALLOW * shapes.size) / speed).at_least(span / SWEEP_ROUNDS as f64);
        outside = (outside + stride).at_least(outside.next_up()).at_most(until);
    }
    for _ in 0..SEARCH_ROUNDS / 2 {
        let middle = 0.5 * (inside + outside);
        *if clear(middle) > 0.0 { &mut outside } else { &mut inside } = middle;
    }
    Some(outside)
}
