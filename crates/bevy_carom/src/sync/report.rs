//! Delivers a step's events, as messages and to observers.

use super::{rejections::Rejections, worlds::Worlds};
use crate::{
    base::Dimension,
    components::Joint,
    events::{Contact, Crush, Impact, JointEnded, Overlap},
    physics::{PairEvent, Physics},
};
use bevy::prelude::*;
use carom::JointEnd;

#[derive(Default)]
pub(crate) struct Events<D: Dimension> {
    impacts: Vec<Impact<D>>,
    contacts: Vec<Contact>,
    overlaps: Vec<Overlap>,
    crushes: Vec<Crush>,
    ended: Vec<JointEnded>,
}

pub(crate) fn collect<D: Dimension>(mut worlds: Worlds<D>, mut rejections: Rejections) -> Events<D> {
    let mut all = Events::default();
    for (_, physics) in worlds.iter_mut() {
        let physics = physics.into_inner();
        for entity in physics.world.bodies_set_aside().iter().filter_map(|&body| physics.entity(body)) {
            rejections.check(entity, "motion", Err("it left the range that can be simulated"));
        }
        let mut events =
            physics.world.contact_events().iter().filter_map(|event| physics.links.pair_event(event)).collect();
        physics.merge_pieces(&mut events);
        for event in events {
            match event {
                PairEvent::Contact(contact) => all.contacts.push(contact),
                PairEvent::Overlap(overlap) => all.overlaps.push(overlap),
                PairEvent::Crush(crush) => all.crushes.push(crush),
            }
        }
        let Physics { world, links } = physics;
        all.impacts.extend(world.impacts().iter().filter_map(|impact| links.impact(impact)));
        links.removed_colliders.clear();
        all.ended.extend(links.end_joints(world.joint_events()));
    }
    all
}

/// Exclusive, so that observers run without a queued command for each of thousands of events.
pub(crate) fn report<D: Dimension>(In(events): In<Events<D>>, world: &mut World) {
    deliver(world, events.impacts, Impact::flipped);
    deliver(world, events.contacts, Contact::flipped);
    deliver(world, events.overlaps, Overlap::flipped);
    deliver(world, events.crushes, Crush::flipped);
    for event in events.ended {
        world.write_message(event);
        // Queued first, so that an observer's commands can insert a new joint.
        if event.cause == JointEnd::Broke {
            world.commands().entity(event.entity).try_remove::<Joint<D>>();
        }
        world.trigger(event);
    }
    world.flush();
}

fn deliver<E>(world: &mut World, events: Vec<E>, flipped: fn(E) -> E)
where
    E: Message + Copy + for<'a> Event<Trigger<'a>: Default>,
{
    world.write_message_batch(events.iter().copied());
    for event in events {
        world.trigger(event);
        world.trigger(flipped(event));
    }
}
