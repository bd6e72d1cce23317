//! Delivers a step's events, as messages and to observers.

use super::rejections::Rejections;
use crate::{
    base::Dimension,
    components::Joint,
    events::{Contact, Crush, Impact, Overlap},
    physics::{PairEvent, Physics},
};
use bevy::prelude::*;
use carom::JointEnd;

pub(crate) fn report_set_aside<D: Dimension>(physics: Res<Physics<D>>, mut rejections: Rejections) {
    for entity in physics.world.bodies_set_aside().iter().filter_map(|&body| physics.entity(body)) {
        rejections.check(entity, "motion", Err("it left the range that can be simulated"));
    }
}

/// Exclusive, so that observers run without a queued command for each of thousands of events.
pub(crate) fn report<D: Dimension>(
    world: &mut World,
    mut impacts: Local<Vec<Impact<D>>>,
    mut contacts: Local<Vec<Contact>>,
) {
    let physics = world.resource_mut::<Physics<D>>().into_inner();
    let mut events =
        physics.world.contact_events().iter().filter_map(|event| physics.links.pair_event(event)).collect();
    physics.merge_pieces(&mut events);
    let Physics { world: engine, links } = physics;
    impacts.extend(engine.impacts().iter().filter_map(|impact| links.impact(impact)));
    let (mut overlaps, mut crushes) = (Vec::new(), Vec::new());
    for event in events {
        match event {
            PairEvent::Contact(contact) => contacts.push(contact),
            PairEvent::Overlap(overlap) => overlaps.push(overlap),
            PairEvent::Crush(crush) => crushes.push(crush),
        }
    }
    links.removed_colliders.clear();
    let ended = links.end_joints(engine.joint_events());

    deliver(world, &mut impacts, Impact::flipped);
    deliver(world, &mut contacts, Contact::flipped);
    deliver(world, &mut overlaps, Overlap::flipped);
    deliver(world, &mut crushes, Crush::flipped);
    for event in ended {
        world.write_message(event);
        // Queued first, so that an observer's commands can insert a new joint.
        if event.cause == JointEnd::Broke {
            world.commands().entity(event.entity).try_remove::<Joint<D>>();
        }
        world.trigger(event);
    }
    world.flush();
}

fn deliver<E>(world: &mut World, events: &mut Vec<E>, flipped: fn(E) -> E)
where
    E: Message + Copy + for<'a> Event<Trigger<'a>: Default>,
{
    world.write_message_batch(events.iter().copied());
    for event in events.drain(..) {
        world.trigger(event);
        world.trigger(flipped(event));
    }
}
