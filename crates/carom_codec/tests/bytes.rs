//! The bytes are those that the crate's documentation lists.

use std::sync::Arc;

use carom_codec::{Format, Reader, Stored, Writer};

struct Narrow;

impl Format for Narrow {
    type Length = u32;
    const SHARES_LISTS: bool = true;
}

struct Wide;

impl Format for Wide {
    type Length = u64;
    const CANONICAL_NAN: bool = true;
}

fn file(value: &impl Stored<Narrow>) -> Vec<u8> {
    let mut out = Writer::new(b"m");
    out.put(value);
    out.finish()
}

fn read<T: Stored<Narrow>>(values: &[u8]) -> Option<T> {
    Reader::new(&[b"m", values, &[0; 4]].concat(), b"m")?.get().ok()
}

#[test]
fn a_file_is_its_mark_its_values_and_a_checksum() {
    let bytes = file(&(vec![Some(true), None], [1.0_f32]));
    let (checked, checksum) = bytes.split_last_chunk().unwrap();
    assert_eq!(checked, b"m\x02\0\0\0\x01\x01\0\0\0\x80\x3f");
    assert_eq!(u32::from_le_bytes(*checksum), crc32fast::hash(checked));

    let mut input = Reader::<Narrow>::new(&bytes, b"m").unwrap();
    assert_eq!(input.get(), Ok((vec![Some(true), None], [1.0_f32])));
    assert!(input.is_intact() && input.is_finished());
    assert!(!Reader::<Narrow>::new(&bytes[..bytes.len() - 1], b"m").unwrap().is_intact());
    assert!(Reader::<Narrow>::new(&bytes, b"n").is_none());
}

#[test]
fn a_shared_list_is_stored_once_and_read_back_shared() {
    let list = Arc::<[u8]>::from([7]);
    let bytes = file(&[list.clone(), list]);
    let values = &bytes[1..bytes.len() - 4];
    assert_eq!(values, [0, 0, 0, 0, 1, 0, 0, 0, 7, 1, 0, 0, 0]);
    let [first, second] = read::<[Arc<[u8]>; 2]>(values).unwrap();
    assert!(*first == [7] && Arc::ptr_eq(&first, &second));
}

#[test]
fn bytes_that_are_no_value_are_refused() {
    assert_eq!(read::<bool>(&[2]), None);
    assert_eq!(read::<u32>(&[1, 2, 3]), None);
    assert_eq!(read::<Vec<u8>>(&[0xff, 0xff, 0xff, 0xff, 1]), None);
    assert_eq!(read::<Arc<[u8]>>(&[1, 0, 0, 0]), None, "nothing has been shared yet");
}

#[test]
fn a_format_chooses_its_lengths_its_sharing_and_its_nans() {
    let (list, odd_nan) = (Arc::<[u8]>::from([7]), f32::from_bits(0xffc0_0001));
    let mut out = Writer::<Wide>::new(b"");
    out.put(&[list.clone(), list]).put(&odd_nan);
    let once = [1, 0, 0, 0, 0, 0, 0, 0, 7];
    assert!(out.finish().starts_with(&[&once[..], &once, &[0, 0, 0xc0, 0x7f]].concat()));
    assert_eq!(file(&odd_nan)[1..5], odd_nan.to_le_bytes());
}
