//! The tolerances and budgets of the step, each with its reason.
//!
//! Lengths are fractions of L, the smaller half-thickness among a pair's dynamic colliders, so that no
//! unit of length is built in. They form one ladder, and each stage takes the rung that it needs.

/// A time of impact is refined until its gap is within this, which is below what `f32` can show.
pub const ROOT_PRECISION: f64 = 1e-9;
/// A few roundings of `f32`. Anything smaller is not an impact, a direction or a difference.
pub const NOISE: f64 = 1e-6;
/// The rigid step is solved to this in each step.
pub const PRECISION: f64 = 1e-5;
/// Gaps within this of zero touch. A touching point that is not closing may sink this far, which
/// ensures progress.
pub const TOUCH: f64 = 1e-4;
/// Surfaces within this of each other are flush, so the joint between them is a seam and not a step.
pub const SEAM: f64 = 1e-3;
/// This cannot be seen at any zoom. A lower bounce is over, and a greater sag calls for more work.
pub const REST: f64 = 2e-3;
/// This can just be seen. A contact ends at this gap, a body that strays this far is not still, and the
/// queue stops one that sinks this far into level geometry.
pub const PARTED: f64 = 1e-2;
/// A contact's points are reused until its bodies have moved this far (Box2D's contact recycling).
pub const RECYCLE: f64 = 0.02;
/// Inside a pile that flows they serve for up to this many steps. Boxes in a turning drum then move about
/// [`PASSING`] against each other.
pub const FLOW_STEPS: f64 = 4.0;
/// This is hidden by motion. The soft solver takes an inelastic pair that is this near and closes by no
/// more in a step, and the queue steps in when the pair sinks this much further.
pub const GUARD: f64 = 0.05;
/// Overlap up to this is shallow: its normal can be trusted, and a sweep may stride this far blind.
/// Deeper overlap pushes no harder, so bodies spawned inside each other part gently.
pub const SHALLOW: f64 = 0.1;
/// A body that slides this far may have passed the contact's edge, or swung another point in.
pub const PASSING: f64 = 0.25;
/// No load presses a body deeper than this into level geometry. At twice the depth its middle would be through
/// a facet, and it would be pushed out on the far side.
pub const DEEPEST: f64 = 0.5;
/// Broad-phase boxes are wider than their colliders by this, so that most steps leave them alone.
pub const BOX_MARGIN: f64 = 0.2;

/// A sweep confirms a contact only if the normals agree to this cosine: within 1.5°.
pub const SAME_NORMAL: f64 = 0.9997;
/// A face within this cosine of the normal, about 8°, is searched for further points.
pub const NEARLY_FLAT: f64 = 0.99;
/// Normals within this cosine, 26°, belong to one contact.
pub const SAME_CONTACT: f64 = 0.9;
/// A one-way collider is solid where the normal is within this cosine of its direction, so that its
/// sides are not.
pub const ONE_WAY_COSINE: f64 = 0.1;
/// The most that anything turns, in radians, in one piece of a rigid step. The midpoint rule then has
/// its phase right to 0.5%.
pub const MOST_TURN: f64 = 0.25;

/// Substeps of the soft solver. Four is where more stops being worth its cost for ordinary stacks.
pub const SUBSTEPS: usize = 4;
/// An island too large for the rigid step doubles its substeps at most this often.
pub const MOST_DOUBLINGS: u8 = 3;
/// Contact stiffness, in cycles per substep. Stiffer is unstable with one iteration a substep.
pub const CONTACT_FREQUENCY: f64 = 0.125;
/// Contacts with bodies that cannot give way stand twice the frequency.
pub const FIXED_STIFFENING: f64 = 2.0;
/// Heavily overdamped, so that overlap is removed without a bounce.
pub const CONTACT_DAMPING: f64 = 10.0;
/// The share of the slip between two dynamic bodies that one solve removes. Friction has no spring to damp it, and
/// above about 0.9 the lag of Gauss-Seidel feeds a shiver in a large pile, which then creeps and never sleeps.
pub const FRICTION_RELAXATION: f32 = 0.75;
/// Joint stiffness, in cycles per substep. Past about 0.21 the correction of position outruns the
/// damping, and the slow waves of a bridge or a chain grow.
pub const JOINT_FREQUENCY: f64 = 0.17;
/// Overdamped, but less than contacts, so that a chain that was jerked closes up quickly.
pub const JOINT_DAMPING: f64 = 3.0;
/// The stiffest spring or tension that a substep can follow, as `stiffness × substep² / mass`. Four
/// times this grows without bound.
pub const STIFFEST: f32 = 0.5;

/// An old error is closed by this share of itself and of its bodies' size in each step: in about a second.
pub const CLOSING: f64 = 0.05;
/// The direct solver's springs, in masses of the whole island. Stiffer would use up `f64` at a mass
/// ratio of a million.
pub const RIGIDITY: f64 = 1e3;
/// A piece of a rigid step is halved until it is this many times shorter, and no further.
pub const MOST_PIECES: f64 = 16.0;
/// Newton's method gains digits quickly once it works, so after this many rounds it does not.
pub const MOST_ROUNDS: usize = 10;
/// A search that gains one bit in each round has used up `f64` by this many.
pub const SEARCH_ROUNDS: usize = 64;
/// A sweep gives the queue a turn after this many strides, so that budgets apply to it.
pub const SWEEP_ROUNDS: usize = 256;

/// The rows of the largest island that gets the rigid step for an error that can just be seen. A worse
/// error is worth more, by its square root. Solving them takes about a quarter of a millisecond.
pub const ISLAND_WORK: f32 = 256.0;
/// The rows that all such islands share in a step. A world with more rows than this is large.
pub const WORLD_WORK: f32 = 4.0 * ISLAND_WORK;
/// Solving a row that moves takes about as long as sweeping it this often.
pub const ROW_WORK: f32 = 64.0;
/// An island this many times further out of true than [`REST`] is served whatever the world has spent.
pub const SEVERE_STRAIN: f32 = 32.0;
/// An island whose rigid step finds no sound move is soft for this many steps: the rest of that one, and the next.
pub const FAILED_STEPS: u8 = 2;
/// An impact spreads through resting contacts to this many bodies of a soft island.
pub const SUPPORT_BODIES: usize = 8;
/// A pair turns inelastic after this many impacts in a step. Honest scenes need over 200.
pub const PAIR_IMPACTS: u16 = 1_000;
/// The queue has this many turns for each awake body, so a step's time follows the world's size.
pub const IMPACTS_PER_BODY: usize = 50;

/// Seconds for which a whole island must be still before it sleeps.
pub const SLEEP_DELAY: f32 = 0.5;
