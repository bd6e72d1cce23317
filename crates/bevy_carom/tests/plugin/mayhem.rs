//! A seeded game that makes every kind of edit, before and after each step, and logs what follows.

use crate::*;
use bevy::ecs::schedule::ScheduleLabel;
use bevy_ggrs::prelude::*;
use std::collections::BTreeMap;

/// What an entity is known by in every run. It is the game's only state outside the physics.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Tag(pub u64);

/// What each step came to, every time that it was run.
#[derive(Resource, Default)]
pub struct Log(pub Vec<(u64, String)>);

pub fn tagged(world: &mut World) -> BTreeMap<u64, Entity> {
    world.query::<(&Tag, Entity)>().iter(world).map(|(tag, entity)| (tag.0, entity)).collect()
}

pub fn add(app: &mut App, seed: u64, schedule: impl ScheduleLabel) {
    let turn = move |half: u64| move |world: &mut World| play(world, seed, half);
    let rules = (turn(0).before(PhysicsSystems::Prepare), (log, turn(1)).chain().after(PhysicsSystems::Report));
    app.init_resource::<Log>().add_systems(schedule, rules).add_meeting_hook(smash);
    let bowl = [vec2(-5.0, 9.0), vec2(-3.0, 0.0), vec2(3.0, 0.0), vec2(5.0, 9.0)];
    let rough_middle = FrictionMap::new(Vec2::X * -3.0, Vec2::X * 3.0, [3, 1], [0.1, 0.9, 0.1]);
    app.world_mut().spawn((Tag(0), Collider::chain(bowl, true).friction_map(rough_middle)));
    app.world_mut().resource_mut::<Physics>().set_air_density(0.5).unwrap();
}

fn smash(mut meeting: Meeting, tags: Query<&Tag>) -> Result {
    let is_brittle = |body: &Entity| tags.get(*body).is_ok_and(|tag| tag.0 % 5 == 1);
    match meeting.bodies().into_iter().find(is_brittle) {
        Some(body) if meeting.is_impact() && meeting.speed() > 4.0 => meeting.despawn_after(body),
        _ => Ok(()),
    }
}

fn play(world: &mut World, seed: u64, half: u64) {
    let turn = 2 * world.resource::<Physics>().world().steps() + 1 - half;
    let mut dice = fastrand::Rng::with_seed(seed << 32 | turn);
    let all: Vec<_> = tagged(world).into_values().skip(1).collect();
    let bodies: Vec<_> = all.iter().copied().filter(|&entity| world.get::<Body>(entity).is_some()).collect();
    let point = vec2(4.0 * dice.f32() - 2.0, 1.0 + 4.0 * dice.f32());
    let (place, throw) = (at(point.x, point.y), Velocity::linear((point - Vec2::Y * 3.0) * 3.0));
    let new = |part: u64| (Tag(2 * turn + part), Rollback);
    let picked = (dice.choice(&all), dice.choice(&bodies), dice.choice(&bodies));
    let (Some(&any), Some(&a), Some(&b), action @ 3..) = (picked.0, picked.1, picked.2, dice.u8(..24)) else {
        world.spawn((new(0), Body::dynamic(), Collider::ball(0.3), Surface::bouncy(0.7).scatter(0.2), place, throw));
        return;
    };
    match action {
        3 => {
            let head = (new(1), Collider::hull([Vec2::ZERO, vec2(0.5, 0.0), vec2(0.0, 0.4)]), at(0.3, 0.0));
            world.spawn((new(0), Body::dynamic(), Collider::cuboid(0.8, 0.2), place, children![head]));
        }
        4 | 5 if a != b => {
            _ = world.spawn((new(0), Joint::rope(a, b, Vec2::ZERO, Vec2::ZERO, 2.0).breaks_at(60.0, 60.0)))
        }
        6 => _ = world.despawn(any),
        7 => world.commands().entity(any).despawn_rollback(),
        8 => bodies.iter().for_each(|&body| world.get_mut::<Velocity>(body).unwrap().linear.y += 0.5),
        9 => _ = world.entity_mut(a).insert(place),
        10 => world.query::<&mut Surface>().iter_mut(world).for_each(|mut surface| surface.grip = 0.2 * point.y),
        11 => world.get_mut::<Body>(a).unwrap().gravity_scale = 0.4 * point.y,
        12 => _ = world.entity_mut(a).insert(Aerodynamics::preset(Preset::Football)),
        13 => _ = world.entity_mut(a).remove::<(Aerodynamics, Surface)>(),
        14 => _ = world.entity_mut(any).insert(Body::dynamic()),
        15 => _ = world.entity_mut(any).remove::<ChildOf>(),
        16 => world.query::<&mut Joint>().iter_mut(world).for_each(|mut joint| joint.length = Some(point.y)),
        17 => world.resource_mut::<Physics>().body_mut(a).iter_mut().for_each(|body| body.apply_force(point).unwrap()),
        _ => {}
    }
    world.flush();
}

fn log(world: &mut World) {
    let impacts: Vec<_> = world.resource_mut::<Messages<Impact>>().drain().collect();
    let contacts = world.resource_mut::<Messages<Contact>>().drain().count();
    let ended: Vec<_> = world.resource_mut::<Messages<JointEnded>>().drain().collect();
    let rejected = world.resource_mut::<Messages<Rejected>>().drain().count();
    let all = tagged(world);
    let tag = |entity| world.get::<Tag>(entity);
    let impacts: Vec<_> =
        impacts.iter().map(|impact| (tag(impact.collider), tag(impact.other), impact.speed)).collect();
    let ended: Vec<_> = ended.iter().map(|event| (tag(event.entity), event.cause)).collect();
    let motion = |(tag, &entity)| (tag, world.get::<Transform>(entity), world.get::<Velocity>(entity));
    let motions: Vec<_> = all.iter().map(motion).collect();
    let engine = world.resource::<Physics>().world();
    let line = (engine.steps(), format!("{:?}", (engine.state_hash(), impacts, contacts, ended, rejected, motions)));
    world.resource_mut::<Log>().0.push(line);
}

pub fn rig(seed: u64) -> Rig {
    let mut rig = Rig::new(10.0);
    rig.0.init_resource::<bevy_ggrs::RollbackOrdered>();
    add(&mut rig.0, seed, FixedPostUpdate);
    rig
}

/// Checks that every step in `app` came to what it does in a run without snapshots. Gives their number.
#[track_caller]
pub fn assert_like_a_plain_run(app: &App, seed: u64) -> usize {
    let log = &app.world().resource::<Log>().0;
    let mut plain = rig(seed);
    plain.run(log.iter().map(|line| line.0).max().unwrap() as u32);
    let plain = &plain.0.world().resource::<Log>().0;
    assert!(plain.iter().any(|line| line.1.contains("Broke")), "seed {seed} is too tame");
    for line in log {
        assert_eq!(*line, plain[line.0 as usize - 1], "seed {seed}");
    }
    log.len()
}
