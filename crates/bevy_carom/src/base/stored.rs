//! How a snapshot stores vectors and rotations. It is here because [`Dimension`](super::Dimension) requires it.

use bevy::prelude::*;
use carom_codec::{Reader, Stored, Writer};

/// Names the snapshot's format to the codec.
pub struct Format;

/// Stores each type as a plainer one, given the conversions to and from it.
macro_rules! stored_as {
    ($($type:ty: $plain:ty = $into:expr, $from:expr;)*) => {$(
        impl Stored<Format> for $type {
            fn write(&self, out: &mut Writer<Format>) {
                let plain: fn(Self) -> $plain = $into;
                out.put(&plain(*self));
            }

            fn read(input: &mut Reader<Format>) -> Option<Self> {
                input.get::<$plain>().and_then($from)
            }
        }
    )*};
}
pub(crate) use stored_as;

stored_as! {
    Vec2: [f32; 2] = Into::into, |floats| Some(floats.into());
    Vec3: [f32; 3] = Into::into, |floats| Some(floats.into());
    Quat: [f32; 4] = Into::into, |floats| Some(Quat::from_array(floats));
    Mat3: [f32; 9] = |matrix| matrix.to_cols_array(), |floats| Some(Mat3::from_cols_array(&floats));
}
