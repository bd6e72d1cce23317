//! A character as bytes: the mark, the version, the dimension, its settings, the state of its last move,
//! and a checksum. Any change here needs a new version.

use carom::{BodyId, ColliderId, Dim};
use carom_codec::{Read, Reader, Stored, Writer, require, stored_as};

use crate::error::{Error, Result};
use crate::space::{Vec3, narrow, widen};
use crate::{Character, Touch};

const MARK: &[u8] = b"carom character\n";
const VERSION: u8 = 1;

/// Names this format to the codec. It stores vectors in 3D, and an `Option` as a list of one item or none.
struct Format;

impl carom_codec::Format for Format {
    type Length = u32;
}

impl<D: Dim> Character<D> {
    /// Its settings and the state left by its last move, as versioned and checksummed bytes
    /// that are the same on every platform. Store them with the world's snapshot of the same moment.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::<Format>::new(MARK);
        out.put(&[VERSION, D::DIMENSIONS as u8]);
        out.list(self.up.map(widen::<D>).as_slice());
        for setting in [self.max_slope, self.step_height, self.snap_distance, self.mass, self.push_force] {
            out.list(setting.as_slice());
        }
        out.put(&widen::<D>(self.velocity)).put(&self.drift).list(self.ground.as_slice());
        out.put(&self.touched).put(&self.squeezed).put(&self.dropping);
        out.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. It then moves just as the saved character would.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let refuse = |reason: String| Error::Invalid { field: "bytes", reason };
        let header =
            Reader::<Format>::new(bytes, MARK).and_then(|mut input| Some((input.get::<[u8; 2]>().ok()?, input)));
        let Some(([version, dimensions], mut input)) = header else {
            return Err(refuse("are not those of a character".into()));
        };
        if version > VERSION {
            return Err(refuse(format!("are version {version}, but this release reads only up to {VERSION}")));
        }
        if !input.is_intact() {
            return Err(refuse("are damaged or cut short: their checksum is wrong".into()));
        }
        if usize::from(dimensions) != D::DIMENSIONS {
            return Err(refuse(format!("are those of a {dimensions}D character, not a {}D one", D::DIMENSIONS)));
        }
        Self::read(&mut input).map_err(|_| refuse("are damaged: their parts do not fit together".into()))
    }

    /// Settings are not validated here, since [`drive`](Self::drive) checks them.
    fn read(input: &mut Reader<Format>) -> Read<Self> {
        let character = Self {
            up: input.list(1)?.pop().map(narrow::<D>),
            max_slope: input.list(1)?.pop(),
            step_height: input.list(1)?.pop(),
            snap_distance: input.list(1)?.pop(),
            mass: input.list(1)?.pop(),
            push_force: input.list(1)?.pop(),
            figure: None,
            velocity: narrow::<D>(finite_vector(input)?),
            drift: finite_vector(input)?,
            ground: input.list(1)?.pop(),
            touched: input.get()?,
            squeezed: input.get()?,
            dropping: input.get()?,
        };
        require(input.is_finished() && character.dropping.is_finite(), "the character").map(|()| character)
    }
}

fn finite_vector(input: &mut Reader<Format>) -> Read<Vec3> {
    let vector: Vec3 = input.get()?;
    require(vector.is_finite(), "a vector").map(|()| vector)
}

stored_as! { Format:
    [] Vec3: [f32; 3] = Vec3::to_array, |floats| Some(floats.into());
}

impl<D: Dim> Stored<Format> for Touch<D> {
    fn write(&self, out: &mut Writer<Format>) {
        out.put(&[self.body.to_bits(), self.collider.to_bits()]).put(&[self.point, self.normal].map(widen::<D>));
    }

    fn read(input: &mut Reader<Format>) -> Read<Self> {
        Ok(Self {
            body: BodyId::from_bits(input.get()?),
            collider: ColliderId::from_bits(input.get()?),
            point: narrow::<D>(finite_vector(input)?),
            normal: narrow::<D>(finite_vector(input)?),
        })
    }
}
