//! How the standard library's types are stored, in every format.

use std::sync::Arc;

use crate::{Reader, Stored, Writer};

macro_rules! stored_numbers {
    ($($type:ty),*) => {$(
        impl<F> Stored<F> for $type {
            fn write(&self, out: &mut Writer<F>) {
                out.bytes.extend(self.to_le_bytes());
            }

            fn read(input: &mut Reader<F>) -> Option<Self> {
                let (bytes, rest) = input.unread.split_first_chunk()?;
                input.unread = rest;
                Some(Self::from_le_bytes(*bytes))
            }
        }
    )*};
}
stored_numbers!(u8, u32, u64, f32);

impl<F> Stored<F> for bool {
    fn write(&self, out: &mut Writer<F>) {
        out.put(&u8::from(*self));
    }

    fn read(input: &mut Reader<F>) -> Option<Self> {
        input.get::<u8>().filter(|&byte| byte < 2).map(|byte| byte == 1)
    }
}

impl<F> Stored<F> for usize {
    fn write(&self, out: &mut Writer<F>) {
        // The engine accepts no larger count.
        out.put(&u32::try_from(*self).unwrap_or(u32::MAX));
    }

    fn read(input: &mut Reader<F>) -> Option<Self> {
        input.get::<u32>()?.try_into().ok()
    }
}

impl<F, A: Stored<F>, B: Stored<F>> Stored<F> for (A, B) {
    fn write(&self, out: &mut Writer<F>) {
        out.put(&self.0).put(&self.1);
    }

    fn read(input: &mut Reader<F>) -> Option<Self> {
        Some((input.get()?, input.get()?))
    }
}

impl<F, T: Stored<F>, const N: usize> Stored<F> for [T; N] {
    fn write(&self, out: &mut Writer<F>) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut Reader<F>) -> Option<Self> {
        let items = [(); N].map(|()| input.get());
        items.iter().all(Option::is_some).then(|| items.map(Option::unwrap))
    }
}

impl<F, T: Stored<F>> Stored<F> for Option<T> {
    fn write(&self, out: &mut Writer<F>) {
        out.put(&self.is_some());
        self.iter().for_each(|value| value.write(out));
    }

    fn read(input: &mut Reader<F>) -> Option<Self> {
        if input.get()? { input.get().map(Some) } else { Some(None) }
    }
}

impl<F, T: Stored<F>> Stored<F> for Vec<T> {
    fn write(&self, out: &mut Writer<F>) {
        out.list(self);
    }

    fn read(input: &mut Reader<F>) -> Option<Self> {
        input.list(usize::MAX)
    }
}

impl<F, T: Stored<F> + 'static> Stored<F> for Arc<[T]> {
    fn write(&self, out: &mut Writer<F>) {
        out.shared(self, |out| out.list(self));
    }

    fn read(input: &mut Reader<F>) -> Option<Self> {
        input.shared(|input| input.get::<Vec<T>>().map(Arc::from))
    }
}
