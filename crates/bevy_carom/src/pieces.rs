//! Turns a [`Collider`] into the engine's colliders, one for each of its shapes, and keeps them current.

use crate::{
    Collider, Dimension, Physics, Surface, Weight,
    physics::{ColliderLink, Party},
    placement::{compose, place, pose_of},
    prepare::Outcome,
};
use bevy::prelude::*;
use carom::{BodyId, BodyRef, ColliderId, FrictionMap, Shape};
use std::error::Error;

/// Scales that differ by less than this share count as equal, which forgives rounding in an
/// imported scene.
const EVEN_SCALE_TOLERANCE: f32 = 1e-4;
/// Half a turn about z.
const UPSIDE_DOWN: Quat = Quat::from_xyzw(0.0, 0.0, 1.0, 0.0);

/// All that the engine's form of a collider is made from.
#[derive(Clone, PartialEq)]
pub(crate) struct Recipe<D: Dimension> {
    pub collider: Collider<D>,
    pub surface: Surface,
    /// Where the collider's entity is in its body's unscaled frame.
    pub in_body: Transform,
}

fn build_pieces<D: Dimension>(
    Recipe { collider, surface, in_body }: &Recipe<D>,
) -> Result<Vec<carom::Collider<D>>, Box<dyn Error>> {
    let pose = if *in_body == Transform::IDENTITY {
        collider.offset
    } else {
        pose_of(&compose(in_body, &place(&Transform::IDENTITY, &Transform::IDENTITY, collider.offset)))
    };
    let mirror = |vector| D::to_vec3(vector) * in_body.scale.signum();
    let shapes: Vec<_> = collider.shapes.iter().map(|shape| scaled(shape, in_body.scale)).collect::<Result<_, _>>()?;
    let weight = match (collider.weight, shapes.len()) {
        (_, 0) => return Err("shapes must not be empty".into()),
        (Weight::Mass(mass), 2..) => {
            Weight::Density(mass / inspect(carom::Body::dynamic(), &shapes, |body| body.mass())?)
        }
        (weight, _) => weight,
    };
    let build = |shape: Shape<D>| {
        let (mut rotation, mut belt, mut scale) = (pose.rotation, mirror(collider.surface_velocity), in_body.scale);
        if shape == Shape::HalfSpace && in_body.scale.y < 0.0 {
            rotation = D::from_quat(D::to_quat(rotation) * UPSIDE_DOWN);
            (belt, scale) = (UPSIDE_DOWN * belt, UPSIDE_DOWN * scale);
        }
        let mut built = surface
            .coat(carom::Collider::new(shape))
            .at(pose.position)
            .rotated(rotation)
            .layers(collider.layers)
            .sensor(collider.sensor)
            .surface_velocity(D::from_vec3(belt));
        if let Some(side) = collider.one_way {
            built = built.one_way(D::from_vec3(in_body.rotation * mirror(side)));
        }
        if let Some(map) = &collider.friction_map {
            built = built.friction_map(scaled_map(map, scale));
        }
        match weight {
            Weight::Density(density) => built.density(density),
            Weight::Mass(mass) => built.mass(mass),
        }
    };
    Ok(shapes.into_iter().map(build).collect())
}

/// Asks the engine about shapes, in a world of their own.
fn inspect<D: Dimension, T>(
    body: carom::Body<D>,
    shapes: &[Shape<D>],
    read: impl FnOnce(BodyRef<D>) -> T,
) -> Result<T, carom::Error> {
    let mut world = carom::World::new(default());
    let body = world.spawn(shapes.iter().cloned().map(carom::Collider::new).fold(body, carom::Body::with))?;
    world.body(body).map(read)
}

fn scaled<D: Dimension>(shape: &Shape<D>, scale: Vec3) -> Result<Shape<D>, Box<dyn Error>> {
    let shown = D::from_vec3(scale);
    if shown == D::from_vec3(Vec3::ONE) {
        return Ok(shape.clone());
    }
    let size = scale.abs();
    let stretch = |vector, by: Vec3| D::from_vec3(D::to_vec3(vector) * by);
    let stretch_all = |points: &[D::Vector]| points.iter().map(|&point| stretch(point, scale)).collect();
    let like_x = |axis: usize| axis >= D::DIMENSIONS || (size[axis] - size.x).abs() <= EVEN_SCALE_TOLERANCE * size.x;
    let round = |is_even: bool, axes: &str| {
        is_even
            .then_some(size.x)
            .ok_or_else(|| format!("scale: a round shape needs one scale on {axes}, not {shown:?}"))
    };
    let even = || round(like_x(1) && like_x(2), "all axes");
    Ok(match shape {
        Shape::Ball { radius } => Shape::Ball { radius: radius * even()? },
        Shape::Capsule { radius, length } => Shape::Capsule { radius: radius * even()?, length: length * even()? },
        Shape::Cylinder { radius, length } => {
            Shape::Cylinder { radius: radius * round(like_x(2), "x and z")?, length: length * size.y }
        }
        Shape::Cuboid { size: widths } => Shape::Cuboid { size: stretch(*widths, size) },
        Shape::Hull { points } => Shape::Hull { points: stretch_all(points) },
        Shape::RoundedHull { points, radius } => {
            Shape::RoundedHull { points: stretch_all(points), radius: radius * even()? }
        }
        Shape::HalfSpace => Shape::HalfSpace,
        Shape::Chain { points, closed } => Shape::Chain { points: stretch_all(points), closed: *closed },
        Shape::Mesh { vertices, triangles } => {
            Shape::Mesh { vertices: stretch_all(vertices), triangles: triangles.clone() }
        }
        // Its cells are square and unmirrored, but the chain or mesh that it stands for takes any scale.
        Shape::HeightField { .. } => {
            let facets = |body: BodyRef<D>| body.colliders().next().map(|collider| collider.shape());
            let facets = inspect(carom::Body::fixed(), std::slice::from_ref(shape), facets)?;
            scaled(&facets.ok_or("heights must not be empty")?, scale)?
        }
        _ => return Err("scale: this shape cannot be scaled".into()),
    })
}

fn scaled_map<D: Dimension>(map: &FrictionMap<D>, scale: Vec3) -> FrictionMap<D> {
    if D::from_vec3(scale) == D::from_vec3(Vec3::ONE) {
        return map.clone();
    }
    let [mut low, mut high] = [map.low(), map.high()].map(|corner| D::from_vec3(D::to_vec3(corner) * scale));
    let (mut values, mut stride) = (map.values().to_vec(), 1usize);
    for axis in 0..D::DIMENSIONS {
        let run = stride.saturating_mul(map.counts()[axis]).max(1);
        if scale[axis] < 0.0 {
            (low[axis], high[axis]) = (high[axis], low[axis]);
            for slices in values.chunks_mut(run) {
                slices.reverse();
                slices.chunks_mut(stride).for_each(<[f32]>::reverse);
            }
        }
        stride = run;
    }
    FrictionMap::from_counts(low, high, map.counts(), values)
}

impl<D: Dimension> Physics<D> {
    /// Makes an entity's collider anew, if `recipe` changes it. If the engine refuses any piece, the old ones stay.
    pub(crate) fn set_pieces(&mut self, party: Party, owner: BodyId, recipe: Recipe<D>) -> Outcome {
        let link = self.links.colliders.get_mut(&party.collider);
        if link.as_ref().is_some_and(|link| link.applied == recipe) {
            return Ok(());
        }
        let built = build_pieces(&recipe)?;
        if let Some(link) = link.filter(|link| link.ids.len() == built.len()) {
            let old = build_pieces(&link.applied)?;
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
            link.applied = recipe;
            return Ok(());
        }
        let mut ids = Vec::with_capacity(built.len());
        let attach = |piece: &carom::Collider<D>| self.world.attach(owner, piece.clone()).map(|id| ids.push(id));
        if let Err(error) = built.iter().try_for_each(attach) {
            self.detach(&ids);
            return Err(error.into());
        }
        self.unlink_collider(party.collider);
        ids.iter().for_each(|&id| self.links.insert_party(id, party));
        self.links.colliders.insert(party.collider, ColliderLink { party, owner, ids, applied: recipe });
        Ok(())
    }

    pub(crate) fn unlink_collider(&mut self, entity: Entity) {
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
