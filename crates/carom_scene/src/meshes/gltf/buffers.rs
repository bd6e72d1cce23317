//! The bytes behind a glTF file's accessors.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf::accessor::util::{Item, ItemIter};
use gltf::json::{Accessor, Buffer, Index, Root};
use percent_encoding::percent_decode_str;

use super::{damaged, get};
use crate::meshes::Cause;
use crate::meshes::disk::{self, Disk};

/// Loads a buffer when it is first needed, so one that holds only images or animations may be missing.
pub struct Buffers<'a> {
    pub root: &'a Root,
    /// The binary chunk of a `.glb` file.
    chunk: Option<&'a [u8]>,
    folder: &'a Path,
    disk: &'a mut Disk,
    loaded: HashMap<usize, Cow<'a, [u8]>>,
}

impl<'a> Buffers<'a> {
    pub fn new(root: &'a Root, chunk: Option<&'a [u8]>, file: &'a Path, disk: &'a mut Disk) -> Self {
        Self { root, chunk, folder: file.parent().unwrap_or(file), disk, loaded: HashMap::new() }
    }

    /// Comes before [`items`](Self::items), which can then lend several buffers at once.
    pub fn load(&mut self, index: Index<Accessor>) -> Result<(), Cause> {
        let accessor = get(self.root, index, "accessor")?;
        let (Some(view), None) = (accessor.buffer_view, &accessor.sparse) else {
            return Err(format!("accessor {index} is sparse or has no buffer view, which Carom does not read"));
        };
        let buffer = get(self.root, view, "buffer view")?.buffer;
        if !self.loaded.contains_key(&buffer.value()) {
            let bytes = self.fetch(buffer)?;
            self.loaded.insert(buffer.value(), bytes);
        }
        Ok(())
    }

    fn fetch(&mut self, index: Index<Buffer>) -> Result<Cow<'a, [u8]>, Cause> {
        let Some(uri) = &get(self.root, index, "buffer")?.uri else {
            return self.chunk.map(Cow::from).ok_or_else(|| damaged(format!("buffer {index} has no data")));
        };
        let bytes = match uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
            Some((_, data)) => {
                BASE64_STANDARD.decode(data).map_err(|error| damaged(format!("buffer {index}: {error}")))
            }
            None => {
                let name = percent_decode_str(uri).decode_utf8_lossy();
                self.disk
                    .read(&disk::join(self.folder, &name))
                    .map_err(|cause| format!("its buffer \"{name}\" {cause}"))
            }
        };
        bytes.map(Cow::from)
    }

    pub fn items<T: Item>(&self, index: Index<Accessor>) -> Result<ItemIter<'_, T>, Cause> {
        let items = self.within_buffer(get(self.root, index, "accessor")?);
        items.ok_or_else(|| damaged(format!("accessor {index} does not fit in its buffer")))
    }

    fn within_buffer<T: Item>(&self, accessor: &Accessor) -> Option<ItemIter<'_, T>> {
        let view = self.root.get(accessor.buffer_view?)?;
        let bytes = self.loaded.get(&view.buffer.value())?;
        let bytes = slice(bytes, view.byte_offset.unwrap_or_default().0, view.byte_length.0)?;
        let stride = view.byte_stride.map_or(0, |stride| stride.0).max(size_of::<T>());
        let length = match accessor.count.0.checked_sub(1) {
            Some(last) => last.checked_mul(stride as u64)?.checked_add(size_of::<T>() as u64)?,
            None => 0,
        };
        Some(ItemIter::new(slice(bytes, accessor.byte_offset.unwrap_or_default().0, length)?, stride))
    }
}

fn slice(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(length).ok()?)
}
