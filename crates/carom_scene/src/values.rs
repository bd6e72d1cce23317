//! The leaves of the model: numbers, vectors and bounded lists, read alike from both syntaxes.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use crate::limits::MAX_LIST;

/// A finite number that fits an `f32`, written with or without a decimal point.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Real(pub f64);

impl Real {
    pub fn single(self) -> f32 {
        self.0 as f32
    }

    fn checked<E: Error>(value: f64) -> Result<Self, E> {
        if !value.is_finite() {
            Err(E::custom(format_args!("must be finite, got {value}")))
        } else if value.abs() > f64::from(f32::MAX) {
            Err(E::custom(format_args!("{value:e} is too large")))
        } else {
            Ok(Self(value))
        }
    }
}

/// Reads any kind of number as a [`Real`] and passes it through `$wrap`.
macro_rules! visit_numbers {
    ($wrap:expr) => {
        fn visit_f64<E: Error>(self, value: f64) -> Result<Self::Value, E> {
            Real::checked(value).map($wrap)
        }

        fn visit_i64<E: Error>(self, value: i64) -> Result<Self::Value, E> {
            self.visit_f64(value as f64)
        }

        fn visit_u64<E: Error>(self, value: u64) -> Result<Self::Value, E> {
            self.visit_f64(value as f64)
        }
    };
}

impl<'de> Deserialize<'de> for Real {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct RealVisitor;
        impl Visitor<'_> for RealVisitor {
            type Value = Real;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number")
            }

            visit_numbers!(std::convert::identity);
        }
        deserializer.deserialize_any(RealVisitor)
    }
}

/// A quaternion is the longest run of numbers in the format.
const LONGEST_VECTOR: usize = 4;

/// One number or a few in brackets. How many are right depends on the scene's dimensions, which
/// may come later in the file.
#[derive(Clone, Copy)]
pub enum Numbers {
    One(f32),
    Several {
        first: [f32; LONGEST_VECTOR],
        count: usize,
    },
}

impl Numbers {
    /// `wanted` describes the value for the error, as in "a quaternion".
    pub fn one(self, wanted: &str) -> Result<f32, crate::Error> {
        match self {
            Self::One(value) => Ok(value),
            Self::Several { .. } => Err(self.mismatch(wanted)),
        }
    }

    pub fn several<const N: usize>(self, wanted: &str) -> Result<[f32; N], crate::Error> {
        match self {
            Self::Several { first, count } if count == N => Ok(std::array::from_fn(|i| first[i])),
            _ => Err(self.mismatch(wanted)),
        }
    }

    fn mismatch(self, wanted: &str) -> crate::Error {
        crate::Error::new(match self {
            Self::One(_) => format!("must be {wanted}, got a single number"),
            Self::Several { count, .. } => format!("must be {wanted}, got a list of {count}"),
        })
    }

    pub fn is_zero(self) -> bool {
        match self {
            Self::One(value) => value == 0.0,
            Self::Several { first, .. } => first == [0.0; LONGEST_VECTOR],
        }
    }
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NumbersVisitor;
        impl<'de> Visitor<'de> for NumbersVisitor {
            type Value = Numbers;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number or a list of numbers such as [0, 2]")
            }

            visit_numbers!(|real: Real| Numbers::One(real.single()));

            fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Numbers, A::Error> {
                let (mut first, mut count) = ([0.0; LONGEST_VECTOR], 0);
                while let Some(real) = seq.next_element::<Real>()? {
                    if let Some(slot) = first.get_mut(count) {
                        *slot = real.single();
                    }
                    count += 1;
                }
                Ok(Numbers::Several { first, count })
            }
        }
        deserializer.deserialize_any(NumbersVisitor)
    }
}

/// A list that is refused as soon as it passes `MAX` entries.
pub struct List<T, const MAX: usize = MAX_LIST>(pub Vec<T>);

impl<T, const MAX: usize> Default for List<T, MAX> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for List<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ListVisitor<T, const MAX: usize>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>, const MAX: usize> Visitor<'de> for ListVisitor<T, MAX> {
            type Value = List<T, MAX>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list in square brackets")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
                let mut entries = Vec::new();
                while let Some(entry) = seq.next_element()? {
                    if entries.len() == MAX {
                        let cause = format_args!("has more than the limit of {MAX} entries");
                        return Err(A::Error::custom(cause));
                    }
                    entries.push(entry);
                }
                // Most lists hold one collider, and a growing `Vec` starts with room for four.
                entries.shrink_to_fit();
                Ok(List(entries))
            }
        }
        deserializer.deserialize_seq(ListVisitor(PhantomData))
    }
}
