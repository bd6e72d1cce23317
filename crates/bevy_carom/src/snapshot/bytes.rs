//! A snapshot as bytes: the mark, the version, the engine's snapshot, a key for each living entity, the
//! records, the waiting joints, since version 2 each living entity's character if it has one, and a CRC-32
//! of all that.

use super::{
    Snapshot,
    codec::{Reader, Writer},
    record::Record,
};
use crate::Dimension;
use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    platform::collections::HashSet,
    prelude::*,
};

const MARK: &[u8] = b"bevy_carom snapshot\n";
const VERSION: u32 = 2;
/// A record can be a few bytes stored and a kilobyte read, so size alone is no bound.
const MOST_ENTITIES: usize = 1 << 20;

/// Why a [`Snapshot`] could not be turned into bytes, or read from them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SnapshotError(String);

fn refuse<T>(reason: impl ToString) -> Result<T, SnapshotError> {
    Err(SnapshotError(reason.to_string()))
}

/// In bytes, entities go by these ids, which no world gets so far as to give out. So one that was
/// already gone needs no key, and stays gone.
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
        let waiting_joints: Vec<_> = self.waiting_joints.iter().copied().map(rename).collect();

        let mut out = Writer::default();
        out.bytes.extend(MARK);
        out.put(&VERSION).put(&self.world.to_bytes()).put(&keys).put(&records).put(&waiting_joints);
        for own in records.iter().filter_map(|record| record.components.as_ref()) {
            out.put(&own.character);
        }
        out.put(&crc32fast::hash(&out.bytes));
        Self::check_size(&out.bytes).map(|()| out.bytes)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, ready to [`restore`](Self::restore).
    ///
    /// `entity` must give a different entity for each key. It is called only once the bytes have proved
    /// sound, so it may spawn them. They may be empty.
    pub fn from_bytes(bytes: &[u8], mut entity: impl FnMut(u64) -> Option<Entity>) -> Result<Self, SnapshotError> {
        Self::check_size(bytes)?;
        let (version, contents) = contents(bytes)?;
        let mut input = Reader::new(contents);
        let damaged = || SnapshotError("the snapshot is damaged: its parts do not fit together".into());
        let world = carom::Snapshot::from_bytes(&input.get::<Vec<u8>>().ok_or_else(damaged)?).or_else(refuse)?;
        let keys: Vec<u64> = input.list(MOST_ENTITIES).ok_or_else(damaged)?;
        let mut records: Vec<Record<D>> = input.list(MOST_ENTITIES).ok_or_else(damaged)?;
        let waiting_joints: Vec<Entity> = input.get().ok_or_else(damaged)?;
        let has_characters = version > 1;
        if has_characters {
            for own in records.iter_mut().filter_map(|record| record.components.as_mut()) {
                own.character = input.get().ok_or_else(damaged)?;
            }
        }
        if !input.bytes.is_empty() || keys.len() != living(&records).count() || !is_forest(&records) {
            return Err(damaged());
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
        let waiting_joints = waiting_joints.into_iter().map(rename).collect();
        Ok(Self { world, records, waiting_joints, has_characters })
    }

    fn check_size(bytes: &[u8]) -> Result<(), SnapshotError> {
        if bytes.len() > Self::MOST_BYTES {
            return refuse(format!("the snapshot is larger than the limit of {} bytes", Self::MOST_BYTES));
        }
        Ok(())
    }
}

/// The version, and what lies between it and the checksum.
fn contents(bytes: &[u8]) -> Result<(u32, &[u8]), SnapshotError> {
    let Some(rest) = bytes.strip_prefix(MARK) else { return refuse("this is not a snapshot of bevy_carom") };
    let parts = rest.split_first_chunk().and_then(|(version, rest)| Some((version, rest.split_last_chunk()?)));
    let Some((&version, (contents, &checksum))) = parts else { return refuse("the snapshot is cut short") };
    let version = u32::from_le_bytes(version);
    if version > VERSION {
        refuse(format!("the snapshot is version {version}, but this bevy_carom reads only up to version {VERSION}"))
    } else if u32::from_le_bytes(checksum) != crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) {
        refuse("the snapshot is damaged or cut short: its checksum is wrong")
    } else {
        Ok((version, contents))
    }
}

fn living<D: Dimension>(records: &[Record<D>]) -> impl Iterator<Item = Entity> {
    records.iter().filter(|record| record.components.is_some()).map(|record| record.entity)
}

/// Whether each entity comes once and none is its own ancestor, which would hang every walk up its hierarchy.
fn is_forest<D: Dimension>(records: &[Record<D>]) -> bool {
    let parent = |record: &Record<D>| record.components.as_ref().and_then(|own| own.parent);
    let mut unwalked: EntityHashMap<_> = records.iter().map(|record| (record.entity, parent(record))).collect();
    unwalked.len() == records.len()
        && records.iter().all(|record| {
            let mut path = EntityHashSet::default();
            let mut lineage = std::iter::successors(Some(record.entity), |entity| unwalked.remove(entity)?);
            lineage.all(|entity| path.insert(entity))
        })
}
