//! Saves a moving scene to a text file through Bevy's reflection, and loads it again. Nothing here names the physics'
//! fields: `CaromPlugin` has registered its components.
use bevy::{
    ecs::entity::EntityHashMap, input::common_conditions::input_just_pressed, prelude::*,
    world_serialization::serde::WorldDeserializer,
};
use bevy_carom::d2::*;
use serde::de::DeserializeSeed;
use std::path::PathBuf;

const CONTROLS: &str = "Click to drop a ball, S saves, L loads";
/// The world is in pixels, at 100 to the metre.
const GRAVITY: Vec2 = Vec2::new(0.0, -981.0);

/// Marks what is saved.
#[derive(Component, Reflect, Default)]
#[reflect(Component, no_auto_register)]
pub(crate) struct Saved;

/// A mesh made by code cannot be saved, so each is made again from this and the collider.
#[derive(Component, Reflect)]
#[reflect(Component, no_auto_register)]
#[require(Saved)]
struct Hue(f32);

fn main() -> Result {
    println!("{CONTROLS}");
    let file = std::env::current_exe()?.with_extension("ron");
    let save = file_action(file.clone(), "Saved", |world, file| Ok(std::fs::write(file, to_text(world)?)?));
    let load = file_action(file, "Loaded", |world, file| from_text(world, &std::fs::read_to_string(file)?));
    App::new()
        .add_plugins((DefaultPlugins, CaromPlugin::new(GRAVITY), scene))
        .add_systems(Startup, film)
        .add_systems(
            Update,
            (
                save.run_if(input_just_pressed(KeyCode::KeyS)),
                load.run_if(input_just_pressed(KeyCode::KeyL)),
                drop_ball.run_if(input_just_pressed(MouseButton::Left)),
                dress,
            )
                .chain(),
        )
        .run();
    Ok(())
}

pub(crate) fn scene(app: &mut App) {
    app.register_type::<(Saved, Hue, Transform)>().add_systems(Startup, build);
}

pub(crate) fn to_text(world: &mut World) -> Result<String> {
    let entities: Vec<_> = world.query_filtered::<Entity, With<Saved>>().iter(world).collect();
    let registry = world.resource::<AppTypeRegistry>().read();
    let scene = DynamicWorldBuilder::from_world(world, &registry)
        .deny_component::<Mesh2d>()
        .deny_component::<MeshMaterial2d<ColorMaterial>>()
        .extract_entities(entities.into_iter())
        .build();
    Ok(scene.serialize(&registry)?)
}

/// Replaces the scene, unless the text cannot be read.
pub(crate) fn from_text(world: &mut World, text: &str) -> Result {
    let scene = WorldDeserializer {
        type_registry: &world.resource::<AppTypeRegistry>().read(),
        load_from_path: &mut world.resource::<AssetServer>(),
    }
    .deserialize(&mut ron::Deserializer::from_str(text)?)?;
    for old in world.query_filtered::<Entity, With<Saved>>().iter(world).collect::<Vec<_>>() {
        world.despawn(old);
    }
    // This also gives each joint the new entities of its bodies.
    Ok(scene.write_to_world(world, &mut EntityHashMap::default())?)
}

/// A system that says how its action went.
fn file_action(file: PathBuf, done: &str, action: fn(&mut World, &PathBuf) -> Result) -> impl FnMut(&mut World) {
    move |world| match action(world, &file) {
        Ok(()) => info!("{done} {}", file.display()),
        Err(cause) => error!("{}: {cause}", file.display()),
    }
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

fn ball(place: Vec2) -> impl Bundle {
    (Body::dynamic(), Collider::ball(16.0), Surface::bouncy(0.6), Hue(place.x.rem_euclid(360.0)), at(place.x, place.y))
}

fn build(mut commands: Commands) {
    let block = |width, height, hue| (Collider::cuboid(width, height), Hue(hue));
    let floor = commands.spawn((block(1240.0, 30.0, 215.0), at(0.0, -330.0))).id();
    for side in [-1.0, 1.0] {
        commands.spawn((block(30.0, 660.0, 215.0), at(side * 605.0, 15.0)));
    }
    for (row, column) in (0..6).flat_map(|row| (0..3).map(move |column| (row as f32, column as f32))) {
        commands.spawn((
            Body::dynamic(),
            block(40.0, 40.0, 20.0 + 6.0 * row),
            at(-500.0 + 42.0 * column, -295.0 + 40.0 * row),
        ));
    }

    // A chain that starts level, and swings into the boxes.
    let mut last = commands.spawn((Collider::ball(10.0), Hue(215.0), at(-250.0, 250.0))).id();
    for link in 0..10 {
        let next =
            commands.spawn((Body::dynamic(), block(38.0, 8.0, 50.0), at(-230.0 + 40.0 * link as f32, 250.0))).id();
        commands.spawn((Saved, Joint::hinge(last, next, Vec2::NEG_X * 20.0)));
        last = next;
    }
    let weight = commands.spawn((Body::dynamic(), Collider::ball(36.0), Hue(0.0), at(186.0, 250.0))).id();
    commands.spawn((Saved, Joint::hinge(last, weight, Vec2::NEG_X * 36.0)));

    let paddle = commands.spawn((Body::dynamic(), block(200.0, 16.0, 150.0), at(470.0, -200.0))).id();
    commands.spawn((Saved, Joint::hinge(floor, paddle, Vec2::ZERO).motor(-2.0, 1e12)));

    // With frames, its limits count from level, however it stands when it is loaded.
    let seesaw = commands.spawn((Body::dynamic(), block(260.0, 14.0, 280.0), at(200.0, -250.0))).id();
    let pivot = Joint::hinge(floor, seesaw, Vec2::ZERO).frames(Pose::new(vec2(200.0, 80.0), 0.0), default());
    commands.spawn((Saved, pivot.limits(-0.3, 0.3)));
    for place in [vec2(290.0, 0.0), vec2(420.0, 100.0), vec2(480.0, 200.0), vec2(530.0, 50.0)] {
        commands.spawn(ball(place));
    }
}

fn film(mut commands: Commands, mut window: Single<&mut Window>) {
    window.title = CONTROLS.into();
    commands.spawn(Camera2d);
}

fn drop_ball(mut commands: Commands, window: Single<&Window>, camera: Single<(&Camera, &GlobalTransform)>) {
    let (camera, eye) = *camera;
    if let Some(place) = window.cursor_position().and_then(|cursor| camera.viewport_to_world_2d(eye, cursor).ok()) {
        commands.spawn(ball(place));
    }
}

fn dress(
    mut commands: Commands,
    bare: Query<(Entity, &Collider, &Hue), Without<Mesh2d>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<ColorMaterial>>,
) {
    for (entity, collider, hue) in &bare {
        let mesh = match collider.shapes[..] {
            [Shape::Ball { radius }] => meshes.add(Circle::new(radius)),
            [Shape::Cuboid { size }] => meshes.add(Rectangle::from_size(size)),
            _ => continue,
        };
        commands.entity(entity).insert((Mesh2d(mesh), MeshMaterial2d(paints.add(Color::hsl(hue.0, 0.6, 0.6)))));
    }
}
