//! Values as little-endian bytes, the same on every platform.

use bevy::{platform::collections::HashMap, prelude::*};
use std::{any::Any, sync::Arc};

/// A value that a snapshot stores. Reading gives `None` if the bytes are not one.
pub trait Stored: Sized {
    #[doc(hidden)]
    fn write(&self, out: &mut Writer);
    #[doc(hidden)]
    fn read(input: &mut Reader) -> Option<Self>;
}

#[derive(Default)]
pub struct Writer {
    pub(super) bytes: Vec<u8>,
    /// Numbers from 1, by address.
    shared: HashMap<usize, usize>,
}

impl Writer {
    pub(super) fn put<T: Stored>(&mut self, value: &T) -> &mut Self {
        value.write(self);
        self
    }

    pub(super) fn list<T: Stored>(&mut self, items: &[T]) {
        self.put(&items.len());
        items.iter().for_each(|item| item.write(self));
    }

    /// Writes a value whose copies share `data` once, so that a mesh used a hundred times is stored once.
    pub(super) fn shared<T>(&mut self, data: &[T], write: impl FnOnce(&mut Self)) {
        let earlier = self.shared.get(&data.as_ptr().addr()).copied();
        self.put(&earlier.unwrap_or(0));
        if earlier.is_none() {
            write(self);
            self.shared.insert(data.as_ptr().addr(), self.shared.len() + 1);
        }
    }
}

pub struct Reader<'a> {
    pub(super) bytes: &'a [u8],
    shared: Vec<Box<dyn Any>>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, shared: Vec::new() }
    }

    pub(super) fn get<T: Stored>(&mut self) -> Option<T> {
        T::read(self)
    }

    pub(super) fn list<T: Stored>(&mut self, most: usize) -> Option<Vec<T>> {
        let length = self.get().filter(|&length: &usize| length <= most.min(self.bytes.len()))?;
        (0..length).map(|_| self.get()).collect()
    }

    pub(super) fn shared<T: Clone + 'static>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if let Some(earlier) = self.get::<usize>()?.checked_sub(1) {
            return self.shared.get(earlier)?.downcast_ref().cloned();
        }
        read(self).inspect(|value| self.shared.push(Box::new(value.clone())))
    }
}

/// Stores each type as another.
macro_rules! stored_as {
    ($($type:ty: $plain:ty = $into:expr, $from:expr;)*) => {$(
        impl Stored for $type {
            fn write(&self, out: &mut Writer) {
                let plain: fn(Self) -> $plain = $into;
                out.put(&plain(*self));
            }

            fn read(input: &mut Reader) -> Option<Self> {
                input.get::<$plain>().and_then($from)
            }
        }
    )*};
}
pub(super) use stored_as;

macro_rules! stored_numbers {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            fn write(&self, out: &mut Writer) {
                out.bytes.extend(self.to_le_bytes());
            }

            fn read(input: &mut Reader) -> Option<Self> {
                let (bytes, rest) = input.bytes.split_first_chunk()?;
                input.bytes = rest;
                Some(Self::from_le_bytes(*bytes))
            }
        }
    )*};
}
stored_numbers!(u8, u32, u64, f32);

stored_as! {
    bool: u8 = u8::from, |byte| (byte < 2).then_some(byte == 1);
    // No count that the engine accepts is larger.
    usize: u32 = |count| count.try_into().unwrap_or(u32::MAX), |count| count.try_into().ok();
    (f32, f32): [f32; 2] = Into::into, |pair| Some(pair.into());
    Vec2: [f32; 2] = Into::into, |floats| Some(floats.into());
    Vec3: [f32; 3] = Into::into, |floats| Some(floats.into());
    Quat: [f32; 4] = Into::into, |floats| Some(Quat::from_array(floats));
    Mat3: [f32; 9] = |matrix| matrix.to_cols_array(), |floats| Some(Mat3::from_cols_array(&floats));
}

impl<T: Stored, const N: usize> Stored for [T; N] {
    fn write(&self, out: &mut Writer) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut Reader) -> Option<Self> {
        let items = [(); N].map(|()| input.get());
        items.iter().all(Option::is_some).then(|| items.map(Option::unwrap))
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, out: &mut Writer) {
        out.put(&self.is_some());
        self.iter().for_each(|value| value.write(out));
    }

    fn read(input: &mut Reader) -> Option<Self> {
        if input.get()? { input.get().map(Some) } else { Some(None) }
    }
}

impl<T: Stored> Stored for Box<T> {
    fn write(&self, out: &mut Writer) {
        T::write(self, out);
    }

    fn read(input: &mut Reader) -> Option<Self> {
        input.get().map(Box::new)
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, out: &mut Writer) {
        out.list(self);
    }

    fn read(input: &mut Reader) -> Option<Self> {
        input.list(usize::MAX)
    }
}

impl<T: Stored + 'static> Stored for Arc<[T]> {
    fn write(&self, out: &mut Writer) {
        out.shared(self, |out| out.list(self));
    }

    fn read(input: &mut Reader) -> Option<Self> {
        input.shared(|input| input.get::<Vec<T>>().map(Arc::from))
    }
}
