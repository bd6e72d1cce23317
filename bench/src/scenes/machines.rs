//! Heaps that a kinematic body keeps stirring.

use std::f32::consts::{PI, TAU};

use carom_bench_protocol::{Action, DT, Dimensions, Kind, Part, Scene, Shape, State};
use glam::{UVec3, Vec2, Vec3};

use super::builder::{Builder, WALL_THICKNESS, lattice, scaled};
use crate::quality::{Energy, Expectations, Region};

/// A large drum of boxes that turns slowly.
pub fn washer(scene: &mut Scene, scale: f32) -> Expectations {
    turning_drum(scene, scale, 1.0, 25_f32.to_radians())
}

/// A drum with a fifth as many, which turns fast enough to keep its boxes tumbling.
pub fn drum(scene: &mut Scene, scale: f32) -> Expectations {
    let tightness = match scene.dimensions {
        Dimensions::Two => 1.0,
        Dimensions::Three => 0.55,
    };
    turning_drum(scene, 0.2 * scale, tightness, 0.8)
}

/// Scaling enlarges the drum, and the boxes stay the same. `tightness` shrinks the drum around them.
fn turning_drum(scene: &mut Scene, scale: f32, tightness: f32, spin: f32) -> Expectations {
    const PIECES: u32 = 36;
    const PADDLES: u32 = 4;
    const PIECE_ANGLE: f32 = TAU / PIECES as f32;
    /// Each piece reaches this far into its neighbours, so that the ring has no cracks.
    const LAP: f32 = PIECE_ANGLE / 10.0;

    let (usual_side, box_size, pitch) = match scene.dimensions {
        Dimensions::Two => (90, 0.2, 0.21),
        Dimensions::Three => (20, 0.4, 0.8 * tightness),
    };
    let side = scaled(usual_side, scale, scene.dimensions.count());
    let growth = tightness * side as f32 / usual_side as f32;
    let [paddle_tip, inner, outer, depth] = [14.0, 16.0, 18.0, 20.0].map(|length| length * growth);
    let axle = Vec3::Y * inner;

    let mut parts = Vec::new();
    for piece in 0..PIECES {
        let [from, to] = [piece, piece + 1].map(|edge| edge as f32 * PIECE_ANGLE);
        parts.push(sector(scene, [inner, outer], [from - LAP, to + LAP], depth));
        if piece % (PIECES / PADDLES) == 0 {
            parts.push(sector(scene, [paddle_tip, inner], [from, to], depth));
        }
    }
    let turning = State { angular_velocity: Vec3::Z * spin, ..State::at(axle) };
    scene.add(Kind::Kinematic, turning, parts);

    let mut counts = UVec3::new(side, side, 1);
    if scene.dimensions == Dimensions::Three {
        counts.z = side;
        // Still plates close the ends, so that a box outside has gone through something.
        let plate = Vec3::new(2.0 * outer, 2.0 * outer, WALL_THICKNESS);
        for end in [-0.5, 0.5] {
            scene.slab(plate, axle + Vec3::Z * end * (depth + WALL_THICKNESS));
        }
    }
    let cube = scene.cuboid(Vec3::splat(box_size), Vec3::ZERO);
    let lowest = axle - Vec3::Y * pitch * (side - 1) as f32 / 2.0;
    for cell in lattice(counts) {
        scene.place(cube, lowest + cell * pitch);
    }
    let drum = Region::Drum { axle, radius: outer, depth };
    Expectations::new(drum, Energy::Driven)
}

fn sector(scene: &mut Scene, radii: [f32; 2], angles: [f32; 2], depth: f32) -> Part {
    let corners = angles.map(|angle| radii.map(|radius| Vec2::from_angle(angle) * radius));
    let ends: &[f32] = match scene.dimensions {
        Dimensions::Two => &[0.0],
        Dimensions::Three => &[-depth / 2.0, depth / 2.0],
    };
    let points = ends.iter().flat_map(|&z| corners.as_flattened().iter().map(move |c| c.extend(z)));
    scene.part(Shape::Hull(points.collect()), Vec3::ZERO)
}

/// Hulls falling into a bin with a pusher. Scaling widens the bin; the pusher keeps its speed.
pub fn junkyard(scene: &mut Scene, scale: f32) -> Expectations {
    let region = match scene.dimensions {
        Dimensions::Two => flat_junkyard(scene, scale),
        Dimensions::Three => solid_junkyard(scene, scale),
    };
    Expectations::new(region, Energy::Driven)
}

fn flat_junkyard(scene: &mut Scene, scale: f32) -> Region {
    /// A narrower bin leaves the pusher no room.
    const FEWEST_COLUMNS: u32 = 40;
    /// Above the highest pentagon, and any splash.
    const WALL_TILES: u32 = 80;
    let columns = scaled(200, scale, 1).max(FEWEST_COLUMNS);
    let growth = columns as f32 / 200.0;

    // Floor and walls are lapped tiles of one metre, which gives the static tree some work.
    let floor_tiles = (160.0 * growth).ceil() as u32 + 1;
    let wall_x = (floor_tiles - 1) as f32 / 2.0;
    let mut tiles = Vec::new();
    for cell in lattice(UVec3::new(floor_tiles, 1, 1)) {
        tiles.push(scene.cuboid(Vec3::new(1.1, 1.0, 0.0), cell.with_y(-0.5)));
    }
    for cell in lattice(UVec3::new(2, WALL_TILES, 1)) {
        let centre = Vec3::new(2.0 * cell.x * wall_x, cell.y + 0.5, 0.0);
        tiles.push(scene.cuboid(Vec3::new(1.0, 1.1, 0.0), centre));
    }
    scene.add(Kind::Static, State::default(), tiles);

    let corners = spiral(5).map(|direction| direction.extend(0.0) * 0.25);
    let pentagon = scene.part(Shape::Hull(corners.collect()), Vec3::ZERO);
    for cell in lattice(UVec3::new(columns, 40, 1)) {
        let stagger = if cell.y % 2.0 == 0.0 { -0.1 } else { 0.1 };
        let position = Vec3::new(0.75 * cell.x + stagger, 14.5 + cell.y, 0.0);
        scene.place(pentagon, position);
    }

    let pusher = scene.cuboid(Vec3::new(4.0, 8.0, 0.0), Vec3::ZERO);
    drive(scene, pusher, |time| Vec3::new(60.0 * growth * (0.2 * time / growth).sin(), 3.5, 0.0));
    Region::Room { size: Vec3::new(2.0 * wall_x, f32::INFINITY, 0.0) }
}

fn solid_junkyard(scene: &mut Scene, scale: f32) -> Region {
    const FEWEST_COLUMNS: u32 = 7;
    const ROCK_POINTS: u32 = 10;
    const POST_SIDES: u32 = 16;
    let columns = scaled(21, scale, 2).max(FEWEST_COLUMNS);
    let growth = columns as f32 / 21.0;
    let region = scene.enclose(Vec3::new(100.0 * growth, 130.0, 100.0 * growth));

    let corners = spiral(ROCK_POINTS).zip(0..).map(|(direction, index)| {
        let z = 1.0 - (2 * index + 1) as f32 / ROCK_POINTS as f32;
        (direction * (1.0 - z * z).sqrt()).extend(z) * 1.5
    });
    let rock = scene.part(Shape::Hull(corners.collect()), Vec3::ZERO);
    for cell in lattice(UVec3::new(columns, 24, columns)) {
        scene.place(rock, cell * 4.0 + Vec3::Y * 25.0);
    }

    let rim = (0..POST_SIDES).flat_map(|side| {
        let edge = Vec2::from_angle(TAU * side as f32 / POST_SIDES as f32) * 4.0;
        [0.0, 23.0].map(|y| Vec3::new(edge.x, y, edge.y))
    });
    let post = scene.part(Shape::Hull(rim.collect()), Vec3::ZERO);
    drive(scene, post, |time| {
        let orbit = Vec2::from_angle(-6_f32.to_radians() * time / growth) * 35.0 * growth;
        Vec3::new(orbit.x, 0.0, orbit.y)
    });
    region
}

/// Directions a golden angle apart, which makes shapes even but not symmetric.
fn spiral(count: u32) -> impl Iterator<Item = Vec2> {
    let golden_angle = PI * (3.0 - 5_f32.sqrt());
    (0..count).map(move |index| Vec2::from_angle(golden_angle * index as f32))
}

/// Adds a kinematic body that is at `path(time)` after every step.
fn drive(scene: &mut Scene, part: Part, path: impl Fn(f32) -> Vec3) {
    let after = |steps: usize| path(steps as f32 * DT);
    let body = scene.add(Kind::Kinematic, State::at(after(0)), vec![part]);
    for step in 0..scene.steps {
        scene.cue(step, Action::SetVelocity(body, (after(step + 1) - after(step)) / DT));
    }
}
