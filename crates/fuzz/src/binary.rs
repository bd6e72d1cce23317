//! Damage to little-endian data. Its floats and counts are found by their look, so any layout will do.

use crate::{Rng, pick, repeat};

const FLOATS: [f64; 14] =
    [0.0, -0.0, 1.0, -1.0, 1e-9, 1e-42, 1e-300, 1e6, 1e12, -1e15, 3e38, 1e300, f64::INFINITY, f64::NAN];
const COUNTS: [u64; 9] = [0, 1, 2, 3, 255, 1 << 16, i32::MAX as u64, u32::MAX as u64, u64::MAX];

/// Changes the bytes in a place or a few, mostly by giving one number another value.
pub fn mutate_bytes(random: &mut Rng, bytes: &mut Vec<u8>) {
    repeat(random, |random| {
        if bytes.is_empty() {
            return;
        }
        let from = random.usize(..bytes.len());
        // The last byte of a float of everyday size has its sign and most of its exponent.
        let float_end = (from..bytes.len()).find(|&at| matches!(bytes[at] & 0x7f, 0x3d..=0x42)).unwrap_or(from) + 1;
        let count = (from..bytes.len()).find(|&at| matches!(bytes[at..], [1..=255, 0, 0, 0, ..])).unwrap_or(from);
        let (float, other) = (*pick(random, &FLOATS), random.usize(..bytes.len()));
        let (at, new) = match random.u8(..16) {
            0..4 => (float_end.saturating_sub(8), float.to_le_bytes().into()),
            4..6 => (float_end.saturating_sub(4), (float as f32).to_le_bytes().into()),
            6 => (float_end - 1, vec![bytes[float_end - 1] ^ 1 << random.u8(..8)]),
            7 => (from, float.to_le_bytes().into()),
            8 | 9 => (count, pick(random, &COUNTS).to_le_bytes()[..*pick(random, &[4, 8])].into()),
            10 | 11 => (count, vec![bytes[count].wrapping_add_signed(random.i8(-2..=2))]),
            12 | 13 => (from, vec![random.u8(..5)]),
            14 => (from, bytes[other..].iter().copied().take(random.usize(1..64)).collect()),
            _ if random.bool() => return bytes.truncate(from),
            _ => return drop(bytes.drain(from..bytes.len().min(from + random.usize(1..16)))),
        };
        bytes[at..].iter_mut().zip(new).for_each(|(old, new)| *old = new);
    });
}

/// Makes the last four bytes the CRC-32 of the others, as they are in all of Carom's binary files.
pub fn repair_checksum(bytes: &mut [u8]) {
    if let Some((checked, checksum)) = bytes.split_last_chunk_mut() {
        *checksum = crc32fast::hash(checked).to_le_bytes();
    }
}
