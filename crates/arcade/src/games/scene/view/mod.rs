//! What the viewer shows in either dimension: its caption, its camera's controls, and reloading.

mod deep;
mod flat;
mod framing;

use super::{SCREEN, Source};
use crate::{
    files::tell,
    kit::{
        draw::{
            Frame,
            theme::{self, BRIGHTS, CORAL, CREAM, HAZE, PLUM, blend},
        },
        shell::{
            AddGame, Entry,
            controls::Controls,
            hints::Hints,
            menu::Menu,
            sound::{Sound, Speaker},
            timeline::Timeline,
        },
    },
    rules::{
        replay::{Player, live},
        session::{Screen, Session, Turn},
    },
};
use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*, time::common_conditions::on_real_timer};
use bevy_carom::{
    Dimension, Physics,
    carom::{BodyKind, BodyRef, D2, D3},
};
use carom_scene::Scene;
use std::time::Duration;

/// How often the file is looked at.
const POLL: Duration = Duration::from_millis(250);
/// The zoom, in doublings, for a notch of the wheel, for a second of the keys, and at most.
const ZOOM_PER_NOTCH: f32 = 0.2;
const ZOOM_PER_SECOND: f32 = 1.5;
const MAX_ZOOM: f32 = 12.0;
/// A stick or an arrow key drags the view this many pixels a second.
const DRAG_PER_SECOND: f32 = 500.0;
/// Sensors are see-through, since things pass through them.
const SENSOR: Color = theme::MINT;
const SENSOR_ALPHA: f32 = 0.25;

/// Where the user has put the camera. It outlasts a reload.
#[derive(Resource)]
struct Lens {
    /// What the scene itself suggests showing, as least and greatest corners.
    bounds: (Vec3, Vec3),
    /// In doublings of size.
    zoom: f32,
    /// How far the view was dragged in this frame, in pixels, y up.
    drag: Vec2,
    /// In 2D, a shift as a share of the bounds' size; in 3D, angles about the scene.
    shift: Vec2,
}

#[derive(Component, PartialEq)]
enum Caption {
    Name,
    Status,
    Error,
}

pub(super) fn plugin(app: &mut App) {
    let playing = in_state(SCREEN);
    let is_flat = |source: Option<Res<Source>>| source.is_some_and(|source| matches!(source.scene, Scene::D2(_)));
    app.add_game(Entry { screen: SCREEN, name: "Scene", listing: None, choices: &[], sandbox: true })
        .insert_gizmo_config(deep::JointGizmos, GizmoConfig { depth_bias: -1.0, ..default() })
        .insert_resource(Lens { bounds: default(), zoom: 0.0, drag: Vec2::ZERO, shift: Vec2::ZERO })
        .add_systems(OnEnter(SCREEN), (frame_scene, spawn_caption, deep::spawn).chain())
        .add_systems(FixedPostUpdate, (knock::<D2>, knock::<D3>).in_set(Turn::Judge).run_if(playing.clone()))
        .add_systems(
            Update,
            (
                read_controls,
                (flat::paint, caption::<D2>).run_if(is_flat),
                (deep::follow, deep::draw_joints, caption::<D3>).run_if(not(is_flat)),
                reload.run_if(live).run_if(on_real_timer(POLL)),
            )
                .chain()
                .in_set(Frame::Game)
                .run_if(playing),
        );
}

fn frame_scene(source: Res<Source>, mut lens: ResMut<Lens>) {
    lens.bounds = match &source.scene {
        Scene::D2(scene) => framing::worth_showing(scene),
        Scene::D3(scene) => framing::worth_showing(scene),
        _ => return,
    };
}

fn colour<D: Dimension>(body: &BodyRef<D>) -> Color {
    match body.kind() {
        BodyKind::Static => blend(PLUM, HAZE, 0.35),
        BodyKind::Kinematic => HAZE,
        _ => BRIGHTS[body.id().index() % BRIGHTS.len()],
    }
}

fn reload(
    mut source: ResMut<Source>,
    mut next: ResMut<NextState<Screen>>,
    mut captions: Query<(&Caption, &mut Text, &mut Node)>,
) {
    match source.refresh() {
        Ok(false) => {}
        Ok(true) => next.set(SCREEN),
        Err(error) => {
            tell(format_args!("error: {error}"));
            for (_, mut text, mut node) in captions.iter_mut().filter(|(kind, ..)| **kind == Caption::Error) {
                text.0 = format!("{error}\nShowing the last version that loaded.");
                node.display = Display::Flex;
            }
        }
    }
}

fn read_controls(
    controls: Controls,
    (keys, motion): (Res<ButtonInput<KeyCode>>, Res<AccumulatedMouseMotion>),
    (menu, time): (Res<Menu>, Res<Time<Real>>),
    (replay, timeline): (Option<Res<Player>>, Res<Timeline>),
    mut lens: ResMut<Lens>,
    mut hints: ResMut<Hints>,
) {
    lens.drag = Vec2::ZERO;
    if menu.is_open() {
        return;
    }
    // In a replay the arrow keys seek.
    let key = |code| f32::from(keys.pressed(code) && replay.is_none());
    let arrows =
        vec2(key(KeyCode::ArrowRight) - key(KeyCode::ArrowLeft), key(KeyCode::ArrowUp) - key(KeyCode::ArrowDown));
    lens.drag = -(controls.look() + arrows) * DRAG_PER_SECOND * time.delta_secs();
    if controls.is_down("grab") && !timeline.dragging {
        lens.drag += motion.delta * vec2(1.0, -1.0);
    }
    let zoom = controls.wheel().y * ZOOM_PER_NOTCH + controls.axis("zoom") * ZOOM_PER_SECOND * time.delta_secs();
    lens.zoom = (lens.zoom + zoom).clamp(-MAX_ZOOM, MAX_ZOOM);

    let (mut look, mut zoom) = (controls.labels(&["look_x"]), controls.labels(&["zoom"]));
    if !controls.on_gamepad() {
        look = vec!["Drag".into()];
        look.extend(replay.is_none().then(|| "Arrows".into()));
        zoom.insert(0, "Wheel".into());
    }
    hints.add(look, "look");
    hints.add(zoom, "zoom");
}

fn spawn_caption(mut commands: Commands, source: Res<Source>) {
    let card = Node { max_width: percent(100), ..theme::column(2.0) };
    commands.spawn((
        Node { align_items: AlignItems::Start, ..theme::overlay(JustifyContent::Start) },
        DespawnOnExit(SCREEN),
        children![(
            theme::padded(card, 16.0, 10.0, 16.0),
            theme::CARD,
            children![
                (Caption::Name, theme::text(source.name(), 22.0, CREAM)),
                (Caption::Status, theme::text("", 14.0, HAZE)),
                (Caption::Error, theme::text("", 16.0, CORAL), Node { display: Display::None, ..default() }),
            ],
        )],
    ));
}

fn caption<D: Dimension>(physics: Res<Physics<D>>, session: Res<Session>, mut captions: Query<(&Caption, &mut Text)>) {
    let world = physics.world();
    let [step, bodies, awake] =
        [session.steps as usize, world.bodies().count(), world.awake_bodies().count()].map(theme::grouped);
    for (_, mut text) in captions.iter_mut().filter(|(kind, _)| **kind == Caption::Status) {
        let status =
            format!("{}D  ·  bodies {bodies}, awake {awake}\nstep {step}  ·  {:.3} s", D::DIMENSIONS, world.time());
        theme::set_text(&mut text, status);
    }
}

fn knock<D: Dimension>(physics: Res<Physics<D>>, lens: Res<Lens>, mut speaker: ResMut<Speaker>) {
    // A scene may be in any units: a hit is loud if it would cross the view in a second.
    let hardest = physics.world().impacts().iter().fold(0.0, |most, impact| impact.speed.max(most));
    let force = hardest / lens.bounds.0.distance(lens.bounds.1);
    if force > 0.02 {
        speaker.play(Sound::Knock, force, 1.0);
    }
}
