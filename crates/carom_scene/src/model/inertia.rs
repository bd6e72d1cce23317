//! A body's inertia as it is written: one number, three moments or three rows.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::values::{LONGEST_VECTOR, List, Numbers, Real, visit_numbers};

#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(untagged))]
pub enum InertiaFile {
    Moments(Numbers),
    Rows([Numbers; 3]),
}

// Not derived, because serde would copy an untagged value into memory before any limit is checked.
impl<'de> Deserialize<'de> for InertiaFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(InertiaVisitor)
    }
}

const FORMS: &str = "a number in 2D; in 3D, three moments or three rows of three";

struct InertiaVisitor;

impl<'de> Visitor<'de> for InertiaVisitor {
    type Value = InertiaFile;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(FORMS)
    }

    visit_numbers!(|real: Real| InertiaFile::Moments(Numbers::One(real.single())));

    fn visit_seq<A: SeqAccess<'de>>(self, entries: A) -> Result<InertiaFile, A::Error> {
        match List::<Numbers, LONGEST_VECTOR>::deserialize(SeqAccessDeserializer::new(entries))?.0[..] {
            [Numbers::One(x), Numbers::One(y), Numbers::One(z)] => {
                Ok(InertiaFile::Moments(Numbers::Several { first: [x, y, z, 0.0], count: 3 }))
            }
            [x, y, z] => Ok(InertiaFile::Rows([x, y, z])),
            _ => Err(A::Error::custom(format_args!("must be {FORMS}"))),
        }
    }
}
