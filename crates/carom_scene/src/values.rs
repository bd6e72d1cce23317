//! The leaves of the model: numbers, vectors and lists, read alike from both syntaxes.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Unexpected, Visitor};

use crate::limits::{Counted, Counter, MAX_ENTRIES};

/// A finite number that fits an `f32`, written with or without a decimal point.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Real(pub f64);

impl Real {
    pub fn single(self) -> f32 {
        self.0 as f32
    }

    pub fn checked<E: Error>(value: f64) -> Result<Self, E> {
        if !value.is_finite() {
            Err(E::custom(format_args!("must be finite, not {value}")))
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
pub(crate) use visit_numbers;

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

/// A whole number that fits a `T`. Programs that know only floats may write it as `1.0`.
#[derive(Clone, Copy)]
pub struct Whole<T>(pub T);

impl<T> Whole<T> {
    pub const LARGEST: u64 = u64::MAX >> (u64::BITS as usize - 8 * size_of::<T>());
}

impl<'de, T: TryFrom<u64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct WholeVisitor<T>(PhantomData<T>);
        impl<T: TryFrom<u64>> Visitor<'_> for WholeVisitor<T> {
            type Value = Whole<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "a whole number from 0 to {}", Whole::<T>::LARGEST)
            }

            fn visit_u64<E: Error>(self, value: u64) -> Result<Self::Value, E> {
                let whole = T::try_from(value).map(Whole);
                whole.map_err(|_| E::invalid_value(Unexpected::Unsigned(value), &self))
            }

            fn visit_f64<E: Error>(self, value: f64) -> Result<Self::Value, E> {
                /// Beyond this a float may have lost the number's last digits.
                const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
                if value.fract() == 0.0 && (0.0..EXACT).contains(&value) {
                    self.visit_u64(value as u64)
                } else {
                    Err(E::invalid_value(Unexpected::Float(value), &self))
                }
            }
        }
        deserializer.deserialize_any(WholeVisitor(PhantomData))
    }
}

/// Three indices into a mesh's vertices, in either kind of bracket.
#[derive(Clone, Copy)]
pub struct Triangle(pub [u32; 3]);

impl<'de> Deserialize<'de> for Triangle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TriangleVisitor;
        impl<'de> Visitor<'de> for TriangleVisitor {
            type Value = Triangle;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("three indices such as [0, 1, 2]")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Triangle, A::Error> {
                let (mut corners, mut count) = ([0; 3], 0);
                while let Some(Whole(index)) = seq.next_element()? {
                    corners[count % 3] = index;
                    count += 1;
                    Counter::Entries.add(count, MAX_ENTRIES)?;
                }
                let miscounted = || A::Error::custom(format_args!("must be three indices, not {count}"));
                (count == 3).then_some(Triangle(corners)).ok_or_else(miscounted)
            }
        }
        deserializer.deserialize_any(TriangleVisitor)
    }
}

/// A quaternion is the longest run of numbers in the format.
pub const LONGEST_VECTOR: usize = 4;

/// One number or a few in brackets. How many are right depends on the scene's dimensions, which
/// may come later in the file.
#[derive(Clone, Copy)]
pub enum Numbers {
    One(f32),
    Several { first: [f32; LONGEST_VECTOR], count: usize },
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
            Self::One(_) => format!("must be {wanted}, not a single number"),
            Self::Several { count, .. } => format!("must be {wanted}, not a list of {count}"),
        })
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
                    Counter::Entries.add(count, MAX_ENTRIES)?;
                }
                Ok(Numbers::Several { first, count })
            }
        }
        deserializer.deserialize_any(NumbersVisitor)
    }
}

impl Counted for Real {}
impl<T> Counted for Whole<T> {}
impl Counted for Triangle {}
impl Counted for Numbers {}
impl<T> Counted for List<T> {}

/// A list of at most `LONGEST` entries, which also count towards the scene's limits as they are read.
pub struct List<T, const LONGEST: usize = MAX_ENTRIES>(pub Vec<T>);

impl<T, const LONGEST: usize> Default for List<T, LONGEST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de> + Counted, const LONGEST: usize> Deserialize<'de> for List<T, LONGEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ListVisitor<T, const LONGEST: usize>(PhantomData<T>);
        impl<'de, T: Deserialize<'de> + Counted, const LONGEST: usize> Visitor<'de> for ListVisitor<T, LONGEST> {
            type Value = List<T, LONGEST>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list in square brackets")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
                let mut entries = Vec::new();
                while let Some(entry) = seq.next_element()? {
                    entries.push(entry);
                    T::COUNTER.add(entries.len(), LONGEST)?;
                }
                // Most lists hold one collider, and a growing `Vec` starts with room for four.
                entries.shrink_to_fit();
                Ok(List(entries))
            }
        }
        deserializer.deserialize_seq(ListVisitor(PhantomData))
    }
}
