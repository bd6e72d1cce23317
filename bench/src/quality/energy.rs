//! Mechanical energy, with mass properties worked out here and not asked of the engine.

use carom_bench_protocol::{Dimensions, Kind, Part, Scene, State};
use glam::{UVec3, Vec3};

use super::convex::Convex;

/// Cells along each side when integrating a shape. Inertia is then right to about 0.1%, and the
/// error in mass cancels in the ratio of energies.
const CELLS: u32 = 48;

/// Measures the energy of a scene's dynamic bodies, each of which has one collider.
pub struct EnergyMeter {
    gravity: Vec3,
    /// Each body's index, collider and shape.
    bodies: Vec<(usize, Part, Solid)>,
}

impl EnergyMeter {
    pub fn new(scene: &Scene) -> Self {
        let mut solids: Vec<Option<Solid>> = vec![None; scene.shapes.len()];
        let dynamic = scene.bodies.iter().enumerate().filter(|(_, body)| body.kind == Kind::Dynamic);
        let bodies = dynamic.map(|(index, body)| {
            let [part] = body.parts[..] else {
                panic!("energy is measured only for dynamic bodies of one collider");
            };
            let measure =
                || Solid::new(&Convex::pieces(&scene.shapes[part.shape], scene.dimensions)[0], scene.dimensions);
            (index, part, solids[part.shape].get_or_insert_with(measure).clone())
        });
        Self { gravity: scene.gravity, bodies: bodies.collect() }
    }

    pub fn mass(&self) -> f64 {
        self.bodies.iter().map(|(_, part, solid)| f64::from(part.density * solid.volume)).sum()
    }

    /// Kinetic energy, and potential energy above the origin.
    pub fn energy(&self, frame: &[State]) -> f64 {
        let energies = self.bodies.iter().filter_map(|(index, part, solid)| {
            let state = frame.get(*index)?;
            let centre = state.position + state.rotation * (part.offset + solid.centre);
            let per_mass = state.velocity.length_squared() / 2.0
                + solid.spin_energy(state.rotation.inverse() * state.angular_velocity)
                - self.gravity.dot(centre);
            Some(f64::from(part.density * solid.volume * per_mass))
        });
        energies.sum()
    }
}

#[derive(Clone)]
struct Solid {
    volume: f32,
    centre: Vec3,
    /// The rows of the covariance of its points.
    spread: [Vec3; 3],
}

impl Solid {
    fn new(shape: &Convex, dimensions: Dimensions) -> Self {
        let reach = |sign: f32| Vec3::from(Vec3::AXES.map(|axis| shape.reach(sign * axis)));
        let min = -reach(-1.0);
        let cell = (reach(1.0) - min) / CELLS as f32;
        let axes = dimensions.count();
        let inside: Vec<_> = (0..CELLS.pow(axes as u32))
            .map(|index| UVec3::new(index, index / CELLS, index / CELLS.pow(2)) % CELLS)
            .map(|index| dimensions.flatten(min + (index.as_vec3() + 0.5) * cell))
            .filter(|&point| shape.contains(point))
            .collect();

        let mean = |of: &dyn Fn(Vec3) -> Vec3| {
            let sum: glam::DVec3 = inside.iter().map(|&point| of(point).as_dvec3()).sum();
            (sum / inside.len() as f64).as_vec3()
        };
        let centre = mean(&|point| point);
        Self {
            volume: inside.len() as f32 * cell.to_array()[..axes].iter().product::<f32>(),
            centre,
            spread: [0, 1, 2].map(|row| mean(&|point| (point - centre) * (point - centre)[row])),
        }
    }

    /// For each unit of mass, half the mean of |ω × r|² = |ω|² |r|² − (ω · r)².
    fn spin_energy(&self, spin: Vec3) -> f32 {
        let row = |i: usize| spin.length_squared() * self.spread[i][i] - spin[i] * self.spread[i].dot(spin);
        (row(0) + row(1) + row(2)) / 2.0
    }
}
