//! The replay file: a mark, the format's version, the [`Replay`], and a CRC-32 of all that.

use super::{Moment, json};
use crate::files;
use bincode::Options;
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
};

/// As in PNG, the first byte and the line ending show up a file that has been treated as text.
const MARK: &[u8] = b"\x89CAROM REPLAY\r\n";
const VERSION: u32 = 1;
/// Of a file, and of one snapshot or setup once it is unpacked.
pub(super) const MOST_BYTES: usize = 128 << 20;
/// Of a chapter's inputs, unpacked.
const MOST_INPUT_BYTES: usize = 8 << 20;
/// Of a chapter. A minute.
pub(super) const MOST_STEPS: u32 = 3600;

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

/// Some steps, and the moment that they led to.
#[derive(Serialize, Deserialize)]
pub(super) struct Chapter {
    pub steps: u32,
    /// Whether its last step changed the score.
    pub scored: bool,
    pub fingerprint: u64,
    inputs: Packed,
    moment: Packed,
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
        Self::new(&serde_json::to_vec(setup).map_err(|cause| cause.to_string())?, MOST_BYTES)
    }

    pub fn to_setup(&self) -> Result<Vec<Value>, String> {
        json::parse(&self.open(MOST_BYTES)?)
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
    pub fn new(inputs: &Inputs, moment: &Moment, scored: bool) -> Result<Self, String> {
        Ok(Self {
            steps: inputs.iter().map(|run| run.0).sum(),
            scored,
            fingerprint: moment.fingerprint,
            inputs: Packed::new(&serde_json::to_vec(inputs).map_err(|cause| cause.to_string())?, MOST_INPUT_BYTES)?,
            moment: Packed::new(&layout().serialize(moment).map_err(|cause| cause.to_string())?, MOST_BYTES)?,
        })
    }

    pub fn inputs(&self) -> Result<Inputs, String> {
        json::parse(&self.inputs.open(MOST_INPUT_BYTES)?)
    }

    pub fn moment(&self) -> Result<Moment, String> {
        layout().deserialize(&self.moment.open(MOST_BYTES)?).map_err(|cause| cause.to_string())
    }
}

/// The bytes that a part of a replay takes in the file.
pub(super) fn size_of(part: &impl Serialize) -> usize {
    layout().serialized_size(part).map_or(MOST_BYTES, |size| size as usize)
}

/// The bytes around the [`Replay`]: the mark, the version and the checksum.
pub(super) const WRAPPING: usize = MARK.len() + 8;

/// Reads as much as the mark, and says whether it was there.
pub(super) fn is_marked(file: &mut File) -> bool {
    let mut mark = [0; MARK.len()];
    file.read_exact(&mut mark).is_ok() && mark == MARK
}

impl Replay {
    /// Reads a replay file. The error gives the reason, without the file's name.
    pub fn load(path: &Path) -> Result<Self, String> {
        let mut file = File::open(path).map_err(unreadable)?;
        if !is_marked(&mut file) {
            return Err("not a Carom replay".into());
        }
        if file.metadata().map_err(unreadable)?.len() > MOST_BYTES as u64 {
            return Err(too_large(MOST_BYTES));
        }
        let bytes = read_at_most(MARK.chain(file), MOST_BYTES)?;
        let cut_short = "damaged: it is cut short";
        let (checked, &checksum) = bytes.split_last_chunk().ok_or(cut_short)?;
        let (&version, body) = checked.get(MARK.len()..).and_then(<[u8]>::split_first_chunk).ok_or(cut_short)?;
        if crc32fast::hash(checked) != u32::from_le_bytes(checksum) {
            return Err("damaged: its checksum is wrong".into());
        }
        let version = u32::from_le_bytes(version);
        if version > VERSION {
            return Err(format!("made by a newer arcade: its format is {version}, and this one reads {VERSION}"));
        }
        let replay: Self = layout().deserialize(body).map_err(|cause| format!("damaged: {cause}"))?;
        let sound = |chapter: &Chapter| (1..=MOST_STEPS).contains(&chapter.steps);
        if replay.chapters.is_empty() || !replay.chapters.iter().all(sound) {
            return Err(format!("damaged: it must have a snapshot every 1 to {MOST_STEPS} steps"));
        }
        Ok(replay)
    }

    pub(super) fn save(&self, path: &Path) -> Result<(), String> {
        let mut bytes = [MARK, &VERSION.to_le_bytes()].concat();
        layout().serialize_into(&mut bytes, self).map_err(|cause| cause.to_string())?;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        files::write_atomically(path, &bytes).map_err(|cause| cause.to_string())
    }

    /// The command of the game that it holds.
    pub fn game(&self) -> &str {
        &self.game
    }
}
