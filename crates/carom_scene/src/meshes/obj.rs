//! Wavefront OBJ, read by `tobj`.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::Vec3;
use tobj::{LoadError, LoadOptions};

use super::Cause;
use super::weld::Welder;
use crate::limits::MAX_FACE_CORNERS;
use crate::text;

pub fn read(text: String, welder: &mut Welder) -> Result<(), Cause> {
    let geometry = geometry(&text::normalise(&text), welder)?;
    drop(text);
    let mut unread = geometry.as_bytes();
    let loaded = tobj::load_obj_buf(&mut unread, &LoadOptions::default(), |_| Ok(Default::default()));
    let line = || geometry[..geometry.len() - unread.len()].lines().count();
    let (models, _) = loaded.map_err(|error| match error {
        LoadError::PositionParseError => format!("line {}: a vertex must be three numbers, like `v 1 0.5 -2`", line()),
        LoadError::FaceParseError => format!("line {}: a face must be indices, like `f 1 2 3`", line()),
        LoadError::FaceVertexOutOfBounds => {
            "a face uses a vertex that the file does not have; they count from 1".into()
        }
        other => other.to_string(),
    })?;
    models.iter().try_for_each(|model| add(&model.mesh, welder))
}

/// Keeps the positions and the faces, each on the line where it ends, and counts the triangles. `tobj` refuses a
/// file for a comment after a statement, a continued line, or a fault in a colour, a normal or a material.
fn geometry(text: &str, welder: &Welder) -> Result<String, Cause> {
    let (mut kept, mut statement, mut triangles) = (String::new(), String::new(), 0);
    for (number, line) in (1..).zip(text.lines().chain([""])) {
        let line = line.split_once('#').map_or(line, |(before, _)| before).trim_end();
        statement.extend([line.trim_end_matches('\\'), " "]);
        if !line.ends_with('\\') {
            let words = || statement.split_ascii_whitespace();
            match words().next() {
                Some("v") => kept.extend(words().take(4).flat_map(|word| [word, " "])),
                Some("f") => {
                    let corners = words().count() - 1;
                    if !(3..=MAX_FACE_CORNERS).contains(&corners) {
                        let range = format!("from 3 to {MAX_FACE_CORNERS} corners");
                        return Err(format!("line {number}: a face must have {range}, not {corners}"));
                    }
                    triangles += corners - 2;
                    welder.expect(triangles)?;
                    kept.push_str(&statement);
                }
                _ => {}
            }
            statement.clear();
        }
        kept.push('\n');
    }
    Ok(kept)
}

fn add(mesh: &tobj::Mesh, welder: &mut Welder) -> Result<(), Cause> {
    let (points, _) = mesh.positions.as_chunks::<3>();
    let welded: Vec<_> = points.iter().map(|&point| welder.vertex(Vec3::from(point))).collect::<Result<_, _>>()?;
    let mut sizes = mesh.face_arities.iter();
    let mut rest = &mesh.indices[..];
    // `tobj` lists no sizes if all the faces are triangles.
    while let Some(face) = rest.split_off(..sizes.next().map_or(3, |&size| size as usize)) {
        let mut emit = |corners: [usize; 3]| welder.triangle(corners.map(|corner| welded[face[corner] as usize]));
        if face.len() == 3 {
            emit([0, 1, 2]);
        } else {
            let outline: Vec<_> = face.iter().map(|&index| points[index as usize].map(f64::from)).collect();
            triangulate(&outline).as_chunks().0.iter().copied().for_each(emit);
        }
    }
    Ok(())
}

/// Triples of corners. A fan, which is all that `tobj` offers, would cover the notches of a concave face.
fn triangulate(outline: &[[f64; 3]]) -> Vec<usize> {
    let (mut flat, mut corners) = (Vec::new(), Vec::new());
    if project3d_to_2d(outline, outline.len(), &mut flat) {
        Earcut::new().earcut(flat, &[], &mut corners);
    }
    corners
}
