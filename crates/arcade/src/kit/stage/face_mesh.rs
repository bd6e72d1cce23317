//! Builds meshes of flat, coloured faces. Points are x, y and distance away from the player.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use std::f32::consts::TAU;

type Span = [f32; 2];

pub fn at(x: f32, y: f32, distance: f32) -> Vec3 {
    Vec3::new(x, y, -distance)
}

#[derive(Default, Clone)]
pub struct FaceMesh {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    colours: Vec<Vec4>,
    indices: Vec<u32>,
}

impl FaceMesh {
    /// A convex face. Its corners go anticlockwise, as seen from its front.
    pub fn face(&mut self, corners: &[(Vec3, Color)]) {
        let [(a, _), (b, _), (c, _), ..] = *corners else { return };
        let first = self.positions.len() as u32;
        self.indices.extend((2..corners.len() as u32).flat_map(|last| [first, first + last - 1, first + last]));
        for &(position, colour) in corners {
            self.positions.push(position);
            self.normals.push((b - a).cross(c - a).normalize_or(Vec3::Y));
            self.colours.push(colour.to_linear().to_vec4());
        }
    }

    /// A face of one colour.
    pub fn plain(&mut self, corners: impl IntoIterator<Item = Vec3>, colour: Color) {
        self.face(&corners.into_iter().map(|corner| (corner, colour)).collect::<Vec<_>>());
    }

    /// A level face, which shades from its near end to its far one.
    pub fn floor(&mut self, [left, right]: Span, y: f32, [near, far]: Span, [from, to]: [Color; 2]) {
        let corners = [(left, near, from), (right, near, from), (right, far, to), (left, far, to)];
        self.face(&corners.map(|(x, distance, colour)| (at(x, y, distance), colour)));
    }

    /// An upright face towards the player, which shades from its bottom to its top.
    pub fn front(&mut self, [left, right]: Span, [bottom, top]: Span, distance: f32, [from, to]: [Color; 2]) {
        let corners = [(left, bottom, from), (right, bottom, from), (right, top, to), (left, top, to)];
        self.face(&corners.map(|(x, y, colour)| (at(x, y, distance), colour)));
    }

    /// An upright face that runs away from the player, which shades from its near end to its far one. It faces +x,
    /// unless its top is given first.
    pub fn side(&mut self, x: f32, [bottom, top]: Span, [near, far]: Span, [from, to]: [Color; 2]) {
        let corners = [(bottom, near, from), (bottom, far, to), (top, far, to), (top, near, from)];
        self.face(&corners.map(|(y, distance, colour)| (at(x, y, distance), colour)));
    }

    /// The faces of a box that can be seen from above and in front. Its sides and top shade with distance.
    pub fn block(&mut self, across: Span, [bottom, top]: Span, along: Span, colours: [Color; 2]) {
        self.floor(across, top, along, colours);
        self.front(across, [bottom, top], along[0], [colours[0]; 2]);
        self.side(across[0], [top, bottom], along, colours);
        self.side(across[1], [bottom, top], along, colours);
    }

    /// An ellipse with two half-axes.
    pub fn disc(&mut self, centre: Vec3, [u, v]: [Vec3; 2], colour: Color) {
        const SIDES: u8 = 12;
        let turns = (0..SIDES).map(|side| Vec2::from_angle(TAU * f32::from(side) / f32::from(SIDES)));
        self.plain(turns.map(|turn| centre + u * turn.x + v * turn.y), colour);
    }

    /// Its reflection in the floor, which fades away over `depth`.
    pub fn reflection(&self, depth: f32) -> Self {
        let mut image = self.clone();
        for (position, colour) in image.positions.iter_mut().zip(&mut image.colours) {
            *colour *= Vec3::splat((1.0 - position.y / depth).max(0.0)).extend(1.0);
            position.y = -position.y;
        }
        image.indices.reverse();
        image
    }
}

impl From<FaceMesh> for Mesh {
    fn from(face_mesh: FaceMesh) -> Self {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, face_mesh.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, face_mesh.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, face_mesh.colours)
            .with_inserted_indices(Indices::U32(face_mesh.indices))
    }
}
