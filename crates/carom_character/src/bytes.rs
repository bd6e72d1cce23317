//! A character as bytes: the mark, the version, the dimension, its settings, its memory, and a CRC-32
//! of all that. Numbers are little-endian. Any change here needs a new version.

use carom::{BodyId, ColliderId, Dim};

use crate::error::{Error, Result};
use crate::space::{Vec3, narrow, widen};
use crate::{Character, Touch};

const MARK: &[u8] = b"carom character\n";
const VERSION: u8 = 1;

impl<D: Dim> Character<D> {
    /// Its settings and all that it remembers of its last move, as versioned and checksummed bytes
    /// that are the same on every platform. Store them with the world's snapshot of the same moment.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer([MARK, &[VERSION, D::DIMENSIONS as u8]].concat());
        out.list(self.up.as_slice(), |out, &up| out.vector(widen::<D>(up)));
        for setting in [self.max_slope, self.step_height, self.snap_distance, self.mass, self.push_force] {
            out.list(setting.as_slice(), |out, &value| out.float(value));
        }
        out.vector(widen::<D>(self.velocity));
        out.vector(self.drift);
        out.list(self.ground.as_slice(), Writer::touch);
        out.list(&self.touched, Writer::touch);
        out.0.push(self.squeezed.into());
        out.float(self.dropping);
        out.0.extend(crc32fast::hash(&out.0).to_le_bytes());
        out.0
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. It then moves just as the saved character would.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let refuse = |reason: String| Error::Invalid { field: "bytes", reason };
        let Some(&[version, dimensions, ref contents @ .., _, _, _, _]) = bytes.strip_prefix(MARK) else {
            return Err(refuse("are not those of a character".into()));
        };
        if version > VERSION {
            return Err(refuse(format!("are version {version}, but this release reads only up to {VERSION}")));
        }
        if bytes.split_last_chunk().is_none_or(|(rest, &sum)| crc32fast::hash(rest).to_le_bytes() != sum) {
            return Err(refuse("are damaged or cut short: their checksum is wrong".into()));
        }
        if usize::from(dimensions) != D::DIMENSIONS {
            return Err(refuse(format!("are those of a {dimensions}D character, not a {}D one", D::DIMENSIONS)));
        }
        Self::read(&mut Reader(contents)).ok_or_else(|| refuse("are damaged: their parts do not fit together".into()))
    }

    /// Settings are read as they are, since [`drive`](Self::drive) checks them.
    fn read(input: &mut Reader) -> Option<Self> {
        let character = Self {
            up: input.option(Reader::vector)?.map(narrow::<D>),
            max_slope: input.option(Reader::float)?,
            step_height: input.option(Reader::float)?,
            snap_distance: input.option(Reader::float)?,
            mass: input.option(Reader::float)?,
            push_force: input.option(Reader::float)?,
            figure: None,
            velocity: narrow::<D>(input.finite_vector()?),
            drift: input.finite_vector()?,
            ground: input.option(Reader::touch)?,
            touched: input.list(Reader::touch)?,
            squeezed: input.take()? != [0],
            dropping: input.float().filter(|skins| skins.is_finite())?,
        };
        input.0.is_empty().then_some(character)
    }
}

struct Writer(Vec<u8>);

impl Writer {
    fn float(&mut self, value: f32) {
        self.0.extend(value.to_le_bytes());
    }

    fn vector(&mut self, vector: Vec3) {
        vector.to_array().into_iter().for_each(|value| self.float(value));
    }

    fn touch<D: Dim>(&mut self, touch: &Touch<D>) {
        self.0.extend([touch.body.to_bits(), touch.collider.to_bits()].into_iter().flat_map(u64::to_le_bytes));
        self.vector(widen::<D>(touch.point));
        self.vector(widen::<D>(touch.normal));
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.0.extend((items.len() as u32).to_le_bytes());
        items.iter().for_each(|item| write(self, item));
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (&bytes, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(bytes)
    }

    fn float(&mut self) -> Option<f32> {
        self.take().map(f32::from_le_bytes)
    }

    fn vector(&mut self) -> Option<Vec3> {
        Some(Vec3::new(self.float()?, self.float()?, self.float()?))
    }

    fn finite_vector(&mut self) -> Option<Vec3> {
        self.vector().filter(|vector| vector.is_finite())
    }

    fn touch<D: Dim>(&mut self) -> Option<Touch<D>> {
        Some(Touch {
            body: BodyId::from_bits(u64::from_le_bytes(self.take()?)),
            collider: ColliderId::from_bits(u64::from_le_bytes(self.take()?)),
            point: narrow::<D>(self.finite_vector()?),
            normal: narrow::<D>(self.finite_vector()?),
        })
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..u32::from_le_bytes(self.take()?)).map(|_| read(self)).collect()
    }

    fn option<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Option<T>> {
        self.list(read).filter(|items| items.len() <= 1).map(|mut items| items.pop())
    }
}
