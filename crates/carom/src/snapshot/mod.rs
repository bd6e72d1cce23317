//! A world as bytes.
//!
//! ```text
//! "CAROMSNP"  format: u32  simulation: u32  dimensions: u8  lasting part  memory  CRC-32 of all that
//! ```
//!
//! Numbers are little-endian, and a list is its length as a `u64` and then its items. The lasting
//! part is what a user could read back, and its layout changes only with the format. The memory is
//! the step's own, and is read only by the simulation version that wrote it.

mod codec;
mod controls;
mod joints;
mod lasting;
mod memory;
mod shapes;

use codec::{Reader, Writer};

use crate::math::Dim;
use crate::world::State;

/// Rises whenever a correction to the engine changes its results. Two programs stay in step, or a
/// replay with its recording, only if theirs are equal.
pub const SIMULATION_VERSION: u32 = 4;

const MAGIC: &[u8; 8] = b"CAROMSNP";
const FORMAT_VERSION: u32 = 3;

/// About a million bodies.
pub const MOST_BYTES: usize = 1 << 30;

pub fn write<D: Dim>(state: &State<D>) -> Vec<u8> {
    let mut out = Writer::new(MAGIC);
    out.put(&[FORMAT_VERSION, SIMULATION_VERSION]).put(&(D::AXES as u8));
    lasting::put(state, &mut out);
    memory::put(state, &mut out);
    out.finish()
}

pub fn read<D: Dim>(bytes: &[u8]) -> Result<State<D>, String> {
    if bytes.len() > MOST_BYTES {
        return Err(format!("is larger than the limit of {} bytes", MOST_BYTES));
    }
    let Some(mut input) = Reader::new(bytes, MAGIC) else {
        return Err(if bytes.is_empty() { "is empty" } else { "is not one of Carom's" }.into());
    };
    let damaged = |cause: String| format!("is damaged: {cause}");
    let [format, simulation] = input.get::<[u32; 2]>().map_err(damaged)?;
    // A later format may keep its checksum otherwise.
    if format > FORMAT_VERSION {
        return Err(format!(
            "is from a newer Carom: its format is {format}, and this one reads up to {FORMAT_VERSION}"
        ));
    }
    if !input.is_intact() {
        return Err(damaged("it has been cut short or altered, for its checksum is wrong".into()));
    }
    let dimensions = input.get::<u8>().map_err(damaged)?;
    if usize::from(dimensions) != D::AXES {
        return Err(format!("is of a {dimensions}D world, not a {}D one", D::AXES));
    }
    let mut state = lasting::get(&mut input, format).map_err(damaged)?;
    if simulation == SIMULATION_VERSION {
        memory::get(&mut state, &mut input).map_err(damaged)?;
    } else {
        memory::begin_afresh(&mut state);
    }
    Ok(state)
}
