//! Predicts the ball's path for the bots, with the engine's prediction.

use super::{Ball, CourtPart, matchplay};
use crate::rules::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy_carom::{
    carom::{self, ColliderId, D2, Prediction, Trial},
    d2::Physics,
};

/// Seconds within which any ball comes down: under classic rules, and after a hit under match rules.
const LONGEST_FLIGHT: f32 = 6.5;
const LONGEST_SHOT: f32 = 2.8;
/// Seconds between the points of a path. Straight lines between them stray by under a centimetre.
const STRIDE: f32 = 1.0 / 15.0;

#[derive(SystemParam)]
pub struct BallPredictor<'w, 's> {
    physics: Res<'w, Physics>,
    ball: Single<'w, 's, Entity, With<Ball>>,
    parts: Query<'w, 's, &'static CourtPart>,
}

/// The ball, some seconds from now.
#[derive(Clone, Copy)]
pub struct PathSample {
    pub seconds: f32,
    pub position: Vec2,
    pub velocity: Vec2,
}

/// The ball from now until it lands.
pub struct Path(Vec<PathSample>);

impl Path {
    pub fn now(&self) -> PathSample {
        self.0[0]
    }

    /// The ball as it falls through a height, if it is going to.
    pub fn down_through(&self, height: f32) -> Option<PathSample> {
        let pair = self.0.windows(2).find(|pair| pair[0].position.y >= height && pair[1].position.y < height)?;
        let (from, to) = (pair[0], pair[1]);
        let share = f32::inverse_lerp(from.position.y, to.position.y, height);
        Some(PathSample {
            seconds: from.seconds.lerp(to.seconds, share),
            position: from.position.lerp(to.position, share),
            // The stride may end in a bounce off a wall.
            velocity: from.velocity.with_y(from.velocity.y.lerp(to.velocity.y, share)),
        })
    }
}

/// How a flight ends.
pub struct Landing {
    pub seconds: f32,
    pub x: f32,
    pub netted: bool,
}

impl BallPredictor<'_, '_> {
    /// Where the ball will go if no cat plays it.
    pub fn path(&self) -> Option<Path> {
        let landing = self.landing(Trial::new(LONGEST_FLIGHT).dt(LONGEST_FLIGHT))?.seconds;
        let flight = self.predict(Trial::new(landing).dt(STRIDE))?;
        let aloft = flight.samples().iter().filter(|sample| sample.time == 0.0 || sample.time < landing);
        let glimpse =
            |at: &carom::Sample<D2>| PathSample { seconds: at.time, position: at.pose.position, velocity: at.velocity };
        Some(Path(aloft.map(glimpse).collect()))
    }

    /// Where the ball would land if it were hit from here.
    pub fn shot(&self, from: Vec2, velocity: Vec2) -> Option<Landing> {
        self.landing(Trial::new(LONGEST_SHOT).dt(LONGEST_SHOT).position(from).velocity(velocity))
    }

    /// Only the impacts matter here, and they are exact however long the step, so a trial needs just one.
    fn landing(&self, trial: Trial<D2>) -> Option<Landing> {
        let flight = self.predict(trial)?;
        let landing = self.meets(&flight, CourtPart::Floor)?;
        let netted = self.meets(&flight, CourtPart::Net).is_some_and(|impact| impact.time < landing.time);
        Some(Landing { seconds: landing.time, x: landing.point.x, netted })
    }

    fn predict(&self, trial: Trial<D2>) -> Option<Prediction<D2>> {
        let ball = self.physics.body(*self.ball)?.id();
        let hook = |meeting: &mut carom::Meeting<D2>| match self.part(meeting.colliders()) {
            // The cats will have moved.
            None => meeting.cancel(),
            Some(CourtPart::Net) => meeting.set_restitution(matchplay::NET_BOUNCE).expect("it is in range"),
            Some(_) => {}
        };
        self.physics.world().predict_with(ball, trial, hook).ok()
    }

    fn meets<'a>(&self, flight: &'a Prediction<D2>, part: CourtPart) -> Option<&'a carom::Impact<D2>> {
        flight.impacts().iter().find(|impact| self.part([impact.collider_a, impact.collider_b]) == Some(part))
    }

    fn part(&self, colliders: [ColliderId; 2]) -> Option<CourtPart> {
        let entity = |collider| self.physics.entity(self.physics.world().collider(collider).ok()?.body());
        self.parts.iter_many(colliders.into_iter().filter_map(entity)).next().copied()
    }
}
