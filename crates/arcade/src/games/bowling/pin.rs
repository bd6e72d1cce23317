//! A regulation pin. Its origin is the middle of its base.

use super::materials::Material;
use bevy_carom::carom::{d2::Vec2, d3::*};
use std::f32::consts::TAU;

const INCH: f32 = 0.0254;
const HEIGHT: f32 = 15.0 * INCH;
const MASS: f32 = 1.588;
const CENTRE_OF_GRAVITY: f32 = 0.1468;
/// In kg m², about the centre of gravity.
const INERTIA_ACROSS: f32 = 0.01424;
const INERTIA_ALONG: f32 = 0.0019;
/// Heights and diameters, in inches.
const PROFILE: [(f32, f32); 14] = [
    (0.0, 2.031),
    (0.75, 2.828),
    (2.25, 3.906),
    (3.375, 4.510),
    (4.5, 4.766),
    (5.875, 4.563),
    (7.25, 3.703),
    (8.625, 2.472),
    (9.375, 1.965),
    (10.0, 1.797),
    (10.875, 1.870),
    (11.75, 2.094),
    (12.625, 2.406),
    (13.5, 2.547),
];
/// The radius of the arc that closes the top.
#[cfg(feature = "window")]
const CROWN: f32 = 1.273 * INCH;
/// The cosine of the lean at which a pin topples, which is about 10°.
const UPRIGHT: f32 = 0.985;

fn station(index: usize) -> Vec2 {
    let (height, diameter) = PROFILE[index];
    Vec2::new(0.5 * diameter, height) * INCH
}

/// Radius and height, from the rim of the base to the top.
#[cfg(feature = "window")]
pub fn outline() -> impl Iterator<Item = Vec2> {
    let crown = (1..=5u8).map(|step| {
        let (sin, cos) = libm::sincosf(std::f32::consts::FRAC_PI_2 * f32::from(step) / 5.0);
        Vec2::new(CROWN * cos, HEIGHT - CROWN + CROWN * sin)
    });
    (0..PROFILE.len()).map(station).chain(crown)
}

/// Corners around the axis, at a radius and a height.
fn ring(corners: u8, at: Vec2) -> impl Iterator<Item = Vec3> {
    (0..corners).map(move |corner| {
        let (sin, cos) = libm::sincosf(TAU * f32::from(corner) / f32::from(corners));
        Vec3::new(at.x * cos, at.y, at.x * sin)
    })
}

/// A capsule on the axis, from one height to another.
fn capsule(radius: f32, [bottom, top]: [f32; 2]) -> Collider {
    Collider::capsule(radius, top - bottom - 2.0 * radius).at(Vec3::Y * 0.5 * (bottom + top))
}

/// A foot, a belly and a head, with the real pin's mass. The two that get hit are capsules: the facets
/// of a hull would turn each bounce by several degrees, and take twice as long.
pub fn body() -> Body {
    let foot = Material::Pin.apply(Collider::hull(ring(8, station(0)).chain([Vec3::Y * station(4).y])));
    // Other bodies almost always hit the belly first, and these pairs would take a third of a throw's time.
    let foot = foot.layers(Material::Pin.meeting_only(Material::Boards));
    let belly = capsule(station(4).x, [0.03, 0.2]);
    let head = capsule(0.029, [0.17, HEIGHT]);
    let inertia = Mat3::from_diagonal(Vec3::new(INERTIA_ACROSS, INERTIA_ALONG, INERTIA_ACROSS));
    let pin = Body::dynamic().mass_properties(MassProperties::new(MASS, Vec3::Y * CENTRE_OF_GRAVITY, inertia));
    pin.with(foot).with(Material::Pin.apply(belly)).with(Material::Pin.apply(head))
}

/// Whether a pin in this pose is on its foot, on the deck.
pub fn stands(Pose { position, rotation, .. }: Pose) -> bool {
    let up = 1.0 - 2.0 * (rotation.x * rotation.x + rotation.z * rotation.z);
    up > UPRIGHT && position.y.abs() < 0.02
}
