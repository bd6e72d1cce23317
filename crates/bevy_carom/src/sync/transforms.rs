//! Writes the engine's results to entities: true poses for fixed schedules, interpolated ones for
//! the frame.

use super::clock::FrameProgress;
use crate::{
    base::{
        Dimension,
        placement::{compose_all, place},
    },
    components::{NoInterpolation, Velocity},
    physics::{BodyLink, Physics},
};
use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    transform::systems::{mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms},
};

#[derive(SystemParam)]
pub(crate) struct Transforms<'w, 's> {
    transforms: Query<'w, 's, &'static mut Transform>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Transforms<'_, '_> {
    /// The world transform of a body's parent. Only another body above it can have moved it since
    /// the step was prepared.
    fn frame<D: Dimension>(&self, link: &BodyLink<D>) -> Transform {
        if link.depth == 0 {
            return link.frame;
        }
        let ancestors = self.parents.iter_ancestors(link.entity);
        compose_all(ancestors.filter_map(|above| self.transforms.get(above).ok().copied()))
    }

    /// Moves a body's entity from where it was shown to `target`. Gives the transform that it had.
    fn show<D: Dimension>(&mut self, link: &BodyLink<D>, target: Transform) -> Transform {
        let Ok(mut transform) = self.transforms.get_mut(link.entity) else { return link.shown };
        let now = *transform;
        transform.set_if_neq(unless_edited(target, now, now, link.shown));
        now
    }
}

/// `target`, but `otherwise` in each coordinate that the game has edited from `shown` to `now`. So a game
/// that pins x does not also drag y back to an interpolated value.
pub(crate) fn unless_edited(target: Transform, otherwise: Transform, now: Transform, shown: Transform) -> Transform {
    Transform {
        translation: Vec3::select(now.translation.cmpeq(shown.translation), target.translation, otherwise.translation),
        rotation: if now.rotation == shown.rotation { target.rotation } else { otherwise.rotation },
        scale: otherwise.scale,
    }
}

pub(crate) fn restore<D: Dimension>(mut physics: ResMut<Physics<D>>, mut transforms: Transforms) {
    let links = &mut physics.bypass_change_detection().links;
    for &slot in &links.moved {
        if let Some(link) = links.bodies[slot].as_mut().filter(|link| link.shown != link.stepped) {
            transforms.show(link, link.stepped);
            link.shown = link.stepped;
        }
    }
}

pub(crate) fn write_back<D: Dimension>(
    mut physics: ResMut<Physics<D>>,
    mut transforms: Transforms,
    mut velocities: Query<&mut Velocity<D>>,
) {
    let Physics { world, links } = &mut *physics;
    let nested = links.nested.iter().filter_map(|&entity| Some(links.body(entity)?.id));
    for id in nested.collect::<Vec<_>>() {
        links.mark_dirty(id);
    }
    world.awake_bodies().for_each(|body| links.mark_dirty(body.id()));
    std::mem::swap(&mut links.moved, &mut links.dirty);
    links.dirty.clear();
    links.sort_moved();

    for &slot in &links.moved {
        let Some(link) = &mut links.bodies[slot] else { continue };
        link.dirty = false;
        let Ok(body) = world.body(link.id) else { continue };
        link.frame = transforms.frame(link);
        link.stepped = place(&link.stepped, &link.frame, body.pose());
        link.shown = link.stepped;
        if let Ok(mut transform) = transforms.transforms.get_mut(link.entity) {
            transform.set_if_neq(link.stepped);
        }
        link.velocity = Velocity { linear: body.velocity(), angular: body.angular_velocity() };
        if let Ok(mut velocity) = velocities.get_mut(link.entity) {
            velocity.set_if_neq(link.velocity);
        }
    }
    // Mark them for the next step too, since it may move them and then put them to sleep.
    world.awake_bodies().for_each(|body| links.mark_dirty(body.id()));
}

pub(crate) fn interpolate<D: Dimension>(
    mut physics: ResMut<Physics<D>>,
    progress: FrameProgress<D>,
    mut transforms: Transforms,
    stepwise: Query<(), With<NoInterpolation>>,
) {
    let Physics { world, links } = physics.bypass_change_detection();
    let (fraction, are_all_smooth) = (progress.fraction(), stepwise.is_empty());
    for &slot in &links.moved {
        let Some(link) = &mut links.bodies[slot] else { continue };
        let Ok(body) = world.body(link.id) else { continue };
        let fraction = if are_all_smooth || !stepwise.contains(link.entity) { fraction } else { 1.0 };
        let target = place(&link.stepped, &transforms.frame(link), body.pose_at(fraction));
        let now = transforms.show(link, target);
        // Keep an edit detectable even if it happens to equal the interpolated value.
        link.shown = unless_edited(target, link.shown, now, link.shown);
    }
}

/// Brings each [`GlobalTransform`] up to date after the systems above have moved bodies. Bevy does so only once a
/// frame, and only with its [`TransformPlugin`].
pub(crate) fn propagate<D: Dimension>(world: &mut World) {
    let has_transform_plugin = world.contains_resource::<bevy::transform::systems::StaticTransformOptimizations>();
    if !has_transform_plugin || world.resource::<Physics<D>>().links.body_slots.is_empty() {
        return;
    }
    // Cached, so that all callers share one record of what has changed.
    let outcomes: [Result<(), _>; 3] = [
        world.run_system_cached(mark_dirty_trees),
        world.run_system_cached(propagate_parent_transforms),
        world.run_system_cached(sync_simple_transforms),
    ];
    if let Some(cause) = outcomes.into_iter().find_map(Result::err) {
        error_once!("the physics cannot update global transforms: {cause}");
    }
}
