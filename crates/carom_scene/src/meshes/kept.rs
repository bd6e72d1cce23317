//! A scene's meshes, in a form that can be stored beside its text.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Mesh;

/// The meshes that a scene read from files, under the names by which it asked for them.
///
/// Store them with serde beside the scene's text, and [`Scene::parse_with`](crate::Scene::parse_with) builds the
/// same world without the files. A clone shares the triangles.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Meshes {
    /// Places in `meshes`. Several names may lead to one file.
    pub(super) names: BTreeMap<String, usize>,
    pub(super) meshes: Vec<Mesh>,
}

impl Meshes {
    /// Whether the scene names no file.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}

impl fmt::Debug for Meshes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names.keys()).finish()
    }
}

/// Little-endian words in base 64: exact in any format, and two values in JSON instead of millions.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Mesh", deny_unknown_fields)]
struct Packed {
    vertices: String,
    triangles: String,
}

fn pack(triples: impl Iterator<Item = [u32; 3]>) -> String {
    BASE64_STANDARD.encode(triples.flatten().flat_map(u32::to_le_bytes).collect::<Vec<_>>())
}

fn unpack<T, E: de::Error>(text: &str, read: impl Fn([u32; 3]) -> T) -> Result<Arc<[T]>, E> {
    let bytes = BASE64_STANDARD.decode(text).map_err(E::custom)?;
    if !bytes.len().is_multiple_of(size_of::<[u32; 3]>()) {
        return Err(E::custom("a mesh is cut short"));
    }
    let (triples, _) = bytes.as_chunks().0.as_chunks::<3>();
    Ok(triples.iter().map(|words| read(words.map(u32::from_le_bytes))).collect())
}

impl Serialize for Mesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let vertices = pack(self.vertices.iter().map(|vertex| vertex.to_array().map(f32::to_bits)));
        Packed { vertices, triangles: pack(self.triangles.iter().copied()) }.serialize(serializer)
    }
}

/// The numbers are checked when they become a shape.
impl<'de> Deserialize<'de> for Mesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Packed { vertices, triangles } = Packed::deserialize(deserializer)?;
        Ok(Self {
            vertices: unpack(&vertices, |bits| Vec3::from(bits.map(f32::from_bits)))?,
            triangles: unpack(&triangles, |corners| corners)?,
        })
    }
}
