//! Scenes whose path nobody knows, but which can never have more energy than they began with.

use carom_bench_protocol::{Dimensions, Joint, JointKind, Kind, Scene, State};
use glam::{Quat, Vec3};

use super::{Case, GRAVITY, ball, ground, moving, sky};
use crate::quality::EnergyMeter;
use crate::scenes::builder::Builder;
use crate::scenes::ragdoll;

/// The gain is given as the height by which it would lift every body. The tolerance is the elastic ball's.
fn gains_nothing(name: &'static str, scene: Scene) -> Case {
    let meter = EnergyMeter::new(&scene);
    let (at_first, weight) = (meter.energy(&scene.start()), meter.mass() * GRAVITY);
    // Unlike `max`, `clamp` keeps a reading that is not a number.
    let gain = move |frame: &[State]| ((meter.energy(frame) - at_first) / weight).clamp(0.0, f64::MAX) as f32;
    Case::of_all_bodies(name, scene, ("energy gained as a height", "m", 0.002), gain, |_| 0.0).plotting_error()
}

pub fn ragdolls(dimensions: Dimensions) -> Case {
    let mut scene = ground(dimensions, 3.0, 0.6);
    for level in (0..10_u8).map(f32::from) {
        ragdoll::add(&mut scene, Vec3::new(0.1 * level, 1.5 + 2.0 * level, 0.0), Quat::from_rotation_z(level));
    }
    scene.bodies.iter_mut().flat_map(|body| &mut body.parts).for_each(|part| part.restitution = 0.3);
    gains_nothing("bouncy ragdolls", scene)
}

/// One cord of a net, pulled straight between two posts.
pub fn rope(dimensions: Dimensions) -> Case {
    const LINKS: u8 = 20;
    const PITCH: f32 = 0.1;
    const RADIUS: f32 = 0.01;
    let mut scene = sky(dimensions, 1.0, 0.5);
    let along = |links: f32| Vec3::X * PITCH * (links - f32::from(LINKS) / 2.0);
    // The densities make a link weigh about 20 g.
    let (pin, density) = match dimensions {
        Dimensions::Two => (JointKind::Hinge { limits: None, motor: None }, 10.0),
        Dimensions::Three => (JointKind::Ball { cone_and_twist: None }, 700.0),
    };
    let posts = scene.add(Kind::Static, State::default(), Vec::new());
    let mut last = posts;
    for knot in (0..LINKS).map(f32::from) {
        let link = scene.capsule(Kind::Dynamic, [along(knot + 0.1), along(knot + 0.9)], RADIUS);
        scene.bodies[link].parts[0].density = density;
        scene.joints.push(Joint::at([last, link], along(knot), pin));
        last = link;
    }
    scene.joints.push(Joint::at([posts, last], along(LINKS.into()), pin));
    ball(&mut scene, 0.11, 0.8, moving([0.03, 1.0], [0.0, -15.0]));
    gains_nothing("ball on a rope", scene)
}
