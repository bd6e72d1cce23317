//! Bounces and collisions, without friction.

use std::f32::consts::FRAC_PI_2;

use carom_bench_protocol::{Dimensions, Kind, Shape, State};
use glam::Vec3;

use super::{Case, GRAVITY, POOL_BALL, ball, ground, moving, multiply_mass, void};
use crate::scenes::builder::Builder;

pub fn elastic_ball(dimensions: Dimensions) -> Case {
    const DROP: f32 = 2.0;
    const RADIUS: f32 = 0.105;
    let mut scene = ground(dimensions, 20.0, 0.0);
    ball(&mut scene, RADIUS, 1.0, moving([0.0, DROP + RADIUS], [0.0; 2]));
    let apex = |ball: &State| ball.position.y - RADIUS + ball.velocity.length_squared() / (2.0 * GRAVITY as f32);
    Case::new("elastic ball", scene, ("energy as a height", "m", 0.002), apex, |_| DROP.into())
}

pub fn fading_bounces(dimensions: Dimensions) -> Case {
    const DROP: f64 = 1.5;
    const RESTITUTION: f64 = 0.82;
    const RADIUS: f32 = 0.033;
    let mut scene = ground(dimensions, 2.5, 0.0);
    ball(&mut scene, RADIUS, RESTITUTION as f32, moving([0.0, DROP as f32 + RADIUS], [0.0; 2]));
    let height = |time: f64| {
        // The drop is the second half of a bounce.
        let mut launch = (2.0 * GRAVITY * DROP).sqrt();
        let mut aloft = time + launch / GRAVITY;
        while aloft > 2.0 * launch / GRAVITY {
            aloft -= 2.0 * launch / GRAVITY;
            launch *= RESTITUTION;
        }
        launch * aloft - GRAVITY * aloft * aloft / 2.0
    };
    Case::new("fading bounces", scene, ("height", "m", 0.001), |ball| ball.position.y - RADIUS, height)
}

pub fn closed_box(dimensions: Dimensions) -> Case {
    const VELOCITY: Vec3 = Vec3::new(6.3, 3.1, 1.4);
    /// How far the ball's centre gets from the middle.
    const REACH: f64 = 4.9;
    let mut scene = void(dimensions, 20.0);
    scene.enclose(Vec3::splat(10.0));
    ball(&mut scene, 0.1, 1.0, State { velocity: dimensions.flatten(VELOCITY), ..State::at(Vec3::Y * 5.0) });
    let folded = |time: f64| REACH - ((f64::from(VELOCITY.x) * time + REACH) % (4.0 * REACH) - 2.0 * REACH).abs();
    Case::new("closed box", scene, ("x", "m", 0.01), |ball| ball.position.x, folded).plotting_error()
}

pub fn oblique_hit(dimensions: Dimensions) -> Case {
    const SPEED: f64 = 3.1;
    const MASS: f64 = 4.0;
    const RESTITUTION: f64 = 0.6;
    let (sin, cos) = 0.6_f64.sin_cos();
    let mut scene = void(dimensions, 1.0);
    ball(&mut scene, 0.3, RESTITUTION as f32, moving([-1.0, 0.0], [SPEED as f32, 0.0]));
    let target = ball(&mut scene, 0.5, RESTITUTION as f32, moving([cos, sin].map(|c| 0.8 * c as f32), [0.0; 2]));
    multiply_mass(&mut scene, target, MASS);
    let parting = (1.0 + RESTITUTION) * SPEED * cos / (1.0 + MASS);
    let y = move |time: f64| sin * (0.8 + parting * (time - 1.0 / SPEED).max(0.0));
    Case::new("oblique hit", scene, ("target's y", "m", 0.002), |ball| ball.position.y, y).plotting_error()
}

pub fn cradle(dimensions: Dimensions) -> Case {
    const SPEED: f32 = 2.1;
    const RUN_UP: f32 = 0.2;
    const GAP: f32 = 1e-4;
    let mut scene = void(dimensions, 0.5);
    ball(&mut scene, POOL_BALL, 1.0, moving([-RUN_UP, 0.0], [SPEED, 0.0]));
    for place in 1..5 {
        ball(&mut scene, POOL_BALL, 1.0, moving([place as f32 * (2.0 * POOL_BALL + GAP), 0.0], [0.0; 2]));
    }
    let speed = |time: f64| if time as f32 * SPEED > RUN_UP + 4.0 * GAP { SPEED.into() } else { 0.0 };
    Case::new("Newton's cradle", scene, ("last ball", "m/s", 0.01), |ball| ball.velocity.x, speed).judged_at_the_end()
}

/// A light ball rattles between a wall and a ball a hundred times heavier, in 31 impacts.
pub fn counting_pi(dimensions: Dimensions) -> Case {
    const MASS: f64 = 100.0;
    const SPEED: f64 = 1.03;
    let mut scene = void(dimensions, 4.0);
    scene.slab(Vec3::new(1.0, 9.0, 9.0), Vec3::NEG_X / 2.0);
    let light = ball(&mut scene, 0.1, 1.0, moving([0.6, 0.0], [0.0; 2]));
    let heavy = ball(&mut scene, 0.1, 1.0, moving([1.2, 0.0], [-SPEED as f32, 0.0]));
    multiply_mass(&mut scene, heavy, MASS);
    (scene.bodies[light].bullet, scene.bodies[heavy].bullet) = (true, false);
    let velocity = |mut time: f64| {
        // The gaps on each side of the light ball, and the two velocities.
        let ([mut behind, mut between], [mut light, mut heavy]) = ([0.5, 0.4], [0.0, -SPEED]);
        loop {
            let until = |gap: f64, closing: f64| if closing > 0.0 { gap / closing } else { f64::INFINITY };
            let (wall, balls) = (until(behind, -light), until(between, light - heavy));
            let wait = wall.min(balls);
            if wait > time {
                return heavy;
            }
            (time, behind, between) = (time - wait, behind + light * wait, between + (heavy - light) * wait);
            let centre = (light + MASS * heavy) / (1.0 + MASS);
            (light, heavy) = if wall < balls { (-light, heavy) } else { (2.0 * centre - light, 2.0 * centre - heavy) };
        }
    };
    Case::new("counting π", scene, ("heavy ball", "m/s", 0.01), |ball| ball.velocity.x, velocity).judged_at_the_end()
}

pub fn thin_wall(dimensions: Dimensions) -> Case {
    const SPEED: f64 = 160.0;
    const RESTITUTION: f64 = 0.8;
    let mut scene = void(dimensions, 0.1);
    scene.slab(Vec3::new(0.002, 9.0, 9.0), Vec3::X * 1.021);
    ball(&mut scene, 0.02, RESTITUTION as f32, moving([0.0; 2], [SPEED as f32, 0.0]));
    let x = |time: f64| (SPEED * time).min(1.0 - RESTITUTION * (SPEED * time - 1.0));
    Case::new("thin wall", scene, ("x", "m", 0.002), |ball| ball.position.x, x)
}

/// The bat reaches both ways from its pivot, so that every engine turns it about the same point.
pub fn flipper(dimensions: Dimensions) -> Case {
    const RATE: f64 = 40.0;
    /// How far the bat turns before it meets the ball.
    const LAG: f64 = 0.5;
    const ARM: f64 = 0.06;
    const RESTITUTION: f64 = 0.6;
    const RADII: [f32; 2] = [0.006, 0.0135];
    let mut scene = void(dimensions, 0.1);
    let bat = scene.part(Shape::Capsule { radius: RADII[0], length: 0.16 }, Vec3::ZERO);
    scene.add(Kind::Kinematic, State::planar([0.0; 2], -FRAC_PI_2 - LAG as f32, [0.0; 2], RATE as f32), vec![bat]);
    let start = RADII[0] + RADII[1];
    let ball = ball(&mut scene, RADII[1], RESTITUTION as f32, moving([ARM as f32, start], [0.0; 2]));
    scene.bodies[ball].bullet = true;
    let height = |time: f64| (1.0 + RESTITUTION) * RATE * ARM * (time - LAG / RATE).max(0.0);
    Case::new("flipper", scene, ("height", "m", 0.003), move |ball| ball.position.y - start, height)
}
