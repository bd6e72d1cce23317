//! The examples of queries, picking and looking inside the engine.

use super::*;
use bevy::{diagnostic::DiagnosticsStore, ecs::system::RunSystemOnce};
use carom::D3;

in_both_dimensions! {
    schedule: debugdump_2d, debugdump_3d;
}

#[test]
fn ray_caster() {
    let mut rig = Rig::new(0.0);
    let targets = [3.0, 6.0].map(|y| rig.spawn((Collider::ball(1.0), at(0.0, y))));
    let lamp = rig.spawn(Transform::from_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2)));
    rig.run(1);
    let shine = move |query: SpatialQuery, places: Query<&Transform>| {
        let place = places.get(lamp).unwrap();
        query.cast_ray_all(place.translation.xy(), place.right().xy() * 50.0, Filter::new()).unwrap()
    };
    let hits = rig.0.world_mut().run_system_once(shine).unwrap();
    assert_eq!(hits.iter().map(|hit| hit.entity).collect::<Vec<_>>(), targets);
    assert_near(hits[0].point, Vec2::Y * 2.0);
}

#[test]
fn cast_ray_predicate() {
    #[derive(Component)]
    struct Glass;
    let mut rig = Rig::new(0.0);
    let [pane, wall] = [2.0, 4.0].map(|x| rig.cube::<D3>(x, 0.0));
    rig.entity(pane).insert(Glass);
    rig.run(1);
    let look = |query: d3::SpatialQuery, glass: Query<&Glass>| {
        query.cast_ray(Vec3::ZERO, Vec3::X * 9.0, Filter::new().only(&|body, _| !glass.contains(body))).unwrap()
    };
    assert_eq!(rig.0.world_mut().run_system_once(look).unwrap().unwrap().entity, wall);
}

#[test]
fn picking() {
    let mut rig = Rig::with_mouse(0.0);
    let cube = rig.cube::<D3>(0.0, 0.0);
    rig.entity(cube).observe(|click: On<Pointer<Click>>, mut physics: ResMut<d3::Physics>| {
        physics.apply_impulse(click.entity, -click.hit.normal.unwrap());
    });
    rig.point(Vec3::Z * 5.0, Vec3::ZERO);
    rig.click(PointerButton::Primary);
    assert!(rig.get::<d3::Velocity>(cube).linear.abs_diff_eq(Vec3::NEG_Z, 1e-5));
}

#[test]
fn picking_2d_in_perspective() {
    let mut rig = Rig::with_mouse(0.0);
    let (block, eye) = (rig.block(0.0, 0.0), vec3(-6.0, 0.0, 8.0));
    let [(picked, depth)] = rig.point(eye, Vec3::ZERO)[..] else { panic!("one block is there") };
    assert_eq!(picked, block);
    assert_within(depth, 10.0, 1e-4);
    assert_eq!(rig.point(eye, Vec3::X * 0.6), []);
}

/// The last value of a diagnostic, after some cubes have landed.
fn measure(name: &str) -> f64 {
    let mut rig = Rig::new(10.0);
    rig.0.add_plugins(d3::PhysicsDiagnosticsPlugin::default());
    rig.ground::<D3>();
    (0..20).for_each(|cube| _ = rig.cube::<D3>(3.0 * cube as f32, 0.5));
    rig.run(5);
    rig.0
        .world()
        .resource::<DiagnosticsStore>()
        .get(&d3::PhysicsDiagnosticsPlugin::path(name))
        .unwrap()
        .value()
        .unwrap()
}

#[test]
fn diagnostics() {
    assert_eq!([measure("awake_bodies"), measure("contacts")], [20.0; 2]);
}

#[test]
fn bvh() {
    assert_eq!(measure("pairs"), 20.0);
    assert!(measure("broad_phase").is_finite());
}

/// The game cannot find the pairs, but can refuse any.
#[test]
fn custom_broad_phase() {
    let mut rig = Rig::new(10.0);
    rig.ground::<D3>();
    let [solid, ghost] = [0.0, 3.0].map(|x| rig.cube::<D3>(x, 1.0));
    rig.0.add_meeting_hook(move |meeting: d3::Meeting| {
        if let Some(mut meeting) = meeting.seen_by(|body| body == ghost) {
            meeting.cancel();
        }
    });
    rig.run(90);
    assert!(rig.place::<D3>(solid).y > 0.0 && rig.place::<D3>(ghost).y < -5.0);
}

/// What a tool that draws schedules finds: the three sets of a step, with one system in each.
fn schedule<D: Dimension>() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, bevy_carom::CaromPlugin::<D>::default()));
    app.world_mut().schedule_scope(FixedPostUpdate, |world, schedule| {
        schedule.initialize(world).unwrap();
        for set in [PhysicsSystems::Prepare, PhysicsSystems::Step, PhysicsSystems::Report] {
            assert_eq!(schedule.graph().systems_in_set(set.intern()).unwrap().len(), 1);
        }
    });
}
