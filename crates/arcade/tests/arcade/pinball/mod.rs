//! Pinball, played through its input on the built-in table. Places are in millimetres, as in the table's file.

mod endurance;
mod flippers;
mod rules;

use crate::cabinet::bodies;
use bevy_carom::d2::Physics;
use carom_arcade::{
    games::{
        headless,
        pinball::{Ball, Call, Feat, Game, Input, Part, SCREEN, Setup, ball},
    },
    rules::{prelude::*, registry::Launch},
};

struct Machine {
    app: App,
    /// All that has been called so far.
    feats: Vec<Feat>,
}

impl Machine {
    /// With its first ball at rest on the plunger.
    fn new(bot: bool, seed: u64) -> Self {
        let mut machine =
            Self { app: headless(Launch::new(SCREEN, Setup { bot, ..default() }), seed), feats: Vec::new() };
        machine.run(30);
        machine
    }

    /// With its only ball here, moving at this many metres a second.
    fn with_ball(at: Vec2, velocity: Vec2) -> Self {
        let mut machine = Self::new(false, 0);
        machine.put(at, velocity);
        machine
    }

    fn put(&mut self, at: Vec2, velocity: Vec2) {
        for (old, ..) in self.balls() {
            self.app.world_mut().despawn(old);
        }
        self.app.world_mut().spawn(ball(at / 1000.0, velocity));
    }

    fn run(&mut self, steps: u32) {
        for _ in 0..steps {
            self.app.update();
            self.feats.extend(self.app.world_mut().resource_mut::<Messages<Call>>().drain().map(|call| call.feat));
        }
    }

    /// Returns whether `done` came true within `steps`.
    fn run_until(&mut self, steps: u32, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        (0..steps).any(|_| {
            self.run(1);
            done(self)
        })
    }

    fn sees(&mut self, feat: Feat, steps: u32) -> bool {
        self.feats.clear();
        self.run_until(steps, |machine| machine.feats.contains(&feat))
    }

    fn input(&mut self) -> Mut<'_, Input> {
        self.app.world_mut().resource_mut()
    }

    fn game(&self) -> &Game {
        self.app.world().resource()
    }

    fn physics(&self) -> &Physics {
        self.app.world().resource()
    }

    /// Each with its place and its velocity.
    fn balls(&mut self) -> Vec<(Entity, Vec2, Vec2)> {
        bodies::<Ball>(&mut self.app).into_iter().map(|(ball, at, velocity)| (ball, at * 1000.0, velocity)).collect()
    }

    /// The place and the velocity of the first.
    fn ball(&mut self) -> (Vec2, Vec2) {
        self.balls().first().map_or((Vec2::NAN, Vec2::NAN), |ball| (ball.1, ball.2))
    }

    fn part(&mut self, wanted: Part) -> Option<Entity> {
        let world = self.app.world_mut();
        world.query::<(Entity, &Part)>().iter(world).find(|part| *part.1 == wanted).map(|part| part.0)
    }
}
