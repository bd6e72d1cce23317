//! Which colliders meet.

use super::*;

#[test]
fn colliders_meet_only_if_each_accepts_the_other() {
    let cases = [
        (Layers::default(), Layers::default(), true),
        (Layers::new(0b01, 0b10), Layers::new(0b10, 0b01), true),
        (Layers::new(1 << 31, 0b110), Layers::new(0b011, 1 << 31), true),
        (Layers::new(0b01, 0b10), Layers::new(0b10, 0b10), false),
        (Layers::new(0b01, 0b01), Layers::new(0b10, 0b01), false),
        (Layers::NONE, Layers::default(), false),
    ];
    for (of_floor, of_balls, meet) in cases {
        let mut world = earth();
        world.fix(floor().layers(of_floor));
        let resting = world.add(dynamic(ball(0.1).layers(of_balls), xy(0.0, 0.1)));
        let shot = world.throw(ball(0.1).layers(of_balls).restitution(0.5), xy(1.0, 1.0), xy(0.0, -50.0));
        let reported = !world.record(0.5).contacts.is_empty();
        let held = [resting, shot].map(|body| world.position(body).y > 0.0);
        assert_eq!((held, reported), ([meet; 2], meet), "{of_floor:?} and {of_balls:?}");
    }
}

#[test]
fn a_change_of_layers_takes_effect_on_sleepers_and_can_be_undone() {
    let mut world = earth();
    let trapdoor = world.fix(floor());
    let body = world.add(dynamic(ball(0.5), xy(0.0, 0.5)));
    world.run(1.0);
    world.replace(world.collider_of(trapdoor), floor().layers(Layers::NONE)).unwrap();
    assert_eq!(world.record(0.2).times(ContactKind::End).len(), 1);
    assert_near!(world.position(body).y, 0.5 - 0.02 * G, 2e-3);
    world.replace(world.collider_of(trapdoor), floor()).unwrap();
    world.run(2.0);
    assert_near!(world.position(body).y, 0.5, 5e-3);
}

#[test]
fn each_part_of_a_compound_has_its_own_layers_and_none_meets_another() {
    let mut world = earth();
    world.fix(floor());
    let ghostly = cube(3.0).layers(Layers::NONE);
    let body = world.add(dynamic(cube(1.0), xy(0.0, 2.0)).with(ghostly).with(ball(0.3)));
    assert_eq!(world.record(2.0).times(ContactKind::Begin).len(), 1);
    assert_near!(world.position(body), xy(0.0, 0.5), 5e-3);
}

#[test]
fn kinematic_bodies_pass_through_the_level_and_each_other() {
    let mut world = weightless();
    world.fix(cube(1.0));
    let movers = [-1.0, 1.0]
        .map(|side| (side, world.add(kinematic(cube(1.0), xy(2.0 * side, 0.0)).velocity(xy(-4.0 * side, 0.0)))));
    assert!(world.record(1.0).impacts.is_empty());
    movers.into_iter().for_each(|(side, body)| assert_near!(world.position(body), xy(-2.0 * side, 0.0), 1e-5));
}
