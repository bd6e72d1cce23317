//! Lays a page out, to suit the window.

use super::{
    menu::Menu,
    room::{Form, Room},
};
use crate::{
    kit::{
        draw::theme::{self, CORAL, CREAM, HAZE, INK, NIGHT, SUN, TARGET},
        shell::pages::{Page, PageContent, Row},
    },
    rules::session::Screen,
};
use bevy::prelude::*;

/// The width of the main menu's side panel in a wide window, in units of the interface.
const WIDTH: f32 = 430.0;
/// The width of a column of rows in a small window: alone, and as one of two.
const COLUMN_WIDTHS: [f32; 2] = [300.0, 250.0];
/// The height of a row in a wide window, and the gap between rows there and in a small one.
const ROW_HEIGHT: f32 = 48.0;
const GAPS: [f32; 2] = [4.0, 2.0];
/// What a small window must have beside its rows: for a title and a note, and over a game also for the score.
const HEADROOM: f32 = 108.0;
const HEADROOM_OVER_GAME: f32 = 230.0;
/// An interface less tall than this has no room for the large title.
const TALL: f32 = 700.0;
/// Hints need this much width.
const HINT_ROOM: f32 = 300.0;
/// The padding at each side of a small window's panel.
const SIDE: f32 = 12.0;

/// Where a page goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    OverGame,
    BesidePoster,
    UnderPoster,
}

/// All that a page's looks depend on, beside its contents.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Layout {
    pub place: Place,
    room: Room,
    columns: u16,
    /// The panel's, unless it is under the poster.
    width: f32,
    /// How much of the window's left the hints must keep clear of. `None` if there is no room for them.
    pub hint_inset: Option<f32>,
}

impl Layout {
    fn new(screen: Screen, room: Room, rows: &[Row]) -> Self {
        let place = match screen {
            Screen::MENU if room.form == Form::Upright => Place::UnderPoster,
            Screen::MENU => Place::BesidePoster,
            _ => Place::OverGame,
        };
        let headroom = if place == Place::OverGame { HEADROOM_OVER_GAME } else { HEADROOM };
        let is_too_tall = rows.len() as f32 * (TARGET + GAPS[1]) + headroom > room.size.y;
        let is_split = room.form == Form::Low && is_too_tall && rows.iter().all(|row| row.typed.is_none());
        let columns = 1 + u16::from(is_split);
        let small_width = f32::from(columns) * COLUMN_WIDTHS[usize::from(is_split)] + 2.0 * SIDE;
        let width = room.pick(WIDTH, small_width).min(room.size.x);
        let hint_inset = match place {
            Place::OverGame => Some(0.0),
            Place::BesidePoster => Some(width).filter(|width| room.size.x - width >= HINT_ROOM),
            Place::UnderPoster => None,
        };
        Self { place, room, columns, width, hint_inset }
    }
}

#[derive(Component)]
pub(super) struct Root;

#[derive(Component)]
pub(super) struct Panel;

#[derive(Component)]
pub struct Slot(pub(super) usize);

/// The value of the row at this place, between its arrows.
#[derive(Component)]
pub(super) struct Value(pub(super) usize);

/// The colour of a row's words while it is not selected.
#[derive(Component)]
pub(super) struct Resting(Color);

#[derive(Component)]
pub(super) struct Note;

#[derive(Component)]
pub(super) struct Caret(usize);

pub(super) fn rebuild(world: &mut World, roots: &mut QueryState<Entity, With<Root>>) {
    let (menu, screen) = (world.resource::<Menu>(), **world.resource::<State<Screen>>());
    let content = menu.page.map(|page| page.content(world));
    let layout = content.as_ref().map(|content| Layout::new(screen, *world.resource::<Room>(), &content.rows));
    if layout == menu.layout && content == menu.shown {
        return;
    }
    if let Ok(root) = roots.single(world) {
        world.despawn(root);
    }
    if let Some((content, layout)) = content.as_ref().zip(layout) {
        spawn(world, content, layout);
    }
    let mut menu = world.resource_mut::<Menu>();
    menu.shown = content;
    menu.layout = layout;
}

fn rigid(node: Node) -> Node {
    Node { flex_shrink: 0.0, ..node }
}

/// Lines words up with those of the rows.
fn indent(room: &Room, bottom: f32) -> Node {
    let side = px(room.pick(18, 12));
    rigid(Node { margin: UiRect::new(side, side, px(0), px(bottom)), ..default() })
}

fn spawn(world: &mut World, content: &PageContent, layout: Layout) {
    let room = &layout.room;
    let mut root = theme::overlay(JustifyContent::Center);
    let column = Node { justify_content: JustifyContent::Center, ..theme::column(GAPS[1]) };
    let panel = match layout.place {
        Place::OverGame => {
            root.padding.bottom = px(room.foot);
            if room.form == Form::Low {
                root.justify_content = JustifyContent::End;
            }
            let size =
                room.pick(Node { min_width: px(340), ..column.clone() }, Node { width: px(layout.width), ..column });
            theme::padded(Node { max_width: percent(100), ..size }, room.pick(26.0, SIDE), room.pick(22.0, 10.0), 24.0)
        }
        Place::BesidePoster => {
            (root.padding, root.align_items) = (UiRect::ZERO, AlignItems::Start);
            let side = Node { width: px(layout.width), height: percent(100), ..column };
            theme::padded(side, room.pick(40.0, SIDE), 4.0, 0.0)
        }
        Place::UnderPoster => {
            (root.padding, root.justify_content) = (UiRect::ZERO, JustifyContent::End);
            theme::padded(Node { width: percent(100), ..column }, 2.0 * SIDE, 10.0, 0.0)
        }
    };
    let dimmed = layout.place == Place::OverGame && content.page != Page::Over;
    let dimming = BackgroundColor(NIGHT.with_alpha(if dimmed { 0.7 } else { 0.0 }));
    let root = world.spawn((Root, root, dimming, GlobalZIndex(1))).id();
    world.spawn((Panel, panel, theme::CARD, ChildOf(root))).with_children(|panel| {
        title(panel, content, layout);
        for (words, colour) in [(&content.text, HAZE), (&content.warning, CORAL)] {
            if !words.is_empty() {
                // A low window has more width than height to spare.
                let words = if room.form == Form::Low { words.replace('\n', "  ·  ") } else { words.clone() };
                let wrapping = TextLayout::linebreak(LineBreak::WordOrCharacter);
                let place = Node { max_width: room.pick(px(340), Val::Auto), ..indent(room, room.pick(14.0, 4.0)) };
                panel.spawn((theme::text(words, room.pick(18.0, 14.0), colour), wrapping, place));
            }
        }
        let grid = Node {
            display: Display::Grid,
            grid_auto_flow: GridAutoFlow::Column,
            grid_template_columns: RepeatedGridTrack::flex(layout.columns, 1.0),
            grid_template_rows: RepeatedGridTrack::auto((content.rows.len() as u16).div_ceil(layout.columns)),
            row_gap: px(room.pick(GAPS[0], GAPS[1])),
            ..default()
        };
        panel.spawn(rigid(grid)).with_children(|grid| {
            content.rows.iter().enumerate().for_each(|(index, row)| slot(grid, index, row, room));
        });
        if layout.place != Place::OverGame {
            let mut place = Node { height: px(room.pick(62, 36)), ..indent(room, 0.0) };
            place.margin.top = px(room.pick(10, 4));
            panel.spawn((Note, theme::text("", room.pick(17.0, 14.0), HAZE), place));
        }
    });
}

fn title(panel: &mut ChildSpawner, content: &PageContent, Layout { room, .. }: Layout) {
    let words = |size| theme::text(&content.title, size, CREAM);
    let arcade = |size| theme::text("A R C A D E", size, CORAL);
    if content.page != Page::Home {
        panel.spawn((words(room.pick(48.0, 28.0)), indent(&room, room.pick(14.0, 2.0))));
    } else if !room.is_small() && room.size.y >= TALL {
        panel.spawn((words(92.0), indent(&room, -14.0)));
        panel.spawn((arcade(24.0), indent(&room, 26.0)));
    } else {
        let line = Node { column_gap: px(14), align_items: AlignItems::Center, ..indent(&room, 2.0) };
        let lowered = Node { top: px(room.pick(10, 6)), ..default() };
        panel.spawn((line, children![words(room.pick(48.0, 36.0)), (arcade(room.pick(18.0, 14.0)), lowered)]));
    }
}

fn slot(grid: &mut ChildSpawner, index: usize, row: &Row, room: &Room) {
    let words = |words: &str, [wide, small]: [f32; 2], colour| {
        (theme::text(words.to_owned(), room.pick(wide, small), colour), TextLayout::no_wrap(), Resting(colour))
    };
    let across = room.pick(20.0, 12.0);
    let node = match row.typed {
        Some(_) => theme::padded(theme::column(room.pick(6.0, 2.0)), across, room.pick(9.0, 2.0), 16.0),
        None => {
            let (height, justify_content) = (px(room.pick(ROW_HEIGHT, TARGET)), JustifyContent::SpaceBetween);
            theme::padded(Node { height, justify_content, ..theme::row(8.0) }, across, 0.0, 16.0)
        }
    };
    let mut slot = grid.spawn((Slot(index), theme::target(node)));
    slot.with_child(words(row.label, [25.0, 20.0], CREAM));
    if let Some(value) = row.value {
        slot.with_child((Value(index), words(&format!("‹ {value} ›"), [21.0, 18.0], CREAM)));
    }
    if let Some(record) = &row.record {
        slot.with_child(words(record, [15.0, 12.0], HAZE));
    }
    if let Some(typed) = &row.typed {
        slot.with_child(field(index, typed));
    }
}

/// A box of typing. Its end stays in view, however long it is.
fn field(index: usize, typed: &str) -> impl Bundle {
    let line = Node { height: px(36), overflow: Overflow::clip(), margin: UiRect::bottom(px(6)), ..theme::row(2.0) };
    (
        theme::padded(Node { justify_content: JustifyContent::End, ..line }, 12.0, 0.0, 10.0),
        BackgroundColor(INK),
        children![
            (theme::text(typed, 20.0, CREAM), TextLayout::no_wrap(), rigid(default())),
            (Caret(index), BackgroundColor(SUN), rigid(Node { width: px(2), height: px(22), ..default() })),
            Node { flex_grow: 1.0, ..default() },
        ],
    )
}

pub(super) fn highlight(
    menu: Res<Menu>,
    mut slots: Query<(&Slot, &Children, &mut BackgroundColor)>,
    mut colours: Query<(&mut TextColor, &Resting)>,
    mut notes: Query<&mut Text, With<Note>>,
    mut carets: Query<(&Caret, &mut Visibility)>,
) {
    for (caret, mut visibility) in &mut carets {
        visibility.set_if_neq(if caret.0 == menu.selected { Visibility::Inherited } else { Visibility::Hidden });
    }
    for (slot, words, mut background) in &mut slots {
        let selected = slot.0 == menu.selected;
        background.set_if_neq(BackgroundColor(if selected { SUN } else { Color::NONE }));
        let mut words = colours.iter_many_mut(words);
        while let Some((mut colour, resting)) = words.fetch_next() {
            colour.set_if_neq(TextColor(if selected { INK } else { resting.0 }));
        }
    }
    let row = menu.selected_row();
    for mut note in &mut notes {
        theme::set_text(&mut note, row.map_or("", |row| row.note));
    }
}
