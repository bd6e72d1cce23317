//! The replay file: a mark, the format's version, the [`Replay`], and a CRC-32 of all that.

use super::{GameSnapshot, json};
use bincode::Options;
use carom_files::Kind;
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
};

/// The magic number. As in PNG, its first byte and line ending detect a file that was transferred as text.
const MAGIC: &[u8] = b"\x89CAROM REPLAY\r\n";
pub(super) const KIND: Kind = Kind { name: "replay", magic: MAGIC };
const VERSION: u32 = 1;
/// The size limit of a file, and of one decompressed snapshot or setup.
pub(super) const MAX_BYTES: usize = 128 << 20;
/// The size limit of a chapter's decompressed inputs.
const MAX_INPUT_BYTES: usize = 8 << 20;
/// The most steps in a chapter: one minute.
pub(super) const MAX_STEPS: u32 = 3600;

/// A recorded game.
#[derive(Serialize, Deserialize)]
pub struct Replay {
    pub(super) game: String,
    pub(super) rules_version: u32,
    pub(super) simulation_version: u32,
    pub(super) seed: u64,
    pub(super) setup: Packed,
    pub(super) chapters: Vec<Chapter>,
}

/// The inputs of a run of steps, and the snapshot at its end.
#[derive(Serialize, Deserialize)]
pub(super) struct Chapter {
    pub steps: u32,
    /// Whether its last step changed the score.
    pub scored: bool,
    pub fingerprint: u64,
    inputs: Packed,
    snapshot: Packed,
}

/// Each input, and the number of steps for which it was held.
pub(super) type Inputs = Vec<(u32, Vec<Value>)>;

/// Deflated bytes.
#[derive(Serialize, Deserialize)]
pub(super) struct Packed(Vec<u8>);

impl Packed {
    fn new(bytes: &[u8], most: usize) -> Result<Self, String> {
        if bytes.len() > most {
            return Err(too_large(most));
        }
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
        packer.write_all(bytes).and_then(|()| packer.finish()).map(Self).map_err(|cause| cause.to_string())
    }

    fn open(&self, most: usize) -> Result<Vec<u8>, String> {
        read_at_most(DeflateDecoder::new(&self.0[..]), most)
    }

    pub fn of_setup(setup: &[Value]) -> Result<Self, String> {
        Self::new(&serde_json::to_vec(setup).map_err(|cause| cause.to_string())?, MAX_BYTES)
    }

    pub fn to_setup(&self) -> Result<Vec<Value>, String> {
        json::parse(&self.open(MAX_BYTES)?)
    }
}

fn too_large(most: usize) -> String {
    format!("larger than the limit of {} MiB", most >> 20)
}

fn read_at_most(source: impl Read, most: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    source.take(most as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > most { Err(too_large(most)) } else { Ok(bytes) }
}

fn unreadable(cause: std::io::Error) -> String {
    format!("cannot be read: {cause}")
}

/// Little-endian numbers of fixed width, with nothing left over.
fn layout() -> impl Options {
    bincode::options().with_fixint_encoding()
}

impl Chapter {
    pub fn new(inputs: &Inputs, snapshot: &GameSnapshot, scored: bool) -> Result<Self, String> {
        Ok(Self {
            steps: inputs.iter().map(|run| run.0).sum(),
            scored,
            fingerprint: snapshot.fingerprint,
            inputs: Packed::new(&serde_json::to_vec(inputs).map_err(|cause| cause.to_string())?, MAX_INPUT_BYTES)?,
            snapshot: Packed::new(&layout().serialize(snapshot).map_err(|cause| cause.to_string())?, MAX_BYTES)?,
        })
    }

    pub fn inputs(&self) -> Result<Inputs, String> {
        json::parse(&self.inputs.open(MAX_INPUT_BYTES)?)
    }

    pub fn snapshot(&self) -> Result<GameSnapshot, String> {
        layout().deserialize(&self.snapshot.open(MAX_BYTES)?).map_err(|cause| cause.to_string())
    }
}

/// The bytes that a part of a replay takes in the file.
pub(super) fn size_of(part: &impl Serialize) -> usize {
    layout().serialized_size(part).map_or(MAX_BYTES, |size| size as usize)
}

/// The bytes around the [`Replay`]: the mark, the version and the checksum.
pub(super) const WRAPPING: usize = MAGIC.len() + 8;

/// Reads the start of a file, and returns whether it is the magic number.
fn has_magic(file: &mut File) -> bool {
    let mut mark = [0; MAGIC.len()];
    file.read_exact(&mut mark).is_ok() && mark == MAGIC
}

impl Replay {
    /// Reads a replay file. The error gives the reason, without the file's name.
    pub fn load(path: &Path) -> Result<Self, String> {
        let mut file = File::open(path).map_err(unreadable)?;
        if !has_magic(&mut file) {
            return Err("not a Carom replay".into());
        }
        if file.metadata().map_err(unreadable)?.len() > MAX_BYTES as u64 {
            return Err(too_large(MAX_BYTES));
        }
        let bytes = read_at_most(MAGIC.chain(file), MAX_BYTES)?;
        let cut_short = "damaged: it is cut short";
        let (checked, &checksum) = bytes.split_last_chunk().ok_or(cut_short)?;
        let (&version, body) = checked.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk).ok_or(cut_short)?;
        if crc32fast::hash(checked) != u32::from_le_bytes(checksum) {
            return Err("damaged: its checksum is wrong".into());
        }
        let version = u32::from_le_bytes(version);
        if version > VERSION {
            return Err(format!("made by a newer arcade: its format is {version}, and this one reads {VERSION}"));
        }
        let replay: Self = layout().deserialize(body).map_err(|cause| format!("damaged: {cause}"))?;
        let sound = |chapter: &Chapter| (1..=MAX_STEPS).contains(&chapter.steps);
        if replay.chapters.is_empty() || !replay.chapters.iter().all(sound) {
            return Err(format!("damaged: it must have a snapshot every 1 to {MAX_STEPS} steps"));
        }
        Ok(replay)
    }

    pub(super) fn save(&self, path: &Path) -> Result<(), String> {
        let mut bytes = [MAGIC, &VERSION.to_le_bytes()].concat();
        layout().serialize_into(&mut bytes, self).map_err(|cause| cause.to_string())?;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        KIND.save(path, &bytes).map_err(|cause| cause.to_string())
    }

    /// The name of the recorded game.
    pub fn game(&self) -> &str {
        &self.game
    }
}
