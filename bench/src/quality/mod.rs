//! How well a scene was simulated, judged from poses and velocities alone.

mod convex;
mod energy;
mod overlap;

use std::fmt;

use carom_bench_protocol::{Joint, Kind, Scene, State};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use convex::Convex;
pub(crate) use energy::EnergyMeter;

/// Heaps are chaotic, so a figure counts as worse only past this multiple of the peer's.
pub const MARGIN: f32 = 1.1;
/// Nor does a length count as worse by less than this, in metres: a fifth of the peers' own slop.
pub const LENGTH_MARGIN: f32 = 0.001;
/// Nor an energy error by less than this share of the starting energy.
pub const ENERGY_MARGIN: f32 = 0.001;

/// What a perfect simulation of a scene would do.
#[derive(Clone, Debug)]
pub struct Expectations {
    /// No dynamic body leaves this.
    pub region: Region,
    /// What happens to the energy.
    pub energy: Energy,
    /// Bodies on top of stacks, which stay where they are.
    pub tops: Vec<usize>,
}

impl Expectations {
    /// For a scene with no stacks.
    pub fn new(region: Region, energy: Energy) -> Self {
        Self { region, energy, tops: Vec::new() }
    }
}

/// A space that holds bodies.
#[derive(Clone, Copy, Debug)]
pub enum Region {
    /// A box with the middle of its floor at the origin.
    Room {
        /// Its full size.
        size: Vec3,
    },
    /// A cylinder along z.
    Drum {
        /// Its centre.
        axle: Vec3,
        /// Its radius.
        radius: f32,
        /// Its full length.
        depth: f32,
    },
}

impl Region {
    /// A point that is not a number is nowhere.
    fn contains(self, point: Vec3) -> bool {
        match self {
            Self::Room { size } => {
                let half = size / 2.0;
                (0.0..=size.y).contains(&point.y) && point.x.abs() <= half.x && point.z.abs() <= half.z
            }
            Self::Drum { axle, radius, depth } => {
                let offset = point - axle;
                offset.truncate().length() <= radius && offset.z.abs() <= depth / 2.0
            }
        }
    }
}

/// What is known of a scene's final energy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Energy {
    /// It equals the starting energy.
    Conserved,
    /// It is below the starting energy.
    Lost,
    /// Nothing, since a machine or a script does work.
    Driven,
}

impl Energy {
    fn error(self, kept: f32) -> f32 {
        match self {
            Self::Conserved => (kept - 1.0).abs(),
            Self::Lost if kept <= 1.0 => 0.0,
            Self::Lost => kept - 1.0,
            Self::Driven => 0.0,
        }
    }
}

/// The quality of one run. Lengths are in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Quality {
    /// Between a dynamic body and any other, in any frame, if shapes collide.
    pub deepest_overlap: Option<f32>,
    /// The same, in the last frame.
    pub final_overlap: Option<f32>,
    /// The farthest that the top of a stack ends from its start, if there are stacks.
    pub drift: Option<f32>,
    /// The farthest that any joint is pulled apart in any frame, if there are joints.
    pub joint_gap: Option<f32>,
    /// Kinetic plus potential energy above y = 0, at the end over at the start, if nothing does work.
    pub energy_kept: Option<f32>,
    /// How far that is from what it should be.
    pub energy_error: f32,
    /// Dynamic bodies whose origin is outside the region, or not a number, in any frame.
    pub escaped: usize,
}

impl Quality {
    /// Measures frames that each hold a state for every body that has arrived. With no frames, measures the start.
    pub fn measure(scene: &Scene, expectations: &Expectations, frames: &[Vec<State>]) -> Self {
        let shapes = scene.shapes.iter();
        let shapes: Vec<_> = shapes.map(|s| Convex::pieces(s, scene.dimensions)).collect();
        let start = scene.start();
        let end = frames.last().unwrap_or(&start);

        let final_overlap = scene.collisions.then(|| overlap::deepest(scene, &shapes, end, 0.0));
        let deepest_overlap = final_overlap
            .map(|last| frames.iter().fold(last, |so_far, frame| overlap::deepest(scene, &shapes, frame, so_far)));
        let drift = |&top: &usize| start[top].position.distance(end[top].position);
        let energy_kept = (expectations.energy != Energy::Driven).then(|| {
            let meter = EnergyMeter::new(scene);
            (meter.energy(end) / meter.energy(&start)) as f32
        });
        let has_escaped = |&body: &usize| {
            let mut path = frames.iter().chain([end]).filter_map(|frame| Some(frame.get(body)?.position));
            scene.bodies[body].kind == Kind::Dynamic && !path.all(|point| expectations.region.contains(point))
        };
        Self {
            deepest_overlap,
            final_overlap,
            drift: expectations.tops.iter().map(drift).reduce(f32::max),
            joint_gap: scene.joints.iter().map(|joint| widest_gap(scene, joint, frames)).reduce(f32::max),
            energy_kept,
            energy_error: energy_kept.map_or(0.0, |kept| expectations.energy.error(kept)),
            escaped: (0..start.len()).filter(has_escaped).count(),
        }
    }

    /// The names of the measures in which this run is worse than the peer's.
    pub fn shortfalls(&self, peer: &Self) -> Vec<&'static str> {
        let holds = |figure: fn(&Self) -> f32, margin: f32| {
            figure(self) <= (figure(peer) * MARGIN).max(figure(peer) + margin)
                || (figure(peer).is_nan() && !figure(self).is_nan())
        };
        let verdicts = [
            ("overlap", holds(|q| q.deepest_overlap.unwrap_or(0.0), LENGTH_MARGIN)),
            ("final overlap", holds(|q| q.final_overlap.unwrap_or(0.0), LENGTH_MARGIN)),
            ("drift", holds(|q| q.drift.unwrap_or(0.0), LENGTH_MARGIN)),
            ("joint gap", holds(|q| q.joint_gap.unwrap_or(0.0), LENGTH_MARGIN)),
            ("energy", holds(|q| q.energy_error, ENERGY_MARGIN)),
            ("escapes", self.escaped <= peer.escaped),
        ];
        let failed = verdicts.into_iter().filter(|(_, holds)| !holds);
        failed.map(|(name, _)| name).collect()
    }
}

fn widest_gap(scene: &Scene, joint: &Joint, frames: &[Vec<State>]) -> f32 {
    let anchors = joint.frames(scene, Vec3::Z).map(|(anchor, _)| anchor);
    let gap = |frame: &Vec<State>| {
        let held =
            |side: usize| frame.get(joint.bodies[side]).map(|body| body.position + body.rotation * anchors[side]);
        Some((held(0)?.distance(held(1)?) - joint.length()).abs())
    };
    frames.iter().filter_map(gap).fold(0.0, f32::max)
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lengths = [
            ("deepest overlap", self.deepest_overlap),
            ("final overlap", self.final_overlap),
            ("drift", self.drift),
            ("joint gap", self.joint_gap),
        ];
        for (name, metres) in lengths {
            if let Some(metres) = metres {
                write!(f, "{name} {:.1} mm, ", metres * 1e3)?;
            }
        }
        if let Some(kept) = self.energy_kept {
            write!(f, "energy kept {:.2}%, ", kept * 100.0)?;
        }
        write!(f, "escaped {}", self.escaped)
    }
}
