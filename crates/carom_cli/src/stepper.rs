//! Steps a scene to its end, keeping its clock, the progress bar and the warnings.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, Instant};

use carom::{BodyId, BodyKind, BodyRef, Dim, JointEnd, JointEvent, World};
use carom_scene::Loaded;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::args::{PlayArgs, Simd};
use crate::checkpoint;
use crate::failure::{Failure, tell};
use crate::number::short;

/// The progress bar appears only after this long, so that a short run shows none.
const BAR_DELAY: Duration = Duration::from_millis(500);
const BAR_TEMPLATE: &str = "{wide_bar} {human_pos}/{human_len} steps, {eta} left";

pub struct Stepper<D: Dim> {
    scene: Loaded<D>,
    /// Not 0 in a resumed run.
    first_step: u64,
    bodies_set_aside: u64,
    /// When the progress bar is to appear. `None` once it has.
    bar_due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl<D: Dim> Stepper<D> {
    pub fn new(mut scene: Loaded<D>, args: &PlayArgs) -> Result<Self, Failure> {
        if let Some(seconds) = args.duration {
            let set = scene.set_duration(seconds);
            set.map_err(|error| Failure::Usage(format!("--{error}")))?;
        }
        if let Some(threads) = args.threads {
            scene.world_mut().set_threads(threads.into())?;
        }
        scene.world_mut().set_simd(args.simd == Simd::Auto);
        Ok(Self {
            scene,
            first_step: 0,
            bodies_set_aside: 0,
            bar_due: io::stderr().is_terminal().then(|| Instant::now() + BAR_DELAY),
            bar: None,
        })
    }

    pub fn resume(&mut self, path: &Path) -> Result<(), Failure> {
        checkpoint::resume(&mut self.scene, path)?;
        self.first_step = self.step();
        Ok(())
    }

    pub fn hide_progress(&mut self) {
        self.bar_due = None;
    }

    /// Takes the next step. Returns false if there is none left.
    pub fn advance(&mut self) -> Result<bool, Failure> {
        if self.is_finished() {
            self.bar = None;
            return Ok(false);
        }
        let dt = self.scene.dt();
        self.scene.world_mut().step(dt)?;
        self.show_progress();
        self.bodies_set_aside += self.world().bodies_set_aside().len() as u64;
        for &body in self.world().bodies_set_aside() {
            self.warn(&format!(
                "body {:?} ran out of range at {} s and was set aside; the others carry on",
                self.name(body),
                short(self.time())
            ));
        }
        Ok(true)
    }

    /// The outcome of the command, given that of writing its results.
    pub fn conclude(self, written: Result<(), Failure>) -> Result<(), Failure> {
        if self.bodies_set_aside > 0 && written.as_ref().err().is_none_or(Failure::is_closed_pipe) {
            return Err(Failure::SetAside(self.bodies_set_aside));
        }
        written
    }

    fn show_progress(&mut self) {
        if let Some(bar) = &self.bar {
            bar.set_position(self.step());
        } else if self.bar_due.take_if(|due| Instant::now() > *due).is_some() {
            let style = ProgressStyle::with_template(BAR_TEMPLATE).expect("the template is valid");
            let bar = ProgressBar::new(self.scene.steps())
                .with_style(style)
                .with_position(self.step())
                .with_finish(ProgressFinish::AndClear);
            // Otherwise the bar's estimate would assume that the steps so far took no time.
            bar.reset_eta();
            self.bar = Some(bar);
        }
    }

    fn warn(&self, message: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| tell("warning", message)),
            None => tell("warning", message),
        }
    }

    pub fn scene(&self) -> &Loaded<D> {
        &self.scene
    }

    pub fn world(&self) -> &World<D> {
        self.scene.world()
    }

    pub fn name(&self, body: BodyId) -> &str {
        self.scene.body_name(body).unwrap_or_default()
    }

    /// Every body that is not static, in the file's order.
    pub fn moving_bodies(&self) -> impl Iterator<Item = BodyRef<'_, D>> {
        let bodies = self.world().bodies();
        bodies.filter(|body| body.kind() != BodyKind::Static)
    }

    /// The joints that broke in the last step, with their names.
    pub fn broken_joints(&self) -> impl Iterator<Item = (&str, &JointEvent)> {
        let broken = self.world().joint_events().iter().filter(|event| event.cause == JointEnd::Broke);
        broken.map(|event| (self.scene.joint_name(event.joint).unwrap_or_default(), event))
    }

    /// The number of steps since the scene's start.
    pub fn step(&self) -> u64 {
        self.world().steps()
    }

    /// The number of steps that this run has taken.
    pub fn steps_taken(&self) -> u64 {
        self.step() - self.first_step
    }

    pub fn is_finished(&self) -> bool {
        self.step() == self.scene.steps()
    }

    /// Computed by division and not by summing steps, so that step 60 at 60 Hz is at exactly 1 s.
    pub fn time(&self) -> f64 {
        self.step() as f64 / self.scene.hz()
    }

    /// The time of an event that came `offset` seconds into the last step.
    pub fn event_time(&self, offset: f32) -> f64 {
        let start = self.step().saturating_sub(1) as f64 / self.scene.hz();
        // The engine's step is 1/hz rounded to `f32`, which can reach just into the next one.
        (start + f64::from(offset)).min(self.time())
    }
}
