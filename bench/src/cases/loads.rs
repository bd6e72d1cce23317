//! Things that stand, hang and carry weight.

use std::f32::consts::PI;

use carom_bench_protocol::{Dimensions, Joint, JointKind, Kind, Scene, State};
use glam::Vec3;

use super::{Case, ball, ground, multiply_mass, sky};
use crate::scenes::builder::Builder;
use crate::scenes::pyramids;

pub fn heavy_on_light(dimensions: Dimensions) -> Case {
    standing("100 kg on 1 kg", two_boxes(dimensions, 100.0))
}

pub fn very_heavy_on_light(dimensions: Dimensions) -> Case {
    standing("10 t on 1 kg", two_boxes(dimensions, 10_000.0))
}

fn two_boxes(dimensions: Dimensions, mass_ratio: f64) -> Scene {
    let mut scene = ground(dimensions, 3.0, 0.6);
    let block = scene.cuboid(Vec3::ONE, Vec3::ZERO);
    scene.place(block, Vec3::Y * 0.5);
    let heavy = scene.place(block, Vec3::Y * 1.5);
    multiply_mass(&mut scene, heavy, mass_ratio);
    scene
}

pub fn pyramid(dimensions: Dimensions) -> Case {
    let mut scene = ground(dimensions, 3.0, 0.6);
    pyramids::pyramid(&mut scene, 10, Vec3::ZERO);
    standing("pyramid", scene)
}

/// The cubes are a little out of line, so that symmetry does not hold them up.
pub fn column(dimensions: Dimensions) -> Case {
    const SIDE: f32 = 0.25;
    const STAGGER: f32 = 0.005;
    let mut scene = ground(dimensions, 10.0, 0.6);
    let cube = scene.cuboid(Vec3::splat(SIDE), Vec3::ZERO);
    for level in (0..15_u8).map(f32::from) {
        let (x, z) = (2.4 * level).sin_cos();
        scene.place(cube, Vec3::new(STAGGER * x, SIDE * (level + 0.5), STAGGER * z));
    }
    standing("column of cubes", scene)
}

pub fn posts_and_beams(dimensions: Dimensions) -> Case {
    const POST: Vec3 = Vec3::new(0.1, 1.0, 0.6);
    const BEAM: Vec3 = Vec3::new(1.3, 0.1, 0.6);
    let mut scene = ground(dimensions, 10.0, 0.6);
    let [post, beam] = [POST, BEAM].map(|size| scene.cuboid(size, Vec3::ZERO));
    for floor in [0.0, 1.0, 2.0].map(|storey| storey * (POST.y + BEAM.y)) {
        for x in [-0.5, 0.5] {
            scene.place(post, Vec3::new(x, floor + POST.y / 2.0, 0.0));
        }
        scene.place(beam, Vec3::Y * (floor + POST.y + BEAM.y / 2.0));
    }
    standing("posts and beams", scene)
}

/// The last body stays where it is. Sleep is off, since it would hide a slow drift.
fn standing(name: &'static str, scene: Scene) -> Case {
    let start = scene.bodies[scene.bodies.len() - 1].state.position;
    let drift = move |top: &State| top.position.distance(start);
    let scene = Scene { sleep: false, ..scene };
    Case::new(name, scene, ("top's drift", "m", 0.05), drift, |_| 0.0).judged_at_the_end().plotting_error()
}

/// Ten tonnes swing on links of 1 kg. The swing is low enough for the chain to stay taut, and the
/// links' own weight bows it by so little that its ends come closer by less than 0.01 mm.
pub fn chain(dimensions: Dimensions) -> Case {
    const LINKS: u8 = 20;
    const PITCH: f32 = 0.25;
    const SWING: f32 = 0.75;
    let mut scene = sky(dimensions, 3.0, 0.0);
    let along = |links: f32| Vec3::new(SWING.sin(), -SWING.cos(), 0.0) * PITCH * links;
    let pin = match dimensions {
        Dimensions::Two => JointKind::Hinge { limits: None, motor: None },
        Dimensions::Three => JointKind::Ball { cone_and_twist: None },
    };
    let (radius, shank) = (0.1 * PITCH, 0.7 * PITCH);
    let volume = match dimensions {
        Dimensions::Two => radius * (PI * radius + 2.0 * shank),
        Dimensions::Three => PI * radius.powi(2) * (4.0 / 3.0 * radius + shank),
    };
    let mut above = scene.add(Kind::Static, State::default(), Vec::new());
    for top in (0..LINKS).map(f32::from) {
        let ends = [-0.5, 0.5].map(|end| along(top + 0.5 + end * shank / PITCH));
        let link = scene.capsule(Kind::Dynamic, ends, radius);
        scene.bodies[link].parts[0].density = volume.recip();
        scene.joints.push(Joint::at([above, link], along(top), pin));
        above = link;
    }
    let end = along(LINKS.into());
    let weight = ball(&mut scene, PITCH / 2.0, 0.0, State::at(end));
    multiply_mass(&mut scene, weight, 10_000.0);
    scene.joints.push(Joint::at([above, weight], end, pin));
    let length = f64::from(PITCH) * f64::from(LINKS);
    Case::new("10 t on a chain", scene, ("length", "m", 0.05), |weight| weight.position.length(), move |_| length)
        .plotting_error()
}
