//! Does to the game what GGRS asks: saves it, loads it and steps it.

use crate::{
    games::volleyball::{Input, Stick, cues::Prompter},
    rules::{
        prelude::*,
        replay::{Moment, Recorder},
        session::{self, Session},
    },
};
use bevy_ggrs::ggrs::{Config, Frame, GgrsRequest, PredictRepeatLast};
use serde_json::Value;
use std::{collections::VecDeque, sync::Arc};

/// A game under GGRS. While it exists, bots decide only when they are asked to.
#[derive(Resource)]
pub struct Rollback {
    /// The last step that both players' real inputs have decided.
    settled: Arc<Moment>,
    /// The steps since, each with its input as a replay would hold it.
    guessed: VecDeque<(Vec<Value>, Arc<Moment>)>,
}

impl Config for Rollback {
    type Input = Stick;
    type InputPredictor = PredictRepeatLast;
    type State = Arc<Moment>;
    /// There is only one peer.
    type Address = ();
}

impl Rollback {
    /// Takes over a game that has just been set up.
    pub fn start(world: &mut World) -> Result<(), String> {
        let settled = Arc::new(Moment::capture(world)?);
        world.insert_resource(Self { settled, guessed: VecDeque::new() });
        world.resource_mut::<Prompter>().settled = Some(0);
        Ok(())
    }

    /// Carries out what a session's `advance_frame` has returned.
    pub fn obey(world: &mut World, requests: Vec<GgrsRequest<Self>>) -> Result<(), String> {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let latest = world.resource::<Self>().latest();
                    cell.save(frame, Some(latest.clone()), Some(latest.fingerprint.into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    let moment = cell.load().ok_or("a saved step is missing")?;
                    world.resource_mut::<Self>().guessed.retain(|step| step.1.session.steps <= moment.session.steps);
                    moment.restore(world)?;
                }
                GgrsRequest::AdvanceFrame { inputs } => advance(world, Input([inputs[0].0, inputs[1].0]))?,
            }
        }
        Ok(())
    }

    fn latest(&self) -> &Arc<Moment> {
        self.guessed.back().map_or(&self.settled, |step| &step.1)
    }

    /// Records and announces the steps up to a frame that will not be rolled back, and no further than the
    /// end of the game or `max_steps`. Gives the last of them.
    pub fn settle(world: &mut World, frame: Frame, max_steps: u64) -> Arc<Moment> {
        // Frames count from 0, and steps from 1.
        let last = ((frame + 1) as u64).min(max_steps);
        let next = |rollback: &mut Self| {
            let open = rollback.settled.session.outcome.is_none() && rollback.settled.session.steps < last;
            let (input, moment) = rollback.guessed.pop_front_if(|_| open)?;
            rollback.settled = moment.clone();
            Some((input, moment))
        };
        while let Some((input, moment)) = next(&mut world.resource_mut::<Self>()) {
            Recorder::add(world, input, Some(moment));
        }
        let settled = world.resource::<Self>().settled.clone();
        let mut prompter = world.resource_mut::<Prompter>();
        prompter.settled = Some(settled.session.steps);
        let points = prompter.release();
        world.write_message_batch(points);
        // A guess must not flicker on the scoreboard, or end the game.
        let mut shown = world.resource_mut::<Session>();
        (shown.score, shown.outcome) = (settled.session.score.clone(), settled.session.outcome.clone());
        settled
    }
}

fn advance(world: &mut World, input: Input) -> Result<(), String> {
    world.insert_resource(input);
    session::step(world);
    let step = (Recorder::take_input(world), Arc::new(Moment::capture(world)?));
    world.resource_mut::<Rollback>().guessed.push_back(step);
    Ok(())
}
