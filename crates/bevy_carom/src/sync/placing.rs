//! Writes [`Transform`]s, and the [`GlobalTransform`]s that follow from them.
//!
//! Bevy updates those only once a frame, and its systems for that look at every entity, however few have moved.

use crate::{
    base::{Dimension, placement::compose_all},
    components::Velocity,
    physics::{BodyLink, Links},
};
use bevy::{
    ecs::{query::QueryItem, system::SystemParam},
    prelude::*,
    tasks::ComputeTaskPool,
};

/// Bodies in a task: some tens of microseconds of work, which is about what it takes to wake a thread.
const BODIES_A_TASK: usize = 1024;

type Place<D> = (
    Option<&'static mut Transform>,
    Option<&'static mut GlobalTransform>,
    Option<&'static mut Velocity<D>>,
    (Has<ChildOf>, Has<Children>),
);

/// What a visit to a body may read and write.
pub(crate) struct Visit<'a, D: Dimension> {
    pub link: &'a mut BodyLink<D>,
    /// The world transform of its parent.
    pub frame: Transform,
    pub transform: Transform,
    pub velocity: Option<Mut<'a, Velocity<D>>>,
}

#[derive(SystemParam)]
pub(crate) struct Transforms<'w, 's, D: Dimension> {
    places: Query<'w, 's, Place<D>>,
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
}

impl<D: Dimension> Transforms<'_, '_, D> {
    /// Visits each body that the last step moved, parents first, and gives its entity the transform that the visit leaves.
    pub fn each_moved(&mut self, links: &mut Links<D>, visit: impl Fn(&mut Visit<D>) + Sync) {
        let mut in_trees = self.each_outermost(links, &visit);
        let mut nested: Vec<_> = links.nested.iter().filter_map(|entity| links.body_slots.get(entity)).collect();
        nested.retain(|slot| links.moved.binary_search(slot).is_ok());
        nested.sort_by_key(|&&slot| links.bodies[slot].as_ref().map(|link| link.depth));
        for &slot in nested {
            let Some(link) = &mut links.bodies[slot] else { continue };
            // Only another body above it can have moved its parent since the step was prepared.
            let (entity, frame) = (link.entity, compose_all(self.above(link.entity)));
            in_trees.extend(apply(link, frame, self.places.get_mut(entity).ok(), &visit));
        }
        self.update_trees(in_trees);
    }

    /// Visits the bodies that are under no other, on all threads. Gives those that have a parent or children.
    #[expect(unsafe_code, reason = "Bevy cannot share out a list of entities together with data of our own")]
    fn each_outermost(&mut self, links: &mut Links<D>, visit: &(impl Fn(&mut Visit<D>) + Sync)) -> Vec<Entity> {
        let (Links { bodies, body_slots, moved, .. }, places) = (links, &self.places);
        let run = &|slots: &[usize], first: usize, bodies: &mut [Option<BodyLink<D>>]| {
            let mut in_trees = Vec::new();
            for slot in slots {
                let Some(link) = bodies[slot - first].as_mut().filter(|link| link.depth == 0) else { continue };
                if body_slots.get(&link.entity) == Some(slot) {
                    // SAFETY: an entity has one slot, as was just checked, and each slot is in one task's `bodies`.
                    // Nothing else uses the query meanwhile, since `self` is borrowed mutably.
                    let place = unsafe { places.get_unchecked(link.entity) };
                    in_trees.extend(apply(link, link.frame, place.ok(), visit));
                }
            }
            in_trees
        };
        let Some(pool) = ComputeTaskPool::try_get().filter(|_| moved.len() > BODIES_A_TASK) else {
            return run(moved, 0, bodies);
        };
        let lists = pool.scope(|scope| {
            let (mut rest, mut end) = (&mut bodies[..], 0);
            for slots in moved.chunks(BODIES_A_TASK) {
                let first = std::mem::replace(&mut end, slots[slots.len() - 1] + 1);
                let own;
                (own, rest) = rest.split_at_mut(end - first);
                scope.spawn(async move { run(slots, first, own) });
            }
        });
        lists.concat()
    }

    /// From the parent's outwards.
    fn above(&self, entity: Entity) -> impl Iterator<Item = Transform> {
        self.parents.iter_ancestors(entity).filter_map(|above| self.places.get(above).ok()?.0.copied())
    }

    /// Brings the global transforms of these entities and of their descendants up to date.
    fn update_trees(&mut self, entities: Vec<Entity>) {
        let (mut frames, mut stack) = (Vec::new(), Vec::new());
        for entity in entities {
            frames.extend(self.above(entity));
            stack.push((entity, frames.drain(..).rfold(GlobalTransform::IDENTITY, |outer, inner| outer * inner)));
            while let Some((entity, frame)) = stack.pop() {
                let Ok((Some(transform), Some(mut global), ..)) = self.places.get_mut(entity) else { continue };
                global.set_if_neq(frame * *transform);
                stack.extend(self.children.get(entity).into_iter().flatten().map(|&child| (child, *global)));
            }
        }
    }
}

/// Gives back the entity if it has a parent or children, whose global transforms must wait for all the visits.
#[inline(always)]
fn apply<D: Dimension>(
    link: &mut BodyLink<D>,
    frame: Transform,
    place: Option<QueryItem<Place<D>>>,
    visit: &impl Fn(&mut Visit<D>),
) -> Option<Entity> {
    let (transform, global, velocity, relatives) = place.unwrap_or_default();
    let mut body = Visit { frame, transform: transform.as_deref().copied().unwrap_or(link.shown), link, velocity };
    visit(&mut body);
    transform?.set_if_neq(body.transform);
    if relatives != (false, false) {
        return Some(body.link.entity);
    }
    global?.set_if_neq(body.transform.compute_affine().into());
    None
}

/// For entities whose transforms were written in some other way.
pub(crate) fn update_globals<D: Dimension>(In(entities): In<Vec<Entity>>, mut transforms: Transforms<D>) {
    transforms.update_trees(entities);
}
