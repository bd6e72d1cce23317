//! Handles GGRS's requests to save, load and step the game.

use crate::{
    games::volleyball::{Input, Stick, cues::CueLog},
    rules::{
        prelude::*,
        replay::{GameSnapshot, Recorder},
        session::{self, Session},
    },
};
use bevy_ggrs::ggrs::{Config, Frame, GgrsRequest, PredictRepeatLast};
use serde_json::Value;
use std::{collections::VecDeque, sync::Arc};

/// A game under GGRS. While it exists, bots decide only when they are asked to.
#[derive(Resource)]
pub struct Rollback {
    /// The last step for which both players' inputs are confirmed.
    confirmed: Arc<GameSnapshot>,
    /// The predicted steps since then, each with its input in the replay's form.
    predicted: VecDeque<(Vec<Value>, Arc<GameSnapshot>)>,
}

impl Config for Rollback {
    type Input = Stick;
    type InputPredictor = PredictRepeatLast;
    type State = Arc<GameSnapshot>;
    /// There is only one peer.
    type Address = ();
}

impl Rollback {
    /// Takes over a game that has just been set up.
    pub fn start(world: &mut World) -> Result<(), String> {
        let confirmed = Arc::new(GameSnapshot::capture(world)?);
        world.insert_resource(Self { confirmed, predicted: VecDeque::new() });
        world.resource_mut::<CueLog>().confirmed = Some(0);
        Ok(())
    }

    /// Carries out what a session's `advance_frame` has returned.
    pub fn handle_requests(world: &mut World, requests: Vec<GgrsRequest<Self>>) -> Result<(), String> {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let latest = world.resource::<Self>().latest();
                    cell.save(frame, Some(latest.clone()), Some(latest.fingerprint.into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    let snapshot = cell.load().ok_or("a saved step is missing")?;
                    world
                        .resource_mut::<Self>()
                        .predicted
                        .retain(|step| step.1.session.steps <= snapshot.session.steps);
                    snapshot.restore(world)?;
                }
                GgrsRequest::AdvanceFrame { inputs } => advance(world, Input([inputs[0].0, inputs[1].0]))?,
            }
        }
        Ok(())
    }

    fn latest(&self) -> &Arc<GameSnapshot> {
        self.predicted.back().map_or(&self.confirmed, |step| &step.1)
    }

    /// Records and announces the steps up to a frame that will not be rolled back, and no further than the
    /// end of the game or `max_steps`. Gives the last of them.
    pub fn confirm(world: &mut World, frame: Frame, max_steps: u64) -> Arc<GameSnapshot> {
        // Frames count from 0, and steps from 1.
        let last = ((frame + 1) as u64).min(max_steps);
        let next = |rollback: &mut Self| {
            let open = rollback.confirmed.session.outcome.is_none() && rollback.confirmed.session.steps < last;
            let (input, snapshot) = rollback.predicted.pop_front_if(|_| open)?;
            rollback.confirmed = snapshot.clone();
            Some((input, snapshot))
        };
        while let Some((input, snapshot)) = next(&mut world.resource_mut::<Self>()) {
            Recorder::add(world, input, Some(snapshot));
        }
        let confirmed = world.resource::<Self>().confirmed.clone();
        let mut cue_log = world.resource_mut::<CueLog>();
        cue_log.confirmed = Some(confirmed.session.steps);
        let points = cue_log.release();
        world.write_message_batch(points);
        // A predicted score must not flicker on the scoreboard, or end the game.
        let mut shown = world.resource_mut::<Session>();
        (shown.score, shown.outcome) = (confirmed.session.score.clone(), confirmed.session.outcome.clone());
        confirmed
    }
}

fn advance(world: &mut World, input: Input) -> Result<(), String> {
    world.insert_resource(input);
    session::step(world);
    let step = (Recorder::take_input(world), Arc::new(GameSnapshot::capture(world)?));
    world.resource_mut::<Rollback>().predicted.push_back(step);
    Ok(())
}
