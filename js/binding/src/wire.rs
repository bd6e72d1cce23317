//! Values as rows of numbers. `../src/common/wire.ts` is the other end.
//!
//! A list is its length and then its items, and an option is a list of at most one.

use std::sync::Arc;

use crate::engine::*;
use crate::error::{Result, refuse};

pub struct Reader<'a>(std::slice::Iter<'a, f64>);

impl<'a> Reader<'a> {
    pub fn new(numbers: &'a [f64]) -> Self {
        Self(numbers.iter())
    }

    pub fn read<T: Read>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// The entry of `choices` whose index comes next.
    pub fn choose<T: Copy>(&mut self, choices: &[T]) -> Result<T> {
        let index: usize = self.read()?;
        choices.get(index).map_or_else(|| refuse(MISMATCH), |&choice| Ok(choice))
    }

    /// Applies a list of a builder's options.
    pub fn options<T>(&mut self, start: T, apply: fn(T, &mut Self) -> Result<T>) -> Result<T> {
        (0..self.read::<usize>()?).try_fold(start, |built, _| apply(built, self))
    }
}

const MISMATCH: &str = "the package's script and its WebAssembly module do not agree on a call";

pub trait Read: Sized {
    fn read(input: &mut Reader) -> Result<Self>;
}

pub trait Write {
    fn write(&self, out: &mut Vec<f64>);
}

/// What a call returns.
pub struct Reply(pub Vec<f64>);

impl<T: Write> From<T> for Reply {
    fn from(value: T) -> Self {
        let mut out = Vec::new();
        value.write(&mut out);
        Self(out)
    }
}

/// A table of calls. It exports an enum of their names to TypeScript, and makes `run`, which reads
/// one call with its arguments and carries it out.
macro_rules! calls {
    ($(#[$doc:meta])* $name:ident($($context:ident: $context_type:ty),*) -> $result:ty {
        $($call:ident$(($($argument:ident: $type:ty),*))? => $body:expr,)*
    }) => {
        $(#[$doc])*
        #[wasm_bindgen::prelude::wasm_bindgen]
        #[derive(Clone, Copy)]
        #[allow(clippy::enum_variant_names, reason = "they are named as the engine's methods are")]
        pub enum $name {
            $($call),*
        }

        impl $name {
            #[allow(clippy::useless_conversion, clippy::unit_arg, reason = "one pattern serves every table")]
            pub fn run($($context: $context_type,)* input: &mut $crate::wire::Reader) -> $crate::error::Result<$result> {
                Ok(match input.choose(&[$(Self::$call),*])? {
                    $(Self::$call => {
                        $($(let $argument: $type = input.read()?;)*)?
                        <$result>::from($body)
                    })*
                })
            }
        }
    };
}

/// Sends a value as the expressions listed, in order.
macro_rules! write_as {
    ($($type:ty => |$value:ident| [$($part:expr),* $(,)?];)*) => {$(
        impl $crate::wire::Write for $type {
            fn write(&self, out: &mut Vec<f64>) {
                let $value = self;
                $($crate::wire::Write::write(&$part, out);)*
            }
        }
    )*};
}

/// Receives a value as the arguments listed, in order.
macro_rules! read_as {
    ($($type:ty => |$($part:ident: $part_type:ty),*| $value:expr;)*) => {$(
        impl $crate::wire::Read for $type {
            fn read(input: &mut $crate::wire::Reader) -> $crate::error::Result<Self> {
                $(let $part: $part_type = input.read()?;)*
                Ok($value)
            }
        }
    )*};
}

/// Sends and receives an enum as its place in a list, which TypeScript has as strings in the same order.
macro_rules! choices {
    ($type:ident: $($variant:ident)*) => {
        impl $crate::wire::Read for $type {
            fn read(input: &mut $crate::wire::Reader) -> $crate::error::Result<Self> {
                input.choose(&[$(Self::$variant),*])
            }
        }

        impl $crate::wire::Write for $type {
            fn write(&self, out: &mut Vec<f64>) {
                let index = [$(Self::$variant),*].iter().position(|choice| choice == self);
                out.push(index.map_or(f64::NAN, |index| index as f64));
            }
        }
    };
}

impl Read for f64 {
    fn read(input: &mut Reader) -> Result<Self> {
        input.0.next().map_or_else(|| refuse(MISMATCH), |&number| Ok(number))
    }
}

impl Write for f64 {
    fn write(&self, out: &mut Vec<f64>) {
        out.push(*self);
    }
}

// TypeScript has checked that whole numbers are whole and in range.
macro_rules! numbers {
    ($($type:ty)*) => {$(
        read_as! { $type => |number: f64| number as $type; }
        write_as! { $type => |number| [*number as f64]; }
    )*};
}
numbers!(f32 u8 u32 u64 usize);

/// All 64 bits of a number, which TypeScript has as a `bigint`.
pub struct Bits(pub u64);

read_as! {
    bool => |number: f64| number != 0.0;
    Bits => |high: u32, low: u32| Bits(u64::from(high) << 32 | u64::from(low));
    Pose => |position: crate::Vector, rotation: crate::Rotation| Pose::new(position, rotation);
}

write_as! {
    bool => |value| [u8::from(*value)];
    Bits => |bits| [(bits.0 >> 32) as u32, bits.0 as u32];
    Pose => |pose| [pose.position, pose.rotation];
}

#[cfg(feature = "2d")]
read_as! { Vec2 => |parts: [f32; 2]| Vec2::from_array(parts); }
#[cfg(feature = "2d")]
write_as! { Vec2 => |vector| [vector.to_array()]; }

#[cfg(not(feature = "2d"))]
read_as! {
    Vec3 => |parts: [f32; 3]| Vec3::from_array(parts);
    Quat => |parts: [f32; 4]| Quat::from_array(parts);
    Mat3 => |parts: [f32; 9]| Mat3::from_cols_array(&parts);
}
#[cfg(not(feature = "2d"))]
write_as! {
    Vec3 => |vector| [vector.to_array()];
    Quat => |rotation| [rotation.to_array()];
    Mat3 => |matrix| [matrix.to_cols_array()];
}

impl<T: Read + Copy + Default, const N: usize> Read for [T; N] {
    fn read(input: &mut Reader) -> Result<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = input.read()?;
        }
        Ok(items)
    }
}

impl<T: Write, const N: usize> Write for [T; N] {
    fn write(&self, out: &mut Vec<f64>) {
        self.iter().for_each(|item| item.write(out));
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(input: &mut Reader) -> Result<Self> {
        let mut items = Vec::new();
        for _ in 0..input.read::<usize>()? {
            items.push(input.read()?);
        }
        Ok(items)
    }
}

impl<T: Read> Read for Arc<[T]> {
    fn read(input: &mut Reader) -> Result<Self> {
        Ok(input.read::<Vec<T>>()?.into())
    }
}

impl<T: Write> Write for [T] {
    fn write(&self, out: &mut Vec<f64>) {
        self.len().write(out);
        self.iter().for_each(|item| item.write(out));
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(&self, out: &mut Vec<f64>) {
        self.as_slice().write(out);
    }
}

impl<T: Read> Read for Option<T> {
    fn read(input: &mut Reader) -> Result<Self> {
        input.read::<bool>()?.then(|| input.read()).transpose()
    }
}

impl<T: Write> Write for Option<T> {
    fn write(&self, out: &mut Vec<f64>) {
        self.as_slice().write(out);
    }
}

impl<A: Read, B: Read> Read for (A, B) {
    fn read(input: &mut Reader) -> Result<Self> {
        Ok((input.read()?, input.read()?))
    }
}

impl<A: Write, B: Write> Write for (A, B) {
    fn write(&self, out: &mut Vec<f64>) {
        self.0.write(out);
        self.1.write(out);
    }
}

impl<T: Write + ?Sized> Write for &T {
    fn write(&self, out: &mut Vec<f64>) {
        (**self).write(out);
    }
}

impl Write for () {
    fn write(&self, _: &mut Vec<f64>) {}
}
