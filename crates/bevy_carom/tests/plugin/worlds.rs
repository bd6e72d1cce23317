//! Several worlds in one app, and the threads that step them.

use super::*;

impl Rig {
    fn separate(&self, root: Entity) -> &Physics {
        self.0.world().get::<PhysicsWorld>(root).unwrap()
    }

    fn adopt<const N: usize>(&mut self, root: Entity, children: [Entity; N]) {
        self.entity(root).add_children(&children);
    }
}

#[test]
fn each_world_has_its_own_gravity_colliders_and_queries() {
    let mut rig = Rig::new(10.0);
    let (floor, moon) = (rig.floor(), rig.spawn(PhysicsWorld::new(Vec2::NEG_Y * 2.0)));
    let [resting, falling] = [rig.block(0.0, 0.5), rig.block(0.0, 0.5)];
    rig.adopt(moon, [falling]);
    rig.get::<PhysicsWorld>(moon).apply_impulse(falling, Vec2::X);
    rig.run(60);
    assert_near(rig.velocity(falling), vec2(1.0, -2.0));
    assert_near(rig.position(resting), Vec2::Y * 0.5);
    let below = |physics: &Physics| physics.cast_ray(vec2(1.0, 9.0), Vec2::NEG_Y * 20.0, Filter::new()).unwrap();
    assert_eq!([below(rig.physics()), below(rig.separate(moon))].map(|hit| hit.unwrap().entity), [floor, falling]);
    assert!(rig.separate(moon).predict(falling, 1.0).is_ok() && rig.physics().predict(falling, 1.0).is_err());
}

#[test]
fn a_separate_world_gives_the_same_bits_events_and_hook_calls_as_the_main_one() {
    #[derive(Resource, Default)]
    struct Calls(usize);
    let run = |is_separate: bool| {
        let mut rig = Rig::new(10.0);
        rig.0.init_resource::<Calls>().add_meeting_hook(|_: Meeting, mut calls: ResMut<Calls>| calls.0 += 1);
        let root = rig.spawn(PhysicsWorld::new(Vec2::NEG_Y * 10.0));
        let [floor, ball, block] = [rig.floor(), rig.ball(Vec2::Y * 3.0, Vec2::X), rig.block(2.0, 0.5)];
        let rope = rig.spawn(Joint::rope(ball, block, Vec2::ZERO, Vec2::ZERO, 4.0));
        let walker = rig.spawn((Character::default(), Collider::ball(0.5), at(-5.0, 0.5)));
        rig.get::<Character>(walker).velocity = vec2(-1.0, -1.0);
        rig.entity(block).insert((CollidingEntities::default(), ConstantForce::new(Vec2::X)));
        if is_separate {
            rig.adopt(root, [floor, ball, block, rope, walker]);
        }
        let impacts = rig.collect::<Impact>(120);
        assert!(!impacts.is_empty() && rig.drawn(walker).x < -6.0);
        assert!(rig.get::<CollidingEntities>(block).contains(&floor));
        let hash = if is_separate { rig.separate(root) } else { rig.physics() }.world().state_hash();
        (hash, impacts, rig.0.world().resource::<Calls>().0, rig.drawn(ball))
    };
    assert_eq!(run(true), run(false));
}

#[test]
fn bodies_and_their_joint_move_between_worlds_with_their_velocity() {
    let mut rig = Rig::new(0.0);
    let root = rig.spawn(PhysicsWorld::new(Vec2::ZERO));
    let [a, b] = [0.0, 3.0].map(|y| rig.ball(Vec2::Y * y, Vec2::X));
    let rod = rig.spawn(Joint::rod(a, b, Vec2::ZERO, Vec2::ZERO));
    let counts = |physics: &Physics| (physics.world().bodies().count(), physics.world().joints().count());
    rig.run(30);
    rig.adopt(root, [a, b, rod]);
    assert_eq!(rig.collect::<JointEnded>(30), []);
    assert_eq!([counts(rig.physics()), counts(rig.separate(root))], [(0, 0), (2, 1)]);
    rig.entity(root).insert(PhysicsWorld::new(Vec2::ZERO));
    rig.run(30);
    assert_eq!(counts(rig.separate(root)), (2, 1));
    rig.entity(root).remove::<PhysicsWorld>();
    rig.run(30);
    assert_eq!(counts(rig.physics()), (2, 1));
    assert_near(rig.position(a), Vec2::X * 2.0);
}

#[test]
fn a_despawn_empties_a_world_and_a_joint_cannot_span_two() {
    let mut rig = Rig::new(0.0);
    let root = rig.spawn(PhysicsWorld::default());
    let [here, there, doomed] = [0.0, 3.0, 6.0].map(|x| rig.block(x, 0.0));
    rig.adopt(root, [there, doomed]);
    let joint = rig.spawn(Joint::weld(here, there, Vec2::ZERO));
    rig.expect_rejection(joint, "another physics world");
    rig.entity(doomed).despawn();
    rig.run(1);
    assert_eq!(rig.separate(root).world().bodies().count(), 1);
    rig.entity(root).despawn();
    assert_eq!(rig.collect::<Rejected>(3), []);
    assert_eq!(rig.physics().world().bodies().count(), 1);
}

#[test]
fn a_snapshot_leaves_a_separate_world_alone() {
    let mut rig = Rig::new(10.0);
    let root = rig.spawn(PhysicsWorld::new(Vec2::NEG_Y * 10.0));
    let [here, there] = [0.0, 3.0].map(|x| rig.block(x, 0.0));
    rig.adopt(root, [there]);
    rig.run(30);
    let snapshot = Snapshot::save(rig.0.world_mut());
    rig.run(30);
    snapshot.restore(rig.0.world_mut());
    rig.run(30);
    assert_near(vec2(rig.velocity(here).y, rig.velocity(there).y), vec2(-10.0, -15.0));
}

#[test]
fn a_pile_has_the_same_bits_on_the_task_pool_as_on_one_thread() {
    let run = |threads| {
        let mut rig = Rig::new(10.0);
        rig.0.add_plugins(TaskPoolPlugin::default());
        rig.0.world_mut().resource_mut::<Physics>().set_threads(threads).unwrap();
        rig.floor();
        for block in 0..3000 {
            rig.block((block % 75) as f32 * 1.2 - 45.0, (block / 75) as f32 + 0.5);
        }
        rig.run(10);
        assert!(rig.physics().world().stats().solver_contacts >= 3000);
        rig.physics().world().state_hash()
    };
    assert_eq!(run(2), run(1));
}
