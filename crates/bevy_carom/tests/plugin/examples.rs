//! The larger examples, without a window. They are modules here, because a test binary of their own would link Bevy again.

#[expect(dead_code, reason = "what needs a window")]
#[path = "../../examples/level/main.rs"]
mod level;
#[expect(dead_code, reason = "what needs a window")]
#[path = "../../examples/ragdoll.rs"]
mod ragdoll;
#[expect(dead_code, reason = "what needs a window")]
#[path = "../../examples/saved_scene.rs"]
mod saved_scene;

use super::*;
use bevy::{ecs::query::QueryFilter, gltf::GltfPlugin, world_serialization::WorldSerializationPlugin};

impl Rig {
    fn all<F: QueryFilter>(&mut self) -> Vec<Entity> {
        let world = self.0.world_mut();
        world.query_filtered::<Entity, F>().iter(world).collect()
    }

    fn named(&mut self, name: &str) -> Vec<Entity> {
        self.all::<With<Name>>().into_iter().filter(|&entity| self.get::<Name>(entity).as_str() == name).collect()
    }

    fn press<T: Copy + Eq + std::hash::Hash + Send + Sync + 'static>(&mut self, button: T) {
        self.0.world_mut().resource_mut::<ButtonInput<T>>().press(button);
    }
}

#[test]
fn a_gltf_level_gets_its_colliders_and_surfaces_and_bears_a_car() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, level::beside_this_file(), WorldSerializationPlugin))
        .add_plugins((GltfPlugin::default(), level::game))
        .init_asset::<Mesh>()
        .init_asset::<StandardMaterial>()
        .init_resource::<ButtonInput<KeyCode>>()
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    let mut rig = Rig(app);
    let scene = rig.0.world().resource::<AssetServer>().load::<WorldAsset>("track.glb#Scene0");
    while !rig.0.world().resource::<Assets<WorldAsset>>().contains(&scene) {
        let state = rig.0.world().resource::<AssetServer>().load_state(&scene);
        assert!(!state.is_failed(), "{state:?}");
        rig.run(1);
    }
    assert_eq!(rig.collect::<Rejected>(60), []);

    let [ice, road, rock, leaves] =
        ["Ground.Ice", "Ground.Road", "Rock.Stone", "Tree.Leaves"].map(|name| rig.named(name)[0]);
    assert_eq!([ice, road].map(|part| rig.get::<Surface>(part).friction), [0.12, 1.1]);
    assert!(matches!(rig.get::<d3::Collider>(road).shapes[..], [d3::Shape::Mesh { .. }]));
    assert!(matches!(rig.get::<d3::Collider>(rock).shapes[..], [d3::Shape::Hull { .. }]));
    assert!(!rig.entity(leaves).contains::<d3::Collider>());

    let car = rig.all::<With<d3::Vehicle>>()[0];
    rig.press(KeyCode::ArrowUp);
    rig.run(120);
    assert!(rig.drawn(car).x > 6.0, "{}", rig.drawn(car));
    assert!(rig.get::<d3::Vehicle>(car).wheels().iter().all(|wheel| wheel.footprint().is_some()));
}

#[test]
fn a_ragdoll_stands_falls_when_shoved_gets_up_and_hangs_from_the_mouse() {
    let mut rig = Rig::with_mouse(9.81);
    rig.0.init_resource::<Assets<Mesh>>().init_resource::<Assets<StandardMaterial>>();
    rig.0.init_resource::<ButtonInput<MouseButton>>().add_plugins((TransformPlugin, ragdoll::game));
    rig.0.world_mut().run_schedule(Startup);
    assert_eq!(rig.collect::<Rejected>(240), []);
    let [head, chest] = ["head", "chest"].map(|name| rig.named(name)[0]);
    let aim = |rig: &mut Rig, part| assert_eq!(rig.point(rig.drawn(part) + Vec3::Z * 2.0, rig.drawn(part))[0].0, part);
    assert!(rig.drawn(head).y > 1.6);

    aim(&mut rig, chest);
    rig.click(PointerButton::Secondary);
    rig.run(80);
    assert!(rig.drawn(head).y < 0.8, "{}", rig.drawn(head));
    rig.run(400);
    assert!(rig.drawn(head).y > 1.6, "{}", rig.drawn(head));

    aim(&mut rig, head);
    rig.press(MouseButton::Left);
    rig.click(PointerButton::Primary);
    let grip = rig.all::<With<d3::Joint>>().into_iter().find(|&joint| rig.get::<d3::Joint>(joint).bodies == [head; 2]);
    rig.get::<d3::Joint>(grip.unwrap()).target = Some(Vec3::Y * 3.0);
    rig.run(240);
    assert!(rig.named("foot").into_iter().all(|foot| (0.8..1.8).contains(&rig.drawn(foot).y)));
}

#[test]
fn a_scene_is_saved_and_loaded_in_another_app_with_its_joints() {
    let [mut played, mut loaded] = [0, 100].map(|bystanders| {
        let mut rig = Rig::new(981.0);
        rig.0.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), saved_scene::scene));
        (0..bystanders).for_each(|_| _ = rig.spawn(()));
        rig.0.world_mut().run_schedule(Startup);
        rig
    });
    played.run(100);
    let text = saved_scene::to_text(played.0.world_mut()).unwrap();
    assert!(saved_scene::from_text(loaded.0.world_mut(), &text[..text.len() / 2]).is_err());
    saved_scene::from_text(loaded.0.world_mut(), &text).unwrap();

    let state = |rig: &mut Rig| {
        let mut all: Vec<_> =
            rig.all::<With<Body>>().into_iter().map(|body| (rig.drawn(body).xy(), rig.velocity(body))).collect();
        all.sort_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.0.y.total_cmp(&b.0.y)));
        all
    };
    assert_eq!(state(&mut loaded), state(&mut played));
    assert_eq!(loaded.collect::<Rejected>(300), []);
    assert_eq!(loaded.physics().world().joints().count(), played.physics().world().joints().count());
    let seesaw =
        loaded.all::<With<Joint>>().into_iter().find(|&joint| loaded.get::<Joint>(joint).limits.is_some()).unwrap();
    let plank = loaded.get::<Joint>(seesaw).bodies[1];
    assert_within(
        loaded.physics().joint(seesaw).unwrap().angle(),
        loaded.physics().body(plank).unwrap().rotation(),
        1e-4,
    );
}
