//! One step, stage by stage.

mod context;
mod narrow_phase;
mod regions;
mod review;
mod screen;
mod sensors;
mod sleep;

use context::{Phase, Step};
use narrow_phase::Note;

use crate::base::{NONE, ThreadOutput, Workers};
use crate::dynamics::BoxUpdate;
use crate::impacts::{self, Queue};
use crate::math::check::RUNAWAY;
use crate::math::{Dim, EarlierLeaf, Twist};
use crate::solver::Solver;
use crate::world::{Callbacks, NewPair, State};

/// Searches in a block of parallel work: each takes about a tenth of a microsecond.
const SEARCH_BLOCK: usize = 64;

/// Working memory. Nothing in it changes the result of a later step, and a steady step allocates nothing.
pub struct Stepper<D: Dim> {
    simd: bool,
    solver: Solver<D>,
    queue: Queue<D>,
    sleep: sleep::Scratch,
    regions: regions::Regions<D>,
    box_output: ThreadOutput<BoxUpdate<D>>,
    runaway_output: ThreadOutput<u32>,
    search_output: ThreadOutput<NewPair>,
    pair_output: ThreadOutput<Note>,
    hit_output: ThreadOutput<(u32, f64)>,
    box_updates: Vec<BoxUpdate<D>>,
    earlier_leaves: Vec<EarlierLeaf<D>>,
    found: Vec<NewPair>,
    parted: Vec<u32>,
    /// The places of the solver's pairs that have news.
    news: Vec<u32>,
    /// The solver's pairs that have begun or ceased to touch.
    touch_changes: Vec<u32>,
    crossings: Vec<f64>,
    broken: Vec<u32>,
}

impl<D: Dim> Stepper<D> {
    pub fn new(simd: bool) -> Self {
        Self {
            simd,
            solver: Solver::new(simd),
            queue: Queue::default(),
            sleep: sleep::Scratch::default(),
            regions: regions::Regions::default(),
            box_output: ThreadOutput::default(),
            runaway_output: ThreadOutput::default(),
            search_output: ThreadOutput::default(),
            pair_output: ThreadOutput::default(),
            hit_output: ThreadOutput::default(),
            box_updates: Vec::new(),
            earlier_leaves: Vec::new(),
            found: Vec::new(),
            parted: Vec::new(),
            news: Vec::new(),
            touch_changes: Vec::new(),
            crossings: Vec::new(),
            broken: Vec::new(),
        }
    }

    pub fn step(&mut self, state: &mut State<D>, workers: &mut Workers, dt: f64, callbacks: Callbacks<'_, D>) {
        let step = &mut Step::begin(state, workers, callbacks, dt);
        step.timed(Phase::Broad, |step| step.state.thin_crowds());
        self.collide(step);
        step.timed(Phase::Solver, |step| {
            self.solver.solve(step.state, step.workers);
            self.fit_paths(step.state, step.workers);
            self.review_contacts(step.state);
        });
        step.timed(Phase::Broad, |step| self.find_pairs(step));
        step.timed(Phase::Queue, |step| {
            self.find_impacts(step.state, step.workers);
            self.queue.run(step.state, &mut step.callbacks);
            self.report_touches(step.state);
            self.sense(step.state);
        });
        step.timed(Phase::Sleep, |step| {
            self.land(step.state, step.workers);
            self.regions.settle(step.state);
            self.break_joints(step.state);
            self.queue.finish(step.state);
            step.state.review_crowds(&mut self.found);
            self.sleep.put_still_islands_to_sleep(step.state, &mut self.regions);
            step.state.report.publish();
        });
        step.end();
    }

    /// Launches the awake bodies, finds their pairs, and gives each pair to the solver or the queue.
    /// That can wake an island, whose bodies and pairs then need the same.
    fn collide(&mut self, step: &mut Step<'_, '_, D>) {
        let (mut launched, mut examined) = (0, 0);
        while launched < step.state.awake.len()
            || examined < step.state.pairs.active().len()
            || !step.state.broad_phase.moved().is_empty()
        {
            step.timed(Phase::Broad, |step| {
                self.launch(step.state, step.workers, launched);
                let first = std::mem::replace(&mut launched, step.state.awake.len());
                self.find_pairs(step);
                self.immerse(step, first..launched);
            });
            if launched == step.state.awake.len() {
                let first = std::mem::replace(&mut examined, step.state.pairs.active().len());
                step.timed(Phase::Narrow, |step| self.examine_pairs(step, first));
            }
        }
        if !self.parted.is_empty() {
            step.timed(Phase::Narrow, |step| self.parted.drain(..).for_each(|id| step.state.remove_parted(id)));
        }
    }

    /// Puts the awake bodies from `first` on their free paths.
    fn launch(&mut self, state: &mut State<D>, workers: &mut Workers, first: usize) {
        let (environment, dt) = (state.environment, state.dt);
        state.each_awake(workers, first, &mut self.box_output, |_, sim, bound, updater, output| {
            (sim.path.time, sim.history, sim.last_acceleration) = (0.0, NONE, sim.path.acceleration.linear);
            (bound.box_changed, bound.leans) = (false, sim.supported);
            bound.is_dynamic = sim.is_dynamic();
            sim.head_for_goal(dt);
            sim.fly(&environment, dt);
            bound.measure_turn(sim, dt);
            if sim.path.velocity_at(dt).is_within(RUNAWAY) {
                updater.follow(sim, bound, first == 0, |rebox| output.push(rebox));
            } else {
                sim.run_away();
            }
        });
        self.box_output.iter().for_each(|rebox| state.rebox(rebox));
        state.broad_phase.maintain();
    }

    fn find_pairs(&mut self, Step { state, workers, callbacks, .. }: &mut Step<'_, '_, D>) {
        let moved = state.broad_phase.moved();
        if callbacks.pair_source.is_some() || moved.len() <= SEARCH_BLOCK {
            return state.find_pairs(callbacks, &mut self.found);
        }
        let (broad_phase, earlier) = (&state.broad_phase, &mut self.earlier_leaves);
        broad_phase.recall_nodes(earlier, workers, |proxy| state.may_meet(proxy));
        workers.each_range(earlier.len(), SEARCH_BLOCK / 4, &mut self.search_output, |nodes, output| {
            broad_phase.search_nodes(nodes, earlier, self.simd, &mut |new| state.propose(new, output));
        });
        self.found.extend(self.search_output.iter());
        workers.each_range(moved.len(), SEARCH_BLOCK, &mut self.search_output, |range, output| {
            for &proxy in &moved[range] {
                match earlier.is_empty() {
                    true => state.search_around(proxy, output),
                    false => broad_phase.search(proxy, true, |other| state.propose([proxy, other], output)),
                }
            }
        });
        self.found.extend(self.search_output.iter());
        state.add_pairs(&mut self.found);
    }

    fn fit_paths(&mut self, state: &mut State<D>, workers: &mut Workers) {
        let solver = &self.solver;
        state.each_awake(workers, 0, &mut self.box_output, |body, sim, bound, updater, output| {
            if bound.is_rigid || !solver.has_row(body) && !bound.leans {
                return;
            }
            solver.fit(body, sim, bound, updater.dt);
            if !sim.supported {
                return;
            }
            if (sim.path.velocity_at(updater.dt) + sim.path.drift).is_within(RUNAWAY) {
                updater.follow(sim, bound, false, |rebox| output.push(rebox));
            } else {
                bound.gain = f32::NAN;
            }
        });
        // A path that the audit replaces may have been wild, and its box with it.
        let changed = self.solver.audit(state);
        changed.iter().for_each(|&body| state.motion_bounds[body as usize].gain = f32::NAN);
        for rebox in self.box_output.iter() {
            let body = state.colliders[rebox.proxy].body;
            if changed.is_empty() || !state.motion_bounds[body as usize].gain.is_nan() {
                state.rebox(rebox);
            }
        }
        changed.iter().for_each(|&body| state.follow_path(body, state.dt, &mut self.box_updates));
    }

    /// Sweeps the queue's pairs, and guards those of the solver that have moved too far for its
    /// contact points to be trusted.
    fn find_impacts(&mut self, state: &mut State<D>, workers: &mut Workers) {
        self.queue.open(state, self.solver.rigid_bodies(), self.solver.spare_work());
        let is_hurried = self.solver.spare_work() <= 0.0;
        state.each_pair(
            workers,
            0,
            &mut self.hit_output,
            |view, pair, _| screen::may_hit(view, pair),
            |view, pair, _, output| {
                output.extend(
                    impacts::first_hit(view, pair, [0.0, view.dt], is_hurried, &mut 0).map(|time| (pair.id, time)),
                )
            },
        );
        self.hit_output.iter().for_each(|&(id, time)| self.queue.schedule(id, time));
    }

    /// Brings every body to the end of the step.
    fn land(&mut self, state: &mut State<D>, workers: &mut Workers) {
        let (dt, may_sleep) = (state.dt, state.may_sleep);
        state.each_awake(workers, 0, &mut self.runaway_output, |body, sim, bound, _, output| {
            let start = sim.path.placement;
            sim.advance(dt);
            bound.odometer += bound.ahead;
            (sim.force, sim.calm_steps) = (Twist::zero(), sim.calm_steps.saturating_sub(1));
            sim.is_dragged = false;
            if sim.is_limited {
                sim.set_velocity(sim.path.velocity);
            }
            if may_sleep {
                sleep::time_stillness(sim, dt);
            }
            let is_sane = sim.path.placement.position.squared() < RUNAWAY * RUNAWAY
                && sim.path.placement.rotation.0[0].is_finite();
            if sim.set_aside || !is_sane {
                sim.path.placement = start;
                output.push(body);
            }
        });
        self.runaway_output.iter().for_each(|&body| state.set_aside(body, dt));
    }
}
