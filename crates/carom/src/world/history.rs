//! The paths that bodies flew in the last step, before impacts replaced them.

use super::State;
use crate::collision::Path;
use crate::math::Dim;

/// A path that an impact replaced, described from the time of that impact.
#[derive(Clone, Copy)]
pub struct PastPath<D: Dim> {
    pub path: Path<D>,
    /// The body's path before this one.
    pub earlier: u32,
}

impl<D: Dim> State<D> {
    /// Brings a body to `time`, so that a new path can start there. The old one goes into history.
    #[inline]
    pub fn bring_to(&mut self, body: u32, time: f64) {
        let sim = &mut self.bodies[body];
        if sim.path.time < time {
            self.motion_bounds[body as usize].odometer += sim.path.travel(time, sim.swing);
            sim.advance(time);
            self.history.push(PastPath { path: sim.path, earlier: sim.history });
            sim.history = self.history.len() as u32 - 1;
        }
    }

    /// The times in the last step at which a body's path was replaced, latest first.
    pub fn bends(&self, body: u32) -> impl Iterator<Item = f64> {
        let earlier = |past: &&PastPath<D>| self.history.get(past.earlier as usize);
        std::iter::successors(self.history.get(self.bodies[body].history as usize), earlier).map(|past| past.path.time)
    }

    /// When the path on which a body was at `time` was replaced, or the step's end.
    pub fn path_end(&self, body: u32, time: f64) -> f64 {
        let path = self.path_at(body, time);
        if std::ptr::eq(path, &self.bodies[body].path) { self.dt } else { path.time }
    }

    /// The path on which a body was at `time` in the last step.
    pub fn path_at(&self, body: u32, time: f64) -> &Path<D> {
        let body = &self.bodies[body];
        let (mut path, mut earlier) = (&body.path, body.history);
        while let Some(past) = self.history.get(earlier as usize).filter(|past| time < past.path.time) {
            (path, earlier) = (&past.path, past.earlier);
        }
        path
    }
}
