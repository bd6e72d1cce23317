//! The resource that holds the engine's world, and the links between that world and entities.

mod contacts;
mod links;
mod pushes;
mod separate;
mod translate;

pub use contacts::Touch;
pub(crate) use links::{BodyLink, ColliderDef, ColliderLink, JointLink, Links};
pub(crate) use pushes::{Push, PushKind};
pub use separate::PhysicsWorld;
pub(crate) use translate::PairEvent;

use crate::base::{Dimension, reflection::named_by_dimension, rotation::rotate};
use bevy::prelude::*;
use carom::{BodyId, BodyKind, BodyMut, BodyRef, JointKind, JointRef};

/// Earth's, in m/s².
pub(crate) const DEFAULT_GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);

/// The simulated world. Components describe its bodies; use this for gravity, forces and
/// impulses, and for reading whatever else the engine knows.
///
/// An entity's body exists from the first [`Prepare`](crate::PhysicsSystems::Prepare) after it is
/// spawned. The resource has every entity that is not under a [`PhysicsWorld`].
#[derive(Resource, Clone, Reflect)]
#[reflect(Resource, Clone, opaque, type_path = false)]
pub struct Physics<D: Dimension> {
    pub(crate) world: carom::World<D>,
    pub(crate) links: Links<D>,
}

named_by_dimension!(Physics);

impl<D: Dimension> Physics<D> {
    pub(crate) fn new(world: carom::World<D>) -> Self {
        Self { world, links: Links::default() }
    }

    pub(crate) fn with_gravity(gravity: D::Vector) -> Self {
        let mut physics = Self::new(carom::World::new(default()));
        if let Err(cause) = physics.set_gravity(gravity) {
            error!("the physics starts without gravity: {cause}");
        }
        physics
    }

    /// The engine's world, for its time, hash, statistics and bodies.
    pub fn world(&self) -> &carom::World<D> {
        &self.world
    }

    /// Starts again from `world`: an empty one to restart a game, or one built without Bevy.
    ///
    /// Its own bodies are simulated but have no entities, so they reach no message or hook. The
    /// entities that still exist join it at the next step, as their components then describe them.
    pub fn replace_world(&mut self, world: carom::World<D>) {
        let old = std::mem::replace(self, Self::new(world)).links;
        self.links.orphaned = old.orphaned;
        self.links.pushes = old.pushes;
        self.links.orphaned.extend(old.bodies.iter().flatten().map(|link| link.entity));
        let mut joints: Vec<_> = old.joints.iter().map(|(&entity, link)| (link.id.index(), entity)).collect();
        joints.sort_unstable();
        self.links.waiting_joints = old.waiting_joints;
        self.links.waiting_joints.extend(joints.into_iter().map(|(_, entity)| entity));
    }

    /// Sets the acceleration of free fall.
    pub fn set_gravity(&mut self, gravity: D::Vector) -> Result<(), carom::Error> {
        self.world.set_gravity(gravity)
    }

    /// Sets the density of the air that acts on [`Aerodynamics`](crate::Aerodynamics). The default is 0; real air is
    /// [`Preset::AIR_DENSITY`](carom::Preset::AIR_DENSITY).
    pub fn set_air_density(&mut self, density: f32) -> Result<(), carom::Error> {
        self.world.set_air_density(density)
    }

    /// Sets the velocity of the air.
    pub fn set_wind(&mut self, wind: D::Vector) -> Result<(), carom::Error> {
        self.world.set_wind(wind)
    }

    /// Seeds the random angles of [`Surface::scatter`](crate::Surface::scatter).
    pub fn set_seed(&mut self, seed: u64) {
        self.world.set_seed(seed);
    }

    /// Sets the friction, the restitution or both between two [materials](crate::Surface::material),
    /// whatever their surfaces say. `None` leaves that coefficient to the surfaces again.
    pub fn set_material_pair(
        &mut self,
        a: u32,
        b: u32,
        friction: Option<f32>,
        restitution: Option<f32>,
    ) -> Result<(), carom::Error> {
        self.world.set_material_pair(a, b, friction, restitution)
    }

    /// Lets resting bodies sleep, as they do by default, or keeps them all awake.
    pub fn set_sleep(&mut self, sleep: bool) {
        self.world.set_sleep(sleep);
    }

    /// Sets how many threads a large world may use. The results are the same with any number.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), carom::Error> {
        self.world.set_threads(threads)
    }

    /// An entity's body: its mass, energy, sleep and path.
    pub fn body(&self, entity: Entity) -> Option<BodyRef<'_, D>> {
        self.world.body(self.links.body(entity)?.id).ok()
    }

    /// An entity's body, to push at a point, move to a pose or wake. For one that may only just have been spawned,
    /// use [`apply_impulse`](Self::apply_impulse) and its kin.
    pub fn body_mut(&mut self, entity: Entity) -> Option<BodyMut<'_, D>> {
        let id = self.links.body(entity)?.id;
        self.links.mark_dirty(id);
        self.world.body_mut(id).ok()
    }

    /// An entity's [`Joint`](crate::Joint): its angle, distance, force and torque.
    pub fn joint(&self, entity: Entity) -> Option<JointRef<'_, D>> {
        self.world.joint(self.links.joints.get(&entity)?.id).ok()
    }

    /// For drawing each joint at `fraction` of the last step: a line from the first body's origin
    /// through the two anchors to the second's. A side that is not dynamic starts at its anchor. A pulley's is its rope.
    pub fn joint_lines(&self, fraction: f32) -> impl Iterator<Item = [D::Vector; 4]> {
        self.world.joints().filter(|joint| joint.is_enabled()).filter_map(move |joint| {
            if let Some([first, second]) = joint.fixed_points() {
                return Some([joint.anchors()[0], first, second, joint.anchors()[1]]);
            }
            let side = |side: usize| {
                let (body, anchor) = (self.world.body(joint.bodies()[side]).ok()?, joint.anchors()[side]);
                if side == 0 && joint.kind() == JointKind::Drag {
                    return Some([anchor; 2]);
                }
                let local = rotate(D::to_quat(body.rotation()).inverse(), D::to_vec3(anchor - body.position()));
                let pose = body.pose_at(fraction);
                let anchor = pose.transform_point(D::from_vec3(local));
                Some([if body.kind() == BodyKind::Dynamic { pose.position } else { anchor }, anchor])
            };
            let ([a, anchor_a], [b, anchor_b]) = (side(0)?, side(1)?);
            Some([a, anchor_a, anchor_b, b])
        })
    }

    /// The entity that stands for one of the engine's bodies.
    pub fn entity(&self, body: BodyId) -> Option<Entity> {
        let link = self.links.bodies.get(body.index())?.as_ref()?;
        (link.id == body).then_some(link.entity)
    }
}
