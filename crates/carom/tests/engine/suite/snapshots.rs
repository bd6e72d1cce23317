//! Rolling back, in memory and through bytes.

use super::*;
use crate::showcase;

/// One edit of any kind, or a step. What the engine refuses counts too: it must refuse it again.
fn meddle(world: &mut World, seed: u64) -> String {
    let dice = &mut Dice::seeded(seed);
    let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
    let (body, other) = (dice.one_of(&bodies), dice.one_of(&bodies));
    let (spot, collider) =
        (vector(dice.in_cube(2.0)), world.get(body).colliders().next().map(|collider| collider.id()));
    let shape = any_shape(dice, 0.5)
        .friction(0.4)
        .restitution(dice.one_of(&[0.0, 0.6]))
        .rolling_resistance(dice.one_of(&[0.0, 0.05]));
    let outcome: &dyn std::fmt::Debug = match (dice.below(40), collider) {
        (0 | 1, _) => &world.spawn(dynamic(shape, spot)),
        (2, _) => &world.spawn(fixed(levels::shell(dice.between(0.3, 1.0)), spot)),
        (3, _) if bodies.len() > 10 => &world.remove(body),
        (4, _) => &world.attach(body, shape.sensor(dice.below(3) == 0)),
        (5, Some(collider)) => &world.replace(collider, shape),
        (6, Some(collider)) => &world.detach(collider),
        (7, _) => &world.edit(body).set_position(spot),
        (8, _) => &world.edit(body).apply_force(spot),
        (9, _) => &world.edit(body).set_velocity(spot * 5.0),
        (10, _) => &world.edit(body).set_kind(dice.one_of(&[BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Static])),
        (11, _) => &world.join(Joint::hinge(body, other, world.position(body)).breaks_at(5.0, 5.0)),
        (12, _) => &world.set_material_pair(0, dice.below(2) as u32, dice.one_of(&[None, Some(0.2)]), None),
        (13, _) => &world.set_wind(spot),
        _ => &world.step(dice.one_of(&[DT, DT, 0.004, 0.05])),
    };
    format!("{outcome:?} {}", observe(world))
}

fn observe(world: &World) -> String {
    let poses: Vec<_> = world.bodies().map(|body| (body.id(), body.pose_at(0.5), body.is_asleep())).collect();
    format!("{:?}", (world.state_hash(), world.impacts(), world.contact_events(), world.joint_events(), poses))
}

#[test]
fn random_edits_and_steps_come_out_the_same_after_any_rollback() {
    for mut dice in trials(3) {
        let mut world = showcase::everything::<Space>();
        let mut saved = world.snapshot();
        for _ in 0..25 {
            world.save_into(&mut saved);
            let (before, bytes) = (observe(&world), saved.to_bytes());
            let seeds: Vec<_> = (0..dice.below(40)).map(|_| dice.below(1 << 30) as u64).collect();
            let first: Vec<_> = seeds.iter().map(|&seed| meddle(&mut world, seed)).collect();
            let end = world.snapshot().to_bytes();
            // The future that is abandoned differs from the one that follows.
            (0..dice.below(10)).for_each(|_| drop(meddle(&mut world, dice.below(1 << 30) as u64)));
            let read = Snapshot::from_bytes(&bytes).unwrap();
            assert!(read.to_bytes() == bytes);
            for snapshot in [&read, &saved] {
                world.restore(snapshot);
                assert_eq!(observe(&world), before);
                seeds.iter().zip(&first).for_each(|(&seed, first)| assert_eq!(&meddle(&mut world, seed), first));
                assert!(world.snapshot().to_bytes() == end);
            }
        }
    }
}

#[test]
fn a_sleeping_pile_comes_back_asleep_and_wakes_alike() {
    let mut world = determinism::jumble(3);
    world
        .bodies()
        .map(|body| body.id())
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|body| world.edit(body).set_angular_damping(5.0).unwrap());
    world.run(15.0);
    assert!(world.is_asleep());
    let mut worlds = [weightless()];
    worlds[0].restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    assert!(worlds[0].is_asleep());
    for world in [&mut world, &mut worlds[0]] {
        world.throw(cube(1.0), xy(0.0, 0.5), xy(0.0, -9.0));
    }
    determinism::assert_in_step(&mut world, &mut worlds, 1.0);
}

fn stirred() -> World {
    let mut world = showcase::everything::<Space>();
    world.run(0.5);
    world
}

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let message = Snapshot::from_bytes(bytes).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn damaged_foreign_and_newer_bytes_are_refused_with_the_reason() {
    let bytes = stirred().snapshot().to_bytes();
    assert_refused(b"", "is empty");
    assert_refused(b"{\"version\": 1}", "not one of Carom's");
    [8, 15, 17, bytes.len() / 2, bytes.len() - 1]
        .into_iter()
        .for_each(|length| assert_refused(&bytes[..length], "is damaged"));
    let changed = |place: usize, byte: u8| [&bytes[..place], &[byte], &bytes[place + 1..]].concat();
    (12..bytes.len()).step_by(997).for_each(|place| assert_refused(&changed(place, bytes[place] ^ 4), "checksum"));
    assert_refused(&changed(8, 4), "newer");
    assert_refused(&with_checksum(changed(16, 5 - AXES as u8)), if FLAT { "3D world" } else { "2D world" });
}

#[test]
fn a_density_that_overflows_the_mass_is_refused() {
    let (mut world, density) = (earth(), 123.0);
    world.add(dynamic(cube(10.0).density(density), ORIGIN));
    let mut bytes = world.snapshot().to_bytes();
    let place = bytes.windows(8).position(|window| window == f64::from(density).to_le_bytes()).unwrap();
    bytes[place..place + 8].copy_from_slice(&f64::MAX.to_le_bytes());
    assert_refused(&with_checksum(bytes), "a body's mass");
}

#[test]
fn altered_bytes_with_a_right_checksum_are_refused_or_can_be_stepped() {
    let (bytes, mut outcomes) = (stirred().snapshot().to_bytes(), [0; 2]);
    for mut dice in trials(300) {
        let mut altered = bytes.clone();
        altered[17 + dice.below(bytes.len() - 17)] = dice.one_of(&[0, 1, 2, 3, 0x3f, 0x7f, 0xff]);
        let read = Snapshot::from_bytes(&with_checksum(altered));
        outcomes[usize::from(read.is_ok())] += 1;
        if let Ok(snapshot) = read {
            let mut world = weightless();
            world.restore(&snapshot);
            (0..2).for_each(|_| drop(world.step(DT)));
        }
    }
    assert!(outcomes.iter().all(|&count| count > 10), "refused, read: {outcomes:?}");
}

/// Asserts that a snapshot of [`stirred`] has all its parts, and that they carry on.
fn assert_is_whole(snapshot: &Snapshot) {
    let (mut world, like) = (weightless(), stirred());
    world.restore(snapshot);
    let parts = |world: &World| {
        let bodies = world.bodies().map(|body| {
            (
                body.id(),
                body.kind(),
                body.mass(),
                body.user_data(),
                body.colliders().map(|part| (part.id(), part.shape())).collect::<Vec<_>>(),
            )
        });
        format!(
            "{:?}",
            (
                bodies.collect::<Vec<_>>(),
                world.gravity(),
                world.wind(),
                world.steps(),
                world.joints().map(|joint| joint.kind()).collect::<Vec<_>>()
            )
        )
    };
    assert_eq!(parts(&world), parts(&like));
    assert!(world.record(2.0).impacts.len() > 3);
    assert!(
        world.bodies().all(|body| body.position().abs().max_element() < showcase::ROOM),
        "a body has left the room"
    );
}

#[test]
fn one_from_another_simulation_version_opens_without_the_step_s_memory() {
    let world = stirred();
    let mut bytes = world.snapshot().to_bytes();
    bytes[12] += 1;
    let snapshot = Snapshot::from_bytes(&with_checksum(bytes)).unwrap();
    assert_is_whole(&snapshot);
    let mut restored = weightless();
    restored.restore(&snapshot);
    let motion = |body: BodyRef<'_>| (body.pose(), body.velocity(), body.angular_velocity());
    assert!(restored.bodies().map(motion).eq(world.bodies().map(motion)));
}

/// A new format gets new fixtures beside these: `CAROM_WRITE_FIXTURES=1` writes any that is missing.
fn fixture(format: u32, world: impl FnOnce() -> World) -> Snapshot {
    let path = format!("{}/tests/fixtures/format_{format}_{AXES}d.snapshot", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("CAROM_WRITE_FIXTURES").is_some() && !std::fs::exists(&path).unwrap() {
        std::fs::write(&path, world().snapshot().to_bytes()).unwrap();
    }
    Snapshot::from_bytes(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn format_1_opens() {
    assert_is_whole(&fixture(1, stirred));
}

/// Two copies each of a height field with materials and of a mesh, under a box.
fn course() -> World {
    let (mut world, palette) = (earth(), [FacetMaterial::new().rolling_resistance(0.2), FacetMaterial::HOLE]);
    for y in [0.0, -2.0] {
        world.add(fixed(facet_materials::strip(&palette, &[0, 1, 0]), xy(0.0, y)));
        world.add(fixed(levels::shell(0.5), xy(1.5, y - 1.0)));
    }
    world.add(dynamic(cube(0.2), xy(1.5, 0.0)));
    world
}

#[test]
fn format_2_opens() {
    let (mut world, mut like) = (weightless(), course());
    world.restore(&fixture(2, course));
    determinism::assert_in_step(&mut like, std::slice::from_mut(&mut world), 1.0);
    assert_near!(world.bodies().last().unwrap().position(), xy(1.5, -0.65), 2e-3);
}

/// A geared pair of wheels, a pulley and a generic joint, over a pond, with a disabled joint and body.
fn workshop() -> World {
    let mut world = earth();
    let frame = world.fix(cube(4.0).at(xy(0.0, -5.0)).fluid(Fluid::new(2.0)));
    let rough = ball(0.2).friction_curve(Curve::new([(0.0, 0.5), (2.0, 0.1)]));
    let [a, b, c, d, e] = [0.0, 1.0, 2.0, 3.0, 4.0].map(|x| world.add(dynamic(rough.clone(), xy(x, 0.0))));
    let first = world.join(Joint::hinge(frame, a, ORIGIN).motor(1.0, 10.0)).unwrap();
    let second = world.join(Joint::hinge(frame, b, xy(1.0, 0.0))).unwrap();
    world.join(Joint::gear(first, second, -2.0)).unwrap();
    world.join(Joint::pulley(c, d, [xy(2.0, 0.0), xy(3.0, 0.0)], [xy(2.0, 3.0), xy(3.0, 3.0)], 2.0)).unwrap();
    let sprung = Drive::FREE.sprung(50.0, 1.0).target(0.5);
    world.join(Joint::generic(frame, e, xy(4.0, 0.0), Vector::X).drive(Freedom::X, sprung)).unwrap();
    let spare = world.join(Joint::weld(d, e, ORIGIN)).unwrap();
    world.joint_mut(spare).unwrap().set_enabled(false);
    let hidden = world.add(dynamic(cube(0.5), xy(0.0, 2.0)));
    world.edit(hidden).set_enabled(false);
    world.add(dynamic(cube(0.5), xy(-1.0, -3.0)));
    world
}

#[test]
fn format_3_opens() {
    let (mut world, mut like) = (weightless(), workshop());
    world.restore(&fixture(3, workshop));
    for world in [&mut world, &mut like] {
        world.run(1.0);
    }
    for (got, want) in world.bodies().zip(like.bodies()) {
        assert_near!(got.position(), want.position(), 1e-4);
        assert_near!(got.kinetic_energy(), want.kinetic_energy(), 1e-4);
    }
}

#[test]
fn a_level_with_any_byte_altered_is_refused_or_can_be_stepped() {
    let mut world = course();
    world.run(0.5);
    let bytes = world.snapshot().to_bytes();
    for (place, byte) in (17..bytes.len()).flat_map(|place| [(place, 2), (place, 0xff)]) {
        let mut altered = bytes.clone();
        altered[place] = byte;
        if let Ok(snapshot) = Snapshot::from_bytes(&with_checksum(altered)) {
            world.restore(&snapshot);
            drop(world.step(DT));
        }
    }
}

#[test]
fn handles_survive_as_bits() {
    let mut world = stirred();
    let body = world.bodies().last().unwrap().id();
    assert_eq!(BodyId::from_bits(body.to_bits()), body);
    world.remove(body).unwrap();
    for bits in [body.to_bits(), body.to_bits() + (1 << 32), u64::MAX] {
        assert_stale(world.body(BodyId::from_bits(bits)).err(), "body");
    }
}
