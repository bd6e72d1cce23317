//! Builds a collider's shape.

use carom::Shape;

use super::concave::{Settings, Splits};
use crate::Error;
use crate::meshes::{Library, Mesh};
use crate::model::ShapeFile;
use crate::space::Space;
use crate::values::{List, Numbers, Real, Triangle, Whole};

/// One shape, or the convex pieces of a concave one.
pub fn pieces<D: Space>(
    file: ShapeFile,
    library: &mut Library,
    splits: &mut Splits<D>,
) -> Result<Vec<Shape<D>>, Error> {
    let vector = |field, numbers| D::read_vector(numbers).map_err(|error| error.within(field));
    let whole = match file {
        ShapeFile::Polygon { points, holes } => {
            let hole = |(index, hole): (_, &List<_>)| vectors::<D>(&format!("holes[{index}]"), &hole.0);
            let holes: Vec<_> = holes.unwrap_or_default().0.iter().enumerate().map(hole).collect::<Result<_, _>>()?;
            return splits.polygon(&vectors::<D>("points", &points.0)?, &holes);
        }
        ShapeFile::Polyhedron { vertices, triangles, file, tolerance, max_pieces } => {
            let lists = (vertices.map(|list| list.0), triangles.map(|list| list.0));
            let mesh = mesh::<D>(lists, file.as_deref(), |name| D::read_mesh(library, name, true))?;
            return splits.polyhedron(&mesh, file.as_deref(), Settings::new(tolerance, max_pieces));
        }
        ShapeFile::Ball { radius } => Shape::Ball { radius: radius.single() },
        ShapeFile::Box { size } => Shape::Cuboid { size: vector("size", size)? },
        ShapeFile::Capsule { radius, length } => Shape::Capsule { radius: radius.single(), length: length.single() },
        ShapeFile::Cylinder { radius, length } => Shape::Cylinder { radius: radius.single(), length: length.single() },
        ShapeFile::Cone { radius, length } => Shape::Cone { radius: radius.single(), length: length.single() },
        ShapeFile::Hull { points } => Shape::Hull { points: vectors::<D>("points", &points.0)?.into() },
        ShapeFile::RoundedHull { points, radius } => {
            Shape::RoundedHull { points: vectors::<D>("points", &points.0)?.into(), radius: radius.single() }
        }
        ShapeFile::HalfSpace => Shape::HalfSpace,
        ShapeFile::Segment { a, b } => {
            Shape::Chain { points: [vector("a", a)?, vector("b", b)?].into(), closed: false }
        }
        ShapeFile::Chain { points, closed } => {
            Shape::Chain { points: vectors::<D>("points", &points.0)?.into(), closed: closed.unwrap_or(false) }
        }
        ShapeFile::Mesh { vertices, triangles, file } => {
            let lists = (vertices.map(|list| list.0), triangles.map(|list| list.0));
            let mesh = mesh::<D>(lists, file.as_deref(), |name| D::read_mesh(library, name, false))?;
            Shape::Mesh { vertices: mesh.vertices, triangles: mesh.triangles }
        }
        ShapeFile::HeightField { heights: List(heights), columns, spacing } => Shape::HeightField {
            columns: columns.map_or(heights.len(), |Whole(columns)| columns as usize),
            heights: heights.into_iter().map(Real::single).collect(),
            spacing: spacing.single(),
        },
    };
    Ok(vec![whole])
}

/// From its `vertices` and `triangles`, or from its `file`.
fn mesh<D: Space>(
    lists: (Option<Vec<Numbers>>, Option<Vec<Triangle>>),
    file: Option<&str>,
    read: impl FnOnce(&str) -> Result<Mesh<D::Vector>, Error>,
) -> Result<Mesh<D::Vector>, Error> {
    const CHOICE: &str = "give either `file`, or `vertices` and `triangles`";
    match (lists, file) {
        ((None, None), Some(name)) => read(name),
        ((Some(vertices), Some(triangles)), None) => Ok(Mesh {
            triangles: indices(triangles, vertices.len())?.into(),
            vertices: vectors::<D>("vertices", &vertices)?.into(),
        }),
        (_, Some(_)) => Err(Error::of_field("file", format!("{CHOICE}, not both"))),
        ((None, _), None) => Err(Error::of_field("vertices", format!("is missing: {CHOICE}"))),
        ((_, None), None) => Err(Error::of_field("triangles", format!("is missing: {CHOICE}"))),
    }
}

fn vectors<D: Space>(field: &str, list: &[impl Into<Numbers> + Copy]) -> Result<Vec<D::Vector>, Error> {
    let read = |(index, numbers)| D::read_vector(numbers).map_err(|error| error.within(&format!("{field}[{index}]")));
    list.iter().copied().map(Into::into).enumerate().map(read).collect()
}

/// The engine checks the range too, but only here can the error point to the triangle.
fn indices(triangles: Vec<Triangle>, vertices: usize) -> Result<Vec<[u32; 3]>, Error> {
    let checked = |(place, Triangle(corners))| match corners.iter().find(|&&index| index as usize >= vertices) {
        Some(index) => Err(Error::of_field(
            &format!("triangles[{place}]"),
            format!("index {index} is out of range: there are {vertices} vertices, counted from 0"),
        )),
        None => Ok(corners),
    };
    triangles.into_iter().enumerate().map(checked).collect()
}
