//! The bytes are those that the crate's documentation lists.

use std::sync::Arc;

use carom_codec::{Reader, Stored, Writer};

fn file(value: &impl Stored<()>) -> Vec<u8> {
    let mut out = Writer::new(b"m");
    out.put(value);
    out.finish()
}

fn read<T: Stored<()>>(values: &[u8]) -> Option<T> {
    Reader::new(&[b"m", values, &[0; 4]].concat(), b"m")?.get()
}

#[test]
fn a_file_is_its_mark_its_values_and_a_checksum() {
    let bytes = file(&(vec![Some(true), None], [1.0_f32]));
    let (checked, checksum) = bytes.split_last_chunk().unwrap();
    assert_eq!(checked, b"m\x02\0\0\0\x01\x01\0\0\0\x80\x3f");
    assert_eq!(u32::from_le_bytes(*checksum), crc32fast::hash(checked));

    let mut input = Reader::<()>::new(&bytes, b"m").unwrap();
    assert_eq!(input.get(), Some((vec![Some(true), None], [1.0_f32])));
    assert!(input.is_intact() && input.is_finished());
    assert!(!Reader::<()>::new(&bytes[..bytes.len() - 1], b"m").unwrap().is_intact());
    assert!(Reader::<()>::new(&bytes, b"n").is_none());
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
