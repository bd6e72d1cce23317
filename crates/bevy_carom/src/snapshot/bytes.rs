//! A snapshot as bytes: the mark, the version, the engine's snapshot, a key for each living entity, the
//! saved entities, the waiting joints, each living entity's character if it has one, the pushes that wait, and a checksum.

use super::{Snapshot, saved_entity::SavedEntity};
use crate::{
    base::{Dimension, stored::Format},
    physics::Push,
};
use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    platform::collections::HashSet,
    prelude::*,
};
use carom_codec::{Reader, Writer};

const MARK: &[u8] = b"bevy_carom snapshot\n";
const VERSION: u32 = 3;
/// The first that was released.
const OLDEST_VERSION: u32 = 2;
/// An entity can take a few bytes in the file but a kilobyte in memory, so a limit on size is not enough.
const MOST_ENTITIES: usize = 1 << 20;

/// Why a [`Snapshot`] could not be turned into bytes, or read from them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SnapshotError(String);

fn refuse<T>(reason: impl ToString) -> Result<T, SnapshotError> {
    Err(SnapshotError(reason.to_string()))
}

/// The id that stands for an entity in the bytes. It is too high for any world to give out, so an entity
/// that was already despawned needs no key: its id names nothing when it is read.
fn alias(number: usize) -> Entity {
    Entity::from_raw_u32(u32::MAX - 1 - number as u32).unwrap_or(Entity::PLACEHOLDER)
}

impl<D: Dimension> Snapshot<D> {
    /// The most bytes that are written or read. Check a file's size against it before reading the file.
    pub const MOST_BYTES: usize = carom::Snapshot::<D>::MOST_BYTES;

    /// The snapshot as versioned and checksummed bytes that do not depend on the platform or on entity ids.
    ///
    /// `key` must give a different number for each saved entity that was not despawned: the physical ones,
    /// their ancestors, and any that a joint names.
    pub fn to_bytes(&self, mut key: impl FnMut(Entity) -> Option<u64>) -> Result<Vec<u8>, SnapshotError> {
        if self.records.len() > MOST_ENTITIES {
            return refuse(format!("the snapshot has more than the limit of {MOST_ENTITIES} entities"));
        }
        let (mut keys, mut used) = (Vec::new(), HashSet::new());
        for entity in living(&self.records) {
            match key(entity) {
                Some(key) if used.insert(key) => keys.push(key),
                Some(key) => return refuse(format!("entity {entity} has the key {key}, which another has too")),
                None => return refuse(format!("entity {entity} has no key")),
            }
        }
        let mut aliases = EntityHashMap::default();
        let mut rename = |entity| {
            let next = alias(aliases.len());
            *aliases.entry(entity).or_insert(next)
        };
        let records: Vec<_> = self.records.iter().map(|record| record.mapped(&mut rename)).collect();
        let pushes: Vec<_> = self.pushes.iter().map(|push| Push { entity: rename(push.entity), ..*push }).collect();
        let waiting_joints: Vec<_> = self.waiting_joints.iter().copied().map(rename).collect();

        let mut out = Writer::<Format>::new(MARK);
        out.put(&VERSION).put(&self.world.to_bytes()).put(&keys).put(&records).put(&waiting_joints);
        for own in records.iter().filter_map(|record| record.components.as_ref()) {
            out.put(&own.character);
        }
        out.put(&pushes);
        let bytes = out.finish();
        Self::check_size(&bytes).map(|()| bytes)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, ready to [`restore`](Self::restore).
    ///
    /// `entity` must give a different entity for each key. It is called only after the bytes have been
    /// checked, so it may spawn them. They may be empty.
    pub fn from_bytes(bytes: &[u8], mut entity: impl FnMut(u64) -> Option<Entity>) -> Result<Self, SnapshotError> {
        Self::check_size(bytes)?;
        let mut input = open(bytes)?;
        let damaged = |cause: String| SnapshotError(format!("the snapshot is damaged: {cause}"));
        let world = carom::Snapshot::from_bytes(&input.get::<Vec<u8>>().map_err(damaged)?).or_else(refuse)?;
        let keys: Vec<u64> = input.list(MOST_ENTITIES).map_err(damaged)?;
        let mut records: Vec<SavedEntity<D>> = input.list(MOST_ENTITIES).map_err(damaged)?;
        let waiting_joints: Vec<Entity> = input.get().map_err(damaged)?;
        for own in records.iter_mut().filter_map(|record| record.components.as_mut()) {
            own.character = input.get().map_err(damaged)?;
        }
        let mut pushes: Vec<Push<D>> = if input.version >= 3 { input.get().map_err(damaged)? } else { Vec::new() };
        if !input.is_finished() || keys.len() != living(&records).count() || !is_forest(&records) {
            return Err(damaged("its parts do not fit together".into()));
        }

        let (mut found, mut used) = (EntityHashMap::default(), EntityHashSet::default());
        for (key, alias) in keys.into_iter().zip(living(&records)) {
            match entity(key) {
                Some(entity) if used.insert(entity) => found.insert(alias, entity),
                Some(entity) => return refuse(format!("the key {key} leads to entity {entity}, as another does")),
                None => return refuse(format!("no entity has the key {key}")),
            };
        }
        let mut rename = |alias| found.get(&alias).copied().unwrap_or(alias);
        let records = records.into_iter().map(|record| record.mapped(&mut rename)).collect();
        pushes.iter_mut().for_each(|push| push.entity = rename(push.entity));
        let waiting_joints = waiting_joints.into_iter().map(rename).collect();
        Ok(Self { world, records, waiting_joints, pushes })
    }

    fn check_size(bytes: &[u8]) -> Result<(), SnapshotError> {
        if bytes.len() > Self::MOST_BYTES {
            return refuse(format!("the snapshot is larger than the limit of {} bytes", Self::MOST_BYTES));
        }
        Ok(())
    }
}

/// Checks the mark, the version and the checksum, and gives a reader of what follows the version.
fn open(bytes: &[u8]) -> Result<Reader<'_, Format>, SnapshotError> {
    let Some(mut input) = Reader::new(bytes, MARK) else { return refuse("this is not a snapshot of bevy_carom") };
    let Ok(version) = input.get::<u32>() else { return refuse("the snapshot is cut short") };
    input.version = version;
    if !(OLDEST_VERSION..=VERSION).contains(&version) {
        refuse(format!(
            "the snapshot is version {version}, but this bevy_carom reads versions {OLDEST_VERSION} to {VERSION}"
        ))
    } else if !input.is_intact() {
        refuse("the snapshot is damaged or cut short: its checksum is wrong")
    } else {
        Ok(input)
    }
}

fn living<D: Dimension>(records: &[SavedEntity<D>]) -> impl Iterator<Item = Entity> {
    records.iter().filter(|record| record.components.is_some()).map(|record| record.entity)
}

/// Whether each entity comes once and none is its own ancestor, which would hang every walk up its hierarchy.
fn is_forest<D: Dimension>(records: &[SavedEntity<D>]) -> bool {
    let parent = |record: &SavedEntity<D>| record.components.as_ref().and_then(|own| own.parent);
    let mut unwalked: EntityHashMap<_> = records.iter().map(|record| (record.entity, parent(record))).collect();
    unwalked.len() == records.len()
        && records.iter().all(|record| {
            let mut path = EntityHashSet::default();
            let mut self_and_ancestors =
                std::iter::successors(Some(record.entity), |entity| unwalked.remove(entity)?);
            self_and_ancestors.all(|entity| path.insert(entity))
        })
}
