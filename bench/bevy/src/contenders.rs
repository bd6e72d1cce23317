//! The same app and entities, with the physics done in four ways.

use crate::scenes::{FLOOR_CENTRE, FLOOR_SIZE, Scene};
use avian3d::prelude as avian;
use bevy::{prelude::*, tasks::ComputeTaskPool, time::TimeUpdateStrategy};
use bevy_carom::{carom::d3 as engine, d3 as plugin};

const HZ: f32 = 60.0;
const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Contender {
    /// A system steps a bare world on the engine's own threads. The entities have only transforms, which stay put.
    Engine,
    /// The same, on Bevy's compute pool.
    EngineOnPool,
    /// `bevy_carom`.
    Plugin,
    /// Avian, with its default settings.
    Avian,
}

#[derive(Resource)]
struct Bare(engine::World);

impl Contender {
    /// An app in which each update is one step.
    pub fn app(self, scene: Scene) -> Result<App> {
        let mut app = App::new();
        // Half a step ahead, so that frames are interpolated as they are in a game.
        let mut clock = Time::<Fixed>::from_hz(HZ.into());
        clock.accumulate_overstep(clock.timestep() / 2);
        app.add_plugins((MinimalPlugins, TransformPlugin))
            .insert_resource(clock)
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        match self {
            Self::Engine | Self::EngineOnPool => add_engine(&mut app, scene, self == Self::EngineOnPool)?,
            Self::Plugin => add_plugin(&mut app, scene),
            Self::Avian => add_avian(&mut app, scene),
        }
        app.finish();
        app.cleanup();
        Ok(app)
    }

    pub fn awake_bodies(self, world: &mut World) -> usize {
        match self {
            Self::Engine | Self::EngineOnPool => world.resource::<Bare>().0.awake_bodies().count(),
            Self::Plugin => world.resource::<plugin::Physics>().world().awake_bodies().count(),
            Self::Avian => {
                let mut awake = world.query_filtered::<&avian::RigidBody, Without<avian::Sleeping>>();
                awake.iter(world).filter(|body| body.is_dynamic()).count()
            }
        }
    }
}

fn add_engine(app: &mut App, scene: Scene, is_on_pool: bool) -> Result {
    let mut world = engine::World::new(GRAVITY);
    if is_on_pool {
        let size = ComputeTaskPool::get().thread_num();
        world.set_thread_pool(size, |task| ComputeTaskPool::get().spawn(async { task() }).detach());
    }
    let floor = engine::Collider::cuboid(FLOOR_SIZE.x, FLOOR_SIZE.y, FLOOR_SIZE.z);
    world.spawn(engine::Body::fixed().at(FLOOR_CENTRE).with(floor))?;
    for centre in scene.cubes() {
        let body = engine::Body::dynamic().at(centre).can_sleep(scene.can_sleep());
        world.spawn(body.with(engine::Collider::cuboid(1.0, 1.0, 1.0)))?;
        app.world_mut().spawn(Transform::from_translation(centre));
    }
    let step = |world: &mut World| -> Result { Ok(world.resource_mut::<Bare>().0.step(1.0 / HZ)?) };
    // Exclusive, like the plugin's step, so that it runs on the main thread and leaves the pool free.
    app.insert_resource(Bare(world)).add_systems(FixedPostUpdate, step);
    Ok(())
}

fn add_plugin(app: &mut App, scene: Scene) {
    let world = app.add_plugins(plugin::CaromPlugin::new(GRAVITY)).world_mut();
    let floor = plugin::Collider::cuboid(FLOOR_SIZE.x, FLOOR_SIZE.y, FLOOR_SIZE.z);
    world.spawn((floor, Transform::from_translation(FLOOR_CENTRE)));
    for centre in scene.cubes() {
        let body = plugin::Body::dynamic().can_sleep(scene.can_sleep());
        world.spawn((body, plugin::Collider::cuboid(1.0, 1.0, 1.0), Transform::from_translation(centre)));
    }
}

fn add_avian(app: &mut App, scene: Scene) {
    let world = app.add_plugins(avian::PhysicsPlugins::default()).insert_resource(avian::Gravity(GRAVITY)).world_mut();
    let floor = avian::Collider::cuboid(FLOOR_SIZE.x, FLOOR_SIZE.y, FLOOR_SIZE.z);
    world.spawn((avian::RigidBody::Static, floor, Transform::from_translation(FLOOR_CENTRE)));
    let cube = avian::Collider::cuboid(1.0, 1.0, 1.0);
    for centre in scene.cubes() {
        let mut body = world.spawn((avian::RigidBody::Dynamic, cube.clone(), Transform::from_translation(centre)));
        if !scene.can_sleep() {
            body.insert(avian::SleepingDisabled);
        }
    }
}
