//! How a game says what a recording of it must hold.

use super::Piece;
use crate::rules::{prelude::*, session::Screen};
use bevy::platform::collections::HashMap;
use bevy_carom::{d2, d3};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::sync::Arc;

/// One resource, or one kind of component, as JSON.
#[derive(Clone, Copy)]
struct Part {
    save: fn(&mut World) -> serde_json::Result<Value>,
    load: fn(&mut World, &Value) -> serde_json::Result<()>,
}

impl Part {
    fn resource<R: Resource + Serialize + DeserializeOwned>() -> Self {
        Self {
            save: |world| serde_json::to_value(world.resource::<R>()),
            load: |world, value| R::deserialize(value).map(|resource| world.insert_resource(resource)),
        }
    }

    fn component<C: Component + Serialize + DeserializeOwned>() -> Self {
        Self {
            save: |world| {
                let mut query = world.query::<(&Piece, &C)>();
                serde_json::to_value(query.iter(world).sort::<&Piece>().collect::<Vec<_>>())
            },
            load: |world, value| {
                let saved: Vec<(Piece, C)> = serde::Deserialize::deserialize(value)?;
                let mut saved: HashMap<_, _> = saved.into_iter().collect();
                for (piece, entity) in Piece::all(world) {
                    match saved.remove(&piece) {
                        Some(component) => world.entity_mut(entity).insert(component),
                        None => world.entity_mut(entity).remove::<C>(),
                    };
                }
                Ok(())
            },
        }
    }
}

/// Parts that are saved together, in the order they were declared.
#[derive(Clone, Default)]
pub(super) struct Parts(Vec<Part>);

impl Parts {
    pub fn save(&self, world: &mut World) -> Result<Vec<Value>, String> {
        self.0.iter().map(|part| (part.save)(world).map_err(|cause| cause.to_string())).collect()
    }

    pub fn load(&self, world: &mut World, values: &[Value]) -> Result<(), String> {
        if values.len() != self.0.len() {
            return Err(format!("{} parts where the game has {}", values.len(), self.0.len()));
        }
        let mut parts = self.0.iter().zip(values);
        parts.try_for_each(|(part, value)| (part.load)(world, value)).map_err(|cause| cause.to_string())
    }
}

/// What a game has declared.
#[derive(Clone)]
pub(super) struct Declared {
    pub screen: Screen,
    pub version: u32,
    pub setup: Parts,
    pub input: Parts,
    pub state: Parts,
    pub components: Parts,
    pub check: fn(&mut World) -> bool,
    /// Each drops the unread messages of one type.
    pub clear_messages: Vec<fn(&mut World)>,
}

#[derive(Resource, Default)]
struct Games(Vec<Arc<Declared>>);

impl Declared {
    pub fn named(world: &World, name: &str) -> Option<Arc<Self>> {
        world.resource::<Games>().0.iter().find(|game| game.screen.name() == name).cloned()
    }

    /// The running game.
    pub fn playing(world: &World) -> Option<Arc<Self>> {
        let screen = world.resource::<State<Screen>>();
        world.resource::<Games>().0.iter().find(|game| *screen == game.screen).cloned()
    }
}

/// Makes a game recordable.
pub trait Declare {
    /// Begins a game's declaration. Raise `version` when its rules change.
    fn declare(&mut self, screen: Screen, version: u32) -> Manifest<'_>;
}

impl Declare for App {
    fn declare(&mut self, screen: Screen, version: u32) -> Manifest<'_> {
        let [setup, input, state, components] = default();
        let game =
            Declared { screen, version, setup, input, state, components, check: |_| true, clear_messages: Vec::new() };
        self.world_mut().get_resource_or_init::<Games>().0.push(Arc::new(game));
        Manifest(self.world_mut()).message::<d2::Impact>().message::<d3::Impact>()
    }
}

/// A game's declaration. Each method may be called many times, and their order is part of the format.
pub struct Manifest<'a>(&'a mut World);

impl Manifest<'_> {
    fn edit(self, edit: impl FnOnce(&mut Declared)) -> Self {
        if let Some(game) = self.0.resource_mut::<Games>().0.last_mut() {
            edit(Arc::make_mut(game));
        }
        self
    }

    /// A resource that decides how the game starts, beside the seed.
    pub fn setup<R: Resource + Serialize + DeserializeOwned>(self) -> Self {
        self.edit(|game| game.setup.0.push(Part::resource::<R>()))
    }

    /// A resource that decides a step. It is recorded once the bots have had their turn.
    pub fn input<R: Resource + Serialize + DeserializeOwned>(self) -> Self {
        self.edit(|game| game.input.0.push(Part::resource::<R>()))
    }

    /// A resource that the rules change. It may name a [`Piece`], but not an entity.
    pub fn state<R: Resource + Serialize + DeserializeOwned>(self) -> Self {
        self.edit(|game| game.state.0.push(Part::resource::<R>()))
    }

    /// A component of pieces that the rules change, or of pieces that come and go.
    pub fn component<C: Component + Serialize + DeserializeOwned>(self) -> Self {
        self.edit(|game| game.components.0.push(Part::component::<C>()))
    }

    /// Sets the function that validates a state read from a file. It returns whether the rules and the view can
    /// continue from it.
    pub fn check(self, check: fn(&mut World) -> bool) -> Self {
        self.edit(|game| game.check = check)
    }

    /// A message for the view, to be dropped when a seek passes over it.
    pub fn message<M: Message>(self) -> Self {
        self.edit(|game| game.clear_messages.push(|world| world.resource_mut::<Messages<M>>().clear()))
    }
}
