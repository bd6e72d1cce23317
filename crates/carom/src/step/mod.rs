//! One step, stage by stage.

mod narrow_phase;
mod review;
mod screen;
mod sensors;
mod sleep;
mod stopwatch;

use narrow_phase::Note;
use stopwatch::Stopwatch;

use crate::dim::Dim;
use crate::impacts::{self, Queue};
use crate::math::{Twist, Vector};
use crate::solver::Solver;
use crate::state::{Backdrop, Hook, NONE, Rebox, State};
use crate::tuning::RUNAWAY;
use crate::workers::{Mail, Workers};

/// Searches in a block of parallel work: each takes about a tenth of a microsecond.
const SEARCH_BLOCK: usize = 64;

/// Working memory. Nothing in it outlasts a step, and a steady step allocates nothing.
pub struct Stepper<D: Dim> {
    solver: Solver<D>,
    queue: Queue<D>,
    sleep: sleep::Scratch,
    box_mail: Mail<Rebox<D>>,
    runaway_mail: Mail<u32>,
    search_mail: Mail<[u32; 2]>,
    pair_mail: Mail<Note>,
    hit_mail: Mail<(u32, f64)>,
    found: Vec<[u32; 2]>,
    parted: Vec<u32>,
    /// The queue's pairs that lie flush against level geometry.
    flush: Vec<u32>,
    /// The solver's pairs that have begun or ceased to touch.
    touch_changes: Vec<(u32, bool)>,
    crossings: Vec<f64>,
    broken: Vec<u32>,
}

impl<D: Dim> Stepper<D> {
    pub fn new(simd: bool) -> Self {
        Self {
            solver: Solver::new(simd),
            queue: Queue::default(),
            sleep: sleep::Scratch::default(),
            box_mail: Mail::default(),
            runaway_mail: Mail::default(),
            search_mail: Mail::default(),
            pair_mail: Mail::default(),
            hit_mail: Mail::default(),
            found: Vec::new(),
            parted: Vec::new(),
            flush: Vec::new(),
            touch_changes: Vec::new(),
            crossings: Vec::new(),
            broken: Vec::new(),
        }
    }

    /// With a `backdrop`, the state holds one body and what it has come near.
    pub fn step(
        &mut self,
        state: &mut State<D>,
        workers: &mut Workers,
        dt: f64,
        mut hook: Option<Hook<'_, D>>,
        mut backdrop: Option<&mut Backdrop<'_, D>>,
    ) {
        let mut watch = Stopwatch::start(backdrop.is_none());
        state.report.open();
        state.history.clear();
        state.dt = dt;

        // Examining pairs can wake an island, whose bodies and pairs then need the same.
        let (mut launched, mut examined) = (0, 0);
        while launched < state.awake.len()
            || examined < state.pairs.active().len()
            || !state.broad_phase.moved().is_empty()
        {
            self.launch(state, workers, launched);
            launched = state.awake.len();
            self.find_pairs(state, workers, backdrop.as_deref_mut());
            watch.lap(&mut state.report.stats.broad_phase);
            if launched == state.awake.len() {
                let first = std::mem::replace(&mut examined, state.pairs.active().len());
                let (hook, boxes) = (
                    hook.as_mut().map(|hook| &mut **hook as Hook<'_, D>),
                    backdrop.as_deref().map(Backdrop::broad_phase),
                );
                self.examine_pairs(state, workers, first, hook, boxes);
                watch.lap(&mut state.report.stats.narrow_phase);
            }
        }
        self.parted.drain(..).for_each(|id| state.pairs.remove(id));
        watch.lap(&mut state.report.stats.narrow_phase);

        let solved_joints = state.active_joints.len();
        self.solver.solve(state, workers);
        self.fit_paths(state, workers);
        self.review_contacts(state);

        watch.lap(&mut state.report.stats.solver);

        self.box_mail.iter().for_each(|rebox| state.rebox(rebox));
        self.find_pairs(state, workers, backdrop.as_deref_mut());
        watch.lap(&mut state.report.stats.broad_phase);
        self.find_impacts(state, workers);
        self.queue.run(state, hook, backdrop);
        self.report_touches(state);

        self.sense(state);
        watch.lap(&mut state.report.stats.queue);

        self.land(state, workers);
        self.review_joints(state, solved_joints);
        self.queue.finish(state);
        self.sleep.put_still_islands_to_sleep(state);
        state.report.publish();
        (state.time, state.steps) = (state.time + dt, state.steps + 1);
        let stats = &mut state.report.stats;
        (stats.awake_bodies, stats.pairs) = (state.awake.len(), state.pairs.active().len());
        watch.lap(&mut stats.sleep);
        stats.total = watch.total();
    }

    /// Puts the awake bodies from `first` on their free paths.
    fn launch(&mut self, state: &mut State<D>, workers: &mut Workers, first: usize) {
        let (weather, dt) = (state.weather, state.dt);
        state.each_awake(workers, first, &mut self.box_mail, |_, rigid, gauge, reboxing, mail| {
            (rigid.path.time, rigid.history, rigid.last_acceleration) = (0.0, NONE, rigid.path.acceleration.linear);
            (gauge.reboxed, gauge.leans) = (false, rigid.supported || !rigid.lift.is_zero());
            gauge.is_dynamic = rigid.is_dynamic();
            rigid.fly(&weather, dt);
            if rigid.path.velocity_at(dt).is_within(RUNAWAY) {
                reboxing.follow(rigid, gauge, first == 0, |rebox| mail.push(rebox));
            } else {
                rigid.run_away();
            }
        });
        self.box_mail.iter().for_each(|rebox| state.rebox(rebox));
        state.broad_phase.maintain();
    }

    fn find_pairs(&mut self, state: &mut State<D>, workers: &mut Workers, backdrop: Option<&mut Backdrop<'_, D>>) {
        let moved = state.broad_phase.moved();
        if backdrop.is_some() || moved.len() <= SEARCH_BLOCK {
            return state.find_pairs(backdrop, &mut self.found);
        }
        workers.each_range(moved.len(), SEARCH_BLOCK, &mut self.search_mail, |range, mail| {
            moved[range].iter().for_each(|&proxy| state.search_around(proxy, |pair| mail.push(pair)));
        });
        self.found.extend(self.search_mail.iter());
        state.add_pairs(&mut self.found);
    }

    fn fit_paths(&mut self, state: &mut State<D>, workers: &mut Workers) {
        let solver = &self.solver;
        state.each_awake(workers, 0, &mut self.box_mail, |body, rigid, gauge, reboxing, mail| {
            if !solver.has_row(body) {
                gauge.doublings = 0;
                if !gauge.leans {
                    return;
                }
            }
            solver.fit(body, rigid);
            rigid.lift = Vector::zero();
            if !rigid.supported {
                return;
            }
            if (rigid.path.velocity_at(reboxing.dt) + rigid.path.drift).is_within(RUNAWAY) {
                reboxing.follow(rigid, gauge, false, |rebox| mail.push(rebox));
            } else {
                rigid.run_away();
            }
        });
    }

    /// Sweeps the queue's pairs, and guards those of the solver that have moved too far for its
    /// contact points to be trusted.
    fn find_impacts(&mut self, state: &mut State<D>, workers: &mut Workers) {
        state.each_pair(
            workers,
            0,
            &mut self.hit_mail,
            |view, pair, _| screen::may_hit(view, pair),
            |view, pair, _, mail| mail.extend(impacts::first_hit(view, pair, 0.0, &mut 0).map(|time| (pair.id, time))),
        );
        self.hit_mail.iter().for_each(|&(id, time)| self.queue.schedule(id, time));
    }

    /// Brings every body to the end of the step.
    fn land(&mut self, state: &mut State<D>, workers: &mut Workers) {
        let (dt, may_sleep) = (state.dt, state.may_sleep);
        state.each_awake(workers, 0, &mut self.runaway_mail, |body, rigid, gauge, _, mail| {
            let start = rigid.path.placement;
            rigid.advance(dt);
            gauge.odometer += gauge.ahead;
            (rigid.force, rigid.calm_steps) = (Twist::zero(), rigid.calm_steps.saturating_sub(1));
            if may_sleep {
                sleep::time_stillness(rigid, dt);
            }
            let is_sane = rigid.path.placement.position.squared() < RUNAWAY * RUNAWAY
                && rigid.path.placement.rotation.0[0].is_finite();
            if rigid.set_aside || !is_sane {
                rigid.path.placement = start;
                mail.push(body);
            }
        });
        self.runaway_mail.iter().for_each(|&body| state.set_aside(body, dt));
    }
}
