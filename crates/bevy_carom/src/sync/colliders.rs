//! Keeps the engine's colliders in step with their components. Each shape of a [`Collider`](crate::Collider) is one.

use super::{
    queries::ComponentQueries,
    rejections::SyncResult,
    scaling::{EVEN_SCALE_TOLERANCE, inspect, scaled, scaled_map},
};
use crate::{
    base::{
        Dimension,
        placement::{compose, place, pose_of},
        rotation::{product, rotate},
    },
    components::{Collider, Surface, Weight},
    events::ColliderEntities,
    physics::{ColliderDef, ColliderLink, Physics},
};
use bevy::prelude::*;
use carom::{BodyId, ColliderId, FacetMaterial, Shape};
use std::error::Error;

/// Half a turn about z.
const UPSIDE_DOWN: Quat = Quat::from_xyzw(0.0, 0.0, 1.0, 0.0);

fn build_colliders<D: Dimension>(
    ColliderDef { collider, surface, in_body }: &ColliderDef<D>,
) -> Result<Vec<carom::Collider<D>>, Box<dyn Error>> {
    let as_transform = |pose| place(&Transform::IDENTITY, &Transform::IDENTITY, pose);
    let frame = compose(in_body, &as_transform(collider.offset));
    let whole = if *in_body == Transform::IDENTITY { collider.offset } else { pose_of(&frame) };
    check_placements(collider, in_body.scale)?;
    let mirror = |vector| D::to_vec3(vector) * in_body.scale.signum();
    let shapes: Vec<_> = collider.shapes.iter().map(|shape| scaled(shape, in_body.scale)).collect::<Result<_, _>>()?;
    let weight = match (collider.weight, shapes.len()) {
        (_, 0) => return Err("shapes must not be empty".into()),
        (Weight::Mass(mass), 2..) => {
            Weight::Density(mass / inspect(carom::Body::dynamic(), &shapes, |body| body.mass())?)
        }
        (weight, _) => weight,
    };
    let build = |(index, shape): (usize, Shape<D>)| {
        let pose = collider.placements.get(index).map_or(whole, |&own| pose_of(&compose(&frame, &as_transform(own))));
        // A height field that has been stretched is a mesh, with two triangles for each cell.
        let is_split = matches!((&collider.shapes[index], &shape), (Shape::HeightField { .. }, Shape::Mesh { .. }));
        let (mut rotation, mut belt, mut scale) = (pose.rotation, mirror(collider.surface_velocity), in_body.scale);
        if shape == Shape::HalfSpace && in_body.scale.y < 0.0 {
            rotation = D::from_quat(product(D::to_quat(rotation), UPSIDE_DOWN));
            (belt, scale) = (rotate(UPSIDE_DOWN, belt), rotate(UPSIDE_DOWN, scale));
        }
        let mut built = with_surface(surface, carom::Collider::new(shape))
            .at(pose.position)
            .rotated(rotation)
            .layers(collider.layers)
            .sensor(collider.sensor)
            .surface_velocity(D::from_vec3(belt));
        if let Some(side) = collider.one_way {
            built = built.one_way(D::from_vec3(rotate(in_body.rotation, mirror(side))));
        }
        if let Some(map) = &collider.friction_map {
            built = built.friction_map(scaled_map(map, scale));
        }
        if let Some(fluid) = collider.fluid {
            built = built.fluid(fluid.flow(D::from_vec3(mirror(fluid.flow))));
        }
        if let Some(acceleration) = collider.force_field {
            built = built.force_field(D::from_vec3(mirror(acceleration)));
        }
        if !(collider.palette.is_empty() && collider.facets.is_empty()) {
            let facets =
                collider.facets.iter().flat_map(|&place| std::iter::repeat_n(place, 1 + usize::from(is_split)));
            built = built.facet_materials(collider.palette.iter().map(facet_material), facets);
        }
        match weight {
            Weight::Density(density) => built.density(density),
            Weight::Mass(mass) => built.mass(mass),
        }
    };
    Ok(shapes.into_iter().enumerate().map(build).collect())
}

fn check_placements<D: Dimension>(collider: &Collider<D>, scale: Vec3) -> SyncResult {
    let (count, size) = (collider.placements.len(), &scale.abs().to_array()[..D::DIMENSIONS]);
    if count != 0 && count != collider.shapes.len() {
        return Err(
            format!("placements must be one for each of the {} shapes, not {count}", collider.shapes.len()).into()
        );
    }
    let is_even = size.iter().all(|part| (part - size[0]).abs() <= EVEN_SCALE_TOLERANCE * size[0]);
    if !is_even && collider.placements.iter().any(|own| own.rotation != default()) {
        return Err("scale: shapes that are turned within a compound need one scale on all axes".into());
    }
    Ok(())
}

fn facet_material(surface: &Option<Surface>) -> FacetMaterial {
    let Some(surface) = surface else { return FacetMaterial::HOLE };
    let built = FacetMaterial::new()
        .friction(surface.friction)
        .restitution(surface.restitution)
        .grip(surface.grip)
        .rolling_resistance(surface.rolling_resistance)
        .spin_resistance(surface.spin_resistance)
        .scatter(surface.scatter)
        .material(surface.material);
    let built = surface.friction_rule.into_iter().fold(built, FacetMaterial::friction_rule);
    surface.restitution_rule.into_iter().fold(built, FacetMaterial::restitution_rule)
}

/// Gives one of the engine's colliders a surface.
fn with_surface<D: Dimension>(surface: &Surface, collider: carom::Collider<D>) -> carom::Collider<D> {
    let mut built = collider
        .friction(surface.friction)
        .restitution(surface.restitution)
        .grip(surface.grip)
        .rolling_resistance(surface.rolling_resistance)
        .spin_resistance(surface.spin_resistance)
        .scatter(surface.scatter)
        .material(surface.material);
    built = surface.friction_between.iter().cloned().fold(built, carom::Collider::friction_between);
    built = surface.friction_curve.iter().cloned().fold(built, carom::Collider::friction_curve);
    built = surface.restitution_curve.iter().cloned().fold(built, carom::Collider::restitution_curve);
    built = surface.friction_rule.into_iter().fold(built, carom::Collider::friction_rule);
    surface.restitution_rule.into_iter().fold(built, carom::Collider::restitution_rule)
}

impl<D: Dimension> Physics<D> {
    pub(super) fn sync_collider(&mut self, entity: Entity, components: &ComponentQueries<D>) -> SyncResult {
        let owner_entity = components.owner(entity);
        let owner = self.links.body(owner_entity).map(|link| link.id);
        let wanted = components.colliders.get(entity).ok().zip(owner);

        if self.links.colliders.get(&entity).is_some_and(|link| wanted.is_none_or(|(_, owner)| owner != link.owner)) {
            self.unlink_collider(entity);
        }
        let Some(((collider, surface), owner)) = wanted else { return Ok(()) };
        let in_body = components.in_body(entity, owner_entity);
        let def = ColliderDef { collider: collider.clone(), surface: surface.cloned().unwrap_or_default(), in_body };
        let def = components.as_drawn(def, entity, owner_entity)?;
        self.set_collider(ColliderEntities { body: owner_entity, collider: entity }, owner, def)
    }

    /// Rebuilds an entity's collider, if `def` changes it. If the engine refuses any piece, the old ones stay.
    fn set_collider(&mut self, entities: ColliderEntities, owner: BodyId, def: ColliderDef<D>) -> SyncResult {
        let link = self.links.colliders.get_mut(&entities.collider);
        if link.as_ref().is_some_and(|link| link.applied == def) {
            return Ok(());
        }
        let built = build_colliders(&def)?;
        if let Some(link) = link.filter(|link| link.ids.len() == built.len()) {
            let old = build_colliders(&link.applied)?;
            // An edit that the engine would not see, as of z in 2D, must not wake the body.
            let changed = if old == built { &[] } else { &built[..] };
            for (done, piece) in changed.iter().enumerate() {
                if let Err(error) = self.world.replace(link.ids[done], piece.clone()) {
                    for (&id, old) in link.ids[..done].iter().zip(&old) {
                        self.world.replace(id, old.clone())?;
                    }
                    return Err(error.into());
                }
            }
            link.applied = def;
            return Ok(());
        }
        let mut ids = Vec::with_capacity(built.len());
        let attach = |piece: &carom::Collider<D>| self.world.attach(owner, piece.clone()).map(|id| ids.push(id));
        if let Err(error) = built.iter().try_for_each(attach) {
            self.detach(&ids);
            return Err(error.into());
        }
        self.unlink_collider(entities.collider);
        ids.iter().for_each(|&id| self.links.insert_collider_entities(id, entities));
        self.links.colliders.insert(entities.collider, ColliderLink { entities, owner, ids, applied: def });
        Ok(())
    }

    pub(super) fn unlink_collider(&mut self, entity: Entity) {
        if let Some(link) = self.links.colliders.remove(&entity) {
            self.detach(&link.ids);
        }
    }

    fn detach(&mut self, pieces: &[ColliderId]) {
        for &piece in pieces {
            // It is gone already if its body is.
            self.world.detach(piece).ok();
        }
    }
}
