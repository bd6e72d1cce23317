//! One kind of vector for both dimensions: 2D is the plane z = 0.

use carom::Dim;
pub use carom::d3::Vec3;

pub fn widen<D: Dim>(vector: D::Vector) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|axis| if axis < D::DIMENSIONS { vector[axis] } else { 0.0 }))
}

pub fn narrow<D: Dim>(vector: Vec3) -> D::Vector {
    let mut narrowed = D::Vector::default();
    (0..D::DIMENSIONS).for_each(|axis| narrowed[axis] = vector[axis]);
    narrowed
}
