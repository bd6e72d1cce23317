//! Times a ball rolling on a mesh of a million triangles against one of ten thousand.
//!
//! The small mesh is the middle of the large one, so the ball meets the same triangles on both.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use carom::d3::{Body, BodyId, Collider, Vec3, World};
use carom_bench::scenes::grid_mesh;
use carom_bench_protocol::DT;

use crate::engine::collider;

/// Squares from the middle to the edge, at two triangles a square: 10,368 and 1,002,528 triangles.
const HALF_WIDTHS: [u32; 2] = [36, 354];
/// The side of a square. It and the ball's radius are alike, so several triangles are always near.
const GRAIN: f32 = 0.25;
const BALL_RADIUS: f32 = 0.2;
/// The ground is `y = CURVE r²` out to the small mesh's edge, so the ball circles and stays on it.
const CURVE: f32 = 0.02;
const ORBIT: f32 = 6.0;
const GRAVITY: f32 = 10.0;
/// A minute: about five laps.
const STEPS: u32 = 3_600;
/// The meshes take turns, so that a slow spell of the machine falls on both. The fastest run counts.
const REPEATS: usize = 7;

struct Course {
    world: World,
    ball: BodyId,
    triangles: u32,
    building: Duration,
}

struct Run {
    step: Duration,
    path: Vec<Vec3>,
}

fn height(radius: f32) -> f32 {
    CURVE * radius.min(HALF_WIDTHS[0] as f32 * GRAIN).powi(2)
}

impl Course {
    fn new(half_width: u32) -> Result<Self> {
        let ground = collider(&grid_mesh([2 * half_width; 2], GRAIN, |x, z| height(x.hypot(z))));
        let start = Instant::now();
        let mut world = World::new(Vec3::NEG_Y * GRAVITY);
        world.set_threads(1)?;
        world.set_sleep(false);
        world.spawn(Body::fixed().with(ground))?;
        // A solid ball rolls as if gravity were 5/7 as strong.
        let velocity = Vec3::Z * ORBIT * (2.0 * CURVE * GRAVITY * 5.0 / 7.0).sqrt();
        let up = Vec3::new(-2.0 * CURVE * ORBIT, 1.0, 0.0).normalize();
        let ball = Body::dynamic()
            .at(Vec3::new(ORBIT, height(ORBIT), 0.0) + up * BALL_RADIUS)
            .velocity(velocity)
            .angular_velocity(up.cross(velocity) / BALL_RADIUS);
        let ball = world.spawn(ball.with(Collider::ball(BALL_RADIUS)))?;
        world.step(DT)?;
        Ok(Self { world, ball, triangles: 8 * half_width.pow(2), building: start.elapsed() })
    }

    fn run(&self) -> Result<Run> {
        let mut world = self.world.clone();
        // A clone sets up its working memory in its first step.
        world.step(DT)?;
        let mut path = Vec::with_capacity(STEPS as usize);
        let start = Instant::now();
        for _ in 0..STEPS {
            world.step(DT)?;
            path.push(world.body(self.ball)?.position());
        }
        let step = start.elapsed() / STEPS;
        let is_on_ground = |at: &Vec3| (at.y - height(at.x.hypot(at.z)) - BALL_RADIUS).abs() < BALL_RADIUS / 4.0;
        ensure!(path.iter().all(is_on_ground), "the ball left the mesh of {} triangles", self.triangles);
        Ok(Run { step, path })
    }
}

pub fn run() -> Result<()> {
    let [small, large] = HALF_WIDTHS.map(Course::new);
    let courses = [small?, large?];
    let mut best = [courses[0].run()?, courses[1].run()?];
    for _ in 1..REPEATS {
        for (course, best) in courses.iter().zip(&mut best) {
            best.step = best.step.min(course.run()?.step);
        }
    }

    println!("| triangles | building | mean step | distance rolled |\n| --: | --: | --: | --: |");
    for (Course { triangles, building, .. }, Run { step, path }) in courses.iter().zip(&best) {
        let distance: f32 = path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        println!("| {triangles} | {building:.1?} | {step:.2?} | {distance:.1} m |");
    }
    let [small, large] = &best;
    let apart = small.path.iter().zip(&large.path).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
    println!("\nThe two paths are at most {apart:.4} m apart.");
    println!("A step on the large mesh costs {:.2} times as much.", large.step.div_duration_f64(small.step));
    Ok(())
}
