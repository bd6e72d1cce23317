//! The lanes and their lights.
//!
//! The boards are slightly clear, and whatever should shine in them stands upside down underneath.

use super::{SHOW_OIL, mural};
use crate::{
    games::bowling::{Oil, SCREEN, Setup, lane::*, pin, rack},
    kit::{
        draw::theme::{CORAL, CREAM, INK, MINT, NIGHT, PLUM, ROSE, blend},
        shell::Memory,
        stage::face_mesh::{FaceMesh, at},
    },
};
use bevy::{
    light::{CascadeShadowConfigBuilder, NotShadowCaster},
    prelude::*,
};

/// From one lane to the next.
pub const PITCH: f32 = 2.0 * KICKBACK_X + CAPPING.x;
/// Lanes to each side of the one in play.
const NEIGHBOURS: i8 = 3;
pub const HALF_WIDTH: f32 = PITCH * (NEIGHBOURS as f32 + 0.5);
/// The wall that hides the pinsetters: how far down the lane it hangs, and how low.
pub const MASK: f32 = KICKBACK_START - 0.02;
pub const MASK_BOTTOM: f32 = KICKBACK_HEIGHT + 0.02;
/// The floor behind the foul line.
const APPROACH: f32 = -4.5;
const MAPLE: [Color; 2] = [Color::srgb(0.97, 0.79, 0.53), Color::srgb(0.88, 0.62, 0.36)];
const INLAY: Color = Color::srgb(0.33, 0.13, 0.12);
/// The share of the boards' colour that is their own, and not a reflection.
const OPACITY: f32 = 0.8;
/// Keeps what is painted on the boards clear of them.
const PAINT: f32 = 0.0008;

/// Each lane's x, and whether it is the one in play.
pub fn lanes() -> impl Iterator<Item = (f32, bool)> {
    (-NEIGHBOURS..=NEIGHBOURS).map(|lane| (PITCH * f32::from(lane), lane == 0))
}

#[derive(Component)]
pub struct OilFilm;

pub fn spawn(
    mut commands: Commands,
    setup: Res<Setup>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let owned = (DespawnOnExit(SCREEN), NotShadowCaster);
    let [boards, bare, fittings, neon] = [boards(), bare_boards(), fittings(), neon()].map(|part| meshes.add(part));
    let idle_pins = idle_pins();
    let idle_pins = [idle_pins.reflection(0.6), idle_pins].map(|part| meshes.add(part));
    let satin = |tint: Color| StandardMaterial { perceptual_roughness: 0.55, reflectance: 0.15, ..tint.into() };
    let glowing = |tint: Color| StandardMaterial { unlit: true, ..tint.into() };
    for (x, ours) in lanes() {
        let dim = blend(Color::srgb(0.5, 0.4, 0.56), PLUM, 0.12 * x.abs());
        // The other lanes are only a backdrop, and need no lighting.
        let parts = if ours {
            let lit = [(&boards, satin(Color::WHITE.with_alpha(OPACITY))), (&fittings, satin(Color::WHITE))];
            Vec::from_iter(lit.into_iter().chain([(&neon, glowing(Color::WHITE))]))
        } else {
            let opaque = [&fittings, &neon, &idle_pins[0], &idle_pins[1]].map(|mesh| (mesh, glowing(dim)));
            Vec::from_iter(opaque.into_iter().chain([(&bare, glowing(dim.with_alpha(OPACITY)))]))
        };
        for (mesh, material) in parts {
            let looks = (Mesh3d(mesh.clone()), MeshMaterial3d(materials.add(material)));
            commands.spawn((looks, Transform::from_xyz(x, 0.0, 0.0), owned.clone()));
        }
    }
    let (mural, glow) = (mural::build(), materials.add(glowing(Color::WHITE)));
    for part in [mural.reflection(mural::TOP), mural] {
        commands.spawn((Mesh3d(meshes.add(part)), MeshMaterial3d(glow.clone()), owned.clone()));
    }
    // Clear things are drawn furthest first. The bias puts this one after the boards, wherever the camera is.
    let film = StandardMaterial { alpha_mode: AlphaMode::Blend, depth_bias: 50.0, ..glowing(Color::WHITE) };
    let looks = (Mesh3d(meshes.add(oil_film(setup.oil))), MeshMaterial3d(materials.add(film)));
    commands.spawn((OilFilm, looks, Visibility::Hidden, owned.clone()));

    let shadows = CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 7.5, ..default() };
    commands.spawn((
        DirectionalLight { color: CREAM, illuminance: 2500.0, shadow_maps_enabled: true, ..default() },
        shadows.build(),
        Transform::default().looking_to(vec3(0.4, -1.0, -0.35), Vec3::Y),
        owned.clone(),
    ));
    commands.spawn((
        PointLight { intensity: 16_000.0, range: 2.6, radius: 0.08, ..default() },
        Transform::from_translation(at(0.0, 0.75, LENGTH - 0.9)),
        owned,
    ));
}

pub fn show_oil(memory: Res<Memory>, mut film: Single<&mut Visibility, With<OilFilm>>) {
    film.set_if_neq(if memory.is_on(SHOW_OIL) { Visibility::Inherited } else { Visibility::Hidden });
}

fn board_edges(board: u8) -> [f32; 2] {
    [0.5, -0.5].map(|edge| board_x(f32::from(board) + edge))
}

/// Planks of many lengths and shades, from one distance to another.
fn lay(wood: &mut FaceMesh, [from, to]: [f32; 2], random: &mut fastrand::Rng) {
    for board in 1..=BOARDS {
        let (mut near, cast) = (from, 0.3 * f32::from(board % 2));
        while near < to {
            let (far, shade) = (to.min(near + 1.5 + 3.0 * random.f32()), cast + 0.5 * random.f32());
            let ends = [(); 2].map(|()| blend(MAPLE[0], MAPLE[1], shade + 0.2 * random.f32()));
            wood.floor(board_edges(board), 0.0, [near, far], ends);
            near = far;
        }
    }
}

fn boards() -> FaceMesh {
    let (mut wood, random) = (FaceMesh::default(), &mut fastrand::Rng::with_seed(1));
    lay(&mut wood, [0.0, KICKBACK_START], random);
    lay(&mut wood, [KICKBACK_START, DECK_END], random);
    wood
}

/// What is seen of the boards from another lane.
fn bare_boards() -> FaceMesh {
    let mut wood = FaceMesh::default();
    wood.floor([-0.5 * WIDTH, 0.5 * WIDTH], 0.0, [0.0, DECK_END], [MAPLE[1], MAPLE[0]]);
    wood
}

/// A rack of cut-outs, which pass for pins at a distance.
fn idle_pins() -> FaceMesh {
    let mut pins = FaceMesh::default();
    let outline: Vec<_> = pin::outline().step_by(2).collect();
    for index in 0..rack::PINS {
        let shade = |colour| blend(colour, PLUM, 0.15 * f32::from(rack::GRID[index].1));
        for &[from, to] in outline.array_windows() {
            let colour = shade(if (0.23..0.26).contains(&from.y) { CORAL } else { Color::WHITE });
            let corners = [from * vec2(-1.0, 1.0), from, to, to * vec2(-1.0, 1.0)];
            pins.plain(corners.map(|corner| rack::spot(index) + corner.extend(0.0)), colour);
        }
    }
    pins
}

/// All of a lane that is neither clear nor glowing.
fn fittings() -> FaceMesh {
    let mut parts = FaceMesh::default();
    let (edge, outside) = (0.5 * WIDTH, 0.5 * PITCH);
    lay(&mut parts, [APPROACH, 0.0], &mut fastrand::Rng::with_seed(2));
    markings(&mut parts);
    let trough = [blend(INK, PLUM, 0.55); 2];
    for side in [-1.0, 1.0] {
        let span = |from: f32, to: f32| if side > 0.0 { [from, to] } else { [-to, -from] };
        parts.floor(span(edge, outside), 0.0, [APPROACH, 0.0], [blend(MAPLE[1], INLAY, 0.15); 2]);
        for (from, to) in gutter_section().zip(gutter_section().skip(1)) {
            let [left, right] = if side > 0.0 { [from, to] } else { [to, from] };
            let corners = [(left, 0.0), (right, 0.0), (right, KICKBACK_START), (left, KICKBACK_START)];
            // Lighter on the way up, as if polished by balls.
            let colour = blend(INK, PLUM, 1.2 + 8.0 * (from.y + to.y));
            parts.plain(corners.map(|(corner, distance)| at(side * corner.x, corner.y, distance)), colour);
        }
        parts.floor(span(edge, KICKBACK_X), -FLAT_GUTTER_DEPTH, [KICKBACK_START, DECK_END], trough);
        let wall = span(KICKBACK_X, outside);
        parts.block(wall, [0.0, CAPPING.y], [0.0, KICKBACK_START], [INK; 2]);
        parts.block(wall, [-PIT_DEPTH, MASK_BOTTOM], [KICKBACK_START, DECK_END], [blend(PLUM, ROSE, 0.25), INK]);
    }
    parts
}

/// The foul line, the dots, the arrows, the range finders and the pins' spots.
fn markings(parts: &mut FaceMesh) {
    let dot = |parts: &mut FaceMesh, centre: Vec3, radius: f32| {
        parts.disc(centre.with_y(PAINT), [Vec3::X * radius, Vec3::NEG_Z * radius], INLAY);
    };
    parts.floor([-0.5 * PITCH, 0.5 * PITCH], PAINT, [-0.025, 0.0], [INLAY; 2]);
    for board in [3u8, 5, 8, 11, 14, 26, 29, 32, 35, 37] {
        dot(parts, at(board_x(board.into()), 0.0, 2.134), 0.011);
    }
    for board in (5..=35u8).step_by(5) {
        let (x, base) = (board_x(board.into()), 4.75 - 0.06 * f32::from(board.abs_diff(20)));
        parts
            .plain([at(x - 0.02, PAINT, base - 0.1), at(x + 0.02, PAINT, base - 0.1), at(x, PAINT, base + 0.3)], INLAY);
        dot(parts, at(x, 0.0, -0.1), 0.009);
    }
    for (board, near) in [(10, 12.2), (15, 10.4), (25, 10.4), (30, 12.2)] {
        parts.floor(board_edges(board), PAINT, [near, near + 0.9], [blend(INLAY, MAPLE[1], 0.35); 2]);
    }
    for index in 0..rack::PINS {
        dot(parts, rack::spot(index), 0.029);
    }
}

/// The light strips between lanes, and the dark of the pit.
fn neon() -> FaceMesh {
    let mut parts = FaceMesh::default();
    let outside = 0.5 * PITCH;
    for x in [-KICKBACK_X - 0.03, KICKBACK_X + 0.03] {
        parts.floor([x - 0.008, x + 0.008], CAPPING.y + PAINT, [0.0, KICKBACK_START], [CORAL, MINT]);
        parts.front([x - 0.006, x + 0.006], [CAPPING.y, MASK_BOTTOM], KICKBACK_START - 0.002, [MINT; 2]);
    }
    parts.front([-outside, outside], [-1.0, ROOF + 0.2], CUSHION, [Color::BLACK, NIGHT]);
    for x in [-KICKBACK_X, KICKBACK_X] {
        parts.side(x, if x < 0.0 { [-1.0, ROOF] } else { [ROOF, -1.0] }, [DECK_END, CUSHION], [NIGHT, Color::BLACK]);
    }
    parts
}

fn oil_film(oil: Oil) -> FaceMesh {
    const STRIP: f32 = 0.25;
    let mut film = FaceMesh::default();
    for (board, strip) in (1..=BOARDS).flat_map(|board| (0..56u8).map(move |strip| (board, f32::from(strip)))) {
        let amount = oil.amount(board.into(), (strip + 0.5) * STRIP);
        // Cubed, since the last of the oil makes the most difference to a ball.
        let colour = Color::srgba(0.05, 0.45, 0.95, 0.75 * amount.powi(3));
        film.floor(board_edges(board), 0.5 * PAINT, [strip * STRIP, (strip + 1.0) * STRIP], [colour; 2]);
    }
    film
}
