//! An active ragdoll. Springs in its joints follow an animation, and go slack while it is held or after a shove.
use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_carom::d3::*;

const CONTROLS: &str = "Drag to pick it up, right-click to shove it";
/// In newton-seconds.
const SHOVE: f32 = 90.0;
/// The seconds that it takes to get its strength back.
const RECOVERY: f32 = 4.0;
/// The share of their stiffness that slack muscles keep.
const SLACK: f32 = 0.002;
/// A muscle's damping over its stiffness, in seconds.
const DAMPING: f32 = 0.08;
const ANY_WAY: &[Freedom] = &[Freedom::TurnX, Freedom::TurnY, Freedom::TurnZ];
const HINGED: &[Freedom] = &[Freedom::TurnZ];

/// From 0, limp, to 1.
#[derive(Resource)]
struct Vigour(f32);

/// On the entity of a joint.
#[derive(Component)]
struct Muscle {
    stiffness: f32,
    turns: &'static [Freedom],
    /// The joint's rotation at a time in seconds.
    animation: Box<dyn Fn(f32) -> Quat + Send + Sync>,
}

/// On each of the doll's bodies.
#[derive(Component)]
struct Part;

/// On the joint by which the mouse holds a body, at this distance from the camera.
#[derive(Component)]
struct Grip(f32);

fn main() {
    println!("{CONTROLS}");
    App::new()
        .add_plugins((DefaultPlugins, CaromPlugin::default(), PhysicsPickingPlugin::default(), game))
        .add_systems(Startup, film)
        .run();
}

pub(crate) fn game(app: &mut App) {
    app.insert_resource(Vigour(1.0))
        .add_systems(Startup, (build_room, build_doll))
        .add_systems(FixedUpdate, flex)
        .add_observer(press)
        .add_observer(carry)
        .add_systems(Update, let_go);
}

fn film(mut commands: Commands, mut window: Single<&mut Window>) {
    window.title = CONTROLS.into();
    let from = |x, y, z| Transform::from_xyz(x, y, z).looking_at(Vec3::Y * 1.1, Vec3::Y);
    let ambient = AmbientLight { brightness: 300.0, ..default() };
    commands.spawn((Camera3d::default(), Tonemapping::None, ambient, from(1.2, 2.0, 4.8)));
    commands.spawn((
        DirectionalLight { illuminance: 2600.0, shadow_maps_enabled: true, ..default() },
        from(-2.0, 6.0, 3.5),
    ));
}

fn build_room(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut paints: ResMut<Assets<StandardMaterial>>) {
    let cube = (Collider::cuboid(1.0, 1.0, 1.0).density(60.0), Mesh3d(meshes.add(Cuboid::from_length(1.0))));
    let mut block = |centre, size, colour: Color| {
        (cube.clone(), MeshMaterial3d(paints.add(colour)), Transform::from_translation(centre).with_scale(size))
    };
    let floor = block(Vec3::NEG_Y * 0.5, vec3(30.0, 1.0, 30.0), Color::hsl(215.0, 0.15, 0.55));
    commands.spawn((floor, Surface::default().friction(1.0)));
    commands.spawn(block(vec3(0.0, 4.0, -3.5), vec3(30.0, 8.0, 1.0), Color::hsl(215.0, 0.25, 0.7)));
    for centre in [vec3(-1.9, 0.25, -1.0), vec3(-1.3, 0.25, -1.1), vec3(-1.6, 0.75, -1.05)] {
        commands.spawn((Body::dynamic(), block(centre, Vec3::splat(0.5), Color::hsl(35.0, 0.6, 0.6))));
    }
}

fn build_doll(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<StandardMaterial>>,
) -> Result {
    let [skin, shirt, trousers] =
        [(30.0, 0.75), (5.0, 0.55), (220.0, 0.35)].map(|(hue, light)| paints.add(Color::hsl(hue, 0.6, light)));
    let eye = (Mesh3d(meshes.add(Sphere::new(0.016))), MeshMaterial3d(paints.add(Color::BLACK)));
    let mut part =
        |name: &'static str, centre: Vec3, mesh: Mesh, collider: Collider, paint: &Handle<StandardMaterial>| {
            let look = (Mesh3d(meshes.add(mesh)), MeshMaterial3d(paint.clone()), Transform::from_translation(centre));
            (
                commands
                    .spawn((
                        Part,
                        Name::new(name),
                        Body::dynamic(),
                        collider.density(1000.0),
                        Surface::default().friction(1.0),
                        look,
                    ))
                    .id(),
                centre,
            )
        };
    let mut limb = |name, centre, radius, length, paint| {
        part(name, centre, Capsule3d::new(radius, length).into(), Collider::capsule(radius, length), paint)
    };
    let hips = limb("hips", vec3(0.0, 1.0, 0.0), 0.14, 0.04, &trousers);
    let chest = limb("chest", vec3(0.0, 1.29, 0.0), 0.16, 0.16, &shirt);
    let head = limb("head", vec3(0.0, 1.66, 0.0), 0.11, 0.04, &skin);
    let limbs = [-1.0, 1.0].map(|side| {
        [
            limb("arm", vec3(side * 0.215, 1.32, 0.0), 0.05, 0.22, &shirt),
            limb("forearm", vec3(side * 0.215, 1.02, 0.0), 0.042, 0.26, &skin),
            limb("thigh", vec3(side * 0.095, 0.73, 0.0), 0.075, 0.32, &trousers),
            limb("shin", vec3(side * 0.095, 0.31, 0.0), 0.058, 0.32, &trousers),
        ]
    });
    let shoe = Mesh::from(Cuboid::new(0.11, 0.07, 0.26));
    let sole = Collider::hull_from(&shoe)?;
    let feet =
        [-1.0, 1.0].map(|side| part("foot", vec3(side * 0.095, 0.035, 0.04), shoe.clone(), sole.clone(), &shirt));
    for side in [-1.0, 1.0] {
        commands.spawn((eye.clone(), Transform::from_xyz(side * 0.04, 0.025, 0.098), ChildOf(head.0)));
    }

    // Each joint is at a height, straight above or below the centre of its second body.
    let anchor = |centre: Vec3, height: f32| Vec3::Y * (height - centre.y);
    let socket = |(a, _), (b, centre), height, cone| {
        Joint::ball(a, b, anchor(centre, height)).axis(Vec3::Y).cone(cone).limits(-0.7, 0.7)
    };
    let hinge = |(a, _), (b, centre), height, low, high| {
        Joint::hinge(a, b, anchor(centre, height)).axis(Vec3::X).limits(low, high)
    };
    commands.spawn((
        socket(hips, chest, 1.1, 0.6),
        muscle(ANY_WAY, 900.0, |time| Quat::from_rotation_z(0.08 * (2.0 * time).sin())),
    ));
    commands
        .spawn((socket(chest, head, 1.54, 0.7), muscle(ANY_WAY, 80.0, |time| Quat::from_rotation_y(0.5 * time.sin()))));
    for (([arm, forearm, thigh, shin], foot), side) in limbs.into_iter().zip(feet).zip([-1.0, 1.0]) {
        // One arm waves.
        let (lift, swing) = if side < 0.0 { (2.3, 0.35) } else { (0.25, 0.05) };
        let wave = move |time: f32| Quat::from_rotation_z(side * (lift * time.min(1.0) + swing * (5.0 * time).sin()));
        commands.spawn((socket(chest, arm, 1.44, 2.8), muscle(ANY_WAY, 150.0, wave)));
        commands.spawn((hinge(arm, forearm, 1.18, -2.4, 0.0), muscle(HINGED, 60.0, |_| Quat::from_rotation_x(-0.4))));
        commands.spawn((socket(hips, thigh, 0.92, 1.5), muscle(ANY_WAY, 1500.0, |_| Quat::IDENTITY)));
        commands.spawn((hinge(thigh, shin, 0.52, 0.0, 2.3), muscle(HINGED, 1500.0, |_| Quat::IDENTITY)));
        commands.spawn((
            Joint::hinge(shin.0, foot.0, vec3(0.0, 0.05, -0.04)).axis(Vec3::X).limits(-0.6, 0.6),
            muscle(HINGED, 600.0, |_| Quat::IDENTITY),
        ));
    }

    // It has no sense of balance, so a muscle from the world turns its hips upright and leaves them free to move.
    let world = commands.spawn(Body::fixed()).id();
    let balance = Joint::generic(world, hips.0, Vec3::ZERO, Vec3::X).axis(Vec3::Y);
    let balance = Freedom::ALL.into_iter().fold(balance, |joint, freedom| joint.drive(freedom, Drive::FREE));
    commands.spawn((balance, muscle(ANY_WAY, 3000.0, |_| Quat::IDENTITY)));
    Ok(())
}

fn muscle(
    turns: &'static [Freedom],
    stiffness: f32,
    animation: impl Fn(f32) -> Quat + Send + Sync + 'static,
) -> Muscle {
    Muscle { stiffness, turns, animation: Box::new(animation) }
}

fn flex(
    time: Res<Time>,
    mut vigour: ResMut<Vigour>,
    grips: Query<&Joint, (With<Grip>, Without<Muscle>)>,
    parts: Query<&Part>,
    mut joints: Query<(&mut Joint, &Muscle)>,
) {
    let is_held = grips.iter().any(|grip| parts.contains(grip.bodies[0]));
    vigour.0 = if is_held { 0.0 } else { (vigour.0 + time.delta_secs() / RECOVERY).min(1.0) };
    // Strength grows by the same factor in each moment, so that it lies still for a while and then gets up gently.
    let strength = SLACK.powf(1.0 - vigour.0);
    for (mut joint, muscle) in &mut joints {
        let stiffness = muscle.stiffness * strength;
        for &turn in muscle.turns {
            // A drive replaces the joint's own limits, so it takes them over.
            let limits = joint.limits.filter(|_| turn == Freedom::TurnZ);
            joint[turn] = Some(Drive { limits, ..Drive::FREE.sprung(stiffness, stiffness * DAMPING) });
        }
        joint.pose = Some((muscle.animation)(time.elapsed_secs()));
    }
}

fn press(
    press: On<Pointer<Press>>,
    bodies: Query<(&GlobalTransform, Has<Part>), With<Body>>,
    mut physics: ResMut<Physics>,
    mut vigour: ResMut<Vigour>,
    mut commands: Commands,
) -> Result {
    let (Ok((place, is_doll)), Some(point), Some(normal)) =
        (bodies.get(press.entity), press.hit.position, press.hit.normal)
    else {
        return Ok(());
    };
    if press.button == PointerButton::Primary {
        // Stiff enough to lift the whole doll by one hand.
        let hold = Joint::drag(press.entity, place.affine().inverse().transform_point3(point)).sprung(8000.0, 800.0);
        commands.spawn((hold, Grip(press.hit.depth)));
    } else if let Some(mut body) = physics.body_mut(press.entity) {
        body.apply_impulse_at(-normal * SHOVE, point)?;
    }
    if is_doll {
        vigour.0 = 0.0;
    }
    Ok(())
}

fn carry(drag: On<Pointer<Drag>>, camera: Single<(&Camera, &GlobalTransform)>, grip: Single<(&mut Joint, &Grip)>) {
    let ((camera, eye), (mut joint, grip)) = (*camera, grip.into_inner());
    if let Ok(ray) = camera.viewport_to_world(eye, drag.pointer_location.position) {
        let target = ray.get_point(grip.0);
        joint.target = Some(target.with_y(target.y.max(0.1)));
    }
}

fn let_go(buttons: Res<ButtonInput<MouseButton>>, grips: Query<Entity, With<Grip>>, mut commands: Commands) {
    if !buttons.pressed(MouseButton::Left) {
        grips.iter().for_each(|grip| commands.entity(grip).despawn());
    }
}
