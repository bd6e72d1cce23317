//! glTF 2, read by `gltf`: every mesh in the file's scene, where its nodes put it.
//!
//! That crate's validation refuses a file for its materials, and both it and the readers that rely on it panic on
//! some bad indices. So the document is used as it was parsed, and each index is checked where it is followed.

mod buffers;
mod primitive;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use glam::{DMat4, Mat4, Quat, Vec3};
use gltf::Glb;
use gltf::json::root::Get;
use gltf::json::{Index, Node, Root};

use self::buffers::Buffers;
use super::disk::Disk;
use super::weld::Welder;
use super::{Cause, Mesh};
use crate::limits::MAX_GLTF_VALUES;
use crate::text;

/// Extensions whose names start so change only how a model looks.
const COSMETIC: [&str; 4] = ["KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_"];

pub fn read_text(path: &Path, disk: &mut Disk, welder: &mut Welder) -> Result<(), Cause> {
    let root = parse(text::normalise(&disk.read_text(path)?).as_bytes())?;
    add_scene(&root, Buffers::new(&root, None, path, disk), welder)
}

pub fn read_binary(path: &Path, disk: &mut Disk, welder: &mut Welder) -> Result<(), Cause> {
    /// The header's last field is the length of the file. `gltf` overflows if that is less than the header's.
    const HEADER_BYTES: usize = 12;
    let bytes = disk.read(path)?;
    let length = bytes.get(..HEADER_BYTES).and_then(<[u8]>::last_chunk).map(|&length| u32::from_le_bytes(length));
    if length.is_none_or(|length| (length as usize) < HEADER_BYTES) {
        return Err(damaged("it does not start with a glTF header"));
    }
    let glb = Glb::from_slice(&bytes).map_err(damaged)?;
    let root = parse(&glb.json)?;
    add_scene(&root, Buffers::new(&root, glb.bin.as_deref(), path, disk), welder)
}

fn parse(json: &[u8]) -> Result<Root, Cause> {
    // Three bytes of JSON can become hundreds in memory.
    if json.iter().filter(|byte| matches!(byte, b',' | b'{' | b'[')).count() > MAX_GLTF_VALUES {
        return Err(format!("its JSON has more than the limit of {MAX_GLTF_VALUES} values"));
    }
    let root = Root::from_slice(json).map_err(|error| format!("is damaged, or is not glTF 2: {error}"))?;
    match root.extensions_required.iter().find(|name| !COSMETIC.iter().any(|start| name.starts_with(start))) {
        Some(name) => Err(format!("needs the extension {name}, which Carom does not read; export it without that")),
        None => Ok(root),
    }
}

fn add_scene(root: &Root, mut buffers: Buffers, welder: &mut Welder) -> Result<(), Cause> {
    let scene = get(root, root.scene.unwrap_or(Index::new(0)), "scene")?;
    let mut waiting: Vec<_> = scene.nodes.iter().rev().map(|&node| (node, DMat4::IDENTITY)).collect();
    let mut is_placed = vec![false; root.nodes.len()];
    let mut meshes = HashMap::new();
    while let Some((index, parent)) = waiting.pop() {
        let node = get(root, index, "node")?;
        if std::mem::replace(&mut is_placed[index.value()], true) {
            return Err(damaged(format!("node {index} is inside itself, or has two parents")));
        }
        let transform = parent * local_transform(node);
        waiting.extend(node.children.iter().flatten().rev().map(|&child| (child, transform)));
        let Some(index) = node.mesh else { continue };
        let mesh = match meshes.entry(index.value()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let mut own = Welder::new(welder.room);
                for part in &get(root, index, "mesh")?.primitives {
                    primitive::add(part, &mut buffers, &mut own)?;
                }
                new.insert(own.finish())
            }
        };
        // By the specification, its joints place a skinned mesh, and its node does not.
        place(mesh, if node.skin.is_some() { DMat4::IDENTITY } else { transform }, welder)?;
    }
    Ok(())
}

fn local_transform(node: &Node) -> DMat4 {
    match node.matrix {
        Some(columns) => Mat4::from_cols_array(&columns).as_dmat4(),
        None => DMat4::from_scale_rotation_translation(
            node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
            node.rotation.map_or(Quat::IDENTITY, |turn| Quat::from_array(turn.0)).as_dquat().normalize(),
            node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
        ),
    }
}

fn place(mesh: &Mesh, transform: DMat4, welder: &mut Welder) -> Result<(), Cause> {
    welder.expect(mesh.triangles.len())?;
    let moved = mesh.vertices.iter().map(|vertex| transform.transform_point3(vertex.as_dvec3()).as_vec3());
    let welded: Vec<_> = moved.map(|point| welder.vertex(point)).collect::<Result<_, _>>()?;
    // A mirror image is wound the other way, which would turn a solid inside another into a cavity.
    let order = if transform.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
    mesh.triangles.iter().for_each(|corners| welder.triangle(order.map(|corner| welded[corners[corner] as usize])));
    Ok(())
}

fn get<'a, T>(root: &'a Root, index: Index<T>, kind: &str) -> Result<&'a T, Cause>
where
    Root: Get<T>,
{
    root.get(index).ok_or_else(|| damaged(format!("it has no {kind} {index}")))
}

fn damaged(cause: impl ToString) -> Cause {
    format!("is damaged: {}", cause.to_string())
}
