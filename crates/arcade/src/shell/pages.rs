//! What the menus say and do.

use super::{canvas::Canvas, menu::Menu, transport};
use crate::session::{Screen, Session};
use bevy::prelude::*;

/// Paints a game's picture in the menu, at a time in seconds.
pub type Poster = fn(&mut Canvas, f32);

/// A game, as the shell knows it.
#[derive(Clone, Copy)]
pub struct Entry {
    pub screen: Screen,
    pub name: &'static str,
    /// Its line in the menu, and its picture. `None` keeps it off the menu.
    pub billing: Option<(&'static str, Poster)>,
    /// What to ask before it starts.
    pub choices: &'static [Choice],
    /// A sandbox stays in plain view when paused, and can be stepped and slowed.
    pub sandbox: bool,
}

/// A setting that is cycled through.
#[derive(Clone, Copy)]
pub struct Choice {
    pub label: &'static str,
    /// Its value, and a line about that value.
    pub show: fn(&World) -> (&'static str, &'static str),
    /// Moves it forwards (1) or backwards (-1).
    pub turn: fn(&mut World, i32),
}

#[derive(Resource, Default)]
pub struct Catalogue(Vec<Entry>);

impl Catalogue {
    pub fn entry(&self, screen: Screen) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.screen == screen)
    }

    pub fn billed(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter().filter(|entry| entry.billing.is_some())
    }
}

pub trait AddGame {
    fn add_game(&mut self, entry: Entry) -> &mut Self;
}

impl AddGame for App {
    fn add_game(&mut self, entry: Entry) -> &mut Self {
        self.world_mut().get_resource_or_init::<Catalogue>().0.push(entry);
        self
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Home,
    Setup(Screen),
    Paused,
    Over,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Open(Page),
    Close,
    Start(Screen),
    /// Turns one of a game's choices.
    Turn(Screen, usize),
    Quit,
}

#[derive(Clone, PartialEq)]
pub struct Row {
    pub label: &'static str,
    pub value: Option<&'static str>,
    /// Shown while the row is selected.
    pub note: &'static str,
    pub deed: Deed,
}

/// A page's contents.
#[derive(Clone, PartialEq)]
pub struct Sheet {
    pub page: Page,
    pub title: String,
    pub rows: Vec<Row>,
}

impl Page {
    pub fn sheet(self, world: &World) -> Sheet {
        let catalogue = world.resource::<Catalogue>();
        let playing = *world.resource::<State<Screen>>().get();
        let row = |label, deed| Row { label, value: None, note: "", deed };
        let (leave, quit) = (row("All games", Deed::Start(Screen::Menu)), row("Quit", Deed::Quit));
        let (title, rows) = match self {
            Self::Home => {
                let games = catalogue.billed().map(|game| Row {
                    note: game.billing.map_or("", |(line, _)| line),
                    ..row(
                        game.name,
                        match game.choices {
                            [] => Deed::Start(game.screen),
                            _ => Deed::Open(Self::Setup(game.screen)),
                        },
                    )
                });
                ("Carom".into(), games.chain([quit]).collect())
            }
            Self::Setup(screen) => {
                let game = catalogue.entry(screen);
                let choices = game.iter().flat_map(|game| game.choices).enumerate().map(|(index, choice)| {
                    let (value, note) = (choice.show)(world);
                    Row { label: choice.label, value: Some(value), note, deed: Deed::Turn(screen, index) }
                });
                let mut rows = vec![row("Play", Deed::Start(screen))];
                rows.extend(choices.chain([row("Back", Deed::Open(Self::Home))]));
                (game.map_or("", |game| game.name).into(), rows)
            }
            Self::Paused => {
                let restart = row("Restart", Deed::Start(playing));
                ("Paused".into(), vec![row("Resume", Deed::Close), restart, leave, quit])
            }
            Self::Over => {
                let outcome = world.resource::<Session>().outcome.clone().unwrap_or_default();
                (outcome, vec![row("Play again", Deed::Start(playing)), leave])
            }
        };
        Sheet { page: self, title, rows }
    }

    /// What the back button does here.
    pub fn retreat(self) -> Option<Deed> {
        match self {
            Self::Home => None,
            Self::Setup(_) => Some(Deed::Open(Self::Home)),
            Self::Paused => Some(Deed::Close),
            Self::Over => Some(Deed::Start(Screen::Menu)),
        }
    }
}

impl Deed {
    /// The game that it is about.
    pub fn game(self) -> Option<Screen> {
        match self {
            Self::Open(Page::Setup(screen)) | Self::Start(screen) | Self::Turn(screen, _) => Some(screen),
            _ => None,
        }
    }

    pub fn perform(self, world: &mut World, direction: i32) {
        match self {
            Self::Open(page) => world.resource_mut::<Menu>().open(Some(page)),
            Self::Close => world.resource_mut::<Menu>().open(None),
            Self::Start(screen) => transport::start(world, screen),
            Self::Turn(screen, index) => {
                if let Some(game) = world.resource::<Catalogue>().entry(screen).copied() {
                    (game.choices[index].turn)(world, direction);
                }
            }
            Self::Quit => {
                world.write_message(AppExit::Success);
            }
        }
    }
}
