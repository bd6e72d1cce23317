//! Shows a 3D scene. Camera and shadows are scaled to its size, so it may be in any units.

use super::{Lens, SENSOR, SENSOR_ALPHA, Source, colour, framing};
use crate::{
    games::scene::SCREEN,
    kit::draw::theme::{CREAM, INK, SKY},
};
use bevy::{
    asset::RenderAssetUsages,
    core_pipeline::tonemapping::Tonemapping,
    light::{CascadeShadowConfigBuilder, NotShadowCaster},
    mesh::PrimitiveTopology,
    platform::collections::HashMap,
    prelude::*,
};
use bevy_carom::{
    carom::{BodyKind, ColliderId, ColliderRef, D3, Shape},
    d3::Physics,
};
use carom_scene::Scene;

/// Where the camera starts: turned about y, and raised, in radians.
const HOME: Vec2 = Vec2::new(0.55, 0.42);
const RADIANS_PER_PIXEL: f32 = 0.006;
/// Short of straight up, where the view would flip.
const STEEPEST: f32 = 1.5;
/// The camera's distance, in diagonals of the scene.
const DISTANCE: f32 = 1.25;

#[derive(Component)]
pub struct Shows(ColliderId);

/// Drawn over the bodies, which hold most anchors inside them.
#[derive(GizmoConfigGroup, Reflect, Default)]
#[reflect(no_auto_register)]
pub struct JointGizmos;

pub fn spawn(
    mut commands: Commands,
    (source, lens): (Res<Source>, Res<Lens>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let Scene::D3(scene) = &source.scene else { return };
    let (size, owned) = (lens.bounds.0.distance(lens.bounds.1), DespawnOnExit(SCREEN));
    commands.spawn((
        Camera3d::default(),
        Camera { order: 1, clear_color: INK.into(), ..default() },
        Tonemapping::None,
        AmbientLight { color: SKY.mix(&CREAM, 0.5), brightness: 420.0, ..default() },
        owned.clone(),
    ));
    let shadows = CascadeShadowConfigBuilder {
        num_cascades: 1,
        minimum_distance: 0.0,
        maximum_distance: 3.0 * DISTANCE * size,
        ..default()
    };
    commands.spawn((
        DirectionalLight {
            color: CREAM,
            illuminance: 2600.0,
            shadow_maps_enabled: true,
            shadow_depth_bias: 0.002 * size,
            ..default()
        },
        shadows.build(),
        Transform::default().looking_to(vec3(0.35, -1.0, -0.5), Vec3::Y),
        owned.clone(),
    ));

    let bodies = || scene.world().bodies();
    let movers = bodies().filter(|body| body.kind() != BodyKind::Static);
    let lowest = movers.fold(f32::INFINITY, |lowest, body| lowest.min(body.position().y));
    let (mut shapes, mut paints) = (HashMap::new(), HashMap::new());
    for body in bodies() {
        for collider in body.colliders() {
            // Walls and ceilings would hide what they hold.
            let glass = body.kind() == BodyKind::Static && framing::of_collider(&collider).1.y > lowest;
            let solid = colour(&body).with_alpha(if glass { 0.25 } else { 1.0 });
            let colour = if collider.is_sensor() { SENSOR.with_alpha(SENSOR_ALPHA) } else { solid };
            let mesh = shapes.entry(format!("{:?}", collider.shape())).or_insert_with(|| meshes.add(mesh(&collider)));
            let paint = paints.entry(colour.to_srgba().to_u8_array()).or_insert_with(|| {
                materials.add(StandardMaterial { perceptual_roughness: 0.6, reflectance: 0.25, ..colour.into() })
            });
            let looks = (Mesh3d(mesh.clone()), MeshMaterial3d(paint.clone()));
            commands
                .spawn((Shows(collider.id()), looks, owned.clone()))
                .insert_if(NotShadowCaster, || colour.alpha() < 1.0);
        }
    }
}

fn mesh(collider: &ColliderRef<D3>) -> Mesh {
    match collider.shape() {
        Shape::Ball { radius } => banded(Sphere::new(radius).mesh().uv(32, 24)),
        Shape::Capsule { radius, length } => Capsule3d::new(radius, length).into(),
        Shape::Cylinder { radius, length } => Cylinder::new(radius, length).into(),
        Shape::Cone { radius, length } => Cone::new(radius, length).into(),
        Shape::RoundedHull { points, radius } => {
            // Each point of a sphere moves out to the corner that faces its way.
            let furthest = |way: Vec3| points.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
            let sphere = Sphere::new(radius).mesh().uv(48, 32);
            let spread = |facet: Triangle3d| facet.vertices.map(|way| way + furthest(way).unwrap_or_default());
            faceted(sphere.triangles().into_iter().flatten().flat_map(spread))
        }
        // Both sides of a mesh are solid, whatever its winding.
        Shape::Mesh { .. } => faceted(collider.faces().iter().flat_map(|face| [0, 1, 2, 2, 1, 0].map(|at| face[at]))),
        _ => faceted(
            collider
                .faces()
                .iter()
                .flat_map(|face| (2..face.len()).flat_map(|last| [face[0], face[last - 1], face[last]])),
        ),
    }
}

fn faceted(corners: impl Iterator<Item = Vec3>) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners.collect::<Vec<_>>())
        .with_computed_flat_normals()
}

pub fn draw_joints(physics: Res<Physics>, time: Res<Time<Fixed>>, mut gizmos: Gizmos<JointGizmos>) {
    physics.joint_lines(time.overstep_fraction().min(1.0)).for_each(|line| gizmos.linestrip(line, CREAM));
}

/// A sphere with a darker band around it, which shows it spin.
fn banded(sphere: Mesh) -> Mesh {
    let normals = sphere.attribute(Mesh::ATTRIBUTE_NORMAL).and_then(|values| values.as_float3());
    let shade = |normal: &[f32; 3]| Vec3::splat(if normal[2].abs() < 0.2 { 0.4 } else { 1.0 }).extend(1.0);
    let shades: Vec<_> = normals.into_iter().flatten().map(shade).collect();
    sphere.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, shades)
}

pub fn follow(
    mut lens: ResMut<Lens>,
    (physics, time): (Res<Physics>, Res<Time<Fixed>>),
    camera: Single<(&mut Transform, &mut Projection), With<Camera3d>>,
    mut shown: Query<(&Shows, &mut Transform), Without<Camera3d>>,
) -> Result {
    lens.shift = lens.shift - lens.drag * RADIANS_PER_PIXEL;
    lens.shift.y = lens.shift.y.clamp(-STEEPEST - HOME.y, STEEPEST - HOME.y);
    let (angles, size) = (HOME + lens.shift, lens.bounds.0.distance(lens.bounds.1));
    let distance = DISTANCE * size / lens.zoom.exp2();
    let (mut eye, mut projection) = camera.into_inner();
    eye.rotation = Quat::from_euler(EulerRot::YXZ, angles.x, -angles.y, 0.0);
    eye.translation = lens.bounds.0.midpoint(lens.bounds.1) + eye.back() * distance;
    if let Projection::Perspective(projection) = &mut *projection {
        (projection.near, projection.far) = (0.01 * distance, 1000.0 * distance);
        projection.near_clip_plane.w = -projection.near;
    }

    for (shows, mut transform) in &mut shown {
        let collider = physics.world().collider(shows.0)?;
        let pose = physics.world().body(collider.body())?.pose_at(time.overstep_fraction().min(1.0));
        let local = collider.local_pose();
        let placed = Transform::from_translation(pose.transform_point(local.position));
        transform.set_if_neq(placed.with_rotation(pose.rotation * local.rotation));
    }
    Ok(())
}
