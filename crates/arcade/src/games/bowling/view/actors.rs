//! The ball, the pins and the sweep: their meshes, and where each is in a frame.

use super::{COLOURS, Renderer, tape::Tape};
use crate::{
    games::bowling::{
        Game, Phase, SCREEN,
        alley::{Part, SWEEP_RUN, SWEEP_SIZE},
        lane::KICKBACK_X,
        pin,
        rack::PINS,
        throw::BALL_RADIUS,
    },
    kit::{
        draw::theme::{CREAM, INK, NIGHT, SUN},
        stage::{
            clock, ease,
            face_mesh::{FaceMesh, at},
        },
    },
};
use bevy::{
    asset::RenderAssetUsages,
    light::NotShadowCaster,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use bevy_carom::d3::Physics;
use std::f32::consts::TAU;

/// How high the pinsetter holds pins and its bar: out of sight.
const HOIST: f32 = 0.62;
/// The steps in which it lowers the pins.
const LOWERING: f32 = 26.0;
/// The heights between which a pin's neck is red.
const STRIPES: [[f32; 2]; 2] = [[0.238, 0.251], [0.263, 0.276]];
/// A thing whose middle is lower than this is behind the deck, from wherever the camera goes.
const IN_THE_PIT: f32 = -0.14;
const RED: Color = Color::srgb(0.88, 0.1, 0.17);

#[derive(Component)]
pub struct Actor {
    part: Part,
    /// Whether this is its reflection in the boards.
    mirrored: bool,
}

#[derive(Resource)]
pub struct BallPaints([Handle<StandardMaterial>; 4]);

pub fn spawn(
    mut commands: Commands,
    renderer: Renderer,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut gloss = |colour: Color| materials.add(StandardMaterial { perceptual_roughness: 0.22, ..colour.into() });
    let (paints, white, hole) = (COLOURS.map(&mut gloss), gloss(Color::WHITE), gloss(NIGHT));
    let (sides, images) = if renderer.is_low_detail() { (8, &[false][..]) } else { (24, &[false, true][..]) };
    let [ball, pin, bar, holes] = [ball(sides), pin(sides), bar().into(), holes().into()].map(|mesh| meshes.add(mesh));
    let owned = DespawnOnExit(SCREEN);
    let pins = (0..PINS).map(|index| (Part::Pin(index), &pin, &white));
    for (part, mesh, paint) in pins.chain([(Part::Ball, &ball, &paints[0]), (Part::Sweep, &bar, &white)]) {
        for &mirrored in images {
            let looks = (Mesh3d(mesh.clone()), MeshMaterial3d(paint.clone()));
            let mut actor = commands.spawn((Actor { part, mirrored }, looks, owned.clone()));
            if mirrored {
                actor.insert(NotShadowCaster);
            } else if part == Part::Ball {
                actor.with_child((Mesh3d(holes.clone()), MeshMaterial3d(hole.clone()), NotShadowCaster));
            }
        }
    }
    commands.insert_resource(BallPaints(paints));
}

/// The image in the floor of something that is the same on its left as on its right.
fn mirror(place: Transform) -> Transform {
    let [x, y, z, w] = place.rotation.to_array();
    let rotation = Quat::from_xyzw(-x, y, -z, w) * Quat::from_rotation_z(0.5 * TAU);
    Transform::from_translation(place.translation * vec3(1.0, -1.0, 1.0)).with_rotation(rotation)
}

pub fn place(
    (game, physics, tape, time): (Res<Game>, Res<Physics>, Res<Tape>, Res<Time<Fixed>>),
    paints: Res<BallPaints>,
    mut actors: Query<(&Actor, &mut Transform, &mut Visibility, &mut MeshMaterial3d<StandardMaterial>)>,
) {
    let (clock, kept) = (clock(game.clock, &time), game.kept());
    let over = |phase: Phase| ease(clock, [0.0, phase.steps().unwrap_or(1) as f32]);
    let raised = |place: Transform, share: f32| place.with_translation(place.translation + Vec3::Y * HOIST * share);
    let simulated = |part: Part| {
        let pose = part.find(physics.world())?.pose_at(time.overstep_fraction().min(1.0));
        Some(Transform::from_translation(pose.position).with_rotation(pose.rotation))
    };
    let bar = |end: usize| Transform::from_translation(at(0.0, 0.0, SWEEP_RUN[end]));
    let locate = |part| match (game.phase, part) {
        (Phase::Encore, _) if tape.is_whole(&game) => tape.place(part, &game, clock),
        (Phase::Lift, Part::Sweep) => Some(raised(bar(0), 1.0 - over(Phase::Lift))),
        (Phase::Lift, Part::Pin(index)) if let Some(stand) = kept.0[index] => {
            Some(raised(Transform::from_translation(stand.position), over(Phase::Lift)))
        }
        (Phase::Set, Part::Pin(_)) => Some(raised(simulated(part)?, 1.0 - ease(clock, [0.0, LOWERING]))),
        (Phase::Set, Part::Sweep) if game.mark.is_some() && clock < LOWERING => {
            Some(raised(bar(1), ease(clock, [0.0, 0.5 * LOWERING])))
        }
        _ => simulated(part),
    };
    for (actor, mut transform, mut visibility, mut paint) in &mut actors {
        // What has dropped below the boards has no image in them.
        let lowest = if actor.part == Part::Ball { 0.9 * BALL_RADIUS } else { -0.005 };
        let place = locate(actor.part).filter(|place| !actor.mirrored || place.translation.y > lowest);
        // And what lies in the pit would show through them.
        let middle = if actor.part == Part::Ball { Vec3::ZERO } else { Vec3::Y * 0.15 };
        let place = place.filter(|place| place.transform_point(middle).y > IN_THE_PIT);
        visibility.set_if_neq(if place.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        if let Some(place) = place {
            transform.set_if_neq(if actor.mirrored { mirror(place) } else { place });
        }
        if actor.part == Part::Ball {
            paint.set_if_neq(MeshMaterial3d(paints.0[game.turn].clone()));
        }
    }
}

/// The profile turned on a lathe, with a ring to each side of each stripe's edge.
fn pin(sides: u32) -> Mesh {
    const EDGE: f32 = 0.0003;
    let outline: Vec<_> = pin::outline().collect();
    let mut rings = vec![Vec2::ZERO, outline[0] - Vec2::X * EDGE];
    for &[from, to] in outline.array_windows() {
        let edges = STRIPES.into_iter().flatten().flat_map(|y| [y - EDGE, y + EDGE]);
        rings.push(from);
        rings.extend(edges.filter(|&y| from.y < y && y < to.y).map(|y| from.lerp(to, (y - from.y) / (to.y - from.y))));
    }
    rings.extend(outline.last());
    let (mut positions, mut normals, mut colours, mut indices) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (ring, index) in rings.iter().zip(0u32..) {
        let red = STRIPES.iter().any(|&[bottom, top]| bottom < ring.y && ring.y < top);
        let [below, above] = [index.max(1) - 1, index + 1].map(|ring| rings[(ring as usize).min(rings.len() - 1)]);
        let out = -(above - below).normalize().perp();
        for side in 0..sides {
            let turn = Vec2::from_angle(TAU * side as f32 / sides as f32);
            positions.push(vec3(turn.x * ring.x, ring.y, turn.y * ring.x));
            normals.push(vec3(turn.x * out.x, out.y, turn.y * out.x));
            colours.push(if red { RED } else { Color::srgb(0.97, 0.96, 0.94) }.to_linear().to_vec4());
            if index > 0 {
                let [this, next] = [side, (side + 1) % sides].map(|side| index * sides + side);
                indices.extend([this - sides, this, next, this - sides, next, next - sides]);
            }
        }
    }
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_indices(Indices::U32(indices))
}

/// Marbled, so that it can be seen to turn.
fn ball(sides: u32) -> Mesh {
    let sphere = Sphere::new(BALL_RADIUS).mesh().uv(3 * sides, 2 * sides);
    let marble = |&normal: &[f32; 3]| {
        let swirl = |at: Vec3, size: f32| at + (vec3(at.y, at.z, at.x) * size).map(f32::sin) * (1.4 / size);
        let vein = (4.0 * swirl(swirl(normal.into(), 2.5), 5.0).dot(vec3(0.8, 0.5, 0.3))).sin();
        vec3(0.16, 0.05, 0.22).lerp(Vec3::ONE, ease(vein, [-1.0, 0.5])).extend(1.0)
    };
    let normals = sphere.attribute(Mesh::ATTRIBUTE_NORMAL).and_then(|values| values.as_float3());
    let shades: Vec<_> = normals.into_iter().flatten().map(marble).collect();
    sphere.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, shades)
}

fn holes() -> FaceMesh {
    let mut holes = FaceMesh::default();
    for (way, radius) in [(vec3(-0.2, 0.8, 0.6), 0.011), (vec3(0.2, 0.8, 0.6), 0.011), (vec3(0.0, 0.2, 1.0), 0.014)] {
        let (u, v) = way.normalize().any_orthonormal_pair();
        holes.disc(way.normalize() * (BALL_RADIUS + 0.0002), [u * radius, v * radius], Color::WHITE);
    }
    holes
}

fn bar() -> FaceMesh {
    let (mut bar, [height, thickness]) = (FaceMesh::default(), SWEEP_SIZE);
    bar.block([-KICKBACK_X, KICKBACK_X], [0.005, height], [0.0, thickness], [INK, CREAM]);
    for x in (-6..=5i8).map(|stripe| 0.12 * f32::from(stripe) + 0.01) {
        let corners = [(x, 0.03), (x + 0.05, 0.03), (x + 0.1, height - 0.025), (x + 0.05, height - 0.025)];
        bar.plain(corners.map(|(x, y)| at(x, y, -0.001)), SUN);
    }
    bar
}
