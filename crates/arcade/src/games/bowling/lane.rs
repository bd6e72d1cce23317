//! The lane's regulation figures, in metres. The foul line is at z = 0 and the lane runs along -z, with
//! its surface at y = 0 and +x to the bowler's right.

use super::{Oil, materials::Material};
use bevy_carom::carom::{d2::Vec2, d3::*};

/// From the foul line to the centre of the head pin.
pub const LENGTH: f32 = 18.288;
pub const WIDTH: f32 = 1.0541;
pub const BOARDS: u8 = 39;
pub const BOARD: f32 = WIDTH / BOARDS as f32;
/// From the foul line to where the deck ends over the pit.
pub const DECK_END: f32 = LENGTH + 0.868;
pub const GUTTER_WIDTH: f32 = 0.235;
const GUTTER_DEPTH: f32 = 0.048;
/// Beside the pins, where the gutters are flat.
pub const FLAT_GUTTER_DEPTH: f32 = 0.089;
/// From the middle of the lane to each kickback.
pub const KICKBACK_X: f32 = 0.5 * 1.527;
pub const KICKBACK_HEIGHT: f32 = 0.52;
pub const KICKBACK_START: f32 = LENGTH - 0.38;
pub const CUSHION: f32 = DECK_END + 0.75;
pub const PIT_DEPTH: f32 = 0.35;
/// The strip that parts a gutter from the next lane's.
pub const CAPPING: Vec2 = Vec2::new(0.2, 0.045);
/// The underside of the pinsetter.
pub const ROOF: f32 = 0.6;
/// How far behind the foul line the floor goes, so that a ball on the line is not on an edge.
const LIP: f32 = 0.5;
/// The thickness of walls and floors where it cannot be seen.
const THICKNESS: f32 = 0.2;
const GUTTER_FACETS: u32 = 8;

/// The x of a board's middle. They count from 1 at the right.
pub fn board_x(board: f32) -> f32 {
    0.5 * WIDTH - (board - 0.5) * BOARD
}

/// The section of the right gutter, an arc from the lane's edge outwards.
pub fn gutter_section() -> impl Iterator<Item = Vec2> + Clone {
    let half = 0.5 * GUTTER_WIDTH;
    let radius = (half * half + GUTTER_DEPTH * GUTTER_DEPTH) / (2.0 * GUTTER_DEPTH);
    (0..=GUTTER_FACETS).map(move |corner| {
        let x = half * (2.0 * corner as f32 / GUTTER_FACETS as f32 - 1.0);
        Vec2::new(0.5 * WIDTH + half + x, radius - GUTTER_DEPTH - (radius * radius - x * x).sqrt())
    })
}

/// A box between two values each of x, of y, and of distance down the lane.
pub fn slab([left, right]: [f32; 2], [bottom, top]: [f32; 2], [near, far]: [f32; 2]) -> Collider {
    Collider::cuboid((right - left).abs(), top - bottom, far - near)
        .at(0.5 * Vec3::new(left + right, bottom + top, -near - far))
}

fn gutter(side: f32) -> Collider {
    let corners = gutter_section().flat_map(|at| [LIP, -KICKBACK_START].map(|z| Vec3::new(side * at.x, at.y, z)));
    let facet = |facet: u32| [[0, 1, 2], [2, 1, 3]].map(|corners| corners.map(|corner| 2 * facet + corner));
    Collider::mesh(corners, (0..GUTTER_FACETS).flat_map(facet))
}

/// Everything that does not move, as one body.
pub fn body(oil: Oil) -> Body {
    let (edge, wall, outside) = (0.5 * WIDTH, KICKBACK_X, KICKBACK_X + CAPPING.x);
    let (below, back) = (-PIT_DEPTH - THICKNESS, CUSHION + THICKNESS);
    let middle = 0.5 * (DECK_END - LIP);
    let boards = slab([-edge, edge], [below, 0.0], [-LIP, DECK_END]).friction_map(oil.map(middle));
    let across = [
        (boards, Material::Boards),
        (slab([-wall, wall], [below, -PIT_DEPTH], [DECK_END, back]), Material::Padding),
        (slab([-wall, wall], [below, ROOF], [CUSHION, back]), Material::Padding),
        (slab([-outside, outside], [ROOF, ROOF + THICKNESS], [KICKBACK_START, back]), Material::Padding),
    ];
    let beside = [-1.0, 1.0].into_iter().flat_map(|side: f32| {
        let (flat, wall) = ([side * edge, side * wall], [side * wall, side * outside]);
        [
            (gutter(side), Material::Gutter),
            (slab(flat, [below, -FLAT_GUTTER_DEPTH], [KICKBACK_START, DECK_END]), Material::Gutter),
            (slab(wall, [below, CAPPING.y], [-LIP, KICKBACK_START]), Material::Gutter),
            (slab(wall, [below, KICKBACK_HEIGHT], [KICKBACK_START, back]), Material::Kickback),
        ]
    });
    across.into_iter().chain(beside).map(|(part, material)| material.apply(part)).fold(Body::fixed(), Body::with)
}
