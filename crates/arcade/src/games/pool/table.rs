//! A seven-foot table: its slate, cushions and pockets. The view draws these same shapes.
//!
//! A place on it is a `Vec2` from its middle, with x towards the rack and y to the breaker's left.

use bevy::math::{Vec2, vec2};
use bevy_carom::carom::{Result, d3::*};
use std::f32::consts::{PI, SQRT_2};

/// A ball's radius, in metres.
pub const RADIUS: f32 = 0.028575;
/// From the middle to the cushions' noses.
pub const HALF: Vec2 = vec2(0.9906, 0.4953);
/// The break is played from behind this x.
pub const HEAD_STRING: f32 = -0.5 * HALF.x;
/// Where the rack's first ball goes.
pub const FOOT_SPOT: Vec2 = vec2(0.5 * HALF.x, 0.0);
/// The height of a cushion's nose. It is above a ball's middle, and so keeps the ball down.
pub const NOSE: f32 = 0.64 * 2.0 * RADIUS;
/// The height of the rails, and of the cushions' backs.
pub const RAIL: f32 = 0.042;
/// From a cushion's nose to its back.
pub const CUSHION: f32 = 0.05;
/// The radius of a pocket's hole.
pub const HOLE: f32 = 0.06;
/// How far a cushion's foot is drawn back from its nose, and a jaw's from its top.
const UNDERCUT: f32 = 0.015;
const SLATE: f32 = 0.025;
/// How far below the cloth the potted balls lie.
const TRAY: f32 = 0.3;
/// Straight pieces in a pocket's lip on each side of its middle, and in its back wall.
const LIP_SIDES: u8 = 4;
const WALL_SIDES: u8 = 12;

/// What meets a ball, which is material 0, with their friction and restitution. The cloth's friction and the
/// cushions' figures are pooltool's defaults, and the rest are estimates.
const CLOTH: (u32, f32, f32) = (1, 0.2, 0.1);
const RUBBER: (u32, f32, f32) = (2, 0.2, 0.85);
const LEATHER: (u32, f32, f32) = (3, 0.2, 0.1);

/// The point at a height above a place.
pub fn above(place: Vec2, height: f32) -> Vec3 {
    Vec3::new(place.x, height, -place.y)
}

/// The place below a point.
pub fn below(point: Vec3) -> Vec2 {
    vec2(point.x, -point.z)
}

/// The direction so many radians anticlockwise from x. It is the same on every platform, unlike `Vec2::from_angle`.
pub fn heading(angle: f32) -> Vec2 {
    vec2(libm::cosf(angle), libm::sinf(angle))
}

/// The reverse of [`heading`].
pub fn bearing(direction: Vec2) -> f32 {
    libm::atan2f(direction.y, direction.x)
}

/// One of the six.
#[derive(Clone, Copy, Debug)]
pub struct Pocket {
    /// Midway between the points of its jaws.
    pub mouth: Vec2,
    /// The way into it.
    pub inward: Vec2,
    /// Between the points of its jaws.
    width: f32,
    /// From its mouth to where the slate ends.
    shelf: f32,
    /// The angle between a cushion and its jaw, in degrees.
    cut: f32,
    /// How far its wall goes round to each side, from the back to the cushions, in degrees.
    wall: f32,
}

/// Anticlockwise, from the corner at the breaker's right hand.
pub const POCKETS: [Pocket; 6] =
    [corner(-1.0, -1.0), side(-1.0), corner(1.0, -1.0), corner(1.0, 1.0), side(1.0), corner(-1.0, 1.0)];

const fn corner(x: f32, y: f32) -> Pocket {
    let (width, inward) = (0.118, vec2(x / SQRT_2, y / SQRT_2));
    let mouth = vec2(x * HALF.x - 0.5 * width * inward.x, y * HALF.y - 0.5 * width * inward.y);
    Pocket { mouth, inward, width, shelf: 0.04, cut: 142.0, wall: 114.4 }
}

const fn side(y: f32) -> Pocket {
    Pocket { mouth: vec2(0.0, y * HALF.y), inward: vec2(0.0, y), width: 0.137, shelf: 0.008, cut: 104.0, wall: 107.5 }
}

impl Pocket {
    /// The middle of its hole.
    pub fn centre(&self) -> Vec2 {
        self.mouth + self.inward * (self.shelf + HOLE)
    }

    /// The place on the edge of its hole, so many radians anticlockwise from the back.
    pub fn rim(&self, angle: f32) -> Vec2 {
        self.centre() + HOLE * self.inward.rotate(heading(angle))
    }

    /// The angles of the corners of its back wall, anticlockwise.
    pub fn wall(&self) -> impl Iterator<Item = f32> + Clone + use<> {
        let most = self.wall.to_radians();
        (0..=WALL_SIDES).map(move |corner| most * (2.0 * f32::from(corner) / f32::from(WALL_SIDES) - 1.0))
    }

    /// An end of the slate's straight edge, under a cushion: -1 for the right, as a ball comes in, and 1 for the left.
    fn shoulder(&self, side: f32) -> Vec2 {
        self.rim(PI) + 1.4 * side * HOLE * self.inward.perp()
    }

    /// The triangles of slate that make that edge round, each anticlockwise.
    fn lip(&self) -> impl Iterator<Item = [Vec2; 3]> {
        (0..2 * LIP_SIDES).map(|piece| {
            let edge = |corner: u8| self.rim(0.5 * PI * (1.0 + f32::from(corner) / f32::from(LIP_SIDES)));
            [self.shoulder(if piece < LIP_SIDES { 1.0 } else { -1.0 }), edge(piece + 1), edge(piece)]
        })
    }

    /// The end of the cushion on one side, which runs away from the pocket `along` the rail: the nose, the top
    /// of the back, the bottom of the back, and the foot.
    fn jaw(&self, side: f32, along: Vec2) -> [Vec3; 4] {
        let (point, slant) =
            (self.mouth + 0.5 * side * self.width * self.inward.perp(), heading(self.cut.to_radians()));
        let back = -side * along.perp() + along * slant.x / slant.y;
        let drawn = along * 0.5 * UNDERCUT / slant.y;
        [(0.0, NOSE), (CUSHION, RAIL), (CUSHION, 0.0), (UNDERCUT, 0.0)]
            .map(|(depth, height)| above(point + back * depth + drawn * (1.0 - height / NOSE), height))
    }
}

/// The slate, in convex pieces whose corners go anticlockwise: the middle, the two ends, and the pockets' lips.
pub fn slate() -> impl Iterator<Item = Vec<Vec2>> {
    let shoulder = |&index: &usize| POCKETS[index / 2].shoulder([-1.0, 1.0][index % 2]);
    let pieces = [&[2, 3, 8, 9][..], &[3, 4, 5, 6, 7, 8], &[9, 10, 11, 0, 1, 2]];
    let pieces = pieces.into_iter().map(move |corners| corners.iter().map(shoulder).collect());
    pieces.chain(POCKETS.iter().flat_map(Pocket::lip).map(Vec::from))
}

/// The two ends of each cushion, anticlockwise.
pub fn cushions() -> impl Iterator<Item = [[Vec3; 4]; 2]> {
    POCKETS.iter().zip(POCKETS.iter().cycle().skip(1)).map(|(from, to)| {
        let along = (to.mouth - from.mouth).normalize().round();
        [from.jaw(1.0, along), to.jaw(-1.0, -along)]
    })
}

/// A world with the table in it, and no balls.
pub fn world() -> Result<World> {
    let mut world = World::new(Vec3::NEG_Y * 9.81);
    world.set_threads(1)?;
    for (material, friction, restitution) in [CLOTH, RUBBER, LEATHER] {
        world.set_material_pair(0, material, Some(friction), Some(restitution))?;
    }
    let slab = |piece: Vec<Vec2>| Collider::hull(piece.into_iter().flat_map(|at| [above(at, 0.0), above(at, -SLATE)]));
    let mut parts: Vec<_> = slate().map(|piece| slab(piece).material(CLOTH.0)).collect();
    parts.extend(cushions().map(|ends| Collider::hull(ends.into_iter().flatten()).material(RUBBER.0)));
    parts.extend(POCKETS.iter().map(wall));
    let tray = Collider::half_space().at(Vec3::NEG_Y * TRAY).rolling_resistance(1.0).spin_resistance(1.0);
    parts.push(tray.material(LEATHER.0));
    world.spawn(parts.into_iter().fold(Body::fixed().user_data(u64::MAX), Body::with))?;
    Ok(world)
}

/// A pocket's back. It overhangs, as a real liner does, to turn a fast ball downwards.
fn wall(pocket: &Pocket) -> Collider {
    const FLARE: f32 = 1.8;
    let corners = pocket.wall().map(|angle| pocket.rim(angle));
    let posts = corners.flat_map(|top| [above(top, RAIL), above(pocket.centre().lerp(top, FLARE), -0.1)]);
    let triangles = (0..2 * u32::from(WALL_SIDES)).map(|first| [first, first + 1, first + 2]);
    Collider::mesh(posts, triangles).material(LEATHER.0)
}
