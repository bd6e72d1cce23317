//! How many numbers each quantity has in the plane and in space.

use std::fmt::Debug;
use std::ops::IndexMut;

/// Two dimensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct D2;

/// Three dimensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct D3;

pub trait Item: Copy + Send + Sync + 'static {}
impl<T: Copy + Send + Sync + 'static> Item for T {}

pub trait Array<T>: Item + IndexMut<usize, Output = T> + AsRef<[T]> + AsMut<[T]> {
    const LEN: usize;
    /// Like `array::from_fn`, but sure to be inlined into a SIMD kernel.
    fn build(item: impl FnMut(usize) -> T) -> Self;
}

macro_rules! array {
    ($len:literal: $($index:literal)*) => {
        impl<T: Item> Array<T> for [T; $len] {
            const LEN: usize = $len;
            #[inline(always)]
            fn build(mut item: impl FnMut(usize) -> T) -> Self {
                [$(item($index)),*]
            }
        }
    };
}
array!(1: 0);
array!(2: 0 1);
array!(3: 0 1 2);
array!(4: 0 1 2 3);
array!(6: 0 1 2 3 4 5);
array!(8: 0 1 2 3 4 5 6 7);

/// Users can reach its items through `Dim`, but they are no part of the API.
pub trait Space: Item + Debug + Default + PartialEq {
    #[doc(hidden)]
    const AXES: usize;
    #[doc(hidden)]
    const IS_2D: bool = Self::AXES == 2;
    /// The ways in which a body can move: along each axis, and about each axis of turning.
    #[doc(hidden)]
    const FREEDOMS: usize = 3 * (Self::AXES - 1);
    /// One item for each of those.
    #[doc(hidden)]
    type Freedoms<T: Item>: Array<T>;
    /// One item for each axis of movement.
    #[doc(hidden)]
    type Linear<T: Item>: Array<T>;
    /// One item for each axis of turning.
    #[doc(hidden)]
    type Turning<T: Item>: Array<T>;
    /// A symmetric matrix over the axes of turning.
    #[doc(hidden)]
    type Symmetric<T: Item>: Array<T>;
    /// One item for each point that a contact can have.
    #[doc(hidden)]
    type Points<T: Item>: Array<T>;
    /// A unit complex number or a unit quaternion.
    #[doc(hidden)]
    type Versor<T: Item>: Array<T>;
}

impl Space for D2 {
    const AXES: usize = 2;
    type Freedoms<T: Item> = [T; 3];
    type Linear<T: Item> = [T; 2];
    type Turning<T: Item> = [T; 1];
    type Symmetric<T: Item> = [T; 1];
    type Points<T: Item> = [T; 2];
    type Versor<T: Item> = [T; 2];
}

impl Space for D3 {
    const AXES: usize = 3;
    type Freedoms<T: Item> = [T; 6];
    type Linear<T: Item> = [T; 3];
    type Turning<T: Item> = [T; 3];
    type Symmetric<T: Item> = [T; 6];
    type Points<T: Item> = [T; 4];
    type Versor<T: Item> = [T; 4];
}
