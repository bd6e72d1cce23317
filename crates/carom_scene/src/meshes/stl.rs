//! STL, as text or binary, read by `mesh-loader`.

use glam::Vec3;

use super::Cause;
use super::weld::Welder;
use crate::text;

/// A binary file is a title, a count in four bytes, and that many triangles.
const TITLE_BYTES: usize = 80;
const HEADER_BYTES: usize = TITLE_BYTES + 4;
const TRIANGLE_BYTES: usize = 50;

pub fn read(mut bytes: Vec<u8>, welder: &mut Welder) -> Result<(), Cause> {
    // Only the count tells the two forms apart, since a title may start with `solid` too. `mesh-loader` ignores
    // the count, and would take a file that is cut short for a whole one.
    let count = bytes.get(TITLE_BYTES..).and_then(<[u8]>::first_chunk).map(|&count| u32::from_le_bytes(count));
    let held = bytes.len().saturating_sub(HEADER_BYTES) / TRIANGLE_BYTES;
    if count.is_some_and(|count| count as usize == held) {
        welder.expect(held)?;
        bytes[..TITLE_BYTES].fill(0);
        bytes.truncate(HEADER_BYTES + held * TRIANGLE_BYTES);
    } else {
        let text = text::decode(&bytes).unwrap_or_default();
        let text = text::normalise(&text);
        if text.contains('\0') || !starts_with(&text, "solid") {
            let binary = count.map_or("it is too short to be binary".into(), |count| {
                format!("as binary it counts {count} triangles but holds {held}")
            });
            return Err(format!("is damaged: it is not text that starts with `solid`, and {binary}"));
        }
        bytes = without_names(&text, welder)?.into_bytes();
    }
    let file = mesh_loader::stl::from_slice(&bytes).map_err(|error| format!("is damaged: {error}"))?;
    let mut triangles = file.meshes.iter().flat_map(|solid| solid.vertices.as_chunks::<3>().0);
    triangles.try_for_each(|corners| welder.triangle_at(corners.map(Vec3::from)))
}

/// Also counts the triangles. `mesh-loader` reads text as binary if a name is missing or is not ASCII.
fn without_names(text: &str, welder: &Welder) -> Result<String, Cause> {
    let (mut kept, mut triangles) = (String::new(), 0);
    for line in text.lines() {
        triangles += usize::from(starts_with(line, "facet"));
        welder.expect(triangles)?;
        let keyword = ["solid", "endsolid"].into_iter().find(|keyword| starts_with(line, keyword));
        kept.extend([keyword.unwrap_or(line), " \n"]);
    }
    kept.make_ascii_lowercase();
    Ok(kept)
}

fn starts_with(text: &str, keyword: &str) -> bool {
    text.trim_start().get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
}
