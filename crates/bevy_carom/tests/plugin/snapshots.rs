use crate::{
    characters::walk,
    mayhem::{self, Tag, tagged},
    *,
};
use bevy::ecs::entity_disabling::Disabled;
use std::{collections::BTreeMap, time::Duration};

// These must open in every later release, so never rewrite them. Commit 72dcaee wrote all but `version_2.snapshot`,
// which is older.
const WORKSHOP_FIXTURE: &[u8] = include_bytes!("../fixtures/version_2_workshop.snapshot");
const CHARACTER_FIXTURES: [&[u8]; 2] =
    [include_bytes!("../fixtures/version_2_character.snapshot"), include_bytes!("../fixtures/version_2.snapshot")];

/// Leaves the world with just the entities of these tags, spawning empty ones where need be.
fn keep_only(world: &mut World, tags: &BTreeMap<u64, Entity>) -> BTreeMap<u64, Entity> {
    for (_, entity) in tagged(world).into_iter().filter(|(tag, _)| !tags.contains_key(tag)) {
        world.try_despawn(entity).ok();
    }
    let left = tagged(world);
    tags.keys().rev().filter(|tag| !left.contains_key(tag)).for_each(|&tag| _ = world.spawn(Tag(tag)));
    tagged(world)
}

fn bytes_by_tag(world: &mut World) -> Vec<u8> {
    Snapshot::save(world).to_bytes(|entity| Some(world.get::<Tag>(entity)?.0)).unwrap()
}

#[test]
fn random_rollbacks_change_nothing() {
    for seed in 0..4 {
        let (mut rig, mut dice) = (mayhem::rig(seed), carom_fuzz::random(seed));
        // Frames that fall between steps, so that transforms are interpolated when they are saved.
        rig.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(13)));
        for _ in 0..60 {
            let (snapshot, then) = (Snapshot::save(rig.0.world_mut()), tagged(rig.0.world_mut()));
            let unplaced: Vec<_> =
                then.values().filter(|&&entity| !rig.entity(entity).contains::<Transform>()).collect();
            rig.run(dice.u32(..12));
            // Those left by broken joints are the game's to put back, and may since have become bodies.
            unplaced.into_iter().for_each(|&entity| _ = rig.0.world_mut().try_despawn(entity));
            let now = keep_only(rig.0.world_mut(), &then);
            let stand_in = |old| then.iter().find(|(_, entity)| **entity == old).map_or(old, |(tag, _)| now[tag]);
            snapshot.restore_mapped(rig.0.world_mut(), stand_in);
            assert_eq!(rig.physics().world().state_hash(), snapshot.world().state_hash());
            rig.run(dice.u32(..12));
        }
        assert!(mayhem::assert_like_a_plain_run(&rig.0, seed) > 400);
    }
}

#[test]
fn a_game_carries_on_from_bytes_in_another_app() {
    for seed in 0..4 {
        let mut rig = mayhem::rig(seed);
        for _ in 0..50 {
            let bytes = bytes_by_tag(rig.0.world_mut());
            let mut next = mayhem::rig(seed);
            next.run(2);
            let entities = keep_only(next.0.world_mut(), &tagged(rig.0.world_mut()));
            Snapshot::from_bytes(&bytes, |tag| entities.get(&tag).copied()).unwrap().restore(next.0.world_mut());
            next.0.insert_resource(rig.0.world_mut().remove_resource::<mayhem::Log>().unwrap());
            rig = next;
            rig.run(5);
        }
        assert_eq!(mayhem::assert_like_a_plain_run(&rig.0, seed), 250);
    }
}

#[test]
fn a_restore_wakes_nothing_and_writes_only_what_differs() {
    let mut rig = Rig::new(10.0);
    rig.floor();
    let [thrown, untouched, hidden] = [0.0, 5.0, 10.0].map(|x| rig.block(x, 0.5));
    rig.run(120);
    let (snapshot, resting) = (Snapshot::save(rig.0.world_mut()), rig.drawn(thrown));
    rig.entity(thrown).insert((Velocity::linear(Vec2::Y * 5.0), Surface::bouncy(1.0)));
    rig.entity(hidden).insert(Disabled);
    let newcomer = rig.block(-5.0, 3.0);
    rig.run(10);

    let written = rig.get::<Transform>(untouched).last_changed();
    snapshot.restore(rig.0.world_mut());
    assert_eq!((rig.drawn(thrown), rig.velocity(thrown)), (resting, Vec2::ZERO));
    assert_eq!(rig.get::<Transform>(untouched).last_changed(), written);
    assert!(!rig.entity(thrown).contains::<Surface>() && !rig.entity(newcomer).contains::<Body>());
    rig.run(1);
    assert!([thrown, untouched, hidden].iter().all(|&block| rig.physics().body(block).unwrap().is_asleep()));
    assert_eq!(rig.physics().world().bodies().count(), 4);
}

#[test]
fn an_entity_with_no_stand_in_leaves_at_the_next_step() {
    let mut rig = Rig::new(0.0);
    let block = rig.block(0.0, 0.0);
    rig.run(1);
    let snapshot = Snapshot::save(rig.0.world_mut());
    rig.entity(block).despawn();
    rig.run(1);
    snapshot.restore(rig.0.world_mut());
    assert_eq!(rig.physics().world().bodies().count(), 1);
    rig.run(1);
    assert_eq!(rig.physics().world().bodies().count(), 0);
}

#[test]
fn a_character_is_restored_on_its_ground() {
    let mut rig = Rig::new(10.0);
    let floor = rig.floor();
    let hero = rig.spawn((Character::default(), Collider::capsule(0.3, 1.0), at(0.0, 0.9)));
    rig.get::<Character>(hero).velocity = vec2(1.0, -2.0);
    rig.run(20);
    let snapshot = Snapshot::save(rig.0.world_mut());
    rig.run(20);
    let hash = rig.physics().world().state_hash();

    let [new_floor, new_hero] = [floor, hero].map(|old| (rig.entity(old).despawn(), rig.spawn(())).1);
    snapshot.restore_mapped(rig.0.world_mut(), |old| if old == floor { new_floor } else { new_hero });
    assert_eq!(rig.get::<Character>(new_hero).ground().unwrap().entity, new_floor);
    rig.run(20);
    assert_eq!(rig.physics().world().state_hash(), hash);
}

#[test]
fn a_character_in_mid_jump_carries_on_from_bytes() {
    let (mut rig, mut next) = (Rig::new(10.0), Rig::new(0.0));
    jump_from_a_ferry(&mut rig);
    let bytes = bytes_by_tag(rig.0.world_mut());
    Snapshot::from_bytes(&bytes, |tag| Some(next.spawn(Tag(tag)))).unwrap().restore(next.0.world_mut());
    for rig in [&mut rig, &mut next] {
        let [ferry, hero] = [0, 1].map(|tag| tagged(rig.0.world_mut())[&tag]);
        walk(rig, hero, 0.0, 90);
        assert_eq!(rig.get::<Character>(hero).ground().unwrap().entity, ferry);
        assert_within(rig.position(hero).x, rig.position(ferry).x, 1e-3);
    }
    assert_eq!(next.physics().world().state_hash(), rig.physics().world().state_hash());
}

/// A character that has just left a moving platform, whose speed it keeps in the air.
fn jump_from_a_ferry(rig: &mut Rig) {
    let deck = (Body::kinematic(), Collider::cuboid(2.0, 1.0), Velocity::linear(Vec2::X * 3.0));
    rig.spawn((Tag(0), deck, at(0.0, -0.5)));
    let hero = rig.spawn((Tag(1), Character::default().step_height(0.1), Collider::capsule(0.5, 1.0), at(0.0, 1.0)));
    walk(rig, hero, 0.0, 10);
    rig.get::<Character>(hero).velocity.y = 5.0;
    walk(rig, hero, 0.0, 6);
}

#[test]
fn bad_bytes_and_bad_keys_are_refused_with_the_reason() {
    let mut rig = mayhem::rig(0);
    rig.run(12);
    let (snapshot, bytes) = (Snapshot::save(rig.0.world_mut()), bytes_by_tag(rig.0.world_mut()));
    let read = |bytes: &[u8]| Snapshot::from_bytes(bytes, |_| panic!("no key is looked up")).unwrap_err();
    let flipped = |at: usize| [&bytes[..at], &[bytes[at] ^ 2], &bytes[at + 1..]].concat();
    for (error, words) in [
        (read(b""), "not a snapshot"),
        (read(&snapshot.world().to_bytes()), "not a snapshot"),
        (read(&flipped(21)), "version 515"),
        (read(&bytes[..22]), "cut short"),
        (read(&bytes[..bytes.len() - 1]), "checksum"),
        (read(&flipped(bytes.len() - 30)), "checksum"),
        (d3::Snapshot::from_bytes(&bytes, |_| None).unwrap_err(), "2D"),
        (Snapshot::from_bytes(&bytes, |_| None).unwrap_err(), "no entity has the key 0"),
        (Snapshot::from_bytes(&bytes, |_| Some(Entity::PLACEHOLDER)).unwrap_err(), "as another does"),
        (snapshot.to_bytes(|_| None).unwrap_err(), "has no key"),
        (snapshot.to_bytes(|_| Some(7)).unwrap_err(), "key 7, which another has too"),
    ] {
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn altered_records_under_a_good_checksum_do_not_panic() {
    let mut rig = mayhem::rig(1);
    rig.run(40);
    let bytes = bytes_by_tag(rig.0.world_mut());
    let records = 28 + rig.physics().world().snapshot().to_bytes().len()..bytes.len() - 4;
    let (mut dice, mut refused) = (carom_fuzz::random(1), 0);
    for _ in 0..150 {
        let mut altered = bytes[..records.end].to_vec();
        altered[dice.usize(records.clone())] = dice.choice([0, 1, 2, 0x7f, 0xff]).unwrap();
        altered.extend(crc32fast::hash(&altered).to_le_bytes());
        let mut rig = Rig::new(0.0);
        match Snapshot::from_bytes(&altered, |_| Some(rig.spawn(()))) {
            Ok(snapshot) => snapshot.restore(rig.0.world_mut()),
            Err(_) => refused += 1,
        }
        rig.run(2);
    }
    assert!((10..140).contains(&refused), "{refused}");
}

/// Three entities with most fields away from their defaults.
fn workshop(rig: &mut Rig) -> [Entity; 3] {
    let oil = d3::FrictionMap::new(Vec3::NEG_ONE, Vec3::ONE, [2, 1, 2], [0.1, 0.2, 0.3, 0.4]);
    let floor = d3::Collider::height_field([0.0; 4], 2, 9.0).at(vec3(-4.0, 0.0, -4.0)).friction_map(oil);
    let felt = Surface::bouncy(0.2).grip(0.3).rolling_resistance(0.01).friction_rule(Combine::Min).material(3);
    let floor = rig.spawn((floor.layers(Layers::new(3, 5)).one_way(Vec3::Y), felt));
    let body = d3::Body::dynamic().locks(Locks::X | Locks::TURN_Y).damping(0.1, 0.2);
    let surface = Surface::default().restitution_curve(Coefficient::new([(1.0, 0.9), (9.0, 0.5)]));
    let ball =
        rig.spawn((body, d3::Collider::ball(0.2).mass(2.0), surface, Aerodynamics::new().drag(0.4), at(0.0, 1.0)));
    let rope = d3::Joint::rope(floor, ball, Vec3::Y * 2.0, Vec3::ZERO, 1.5).breaks_at(1e5, 1e6);
    [floor, ball, rig.spawn(rope)]
}

#[test]
fn version_2_opens_with_every_kind_of_component() {
    let (mut built, mut read) = (Rig::new(10.0), Rig::new(0.0));
    let entities = workshop(&mut built);
    let [floor, ball, rope] = entities.map(|_| read.spawn(()));
    assert_eq!([floor, ball, rope], entities);
    let snapshot = d3::Snapshot::from_bytes(WORKSHOP_FIXTURE, |key| entities.get(key as usize).copied());
    snapshot.unwrap().restore(read.0.world_mut());
    let descriptions = |rig: &mut Rig| {
        type Parts<'a> = (&'a d3::Body, &'a d3::Collider, &'a Surface, &'a Aerodynamics, &'a d3::Joint);
        entities.map(|entity| format!("{:?}", rig.entity(entity).get_components::<AnyOf<Parts>>().unwrap()))
    };
    assert_eq!(descriptions(&mut read), descriptions(&mut built));
    assert_eq!(read.deep().world().steps(), 10);
    assert!((0.8..0.9).contains(&read.drawn(ball).y));
    read.run(600);
    assert_within(read.deep().joint(rope).unwrap().distance(), 1.5, 0.01);
}

#[test]
fn version_2_opens_with_a_character_in_mid_jump() {
    for bytes in CHARACTER_FIXTURES {
        let mut rig = Rig::new(0.0);
        let [ferry, hero] = [rig.spawn(()), rig.spawn(())];
        Snapshot::from_bytes(bytes, |key| Some([ferry, hero][key as usize])).unwrap().restore(rig.0.world_mut());
        assert_near(rig.get::<Character>(hero).velocity, Vec2::Y * 4.0);
        walk(&mut rig, hero, 0.0, 90);
        assert_eq!(rig.get::<Character>(hero).ground().unwrap().entity, ferry);
    }
}
