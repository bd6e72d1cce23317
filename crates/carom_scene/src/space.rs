//! The values that are written differently in 2D and 3D.

use carom::d2::Vec2;
use carom::d3::{Mat3, Quat, Vec3};
use carom::{D2, D3, Dim, Shape};
use carom_concave::Detail;

use crate::Error;
use crate::meshes::{Library, Mesh};
use crate::model::InertiaFile;
use crate::values::Numbers;

pub trait Space: Dim {
    fn read_vector(numbers: Numbers) -> Result<Self::Vector, Error>;
    fn read_rotation(numbers: Numbers) -> Result<Self::Rotation, Error>;
    fn read_angular(numbers: Numbers) -> Result<Self::Angular, Error>;
    fn read_inertia(inertia: &InertiaFile) -> Result<Self::Inertia, Error>;
    fn distance_between(from: Self::Vector, to: Self::Vector) -> f32;
    fn x_axis() -> Self::Vector;

    fn split_polygon(_outline: &[Self::Vector], _holes: &[Vec<Self::Vector>]) -> Result<Vec<Shape<Self>>, Error> {
        Err(Error::of_field("shape", "must not be a polygon in 3D: use a polyhedron"))
    }

    fn read_mesh(_: &mut Library, _name: &str, _is_polyhedron: bool) -> Result<Mesh<Self::Vector>, Error> {
        Err(Error::of_field("file", "a mesh file needs a 3D scene: in 2D, use a chain or a polygon"))
    }

    fn split_polyhedron(_: &Mesh<Self::Vector>, _file: Option<&str>, _: Detail) -> Result<Vec<Shape<Self>>, Error> {
        Err(Error::of_field("shape", "must not be a polyhedron in 2D: use a polygon"))
    }
}

impl Space for D2 {
    fn split_polygon(outline: &[Vec2], holes: &[Vec<Vec2>]) -> Result<Vec<Shape<D2>>, Error> {
        carom_concave::polygon(outline, holes).map_err(Error::from_splitting)
    }

    fn x_axis() -> Vec2 {
        Vec2::X
    }

    fn distance_between(from: Vec2, to: Vec2) -> f32 {
        from.distance(to)
    }

    fn read_vector(numbers: Numbers) -> Result<Vec2, Error> {
        numbers.several("2 numbers in a 2D scene").map(Vec2::from)
    }

    fn read_rotation(numbers: Numbers) -> Result<f32, Error> {
        numbers.one("one angle in a 2D scene")
    }

    fn read_angular(numbers: Numbers) -> Result<f32, Error> {
        numbers.one("one number in a 2D scene")
    }

    fn read_inertia(inertia: &InertiaFile) -> Result<f32, Error> {
        match inertia {
            InertiaFile::Moments(moment) => Self::read_angular(*moment),
            InertiaFile::Rows(_) => Err(Error::new("must be one number in a 2D scene, not rows")),
        }
    }
}

impl Space for D3 {
    fn read_mesh(library: &mut Library, name: &str, is_polyhedron: bool) -> Result<Mesh, Error> {
        library.mesh(name, is_polyhedron)
    }

    fn split_polyhedron(mesh: &Mesh, file: Option<&str>, detail: Detail) -> Result<Vec<Shape<D3>>, Error> {
        carom_concave::mesh(&mesh.vertices, &mesh.triangles, detail).map_err(|error| match file {
            Some(name) => Error::from_splitting_file(error, name, &mesh.vertices),
            None => Error::from_splitting(error),
        })
    }

    fn x_axis() -> Vec3 {
        Vec3::X
    }

    fn distance_between(from: Vec3, to: Vec3) -> f32 {
        from.distance(to)
    }

    fn read_vector(numbers: Numbers) -> Result<Vec3, Error> {
        numbers.several("3 numbers in a 3D scene").map(Vec3::from)
    }

    fn read_rotation(numbers: Numbers) -> Result<Quat, Error> {
        numbers.several("a quaternion [x, y, z, w] in a 3D scene").map(Quat::from_array)
    }

    fn read_angular(numbers: Numbers) -> Result<Vec3, Error> {
        Self::read_vector(numbers)
    }

    fn read_inertia(inertia: &InertiaFile) -> Result<Mat3, Error> {
        match inertia {
            InertiaFile::Moments(moments) => Self::read_vector(*moments).map(Mat3::from_diagonal),
            InertiaFile::Rows(rows) => {
                let [x, y, z] = rows.map(Self::read_vector);
                Ok(Mat3::from_cols(x?, y?, z?).transpose())
            }
        }
    }
}
