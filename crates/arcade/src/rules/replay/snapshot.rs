//! A snapshot of a whole game between two steps, for seeking and for rollback.

use super::{json, manifest::Declared};
use crate::rules::{
    prelude::*,
    session::{self, Report, Session},
};
use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    platform::collections::HashMap,
};
use bevy_carom::{
    Body, Collider, Dimension, Joint, Snapshot,
    carom::{D2, D3},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Numbers each body, collider and joint of a game in the order they were made. Unlike an entity, or
/// a place in a query, the number is the same in every run.
#[derive(Component, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[component(on_add = number)]
pub struct Piece(u64);

fn number(mut world: DeferredWorld, added: HookContext) {
    let next = world.resource::<Session>().pieces + 1;
    if let Some(mut piece) = world.get_mut::<Piece>(added.entity).filter(|piece| piece.0 == 0) {
        piece.0 = next;
        world.resource_mut::<Session>().pieces = next;
    }
}

impl Piece {
    pub(super) fn all(world: &mut World) -> HashMap<Self, Entity> {
        world.query::<(&Self, Entity)>().iter(world).map(|(&piece, entity)| (piece, entity)).collect()
    }
}

pub(super) fn plugin(app: &mut App) {
    fn number_pieces<D: Dimension>(app: &mut App) {
        app.register_required_components::<Body<D>, Piece>()
            .register_required_components::<Collider<D>, Piece>()
            .register_required_components::<Joint<D>, Piece>();
    }
    number_pieces::<D2>(app);
    number_pieces::<D3>(app);
}

/// All that a game has declared as its state, and the engine's worlds.
#[derive(Serialize, Deserialize)]
pub struct GameSnapshot {
    pub(crate) session: Session,
    hash: u64,
    pub(crate) fingerprint: u64,
    pieces: Vec<Piece>,
    /// The game's resources and components, in JSON.
    state: String,
    /// In 2D and in 3D.
    physics: [Vec<u8>; 2],
}

const NO_GAME: &str = "no game is on";
const UNREACHABLE: &str = "a snapshot holds a state that no game reaches";
/// Ten times as many as the largest game has.
const MAX_PIECES: usize = 100_000;

/// A hash of the engine's state and the game's resources, for comparing two runs.
pub(super) fn fingerprint(world: &World, resources: &[Value]) -> u64 {
    let text = resources.iter().map(Value::to_string).collect::<String>();
    session::hash(world) ^ u64::from(crc32fast::hash(text.as_bytes()))
}

impl GameSnapshot {
    /// Takes a snapshot of the running game.
    pub fn capture(world: &mut World) -> Result<Self, String> {
        let game = Declared::playing(world).ok_or(NO_GAME)?;
        let state = [game.state.save(world)?, game.components.save(world)?];
        let mut pieces: Vec<_> = Piece::all(world).into_keys().collect();
        pieces.sort_unstable();
        Ok(Self {
            session: world.resource::<Session>().clone(),
            hash: session::hash(world),
            fingerprint: fingerprint(world, &state[0]),
            pieces,
            state: serde_json::to_string(&state).map_err(|cause| cause.to_string())?,
            physics: [save_physics::<D2>(world)?, save_physics::<D3>(world)?],
        })
    }

    /// Restores the running game to this snapshot. Pieces that existed both then and now keep their entities.
    pub fn restore(&self, world: &mut World) -> Result<(), String> {
        let game = Declared::playing(world).ok_or(NO_GAME)?;
        let [resources, components]: [Vec<Value>; 2] = json::parse(self.state.as_bytes())?;
        game.state.load(world, &resources)?;

        let mut later = Piece::all(world);
        for piece in &self.pieces {
            if later.remove(piece).is_none() {
                world.spawn((*piece, DespawnOnExit(game.screen)));
            }
        }
        for entity in later.into_values() {
            // It may have gone with its parent.
            world.try_despawn(entity).ok();
        }
        game.components.load(world, &components)?;
        world.insert_resource(self.session.clone());
        let entities = Piece::all(world);
        restore_physics::<D2>(world, &self.physics[0], &entities)?;
        restore_physics::<D3>(world, &self.physics[1], &entities)
    }

    /// As `restore`, for an untrusted snapshot from a file. If it is invalid, the game is left as it was.
    pub(super) fn restore_checked(&self, world: &mut World) -> Result<(), String> {
        let (game, before) = (Declared::playing(world).ok_or(NO_GAME)?, Self::capture(world)?);
        if self.pieces.len() > MAX_PIECES || self.session.pieces > u64::MAX / 2 {
            return Err(UNREACHABLE.into());
        }
        let restored = self.restore(world).and_then(|()| {
            let is_placed = world.query_filtered::<&Transform, With<Piece>>().iter(world).all(Transform::is_finite);
            (is_placed && (game.check)(world)).then_some(()).ok_or(UNREACHABLE.into())
        });
        restored.or_else(|cause| before.restore(world).and(Err(cause)))
    }

    /// The game's result if it stopped here.
    pub fn report(&self) -> Report {
        Report::new(&self.session, self.hash)
    }

    /// Its approximate size in bytes.
    pub(super) fn size(&self) -> usize {
        self.state.len() + self.physics[0].len() + self.physics[1].len()
    }
}

fn save_physics<D: Dimension>(world: &mut World) -> Result<Vec<u8>, String> {
    let snapshot = Snapshot::<D>::save(world);
    snapshot.to_bytes(|entity| world.get::<Piece>(entity).map(|piece| piece.0)).map_err(|cause| cause.to_string())
}

fn restore_physics<D: Dimension>(
    world: &mut World,
    bytes: &[u8],
    entities: &HashMap<Piece, Entity>,
) -> Result<(), String> {
    let snapshot = Snapshot::<D>::from_bytes(bytes, |key| entities.get(&Piece(key)).copied());
    snapshot.map_err(|cause| cause.to_string())?.restore(world);
    Ok(())
}
