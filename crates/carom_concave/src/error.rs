//! Errors, and the checks that both dimensions share.

/// The largest coordinate that the engine accepts.
const LARGEST: f32 = 1e12;

/// Why an outline or a mesh was refused. Indices count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is not finite or is out of range, or there is too much or too little of it.
    #[error("{field} {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The name of the value, such as `"triangles"`.
        field: &'static str,
        /// What is wrong with it.
        reason: String,
    },
    /// Two sides of a polygon cross.
    #[error("the sides that start at points {} and {} cross", sides[0], sides[1])]
    #[non_exhaustive]
    Crossing {
        /// The first point of each, counted along the outline and then along each hole.
        sides: [usize; 2],
    },
    /// A mesh has a gap, or a stray face, so it has no inside.
    #[error("the mesh is not closed at the edge between vertices {} and {}", edge[0], edge[1])]
    #[non_exhaustive]
    Open {
        /// The ends of an edge at which a triangle has no partner.
        edge: [u32; 2],
    },
    /// Nothing is enclosed.
    #[error("the shape has no inside: it is flat, or all holes")]
    Flat,
}

impl Error {
    pub(crate) fn invalid(field: &'static str, reason: String) -> Self {
        Self::Invalid { field, reason }
    }
}

pub(crate) fn check_coordinates(field: &'static str, mut values: impl Iterator<Item = f32>) -> Result<(), Error> {
    match values.find(|value| !(-LARGEST..=LARGEST).contains(value)) {
        Some(value) => Err(Error::invalid(field, format!("must be finite and within ±{LARGEST:?}, not {value:?}"))),
        None => Ok(()),
    }
}

pub(crate) fn check_count(field: &'static str, count: usize, least: usize, most: usize) -> Result<(), Error> {
    if (least..=most).contains(&count) {
        return Ok(());
    }
    Err(Error::invalid(field, format!("must number from {least} to {most}, not {count}")))
}
