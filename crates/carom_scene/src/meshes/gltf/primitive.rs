//! The triangles of one part of a glTF mesh.

use glam::Vec3;
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::{Invalid, Valid};
use gltf::json::{Accessor, Index};

use super::buffers::Buffers;
use super::{damaged, get};
use crate::meshes::Cause;
use crate::meshes::weld::Welder;

pub fn add(primitive: &Primitive, buffers: &mut Buffers, welder: &mut Welder) -> Result<(), Cause> {
    let mode = match primitive.mode {
        Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) => mode,
        // Points and lines have no surface.
        Valid(_) => return Ok(()),
        Invalid => return Err(damaged("a primitive has an unknown mode")),
    };
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { return Ok(()) };
    let corners = get(buffers.root, primitive.indices.unwrap_or(positions), "accessor")?.count.0;
    let corners = usize::try_from(corners).unwrap_or(usize::MAX);
    let triangles = if mode == Mode::Triangles { corners / 3 } else { corners.saturating_sub(2) };
    welder.expect(triangles)?;

    let indices = match primitive.indices {
        Some(accessor) => read_indices(accessor, buffers)?,
        None => (0..corners as u32).collect(),
    };
    if form(get(buffers.root, positions, "accessor")?) != Some((Type::Vec3, ComponentType::F32)) {
        return Err(damaged(format!("the positions in accessor {positions} are not three floats each")));
    }
    buffers.load(positions)?;
    let points = buffers.items::<[f32; 3]>(positions)?;
    if let Some(index) = indices.iter().find(|&&index| index as usize >= points.len()) {
        return Err(damaged(format!("index {index} is past the {} vertices of accessor {positions}", points.len())));
    }
    // Parts may share one long list of positions, so each reads only those that it uses.
    let point = |corner: usize| Vec3::from({ points }.nth(indices[corner] as usize).unwrap_or_default());
    (0..triangles).try_for_each(|triangle| welder.triangle_at(corners_of(triangle, mode).map(point)))
}

fn corners_of(triangle: usize, mode: Mode) -> [usize; 3] {
    match mode {
        Mode::TriangleStrip => [triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2],
        Mode::TriangleFan => [triangle + 1, triangle + 2, 0],
        _ => [0, 1, 2].map(|corner| 3 * triangle + corner),
    }
}

fn read_indices(index: Index<Accessor>, buffers: &mut Buffers) -> Result<Vec<u32>, Cause> {
    buffers.load(index)?;
    match form(get(buffers.root, index, "accessor")?) {
        Some((Type::Scalar, ComponentType::U8)) => Ok(buffers.items::<u8>(index)?.map(u32::from).collect()),
        Some((Type::Scalar, ComponentType::U16)) => Ok(buffers.items::<u16>(index)?.map(u32::from).collect()),
        Some((Type::Scalar, ComponentType::U32)) => Ok(buffers.items::<u32>(index)?.collect()),
        _ => Err(damaged(format!("the indices in accessor {index} are not unsigned integers"))),
    }
}

fn form(accessor: &Accessor) -> Option<(Type, ComponentType)> {
    match (accessor.type_, accessor.component_type) {
        (Valid(shape), Valid(GenericComponentType(component))) => Some((shape, component)),
        _ => None,
    }
}
