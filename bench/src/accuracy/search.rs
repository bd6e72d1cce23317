//! Finding the settings with which a peer does best on one case.

use anyhow::Result;
use carom_bench::cases::Case;
use carom_bench_protocol::Tuning;

use crate::harness::engines::{Contender, Runners};

const MAGNIFICATIONS: [f32; 5] = [1.0, 10.0, 100.0, 1000.0, 0.1];
/// Substeps, and stiffness. Box2D and Box3D allow stiffer contacts only with more substeps.
const SOLVERS: [(u8, f32); 4] = [(4, 1.0), (16, 1.0), (16, 16.0), (1, 1.0)];
/// Makes 960 steps a second.
const FINE_DIVISIONS: u8 = 16;
/// A change is kept only if it takes this share off the error, so that the settings listed matter.
const WORTHWHILE: f64 = 0.02;
/// Metres: further than anything moves in a step.
const SOFT_CCD_REACH: f32 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    magnification: f32,
    bullets: bool,
    tuning: Tuning,
}

impl Settings {
    fn usual() -> Self {
        let tuning = Tuning { bounce_at_any_speed: true, uncapped: true, recycling: false, ..Tuning::default() };
        Self { magnification: 1.0, bullets: true, tuning }
    }

    fn with(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// Those that differ from these in one setting that the peer has.
    fn neighbours(self, peer: Contender) -> Vec<Self> {
        let now = self.tuning;
        let mut tunings = vec![Tuning { recycling: !now.recycling, ..now }];
        tunings.extend(SOLVERS.map(|(substeps, _)| Tuning { substeps, ..now }));
        tunings.extend([1.0, 4.0, 16.0].map(|stiffness| Tuning { stiffness, ..now }));
        if peer == Contender::Rapier {
            tunings.extend([1, 4, 32].map(|ccd_substeps| Tuning { ccd_substeps, ..now }));
            tunings.extend([0.0, SOFT_CCD_REACH].map(|soft_ccd| Tuning { soft_ccd, ..now }));
            tunings.extend([1, 4].map(|iterations| Tuning { iterations, ..now }));
            tunings.push(Tuning { warm_joints: !now.warm_joints, ..now });
        } else {
            tunings.push(Tuning { bounce_at_any_speed: !now.bounce_at_any_speed, ..now });
        }
        let resized = MAGNIFICATIONS.map(|magnification| Self { magnification, ..self });
        let retuned = tunings.into_iter().map(|tuning| self.with(tuning));
        retuned.chain(resized).chain([Self { bullets: !self.bullets, ..self }]).collect()
    }

    /// These at every size, with and without bullets.
    fn sizes_and_sweeps(self) -> impl Iterator<Item = Self> {
        let at = move |magnification| [true, false].map(|bullets| Self { magnification, bullets, ..self });
        MAGNIFICATIONS.into_iter().flat_map(at)
    }

    /// How they differ from the usual ones.
    pub fn describe(self) -> String {
        let (tuning, usual) = (self.tuning, Self::usual().tuning);
        let changes = [
            (self.magnification != 1.0, format!("size ×{}", self.magnification)),
            (!self.bullets, "no bullets".to_owned()),
            (tuning.substeps != usual.substeps, format!("substeps {}", tuning.substeps)),
            (tuning.stiffness != usual.stiffness, format!("stiffness ×{}", tuning.stiffness)),
            (tuning.recycling, "recycling".to_owned()),
            (!tuning.bounce_at_any_speed, "default threshold".to_owned()),
            (tuning.ccd_substeps != usual.ccd_substeps, format!("CCD substeps {}", tuning.ccd_substeps)),
            (tuning.soft_ccd != usual.soft_ccd, "soft CCD".to_owned()),
            (tuning.iterations != usual.iterations, format!("iterations {}", tuning.iterations)),
            (tuning.warm_joints, "warm joints".to_owned()),
        ];
        let changes: Vec<_> = changes.into_iter().filter_map(|(is_made, change)| is_made.then_some(change)).collect();
        if changes.is_empty() { "no change".to_owned() } else { changes.join(", ") }
    }
}

/// One run of a case.
pub struct Attempt {
    pub readings: Vec<(f64, f64)>,
    pub error: f64,
}

impl Attempt {
    fn improves_on(&self, other: &Self) -> bool {
        self.error < other.error * (1.0 - WORTHWHILE)
    }
}

/// The best that a peer did.
pub struct Best {
    pub settings: Settings,
    pub attempt: Attempt,
    /// Its least error with many steps to each of Carom's.
    pub fine_error: f64,
}

/// The scene as it is written, with no settings.
pub fn carom(runners: &Runners, case: &Case) -> Result<Attempt> {
    let readings = case.readings(&runners.run(Contender::Carom, &case.scene, 1)?.frames, 1.0);
    Ok(Attempt { error: case.error(&readings), readings })
}

/// Searches twice, from contact recycling off and from on, since either can lead to a dead end.
pub fn best(runners: &Runners, peer: Contender, case: &Case) -> Result<Best> {
    let attempt = |settings: Settings| -> Result<Attempt> {
        let mut scene = case.magnified(settings.magnification);
        scene.tuning = Tuning { soft_ccd: settings.tuning.soft_ccd * settings.magnification, ..settings.tuning };
        scene.sleep = false;
        scene.bodies.iter_mut().for_each(|body| body.bullet &= settings.bullets);
        let readings = case.readings(&runners.run(peer, &scene, 1)?.frames, settings.magnification);
        Ok(Attempt { error: case.error(&readings), readings })
    };
    let usual = Settings::usual();
    let first = descend(usual, peer, attempt)?;
    let second = descend(usual.with(Tuning { recycling: true, ..usual.tuning }), peer, attempt)?;

    let mut fine_error = f64::INFINITY;
    for settings in usual.sizes_and_sweeps().chain([first.0, second.0]) {
        let finely = settings.with(Tuning { divisions: FINE_DIVISIONS, ..settings.tuning });
        fine_error = fine_error.min(attempt(finely)?.error);
    }
    let (settings, attempt) = if second.1.improves_on(&first.1) { second } else { first };
    Ok(Best { settings, attempt, fine_error })
}

/// Tries every mix of the settings that matter most, then changes one setting at a time while that helps.
fn descend(
    start: Settings,
    peer: Contender,
    attempt: impl Fn(Settings) -> Result<Attempt>,
) -> Result<(Settings, Attempt)> {
    let solvers = SOLVERS.map(|(substeps, stiffness)| start.with(Tuning { substeps, stiffness, ..start.tuning }));
    let mixes = || solvers.into_iter().flat_map(Settings::sizes_and_sweeps);
    let (mut settings, mut best) = (start, attempt(start)?);
    let mut tried = vec![start];
    while let Some(next) = mixes().chain(settings.neighbours(peer)).find(|next| !tried.contains(next)) {
        tried.push(next);
        let outcome = attempt(next)?;
        if outcome.improves_on(&best) {
            (settings, best) = (next, outcome);
        }
    }
    Ok((settings, best))
}
