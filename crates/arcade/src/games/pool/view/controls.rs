//! Keys, gamepads, the mouse and fingers.

use super::{
    camera::ALONG_THE_CUE,
    guide::{AIM_LINE, Guide},
    is_lining_up,
    panels::{self, Widget},
};
use crate::{
    games::pool::{
        Game, Input, Layout, Phase, Shot,
        layout::{CUE, EIGHT},
        table::{HOLE, POCKETS, RADIUS, above, bearing, below},
    },
    kit::shell::{Memory, controls::Controls, hints::Hints, menu::Menu, pointers},
};
use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_carom::d3::Physics;

/// The keys' full speeds, per second: of the aim in radians, of the power and the tip in their ranges, and of a
/// ball in hand in metres.
const TURNING: f32 = 1.5;
const POWERING: f32 = 0.6;
const TIPPING: f32 = 2.0;
const CARRYING: f32 = 0.5;
/// The aim starts at this share of its speed, and reaches the whole in so many seconds.
const GENTLE_START: (f32, f32) = (0.02, 1.2);
/// The share of any speed that is left while the key for fine work is down.
const FINE: f32 = 0.15;
/// Radians for a notch of the wheel.
const NOTCH: f32 = 0.001;
/// A drag turns the cue by this share of the angle that it makes around the ball, as if from no nearer than so
/// many pixels.
const GEARING: (f32, f32) = (0.2, 120.0);
/// In pixels: how far a tap may slide, and how near to the cue ball a drag picks it up.
const TAP: f32 = 6.0;
const REACH: f32 = 36.0;
/// The least pull on the power bar that is a shot, in pixels, for the mouse and for a finger. Less is a tap that slipped.
const LEAST_PULL: [f32; 2] = [10.0, 20.0];
/// The steps of a phase in which a press does nothing, as it was probably meant for the one before.
const GRACE: u32 = 20;

/// What a pointer came down on.
#[derive(Clone, Copy, PartialEq)]
enum Grip {
    /// The table, until it has slid too far to be a tap.
    Table,
    Cue,
    Ball,
    Tip,
    /// The power bar, when it showed this speed.
    Power(f32),
}

#[derive(Resource, Default)]
pub struct Hand {
    grip: Option<Grip>,
    /// For how many seconds the aim has been turning.
    turning: f32,
    /// Whether the player has called a pocket for this shot.
    called: bool,
}

impl Hand {
    pub fn holds_ball(&self) -> bool {
        self.grip == Some(Grip::Ball)
    }
}

pub fn reset(mut commands: Commands) {
    commands.insert_resource(Hand::default());
}

/// The game, and the means to change the shot.
#[derive(SystemParam)]
pub struct Play<'w> {
    game: Res<'w, Game>,
    physics: Res<'w, Physics>,
    menu: Res<'w, Menu>,
    input: ResMut<'w, Input>,
}

impl Play<'_> {
    /// The cue ball's place, with any move that no step has taken up yet, if a person is lining up.
    fn ball(&self) -> Option<Vec2> {
        let ball = self.input.place.or(Layout::of(self.physics.world()).0[CUE]);
        ball.filter(|_| is_lining_up(&self.game) && !self.menu.is_open() && !self.input.press)
    }

    /// The shot, likewise.
    fn shot(&mut self) -> &mut Shot {
        self.input.shot.get_or_insert(self.game.shot)
    }

    fn press(&mut self) {
        self.input.press |= self.game.clock > GRACE && !self.menu.is_open();
    }
}

pub fn read_keys(
    (controls, time): (Controls, Res<Time<Real>>),
    camera: Single<&Transform, With<Camera3d>>,
    mut hand: ResMut<Hand>,
    mut play: Play,
) {
    if let Some(ball) = play.ball() {
        // Limits the time step, so that a slow frame does not make the aim jump.
        let seconds = time.delta_secs().min(0.1);
        let amount = seconds * if controls.is_down("pool_fine") { FINE } else { 1.0 };
        let [push, tip] = [["pool_aim", "pool_power"], ["pool_side", "pool_follow"]]
            .map(|axes| Vec2::from(axes.map(|axis| controls.axis(axis))));
        hand.turning = if push.x == 0.0 { 0.0 } else { hand.turning + seconds };
        if play.game.is_in_hand() && controls.is_down("pool_carry") {
            play.input.place = Some(ball + below(*camera.right()).rotate(push) * CARRYING * amount);
        } else {
            let pace = GENTLE_START.0.lerp(1.0, (hand.turning / GENTLE_START.1).min(1.0).powi(2));
            let shot = play.shot();
            shot.aim += NOTCH * controls.wheel().y - push.x * push.x.abs() * TURNING * pace * amount;
            shot.tip += tip * TIPPING * amount;
            if push.y != 0.0 {
                shot.speed = panels::speed(panels::power(shot.speed) + push.y * POWERING * amount);
            }
        }
        if controls.was_pressed("pool_call") {
            hand.called = true;
            play.shot().call += 1;
        }
    }
    if controls.was_pressed("pool_shoot") {
        play.press();
    }
}

pub fn read_pointer(
    controls: Controls,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform), With<Camera3d>>,
    widgets: Query<(&Widget, &ComputedNode, &UiGlobalTransform)>,
    (mut hand, mut memory): (ResMut<Hand>, ResMut<Memory>),
    mut play: Play,
) {
    let area = |wanted| {
        let found = widgets.iter().find(|widget| *widget.0 == wanted);
        found.map_or(Rect::EMPTY, |(_, node, place)| pointers::area(node, place, &window))
    };
    let (camera, eye) = *camera;
    let Some(finger) = controls.pointer().map(|pointer| pointer.finger) else {
        // The system may have cancelled the touch.
        if let Some(Grip::Power(before)) = hand.grip.take() {
            play.shot().speed = before;
        }
        return;
    };
    // A slow frame may hold several whole clicks.
    for pointer in controls.pointers().filter(|pointer| pointer.finger == finger) {
        let is_on = |widget| pointer.pressed && area(widget).inflate(panels::SLACK).contains(pointer.from);
        if is_on(Widget::View) {
            memory.flip(ALONG_THE_CUE);
        } else if pointer.pressed && play.game.phase == Phase::Roll {
            play.press();
        }
        let Some(ball) = play.ball().filter(|_| !is_on(Widget::View)) else {
            hand.grip = None;
            continue;
        };
        let seen = camera.world_to_viewport(eye, above(ball, RADIUS)).unwrap_or_default();
        let ray = camera.viewport_to_world(eye, pointer.at).ok();
        let place = ray
            .and_then(|ray| ray.plane_intersection_point(Vec3::Y * RADIUS, InfinitePlane3d::new(Vec3::Y)))
            .map(below);
        hand.grip = match hand.grip {
            _ if is_on(Widget::Power) => Some(Grip::Power(play.shot().speed)),
            _ if is_on(Widget::Tip) => Some(Grip::Tip),
            grip if !pointer.pressed && grip != Some(Grip::Table) => grip,
            _ if pointer.at.distance(pointer.from) <= TAP => Some(Grip::Table),
            _ if play.game.is_in_hand() && pointer.from.distance(seen) < REACH => Some(Grip::Ball),
            _ => Some(Grip::Cue),
        };
        match (hand.grip, place) {
            (Some(Grip::Table), Some(place)) if pointer.released => {
                match POCKETS.iter().position(|pocket| pocket.centre().distance(place) < 1.5 * HOLE) {
                    Some(pocket) if play.game.referee.is_on_eight() => (play.shot().call, hand.called) = (pocket, true),
                    _ => play.shot().aim = bearing(place - ball),
                }
            }
            (Some(Grip::Cue), _) => {
                let arm = pointer.at - 0.5 * pointer.delta - seen;
                play.shot().aim -=
                    GEARING.0 * arm.normalize_or_zero().perp_dot(pointer.delta) / arm.length().max(GEARING.1);
            }
            (Some(Grip::Ball), _) => play.input.place = place,
            (Some(Grip::Tip), _) => play.shot().tip = panels::tip(area(Widget::Tip), pointer.at),
            (Some(Grip::Power(before)), _) => {
                let pull = pointer.at.y - pointer.from.y;
                let is_shot = pull > LEAST_PULL[usize::from(finger.is_some())];
                play.shot().speed = if is_shot { panels::speed(pull / area(Widget::Power).height()) } else { before };
                play.input.press = pointer.released && is_shot;
            }
            _ => {}
        }
        hand.grip.take_if(|_| pointer.released);
    }
}

/// Calls the pocket that the eight is aimed at, unless the player has chosen one.
pub fn call_pocket(guide: Res<Guide>, mut hand: ResMut<Hand>, mut play: Play) {
    hand.called &= play.game.phase == Phase::Aim;
    if let (Some(EIGHT), &[from, to, ..]) = (guide.hit, &guide.object[..])
        && !hand.called
        && play.ball().is_some()
    {
        let stray = |pocket: usize| (to - from).angle_to(POCKETS[pocket].centre() - from).abs();
        play.shot().call = (0..POCKETS.len()).min_by(|&a, &b| stray(a).total_cmp(&stray(b))).unwrap_or(0);
    }
}

pub fn toggle_aids(controls: Controls, menu: Res<Menu>, mut memory: ResMut<Memory>) {
    for (action, aid) in [("pool_line", AIM_LINE), ("pool_view", ALONG_THE_CUE)] {
        if controls.was_pressed(action) && !menu.is_open() {
            memory.flip(aid);
        }
    }
}

pub fn list_keys(controls: Controls, game: Res<Game>, mut hints: ResMut<Hints>) {
    let mut add = |names: &[&str], gesture: &str, meaning| {
        let gesture = Some(gesture.to_owned()).filter(|gesture| !gesture.is_empty() && !controls.on_gamepad());
        hints.add(controls.labels(names).into_iter().chain(gesture), meaning);
    };
    if is_lining_up(&game) {
        add(&["pool_aim"], "Tap or drag", "aim");
        add(&["pool_fine"], "", "finely");
        add(&["pool_power"], "", "power");
        add(&["pool_follow", "pool_side"], "", "spin");
        add(&["pool_shoot"], "Pull the bar", "shoot");
        if game.is_in_hand() {
            add(&["pool_carry"], "Drag the ball", "carry");
        }
        if game.referee.is_on_eight() {
            add(&["pool_call"], "Tap a pocket", "call");
        }
        add(&["pool_view", "pool_line"], "", "view, line");
    } else if game.phase == Phase::Roll {
        add(&["pool_shoot"], "Tap", "skip");
    }
}
