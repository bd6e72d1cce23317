//! The bare engine in another game loop. Click to drop a ball.
//!
//! `cargo run --release --manifest-path examples/macroquad/Cargo.toml`

use carom::d2::*;
use macroquad::{color, input, shapes::draw_line, time::get_frame_time, window};

/// In pixels, with y down as macroquad has it.
fn ball(x: f32, y: f32) -> Body {
    Body::dynamic().at(Vec2::new(x, y)).with(Collider::ball(20.0).restitution(0.85))
}

#[macroquad::main("Carom")]
async fn main() -> Result<(), carom::Error> {
    let mut world = World::new(Vec2::new(0.0, 981.0));
    for (x, slope) in [(210.0, 0.35), (590.0, -0.35)] {
        world.spawn(Body::fixed().at(Vec2::new(x, 480.0)).rotated(slope).with(Collider::cuboid(420.0, 16.0)))?;
    }
    for x in [0.0, 800.0] {
        world.spawn(Body::fixed().at(Vec2::new(x, 0.0)).with(Collider::cuboid(16.0, 840.0)))?;
    }
    world.spawn(ball(250.0, 100.0))?;

    let mut clock = carom::Clock::new(60.0)?;
    loop {
        if input::is_mouse_button_pressed(input::MouseButton::Left) {
            let (x, y) = input::mouse_position();
            world.spawn(ball(x, y))?;
        }
        for _ in 0..clock.advance(get_frame_time()) {
            world.step(clock.dt())?;
        }

        window::clear_background(color::BLACK);
        for body in world.bodies() {
            // Where the body is at this frame's instant, on the path that it really flew.
            let pose = body.pose_at(clock.fraction());
            for collider in body.colliders() {
                collider.outline(|from, to| {
                    let [from, to] =
                        [from, to].map(|point| pose.transform_point(collider.local_pose().transform_point(point)));
                    draw_line(from.x, from.y, to.x, to.y, 2.0, color::GOLD);
                });
            }
        }
        window::next_frame().await;
    }
}
