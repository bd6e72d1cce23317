//! Shapes, both ways, and the calls that need no world.

use std::sync::Arc;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::Vector;
use crate::engine::*;
use crate::error::Result;
use crate::wire::{Read, Reader, Reply, Write};

type Points = Arc<[Vector]>;

calls! {
    ShapeKind() -> Shape {
        Ball(radius: f32) => Shape::Ball { radius },
        Cuboid(size: Vector) => Shape::Cuboid { size },
        Capsule(radius: f32, length: f32) => Shape::Capsule { radius, length },
        Cylinder(radius: f32, length: f32) => Shape::Cylinder { radius, length },
        Cone(radius: f32, length: f32) => Shape::Cone { radius, length },
        Hull(points: Points) => Shape::Hull { points },
        RoundedHull(points: Points, radius: f32) => Shape::RoundedHull { points, radius },
        HalfSpace => Shape::HalfSpace,
        Chain(points: Points, closed: bool) => Shape::Chain { points, closed },
        Mesh(vertices: Points, triangles: Arc<[[u32; 3]]>) => Shape::Mesh { vertices, triangles },
        HeightField(heights: Arc<[f32]>, columns: usize, spacing: f32) => Shape::HeightField { heights, columns, spacing },
    }
}

impl Read for Shape {
    fn read(input: &mut Reader) -> Result<Self> {
        ShapeKind::run(input)
    }
}

impl Write for Shape {
    fn write(&self, out: &mut Vec<f64>) {
        let mut send = |kind: ShapeKind, fields: &dyn Write| (kind as u32, fields).write(out);
        match self {
            Self::Ball { radius } => send(ShapeKind::Ball, radius),
            Self::Cuboid { size } => send(ShapeKind::Cuboid, size),
            Self::Capsule { radius, length } => send(ShapeKind::Capsule, &[radius, length]),
            Self::Cylinder { radius, length } => send(ShapeKind::Cylinder, &[radius, length]),
            Self::Cone { radius, length } => send(ShapeKind::Cone, &[radius, length]),
            Self::Hull { points } => send(ShapeKind::Hull, &&**points),
            Self::RoundedHull { points, radius } => send(ShapeKind::RoundedHull, &(&**points, radius)),
            Self::HalfSpace => send(ShapeKind::HalfSpace, &()),
            Self::Chain { points, closed } => send(ShapeKind::Chain, &(&**points, closed)),
            Self::Mesh { vertices, triangles } => send(ShapeKind::Mesh, &(&**vertices, &**triangles)),
            // The engine gives a height field as its chain or mesh. TypeScript refuses a kind that it does not know.
            _ => f64::NAN.write(out),
        }
    }
}

#[cfg(feature = "2d")]
fn decompose(input: &mut Reader) -> Result<Vec<Shape>> {
    let (outline, holes): (Vec<Vector>, Vec<Vec<Vector>>) = input.read()?;
    Ok(carom_concave::polygon(&outline, &holes)?)
}

#[cfg(not(feature = "2d"))]
fn decompose(input: &mut Reader) -> Result<Vec<Shape>> {
    let (vertices, triangles): (Vec<Vector>, Vec<[u32; 3]>) = input.read()?;
    let detail = carom_concave::Detail::new();
    let detail = input.read::<Option<f32>>()?.map_or(detail, |tolerance| detail.tolerance(tolerance));
    let detail = input.read::<Option<usize>>()?.map_or(detail, |pieces| detail.max_pieces(pieces));
    Ok(carom_concave::mesh(&vertices, &triangles, detail)?)
}

struct ConvexPieces(Vec<Shape>);

impl Read for ConvexPieces {
    fn read(input: &mut Reader) -> Result<Self> {
        decompose(input).map(Self)
    }
}

calls! {
    Inquiry() -> Reply {
        Decompose(pieces: ConvexPieces) => pieces.0,
        PresetSize(preset: Preset) => [preset.radius(), preset.mass()],
        SimulationVersion => carom::SIMULATION_VERSION,
    }
}

#[wasm_bindgen]
pub fn inquire(call: &[f64]) -> Result<Vec<f64>> {
    Ok(Inquiry::run(&mut Reader::new(call))?.0)
}
