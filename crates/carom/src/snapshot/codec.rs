//! The snapshot's format in the shared codec, and how the engine's plain values are stored in it.

use carom_codec::{Format, Read, Stored, stored_as, stored_struct};
use smallvec::SmallVec;

use crate::base::{BodyId, ColliderId, JointId};
use crate::math::{Array, Dim, Floats, Inertia, Placement, Real, Rotation, Spin, Twist, Vector};

pub struct Snap;

impl Format for Snap {
    type Length = u64;
    const CANONICAL_NAN: bool = true;
}

pub type Reader<'a> = carom_codec::Reader<'a, Snap>;
pub type Writer = carom_codec::Writer<Snap>;

/// One of the user's vectors.
pub fn put_floats<F: Floats>(value: &F, out: &mut Writer) {
    (0..F::FLOATS).for_each(|index| value.float(index).write(out));
}

pub fn get_floats<F: Floats>(input: &mut Reader<'_>) -> Read<F> {
    let floats = (0..F::FLOATS).map(|_| input.get()).collect::<Read<SmallVec<[f32; 4]>>>()?;
    Ok(F::from_floats(|index| floats[index]))
}

fn get_array<T: Stored<Snap> + Copy, A: Array<T>>(input: &mut Reader<'_>) -> Read<A> {
    let first = input.get()?;
    let mut array = A::build(|_| first);
    array.as_mut()[1..].iter_mut().try_for_each(|item| input.get().map(|read| *item = read))?;
    Ok(array)
}

/// Makes two functions, which write some of a struct's fields and read them into an existing one.
macro_rules! stored_fields {
    ($put:ident, $get:ident, $type:ty: $($($field:ident).+),* $(,)?) => {
        fn $put<D: Dim>(item: &$type, out: &mut Writer) {
            $(out.put(&item$(.$field)+);)*
        }

        fn $get<D: Dim>(item: &mut $type, input: &mut Reader<'_>) -> Read<()> {
            $(item$(.$field)+ = input.get()?;)*
            Ok(())
        }
    };
}
pub(super) use stored_fields;

stored_as! { Snap:
    [] BodyId: u64 = |id| id.to_bits(), |bits| Some(Self::from_bits(bits));
    [] ColliderId: u64 = |id| id.to_bits(), |bits| Some(Self::from_bits(bits));
    [] JointId: u64 = |id| id.to_bits(), |bits| Some(Self::from_bits(bits));
}
stored_struct! { Snap:
    [D: Dim] Twist<D> { linear, angular }
    [D: Dim] Placement<D> { position, rotation }
}

/// Stores a type as the numbers in one of its dimension's arrays.
macro_rules! stored_array {
    ($($type:ty: $array:ident, $part:expr, $from:expr;)*) => {$(
        impl<D: Dim, T: Real + Stored<Snap>> Stored<Snap> for $type {
            fn write(&self, out: &mut Writer) {
                let part: fn(&Self, usize) -> T = $part;
                (0..<D::$array<T>>::LEN).for_each(|index| part(self, index).write(out));
            }
            fn read(input: &mut Reader<'_>) -> Read<Self> {
                let from: fn(D::$array<T>) -> Self = $from;
                get_array(input).map(from)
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

impl Stored<Snap> for SmallVec<[u32; 2]> {
    fn write(&self, out: &mut Writer) {
        out.list(self);
    }
    fn read(input: &mut Reader<'_>) -> Read<Self> {
        input.get::<Vec<u32>>().map(Self::from_vec)
    }
}
