//! All of the plugin's tests, in one binary because each binary links Bevy.

mod balls;
mod characters;
mod edits;
mod events;
mod examples;
mod features;
mod hierarchy;
mod joints;
mod layout;
mod levels;
mod mayhem;
mod migrating;
mod picking;
mod predictions;
mod queries;
mod reflection;
mod rollback;
mod shapes;
mod snapshots;
mod stretch;
mod surfaces;
mod time;
mod worlds;

use bevy::{
    ecs::component::Mutable,
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use bevy_carom::{d2::*, d3};

const HZ: f64 = 60.0;

/// An app with both dimensions, in which each update is one step.
struct Rig(App);

impl Rig {
    fn new(gravity: f32) -> Self {
        let mut app = App::new();
        let (flat, deep) = (CaromPlugin::new(Vec2::NEG_Y * gravity), d3::CaromPlugin::new(Vec3::NEG_Y * gravity));
        app.add_plugins((TimePlugin, flat, deep))
            .insert_resource(Time::<Fixed>::from_hz(HZ))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        app.update();
        Self(app)
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn(bundle).id()
    }

    /// A floor whose top is at y = 0.
    fn floor(&mut self) -> Entity {
        self.spawn((Collider::cuboid(100.0, 2.0), at(0.0, -1.0)))
    }

    /// A smooth ball of radius 0.5 that bounces fully.
    fn ball(&mut self, from: Vec2, velocity: Vec2) -> Entity {
        let surface = Surface::bouncy(1.0).friction(0.0);
        self.spawn((Body::dynamic(), Collider::ball(0.5), surface, at(from.x, from.y), Velocity::linear(velocity)))
    }

    /// A unit square of mass 1.
    fn block(&mut self, x: f32, y: f32) -> Entity {
        self.spawn((Body::dynamic(), Collider::cuboid(1.0, 1.0), at(x, y)))
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    fn get<T: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, T> {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    fn drawn(&self, entity: Entity) -> Vec3 {
        self.0.world().get::<Transform>(entity).unwrap().translation
    }

    fn velocity(&self, entity: Entity) -> Vec2 {
        self.0.world().get::<Velocity>(entity).unwrap().linear
    }

    fn physics(&self) -> &Physics {
        self.0.world().resource()
    }

    fn deep(&self) -> &d3::Physics {
        self.0.world().resource()
    }

    /// Runs on, and checks for just one complaint, about `entity`, that mentions `cause`.
    #[track_caller]
    fn expect_rejection(&mut self, entity: Entity, cause: &str) {
        let rejected = self.collect::<Rejected>(5);
        let [Rejected { entity: named, message, .. }] = &rejected[..] else { panic!("{cause}: {rejected:?}") };
        assert!(*named == entity && message.contains(&entity.to_string()) && message.contains(cause), "{message}");
    }

    fn position(&self, entity: Entity) -> Vec2 {
        self.physics().body(entity).unwrap().position()
    }

    fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.0.update());
    }

    fn collect<M: Message>(&mut self, frames: u32) -> Vec<M> {
        let mut messages = Vec::new();
        for _ in 0..frames {
            self.0.update();
            messages.extend(self.0.world_mut().resource_mut::<Messages<M>>().drain());
        }
        messages
    }
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

#[track_caller]
fn assert_near(found: Vec2, expected: Vec2) {
    assert!(found.abs_diff_eq(expected, 1e-3), "{found} is not {expected}");
}

#[track_caller]
fn assert_within(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}
