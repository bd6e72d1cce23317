//! Bank Shot: click to shoot, and pop every peg in as few shots as you can.
use bevy::prelude::*;
use bevy_carom::d2::*;

fn main() {
    let mut app = App::new();
    app.add_plugins(DefaultPlugins);
    app.add_plugins(table);
    app.add_plugins(cue);
    app.add_plugins(pegs);
    app.add_systems(Update, draw_aim.after(aim));
    app.run();
}

const TABLE: Vec2 = Vec2::new(1160.0, 640.0);
const RADIUS: f32 = 14.0;

#[derive(Component)]
struct Ball;

fn table(app: &mut App) {
    app.add_plugins(CaromPlugin::new(Vec2::ZERO)).add_systems(Startup, lay_table);
}

fn lay_table(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut paints: ResMut<Assets<ColorMaterial>>) {
    commands.spawn(Camera2d);
    let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
    commands.spawn((
        Collider::chain(corners.map(|corner| corner * TABLE), true),
        Sprite::from_color(Color::srgb(0.05, 0.1, 0.2), TABLE),
        Transform::from_xyz(0.0, 0.0, -1.0),
    ));
    commands.spawn((
        Ball,
        Body::dynamic().damping(1.2, 0.0),
        Collider::ball(RADIUS),
        Surface::bouncy(1.0).friction(0.0),
        Velocity::linear(vec2(-200.0, -500.0)),
        Transform::from_xyz(-540.0, 0.0, 0.0),
        Mesh2d(meshes.add(Circle::new(RADIUS))),
        MeshMaterial2d(paints.add(Color::WHITE)),
    ));
}

/// Pixels a second: of a shot, and of a ball that is slow enough to be shot again.
const SHOT_SPEED: f32 = 3000.0;
const READY_SPEED: f32 = 60.0;

#[derive(Resource, Default)]
struct Cue {
    velocity: Vec2,
    shots: u32,
}

fn cue(app: &mut App) {
    app.init_resource::<Cue>().add_systems(Update, (aim, shoot).chain());
}

fn aim(
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    ball: Single<&Transform, With<Ball>>,
    mut cue: ResMut<Cue>,
) {
    let (camera, place) = *camera;
    if let Some(pointer) = window.cursor_position().and_then(|at| camera.viewport_to_world_2d(place, at).ok()) {
        cue.velocity = (pointer - ball.translation.xy()).normalize_or_zero() * SHOT_SPEED;
    }
}

fn shoot(mouse: Res<ButtonInput<MouseButton>>, mut ball: Single<&mut Velocity, With<Ball>>, mut cue: ResMut<Cue>) {
    if mouse.just_pressed(MouseButton::Left) && ball.linear.length() < READY_SPEED {
        ball.linear = cue.velocity;
        cue.shots += 1;
    }
}

const PEGS: usize = 30;
const PEG_RADIUS: f32 = 24.0;
/// Turning by this many radians from each peg to the next makes a sunflower.
const GOLDEN_ANGLE: f32 = 2.4;

#[derive(Component)]
struct Peg;

fn pegs(app: &mut App) {
    app.add_systems(Startup, plant_pegs).add_systems(Update, show_score);
}

fn plant_pegs(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut paints: ResMut<Assets<ColorMaterial>>) {
    for number in (1..=PEGS).map(|number| number as f32) {
        let place = Vec2::from_angle(number * GOLDEN_ANGLE) * number.sqrt() * vec2(72.0, 46.0);
        let mut peg = commands.spawn((
            Peg,
            Collider::ball(PEG_RADIUS),
            Transform::from_translation(place.extend(0.0)),
            Mesh2d(meshes.add(Circle::new(PEG_RADIUS))),
            MeshMaterial2d(paints.add(Color::hsl(number * 11.0, 0.9, 0.62))),
        ));
        peg.observe(|impact: On<Impact>, mut commands: Commands| commands.entity(impact.entity).try_despawn());
    }
}

fn show_score(mut window: Single<&mut Window>, pegs: Query<&Peg>, cue: Res<Cue>) {
    window.title = match pegs.count() {
        0 => format!("Cleared in {} shots!", cue.shots),
        left => format!("Pegs: {left}. Shots: {}.", cue.shots),
    };
}

fn draw_aim(ball: Single<(Entity, &Velocity), With<Ball>>, cue: Res<Cue>, predictor: Predictor, mut gizmos: Gizmos) {
    let (ball, velocity) = *ball;
    let shot = Trial::new(2.0).velocity(cue.velocity).bounces(3);
    if velocity.linear.length() < READY_SPEED
        && let Ok(path) = predictor.predict(ball, shot)
    {
        gizmos.linestrip_2d(path.points(), Color::WHITE);
        for impact in path.impacts() {
            gizmos.circle_2d(impact.point - impact.normal * RADIUS, RADIUS, Color::WHITE);
        }
    }
}

#[test]
fn a_wild_shot_pops_pegs_and_stays_on_the_table() -> Result {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, table, cue, pegs))
        .init_resource::<Assets<Mesh>>()
        .init_resource::<Assets<ColorMaterial>>()
        .init_resource::<ButtonInput<MouseButton>>()
        .insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(1));
    (0..300).for_each(|_| app.update());

    app.world_mut().resource_mut::<Cue>().velocity = vec2(300_000.0, 100_000.0);
    app.world_mut().resource_mut::<ButtonInput<MouseButton>>().press(MouseButton::Left);
    (0..300).for_each(|_| app.update());

    let world = app.world_mut();
    assert_eq!(world.resource::<Cue>().shots, 1);
    assert!(world.query::<&Peg>().iter(world).count() < PEGS / 2);
    let ball = world.query_filtered::<&Transform, With<Ball>>().single(world)?;
    assert!(ball.translation.xy().abs().cmplt(TABLE / 2.0).all());
    Ok(())
}
