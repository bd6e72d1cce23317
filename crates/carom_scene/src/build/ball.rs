//! Builds curves, friction maps, and how a body meets the air.

use carom::{Aerodynamics, Curve, FrictionMap};

use super::{Builder, read};
use crate::Error;
use crate::model::{BodyFile, CurveFile, FrictionMapFile};
use crate::space::Space;
use crate::values::{Numbers, Real};

pub fn curve(file: &CurveFile) -> Result<Curve, Error> {
    let point = |(index, numbers): (usize, &Numbers)| {
        let pair = numbers.several("a point [x, y]").map_err(|error| error.within(&format!("[{index}]")));
        pair.map(|[x, y]| (x, y))
    };
    match file {
        CurveFile::Constant(value) => Ok(Curve::from(value.single())),
        CurveFile::Points(points) => {
            points.0.iter().enumerate().map(point).collect::<Result<Vec<_>, _>>().map(Curve::new)
        }
    }
}

/// The preset's coefficients, overridden by those that the body gives.
pub fn aerodynamics(file: &BodyFile) -> Result<Aerodynamics, Error> {
    let given = |field, value: &Option<CurveFile>| read(field, value.as_ref(), curve);
    Ok(file
        .preset
        .map_or_else(Aerodynamics::new, |preset| preset.0.aerodynamics())
        .set(given("drag", &file.drag)?, Aerodynamics::drag)
        .set(given("lift", &file.lift)?, Aerodynamics::lift)
        .set(given("drag_by_spin", &file.drag_by_spin)?, Aerodynamics::drag_by_spin)
        .set(given("lift_by_spin", &file.lift_by_spin)?, Aerodynamics::lift_by_spin)
        .set(given("spin_decay", &file.spin_decay)?, Aerodynamics::spin_decay))
}

/// A coefficient that is either one number or a curve.
pub fn coefficient(field: &str, file: Option<&CurveFile>) -> Result<(Option<Real>, Option<Curve>), Error> {
    match file {
        Some(CurveFile::Constant(constant)) => Ok((Some(*constant), None)),
        varying => Ok((None, read(field, varying, curve)?)),
    }
}

pub fn friction_map<D: Space>(file: &FrictionMapFile) -> Result<FrictionMap<D>, Error> {
    let vector = |field, numbers| D::read_vector(numbers).map_err(|error| error.within(field));
    let (low, high, counts) = (vector("low", file.low)?, vector("high", file.high)?, vector("counts", file.counts)?);
    let whole = |axis: usize| match counts[axis] {
        count @ 1.0.. if count.fract() == 0.0 => Ok(count as usize),
        count => Err(Error::of_field("counts", format!("must be whole numbers, 1 or more, not {count}"))),
    };
    let counts: Vec<_> = (0..D::DIMENSIONS).map(whole).collect::<Result<_, _>>()?;
    Ok(FrictionMap::from_counts(low, high, &counts, file.values.0.iter().copied().map(Real::single)))
}

impl Builder for Aerodynamics {}
