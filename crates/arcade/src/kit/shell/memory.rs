//! What the arcade remembers: each game's records, the menus' choices, and switches.

use super::{Entry, pages::Catalogue};
use crate::{
    kit::{
        draw::{Frame, theme},
        saved::Store,
    },
    rules::{
        replay::live,
        session::{Screen, Session},
    },
};
use bevy::{platform::collections::HashMap, prelude::*};

/// No choice has more values than this.
const MAX_VALUES: usize = 32;

/// A high score or a total that a game keeps between runs.
#[derive(Clone, Copy)]
pub struct Record {
    pub screen: Screen,
    /// Its name in the saved file.
    pub key: &'static str,
    pub label: &'static str,
    pub best: Best,
    /// Its value for the game that has just ended. `None` if that game does not count, as when only bots played.
    pub measure: fn(&World) -> Option<u64>,
}

/// How a game's value is combined with the saved record.
#[derive(Clone, Copy, PartialEq)]
pub enum Best {
    Highest,
    /// The values are summed.
    Total,
}

/// A setting that is on or off.
#[derive(Clone, Copy, PartialEq)]
pub struct Switch {
    /// Its name in the saved file.
    pub key: &'static str,
    pub default: bool,
}

#[derive(Resource)]
pub struct Memory {
    store: Store,
    /// For records kept per table or level set, the key that is used in the file.
    editions: HashMap<&'static str, String>,
    /// The records that the current game has broken, once it has ended.
    broken: Option<Vec<&'static str>>,
}

impl Memory {
    fn new(store: Store) -> Self {
        Self { store, editions: default(), broken: None }
    }

    /// From now on, keeps a record under a name of its own, as for a table that the user has made.
    pub fn set_edition(&mut self, key: &'static str, edition: &str) {
        self.editions.insert(key, format!("{key}.{edition:.64}"));
    }

    fn name<'a>(&'a self, key: &'a str) -> &'a str {
        self.editions.get(key).map_or(key, String::as_str)
    }

    pub fn record(&self, key: &str) -> Option<u64> {
        self.store.saved().records.get(self.name(key)).copied()
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        self.store.saved().switches.get(switch.key).copied().unwrap_or(switch.default)
    }

    pub fn flip(&mut self, switch: Switch) {
        let on = !self.is_on(switch);
        self.store.change(move |saved| saved.switches.extend([(switch.key.into(), on)]));
    }

    pub(super) fn take_notice(&mut self) -> Option<String> {
        self.store.take_notice()
    }

    /// A record in words, if it has been set.
    pub(super) fn describe(&self, record: &Record) -> Option<String> {
        let figure = theme::grouped(self.record(record.key)?.try_into().unwrap_or(usize::MAX));
        let new = self.broken.iter().flatten().any(|key| *key == record.key);
        Some(format!("{} {figure}{}", record.label, if new { ": a new record!" } else { "" }))
    }

    /// Saves a game's value, and returns whether it broke the record.
    fn enter(&mut self, record: &Record, figure: u64) -> bool {
        let (name, best, before) = (self.name(record.key).to_owned(), record.best, self.record(record.key));
        self.store.change(move |saved| {
            let old = saved.records.get(&name).copied().unwrap_or(0);
            let new = if best == Best::Total { old.saturating_add(figure) } else { old.max(figure) };
            if new > old {
                saved.records.insert(name.clone(), new);
            }
        });
        // Saving may have brought in a better one from another arcade.
        best == Best::Highest && before < Some(figure) && self.record(record.key) == Some(figure)
    }
}

impl Entry {
    fn key(&self, choice: usize) -> String {
        format!("{}.{}", self.name, self.choices[choice].label).to_lowercase()
    }

    pub(super) fn remember_choice(&self, world: &mut World, choice: usize) {
        let entry: (String, String) = (self.key(choice), (self.choices[choice].show)(world).0.into());
        world.resource_mut::<Memory>().store.change(move |saved| saved.choices.extend([entry.clone()]));
    }

    /// Cycles each choice to its saved value, so that a file can set only what the menu could.
    pub(super) fn recall_choices(&self, world: &mut World) {
        for (index, choice) in self.choices.iter().enumerate() {
            let saved = world.resource::<Memory>().store.saved().choices.get(&self.key(index)).cloned();
            let first = (choice.show)(world).0;
            let Some(saved) = saved.filter(|saved| saved != first) else { continue };
            for _ in 0..MAX_VALUES {
                (choice.turn)(world, 1);
                if [&saved, first].contains(&(choice.show)(world).0) {
                    break;
                }
            }
        }
    }
}

/// Saves the records of finished games to `store`. This needs no window.
pub fn keep_records_in(app: &mut App, store: Store) {
    app.insert_resource(Memory::new(store)).add_systems(Update, keep_records.before(Frame::Shell).run_if(live));
}

fn keep_records(world: &mut World) {
    world.resource_scope(|world, mut memory: Mut<Memory>| {
        if world.resource::<Session>().outcome.is_none() {
            memory.broken = None;
        } else if memory.broken.is_none() {
            let records = world.resource::<Catalogue>().records(**world.resource::<State<Screen>>());
            let broken = records.filter(|record| (record.measure)(world).is_some_and(|it| memory.enter(record, it)));
            memory.broken = Some(broken.map(|record| record.key).collect());
        }
    });
}
