//! A camera that waits for something to set off, travels with it, and slows to rest.
//!
//! The rig knows nothing of any game. Give it the subject's [`Motion`] once a frame, and put the camera
//! where it says. Each change of [`State`] happens at its true instant within the frame, so the path
//! does not depend on the frame rate.

use bevy::math::{Dir3, Vec3};

/// The most seconds that slowing down takes. After a subject that barely crawls, the camera goes on
/// ahead rather than take for ever.
const LONGEST_SLOWING: f32 = 8.0;

/// Where something is, and how it is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Its place.
    pub position: Vec3,
    /// In units a second.
    pub velocity: Vec3,
}

impl Motion {
    fn lerp(self, to: Self, share: f32) -> Self {
        Self { position: self.position.lerp(to.position, share), velocity: self.velocity.lerp(to.velocity, share) }
    }
}

/// How the camera comes to rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Braking {
    /// At this many units a second squared, wherever that leaves it.
    Deceleration(f32),
    /// At this place, whatever its speed. It slows uniformly along the course, and eases across it.
    StopAt(Vec3),
}

/// How a rig is laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// Where the camera waits.
    pub home: Vec3,
    /// Where the subject's distance is counted from.
    pub origin: Vec3,
    /// The direction in which it is counted.
    pub course: Dir3,
    /// The subject's distance at which the camera sets off.
    pub follow_from: f32,
    /// The subject's distance at which the camera begins to slow.
    pub slow_from: f32,
    /// How it slows.
    pub braking: Braking,
}

impl Plan {
    fn distance(&self, point: Vec3) -> f32 {
        (point - self.origin).dot(*self.course)
    }
}

/// Why a [`Plan`] cannot work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The distances are out of order, or something is not a finite number.
    #[error("slow_from must be beyond follow_from, and the plan must be finite")]
    Distances,
    /// The deceleration is zero or less.
    #[error("the deceleration must be positive")]
    Deceleration,
    /// The camera would have to go backwards.
    #[error("the place to stop must be ahead of where the camera begins to slow")]
    StopBehind,
}

/// What the camera is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Still: at home until the subject sets off, or at the end of its run.
    Idle,
    /// Moving with the subject, at a fixed offset.
    Follow,
    /// Slowing to rest.
    SlowDown,
    /// On its way home, after [`Rig::recall`].
    Return,
}

/// A cubic from one motion to rest. If the place of rest is half of `velocity × seconds` away, the cubic
/// term vanishes, and it is s = v₀t + ½at².
#[derive(Clone, Copy, Debug)]
struct Glide {
    from: Motion,
    to: Vec3,
    seconds: f32,
    elapsed: f32,
}

impl Glide {
    /// Counted back from the end, so that rounding cannot overshoot it.
    fn motion(&self) -> Motion {
        let left = 1.0 - self.elapsed / self.seconds;
        let (gap, coast) = (self.to - self.from.position, self.from.velocity * self.seconds);
        let (square, cube) = (3.0 * gap - coast, coast - 2.0 * gap);
        Motion {
            position: self.to - (square + cube * left) * (left * left),
            velocity: (2.0 * square + 3.0 * cube * left) * (left / self.seconds),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Waiting,
    Following { offset: Vec3 },
    Slowing(Glide),
    Stopped(Vec3),
    Returning(Glide),
}

/// See the [module](self).
#[derive(Clone, Debug)]
pub struct Rig {
    plan: Plan,
    stage: Stage,
    /// As it was at the last update.
    subject: Motion,
}

impl Rig {
    /// A rig at home, whose subject stands at the plan's origin.
    pub fn new(plan: Plan) -> Result<Self, Error> {
        let run = plan.slow_from - plan.follow_from;
        let slows_at = plan.distance(plan.home) + run;
        if !(run > 0.0 && slows_at.is_finite()) {
            return Err(Error::Distances);
        }
        match plan.braking {
            Braking::Deceleration(rate) if !(rate > 0.0 && rate.is_finite()) => Err(Error::Deceleration),
            Braking::StopAt(stop) if !(stop.is_finite() && plan.distance(stop) > slows_at) => Err(Error::StopBehind),
            _ => Ok(Self {
                plan,
                stage: Stage::Waiting,
                subject: Motion { position: plan.origin, velocity: Vec3::ZERO },
            }),
        }
    }

    /// What the camera is doing.
    pub fn state(&self) -> State {
        match self.stage {
            Stage::Waiting | Stage::Stopped(_) => State::Idle,
            Stage::Following { .. } => State::Follow,
            Stage::Slowing(_) => State::SlowDown,
            Stage::Returning(_) => State::Return,
        }
    }

    /// Where the camera is, and how it is moving.
    pub fn camera(&self) -> Motion {
        let still = |position| Motion { position, velocity: Vec3::ZERO };
        match self.stage {
            Stage::Waiting => still(self.plan.home),
            Stage::Stopped(position) => still(position),
            Stage::Following { offset } => Motion { position: self.subject.position + offset, ..self.subject },
            Stage::Slowing(glide) | Stage::Returning(glide) => glide.motion(),
        }
    }

    /// Glides home in this many seconds, and then waits for the next run. It does nothing to a camera
    /// that is at home or on its way there.
    pub fn recall(&mut self, seconds: f32) {
        if !matches!(self.stage, Stage::Waiting | Stage::Returning(_)) {
            let glide = Glide { from: self.camera(), to: self.plan.home, seconds, elapsed: 0.0 };
            self.stage = if seconds > 0.0 { Stage::Returning(glide) } else { Stage::Waiting };
        }
    }

    /// Takes the subject as it is now, `seconds` after the last call, and gives the camera's place.
    pub fn update(&mut self, subject: Motion, mut seconds: f32) -> Vec3 {
        while let Some(change) = self.next_change(subject) {
            self.subject = self.subject.lerp(subject, change.of_frame);
            seconds *= 1.0 - change.of_frame;
            self.stage = (change.stage)(self);
        }
        self.subject = subject;
        if let Stage::Slowing(glide) | Stage::Returning(glide) = &mut self.stage {
            glide.elapsed += seconds;
        }
        self.stage = match self.stage {
            Stage::Slowing(glide) if glide.elapsed >= glide.seconds => Stage::Stopped(glide.to),
            Stage::Returning(glide) if glide.elapsed >= glide.seconds => Stage::Waiting,
            stage => stage,
        };
        self.camera().position
    }

    /// The first change that the subject brings about on its way to `now`.
    fn next_change(&self, now: Motion) -> Option<Change> {
        let Plan { follow_from, slow_from, course, .. } = self.plan;
        let [from, to] = [self.subject, now].map(|subject| self.plan.distance(subject.position));
        let [before, after] = [self.subject, now].map(|subject| subject.velocity.dot(*course));
        let passes = |mark: f32| (from <= mark && mark < to).then(|| (mark - from) / (to - from));
        match self.stage {
            Stage::Waiting => passes(follow_from).map(|of_frame| Change {
                of_frame,
                stage: |rig| Stage::Following { offset: rig.plan.home - rig.subject.position },
            }),
            Stage::Following { .. } if after <= 0.0 => Some(Change {
                of_frame: if before > 0.0 { before / (before - after) } else { 0.0 },
                stage: |rig| Stage::Stopped(rig.camera().position),
            }),
            Stage::Following { .. } => passes(slow_from).map(|of_frame| Change { of_frame, stage: Self::slowing }),
            _ => None,
        }
    }

    fn slowing(&self) -> Stage {
        let from = self.camera();
        let (to, seconds) = match self.plan.braking {
            Braking::Deceleration(rate) => {
                let seconds = from.velocity.length() / rate;
                (from.position + 0.5 * from.velocity * seconds, seconds)
            }
            Braking::StopAt(stop) => {
                let [gap, speed] = [stop - from.position, from.velocity].map(|vector| vector.dot(*self.plan.course));
                (stop, (2.0 * gap / speed).min(LONGEST_SLOWING))
            }
        };
        Stage::Slowing(Glide { from, to, seconds, elapsed: 0.0 })
    }
}

struct Change {
    /// How much of the frame passes first.
    of_frame: f32,
    /// The new stage, from the rig as it is at that instant.
    stage: fn(&Rig) -> Stage,
}
