//! Lets Bevy's reflection see the engine's values, which know nothing of Bevy.

use bevy::reflect::{FromReflect, Reflect, ReflectRemote, Reflectable, TypePath};
#[cfg(feature = "serde")]
use bevy::reflect::{ReflectDeserialize, ReflectSerialize};
use ref_cast::RefCast;
use std::{any::type_name, fmt::Debug};

/// What the feature `serde` asks of a value.
#[cfg(feature = "serde")]
pub trait Savable: serde::Serialize + serde::de::DeserializeOwned {}
#[cfg(feature = "serde")]
impl<T: serde::Serialize + serde::de::DeserializeOwned> Savable for T {}
/// What the feature `serde` asks of a value.
#[cfg(not(feature = "serde"))]
pub trait Savable {}
#[cfg(not(feature = "serde"))]
impl<T> Savable for T {}

/// A vector or a rotation, which Bevy reflects itself.
pub trait Reflected: Reflectable + FromReflect + Savable {}
impl<T: Reflectable + FromReflect + Savable> Reflected for T {}

/// One of the engine's values.
pub trait Value: Clone + Debug + PartialEq + Savable + Send + Sync + 'static {}
impl<T: Clone + Debug + PartialEq + Savable + Send + Sync + 'static> Value for T {}

/// What reflection gives for a field whose type is the engine's. It is read, replaced and saved whole.
#[derive(Reflect, RefCast, Clone, Debug, PartialEq)]
#[reflect(opaque, Clone, Debug, PartialEq, type_path = false)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent, bound = ""))]
#[cfg_attr(feature = "serde", reflect(Serialize, Deserialize))]
#[repr(transparent)]
pub struct Opaque<T: Value>(pub T);

// A scene names only the types of its components, so this name is never stored.
impl<T: Value> TypePath for Opaque<T> {
    fn type_path() -> &'static str {
        type_name::<Self>()
    }

    fn short_type_path() -> &'static str {
        type_name::<T>()
    }
}

impl<T: Value> ReflectRemote for Opaque<T> {
    type Remote = T;

    fn as_remote(&self) -> &T {
        &self.0
    }

    fn as_remote_mut(&mut self) -> &mut T {
        &mut self.0
    }

    fn into_remote(self) -> T {
        self.0
    }

    fn as_wrapper(remote: &T) -> &Self {
        Self::ref_cast(remote)
    }

    fn as_wrapper_mut(remote: &mut T) -> &mut Self {
        Self::ref_cast_mut(remote)
    }

    fn into_wrapper(remote: T) -> Self {
        Self(remote)
    }
}

/// Names a type by its alias in `d2` or `d3`, which is what a scene then stores.
macro_rules! named_by_dimension {
    ($($name:ident),*) => {$(
        impl<D: $crate::base::Dimension> bevy::reflect::TypePath for $name<D> {
            fn type_path() -> &'static str {
                [concat!("bevy_carom::d2::", stringify!($name)), concat!("bevy_carom::d3::", stringify!($name))][D::DIMENSIONS - 2]
            }

            fn short_type_path() -> &'static str {
                [concat!(stringify!($name), "2d"), concat!(stringify!($name), "3d")][D::DIMENSIONS - 2]
            }

            fn type_ident() -> Option<&'static str> {
                Some(stringify!($name))
            }

            fn crate_name() -> Option<&'static str> {
                Some("bevy_carom")
            }

            fn module_path() -> Option<&'static str> {
                Some(["bevy_carom::d2", "bevy_carom::d3"][D::DIMENSIONS - 2])
            }
        }
    )*};
}
pub(crate) use named_by_dimension;

/// Has serde store a value of the engine's by its own versioned bytes.
#[cfg(feature = "serde")]
macro_rules! saved_as_bytes {
    ($module:ident, $crate_name:ident::$type:ident) => {
        mod $module {
            use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
            use $crate_name::$type;

            pub fn serialize<D: carom::Dim, S: Serializer>(value: &$type<D>, serializer: S) -> Result<S::Ok, S::Error> {
                value.to_bytes().serialize(serializer)
            }

            pub fn deserialize<'de, D: carom::Dim, R: Deserializer<'de>>(
                deserializer: R,
            ) -> Result<$type<D>, R::Error> {
                $type::from_bytes(&Vec::deserialize(deserializer)?).map_err(Error::custom)
            }
        }
    };
}
#[cfg(feature = "serde")]
pub(crate) use saved_as_bytes;
