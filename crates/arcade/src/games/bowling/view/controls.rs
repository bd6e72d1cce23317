//! Keys, gamepads, the mouse and fingers; and the lines that show what they will do.

use super::{AIM_LINE, COLOURS, SHOW_OIL};
use crate::{
    games::bowling::{Flick, Game, Input, Phase, Seat, Throw, alley, lane::LENGTH, throw::BALL_RADIUS},
    kit::{
        draw::theme::CREAM,
        shell::{Memory, controls::Controls, hints::Hints, menu::Menu},
    },
};
use bevy::{input::touch::TouchPhase, prelude::*, window::WindowEvent};
use bevy_carom::d3::Physics;

/// One of the figures of a throw that a player sets.
pub struct Dial {
    /// Its axis in a bindings file, and what that does.
    pub axis: &'static str,
    pub meaning: &'static str,
    pub figure: fn(&mut Throw) -> &mut f32,
    /// Its values at the axis's negative and positive ends.
    pub range: [f32; 2],
    /// Seconds from one to the other.
    seconds: f32,
}

pub const DIALS: [Dial; 4] = [
    Dial { axis: "bowl_move", meaning: "move", figure: |throw| &mut throw.board, range: [38.0, 2.0], seconds: 2.0 },
    Dial { axis: "bowl_aim", meaning: "aim", figure: |throw| &mut throw.aim, range: [5.0, -5.0], seconds: 6.0 },
    Dial { axis: "bowl_speed", meaning: "speed", figure: |throw| &mut throw.speed, range: [5.0, 10.5], seconds: 2.0 },
    Dial { axis: "bowl_spin", meaning: "spin", figure: |throw| &mut throw.axis, range: [60.0, -60.0], seconds: 3.0 },
];
/// A dial starts at this share of its speed, for fine work, and reaches the whole in so many seconds.
const GENTLE_START: (f32, f32) = (0.25, 0.6);
/// Boards that the ball slides when it is dragged by the window's height: about as far as the pointer.
const BOARDS_PER_HEIGHT: f32 = 65.0;

#[derive(GizmoConfigGroup, Reflect, Default)]
#[reflect(no_auto_register)]
pub struct Guides;

#[derive(Resource, Default)]
pub struct Hand {
    /// For how many seconds each dial has been turning.
    turning: [f32; DIALS.len()],
    /// In window heights, y up.
    pointer: Vec2,
    /// The stroke being made, and the x at which it last held the ball.
    stroke: Option<(Flick, f32)>,
}

pub fn reset(mut commands: Commands) {
    commands.insert_resource(Hand::default());
}

fn is_lining_up(game: &Game) -> bool {
    game.player().seat == Seat::Person && matches!(game.phase, Phase::Set | Phase::Aim)
}

impl Input {
    /// The bowler's stance, with any change that no step has taken up yet.
    fn stance(self, game: &Game) -> Throw {
        if let Self::Stand(stance) = self { stance } else { game.player().stance }
    }

    /// Changes the stance, unless something more pressing is waiting for the next step.
    fn adjust(&mut self, game: &Game, dial: &Dial, by: f32) {
        if by != 0.0 && is_lining_up(game) && matches!(self, Self::Wait | Self::Stand(_)) {
            let (mut stance, [a, b]) = (self.stance(game), dial.range);
            let figure = (dial.figure)(&mut stance);
            *figure = (*figure + by).clamp(a.min(b), a.max(b));
            *self = Self::Stand(stance);
        }
    }
}

pub fn read_keys(
    controls: Controls,
    (menu, game, time): (Res<Menu>, Res<Game>, Res<Time<Real>>),
    mut hand: ResMut<Hand>,
    mut input: ResMut<Input>,
) {
    if menu.is_open() {
        return;
    }
    // Limits the time step, so that a slow frame does not make the aim jump.
    let seconds = time.delta_secs().min(0.1);
    for (dial, turning) in DIALS.iter().zip(&mut hand.turning) {
        let push = controls.axis(dial.axis);
        *turning = if push == 0.0 { 0.0 } else { *turning + seconds };
        let pace = GENTLE_START.0.lerp(1.0, (*turning / GENTLE_START.1).min(1.0));
        input.adjust(&game, dial, push * pace * seconds * (dial.range[1] - dial.range[0]) / dial.seconds);
    }
    if controls.was_pressed("bowl") {
        *input = Input::Press;
    }
}

pub fn read_pointer(
    controls: Controls,
    mut events: MessageReader<WindowEvent>,
    window: Single<&Window>,
    (menu, game, time): (Res<Menu>, Res<Game>, Res<Time<Real>>),
    mut hand: ResMut<Hand>,
    mut input: ResMut<Input>,
) {
    let Hand { pointer, stroke, .. } = &mut *hand;
    // The system has cancelled the touch.
    stroke.take_if(|_| controls.pointer().is_none());
    // Events are taken in order, so that a stroke has all its points however slow the frames are.
    let follows = |finger| controls.pointer().is_some_and(|pointer| pointer.finger == finger);
    let changes = events.read().filter_map(|event| match event {
        WindowEvent::CursorMoved(moved) => Some((Some(moved.position), None)),
        WindowEvent::MouseButtonInput(click) if click.button == MouseButton::Left && follows(None) => {
            Some((None, Some(click.state.is_pressed())))
        }
        WindowEvent::TouchInput(touch) if follows(Some(touch.id)) => {
            let is_change = matches!(touch.phase, TouchPhase::Started | TouchPhase::Ended);
            let pressed = is_change.then_some(touch.phase == TouchPhase::Started);
            Some((Some(touch.position), pressed))
        }
        _ => None,
    });
    for (position, pressed) in changes.chain([(None, None)]) {
        *pointer = position.map_or(*pointer, |at| vec2(at.x, -at.y) / window.height().max(1.0));
        if menu.is_open() || !is_lining_up(&game) {
            *stroke = None;
            if pressed == Some(true) && !menu.is_open() {
                *input = Input::Press;
            }
        } else if pressed == Some(true) {
            *stroke = Some((Flick::default(), pointer.x));
        }
        let Some((flick, held_at)) = stroke else { continue };
        flick.add(*pointer, time.elapsed_secs());
        let start = flick.points()[0].x;
        input.adjust(&game, &DIALS[0], BOARDS_PER_HEIGHT * (std::mem::replace(held_at, start) - start));
        if pressed == Some(false) {
            *input = flick.throw(input.stance(&game)).map_or(*input, Input::Bowl);
            *stroke = None;
        }
    }
}

pub fn toggle_aids(controls: Controls, menu: Res<Menu>, mut memory: ResMut<Memory>) {
    for (action, aid) in [("aim_line", AIM_LINE), ("oil", SHOW_OIL)] {
        if controls.was_pressed(action) && !menu.is_open() {
            memory.flip(aid);
        }
    }
}

pub fn list_keys(controls: Controls, game: Res<Game>, mut hints: ResMut<Hints>) {
    let bowl = if controls.on_touch() { vec!["Tap".into()] } else { controls.labels(&["bowl"]) };
    match game.phase {
        _ if is_lining_up(&game) && controls.on_touch() => {
            hints.add(["Drag"], "move");
            hints.add(["Flick up"], "bowl");
        }
        _ if is_lining_up(&game) => {
            for dial in &DIALS {
                hints.add(controls.labels(&[dial.axis]), dial.meaning);
            }
            hints.add(bowl.into_iter().chain((!controls.on_gamepad()).then(|| "Flick".into())), "bowl");
            hints.add(controls.labels(&["aim_line", "oil"]), "line, oil");
        }
        Phase::Swing => hints.add(bowl, "let go"),
        Phase::Verdict | Phase::Encore | Phase::Lift | Phase::Sweep => hints.add(bowl, "skip"),
        _ => {}
    }
}

/// The engine's own prediction of the throw that is lined up, as far as the pins.
pub fn draw_line(game: Res<Game>, physics: Res<Physics>, memory: Res<Memory>, mut gizmos: Gizmos<Guides>) -> Result {
    if game.player().seat != Seat::Person || !matches!(game.phase, Phase::Aim | Phase::Swing) {
        return Ok(());
    }
    let path = alley::rehearse(physics.world(), &game.player().stance)?;
    // Without the aid, enough is left to see which way the bowler faces.
    let reach = if memory.is_on(AIM_LINE) { LENGTH + 1.0 } else { 2.0 };
    let onward = path.iter().take_while(|sample| sample.velocity.z < 0.0 && -sample.pose.position.z < reach);
    let track = onward.map(|sample| sample.pose.position - Vec3::Y * (BALL_RADIUS - 0.004));
    gizmos.linestrip(track, COLOURS[game.turn].darker(0.3).with_saturation(0.9));
    Ok(())
}

pub fn draw_stroke(
    hand: Res<Hand>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform), With<Camera3d>>,
    mut gizmos: Gizmos<Guides>,
) {
    let points = hand.stroke.iter().flat_map(|(flick, _)| flick.points());
    let rays = points.filter_map(|at| camera.0.viewport_to_world(camera.1, vec2(at.x, -at.y) * window.height()).ok());
    gizmos.linestrip(rays.map(|ray| ray.get_point(0.1)), CREAM);
}
