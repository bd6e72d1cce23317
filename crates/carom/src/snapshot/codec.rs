//! Values as bytes that are the same on every platform.

use std::sync::Arc;

use crate::base::{BodyId, ColliderId, JointId};
use crate::math::{Array, Dim, Floats, Inertia, Placement, Real, Rotation, Spin, Twist, Vector};

/// A value, or what is wrong with its bytes.
pub type Read<T> = Result<T, String>;

pub const CUT: &str = "it ends too soon";

pub fn require(holds: bool, what: &str) -> Read<()> {
    if holds { Ok(()) } else { Err(format!("{what} is not valid")) }
}

pub trait Stored: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn get(input: &mut Reader<'_>) -> Read<Self>;
}

pub struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    pub fn get<T: Stored>(&mut self) -> Read<T> {
        T::get(self)
    }

    /// Memory is claimed only for items that are really there, whatever the length says.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        (0..self.get::<u64>()?).map(|_| item(self)).collect()
    }

    fn array<T: Stored + Copy, A: Array<T>>(&mut self) -> Read<A> {
        let first = self.get()?;
        let mut array = A::build(|_| first);
        array.as_mut()[1..].iter_mut().try_for_each(|item| self.get().map(|read| *item = read))?;
        Ok(array)
    }

    /// One of the user's vectors.
    pub fn floats<F: Floats>(&mut self) -> Read<F> {
        let floats = (0..F::FLOATS).map(|_| self.get()).collect::<Read<smallvec::SmallVec<[f32; 4]>>>()?;
        Ok(F::from_floats(|index| floats[index]))
    }
}

pub fn put_floats<F: Floats>(value: &F, out: &mut Vec<u8>) {
    (0..F::FLOATS).for_each(|index| value.float(index).put(out));
}

pub fn put_each<T>(items: &[T], out: &mut Vec<u8>, put: impl Fn(&T, &mut Vec<u8>)) {
    items.len().put(out);
    items.iter().for_each(|item| put(item, out));
}

pub fn put_list<T: Stored>(items: &[T], out: &mut Vec<u8>) {
    put_each(items, out, T::put);
}

macro_rules! numbers {
    ($($type:ty: $canonical:expr),*) => {$(
        impl Stored for $type {
            fn put(&self, out: &mut Vec<u8>) {
                let canonical: fn(Self) -> Self = $canonical;
                out.extend(canonical(*self).to_le_bytes());
            }
            fn get(input: &mut Reader<'_>) -> Read<Self> {
                let (bytes, rest) = input.0.split_first_chunk().ok_or(CUT)?;
                input.0 = rest;
                Ok(Self::from_le_bytes(*bytes))
            }
        }
    )*};
}
numbers!(u8: |same| same, u16: |same| same, u32: |same| same, u64: |same| same);
// Platforms differ in the bits of a NaN.
numbers!(
    f32: |float| if float.is_nan() { f32::from_bits(0x7fc0 << 16) } else { float },
    f64: |float| if float.is_nan() { f64::from_bits(0x7ff8 << 48) } else { float }
);

/// Stores a type as another one.
macro_rules! stored_as {
    ([$($generics:tt)*] $type:ty, $stored:ty, $into:expr, $from:expr) => {
        impl<$($generics)*> $crate::snapshot::codec::Stored for $type {
            fn put(&self, out: &mut Vec<u8>) {
                let into: fn(&Self) -> $stored = $into;
                into(self).put(out);
            }
            fn get(input: &mut Reader<'_>) -> Read<Self> {
                let from: fn($stored) -> Option<Self> = $from;
                from(input.get()?).ok_or_else(|| format!("a {} is not valid", stringify!($type)))
            }
        }
    };
}

/// Stores an enum as its place in the given list, which may only grow at its end.
macro_rules! stored_enum {
    ($type:ident: $($variant:ident)*) => {
        stored_as!(
            [] $type,
            u8,
            |value| match value {
                $($type::$variant)|* => [$($type::$variant),*].iter().take_while(|other| *other != value).count() as u8,
            },
            |place| [$($type::$variant),*].get(usize::from(place)).copied()
        );
    };
}

/// Stores all of a struct's fields, in the given order.
macro_rules! stored_struct {
    ([$($generics:tt)*] $type:ty: $($field:ident)*) => {
        impl<$($generics)*> $crate::snapshot::codec::Stored for $type {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)*
            }
            fn get(input: &mut Reader<'_>) -> Read<Self> {
                Ok(Self { $($field: input.get()?),* })
            }
        }
    };
}

/// Makes two functions, which write some of a struct's fields and read them into an existing one.
macro_rules! stored_fields {
    ($put:ident, $get:ident, $type:ty: $($($field:ident).+),* $(,)?) => {
        fn $put<D: Dim>(item: &$type, out: &mut Vec<u8>) {
            $(item$(.$field)+.put(out);)*
        }

        fn $get<D: Dim>(item: &mut $type, input: &mut Reader<'_>) -> Read<()> {
            $(item$(.$field)+ = input.get()?;)*
            Ok(())
        }
    };
}
pub(super) use {stored_as, stored_enum, stored_fields, stored_struct};

stored_as!([] bool, u8, |&flag| flag.into(), |byte| (byte < 2).then_some(byte == 1));
stored_as!([] usize, u64, |&count| count as u64, |count| count.try_into().ok());
stored_as!([] BodyId, u64, |id| id.to_bits(), |bits| Some(Self::from_bits(bits)));
stored_as!([] ColliderId, u64, |id| id.to_bits(), |bits| Some(Self::from_bits(bits)));
stored_as!([] JointId, u64, |id| id.to_bits(), |bits| Some(Self::from_bits(bits)));
stored_struct!([D: Dim] Twist<D>: linear angular);
stored_struct!([D: Dim] Placement<D>: position rotation);

/// Stores a type as the numbers in one of its dimension's arrays.
macro_rules! stored_array {
    ($($type:ty: $array:ident, $part:expr, $from:expr;)*) => {$(
        impl<D: Dim, T: Real + Stored> Stored for $type {
            fn put(&self, out: &mut Vec<u8>) {
                let part: fn(&Self, usize) -> T = $part;
                (0..<D::$array<T>>::LEN).for_each(|index| part(self, index).put(out));
            }
            fn get(input: &mut Reader<'_>) -> Read<Self> {
                let from: fn(D::$array<T>) -> Self = $from;
                input.array().map(from)
            }
        }
    )*};
}
stored_array! {
    Vector<D, T>: Linear, |vector, index| vector[index], |parts| Self::build(|index| parts[index]);
    Spin<D, T>: Turning, |spin, index| spin[index], |parts| Self::build(|index| parts[index]);
    Inertia<D, T>: Symmetric, |inertia, index| inertia.0[index], Self;
    Rotation<D, T>: Versor, |rotation, index| rotation.0[index], Self;
}

impl<T: Stored, const N: usize> Stored for [T; N] {
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.put(out));
    }
    fn get(input: &mut Reader<'_>) -> Read<Self> {
        let items = (0..N).map(|_| input.get()).collect::<Read<Vec<T>>>()?;
        items.try_into().map_err(|_| CUT.into())
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }
    fn get(input: &mut Reader<'_>) -> Read<Self> {
        Ok((input.get()?, input.get()?))
    }
}

impl<T: Stored> Stored for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }
    fn get(input: &mut Reader<'_>) -> Read<Self> {
        input.get::<bool>()?.then(|| input.get()).transpose()
    }
}

impl<T: Stored> Stored for Arc<T> {
    fn put(&self, out: &mut Vec<u8>) {
        T::put(self, out);
    }
    fn get(input: &mut Reader<'_>) -> Read<Self> {
        input.get().map(Self::new)
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $type:ty;)*) => {$(
        impl<$($generics)*> Stored for $type {
            fn put(&self, out: &mut Vec<u8>) {
                put_list(self, out);
            }
            fn get(input: &mut Reader<'_>) -> Read<Self> {
                input.list(Reader::get).map(Into::into)
            }
        }
    )*};
}
lists! {
    [T: Stored] Vec<T>;
    [T: Stored] Arc<[T]>;
    [] smallvec::SmallVec<[u32; 2]>;
}
