//! Shows a page of a menu, and works it by keyboard, gamepad or mouse.

use super::{
    Frame,
    canvas::Canvas,
    controls::Navigation,
    pages::{Catalogue, Deed, Page, Row, Sheet},
    sound::{Sound, Speaker},
    theme::{self, CORAL, CREAM, HAZE, INK, NIGHT, SUN},
};
use crate::session::Screen;
use bevy::prelude::*;

/// The width of the main menu's side panel, in units of the interface.
pub(super) const PANEL_WIDTH: f32 = 430.0;

#[derive(Resource, Default)]
pub struct Menu {
    page: Option<Page>,
    selected: usize,
    /// The page as it stands on screen. Input is taken only for a page that has been seen.
    shown: Option<Sheet>,
}

impl Menu {
    pub(super) fn open(&mut self, page: Option<Page>) {
        (self.page, self.selected) = (page, 0);
    }

    pub(super) fn page(&self) -> Option<Page> {
        self.page
    }

    pub(super) fn selected_row(&self) -> Option<&Row> {
        self.shown.as_ref().filter(|sheet| Some(sheet.page) == self.page)?.rows.get(self.selected)
    }

    /// Whether letters go to the page, rather than to what they are bound to.
    pub(super) fn takes_typing(&self) -> bool {
        self.selected_row().is_some_and(|row| row.typed.is_some())
    }

    pub fn is_open(&self) -> bool {
        self.page.is_some()
    }
}

#[derive(Component)]
struct Root;

#[derive(Component)]
pub(super) struct Slot(usize);

#[derive(Component)]
struct Note;

#[derive(Component)]
struct Caret(usize);

pub fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .add_systems(OnEnter(Screen::Menu), |mut menu: ResMut<Menu>| menu.open(Some(Page::Home)))
        .add_systems(Update, paint_poster.in_set(Frame::Game).run_if(in_state(Screen::Menu)))
        .add_systems(Update, (rebuild, highlight).chain().in_set(Frame::Panels));
}

pub(super) fn operate(
    mut commands: Commands,
    mut menu: ResMut<Menu>,
    mut speaker: ResMut<Speaker>,
    navigation: Res<Navigation>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut moves: MessageReader<CursorMoved>,
    slots: Query<(&Slot, &Interaction)>,
) {
    let spare = if menu.takes_typing() { IVec2::ZERO } else { navigation.spare };
    let Menu { page, selected, shown } = &mut *menu;
    let pointing = moves.read().count() > 0 || mouse.just_pressed(MouseButton::Left);
    let Some(sheet) = shown.as_ref().filter(|sheet| Some(sheet.page) == *page) else { return };

    let step = (navigation.arrows + spare).signum();
    let pointed = slots.iter().find(|(_, touch)| pointing && **touch != Interaction::None);
    let stepped = (*selected as i32 + step.y).rem_euclid(sheet.rows.len() as i32) as usize;
    let now = pointed.map_or(stepped, |(slot, _)| slot.0);
    if std::mem::replace(selected, now) != now {
        speaker.play(Sound::Tick, 0.4, 1.0);
    }

    let Some(row) = sheet.rows.get(now) else { return };
    let clicked = pointed.is_some() && mouse.just_pressed(MouseButton::Left);
    let (deed, direction) = match (sheet.page.retreat(), row.deed) {
        (Some(retreat), _) if navigation.back => (retreat, 1),
        (_, deed) if navigation.accept || clicked => (deed, 1),
        (_, deed @ Deed::Turn(..)) if step.x != 0 => (deed, step.x),
        _ => return,
    };
    speaker.play(Sound::Tick, 0.6, 1.5);
    commands.queue(move |world: &mut World| deed.perform(world, direction));
}

fn rebuild(world: &mut World, roots: &mut QueryState<Entity, With<Root>>) {
    let menu = world.resource::<Menu>();
    let sheet = menu.page.map(|page| page.sheet(world));
    if sheet == menu.shown {
        return;
    }
    if let Ok(root) = roots.single(world) {
        world.despawn(root);
    }
    if let Some(sheet) = &sheet {
        spawn(world, sheet);
    }
    world.resource_mut::<Menu>().shown = sheet;
}

fn spawn(world: &mut World, sheet: &Sheet) {
    let beside = *world.resource::<State<Screen>>() == Screen::Menu;
    let mut root = theme::overlay(JustifyContent::Center);
    let mut panel = theme::padded(Node { min_width: px(340), ..theme::column(6.0) }, 26.0, 22.0, 24.0);
    if beside {
        (root.padding, root.align_items) = (UiRect::ZERO, AlignItems::Start);
        let tall = Node { width: px(PANEL_WIDTH), height: percent(100), ..theme::column(6.0) };
        panel = Node { justify_content: JustifyContent::Center, ..theme::padded(tall, 44.0, 0.0, 0.0) };
    } else {
        root.padding.bottom = px(110);
    }
    let dimming = BackgroundColor(NIGHT.with_alpha(if beside || sheet.page == Page::Over { 0.0 } else { 0.7 }));
    let root = world.spawn((Root, root, dimming, GlobalZIndex(1))).id();
    world.spawn((panel, theme::CARD, ChildOf(root))).with_children(|panel| {
        let indent = |bottom| Node { margin: UiRect::new(px(18), px(18), px(0), px(bottom)), ..default() };
        if sheet.page == Page::Home {
            panel.spawn((theme::text(&sheet.title, 92.0, CREAM), indent(-14)));
            panel.spawn((theme::text("A R C A D E", 24.0, CORAL), indent(34)));
        } else {
            panel.spawn((theme::text(&sheet.title, 48.0, CREAM), indent(14)));
        }
        for (words, colour) in [(&sheet.text, HAZE), (&sheet.warning, CORAL)] {
            if !words.is_empty() {
                let wrapping = TextLayout::linebreak(LineBreak::WordOrCharacter);
                panel.spawn((theme::text(words, 18.0, colour), wrapping, Node { max_width: px(340), ..indent(14) }));
            }
        }
        for (index, row) in sheet.rows.iter().enumerate() {
            let spread = Node { justify_content: JustifyContent::SpaceBetween, ..theme::row(12.0) };
            let lines = if row.typed.is_some() { theme::column(6.0) } else { spread };
            let mut slot = panel.spawn((Slot(index), Button, theme::padded(lines, 20.0, 9.0, 16.0)));
            slot.with_child(theme::text(row.label, 25.0, CREAM));
            if let Some(value) = row.value {
                slot.with_child(theme::text(format!("‹ {value} ›"), 21.0, CREAM));
            }
            if let Some(typed) = &row.typed {
                slot.with_child(field(index, typed));
            }
        }
        if beside {
            let room = Node { height: px(70), margin: UiRect::new(px(20), px(0), px(18), px(0)), ..default() };
            panel.spawn((Note, theme::text("", 17.0, HAZE), room));
        }
    });
}

/// A box of typing. Its end stays in view, however long it is.
fn field(index: usize, typed: &str) -> impl Bundle {
    let line = Node { height: px(36), overflow: Overflow::clip(), margin: UiRect::bottom(px(6)), ..theme::row(2.0) };
    let rigid = |node| Node { flex_shrink: 0.0, ..node };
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

fn highlight(
    menu: Res<Menu>,
    mut slots: Query<(&Slot, &Children, &mut BackgroundColor)>,
    mut colours: Query<&mut TextColor>,
    mut notes: Query<&mut Text, With<Note>>,
    mut carets: Query<(&Caret, &mut Visibility)>,
) {
    for (caret, mut visibility) in &mut carets {
        visibility.set_if_neq(if caret.0 == menu.selected { Visibility::Inherited } else { Visibility::Hidden });
    }
    for (slot, words, mut background) in &mut slots {
        let (behind, ink) = if slot.0 == menu.selected { (SUN, INK) } else { (Color::NONE, CREAM) };
        background.set_if_neq(BackgroundColor(behind));
        let mut words = colours.iter_many_mut(words);
        while let Some(mut colour) = words.fetch_next() {
            colour.set_if_neq(TextColor(ink));
        }
    }
    let row = menu.selected_row();
    for mut note in &mut notes {
        theme::set_text(&mut note, row.map_or("", |row| row.note));
    }
}

/// Paints the poster of the game last pointed at, in a frame whose origin is the middle of the space
/// beside the panel, and in which x and y from -5 to 5 are always in view.
fn paint_poster(
    mut canvas: ResMut<Canvas>,
    menu: Res<Menu>,
    catalogue: Res<Catalogue>,
    scale: Res<UiScale>,
    time: Res<Time<Real>>,
    mut featured: Local<Option<Screen>>,
) {
    let row = menu.selected_row();
    *featured = row.and_then(|row| row.deed.game()).or(*featured);
    let game = featured.and_then(|screen| catalogue.entry(screen)).or(catalogue.billed().next());

    let (window, panel) = (canvas.window(), PANEL_WIDTH * scale.0);
    let pixel = 10.0 / (window.x - panel).min(window.y).max(1.0);
    canvas.frame(Rect::from_center_size(Vec2::X * -0.5 * panel * pixel, window * pixel));
    if let Some((_, poster)) = game.and_then(|game| game.billing) {
        poster(&mut canvas, time.elapsed_secs());
    }
}
