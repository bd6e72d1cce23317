//! How the standard library's types are stored, in every format.

use std::sync::Arc;

use crate::{CUT, Format, Read, Reader, Stored, Writer, invalid, require};

macro_rules! stored_numbers {
    ($($type:ty $(: $nan:expr)?),*) => {$(
        impl<F: Format> Stored<F> for $type {
            fn write(&self, out: &mut Writer<F>) {
                $(if F::CANONICAL_NAN && self.is_nan() {
                    return out.bytes.extend($nan.to_le_bytes());
                })?
                out.bytes.extend(self.to_le_bytes());
            }

            fn read(input: &mut Reader<F>) -> Read<Self> {
                let (bytes, rest) = input.unread.split_first_chunk().ok_or(CUT)?;
                input.unread = rest;
                Ok(Self::from_le_bytes(*bytes))
            }
        }
    )*};
}
stored_numbers!(u8, u16, u32, u64, f32: 0x7fc0_0000_u32, f64: 0x7ff8_0000_0000_0000_u64);

impl<F: Format> Stored<F> for bool {
    fn write(&self, out: &mut Writer<F>) {
        out.put(&u8::from(*self));
    }

    fn read(input: &mut Reader<F>) -> Read<Self> {
        let byte: u8 = input.get()?;
        require(byte < 2, "a bool").map(|()| byte == 1)
    }
}

impl<F: Format> Stored<F> for usize {
    fn write(&self, out: &mut Writer<F>) {
        match F::Length::try_from(*self) {
            Ok(length) => length.write(out),
            // Only a component that the engine refuses holds such a count. It is stored as the largest one.
            Err(_) => out.bytes.extend(std::iter::repeat_n(u8::MAX, size_of::<F::Length>())),
        }
    }

    fn read(input: &mut Reader<F>) -> Read<Self> {
        input.get::<F::Length>()?.try_into().map_err(|_| invalid("a count"))
    }
}

impl<F: Format, A: Stored<F>, B: Stored<F>> Stored<F> for (A, B) {
    fn write(&self, out: &mut Writer<F>) {
        out.put(&self.0).put(&self.1);
    }

    fn read(input: &mut Reader<F>) -> Read<Self> {
        Ok((input.get()?, input.get()?))
    }
}

impl<F: Format, T: Stored<F>, const N: usize> Stored<F> for [T; N] {
    fn write(&self, out: &mut Writer<F>) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut Reader<F>) -> Read<Self> {
        let items = [(); N].map(|()| input.get());
        match items.iter().find_map(|item| item.as_ref().err()) {
            Some(error) => Err(error.clone()),
            None => Ok(items.map(Result::unwrap)),
        }
    }
}

impl<F: Format, T: Stored<F>> Stored<F> for Option<T> {
    fn write(&self, out: &mut Writer<F>) {
        out.put(&self.is_some());
        self.iter().for_each(|value| value.write(out));
    }

    fn read(input: &mut Reader<F>) -> Read<Self> {
        if input.get()? { input.get().map(Some) } else { Ok(None) }
    }
}

impl<F: Format, T: Stored<F>> Stored<F> for Vec<T> {
    fn write(&self, out: &mut Writer<F>) {
        out.list(self);
    }

    fn read(input: &mut Reader<F>) -> Read<Self> {
        input.list(usize::MAX)
    }
}

impl<F: Format, T: Stored<F> + 'static> Stored<F> for Arc<[T]> {
    fn write(&self, out: &mut Writer<F>) {
        if F::SHARES_LISTS { out.shared(self, |out| out.list(self)) } else { out.list(self) }
    }

    fn read(input: &mut Reader<F>) -> Read<Self> {
        let list = |input: &mut Reader<F>| input.get::<Vec<T>>().map(Arc::from);
        if F::SHARES_LISTS { input.shared(list) } else { list(input) }
    }
}

impl<F: Format, T: Stored<F>> Stored<F> for Arc<T> {
    fn write(&self, out: &mut Writer<F>) {
        T::write(self, out);
    }

    fn read(input: &mut Reader<F>) -> Read<Self> {
        input.get().map(Self::new)
    }
}
