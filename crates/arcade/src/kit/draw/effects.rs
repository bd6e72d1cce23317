//! Sparks, ripples, confetti and jolts. They are decoration: nothing in a game depends on them.

use super::{Frame, canvas::Canvas, theme::BRIGHTS};
use crate::rules::session::Screen;
use bevy::prelude::*;
use std::f32::consts::TAU;

/// More would hide the game.
const MAX_MOTES: usize = 500;
/// How fast a jolt dies away, per second.
const JOLT_DECAY: f32 = 9.0;

#[derive(Clone, Copy)]
enum Kind {
    Spark,
    Ripple,
    Confetti,
}

struct Particle {
    kind: Kind,
    origin: Vec2,
    /// How far it is thrown over its life.
    throw: Vec2,
    size: f32,
    colour: Color,
    age: f32,
    life: f32,
}

#[derive(Resource)]
pub struct Effects {
    particles: Vec<Particle>,
    jolt: f32,
    random: fastrand::Rng,
}

impl Effects {
    fn add(&mut self, kind: Kind, origin: Vec2, throw: Vec2, size: f32, colour: Color, life: f32) {
        if self.particles.len() < MAX_MOTES {
            self.particles.push(Particle { kind, origin, throw, size, colour, age: 0.0, life });
        }
    }

    /// A vector of about the length of `along`, up to `spread` radians to either side of it.
    fn scatter(&mut self, along: Vec2, spread: f32) -> Vec2 {
        let turn = Vec2::from_angle((2.0 * self.random.f32() - 1.0) * spread);
        turn.rotate(along) * (0.4 + 0.8 * self.random.f32())
    }

    /// A spray of sparks that flies about as far as `throw`.
    pub fn sparks(&mut self, origin: Vec2, throw: Vec2, count: usize, colour: Color) {
        for _ in 0..count {
            let (flight, life) = (self.scatter(throw, 1.4), 0.3 + 0.25 * self.random.f32());
            self.add(Kind::Spark, origin, flight, 0.08 * throw.length(), colour, life);
        }
    }

    /// A ring that spreads to `radius`.
    pub fn ripple(&mut self, origin: Vec2, radius: f32, colour: Color) {
        self.add(Kind::Ripple, origin, Vec2::ZERO, radius, colour, 0.35);
    }

    /// A fountain of paper about `height` high.
    pub fn confetti(&mut self, origin: Vec2, height: f32, count: usize) {
        for index in 0..count {
            let (flight, life) = (self.scatter(Vec2::Y * height, 0.9), 1.1 + 0.8 * self.random.f32());
            self.add(Kind::Confetti, origin, flight, 0.014 * height, BRIGHTS[index % BRIGHTS.len()], life);
        }
    }

    /// Shakes the view by this many pixels.
    pub fn jolt(&mut self, pixels: f32) {
        self.jolt = self.jolt.max(pixels);
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Effects { particles: Vec::new(), jolt: 0.0, random: fastrand::Rng::with_seed(0) })
        .add_systems(Update, clear.in_set(Frame::Shell).run_if(on_message::<StateTransitionEvent<Screen>>))
        .add_systems(Update, paint.in_set(Frame::Effects));
}

fn clear(mut effects: ResMut<Effects>) {
    effects.particles.clear();
}

fn paint(mut effects: ResMut<Effects>, mut canvas: ResMut<Canvas>, time: Res<Time>, real: Res<Time<Real>>) {
    effects.jolt *= (-JOLT_DECAY * real.delta_secs()).exp();
    canvas.shake = Vec2::from_angle(TAU * effects.random.f32()) * effects.jolt;
    effects.particles.retain_mut(|particle| {
        let done = particle.age / particle.life;
        let (out, left) = (1.0 - (1.0 - done).powi(3), 1.0 - done);
        let at = particle.origin + particle.throw * out;
        match particle.kind {
            Kind::Spark => canvas.disc(at, particle.size * left, particle.colour),
            Kind::Ripple => {
                let colour = particle.colour.with_alpha(left * particle.colour.alpha());
                canvas.ring(at, particle.size * (0.3 + 0.7 * out), 0.14 * particle.size * left, colour);
            }
            Kind::Confetti => {
                let fallen = Vec2::Y * 0.6 * particle.throw.length() * done * done;
                let turn = 7.0 * particle.age + 40.0 * particle.life;
                let size = particle.size * (4.0 * left).min(1.0) * Vec2::new(1.3, (1.7 * turn).cos().abs().max(0.2));
                canvas.within(at - fallen, turn, size, |canvas| {
                    let square = [vec2(-1.0, -1.0), vec2(1.0, -1.0), Vec2::ONE, vec2(-1.0, 1.0)];
                    canvas.polygon(&square, particle.colour);
                });
            }
        }
        particle.age += time.delta_secs();
        particle.age < particle.life
    });
}
