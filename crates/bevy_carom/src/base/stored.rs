//! How a snapshot stores vectors and rotations. It is here because [`Dimension`](super::Dimension) requires it.

use bevy::prelude::*;
use carom_codec::stored_as;

/// Names the snapshot's format to the codec.
pub struct Format;

impl carom_codec::Format for Format {
    type Length = u32;
    const SHARES_LISTS: bool = true;
}

stored_as! { Format:
    [] Vec2: [f32; 2] = Vec2::to_array, |floats| Some(floats.into());
    [] Vec3: [f32; 3] = Vec3::to_array, |floats| Some(floats.into());
    [] Quat: [f32; 4] = |rotation| rotation.to_array(), |floats| Some(Quat::from_array(floats));
    [] Mat3: [f32; 9] = Mat3::to_cols_array, |floats| Some(Mat3::from_cols_array(&floats));
}
