//! What the output needs to know about 2D and 3D.

use carom::d3::{Quat, Vec3};
use carom::{BodyRef, D2, D3, Dim};

/// One to four numbers. One is written bare, several as a list.
#[derive(Clone, Copy)]
pub struct Numbers {
    values: [f32; 4],
    count: usize,
}

impl Numbers {
    fn new(numbers: &[f32]) -> Self {
        let (mut values, count) = ([0.0; 4], numbers.len());
        values[..count].copy_from_slice(numbers);
        Self { values, count }
    }

    pub fn as_slice(&self) -> &[f32] {
        &self.values[..self.count]
    }
}

impl serde::Serialize for Numbers {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_slice() {
            [one] => one.serialize(serializer),
            several => several.serialize(serializer),
        }
    }
}

/// A body's state, under the names that traces give it.
#[derive(serde::Serialize)]
pub struct State {
    pub position: Numbers,
    pub rotation: Numbers,
    pub velocity: Numbers,
    pub angular_velocity: Numbers,
    pub asleep: bool,
}

pub trait Space: Dim {
    /// A heading for each number of a [`State`].
    const COLUMNS: &[&str];

    fn rotation_numbers(rotation: Self::Rotation) -> Numbers;
    fn angular_numbers(angular: Self::Angular) -> Numbers;

    /// The same rotation in 3D; a 2D scene lies in the plane z = 0.
    fn to_quat(rotation: Self::Rotation) -> Quat;

    fn to_vec3(vector: Self::Vector) -> Vec3 {
        let z = if Self::DIMENSIONS == 3 { vector[2] } else { 0.0 };
        Vec3::new(vector[0], vector[1], z)
    }

    fn vector_numbers(vector: Self::Vector) -> Numbers {
        Numbers::new(&Self::to_vec3(vector).to_array()[..Self::DIMENSIONS])
    }

    fn state_of(body: &BodyRef<'_, Self>) -> State {
        State {
            position: Self::vector_numbers(body.position()),
            rotation: Self::rotation_numbers(body.rotation()),
            velocity: Self::vector_numbers(body.velocity()),
            angular_velocity: Self::angular_numbers(body.angular_velocity()),
            asleep: body.is_asleep(),
        }
    }
}

impl Space for D2 {
    const COLUMNS: &[&str] = &["x", "y", "angle", "vx", "vy", "w"];

    fn rotation_numbers(angle: f32) -> Numbers {
        Numbers::new(&[angle])
    }

    fn angular_numbers(rate: f32) -> Numbers {
        Numbers::new(&[rate])
    }

    fn to_quat(angle: f32) -> Quat {
        Quat::from_rotation_z(angle)
    }
}

impl Space for D3 {
    const COLUMNS: &[&str] = &["x", "y", "z", "qx", "qy", "qz", "qw", "vx", "vy", "vz", "wx", "wy", "wz"];

    fn rotation_numbers(rotation: Quat) -> Numbers {
        Numbers::new(&rotation.to_array())
    }

    fn angular_numbers(rate: Vec3) -> Numbers {
        Self::vector_numbers(rate)
    }

    fn to_quat(rotation: Quat) -> Quat {
        rotation
    }
}

/// Evaluates `$job` with a scene, or a reference to one, in whichever dimensions it has.
macro_rules! with_scene {
    ($either:expr, |$scene:ident| $job:expr) => {
        match $either {
            carom_scene::Scene::D2($scene) => $job,
            carom_scene::Scene::D3($scene) => $job,
            _ => unreachable!("a scene has two or three dimensions"),
        }
    };
}
pub(crate) use with_scene;
