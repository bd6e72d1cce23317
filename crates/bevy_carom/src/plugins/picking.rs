//! Lets Bevy's pointers find colliders.

use crate::{
    base::{Dimension, reflection::Opaque},
    params::Filter,
    physics::Physics,
    sync::worlds::WorldsRef,
};
use bevy::{picking::backend::prelude::*, prelude::*};
use bevy_camera::{Camera, visibility::RenderLayers};
use carom::{Error, Layers};
use std::marker::PhantomData;

/// Past any camera's view, in metres or in pixels.
const DEFAULT_REACH: f32 = 1e4;
/// The length of the ray that stands for a point in 2D. The engine refuses one of no length.
const SHORTEST_RAY: f32 = 1e-3;

/// A back end for Bevy's picking. Pointer events go to a collider's entity, and bubble up from there to its body.
///
/// A camera picks the colliders that share one of its [`RenderLayers`]. A 2D collider lies flat at its entity's z.
#[derive(Default)]
pub struct PhysicsPickingPlugin<D: Dimension>(PhantomData<D>);

/// Which colliders [`PhysicsPickingPlugin`] finds, in both dimensions.
#[derive(Resource, Clone, Debug, PartialEq, Reflect)]
#[reflect(Resource, Clone, Debug, Default, no_auto_register)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PhysicsPicking {
    /// Whether only entities with a [`Pickable`] are found. By default all are.
    pub require_pickable: bool,
    /// Only what a collider with these layers would meet. By default layers are ignored.
    #[reflect(remote = Opaque<Option<Layers>>)]
    pub layers: Option<Layers>,
    /// Whether sensors are found. By default they are not.
    pub sensors: bool,
    /// How far a pointer sees: 10,000 by default.
    pub reach: f32,
}

impl Default for PhysicsPicking {
    fn default() -> Self {
        Self { require_pickable: false, layers: None, sensors: false, reach: DEFAULT_REACH }
    }
}

impl<D: Dimension> Plugin for PhysicsPickingPlugin<D> {
    fn build(&self, app: &mut App) {
        app.init_resource::<PhysicsPicking>()
            .register_type::<PhysicsPicking>()
            .add_systems(PreUpdate, pick::<D>.in_set(PickingSystems::Backend));
    }
}

fn pick<D: Dimension>(
    worlds: WorldsRef<D>,
    settings: Res<PhysicsPicking>,
    rays: Res<RayMap>,
    cameras: Query<(&Camera, Option<&RenderLayers>)>,
    targets: Query<(&GlobalTransform, Option<&RenderLayers>, Has<Pickable>)>,
    mut hits: MessageWriter<PointerHits>,
) {
    for (id, &ray) in rays.iter() {
        let Ok((camera, seen)) = cameras.get(id.camera) else { continue };
        let is_pickable = |_, collider| {
            targets.get(collider).is_ok_and(|(_, layers, is_marked)| {
                (is_marked || !settings.require_pickable)
                    && seen.unwrap_or_default().intersects(layers.unwrap_or_default())
            })
        };
        let filter = settings.layers.into_iter().fold(Filter::new(), Filter::layers);
        let pointer =
            Pointing { ray, reach: settings.reach, filter: filter.sensors(settings.sensors).only(&is_pickable) };
        let mut picks = Vec::new();
        let mut found = |collider, depth, normal| {
            picks.push((collider, HitData::new(id.camera, depth, Some(ray.get_point(depth)), Some(normal))));
        };
        let outcome = worlds.iter().try_for_each(|physics| match D::DIMENSIONS {
            2 => pointer.on_flats(physics, |collider| Some(targets.get(collider).ok()?.0.translation().z), &mut found),
            _ => pointer.on_solids(physics, &mut found),
        });
        if let Err(cause) = outcome {
            error_once!("the physics cannot pick with a reach of {}: {cause}", settings.reach);
        }
        if !picks.is_empty() {
            hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
        }
    }
}

/// Its methods give `found` each collider on the ray, with its depth and normal.
struct Pointing<'a> {
    ray: Ray3d,
    reach: f32,
    filter: Filter<'a>,
}

impl Pointing<'_> {
    fn on_solids<D: Dimension>(
        &self,
        physics: &Physics<D>,
        mut found: impl FnMut(Entity, f32, Vec3),
    ) -> Result<(), Error> {
        let [origin, path] = [self.ray.origin, self.ray.direction * self.reach].map(D::from_vec3);
        // A collider that the camera is inside, such as the player's own, would hide everything.
        for hit in physics.cast_ray_all(origin, path, self.filter)?.iter().filter(|hit| hit.distance > 0.0) {
            found(hit.collider, hit.distance, D::to_vec3(hit.normal));
        }
        Ok(())
    }

    /// The ray's shadow on the plane finds the candidates. Each is then tested where the ray passes its own z.
    fn on_flats<D: Dimension>(
        &self,
        physics: &Physics<D>,
        z_of: impl Fn(Entity) -> Option<f32>,
        mut found: impl FnMut(Entity, f32, Vec3),
    ) -> Result<(), Error> {
        let Ray3d { origin, direction } = self.ray;
        let shadow = (direction * self.reach).with_z(0.0);
        let shadow = if shadow.length() < SHORTEST_RAY { Vec3::X * SHORTEST_RAY } else { shadow };
        for candidate in physics.cast_ray_all(D::from_vec3(origin), D::from_vec3(shadow), self.filter)? {
            let depth = z_of(candidate.collider).map(|z| (z - origin.z) / direction.z);
            let Some(depth) = depth.filter(|depth| (0.0..=self.reach).contains(depth)) else { continue };
            let is_it = |_, collider| collider == candidate.collider;
            if physics.closest_point(D::from_vec3(self.ray.get_point(depth)), 0.0, self.filter.only(&is_it))?.is_some()
            {
                found(candidate.collider, depth, Vec3::Z * -direction.z.signum());
            }
        }
        Ok(())
    }
}
