//! Writes the engine's results to entities: true poses for fixed schedules, interpolated ones for
//! the frame.

use super::{
    clock::FrameProgress,
    placing::{Transforms, Visit},
    worlds::Worlds,
};
use crate::{
    base::{Dimension, placement::place},
    components::{NoInterpolation, Velocity},
    physics::{Physics, PhysicsWorld},
};
use bevy::prelude::*;
use carom::BodyKind;

/// `target`, but `otherwise` in each coordinate that the game has edited from `shown` to `now`. So a game
/// that pins x does not also drag y back to an interpolated value.
#[inline(always)]
pub(crate) fn unless_edited(target: Transform, otherwise: Transform, now: Transform, shown: Transform) -> Transform {
    Transform {
        translation: Vec3::select(now.translation.cmpeq(shown.translation), target.translation, otherwise.translation),
        rotation: if now.rotation == shown.rotation { target.rotation } else { otherwise.rotation },
        scale: otherwise.scale,
    }
}

pub(crate) fn restore<D: Dimension>(mut worlds: Worlds<D>, mut transforms: Transforms<D>) {
    for (_, mut physics) in worlds.iter_mut() {
        physics.bypass_change_detection().restore(&mut transforms);
    }
}

/// The next world takes its bodies from their transforms, which must not be left a step behind.
pub(crate) fn restore_before_leaving<D: Dimension>(
    gone: On<Discard, PhysicsWorld<D>>,
    mut worlds: Worlds<D>,
    mut transforms: Transforms<D>,
) {
    if let Ok((_, mut world)) = worlds.separate.get_mut(gone.entity) {
        world.restore(&mut transforms);
    }
}

pub(crate) fn write_back<D: Dimension>(mut worlds: Worlds<D>, mut transforms: Transforms<D>) {
    for (_, mut physics) in worlds.iter_mut() {
        physics.write_back(&mut transforms);
    }
}

impl<D: Dimension> Physics<D> {
    fn restore(&mut self, transforms: &mut Transforms<D>) {
        transforms.each_moved(&mut self.links, |Visit { link, transform, .. }| {
            *transform = unless_edited(link.stepped, *transform, *transform, link.shown);
            link.shown = link.stepped;
        });
    }

    fn write_back(&mut self, transforms: &mut Transforms<D>) {
        let Self { world, links } = self;
        links.moved.clear();
        links.moved.append(&mut links.dirty);
        // The next step may move these and then put them to sleep.
        links.dirty.extend(world.awake_bodies().map(|body| body.id().index()));
        links.moved.extend(&links.dirty);
        links.moved.extend(links.nested.iter().filter_map(|entity| links.body_slots.get(entity)));
        links.sort_moved();

        transforms.each_moved(links, |Visit { link, frame, transform, velocity }| {
            let Ok(body) = world.body(link.id) else { return };
            let stepped = place(&link.stepped, frame, body.pose());
            let new_velocity = Velocity { linear: body.velocity(), angular: body.angular_velocity() };
            link.dirty = body.kind() != BodyKind::Static && !body.is_asleep();
            link.frame = *frame;
            link.stepped = stepped;
            link.shown = stepped;
            link.velocity = new_velocity;
            *transform = stepped;
            if let Some(velocity) = velocity {
                velocity.set_if_neq(new_velocity);
            }
        });
    }
}

pub(crate) fn interpolate<D: Dimension>(
    mut worlds: Worlds<D>,
    progress: FrameProgress<D>,
    mut transforms: Transforms<D>,
    stepwise: Query<(), With<NoInterpolation>>,
) {
    let (fraction, are_all_smooth) = (progress.fraction(), stepwise.is_empty());
    for (_, mut physics) in worlds.iter_mut() {
        let Physics { world, links } = physics.bypass_change_detection();
        transforms.each_moved(links, |Visit { link, frame, transform, .. }| {
            let Ok(body) = world.body(link.id) else { return };
            let fraction = if are_all_smooth || !stepwise.contains(link.entity) { fraction } else { 1.0 };
            let (target, now) = (place(&link.stepped, frame, body.pose_at(fraction)), *transform);
            *transform = unless_edited(target, now, now, link.shown);
            // Keep an edit detectable even if it happens to equal the interpolated value.
            link.shown = unless_edited(target, link.shown, now, link.shown);
        });
    }
}
