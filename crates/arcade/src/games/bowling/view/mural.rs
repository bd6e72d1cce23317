//! The glowing sunset that hides the pinsetters, and the neon along the walls.

use super::hall::{HALF_WIDTH, MASK, MASK_BOTTOM, PITCH, lanes};
use crate::kit::{
    draw::theme::{CORAL, CREAM, GINGER, INK, MINT, NIGHT, PLUM, ROSE, SEA, SKY, SUN, blend},
    stage::{
        ease,
        face_mesh::{FaceMesh, at},
    },
};
use bevy::prelude::*;

/// The heights of the picture's bottom edge, of its horizon and of its top.
const SHORE: f32 = MASK_BOTTOM + 0.12;
const HORIZON: f32 = 1.0;
pub const TOP: f32 = 3.9;
const SUN_RADIUS: f32 = 1.15;
const ACROSS: [f32; 2] = [-HALF_WIDTH, HALF_WIDTH];

/// The distance down the lane of one of the picture's layers. Later ones are nearer.
fn layer(index: u8) -> f32 {
    MASK - 0.004 * f32::from(index)
}

pub fn build() -> FaceMesh {
    let mut glow = FaceMesh::default();
    let random = &mut fastrand::Rng::with_seed(7);
    sky(&mut glow, random);
    sea(&mut glow, random);
    glow.front(ACROSS, [MASK_BOTTOM, SHORE], layer(0), [NIGHT, INK]);
    glow.front(ACROSS, [SHORE - 0.006, SHORE + 0.006], layer(4), [MINT; 2]);
    for (x, ours) in lanes() {
        for lamp in -3..=3i8 {
            let centre = at(x + f32::from(lamp) * PITCH / 7.0, 0.5 * (MASK_BOTTOM + SHORE), layer(1));
            glow.disc(centre, [Vec3::X * 0.016, Vec3::Y * 0.016], if ours { SUN } else { PLUM });
        }
    }
    for side in [-1.0, 1.0] {
        walls(&mut glow, side);
    }
    glow
}

fn sky(glow: &mut FaceMesh, random: &mut fastrand::Rng) {
    let bands = [(HORIZON, GINGER), (1.35, CORAL), (1.9, ROSE), (2.7, PLUM), (TOP, NIGHT)];
    for [(bottom, below), (top, above)] in bands.array_windows() {
        glow.front(ACROSS, [*bottom, *top], layer(0), [*below, *above]);
    }
    for _ in 0..90 {
        let centre = at(HALF_WIDTH * (2.0 * random.f32() - 1.0), 2.3.lerp(TOP, random.f32()), layer(1));
        let size = 0.008 + 0.014 * random.f32();
        glow.disc(centre, [Vec3::X * size, Vec3::Y * size], blend(PLUM, CREAM, 0.4 + 0.6 * random.f32()));
    }
    // The sun is cut into slats, of which the lower ones are thinner.
    const SLATS: u8 = 40;
    let rim = |slat: u8| {
        let (sin, cos) = (f32::from(slat) / f32::from(SLATS) * std::f32::consts::FRAC_PI_2).sin_cos();
        (SUN_RADIUS * cos, HORIZON + SUN_RADIUS * sin, blend(SUN, CREAM, sin * 0.7))
    };
    for slat in (0..SLATS).filter(|slat| ![1, 4, 8, 13].contains(slat)) {
        let [(wide, bottom, below), (narrow, top, above)] = [slat, slat + 1].map(rim);
        let corners = [(-wide, bottom, below), (wide, bottom, below), (narrow, top, above), (-narrow, top, above)];
        glow.face(&corners.map(|(x, y, colour)| (at(x, y, layer(1)), colour)));
    }
    for (index, (scale, colour)) in [(2, (0.85, blend(ROSE, PLUM, 0.6))), (3, (0.5, blend(PLUM, INK, 0.5)))] {
        let ridge = |step: i8| {
            let x = HALF_WIDTH * f32::from(step) / 60.0;
            let roll = 0.62 + 0.26 * (1.3 * x / scale + f32::from(index)).sin() + 0.12 * (3.1 * x / scale).sin();
            (x, HORIZON + scale * roll * ease(x.abs(), [1.5 * scale, 3.4]))
        };
        for [(left, from), (right, to)] in (-60..60).map(|step| [step, step + 1].map(ridge)) {
            let corners = [(left, HORIZON), (right, HORIZON), (right, to), (left, from)];
            glow.plain(corners.map(|(x, y)| at(x, y, layer(index))), colour);
        }
    }
}

fn sea(glow: &mut FaceMesh, random: &mut fastrand::Rng) {
    glow.front(ACROSS, [SHORE, HORIZON], layer(0), [SEA, blend(PLUM, ROSE, 0.3)]);
    for row in 1..9u8 {
        let (near, shift) = (f32::from(row) / 9.0, 0.3 * (random.f32() - 0.5));
        let (y, half) = (HORIZON.lerp(SHORE, near), SUN_RADIUS * (1.0 - 0.85 * near) * (0.6 + 0.4 * random.f32()));
        glow.front([shift - half, shift + half], [y - 0.006, y + 0.006], layer(2), [blend(SUN, CORAL, near); 2]);
        for _ in 0..7 {
            let x = (HALF_WIDTH - 0.3) * (2.0 * random.f32() - 1.0);
            glow.front([x - 0.2, x + 0.2], [y - 0.003, y + 0.003], layer(1), [blend(SEA, SKY, 0.35); 2]);
        }
    }
}

fn walls(glow: &mut FaceMesh, side: f32) {
    let facing = |[bottom, top]: [f32; 2]| if side < 0.0 { [bottom, top] } else { [top, bottom] };
    glow.side(side * HALF_WIDTH, facing([0.0, TOP]), [0.0, MASK], [NIGHT, blend(INK, PLUM, 0.5)]);
    for (y, colour) in [(SHORE, MINT), (1.35, CORAL), (1.55, GINGER), (1.75, SUN)] {
        let tube = facing([y - 0.02, y + 0.02]);
        glow.side(side * (HALF_WIDTH - 0.01), tube, [0.0, MASK], [blend(colour, NIGHT, 0.6), colour]);
    }
}
