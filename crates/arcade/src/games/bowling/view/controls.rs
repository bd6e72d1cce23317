//! Keys, gamepads, the mouse and fingers; and the lines that show what they will do.

use super::{
    AIM_LINE, COLOURS, SHOW_OIL,
    panels::{Slider, Track},
};
use crate::{
    games::bowling::{Flick, Game, Input, Phase, Seat, Throw, alley, lane::LENGTH, throw::BALL_RADIUS},
    kit::{
        draw::theme::CREAM,
        shell::{Memory, controls::Controls, hints::Hints, menu::Menu, pointers::Areas},
    },
};
use bevy::prelude::*;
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

/// What a pointer came down on.
enum Grip {
    /// The slider of one of the [`DIALS`].
    Slider(usize),
    /// The lane. It has made this stroke, and last held the ball at this x.
    Stroke(Flick, f32),
}

#[derive(Resource, Default)]
pub struct Hand {
    /// For how many seconds each dial has been turning.
    turning: [f32; DIALS.len()],
    grip: Option<Grip>,
    /// A throw or a press that waits for the pins to be set.
    waiting: Option<Input>,
}

impl Hand {
    fn flick(&self) -> Option<&Flick> {
        if let Some(Grip::Stroke(flick, _)) = &self.grip { Some(flick) } else { None }
    }

    /// The throw that would be made now, or was last made.
    pub fn throw(&self, game: &Game) -> Throw {
        let stance = game.player().stance;
        match (game.phase, self.waiting) {
            (_, Some(Input::Bowl(throw))) => throw,
            (Phase::Set | Phase::Aim | Phase::Swing, _) => {
                self.flick().and_then(|flick| flick.throw(stance)).unwrap_or(stance)
            }
            _ => game.thrown,
        }
    }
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

    /// Changes one figure of the stance, unless something more pressing is waiting for the next step.
    fn adjust(&mut self, game: &Game, dial: &Dial, change: impl FnOnce(f32) -> f32) {
        let (mut stance, [a, b]) = (self.stance(game), dial.range);
        let figure = (dial.figure)(&mut stance);
        *figure = change(*figure).clamp(a.min(b), a.max(b));
        if stance != self.stance(game) && is_lining_up(game) && matches!(self, Self::Wait | Self::Stand(_)) {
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
        let by = push * pace * seconds * (dial.range[1] - dial.range[0]) / dial.seconds;
        input.adjust(&game, dial, |figure| figure + by);
    }
    if controls.was_pressed("bowl") {
        hand.waiting.get_or_insert(Input::Press);
    }
}

pub fn read_pointer(
    controls: Controls,
    window: Single<&Window>,
    (sliders, tracks): (Areas<Slider>, Areas<Track>),
    // The game's time, in which one slow frame is not long enough to be a rest.
    (menu, game, time): (Res<Menu>, Res<Game>, Res<Time<Virtual>>),
    mut hand: ResMut<Hand>,
    mut input: ResMut<Input>,
) {
    let Hand { grip, waiting, .. } = &mut *hand;
    // The system may have cancelled the touch.
    let Some(finger) = controls.pointer().filter(|_| !menu.is_open()).map(|pointer| pointer.finger) else {
        return *grip = None;
    };
    let (now, in_heights) = (time.elapsed_secs(), |at: Vec2| vec2(at.x, -at.y) / window.height().max(1.0));
    // A slow frame may hold several whole strokes.
    for pointer in controls.pointers().filter(|pointer| pointer.finger == finger) {
        if !is_lining_up(&game) {
            *grip = None;
            *waiting = waiting.or(pointer.pressed.then_some(Input::Press));
        } else if pointer.pressed {
            let (mut flick, from) = (Flick::default(), in_heights(pointer.from));
            flick.add(from, now);
            let slider = sliders.under(pointer.from).map(|slider| Grip::Slider(slider.0));
            *grip = slider.or(Some(Grip::Stroke(flick, from.x)));
        }
        match grip {
            Some(Grip::Slider(index)) => {
                let (dial, Some(track)) = (&DIALS[*index], tracks.of(|track| track.0 == *index)) else { continue };
                let share = f32::inverse_lerp(track.min.x, track.max.x, pointer.at.x);
                input.adjust(&game, dial, |_| dial.range[0].lerp(dial.range[1], share));
            }
            Some(Grip::Stroke(flick, held_at)) => {
                pointer.path.iter().for_each(|&at| flick.add(in_heights(at), now));
                let start = flick.points()[0].x;
                let slid = std::mem::replace(held_at, start) - start;
                input.adjust(&game, &DIALS[0], |board| board + BOARDS_PER_HEIGHT * slid);
                if pointer.released {
                    *waiting = flick.throw(input.stance(&game)).map(Input::Bowl).or(*waiting);
                } else {
                    flick.hold(now);
                }
            }
            None => {}
        }
        grip.take_if(|_| pointer.released);
    }
}

/// Gives the rules a throw or a press, once they can take it.
pub fn hand_over(game: Res<Game>, mut hand: ResMut<Hand>, mut input: ResMut<Input>) {
    if !(game.phase == Phase::Set && is_lining_up(&game)) {
        *input = hand.waiting.take().unwrap_or(*input);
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
            hints.add(bowl.into_iter().chain((!controls.on_gamepad()).then(|| "Flick".into())), "bowl");
            for dial in &DIALS {
                hints.add(controls.labels(&[dial.axis]), dial.meaning);
            }

            hints.add(controls.labels(&["aim_line", "oil"]), "line, oil");
        }
        Phase::Swing => hints.add(bowl, "let go"),
        Phase::Verdict | Phase::Encore | Phase::Lift | Phase::Sweep => hints.add(bowl, "skip"),
        _ => {}
    }
}

/// The engine's own prediction of the throw that would be made now, as far as the pins.
pub fn draw_line(
    (game, hand, physics, memory): (Res<Game>, Res<Hand>, Res<Physics>, Res<Memory>),
    mut gizmos: Gizmos<Guides>,
) -> Result {
    if game.player().seat != Seat::Person || !matches!(game.phase, Phase::Set | Phase::Aim | Phase::Swing) {
        return Ok(());
    }
    let path = alley::rehearse(physics.world(), &hand.throw(&game))?;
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
    let points = hand.flick().into_iter().flat_map(Flick::points);
    let rays = points.filter_map(|at| camera.0.viewport_to_world(camera.1, vec2(at.x, -at.y) * window.height()).ok());
    gizmos.linestrip(rays.map(|ray| ray.get_point(0.1)), CREAM);
}
