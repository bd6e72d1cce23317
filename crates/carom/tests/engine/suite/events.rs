//! Impacts, and contacts that begin and end.

use std::collections::BTreeSet;

use super::*;

/// Updates the set of touching pairs from the last step, whose events must be in order and alternate.
#[track_caller]
pub fn follow_contacts(world: &World, touching: &mut BTreeSet<[ColliderId; 2]>) {
    assert!(world.contact_events().is_sorted_by_key(|event| event.time));
    for event in world.contact_events() {
        assert!((0.0..=DT).contains(&event.time), "{event:?} is outside its step");
        let pair = [event.collider_a.min(event.collider_b), event.collider_a.max(event.collider_b)];
        match event.kind {
            ContactKind::Begin => assert!(touching.insert(pair), "{event:?} began twice, at {} s", world.time()),
            ContactKind::End => assert!(touching.remove(&pair), "{event:?} never began, at {} s", world.time()),
            _ => {}
        }
    }
}

#[test]
fn a_bounce_within_one_step_is_reported_in_full() {
    for mut dice in trials(5) {
        let (mut world, speed) = (weightless(), dice.between(10.0, 30.0));
        let body = world.throw(ball(0.105).mass(0.27).restitution(0.75), xy(2.0, 0.605), xy(0.0, -speed));
        let ground = world.fix(floor());
        let log = world.record(0.2);
        let [hit] = log.impacts[..] else { panic!("expected one impact: {:?}", log.impacts) };
        assert_eq!((hit.a, hit.b), (ground, body));
        assert_eq!((hit.collider_a, hit.collider_b), (world.collider_of(ground), world.collider_of(body)));
        assert_near!(hit.time, 0.5 / speed, 1e-6);
        assert_near!(hit.point, xy(2.0, 0.0), 1e-4);
        assert_near!(hit.normal, Vector::Y, 1e-5);
        assert_near!(hit.speed, speed, 1e-3);
        assert_near!(hit.impulse, 0.27 * 1.75 * speed, 1e-3);
        let contacts: Vec<_> = log.contacts.iter().map(|event| (event.kind, event.time)).collect();
        assert_eq!(contacts, [(ContactKind::Begin, hit.time), (ContactKind::End, hit.time)]);
    }
}

#[test]
fn a_dull_landing_is_one_impact_and_one_lasting_contact() {
    for mut dice in trials(40) {
        let (mut world, drop) = (earth(), dice.magnitude(0.05, 20.0));
        let half = dice.one_of(&[0.05, 0.5]);
        let shape = dice.one_of(&[&ball(half), &cube(2.0 * half)]).clone();
        println!("{:?} from {drop} m", shape.shape());
        world.fix(floor());
        world.add(dynamic(shape.mass(2.0), xy(1.0, half + drop)));
        let (log, speed) = (world.record(4.0), (2.0 * G * drop).sqrt());
        let [hit] = log.impacts[..] else { panic!("expected one impact: {:?}", log.impacts) };
        // A slow landing is the solver's, which knows its time and speed to a step's worth.
        assert_near!(hit.time, speed / G, DT);
        assert_near!(hit.speed, speed, G * DT);
        assert_near!(hit.impulse, 2.0 * speed, 0.05 * speed + 2.0 * G * DT);
        assert_near!(hit.point.y, 0.0, 0.05 * half);
        assert_near!(hit.normal, Vector::Y, 1e-4);
        let [contact] = log.contacts[..] else { panic!("expected one event: {:?}", log.contacts) };
        assert_eq!(contact.kind, ContactKind::Begin);
        assert_near!(contact.time, hit.time, DT);
    }
}

#[test]
fn resting_and_rolling_make_no_noise() {
    let mut world = earth();
    world.set_sleep(false);
    stacks::build_pyramid(&mut world, 4, 0.5);
    world.throw(ball(0.1).friction(0.5).restitution(0.8), xy(4.0, 0.1), xy(2.0, 0.0));
    assert_eq!(world.record(0.5).impacts, []);
    let log = world.record(4.0);
    assert_eq!((log.impacts, log.contacts), (vec![], vec![]));
}

#[test]
fn a_contact_ends_on_jumping_sliding_off_and_removal() {
    let mut world = earth();
    let ledge = world.fix(slab(4.0));
    let [jumper, slider, removed] = [-1.0, 1.0, 0.0].map(|x| world.add(dynamic(ball(0.1), xy(x, 0.1))));
    assert_eq!(world.record(1.0).times(ContactKind::Begin).len(), 3);
    world.edit(jumper).set_velocity(xy(0.0, 8.0)).unwrap();
    world.edit(slider).set_velocity(xy(2.0, 0.0)).unwrap();
    world.remove(removed).unwrap();
    assert_eq!(world.contact_events(), [], "an edit's events wait for the next step");
    let log = world.record(1.0);
    assert_eq!(log.contacts.len(), 3, "{:?}", log.contacts);
    for (event, (body, time)) in log.contacts.iter().zip([(removed, 1.0), (jumper, 1.0), (slider, 1.5)]) {
        assert_eq!((event.kind, event.a, event.b), (ContactKind::End, ledge, body));
        assert_near!(event.time, time, 3.0 * DT);
    }
}

#[test]
fn an_impact_names_the_part_of_a_compound_that_was_hit() {
    let mut world = weightless();
    let parts = (0..5).map(|index| cube(0.5).at(xy(index as f32, 0.0)).user_data(index));
    world.add(parts.fold(Body::fixed(), Body::with));
    world.throw(ball(0.1).restitution(1.0), xy(3.0, 1.0), xy(0.0, -5.0));
    let log = world.record(0.5);
    assert_eq!(
        log.impacts.iter().map(|hit| world.collider(hit.collider_a).unwrap().user_data()).collect::<Vec<_>>(),
        [3]
    );
}

#[test]
fn reported_impulses_account_for_every_change_of_velocity() {
    for mut dice in trials(3) {
        let mut world = weightless();
        world.enclose(3.0, 0.3, 0.0, 1.0);
        for cell in grid(4) {
            let molecule = ball(0.15).mass(dice.between(1.0, 3.0)).restitution(1.0);
            world.throw(molecule, (cell - 1.5) * 0.7, vector(dice.in_cube(15.0)));
        }
        let mut momenta: Vec<_> = world.bodies().map(|body| body.velocity() * body.mass()).collect();
        for hit in world.record(1.0).impacts {
            momenta[hit.a.index()] -= hit.normal * hit.impulse;
            momenta[hit.b.index()] += hit.normal * hit.impulse;
        }
        world
            .awake_bodies()
            .for_each(|body| assert_near!(momenta[body.id().index()], body.velocity() * body.mass(), 1e-3));
    }
}

#[test]
fn events_of_a_tumbling_heap_are_ordered_and_balanced() {
    let (mut world, mut touching, mut impacts) = (determinism::jumble(if FLAT { 10 } else { 5 }), BTreeSet::new(), 0);
    for _ in 0..steps_in(4.0) {
        world.tick();
        follow_contacts(&world, &mut touching);
        assert!(world.impacts().is_sorted_by_key(|hit| hit.time));
        for hit in world.impacts() {
            assert!((0.0..=DT).contains(&hit.time) && hit.speed > 0.0 && hit.impulse >= 0.0, "{hit:?}");
            assert_near!(hit.normal.length(), 1.0, 1e-4);
            assert_eq!([hit.collider_a, hit.collider_b].map(|id| world.collider(id).unwrap().body()), [hit.a, hit.b]);
        }
        impacts += world.impacts().len();
    }
    assert!(impacts > 100 && touching.len() > 100, "{impacts} impacts, {} contacts", touching.len());
}
