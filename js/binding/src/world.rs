//! The world, and the calls on it.

use std::cell::{Ref, RefCell, RefMut};

use wasm_bindgen::prelude::*;

use crate::Vector;
use crate::bodies::{BodyEdit, BodyRead};
use crate::colliders::{ColliderEdit, ColliderRead};
use crate::drawing::{self, PoseRow};
use crate::engine::*;
use crate::error::{Result, refuse};
use crate::hooks::{Callback, with_hook};
use crate::joints::{JointEdit, JointRead};
use crate::queries::query;
use crate::wire::{Bits, Reader, Reply};

calls! {
    WorldRead(world: &World) -> Reply {
        Gravity => world.gravity(),
        AirDensity => world.air_density(),
        Wind => world.wind(),
        Time => world.time(),
        Steps => world.steps(),
        StateHash => Bits(world.state_hash()),
        Stats => world.stats(),
        Impacts => world.impacts(),
        ContactEvents => world.contact_events(),
        JointEvents => world.joint_events(),
        Contacts => world.contacts().collect::<Vec<_>>(),
        ContactPoints(a: ColliderId, b: ColliderId, margin: f32) => world.contact_points(a, b, margin)?,
        BodiesSetAside => world.bodies_set_aside(),
        Bodies => world.bodies().map(|body| body.id()).collect::<Vec<_>>(),
        AwakeBodies => world.awake_bodies().map(|body| body.id()).collect::<Vec<_>>(),
        Joints => world.joints().map(|joint| joint.id()).collect::<Vec<_>>(),
        HasBody(body: BodyId) => world.body(body).is_ok(),
        HasCollider(collider: ColliderId) => world.collider(collider).is_ok(),
        HasJoint(joint: JointId) => world.joint(joint).is_ok(),
    }
}

calls! {
    WorldEdit(world: &mut World) -> Reply {
        Spawn(body: Body) => world.spawn(body)?,
        SpawnNet(net: Net) => world.spawn_net(net)?,
        Remove(body: BodyId) => world.remove(body)?,
        Attach(body: BodyId, collider: Collider) => world.attach(body, collider)?,
        Detach(collider: ColliderId) => world.detach(collider)?,
        Replace(collider: ColliderId, with: Collider) => world.replace(collider, with)?,
        Join(joint: Joint) => world.join(joint)?,
        Unjoin(joint: JointId) => world.unjoin(joint)?,
        SetGravity(gravity: Vector) => world.set_gravity(gravity)?,
        SetAirDensity(density: f32) => world.set_air_density(density)?,
        SetWind(wind: Vector) => world.set_wind(wind)?,
        SetSleep(allowed: bool) => world.set_sleep(allowed),
        SetSeed(seed: Bits) => world.set_seed(seed.0),
        SetMaterialPair(a: u32, b: u32, friction: Option<f32>, restitution: Option<f32>) =>
            world.set_material_pair(a, b, friction, restitution)?,
        SetHeights(collider: ColliderId, heights: Vec<(usize, f32)>) => world.set_heights(collider, heights)?,
        SetFacetMaterials(collider: ColliderId, entries: Vec<(usize, u8)>) => world.set_facet_materials(collider, entries)?,
    }
}

/// Which table a call on a world is in. A table for one thing's calls takes its handle first.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Table {
    WorldRead,
    WorldEdit,
    BodyRead,
    BodyEdit,
    ColliderRead,
    ColliderEdit,
    JointRead,
    JointEdit,
}

/// Every method takes `&self`, so that a call from inside a hook meets this file's errors.
#[wasm_bindgen]
pub struct RawWorld {
    world: RefCell<World>,
    poses: RefCell<Vec<PoseRow>>,
}

impl From<World> for RawWorld {
    fn from(world: World) -> Self {
        Self { world: world.into(), poses: RefCell::default() }
    }
}

impl RawWorld {
    pub fn borrow(&self) -> Result<Ref<'_, World>> {
        self.world
            .try_borrow()
            .or_else(|_| refuse("a world cannot be read from inside the hook of its step: use the meeting"))
    }

    pub fn borrow_mut(&self) -> Result<RefMut<'_, World>> {
        self.world.try_borrow_mut().or_else(|_| refuse("a world cannot be changed from inside its own hook or filter"))
    }
}

/// The error, or `undefined`. Calls of every frame return this, since a `Result` comes back in a new array.
fn refusal_of(work: impl FnOnce() -> Result<()>) -> JsValue {
    work().map_or_else(JsValue::from, |()| JsValue::UNDEFINED)
}

#[wasm_bindgen]
impl RawWorld {
    pub fn of(gravity: &[f64]) -> Result<Self> {
        let mut world = World::new(Vector::ZERO);
        world.set_gravity(Reader::new(gravity).read()?)?;
        Ok(world.into())
    }

    pub fn copy(&self) -> Result<Self> {
        Ok(self.borrow()?.clone().into())
    }

    pub fn call(&self, table: Table, call: &[f64]) -> Result<Vec<f64>> {
        let input = &mut Reader::new(call);
        let reply = match table {
            Table::WorldRead => WorldRead::run(&*self.borrow()?, input),
            Table::WorldEdit => WorldEdit::run(&mut *self.borrow_mut()?, input),
            Table::BodyRead => BodyRead::run(self.borrow()?.body(input.read()?)?, input),
            Table::BodyEdit => BodyEdit::run(&mut self.borrow_mut()?.body_mut(input.read()?)?, input),
            Table::ColliderRead => ColliderRead::run(self.borrow()?.collider(input.read()?)?, input),
            Table::ColliderEdit => ColliderEdit::run(&mut self.borrow_mut()?.collider_mut(input.read()?)?, input),
            Table::JointRead => JointRead::run(self.borrow()?.joint(input.read()?)?, input),
            Table::JointEdit => JointEdit::run(&mut self.borrow_mut()?.joint_mut(input.read()?)?, input),
        };
        Ok(reply?.0)
    }

    pub fn query(&self, call: &[f64], only: Option<Callback>) -> Result<Vec<f64>> {
        Ok(query(&*self.borrow()?, &mut Reader::new(call), only.as_ref())?.0)
    }

    #[wasm_bindgen(unchecked_return_type = "Error | undefined")]
    pub fn step(&self, dt: f32) -> JsValue {
        refusal_of(|| Ok(self.borrow_mut()?.step(dt)?))
    }

    pub fn step_with(&self, dt: f32, hook: &Callback) -> Result<()> {
        let mut world = self.borrow_mut()?;
        with_hook(hook, |hook| world.step_with(dt, hook))
    }

    #[wasm_bindgen(unchecked_return_type = "Error | undefined")]
    pub fn fill_poses(&self, fraction: f32) -> JsValue {
        refusal_of(|| self.borrow().map(|world| drawing::fill_poses(&world, fraction, &mut self.poses.borrow_mut())))
    }

    /// Where `fill_poses` left them in the module's memory.
    pub fn poses_address(&self) -> usize {
        self.poses.borrow().as_ptr().expose_provenance()
    }

    pub fn poses_length(&self) -> usize {
        self.poses.borrow().as_flattened().len()
    }

    pub fn debug_lines(&self, fraction: f32) -> Result<Vec<f32>> {
        Ok(drawing::debug_lines(&*self.borrow()?, fraction))
    }
}
