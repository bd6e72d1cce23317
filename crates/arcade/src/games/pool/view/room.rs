//! The table, drawn from the shapes that the balls meet, and the room and lamps around it.

use crate::{
    games::pool::{
        SCREEN,
        table::{self, CUSHION, FOOT_SPOT, HALF, HOLE, POCKETS, RAIL, above},
    },
    kit::{
        draw::theme::{CORAL, CREAM, GINGER, INK, MINT, NIGHT, PLUM, ROSE, SUN, blend, hex},
        shell::Renderer,
        stage::{ease, face_mesh::FaceMesh},
    },
};
use bevy::{
    light::{CascadeShadowConfigBuilder, NotShadowCaster},
    prelude::*,
};
use std::f32::consts::TAU;

pub const CLOTH: Color = hex(0x128f88);
pub const WOOD: Color = hex(0x7a3524);
/// From the cushions' noses to the table's outside, and the radius of its corners.
pub const BORDER: f32 = 0.15;
const ROUNDING: f32 = 0.09;
/// The table's edge from the top down: how far out, how high, and the colour from there on.
const MOULDING: [(f32, f32, Color); 7] = [
    (0.0, RAIL, hex(0x9c4c30)),
    (0.009, RAIL - 0.005, WOOD),
    (0.014, RAIL - 0.016, WOOD),
    (0.014, -0.02, SUN),
    (0.014, -0.026, INK),
    (-0.005, -0.034, WOOD),
    (-0.025, -0.2, WOOD),
];
const FLOOR: f32 = -0.76;
const ROOM_RADIUS: f32 = 5.0;
/// Where a pocket fades to black.
const DARK: f32 = -0.07;
/// Keeps an inlay clear of what it is set in.
const INLAY: f32 = 0.0005;

pub fn spawn(
    mut commands: Commands,
    renderer: Renderer,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let owned = DespawnOnExit(SCREEN);
    // In software, only the balls and the cue are lit.
    let frugal = renderer.is_low_detail();
    let base_color = if frugal { Color::srgb(0.86, 0.86, 0.86) } else { Color::WHITE };
    let both_sides = StandardMaterial { base_color, unlit: frugal, double_sided: true, cull_mode: None, ..default() };
    let matt = StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..both_sides.clone() };
    let varnished = StandardMaterial { perceptual_roughness: 0.4, reflectance: 0.3, ..both_sides.clone() };
    let unlit = StandardMaterial { unlit: true, ..both_sides };
    let mut add = |part: FaceMesh, material| {
        (Mesh3d(meshes.add(part)), MeshMaterial3d::<StandardMaterial>(materials.add(material)), owned.clone())
    };
    commands.spawn((add(bed(), matt.clone()), NotShadowCaster));
    commands.spawn(add(cushions(), matt));
    commands.spawn((add(frame(), varnished), NotShadowCaster));
    commands.spawn((add(pockets(), unlit.clone()), NotShadowCaster));
    commands.spawn((add(hall(), unlit), NotShadowCaster));

    let light = DirectionalLight {
        color: CREAM,
        illuminance: if frugal { 2400.0 } else { 1400.0 },
        shadow_maps_enabled: !frugal,
        ..default()
    };
    commands.spawn((
        DirectionalLight { shadow_depth_bias: 0.003, ..light },
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 7.0, ..default() }.build(),
        Transform::default().looking_to(vec3(0.3, -1.0, -0.25), Vec3::Y),
        owned.clone(),
    ));
    for x in [-0.45, 0.45].into_iter().filter(|_| !frugal) {
        let lamp = PointLight { color: CREAM, intensity: 9000.0, range: 3.0, radius: 0.07, ..default() };
        commands.spawn((lamp, Transform::from_xyz(x, 0.85, 0.0), owned.clone()));
    }
}

fn spot(parts: &mut FaceMesh, place: Vec2, height: f32, radius: f32, colour: Color) {
    parts.disc(above(place, height + INLAY), [Vec3::X * radius, Vec3::NEG_Z * radius], colour);
}

/// Joins two lines of points, each with its colour, by a band of faces.
fn band(parts: &mut FaceMesh, rungs: impl Iterator<Item = [Vec3; 2]>, [near, far]: [Color; 2]) {
    for &[[a, b], [c, d]] in rungs.collect::<Vec<_>>().array_windows() {
        parts.face(&[(a, near), (b, far), (d, far), (c, near)]);
    }
}

fn circle(sides: u8) -> impl Iterator<Item = f32> {
    (0..=sides).map(move |side| TAU * f32::from(side) / f32::from(sides))
}

fn bed() -> FaceMesh {
    let mut cloth = FaceMesh::default();
    for piece in table::slate() {
        cloth.plain(piece.into_iter().map(|corner| above(corner, 0.0)), CLOTH);
    }
    // The slate stops short of the cushions' feet, where no ball can reach.
    for [from, to] in table::cushions() {
        cloth.plain([from[0], from[2], to[2], to[0]].map(|corner| corner.with_y(-INLAY)), blend(CLOTH, NIGHT, 0.5));
    }
    spot(&mut cloth, FOOT_SPOT, 0.0, 0.006, blend(CLOTH, CREAM, 0.5));
    cloth
}

fn cushions() -> FaceMesh {
    let mut cloth = FaceMesh::default();
    let (top, under) = (blend(CLOTH, MINT, 0.16), blend(CLOTH, NIGHT, 0.35));
    for [from, to] in table::cushions() {
        cloth.plain([from[0], from[1], to[1], to[0]], top);
        cloth.plain([from[3], from[0], to[0], to[3]], under);
        cloth.plain(from, under);
        cloth.plain(to, under);
    }
    cloth
}

fn frame() -> FaceMesh {
    let mut wood = FaceMesh::default();
    // Each point of the rails' inner edge is paired with one of the outer, and the way out from there.
    let straight = HALF + BORDER - ROUNDING;
    let edge = POCKETS.iter().flat_map(|pocket| pocket.wall().map(move |angle| (pocket, angle)));
    let edge = edge.clone().chain(edge.take(1)).map(|(pocket, angle)| {
        let far = pocket.centre() + 0.2 * pocket.inward.rotate(Vec2::from_angle(0.6 * angle));
        let hub = far.clamp(-straight, straight);
        (pocket.rim(angle), hub, (far - hub).normalize())
    });
    let outer = |hub: Vec2, out: Vec2, (by, height, _): (f32, f32, Color)| above(hub + out * (ROUNDING + by), height);
    let top = edge.clone().map(|(inner, hub, out)| [above(inner, RAIL), outer(hub, out, MOULDING[0])]);
    band(&mut wood, top, [blend(WOOD, NIGHT, 0.2), WOOD]);
    for &[from, to] in MOULDING.array_windows() {
        band(&mut wood, edge.clone().map(|(_, hub, out)| [outer(hub, out, from), outer(hub, out, to)]), [from.2; 2]);
    }
    for pocket in &POCKETS {
        let rims = pocket.wall().map(|angle| [pocket.rim(angle), pocket.centre().lerp(pocket.rim(angle), 1.2)]);
        band(&mut wood, rims.map(|rung| rung.map(|at| above(at, RAIL + INLAY))), [SUN, blend(GINGER, WOOD, 0.3)]);
    }
    let sights = HALF + 0.5 * (CUSHION + BORDER);
    for side in [-1.0, 1.0] {
        let along = [-3.0, -2.0, -1.0, 1.0, 2.0, 3.0].map(|mark| vec2(mark * 0.25 * HALF.x, side * sights.y));
        let across = [-1.0, 0.0, 1.0].map(|mark| vec2(side * sights.x, mark * 0.5 * HALF.y));
        along.into_iter().chain(across).for_each(|sight| spot(&mut wood, sight, RAIL, 0.007, CREAM));
        for leg in [vec2(side * 0.88, -0.42), vec2(side * 0.88, 0.42)] {
            let post = |angle| [(0.11, -0.15), (0.06, FLOOR)].map(|(r, y)| above(leg + r * Vec2::from_angle(angle), y));
            band(&mut wood, circle(12).map(post), [NIGHT, blend(WOOD, NIGHT, 0.4)]);
        }
    }
    wood
}

fn pockets() -> FaceMesh {
    let (mut leather, lining) = (FaceMesh::default(), blend(INK, WOOD, 0.2));
    for pocket in &POCKETS {
        let post = |heights: [f32; 2]| move |angle| heights.map(|height| above(pocket.rim(angle), height));
        band(&mut leather, pocket.wall().map(post([RAIL, 0.0])), [lining, NIGHT]);
        band(&mut leather, circle(16).map(post([0.0, DARK])), [NIGHT, Color::BLACK]);
        spot(&mut leather, pocket.centre(), DARK, 1.1 * HOLE, Color::BLACK);
    }
    leather
}

/// A chequered floor, lit from the middle but for the table's shadow, and a round wall with neon along it.
fn hall() -> FaceMesh {
    const TILE: f32 = 0.2;
    const TILES: i8 = (ROOM_RADIUS / TILE) as i8;
    let mut room = FaceMesh::default();
    for (column, row) in (-TILES..TILES).flat_map(|column| (-TILES..TILES).map(move |row| (column, row))) {
        let tint = blend(PLUM, if (column + row) % 2 == 0 { ROSE } else { INK }, 0.1);
        room.face(&[(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| {
            let at = Vec2::from_angle(0.125 * TAU).rotate(TILE * vec2((column + x).into(), (row + y).into()));
            let lit = ease((at.abs() - HALF).max(Vec2::ZERO).length(), [0.0, 0.6]) * ease(at.length(), [4.5, 1.0]);
            (above(at, FLOOR), blend(NIGHT, tint, lit))
        }));
    }
    let wall = |[bottom, top]: [f32; 2], radius: f32| {
        circle(48).map(move |angle| [bottom, top].map(|height| above(radius * Vec2::from_angle(angle), height)))
    };
    band(&mut room, wall([FLOOR, -0.2], ROOM_RADIUS), [NIGHT, PLUM]);
    band(&mut room, wall([-0.2, 1.5], ROOM_RADIUS), [PLUM, NIGHT]);
    for (height, neon) in [(-0.5, MINT), (-0.28, CORAL), (-0.2, GINGER), (-0.12, SUN)] {
        band(&mut room, wall([height, height + 0.02], ROOM_RADIUS - 0.05), [neon; 2]);
    }
    room
}
