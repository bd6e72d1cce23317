//! The strip of key caps that says what the controls are.

use super::{
    buttons::{Buttons, MENU_CORNER},
    room::{Fitted, Form, Room},
};
use crate::kit::draw::{
    Frame,
    theme::{self, CREAM, HAZE, PLUM},
};
use bevy::prelude::*;

const CAP_HEIGHT: f32 = 21.0;
const LINE_GAP: f32 = 5.0;
const PADDING: f32 = 7.0;
/// The strip's height when it has one line.
pub const ONE_LINE: f32 = CAP_HEIGHT + 2.0 * PADDING;

/// Its greatest height. A low window has room for one line, and any other for two.
pub(super) fn height(form: Form) -> f32 {
    if form == Form::Low { ONE_LINE } else { ONE_LINE + LINE_GAP + CAP_HEIGHT }
}

/// What the strip shows in this frame.
#[derive(Resource, Default, PartialEq)]
pub struct Hints {
    lines: Vec<(Vec<String>, String)>,
    /// Keeps the strip clear of this much of the window's left.
    pub inset: f32,
    /// Keeps it clear of this much of the window's bottom.
    pub lift: f32,
    /// Moves it to the top right, for a game whose floor is the window's bottom edge.
    pub on_top: bool,
    pub hidden: bool,
    /// What on-screen buttons take of the window's sides.
    sides: f32,
}

impl Hints {
    /// Adds key caps and what they do, unless there are none. A small window has room for only the first few.
    pub fn add(&mut self, keys: impl IntoIterator<Item = impl Into<String>>, meaning: impl Into<String>) {
        let keys: Vec<String> = keys.into_iter().map(Into::into).collect();
        if !keys.is_empty() {
            self.lines.push((keys, meaning.into()));
        }
    }

    pub fn clear(&mut self) {
        *self = Self { lift: self.lift, ..default() };
    }
}

#[derive(Component)]
pub(super) struct Strip(Hints);

pub fn plugin(app: &mut App) {
    app.init_resource::<Hints>().add_systems(Update, show.after(Frame::Panels));
}

pub(super) fn show(
    mut commands: Commands,
    mut hints: ResMut<Hints>,
    (buttons, room): (Res<Buttons>, Res<Room>),
    strip: Option<Single<(Entity, &Strip)>>,
) {
    let mut hints = std::mem::take(&mut *hints);
    hints.sides = if hints.on_top { MENU_CORNER - theme::MARGIN } else { buttons.inset(&room) };
    if let Some((entity, shown)) = strip.map(Single::into_inner) {
        if shown.0 == hints {
            return;
        }
        commands.entity(entity).despawn();
    }
    let mut place = theme::overlay(JustifyContent::End);
    place.padding.left = px(hints.inset.max(if hints.on_top { 0.0 } else { hints.sides }) + theme::MARGIN);
    place.padding.right = px(hints.sides + theme::MARGIN);
    place.padding.bottom = px(hints.lift + theme::MARGIN);
    if hints.on_top {
        (place.justify_content, place.align_items) = (JustifyContent::Start, AlignItems::End);
    }
    let wrapping = Node {
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        row_gap: px(LINE_GAP),
        max_width: percent(100),
        // What does not fit is left off, rather than laid over the game's own panels.
        max_height: if hints.on_top && room.form != Form::Upright { Val::Auto } else { px(height(room.form)) },
        overflow: Overflow::clip_y(),
        overflow_clip_margin: OverflowClipMargin::content_box(),
        align_content: AlignContent::Start,
        display: if hints.hidden || hints.lines.is_empty() { Display::None } else { Display::Flex },
        ..theme::row(16.0)
    };
    let strip = commands.spawn((theme::padded(wrapping, 14.0, PADDING, 14.0), theme::CARD)).id();
    for (keys, meaning) in &hints.lines {
        commands.spawn((theme::row(4.0), ChildOf(strip))).with_children(|line| {
            for key in keys {
                let cap = (
                    theme::padded(Node { height: px(CAP_HEIGHT), ..theme::row(0.0) }, 7.0, 0.0, 6.0),
                    BackgroundColor(PLUM),
                );
                line.spawn(cap).with_child((theme::text(key, 14.0, CREAM), TextLayout::no_wrap()));
            }
            line.spawn((theme::text(meaning, 14.0, HAZE), TextLayout::no_wrap()));
        });
    }
    commands.spawn((place, GlobalZIndex(2), Fitted, Strip(hints))).add_child(strip);
}
