//! Checks the arrays of a chain, mesh or height field, and builds it.

use std::sync::Arc;

use super::Mesh;
use super::facet_list::{FacetList, INDEX_BITS};
use super::height_field::HeightField;
use crate::base::{Error, Result};
use crate::math::{Dim, check};

const MOST_FACETS: usize = 1 << INDEX_BITS;

pub fn chain<D: Dim>(points: &Arc<[D::Vector]>, closed: bool) -> Result<Mesh<D>> {
    let count = check_count("points", points.len().saturating_sub(usize::from(!closed || points.len() < 3)))?;
    check_vertices::<D>("points", points)?;
    Mesh::of_list(FacetList::new(points.clone(), None, count))
        .ok_or_else(|| Error::invalid("points", "must include two that differ"))
}

pub fn triangles<D: Dim>(vertices: &Arc<[D::Vector]>, triangles: &Arc<[[u32; 3]]>) -> Result<Mesh<D>> {
    if let Some(index) = triangles.as_flattened().iter().find(|&&index| index as usize >= vertices.len()) {
        let reason = format!("must have indices below the {} vertices, not {index}", vertices.len());
        return Err(Error::invalid("triangles", reason));
    }
    let count = check_count("triangles", triangles.len())?;
    check_vertices::<D>("vertices", vertices)?;
    Mesh::of_list(FacetList::new(vertices.clone(), Some(triangles.clone()), count))
        .ok_or_else(|| Error::invalid("triangles", "must include one with an area"))
}

pub fn height_field<D: Dim>(heights: &Arc<[f32]>, columns: usize, spacing: f32) -> Result<Mesh<D>> {
    check::size("spacing", spacing)?;
    let rows = heights.len().checked_div(columns).unwrap_or(0);
    if columns < 2 || rows * columns != heights.len() || if D::IS_2D { rows != 1 } else { rows < 2 } {
        let wanted = if D::IS_2D { "one row" } else { "two or more whole rows" };
        return Err(Error::invalid(
            "heights",
            format!("must make {wanted} of at least two columns, not {} in rows of {columns}", heights.len()),
        ));
    }
    check_count("heights", (columns - 1) * if D::IS_2D { 1 } else { 2 * (rows - 1) })?;
    let width = (columns.max(rows) - 1) as f32 * spacing;
    if width > check::LARGEST {
        let reason = format!("must make a field at most {:?} wide, not {width:?}", check::LARGEST);
        return Err(Error::invalid("spacing", reason));
    }
    heights.iter().try_for_each(|&height| check::finite("heights", height).map(drop))?;
    Ok(Mesh::of_field(HeightField::new(heights.clone(), columns as u32, spacing)))
}

fn check_count(field: &'static str, count: usize) -> Result<u32> {
    if count > MOST_FACETS {
        return Err(Error::invalid(field, format!("must make at most {MOST_FACETS} facets, not {count}")));
    }
    Ok(count as u32)
}

fn check_vertices<D: Dim>(field: &'static str, vertices: &[D::Vector]) -> Result<()> {
    vertices.iter().try_for_each(|&vertex| check::each(field, vertex, check::finite).map(drop))
}
