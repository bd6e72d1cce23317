//! No shape, at any speed or spin, gets out of a closed room with thin walls.

use super::*;

/// The side of the room.
const SIDE: f32 = 2.0;

/// Hurls `count` random bodies about in the room that `world` holds, and watches every step.
fn assert_contained(mut world: World, dice: &mut Dice, count: usize) {
    let restitution = dice.one_of(&[0.0, 0.0, 0.5, 1.0]);
    let starts: Vec<_> = corners(Vector::splat(SIDE / 2.0)).take(count).collect();
    for start in starts {
        let reach = dice.magnitude(0.03, 0.3);
        let part = |dice: &mut Dice| {
            any_shape(dice, reach).friction(dice.between(0.0, 1.0)).restitution(restitution).mass(1.0)
        };
        let mut body = dynamic(part(dice), start).rotated(rotation(dice.quat()));
        if dice.below(4) == 0 {
            body = body.with(part(dice).at(direction(dice) * reach / 2.0));
        }
        let (speed, spin) = (dice.magnitude(1.0, 2000.0), dice.magnitude(0.1, 1000.0));
        world.add(body.velocity(direction(dice) * speed).angular_velocity(angular(dice.in_cube(spin))));
    }
    let start = world.clone();
    for step in 0..20 {
        world.tick();
        if let Some(out) = world.awake_bodies().find(|body| body.centre_of_mass().abs().max_element() > SIDE / 2.0) {
            let was = start.get(out.id());
            let shapes: Vec<_> = was.colliders().map(|collider| collider.shape()).collect();
            let (at, velocity, spin) = (out.centre_of_mass(), was.velocity(), was.angular_velocity());
            panic!(
                "{shapes:?} is at {at} in step {step}: thrown at {velocity}, spin {spin}, restitution {restitution}"
            );
        }
    }
}

fn room(dice: &mut Dice) -> World {
    let mut world = with_gravity(xy(0.0, dice.one_of(&[0.0, -G])));
    world.enclose(SIDE, 0.002, dice.one_of(&[0.0, 0.5]), 0.0);
    world
}

#[test]
fn one_body_stays_in_a_box() {
    trials(150).for_each(|mut dice| assert_contained(room(&mut dice), &mut dice, 1));
}

#[test]
fn bodies_cannot_knock_each_other_out_of_a_box() {
    trials(40).for_each(|mut dice| assert_contained(room(&mut dice), &mut dice, 4));
}

#[test]
fn bodies_stay_in_a_closed_chain_or_mesh() {
    for (count, mut dice) in [1, 1, 1, 1, 4].into_iter().cycle().zip(trials(100)) {
        let mut world = with_gravity(xy(0.0, dice.one_of(&[0.0, -G])));
        world.fix(levels::shell(SIDE).friction(dice.one_of(&[0.0, 0.5])));
        assert_contained(world, &mut dice, count);
    }
}

#[test]
fn a_heavy_shot_cannot_drive_a_sleeper_through_the_floor() {
    for mut dice in trials(40) {
        let mut world = earth();
        world.enclose(SIDE, 0.002, 0.5, 0.0);
        let target = world.add(dynamic(any_shape(&mut dice, 0.2).mass(1.0), xy(0.0, -0.75)));
        world.run(1.5);
        let (speed, mass) = (dice.magnitude(5.0, 300.0), dice.magnitude(1.0, 100.0));
        let shot = any_shape(&mut dice, 0.3).mass(mass).restitution(dice.one_of(&[0.0, 0.6]));
        let aim = (world.get(target).centre_of_mass() - xy(0.0, 0.5)).normalize();
        world.throw(shot, xy(0.0, 0.5), aim * speed);
        world.run(1.0);
        for body in world.bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
            let at = body.centre_of_mass();
            assert!(at.abs().max_element() < SIDE / 2.0, "{:?} is at {at} after {mass} kg at {speed} m/s", body.id());
        }
    }
}
