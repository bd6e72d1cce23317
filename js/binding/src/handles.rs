//! Handles as plain numbers, so that `===`, `Map`, JSON and `postMessage` all work on them.
//!
//! From the low end, a number has 23 bits of index, 3 of kind and 27 of generation: 53 in all, which a
//! double holds exactly. The module's memory is full long before the indices run out.
//! `../src/common/handles.ts` has the same layout, and checks the kind.

use crate::engine::*;

const INDEX_BITS: u32 = 23;
const KIND_BITS: u32 = 3;

fn to_number(bits: u64, kind: u64) -> u64 {
    ((bits >> 32) << KIND_BITS | kind) << INDEX_BITS | u64::from(bits as u32)
}

fn to_bits(number: u64) -> u64 {
    (number >> (INDEX_BITS + KIND_BITS)) << 32 | number & ((1 << INDEX_BITS) - 1)
}

macro_rules! handles {
    ($($type:ident = $kind:literal),*) => {$(
        read_as! { $type => |number: u64| $type::from_bits(to_bits(number)); }
        write_as! { $type => |id| [to_number(id.to_bits(), $kind)]; }
    )*};
}
handles!(BodyId = 1, ColliderId = 2, JointId = 3);
