//! Runs a scene and keeps what the picture needs.

use carom::d3::Vec3;
use carom::{BodyId, BodyKind, BodyRef, ColliderRef};

use super::marks::Marks;
use super::solid::{Place, Solid};
use crate::failure::{Failure, tell};
use crate::number::short;
use crate::space::Space;
use crate::stepper::Stepper;

/// More paths than this are unreadable, so a larger scene shows only a few.
const MOST_TRACED: usize = 12;
const TRACED_IN_A_CROWD: usize = 4;
/// Samples a second. A chord of free fall under 9.81 m/s² then strays by under 0.1 mm.
const SAMPLE_RATE: f64 = 120.0;
/// Bounds memory and the file's size: over half an hour of one body's flight.
const MOST_PATH_POINTS: usize = 250_000;
/// The weakest impacts beyond this many go unmarked.
const MOST_HITS: usize = 1_000;
/// A traced body's place is kept at this many even times, as if under a strobe light.
const FLASHES: u64 = 30;

pub struct Recording {
    /// Static colliders other than sensors, in the world's frame.
    pub scenery: Vec<Solid>,
    pub actors: Vec<Actor>,
    pub traces: Vec<Trace>,
    /// The hardest impacts of the traced bodies, hardest first.
    pub hits: Vec<Hit>,
    pub marks: Marks,
    pub seconds: f64,
}

/// A body that is not static.
pub struct Actor {
    /// In the body's frame.
    pub parts: Vec<Solid>,
    pub start: Place,
    pub end: Place,
    /// Its index in [`Recording::traces`].
    pub trace: Option<usize>,
}

pub struct Trace {
    pub name: String,
    /// Of the centre of mass.
    pub path: Vec<Vec3>,
    pub flashes: Vec<Place>,
    body: BodyId,
    local_centre: Vec3,
}

pub struct Hit {
    pub point: Vec3,
    pub speed: f32,
}

impl Actor {
    /// The distance from its origin to its farthest point.
    pub fn reach(&self) -> f32 {
        let farthest =
            |(points, radius): (Vec<Vec3>, f32)| points.into_iter().map(move |point| point.length() + radius);
        self.parts.iter().map(Solid::core).flat_map(farthest).fold(0.0, f32::max)
    }

    pub fn solids_at(&self, place: Place) -> impl Iterator<Item = Solid> {
        self.parts.iter().map(move |part| part.placed(place))
    }
}

/// The bodies named, or else all that move, or else the few of a crowd that start fastest.
pub fn choose_traced<D: Space>(run: &Stepper<D>, names: &[String]) -> Result<Vec<BodyId>, Failure> {
    let mut chosen = Vec::new();
    for name in names {
        let refuse = |cause| Failure::Usage(format!("--trace {name:?}: {cause}"));
        let id = run.scene().body(name);
        let id = id.ok_or_else(|| refuse("the scene has no body of that name"))?;
        if run.world().body(id)?.kind() == BodyKind::Static {
            return Err(refuse("that body is static, so it has no path"));
        }
        if !chosen.contains(&id) {
            chosen.push(id);
        }
    }
    if names.is_empty() {
        let speed = |body: &BodyRef<'_, D>| D::to_vec3(body.velocity()).length();
        let mut bodies: Vec<_> = run.moving_bodies().collect();
        if bodies.len() > MOST_TRACED {
            bodies.sort_by(|a, b| speed(b).total_cmp(&speed(a)));
            let launched = bodies.partition_point(|body| speed(body) > 0.0);
            bodies.truncate(match launched {
                0 => TRACED_IN_A_CROWD,
                _ => launched.min(TRACED_IN_A_CROWD),
            });
        }
        chosen.extend(bodies.iter().map(|body| body.id()));
    }
    Ok(chosen)
}

pub fn record<D: Space>(run: &mut Stepper<D>, traced: &[BodyId]) -> Result<Recording, Failure> {
    let mut recording = Recording::begin(run, traced)?;
    let flash_interval = run.scene().steps().div_ceil(FLASHES);
    while run.advance()? {
        for trace in &mut recording.traces {
            let body = run.world().body(trace.body)?;
            trace.follow(run, &body);
            if run.step().is_multiple_of(flash_interval) {
                trace.flashes.push(Place::of(body.pose()));
            }
        }
        recording.marks.note_breaks(run)?;
        let impacts = run.world().impacts().iter();
        let impacts = impacts.filter(|hit| traced.contains(&hit.a) || traced.contains(&hit.b));
        recording.hits.extend(impacts.map(|impact| Hit { point: D::to_vec3(impact.point), speed: impact.speed }));
        if recording.hits.len() > 2 * MOST_HITS {
            recording.keep_hardest_hits();
        }
    }
    recording.keep_hardest_hits();
    recording.marks.finish(run);
    recording.seconds = run.time();
    for (actor, body) in recording.actors.iter_mut().zip(run.moving_bodies()) {
        actor.end = Place::of(body.pose());
    }
    for trace in recording.traces.iter().filter(|trace| trace.is_full()) {
        let (name, seconds) = (&trace.name, short(run.time()));
        let advice = format!("try a --duration below {seconds}");
        tell("warning", format!("the path of {name:?} is too long to draw in full; {advice}"));
    }
    Ok(recording)
}

impl Recording {
    fn begin<D: Space>(run: &Stepper<D>, traced: &[BodyId]) -> Result<Self, Failure> {
        let (mut scenery, mut actors, mut traces) = (Vec::new(), Vec::new(), Vec::new());
        for body in run.world().bodies() {
            let start = Place::of(body.pose());
            let is_solid =
                |collider: &ColliderRef<'_, D>| body.is_enabled() && collider.is_enabled() && !collider.is_sensor();
            let parts = body.colliders().filter(is_solid).map(|collider| Solid::of(&collider));
            if body.kind() == BodyKind::Static {
                scenery.extend(parts.map(|part| part.placed(start)));
            } else {
                actors.push(Actor {
                    parts: parts.collect(),
                    start,
                    end: start,
                    trace: traced.iter().position(|&id| id == body.id()),
                });
            }
        }
        for &id in traced {
            let body = run.world().body(id)?;
            let (start, centre) = (Place::of(body.pose()), D::to_vec3(body.centre_of_mass()));
            traces.push(Trace {
                name: run.name(id).to_owned(),
                path: vec![centre],
                flashes: Vec::new(),
                body: id,
                local_centre: start.rotation.inverse() * (centre - start.position),
            });
        }
        Ok(Self { scenery, actors, traces, hits: Vec::new(), marks: Marks::begin(run)?, seconds: 0.0 })
    }

    fn keep_hardest_hits(&mut self) {
        self.hits.sort_by(|a, b| b.speed.total_cmp(&a.speed));
        self.hits.truncate(MOST_HITS);
    }
}

impl Trace {
    /// Samples the last step evenly and at each of the body's impacts, so bounces keep their corners.
    fn follow<D: Space>(&mut self, run: &Stepper<D>, body: &BodyRef<'_, D>) {
        let samples = (SAMPLE_RATE / run.scene().hz()).ceil() as u32;
        let even = (1..=samples).map(|sample| sample as f32 / samples as f32);
        let impacts = run.world().impacts().iter();
        let own = impacts.filter(|impact| impact.a == self.body || impact.b == self.body);
        let corners = own.map(|impact| (impact.time / run.scene().dt()).clamp(0.0, 1.0));
        let mut fractions: Vec<_> = even.chain(corners).collect();
        fractions.sort_by(f32::total_cmp);
        for fraction in fractions {
            let point = Place::of(body.pose_at(fraction)).point(self.local_centre);
            if !self.is_full() && point.is_finite() && self.path.last() != Some(&point) {
                self.path.push(point);
            }
        }
    }

    fn is_full(&self) -> bool {
        self.path.len() == MOST_PATH_POINTS
    }
}
