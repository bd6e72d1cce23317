//! Small scenes whose answers are known from rigid-body mechanics, each written once for 2D and 3D.

mod contact;
mod gains;
mod impacts;
mod loads;
mod motion;
mod turning;

use std::f32::consts::PI;

use carom_bench_protocol::{DT, Dimensions, Kind, Part, Scene, Shape, State};
use glam::Vec3;

use crate::scenes::builder::{Builder, empty};

const GRAVITY: f64 = 9.81;
const POOL_BALL: f32 = 0.028575;

/// Takes the quantity from the states of all bodies.
type Reader = Box<dyn Fn(&[State]) -> f32>;

/// A scene, one quantity to read from it, and that quantity's true course.
pub struct Case {
    /// A few words.
    pub name: &'static str,
    /// What is read, and its unit: `m`, `m/s`, `rad` or `rad/s`.
    pub quantity: (&'static str, &'static str),
    /// An error up to this is too small to matter to a game.
    pub tolerance: f64,
    /// Whether errors are too small to see beside the quantity, and so are plotted in its place.
    pub plots_error: bool,
    /// Every step is sampled.
    pub scene: Scene,
    /// Otherwise every step counts.
    is_judged_at_the_end: bool,
    read: Reader,
    exact: Box<dyn Fn(f64) -> f64>,
}

/// Every case that these dimensions have.
pub fn all(dimensions: Dimensions) -> Vec<Case> {
    let builders = [
        motion::flight,
        impacts::elastic_ball,
        impacts::fading_bounces,
        impacts::closed_box,
        impacts::oblique_hit,
        impacts::cradle,
        impacts::counting_pi,
        impacts::thin_wall,
        impacts::flipper,
        contact::spin_from_a_bounce,
        contact::skid,
        contact::slope,
        contact::putt,
        contact::seams,
        loads::heavy_on_light,
        loads::very_heavy_on_light,
        loads::pyramid,
        loads::column,
        loads::posts_and_beams,
        loads::chain,
        motion::pendulum,
        turning::hinged_bar,
        turning::drum,
        gains::ragdolls,
        gains::rope,
    ];
    let only_in_3d = [turning::turntable, turning::gyroscope, motion::tumble];
    let only_in_3d = only_in_3d.into_iter().filter(|_| dimensions == Dimensions::Three).map(|build| build());
    builders.into_iter().map(|build| build(dimensions)).chain(only_in_3d).collect()
}

impl Case {
    /// Judged at every step. The watched body is the scene's last.
    fn new(
        name: &'static str,
        scene: Scene,
        quantity: (&'static str, &'static str, f64),
        read: impl Fn(&State) -> f32 + 'static,
        exact: impl Fn(f64) -> f64 + 'static,
    ) -> Self {
        let body = scene.bodies.len() - 1;
        Self::of_all_bodies(name, scene, quantity, move |frame| read(&frame[body]), exact)
    }

    fn of_all_bodies(
        name: &'static str,
        scene: Scene,
        (quantity, unit, tolerance): (&'static str, &'static str, f64),
        read: impl Fn(&[State]) -> f32 + 'static,
        exact: impl Fn(f64) -> f64 + 'static,
    ) -> Self {
        let (read, exact) = (Box::new(read), Box::new(exact));
        Self {
            name,
            quantity: (quantity, unit),
            tolerance,
            is_judged_at_the_end: false,
            plots_error: false,
            scene,
            read,
            exact,
        }
    }

    fn judged_at_the_end(self) -> Self {
        Self { is_judged_at_the_end: true, ..self }
    }

    fn plotting_error(self) -> Self {
        Self { plots_error: true, ..self }
    }

    /// The true value at this time.
    pub fn exact(&self, time: f64) -> f64 {
        (self.exact)(time)
    }

    /// Times and values from the start on, given a frame after each step of the scene at this magnification.
    pub fn readings(&self, frames: &[Vec<State>], magnification: f32) -> Vec<(f64, f64)> {
        let true_size =
            |frame: &Vec<State>| frame.iter().map(|&state| magnified_state(state, magnification.recip())).collect();
        let frames = [self.scene.start()].into_iter().chain(frames.iter().map(true_size));
        (0..).zip(frames).map(|(step, frame)| (f64::from(step) * f64::from(DT), (self.read)(&frame).into())).collect()
    }

    /// The largest error that counts. A reading that is not a number is infinitely wrong.
    pub fn error(&self, readings: &[(f64, f64)]) -> f64 {
        let judged = readings.iter().skip(if self.is_judged_at_the_end { readings.len() - 1 } else { 0 });
        let errors = judged.map(|&(time, value)| (value - self.exact(time)).abs());
        errors.map(|error| if error.is_nan() { f64::INFINITY } else { error }).fold(0.0, f64::max)
    }

    /// The same scene in other units of length, with the same masses.
    pub fn magnified(&self, by: f32) -> Scene {
        let mut scene = self.scene.clone();
        scene.gravity *= by;
        for shape in &mut scene.shapes {
            match shape {
                Shape::Ball(radius) => *radius *= by,
                Shape::Capsule { radius, length } => (*radius, *length) = (*radius * by, *length * by),
                Shape::Cuboid(size) => *size *= by,
                Shape::Hull(points) | Shape::Chain(points) | Shape::Mesh(points, _) => {
                    points.iter_mut().for_each(|point| *point *= by);
                }
            }
        }
        for body in &mut scene.bodies {
            body.state = magnified_state(body.state, by);
            for part in &mut body.parts {
                part.offset *= by;
                part.density /= by.powi(scene.dimensions.count() as i32);
            }
        }
        for joint in &mut scene.joints {
            joint.anchors = joint.anchors.map(|anchor| anchor * by);
        }
        scene
    }
}

fn magnified_state(state: State, by: f32) -> State {
    State { position: state.position * by, velocity: state.velocity * by, ..state }
}

/// With no gravity and no friction.
fn void(dimensions: Dimensions, seconds: f32) -> Scene {
    Scene {
        gravity: Vec3::ZERO,
        friction: 0.0,
        sample_interval: 1,
        ..empty(dimensions, (seconds / DT).round() as usize)
    }
}

/// With gravity.
fn sky(dimensions: Dimensions, seconds: f32, friction: f32) -> Scene {
    Scene { gravity: Vec3::NEG_Y * GRAVITY as f32, friction, ..void(dimensions, seconds) }
}

/// With gravity, and a floor whose top is at y = 0.
fn ground(dimensions: Dimensions, seconds: f32, friction: f32) -> Scene {
    let mut scene = sky(dimensions, seconds, friction);
    scene.slab(Vec3::new(40.0, 1.0, 40.0), Vec3::NEG_Y / 2.0);
    scene
}

fn moving(position: [f32; 2], velocity: [f32; 2]) -> State {
    State::planar(position, 0.0, velocity, 0.0)
}

/// Adds a ball of 1 kg, which is a bullet if it is moving.
fn ball(scene: &mut Scene, radius: f32, restitution: f32, state: State) -> usize {
    let volume = match scene.dimensions {
        Dimensions::Two => PI * radius.powi(2),
        Dimensions::Three => 4.0 / 3.0 * PI * radius.powi(3),
    };
    let part = Part { density: volume.recip(), restitution, ..scene.part(Shape::Ball(radius), Vec3::ZERO) };
    let body = scene.add(Kind::Dynamic, state, vec![part]);
    scene.bodies[body].bullet = state.velocity != Vec3::ZERO;
    body
}

fn multiply_mass(scene: &mut Scene, body: usize, by: f64) {
    scene.bodies[body].parts[0].density *= by as f32;
}
