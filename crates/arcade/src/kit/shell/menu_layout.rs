//! Lays a page out, to suit the window.

use super::{WINDOW, menu::Menu};
use crate::{
    kit::{
        draw::theme::{self, CORAL, CREAM, HAZE, INK, NIGHT, SUN},
        shell::pages::{Page, PageContent, Row},
    },
    rules::session::Screen,
};
use bevy::prelude::*;

/// The width of the main menu's side panel, in units of the interface.
pub const WIDTH: f32 = 430.0;
/// The height of a row in those units, and in pixels the least that suits a finger. Rows shrink if they must.
const ROW_HEIGHT: (f32, f32) = (48.0, 44.0);
/// An interface less tall than this has no room for the large title.
const TALL: f32 = 700.0;
/// The interface grows with the window in steps of this, since each size of type needs its own atlas.
const SCALE_STEP: f32 = 0.125;
/// It shrinks past this, in finer steps, only to stay so many units across.
const SMALLEST_SCALE: f32 = 0.625;
const FINE_STEP: f32 = SCALE_STEP / 4.0;
const NARROWEST: f32 = 576.0;
/// The window for which the main menu's sizes are given when it stands under its poster.
const UPRIGHT_MENU: Vec2 = Vec2::new(440.0, 880.0);

/// Where a page goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    OverGame,
    BesidePoster,
    UnderPoster,
}

impl Place {
    pub fn of(screen: Screen, window: &Window) -> Self {
        match screen {
            Screen::MENU if window.width() < window.height() => Self::UnderPoster,
            Screen::MENU => Self::BesidePoster,
            _ => Self::OverGame,
        }
    }
}

/// All that a page's looks depend on, beside its contents.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Layout {
    place: Place,
    large_title: bool,
    row_height: f32,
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

/// Scales the interface to the window.
pub(super) fn follow_window(window: Single<&Window>, screen: Res<State<Screen>>, mut scale: ResMut<UiScale>) {
    let design = if Place::of(**screen, &window) == Place::UnderPoster { UPRIGHT_MENU } else { WINDOW };
    let fit = (window.size() / design).min_element();
    let most = (window.size().min_element() / NARROWEST / FINE_STEP).floor().max(1.0) * FINE_STEP;
    let least = SMALLEST_SCALE.min(most);
    let stepped = ((fit / SCALE_STEP).round() * SCALE_STEP).max(least);
    if scale.0 != stepped {
        scale.0 = stepped;
    }
}

pub(super) fn rebuild(
    world: &mut World,
    roots: &mut QueryState<Entity, With<Root>>,
    windows: &mut QueryState<&Window>,
    mut laid_out: Local<Option<Layout>>,
) {
    let Ok(window) = windows.single(world) else { return };
    let (menu, scale) = (world.resource::<Menu>(), world.resource::<UiScale>().0);
    let place = Place::of(**world.resource::<State<Screen>>(), window);
    let layout = Layout {
        place,
        large_title: place == Place::BesidePoster && window.height() / scale >= TALL,
        row_height: ROW_HEIGHT.0.max(ROW_HEIGHT.1 / scale),
    };
    let content = menu.page.map(|page| page.content(world));
    if laid_out.replace(layout) == Some(layout) && content == menu.shown {
        return;
    }
    if let Ok(root) = roots.single(world) {
        world.despawn(root);
    }
    if let Some(content) = &content {
        spawn(world, content, layout);
    }
    world.resource_mut::<Menu>().shown = content;
}

fn rigid(node: Node) -> Node {
    Node { flex_shrink: 0.0, ..node }
}

fn indent(bottom: f32) -> Node {
    rigid(Node { margin: UiRect::new(px(18), px(18), px(0), px(bottom)), ..default() })
}

fn spawn(world: &mut World, content: &PageContent, layout: Layout) {
    let mut root = theme::overlay(JustifyContent::Center);
    let column = Node { min_height: px(0), justify_content: JustifyContent::Center, ..theme::column(4.0) };
    let panel = match layout.place {
        Place::OverGame => {
            root.padding.bottom = px(theme::FOOT);
            theme::padded(Node { min_width: px(340), max_width: percent(100), ..column }, 26.0, 22.0, 24.0)
        }
        Place::BesidePoster => {
            (root.padding, root.align_items) = (UiRect::ZERO, AlignItems::Start);
            theme::padded(Node { width: px(WIDTH), height: percent(100), ..column }, 40.0, 10.0, 0.0)
        }
        Place::UnderPoster => {
            (root.padding, root.justify_content) = (UiRect::ZERO, JustifyContent::End);
            theme::padded(Node { width: percent(100), max_height: percent(68), ..column }, 24.0, 14.0, 0.0)
        }
    };
    let dimmed = layout.place == Place::OverGame && content.page != Page::Over;
    let dimming = BackgroundColor(NIGHT.with_alpha(if dimmed { 0.7 } else { 0.0 }));
    let root = world.spawn((Root, root, dimming, GlobalZIndex(1))).id();
    world.spawn((Panel, panel, theme::CARD, ChildOf(root))).with_children(|panel| {
        title(panel, content, layout);
        for (words, colour) in [(&content.text, HAZE), (&content.warning, CORAL)] {
            if !words.is_empty() {
                let wrapping = TextLayout::linebreak(LineBreak::WordOrCharacter);
                panel.spawn((theme::text(words, 18.0, colour), wrapping, Node { max_width: px(340), ..indent(14.0) }));
            }
        }
        for (index, row) in content.rows.iter().enumerate() {
            slot(panel, index, row, layout);
        }
        if layout.place != Place::OverGame {
            let room = Node { height: px(62), margin: UiRect::new(px(20), px(0), px(10), px(0)), ..default() };
            panel.spawn((Note, theme::text("", 17.0, HAZE), rigid(room)));
        }
    });
}

fn title(panel: &mut ChildSpawner, content: &PageContent, layout: Layout) {
    let words = |size| theme::text(&content.title, size, CREAM);
    let arcade = |size| theme::text("A R C A D E", size, CORAL);
    if content.page != Page::Home {
        panel.spawn((words(48.0), indent(14.0)));
    } else if layout.large_title {
        panel.spawn((words(92.0), indent(-14.0)));
        panel.spawn((arcade(24.0), indent(26.0)));
    } else {
        let line = Node { column_gap: px(14), align_items: AlignItems::Center, ..indent(4.0) };
        panel.spawn((line, children![words(48.0), (arcade(18.0), Node { top: px(10), ..default() })]));
    }
}

fn slot(panel: &mut ChildSpawner, index: usize, row: &Row, layout: Layout) {
    let words = |words: &str, size, colour| {
        (theme::text(words.to_owned(), size, colour), TextLayout::no_wrap(), Resting(colour))
    };
    let node = match row.typed {
        Some(_) => theme::padded(theme::column(6.0), 20.0, 9.0, 16.0),
        None => {
            let (height, justify_content) = (px(layout.row_height), JustifyContent::SpaceBetween);
            theme::padded(Node { height, min_height: px(0), justify_content, ..theme::row(12.0) }, 20.0, 0.0, 16.0)
        }
    };
    let mut slot = panel.spawn((Slot(index), node));
    slot.with_child(words(row.label, 25.0, CREAM));
    if let Some(value) = row.value {
        slot.with_child((Value(index), words(&format!("‹ {value} ›"), 21.0, CREAM)));
    }
    if let Some(record) = &row.record {
        slot.with_child(words(record, 15.0, HAZE));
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
