//! The resource that holds the engine's world, and the links between that world and entities.

use crate::{Aerodynamics, Body, Dimension, Velocity, joining::JointLink, pieces::Recipe};
use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    platform::collections::HashMap,
    prelude::*,
};
use carom::{BodyId, BodyKind, BodyMut, BodyRef, ColliderId, JointKind, JointRef};

/// The simulated world. Components describe its bodies; use this for gravity, forces and
/// impulses, and for reading whatever else the engine knows.
///
/// An entity's body exists from the first [`Prepare`](crate::PhysicsSystems::Prepare) after it is
/// spawned.
#[derive(Resource, Clone)]
pub struct Physics<D: Dimension> {
    pub(crate) world: carom::World<D>,
    pub(crate) links: Links<D>,
}

impl<D: Dimension> Physics<D> {
    pub(crate) fn new(world: carom::World<D>) -> Self {
        Self { world, links: Links::default() }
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
        self.links.homeless = old.homeless;
        self.links.homeless.extend(old.bodies.iter().flatten().map(|link| link.entity));
        let mut joints: Vec<_> = old.joints.iter().map(|(&entity, link)| (link.id.index(), entity)).collect();
        joints.sort_unstable();
        self.links.waiting_joints = old.waiting_joints;
        self.links.waiting_joints.extend(joints.into_iter().map(|(_, entity)| entity));
    }

    /// Sets the acceleration of free fall.
    pub fn set_gravity(&mut self, gravity: D::Vector) -> Result<(), carom::Error> {
        self.world.set_gravity(gravity)
    }

    /// Sets the density of the air that acts on [`Aerodynamics`]. The default is 0; real air is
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

    /// An entity's body, to apply a force or an impulse to.
    pub fn body_mut(&mut self, entity: Entity) -> Option<BodyMut<'_, D>> {
        let id = self.links.body(entity)?.id;
        self.links.touch(id);
        self.world.body_mut(id).ok()
    }

    /// An entity's [`Joint`](crate::Joint): its angle, distance, force and torque.
    pub fn joint(&self, entity: Entity) -> Option<JointRef<'_, D>> {
        self.world.joint(self.links.joints.get(&entity)?.id).ok()
    }

    /// For drawing each joint at `fraction` of the last step: a line from the first body's origin
    /// through the two anchors to the second's. A side that is not dynamic starts at its anchor.
    pub fn joint_lines(&self, fraction: f32) -> impl Iterator<Item = [D::Vector; 4]> {
        self.world.joints().filter_map(move |joint| {
            let side = |side: usize| {
                let (body, anchor) = (self.world.body(joint.bodies()[side]).ok()?, joint.anchors()[side]);
                if side == 0 && joint.kind() == JointKind::Drag {
                    return Some([anchor; 2]);
                }
                let local = D::to_quat(body.rotation()).inverse() * D::to_vec3(anchor - body.position());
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

/// What the engine was last told about a body, and what the plugin last wrote to its entity. A
/// component that differs from this was edited by the game.
#[derive(Clone)]
pub(crate) struct BodyLink<D: Dimension> {
    pub entity: Entity,
    pub id: BodyId,
    pub body: Body<D>,
    pub aerodynamics: Option<Aerodynamics>,
    pub velocity: Velocity<D>,
    /// The entity's transform at the end of the last step.
    pub stepped: Transform,
    /// The same, as interpolated for the frame.
    pub shown: Transform,
    /// The world transform of its parent.
    pub frame: Transform,
    /// How many of its ancestors are bodies.
    pub nesting: usize,
    /// Whether it is in [`Links::stirred`].
    pub stirred: bool,
}

#[derive(Clone)]
pub(crate) struct ColliderLink<D: Dimension> {
    pub party: Party,
    pub owner: BodyId,
    /// One for each of the component's shapes.
    pub ids: Vec<ColliderId>,
    pub applied: Recipe<D>,
}

/// The entities behind one of the engine's colliders.
#[derive(Clone, Copy)]
pub(crate) struct Party {
    pub body: Entity,
    pub collider: Entity,
}

#[derive(Clone, Default)]
pub(crate) struct Links<D: Dimension> {
    /// By [`BodyId::index`].
    pub bodies: Vec<Option<BodyLink<D>>>,
    pub body_slots: EntityHashMap<usize>,
    pub colliders: EntityHashMap<ColliderLink<D>>,
    /// A joint that the engine has ended stays here until that is reported.
    pub joints: EntityHashMap<JointLink<D>>,
    /// Joints with a body that is out of the world for now.
    pub waiting_joints: Vec<Entity>,
    /// By [`ColliderId::index`].
    parties: Vec<Option<(ColliderId, Party)>>,
    /// Removed colliders whose index was reused before the ends of their contacts could be reported.
    pub displaced: HashMap<ColliderId, Party>,
    /// Bodies that descend from another body, whose transforms change whenever that one moves.
    pub nested: EntityHashSet,
    /// The slots of bodies to write back after the next step, even if it leaves them asleep.
    pub stirred: Vec<usize>,
    /// The slots of bodies that the last step may have moved, parents first.
    pub moved: Vec<usize>,
    /// Entities whose world was replaced.
    pub homeless: Vec<Entity>,
}

impl<D: Dimension> Links<D> {
    pub fn body(&self, entity: Entity) -> Option<&BodyLink<D>> {
        self.bodies[*self.body_slots.get(&entity)?].as_ref()
    }

    pub fn body_mut(&mut self, entity: Entity) -> Option<&mut BodyLink<D>> {
        self.bodies[*self.body_slots.get(&entity)?].as_mut()
    }

    pub fn insert_body(&mut self, link: BodyLink<D>) {
        let slot = link.id.index();
        if self.bodies.len() <= slot {
            self.bodies.resize(slot + 1, None);
        }
        self.body_slots.insert(link.entity, slot);
        self.bodies[slot] = Some(link);
    }

    pub fn remove_body(&mut self, entity: Entity) -> Option<BodyId> {
        self.nested.remove(&entity);
        let slot = self.body_slots.remove(&entity)?;
        self.bodies[slot].take().map(|link| link.id)
    }

    /// Has the body written back to its entity after the next step.
    pub fn touch(&mut self, id: BodyId) {
        if let Some(Some(link)) = self.bodies.get_mut(id.index())
            && !std::mem::replace(&mut link.stirred, true)
        {
            self.stirred.push(id.index());
        }
    }

    pub fn sort_moved(&mut self) {
        if !self.nested.is_empty() {
            self.moved.sort_by_key(|&slot| self.bodies[slot].as_ref().map(|link| link.nesting));
        }
    }

    pub fn insert_party(&mut self, id: ColliderId, party: Party) {
        if self.parties.len() <= id.index() {
            self.parties.resize(id.index() + 1, None);
        }
        self.displaced.extend(self.parties[id.index()].replace((id, party)));
    }

    pub fn party(&self, id: ColliderId) -> Option<Party> {
        match self.parties.get(id.index())? {
            Some((current, party)) if *current == id => Some(*party),
            _ => self.displaced.get(&id).copied(),
        }
    }

    pub fn parties(&self, [a, b]: [ColliderId; 2]) -> Option<[Party; 2]> {
        Some([self.party(a)?, self.party(b)?])
    }
}
