//! Shows a page of a menu, and operates it by keyboard, gamepad, mouse or finger.

use super::{
    controls::Navigation,
    menu_layout::{self, Layout, Panel, Place, Slot, Value},
    pages::{Catalogue, MenuAction, Page, PageContent, Row},
    pointers::{Areas, Owner, Pointers},
    sound::{Sound, Speaker},
};
use crate::{
    kit::draw::{Frame, canvas::Canvas},
    rules::session::Screen,
};
use bevy::prelude::*;

/// A press within so many seconds and pixels of the click that opened a page is the rest of a double click.
const DOUBLE_CLICK: (f32, f32) = (0.5, 12.0);
/// How far to the left of a value's "‹" a click still counts for it, in pixels.
const ARROW_REACH: f32 = 22.0;

#[derive(Resource, Default)]
pub struct Menu {
    pub(super) page: Option<Page>,
    pub(super) selected: usize,
    /// The page as last drawn. Input is accepted only for a page that has been drawn.
    pub(super) shown: Option<PageContent>,
    pub(super) layout: Option<Layout>,
}

impl Menu {
    pub(super) fn open(&mut self, page: Option<Page>) {
        (self.page, self.selected) = (page, 0);
    }

    pub(super) fn page(&self) -> Option<Page> {
        self.page
    }

    pub(super) fn selected_row(&self) -> Option<&Row> {
        self.shown.as_ref().filter(|content| Some(content.page) == self.page)?.rows.get(self.selected)
    }

    /// Whether letters go to the page, rather than to what they are bound to.
    pub(super) fn takes_typing(&self) -> bool {
        self.selected_row().is_some_and(|row| row.typed.is_some())
    }

    pub fn is_open(&self) -> bool {
        self.page.is_some()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .add_systems(OnEnter(Screen::MENU), |mut menu: ResMut<Menu>| menu.open(Some(Page::Home)))
        .add_systems(Update, paint_poster.in_set(Frame::Game).run_if(in_state(Screen::MENU)))
        .add_systems(Update, (menu_layout::rebuild, menu_layout::highlight).chain().in_set(Frame::Panels));
}

pub(super) fn operate(
    mut commands: Commands,
    mut menu: ResMut<Menu>,
    mut speaker: ResMut<Speaker>,
    navigation: Res<Navigation>,
    (pointers, time): (Res<Pointers>, Res<Time<Real>>),
    (slots, values): (Areas<Slot>, Areas<Value>),
    mut opened_by: Local<Option<(f32, Vec2)>>,
) {
    let spare = if menu.takes_typing() { IVec2::ZERO } else { navigation.spare };
    let Menu { page, selected, shown, .. } = &mut *menu;
    let Some(content) = shown.as_ref().filter(|content| Some(content.page) == *page) else { return };

    let step = (navigation.arrows + spare).signum();
    let row_at = |at| slots.under(at).map(|slot| slot.0);
    let is_echo = |from: Vec2| {
        opened_by
            .is_some_and(|(then, at)| time.elapsed_secs() - then < DOUBLE_CLICK.0 && from.distance(at) < DOUBLE_CLICK.1)
    };
    let pointer = pointers.leading(Owner::Menu).filter(|pointer| !is_echo(pointer.from));
    let pointed = pointer.map(|pointer| pointer.at).or(pointers.hover()).and_then(row_at);
    let stepped = (*selected as i32 + step.y).rem_euclid(content.rows.len() as i32) as usize;
    let now = pointed.unwrap_or(stepped);
    if std::mem::replace(selected, now) != now {
        speaker.play(Sound::Tick, 0.4, 1.0);
    }

    let Some(row) = content.rows.get(now) else { return };
    // A finger that slides to another row selects it, but does not activate it.
    let click = pointer.filter(|it| pointed.is_some() && it.released && row_at(it.from) == pointed).map(|it| it.from);
    let value = values.of(|value| value.0 == now);
    let goes_back =
        click.zip(value).is_some_and(|(at, value)| (value.min.x - ARROW_REACH..value.center().x).contains(&at.x));
    let (action, direction) = match (content.page.back_action(), row.action) {
        (Some(back_action), _) if navigation.back => (back_action, 1),
        (_, action) if navigation.accept || click.is_some() => (action, if goes_back { -1 } else { 1 }),
        (_, action @ (MenuAction::Turn(..) | MenuAction::Flip(_))) if step.x != 0 => (action, step.x),
        _ => return,
    };
    if !matches!(action, MenuAction::Turn(..) | MenuAction::Flip(_)) {
        *opened_by = click.map(|at| (time.elapsed_secs(), at));
    }
    speaker.play(Sound::Tick, 0.6, 1.5);
    commands.queue(move |world: &mut World| action.perform(world, direction));
}

/// Paints the poster of the game last pointed at, in a frame whose origin is the middle of the space
/// left by the panel, and in which x and y from -5 to 5 are always in view.
fn paint_poster(
    mut canvas: ResMut<Canvas>,
    menu: Res<Menu>,
    catalogue: Res<Catalogue>,
    panel: Areas<Panel>,
    time: Res<Time<Real>>,
    mut featured: Local<Option<Screen>>,
) {
    let row = menu.selected_row();
    *featured = row.and_then(|row| row.action.game()).or(*featured);
    let game = featured.and_then(|screen| catalogue.entry(screen)).or(catalogue.listed().next());

    let covered = panel.of(|_| true).unwrap_or_default();
    // How much of the window it takes, and the way from the free space to it.
    let (taken, way) = match menu.layout.map(|layout| layout.place) {
        Some(Place::UnderPoster) => (covered.height(), Vec2::NEG_Y),
        _ => (covered.width(), Vec2::NEG_X),
    };
    let size = canvas.window();
    let pixel = 10.0 / (size + way * taken).min_element().max(1.0);
    canvas.frame(Rect::from_center_size(0.5 * way * taken * pixel, size * pixel));
    if let Some((_, poster)) = game.and_then(|game| game.listing) {
        poster(&mut canvas, time.elapsed_secs());
    }
}
