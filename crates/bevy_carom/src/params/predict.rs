//! Predicts a body's path, with entities in place of the engine's handles.

use super::Meeting;
use crate::{
    base::Dimension,
    events::{Contact, Impact, Overlap},
    physics::{PairEvent, Physics},
};
use bevy::{ecs::system::SystemParam, prelude::*};
use carom::{Sample, Trial};
use std::ops::Deref;

/// Runs the engine's own step ahead of the world, and leaves the world untouched.
///
/// It starts from where the last step left things: spawns and edits show after the next
/// [`Prepare`](crate::PhysicsSystems::Prepare). It reads [`Physics`], so a meeting hook cannot take it.
/// See [`Physics::predict`].
#[derive(SystemParam)]
pub struct Predictor<'w, D: Dimension> {
    physics: Res<'w, Physics<D>>,
}

impl<D: Dimension> Deref for Predictor<'_, D> {
    type Target = Physics<D>;

    fn deref(&self) -> &Physics<D> {
        &self.physics
    }
}

/// Predictions, which start from where the last step left things.
impl<D: Dimension> Physics<D> {
    /// The future of an entity's body, for a number of seconds or under a [`Trial`]. The app's meeting
    /// hooks are not run. It is an error if the body has not yet joined the world.
    pub fn predict(&self, body: Entity, trial: impl Into<Trial<D>>) -> Result<Prediction<D>> {
        Ok(self.future_in_entities(body, self.world.predict(self.body_id(body)?, trial.into())?))
    }

    /// Predicts with `hook` standing in for the app's meeting hooks.
    pub fn predict_with(
        &self,
        body: Entity,
        trial: impl Into<Trial<D>>,
        mut hook: impl FnMut(Meeting<D>),
    ) -> Result<Prediction<D>> {
        let Physics { world, links } = self;
        let mut to_despawn = Vec::new();
        let future = world.predict_with(self.body_id(body)?, trial.into(), |meeting| {
            Meeting::new(meeting, links, &mut to_despawn).map(&mut hook);
        })?;
        Ok(self.future_in_entities(body, future))
    }

    fn body_id(&self, entity: Entity) -> Result<carom::BodyId> {
        let body = self.body(entity).ok_or_else(|| format!("entity {entity} has no body in the world"))?;
        Ok(body.id())
    }

    fn future_in_entities(&self, body: Entity, future: carom::Prediction<D>) -> Prediction<D> {
        let links = &self.links;
        let impacts = future.impacts().iter().filter_map(|impact| links.impact(impact)?.seen_by(body)).collect();
        let (mut contacts, mut overlaps) = (Vec::new(), Vec::new());
        for event in future.contact_events().iter().filter_map(|event| links.pair_event(event)) {
            match event {
                PairEvent::Contact(contact) => contacts.extend(contact.seen_by(body)),
                PairEvent::Overlap(overlap) => overlaps.extend(overlap.seen_by(body)),
                PairEvent::Crush(_) => {}
            }
        }
        Prediction { future, impacts, contacts, overlaps }
    }
}

/// The result of a [`Predictor`]. Times count from its start, and every event has the predicted body
/// as its `entity`.
#[derive(Clone, Debug)]
pub struct Prediction<D: Dimension> {
    future: carom::Prediction<D>,
    impacts: Vec<Impact<D>>,
    contacts: Vec<Contact>,
    overlaps: Vec<Overlap>,
}

impl<D: Dimension> Prediction<D> {
    /// The body at the start, at the end of each step, and at each of its impacts.
    pub fn samples(&self) -> &[Sample<D>] {
        self.future.samples()
    }

    /// The last sample.
    pub fn end(&self) -> &Sample<D> {
        self.future.end()
    }

    /// The line to draw.
    pub fn points(&self) -> impl Iterator<Item = D::Vector> {
        self.future.points()
    }

    /// Its impacts, in time order.
    pub fn impacts(&self) -> &[Impact<D>] {
        &self.impacts
    }

    /// The contacts that it begins and ends, in time order.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// The sensors that it enters and leaves, in time order.
    pub fn overlaps(&self) -> &[Overlap] {
        &self.overlaps
    }

    /// The world at the end, if the trial ran the whole of it. The handles of [`Physics::body`] are valid in it.
    pub fn world(&self) -> Option<&carom::World<D>> {
        self.future.world()
    }
}
