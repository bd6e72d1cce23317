//! The default report: what happened, on one screen.

use std::io::{self, Write};
use std::time::Duration;

use carom::{BodyId, BodyKind, ContactKind, Impact};
use indicatif::HumanCount;

use super::Report;
use crate::args::RunArgs;
use crate::number::{counted, rounded, short};
use crate::space::{Numbers, Space};
use crate::stepper::Stepper;

/// The most bodies listed, so that the summary fits a small terminal.
const MOST_BODIES: usize = 16;
const STAGES: [&str; 5] = ["broad phase", "narrow phase", "solver", "impacts", "sleep"];
const BUDGETS: [&str; 3] = ["bodies calmed", "pairs dulled", "bodies stopped"];

pub struct Summary<D: Space> {
    title: String,
    with_events: bool,
    starting_energy: f64,
    impacts: u64,
    /// Each with its time in the run.
    first: Option<(f64, Impact<D>)>,
    hardest: Option<(f64, Impact<D>)>,
    sensor_entries: Tally,
    crushes: Tally,
    broken_joints: Tally,
    set_aside: Vec<BodyId>,
    budgets: [u64; BUDGETS.len()],
    stages: [Duration; STAGES.len()],
    total: Duration,
    slowest: Duration,
}

/// How often something happened, and a description of the first time.
#[derive(Default)]
struct Tally {
    count: u64,
    first: Option<String>,
}

impl Tally {
    fn add(&mut self, time: f64, describe: impl FnOnce() -> String) {
        self.count += 1;
        self.first.get_or_insert_with(|| format!("{} at {} s", describe().escape_debug(), short(time)));
    }

    fn fact(&self) -> Option<String> {
        self.first.as_ref().map(|first| format!("{}, first {first}", HumanCount(self.count)))
    }
}

impl<D: Space> Report<D> for Summary<D> {
    fn note(&mut self, run: &Stepper<D>) {
        let world = run.world();
        self.set_aside.extend(world.bodies_set_aside());
        self.impacts += world.impacts().len() as u64;
        for impact in world.impacts() {
            let timed = || (run.event_time(impact.time), *impact);
            self.first.get_or_insert_with(timed);
            let hardest = self.hardest.get_or_insert_with(timed);
            if impact.impulse > hardest.1.impulse {
                *hardest = timed();
            }
        }
        for event in world.contact_events() {
            let (tally, link) = match event.kind {
                ContactKind::SensorEnter => (&mut self.sensor_entries, "into"),
                ContactKind::Crush => (&mut self.crushes, "by"),
                _ => continue,
            };
            tally.add(run.event_time(event.time), || format!("{} {link} {}", run.name(event.b), run.name(event.a)));
        }
        for (name, event) in run.broken_joints() {
            self.broken_joints.add(run.time(), || format!("{name} ({} to {})", run.name(event.a), run.name(event.b)));
        }

        let s = world.stats();
        let budgets = [s.calmed_bodies, s.dulled_pairs, s.stopped_bodies];
        for (sum, count) in self.budgets.iter_mut().zip(budgets) {
            *sum += count as u64;
        }
        let stages = [s.broad_phase, s.narrow_phase, s.solver, s.queue, s.sleep];
        for (sum, time) in self.stages.iter_mut().zip(stages) {
            *sum += time;
        }
        self.total += s.total;
        self.slowest = self.slowest.max(s.total);
    }

    fn write(&mut self, run: &Stepper<D>, out: &mut impl Write) -> io::Result<()> {
        if !run.is_finished() {
            return Ok(());
        }
        writeln!(out, "{}\n", self.title)?;
        write_bodies(run, out)?;
        for (label, fact) in self.facts(run) {
            writeln!(out, "{label:<16}{fact}")?;
        }
        Ok(())
    }
}

impl<D: Space> Summary<D> {
    pub fn new(run: &Stepper<D>, args: &RunArgs) -> Self {
        let resumed = args.resume.as_ref().map(|_| format!(", resumed at step {}", run.step())).unwrap_or_default();
        Self {
            title: format!("{}: {}{resumed}", args.play.scene.display(), crate::outline(run.scene())),
            with_events: !args.no_events,
            starting_energy: kinetic_energy(run),
            impacts: 0,
            first: None,
            hardest: None,
            sensor_entries: Tally::default(),
            crushes: Tally::default(),
            broken_joints: Tally::default(),
            set_aside: Vec::new(),
            budgets: Default::default(),
            stages: Default::default(),
            total: Duration::ZERO,
            slowest: Duration::ZERO,
        }
    }

    fn facts(&self, run: &Stepper<D>) -> Vec<(&'static str, String)> {
        let mut facts = Vec::new();
        if self.with_events {
            facts.push(("Impacts", HumanCount(self.impacts).to_string()));
            let hardest = self.hardest.filter(|_| self.impacts > 1);
            for (label, impact) in [("  first", self.first), ("  hardest", hardest)] {
                facts.extend(impact.map(|(time, impact)| (label, describe(run, time, &impact))));
            }
            let tallies = [
                ("Sensor entries", &self.sensor_entries),
                ("Crushes", &self.crushes),
                ("Broken joints", &self.broken_joints),
            ];
            facts.extend(tallies.into_iter().filter_map(|(label, tally)| Some((label, tally.fact()?))));
        }
        let energies = [self.starting_energy, kinetic_energy(run)];
        let [start, end] = energies.map(|energy| rounded(energy, energies[0].max(energies[1])));
        let energy = format!("{start} at the start, {end} at the end");
        facts.push(("Kinetic energy", energy));
        if let Some(&first) = self.set_aside.first() {
            let count = counted(self.set_aside.len() as u64, "body", "bodies");
            let first = run.name(first).escape_debug();
            facts.push(("Set aside", format!("{count}, the first being {first}")));
        }
        let budgets = BUDGETS.iter().zip(self.budgets).filter(|(_, n)| *n > 0);
        let budgets: Vec<_> = budgets.map(|(name, n)| format!("{name}: {n}")).collect();
        if !budgets.is_empty() {
            facts.push(("Budgets hit", budgets.join(", ")));
        }
        if !self.total.is_zero() {
            facts.extend(self.timing(run));
        }
        facts.push(("Hash", format!("{:016x}", run.world().state_hash())));
        facts
    }

    fn timing(&self, run: &Stepper<D>) -> [(&'static str, String); 2] {
        let (total, slowest) = (self.total, self.slowest);
        let mean = total.div_f64(run.steps_taken() as f64);
        let pace = run.steps_taken() as f64 / run.scene().hz() / total.as_secs_f64();
        let pace = rounded(pace, 100.0 * pace);
        let shares = STAGES.iter().zip(self.stages).map(|(name, time)| {
            let percent = 100.0 * time.div_duration_f64(total);
            format!("{name} {percent:.0}%")
        });
        [
            ("Step time", format!("{mean:.1?} mean, {slowest:.1?} slowest; {pace} times real time")),
            ("  spent on", shares.collect::<Vec<_>>().join(", ")),
        ]
    }
}

fn kinetic_energy<D: Space>(run: &Stepper<D>) -> f64 {
    let dynamic = run.moving_bodies().filter(|body| body.kind() == BodyKind::Dynamic);
    dynamic.map(|body| f64::from(body.kinetic_energy())).sum()
}

fn describe<D: Space>(run: &Stepper<D>, time: f64, impact: &Impact<D>) -> String {
    format!(
        "{} and {} at {} s, speed {}, impulse {}",
        run.name(impact.a).escape_debug(),
        run.name(impact.b).escape_debug(),
        short(time),
        short(impact.speed),
        short(impact.impulse)
    )
}

fn write_bodies<D: Space>(run: &Stepper<D>, out: &mut impl Write) -> io::Result<()> {
    let heading = format!("After {} s", short(run.time()));
    let mut rows = vec![[&heading, "position", "velocity", "spin"].map(str::to_owned)];
    for body in run.moving_bodies().take(MOST_BODIES) {
        let state = D::state_of(&body);
        let name = format!("  {}", run.name(body.id()).escape_debug());
        let (velocity, spin) = match state.asleep {
            true => ("asleep".to_owned(), String::new()),
            false => (tuple(state.velocity), tuple(state.angular_velocity)),
        };
        rows.push([name, tuple(state.position), velocity, spin]);
    }
    if rows.len() == 1 {
        return Ok(());
    }
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let [a, b, c] = [0, 1, 2].map(|column| widest(column).unwrap_or(0));
    for [name, position, velocity, spin] in &rows {
        let line = format!("{name:a$}   {position:b$}   {velocity:c$}   {spin}");
        writeln!(out, "{}", line.trim_end())?;
    }
    let rest = || run.moving_bodies().skip(MOST_BODIES);
    let (more, asleep) = (rest().count(), rest().filter(|b| b.is_asleep()).count());
    if more > 0 {
        writeln!(out, "  and {more} more, {asleep} of them asleep")?;
    }
    writeln!(out)
}

fn tuple(numbers: Numbers) -> String {
    /// Stops a value that is almost zero from being printed with a dozen decimals.
    const FINEST_SCALE: f32 = 1e-3;
    let numbers = numbers.as_slice();
    let scale = numbers.iter().fold(FINEST_SCALE, |a, b| a.max(b.abs()));
    let texts = numbers.iter().map(|&n| rounded(n.into(), scale.into()));
    let text = texts.collect::<Vec<_>>().join(", ");
    match numbers.len() {
        1 => text,
        _ => format!("({text})"),
    }
}
