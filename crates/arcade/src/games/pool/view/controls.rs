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
        layout::{BALLS, CUE},
        table::{HOLE, POCKETS, RADIUS, above, bearing, below},
    },
    kit::{
        draw::theme::TARGET,
        shell::{Memory, controls::Controls, hints::Hints, menu::Menu, pointers::Areas},
    },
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
/// The least pull on the power bar that is a shot, in pixels, for the mouse and a finger. Less is a slipped tap.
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
    /// Whether the player has chosen these for this shot. Until then, they follow the aim.
    has_called_pocket: bool,
    has_called_ball: bool,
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

    /// Calls the next ball that the player may pot, as for a combination.
    fn call_next_ball(&mut self, hand: &mut Hand) {
        let (referee, last) = (self.game.referee, self.shot().ball.unwrap_or(CUE));
        let mut later = (1..=BALLS).map(|step| (last + step) % BALLS);
        if referee.wants_ball() {
            self.shot().ball = later.find(|&ball| referee.may_hit(ball) && !referee.gone[ball]);
            hand.has_called_ball = true;
        }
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
            hand.has_called_pocket = true;
            play.shot().call += 1;
        }
        if controls.was_pressed("pool_call_ball") {
            play.call_next_ball(&mut hand);
        }
    }
    if controls.was_pressed("pool_shoot") {
        play.press();
    }
}

pub fn read_pointer(
    controls: Controls,
    camera: Single<(&Camera, &GlobalTransform), With<Camera3d>>,
    widgets: Areas<Widget>,
    (mut hand, mut memory): (ResMut<Hand>, ResMut<Memory>),
    mut play: Play,
) {
    let area = |wanted| widgets.of(|widget| *widget == wanted).unwrap_or(Rect::EMPTY);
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
        let is_on = |widget| pointer.pressed && widgets.under(pointer.from) == Some(&widget);
        if is_on(Widget::View) {
            memory.flip(ALONG_THE_CUE);
        } else if pointer.pressed && play.game.phase == Phase::Roll {
            play.press();
        }
        if is_on(Widget::Call) && play.ball().is_some() {
            play.call_next_ball(&mut hand);
        }
        let Some(ball) = play.ball().filter(|_| !is_on(Widget::View) && !is_on(Widget::Call)) else {
            hand.grip = None;
            continue;
        };
        let on_screen = |place| camera.world_to_viewport(eye, above(place, RADIUS)).ok();
        let seen = on_screen(ball).unwrap_or_default();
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
                let is_tapped = |centre: Vec2| {
                    let is_near = on_screen(centre).is_some_and(|at| at.distance(pointer.at) < 0.5 * TARGET);
                    is_near || centre.distance(place) < 1.5 * HOLE
                };
                let is_on_ball = Layout::of(play.physics.world()).objects().any(|(_, at)| at.distance(place) < RADIUS);
                match POCKETS.iter().position(|pocket| is_tapped(pocket.centre())) {
                    Some(pocket) if play.game.referee.wants_pocket() && !is_on_ball => {
                        play.shot().call = pocket;
                        hand.has_called_pocket = true;
                    }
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

/// Calls the ball that is aimed at, and the pocket that it would head for, unless the player has chosen others.
pub fn call_shot(guide: Res<Guide>, mut hand: ResMut<Hand>, mut play: Play) {
    hand.has_called_ball &= play.game.phase == Phase::Aim;
    hand.has_called_pocket &= play.game.phase == Phase::Aim;
    let referee = play.game.referee;
    // On its way down, the power bar passes speeds that would reach no ball.
    if play.ball().is_none() || !referee.wants_pocket() || matches!(hand.grip, Some(Grip::Power(_))) {
        return;
    }
    let hit = guide.hit.filter(|&ball| referee.may_hit(ball));
    if !hand.has_called_ball {
        play.shot().ball = hit;
    }
    let (Some(ball), &[start, next, ..]) = (play.shot().ball, &guide.object[..]) else { return };
    let Some(place) = Layout::of(play.physics.world()).0[ball].filter(|_| !hand.has_called_pocket) else { return };
    // In a combination, it is driven away from the first ball.
    let way = if hit == Some(ball) { next - start } else { place - start };
    let stray = |pocket: usize| way.angle_to(POCKETS[pocket].centre() - place).abs();
    play.shot().call = (0..POCKETS.len()).min_by(|&a, &b| stray(a).total_cmp(&stray(b))).unwrap_or(0);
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
        add(&["pool_aim"], "Tap", "aim");
        add(&["pool_shoot"], "Pull bar", "shoot");
        add(&["pool_power"], "", "power");

        if game.is_in_hand() {
            add(&["pool_carry"], "Drag ball", "carry");
        }
        if game.referee.wants_pocket() {
            add(&["pool_call"], "Tap pocket", "call");
        }
        if game.referee.wants_ball() {
            add(&["pool_call_ball"], "", "call a ball");
        }
        add(&["pool_follow", "pool_side"], "", "spin");
        add(&["pool_fine"], "", "finely");
        add(&["pool_view", "pool_line"], "", "view, line");
    } else if game.phase == Phase::Roll {
        add(&["pool_shoot"], "Tap", "skip");
    }
}
