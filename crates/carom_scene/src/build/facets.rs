//! Builds the materials of a level's lines, triangles or cells.

use carom::FacetMaterial;

use super::Builder;
use super::materials::{self, Materials};
use crate::model::{ColliderFile, CurveFile, FacetMaterialFile, FacetMaterialsFile};
use crate::values::Real;
use crate::{Error, text};

impl Builder for FacetMaterial {}

/// The palette and the indices.
pub fn facet_materials(
    file: &FacetMaterialsFile,
    collider: &ColliderFile,
    names: &mut Materials,
) -> Result<(Vec<FacetMaterial>, Vec<u8>), Error> {
    if collider.preset.is_some() {
        return Err(Error::new("give either `preset` or `facet_materials`, not both"));
    }
    let count = file.palette.0.len();
    let indices: Vec<u8> = file.indices.0.iter().map(|index| index.0).collect();
    // The engine checks the range too, but only here can the error point to the index.
    if let Some(place) = indices.iter().position(|&index| usize::from(index) >= count) {
        let cause = format!("index {} is out of range: the palette has {count}, counted from 0", indices[place]);
        return Err(Error::of_field(&format!("indices[{place}]"), cause));
    }
    let palette = file.palette.0.iter().enumerate().map(|(index, entry)| {
        material(entry, collider, names).map_err(|error| error.within(&format!("palette[{index}]")))
    });
    Ok((palette.collect::<Result<_, _>>()?, indices))
}

fn material(file: &FacetMaterialFile, collider: &ColliderFile, names: &mut Materials) -> Result<FacetMaterial, Error> {
    if file.friction.is_some() && collider.friction_map.is_some() {
        return Err(Error::of_field("friction", "would have no effect under the collider's `friction_map`"));
    }
    let inherited = |field: &str, own: Option<Real>, whole: &Option<CurveFile>| match whole {
        Some(CurveFile::Points(_)) if own.is_some() => {
            Err(Error::of_field(field, "would have no effect under the collider's curve"))
        }
        Some(CurveFile::Constant(constant)) => Ok(own.or(Some(*constant))),
        _ => Ok(own),
    };
    let name = file.material.as_ref().or(collider.material.as_ref());
    name.map_or(Ok(()), |name| text::check_decoded("material", name))?;
    Ok(if file.hole == Some(true) { FacetMaterial::HOLE } else { FacetMaterial::new() }
        .set_real(inherited("friction", file.friction, &collider.friction)?, FacetMaterial::friction)
        .set_real(inherited("restitution", file.restitution, &collider.restitution)?, FacetMaterial::restitution)
        .set_real(file.scatter.or(collider.scatter), FacetMaterial::scatter)
        .set_real(file.grip.or(collider.grip), FacetMaterial::grip)
        .set_real(file.rolling_resistance.or(collider.rolling_resistance), FacetMaterial::rolling_resistance)
        .set_real(file.spin_resistance.or(collider.spin_resistance), FacetMaterial::spin_resistance)
        .set(file.friction_rule.or(collider.friction_rule).map(materials::rule), FacetMaterial::friction_rule)
        .set(file.restitution_rule.or(collider.restitution_rule).map(materials::rule), FacetMaterial::restitution_rule)
        .set(name.map(|name| names.id(name.clone())), FacetMaterial::material))
}
