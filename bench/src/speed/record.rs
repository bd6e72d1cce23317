//! The figures behind the page, kept so that some scenes can be run again without the rest.

use std::collections::BTreeSet;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use carom_bench::scenes::Entry;
use serde::{Deserialize, Serialize};

use super::results::Standing;
use crate::harness::bench_path;
use crate::harness::page::write_whole;

const FILE: &str = "results.json";
const VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    /// The hardware and software, in Markdown.
    pub machine: String,
    standings: Vec<Standing>,
}

impl Record {
    pub fn new(machine: String) -> Self {
        Self { version: VERSION, machine, standings: Vec::new() }
    }

    /// Takes up what an earlier run saved, if there was one.
    pub fn with_saved_standings(self) -> Result<Self> {
        match fs::read_to_string(bench_path(FILE)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(self),
            text => text.map_err(Into::into).and_then(|text| self.with_standings(&text)),
        }
        .with_context(|| format!("cannot add to bench/{FILE}; run without --scenes to replace it"))
    }

    fn with_standings(self, text: &str) -> Result<Self> {
        let saved: Self = serde_json::from_str(text)?;
        ensure!(saved.version == VERSION, "it has version {}, not {VERSION}", saved.version);
        ensure!(saved.machine == self.machine, "it was made on another machine, or with other versions");
        Ok(saved)
    }

    pub fn save(&self) -> Result<()> {
        write_whole(FILE, &(serde_json::to_string_pretty(self)? + "\n"))
    }

    pub fn enter(&mut self, standing: Standing) {
        match self.standings.iter_mut().find(|old| (&old.scene, old.threads) == (&standing.scene, standing.threads)) {
            Some(old) => *old = standing,
            None => self.standings.push(standing),
        }
    }

    /// A scene's name, which says if any of its runs was not of the usual size.
    pub fn label(&self, entry: Entry) -> String {
        let name = entry.to_string();
        let note = |what: &str, share: fn(&Standing) -> f32| {
            let mut shares = self.standings.iter().filter(|standing| standing.scene == name).map(share);
            shares.find(|&share| share != 1.0).map_or(String::new(), |share| format!(", {what} ×{share}"))
        };
        format!("{name}{}{}", note("size", |s| s.scale), note("steps", |s| s.length))
    }

    pub fn thread_counts(&self) -> BTreeSet<usize> {
        self.standings.iter().map(|standing| standing.threads).collect()
    }

    /// Each scene that has run, in the catalogue's order, with a place for each of the thread counts.
    pub fn scenes(&self) -> Vec<(Entry, Vec<Option<&Standing>>)> {
        let standings = |entry: Entry| {
            let find = |threads| self.standings.iter().find(|s| s.threads == threads && s.scene == entry.to_string());
            (entry, self.thread_counts().into_iter().map(find).collect::<Vec<_>>())
        };
        Entry::all().map(standings).filter(|(_, standings)| standings.iter().any(Option::is_some)).collect()
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    const FIXTURE: &str = include_str!("../../tests/fixtures/results_1.json");

    /// Made-up figures.
    pub fn fixture() -> Record {
        Record::new("- Hardware: none\n".to_owned()).with_standings(FIXTURE).unwrap()
    }

    #[test]
    fn a_new_run_replaces_only_its_own_standing() {
        let mut record = fixture();
        let rerun = Standing { outcomes: Default::default(), ..record.standings[1].clone() };
        record.enter(rerun.clone());
        let [first, _, third] = fixture().standings.try_into().unwrap();
        assert_eq!(record.standings, [first, rerun, third]);
    }

    #[test]
    fn figures_from_elsewhere_are_not_mixed_in() {
        let refusal = |machine: &str, text: &str| Record::new(machine.to_owned()).with_standings(text).unwrap_err();
        assert!(refusal("faster", FIXTURE).to_string().contains("another machine"));
        let newer = FIXTURE.replace("\"version\": 1", "\"version\": 2");
        assert!(refusal(&fixture().machine, &newer).to_string().contains("version 2"));
    }
}
