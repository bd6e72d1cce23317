//! Where a body will go: the step itself, run ahead on a copy.

use super::compiled;
use super::{BodyMut, World};
use crate::base::{BodyId, Error, Result, Workers};
use crate::contacts::{ContactEvent, Impact};
use crate::math::{Dim, Pose, Vector, check};
use crate::prediction::{PredictionScene, Subject};
use crate::world::{Callbacks, Hook, Meeting, PairSource, State};

/// For a world that has not been stepped yet.
const USUAL_DT: f32 = 1.0 / 60.0;
/// Over four hours at 60 Hz. More is a mistake, and would look like a hang.
const MOST_STEPS: f64 = 1e6;
/// A time this small a share of a step past a whole number of them is that number, rounded.
const ROUNDING: f64 = 1e-3;

/// What to predict. A plain number of seconds converts to one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Trial<D: Dim> {
    seconds: f32,
    bounces: Option<usize>,
    dt: Option<f32>,
    position: Option<D::Vector>,
    velocity: Option<D::Vector>,
    angular_velocity: Option<D::Angular>,
    whole_world: bool,
}

impl<D: Dim> From<f32> for Trial<D> {
    fn from(seconds: f32) -> Self {
        Self::new(seconds)
    }
}

impl<D: Dim> Trial<D> {
    /// Looks this far ahead, in whole steps and at most a million, or until the body is asleep for good.
    pub fn new(seconds: f32) -> Self {
        Self {
            seconds,
            bounces: None,
            dt: None,
            position: None,
            velocity: None,
            angular_velocity: None,
            whole_world: false,
        }
    }

    /// Ends just after the body's impact of this number, counted from 1, if that comes sooner.
    pub fn bounces(self, bounces: usize) -> Self {
        Self { bounces: Some(bounces), ..self }
    }

    /// The length of a step. The default is that of the world's last, or 1/60 s before its first.
    pub fn dt(self, dt: f32) -> Self {
        Self { dt: Some(dt), ..self }
    }

    /// As if the body had been moved here.
    pub fn position(self, position: D::Vector) -> Self {
        Self { position: Some(position), ..self }
    }

    /// As if the body had been given this velocity.
    pub fn velocity(self, velocity: D::Vector) -> Self {
        Self { velocity: Some(velocity), ..self }
    }

    /// As if the body had been given this spin.
    pub fn angular_velocity(self, angular_velocity: D::Angular) -> Self {
        Self { angular_velocity: Some(angular_velocity), ..self }
    }

    /// Whether to run all of the world, and keep it as [`Prediction::world`]. That equals the later run
    /// bit for bit, and costs as much as it.
    ///
    /// By default, what cannot affect the body is left out if that saves much. The body must then be dynamic.
    pub fn whole_world(self, whole_world: bool) -> Self {
        Self { whole_world, ..self }
    }

    pub(super) fn run(&self, real: &World<D>, id: BodyId, mut hook: Option<Hook<'_, D>>) -> Result<Prediction<D>> {
        let body = real.find_body(id)?;
        let dt = real.check_step(self.dt.unwrap_or(if real.steps() > 0 { real.state.dt as f32 } else { USUAL_DT }))?;
        let steps = (check::not_negative("seconds", self.seconds)? / dt - ROUNDING).ceil();
        if steps > MOST_STEPS {
            return Err(Error::invalid("seconds", format!("must make at most {MOST_STEPS} steps, not {steps}")));
        }
        if !self.whole_world && !real.state.bodies[body].is_dynamic() {
            return Err(Error::invalid("body", "must be dynamic, unless the whole world is predicted"));
        }
        let position = self.position.map(Vector::import);
        let subject = Subject { body, position, steps: steps as usize, dt, has_hook: hook.is_some() };
        if !self.whole_world
            && let Some((mut scene, state, body)) = PredictionScene::around(&real.state, subject)
        {
            let mut part = World::of(state, Workers::alone(), real.simd);
            let prediction = self.follow(&mut part, Subject { body, ..subject }, Some(&mut scene), &mut hook)?;
            if scene.is_sure() {
                return Ok(prediction);
            }
        }
        let mut world = real.clone();
        let prediction = self.follow(&mut world, subject, None, &mut hook)?;
        Ok(Prediction { world: self.whole_world.then(|| Box::new(world)), ..prediction })
    }

    /// Makes the trial's edits in a copy, and steps it. Stops short once the `scene` is not sure.
    fn follow(
        &self,
        world: &mut World<D>,
        Subject { body, steps, dt, .. }: Subject<D>,
        mut scene: Option<&mut PredictionScene<'_, D>>,
        hook: &mut Option<Hook<'_, D>>,
    ) -> Result<Prediction<D>> {
        let (key, id) = (world.state.bodies.key(body), world.state.body_id(body));
        let mut edit = BodyMut::new(&mut world.state, body);
        self.position.map_or(Ok(()), |position| edit.set_position(position))?;
        self.velocity.map_or(Ok(()), |velocity| edit.set_velocity(velocity))?;
        self.angular_velocity.map_or(Ok(()), |spin| edit.set_angular_velocity(spin))?;

        let samples = vec![Sample::of(&world.state, body, None, 0.0)];
        let mut prediction = Prediction { samples, impacts: Vec::new(), contact_events: Vec::new(), world: None };
        let (bounces, mut eventful) = (self.bounces.unwrap_or(usize::MAX), 1);
        for step in 0..steps {
            // Level geometry that was moved may yet wake something.
            let is_idle = world.state.awake.len() == 0 && world.state.broad_phase.moved().is_empty();
            if is_idle || prediction.impacts.len() == bounces || world.state.bodies.find(key).is_none() {
                break;
            }
            let (was_awake, events) = (world.state.awake.contains(body), prediction.contact_events.len());
            let callbacks = Callbacks {
                hook: hook.as_mut().map(|hook| &mut **hook as Hook<'_, D>),
                pair_source: scene.as_mut().map(|scene| &mut **scene as &mut dyn PairSource<D>),
            };
            (compiled::<D>().step)(world, dt, callbacks);
            if let Some(scene) = &mut scene {
                scene.review_step(&world.state);
                if !scene.is_sure() {
                    break;
                }
            }
            let is_removed = world.state.bodies.find(key).is_none();
            prediction.record(&world.state, (body, id, is_removed), step as f64 * dt, bounces);
            let is_quiet = !was_awake && !world.state.awake.contains(body) && prediction.contact_events.len() == events;
            if self.whole_world || !is_quiet {
                eventful = prediction.samples.len();
            }
        }
        // The path ends where the body falls asleep for good, however long the others go on.
        prediction.samples.truncate(eventful);
        Ok(prediction)
    }
}

/// A body at one instant of a prediction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample<D: Dim> {
    /// Seconds from now.
    pub time: f32,
    /// The position of its origin, and its orientation.
    pub pose: Pose<D>,
    /// The velocity of its centre of mass; at an impact, as it leaves.
    pub velocity: D::Vector,
    /// Its angular velocity, likewise.
    pub angular_velocity: D::Angular,
}

impl<D: Dim> Sample<D> {
    /// As it stands, or as it was at a time within the last step.
    fn of(state: &State<D>, body: u32, within: Option<f64>, time: f64) -> Self {
        let sim = &state.bodies[body];
        let (placement, velocity) = within.map_or((sim.path.placement, sim.path.velocity), |within| {
            let path = state.path_at(body, within);
            (path.placement_at(within), path.velocity_at(within))
        });
        Self {
            time: time as f32,
            pose: sim.origin(placement).export(),
            velocity: velocity.linear.export(),
            angular_velocity: velocity.angular.export(),
        }
    }
}

/// The future of one body. Its times count from now, and its handles are the real world's.
#[derive(Clone, Debug)]
pub struct Prediction<D: Dim> {
    samples: Vec<Sample<D>>,
    impacts: Vec<Impact<D>>,
    contact_events: Vec<ContactEvent>,
    world: Option<Box<World<D>>>,
}

impl<D: Dim> Prediction<D> {
    /// The body at the start, at each of its impacts, and at the end of each step.
    pub fn samples(&self) -> &[Sample<D>] {
        &self.samples
    }

    /// The last sample.
    pub fn end(&self) -> &Sample<D> {
        &self.samples[self.samples.len() - 1]
    }

    /// The line to draw.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = D::Vector> + ExactSizeIterator + Clone {
        self.samples.iter().map(|sample| sample.pose.position)
    }

    /// The body's impacts, in time order.
    pub fn impacts(&self) -> &[Impact<D>] {
        &self.impacts
    }

    /// The body's contacts and sensor overlaps that begin or end, in time order.
    pub fn contact_events(&self) -> &[ContactEvent] {
        &self.contact_events
    }

    /// The world after the last step, if [all of it](Trial::whole_world) was run.
    pub fn world(&self) -> Option<&World<D>> {
        self.world.as_deref()
    }

    /// Adds the step just taken, which began at `start`.
    fn record(&mut self, state: &State<D>, (body, id, is_removed): (u32, BodyId, bool), start: f64, bounces: usize) {
        let (report, mut last) = (&state.report, 0.0);
        let ahead = |time: f32| (start + f64::from(time)) as f32;
        let own = report.impacts.iter().filter(|impact| impact.a == id || impact.b == id);
        for impact in own.take(bounces - self.impacts.len()) {
            // The reported time is rounded, and might fall before the bounce.
            let time = state.bends(body).find(|&bend| bend as f32 == impact.time).unwrap_or(impact.time.into());
            self.samples.push(Sample::of(state, body, Some(time), start + time));
            self.impacts.push(Impact { time: ahead(impact.time), ..*impact });
            last = impact.time;
        }
        let is_over = is_removed || self.impacts.len() == bounces;
        let events = report.contacts[..report.published].iter();
        let own = events.filter(|event| (event.a == id || event.b == id) && (!is_over || event.time <= last));
        self.contact_events.extend(own.map(|event| ContactEvent { time: ahead(event.time), ..*event }));
        if !is_over {
            self.samples.push(Sample::of(state, body, None, start + state.dt));
        }
    }
}

impl<D: Dim> World<D> {
    /// The future path and impacts of a body, leaving the world as it is.
    ///
    /// ```
    /// # use carom::d2::*;
    /// # let mut world = World::new(Vec2::new(0.0, -9.81));
    /// # world.spawn(Body::fixed().with(Collider::half_space()))?;
    /// # let ball = world.spawn(Body::preset(Preset::Tennis).at(Vec2::Y))?;
    /// let fall = world.predict(ball, 2.0)?;
    /// let serve = world.predict(ball, Trial::new(5.0).velocity(Vec2::new(20.0, 2.0)).bounces(1))?;
    /// assert!(serve.impacts()[0].point.x > fall.impacts()[0].point.x + 10.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn predict(&self, body: BodyId, trial: impl Into<Trial<D>>) -> Result<Prediction<D>> {
        (compiled::<D>().predict)(self, body, &trial.into(), None)
    }

    /// Predicts a world that is stepped by [`step_with`](Self::step_with). The hook is told of
    /// meetings that may never happen, other bodies' too, and may be told of one twice. So it should
    /// change nothing but them.
    pub fn predict_with(
        &self,
        body: BodyId,
        trial: impl Into<Trial<D>>,
        mut hook: impl FnMut(&mut Meeting<D>),
    ) -> Result<Prediction<D>> {
        (compiled::<D>().predict)(self, body, &trial.into(), Some(&mut hook))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::{Body, Collider};
    use crate::math::{D2, D3, Floats};
    use crate::shapes::Shape;

    /// How many bodies a prediction copies, for a ball in a closed room with 2,000 others outside it.
    fn bodies_copied<D: Dim>(are_others_awake: bool) -> usize {
        const STEPS: usize = 60;
        let along = |axis: usize, length: f32| D::Vector::from_floats(|index| if index == axis { length } else { 0.0 });
        let mut world = World::<D>::new(along(0, 0.0));
        let wall = Collider::new(Shape::Cuboid { size: Floats::from_floats(|_| 4.0) });
        for (axis, side) in (0..D::AXES).flat_map(|axis| [(axis, -4.0), (axis, 4.0)]) {
            world.spawn(Body::fixed().at(along(axis, side)).with(wall.clone())).unwrap();
        }
        let ball = Body::dynamic().with(Collider::ball(0.1).restitution(1.0));
        let inside = world.spawn(ball.clone().velocity(along(0, 9.0))).unwrap();
        let velocity = along(1, f32::from(are_others_awake));
        for index in 0..2000 {
            world.spawn(ball.clone().at(along(0, 7.0 + index as f32)).velocity(velocity)).unwrap();
        }
        (0..STEPS).for_each(|_| world.step(1.0 / 60.0).unwrap());
        assert_eq!(world.awake_bodies().count(), if are_others_awake { 2001 } else { 1 });

        let subject =
            Subject { body: inside.0.index, position: None, steps: STEPS, dt: world.state.dt, has_hook: false };
        let (mut scene, state, body) = PredictionScene::around(&world.state, subject).unwrap();
        let mut part = World::of(state, Workers::alone(), false);
        Trial::new(1.0).follow(&mut part, Subject { body, ..subject }, Some(&mut scene), &mut None).unwrap();
        assert!(scene.is_sure());
        part.state.bodies.indices().count()
    }

    #[test]
    fn a_prediction_copies_only_the_ball_and_the_two_walls_that_it_hits() {
        for are_others_awake in [false, true] {
            assert_eq!([bodies_copied::<D2>(are_others_awake), bodies_copied::<D3>(are_others_awake)], [3; 2]);
        }
    }
}
