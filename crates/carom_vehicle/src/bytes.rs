//! A vehicle as bytes: the mark, the version, the dimension, its settings, its wheels, and a checksum. Any change
//! here needs a new version.

use carom::{BodyId, ColliderId, Curve, Dim};
use carom_codec::{Read, Reader, Stored, Writer, require, stored_as};

use crate::error::{Error, Result};
use crate::space::{Vec3, narrow, widen};
use crate::{Footprint, Vehicle, Wheel};

const MARK: &[u8] = b"carom vehicle\n";
const VERSION: u8 = 1;

/// Names this format to the codec. It stores vectors in 3D.
struct Format;

impl carom_codec::Format for Format {
    type Length = u32;
}

impl<D: Dim> Vehicle<D> {
    /// Its settings and its wheels' state, as versioned and checksummed bytes that are the same on every platform.
    /// Store them with the world's snapshot of the same moment.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::<Format>::new(MARK);
        out.put(&[VERSION, D::DIMENSIONS as u8]).put(&self.engine).put(&self.max_steer).put(&self.wheels);
        out.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. It then drives just as the saved vehicle would.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let refuse = |reason: String| Error::Invalid { field: "bytes", reason };
        let header =
            Reader::<Format>::new(bytes, MARK).and_then(|mut input| Some((input.get::<[u8; 2]>().ok()?, input)));
        let Some(([version, dimensions], mut input)) = header else {
            return Err(refuse("are not those of a vehicle".into()));
        };
        if version > VERSION {
            return Err(refuse(format!("are version {version}, but this release reads only up to {VERSION}")));
        }
        if !input.is_intact() {
            return Err(refuse("are damaged or cut short: their checksum is wrong".into()));
        }
        if usize::from(dimensions) != D::DIMENSIONS {
            return Err(refuse(format!("are those of a {dimensions}D vehicle, not a {}D one", D::DIMENSIONS)));
        }
        Self::read(&mut input).map_err(|_| refuse("are damaged: their parts do not fit together".into()))
    }

    /// Settings are not validated here, since [`drive`](Self::drive) checks them.
    fn read(input: &mut Reader<Format>) -> Read<Self> {
        let vehicle = Self { engine: input.get()?, max_steer: input.get()?, wheels: input.get()? };
        require(input.is_finished(), "its length").map(|()| vehicle)
    }
}

stored_as! { Format:
    [] Vec3: [f32; 3] = Vec3::to_array, |floats| Some(floats.into());
    [] Curve: Vec<(f32, f32)> = |curve| curve.points().collect(), |points| Some(Curve::new(points));
}

impl<D: Dim> Stored<Format> for Wheel<D> {
    fn write(&self, out: &mut Writer<Format>) {
        out.put(&widen::<D>(self.mount)).put(&[self.radius, self.travel]).put(&self.suspension);
        out.put(&self.inertia).put(&self.brake).put(&self.slip_curve);
        out.put(&[self.is_driven, self.is_steered, self.is_round]);
        out.put(&[self.spin, self.angle, self.steer, self.compression]).put(&self.footprint);
    }

    fn read(input: &mut Reader<Format>) -> Read<Self> {
        let wheel = Self {
            mount: narrow::<D>(input.get()?),
            radius: input.get()?,
            travel: input.get()?,
            suspension: input.get()?,
            inertia: input.get()?,
            brake: input.get()?,
            slip_curve: input.get()?,
            is_driven: input.get()?,
            is_steered: input.get()?,
            is_round: input.get()?,
            spin: input.get()?,
            angle: input.get()?,
            steer: input.get()?,
            compression: input.get()?,
            footprint: input.get()?,
        };
        let is_sound = [wheel.spin, wheel.angle, wheel.steer, wheel.compression].iter().all(|value| value.is_finite());
        require(is_sound, "a wheel").map(|()| wheel)
    }
}

impl<D: Dim> Stored<Format> for Footprint<D> {
    fn write(&self, out: &mut Writer<Format>) {
        out.put(&[self.body.to_bits(), self.collider.to_bits()]);
        out.put(&[self.point, self.normal, self.force].map(widen::<D>)).put(&self.slip_speed);
    }

    fn read(input: &mut Reader<Format>) -> Read<Self> {
        Ok(Self {
            body: BodyId::from_bits(input.get()?),
            collider: ColliderId::from_bits(input.get()?),
            point: narrow::<D>(input.get()?),
            normal: narrow::<D>(input.get()?),
            force: narrow::<D>(input.get()?),
            slip_speed: input.get()?,
        })
    }
}
