//! Every tolerance and budget of the step, with its reason.
//!
//! Lengths are fractions of L, the smaller half-thickness among a pair's dynamic colliders, so
//! that no unit of length is built in.

/// Gaps within this of zero touch, for the impact queue. A touching point that is not closing may
/// sink this far, which ensures progress.
pub const TOUCH: f64 = 1e-4;
/// A time of impact is refined until its gap is within this: below `f32` resolution.
pub const ROOT_PRECISION: f64 = 1e-9;
/// Closing by less than this in a step is rounding noise, not an impact.
pub const NOISE: f64 = 1e-6;
/// A bounce lower than this is over, and its pair rests. It is invisible at any zoom.
pub const REST: f64 = 2e-3;
/// Overlap with level geometry shallower than this, beyond a body's sag, is a seam and not a hit.
pub const SEAM: f64 = 1e-3;
/// The most sag that is discounted at seams. Anything deeper is real overlap.
pub const MOST_LIFT: f64 = 0.2;
/// A contact ends when its gap opens beyond this. Wider than [`REST`], so that events do not chatter.
pub const PARTED: f64 = 1e-2;
/// Inelastic pairs this much further apart than they can close are still solved: the solver's own pushes
/// are not known in advance, and a spare constraint is far cheaper than an impact.
pub const SPECULATION: f64 = 0.05;
/// Bodies that move together may still be stopped one before the other. Up to this much of what they
/// have in common counts as closing.
pub const STOPPING_SHORT: f64 = 0.5;
/// Contact points this much further off are kept too, since one push can swing them in.
pub const SPARE_POINTS: f64 = 0.25;
/// A contact's geometry is reused until its bodies have moved this far (Box2D's contact recycling).
pub const RECYCLE: f64 = 0.02;
/// Up to this far within a pile that flows, where the gap that it misses, about 0.01, cannot be seen.
pub const RECYCLE_IN_FLOW: f64 = 0.1;
/// The solver takes an inelastic pair that closes less than this in a step. Faster ones go to the queue,
/// which gives them exact times and lands a box flat.
pub const GENTLE: f64 = 0.05;
/// The same for a pair that is resting already, or calmed: its contact points hold for about L.
pub const SLOW: f64 = 1.0;
/// The same within a pile, where exact times cannot be seen and impacts would cascade: L a substep.
pub const SLOW_IN_PILE: f64 = 4.0;
/// The same for a limb, which is thin for its length, and whose every impact involves its whole ragdoll.
pub const SLOW_LIMB: f64 = 16.0;
/// Sliding past by more than this in a step, a pair may be a near miss, and is checked by a sweep.
pub const PASSING: f64 = 0.25;
/// A sweep confirms a contact only if the normals agree to this cosine: within 1.5°.
pub const SAME_NORMAL: f64 = 0.9997;
/// How much further a solver's pair may sink, once a body is hit, before the queue steps in.
pub const GUARD: f64 = 0.05;
/// The same against level geometry, where sinking shows most and pairs are few.
pub const LEVEL_GUARD: f64 = 0.01;
/// How deep a limb may end a step in level geometry, and in another body. Its core stays outside both.
pub const LIMB_GUARDS: [f64; 2] = [0.5, 1.0];
/// Past this depth in level geometry the guard tightens to [`REST`], so nothing ratchets through.
pub const GUARD_DEPTH: f64 = 0.1;
/// A moving kinematic body is crushing one that it has pressed this far into.
pub const CRUSH: f32 = 0.2;
/// A one-way collider is solid where the normal is within this cosine of its direction, so that its
/// sides are not.
pub const ONE_WAY_COSINE: f64 = 0.1;
/// Where a sweep cannot prove a longer stride safe it moves this far and looks again.
pub const SWEEP_STRIDE: f64 = 0.1;
/// A sweep gives the queue a turn after this many strides, so that budgets apply to it.
pub const SWEEP_ROUNDS: usize = 256;

/// Broad-phase boxes are wider than their colliders by this fraction of the half-thickness.
pub const BOX_MARGIN: f64 = 0.2;
/// They also reach this many further steps ahead, so that most steps leave them alone.
pub const BOX_LOOKAHEAD: f64 = 2.0;

/// Substeps in a step. Four is where more stops being worth its cost for ordinary stacks.
pub const SUBSTEPS: usize = 4;
/// A strained island doubles its substeps at most this often: 32 hold a mass ratio of 150.
pub const MOST_DOUBLINGS: u8 = 3;
/// A bat that turns further than this in a step, in radians, turns its ball's contact with it, and
/// gets enough substeps to turn no further in each.
pub const BAT_TURN: f64 = 0.04;
/// Contact stiffness, in cycles per substep. Stiffer is unstable with one iteration a substep.
pub const CONTACT_FREQUENCY: f64 = 0.125;
/// Contacts with bodies that cannot give way stand twice the frequency.
pub const FIXED_STIFFENING: f64 = 2.0;
/// Heavily overdamped, so that overlap is removed without a bounce.
pub const CONTACT_DAMPING: f64 = 10.0;
/// Overlap beyond a contact's sag pushes no harder than this much does: about L a second, so that
/// bodies spawned inside each other part gently.
pub const PUSH_DEPTH: f32 = 0.1;
/// A contact whose bodies can move along its normal less than this fraction as easily as across it
/// is against their locks. Pushing would only throw them sideways.
pub const LOCKED: f32 = 1e-6;
/// Joint stiffness, in cycles per substep. Past about 0.21 the correction of position outruns the
/// damping, and the slow waves of a bridge or a chain grow.
pub const JOINT_FREQUENCY: f64 = 0.17;
/// Overdamped, but less than contacts, so that a chain that was jerked closes up quickly.
pub const JOINT_DAMPING: f64 = 3.0;
/// A joint that is its bodies' only one is settled by one solve, so it stands this many times the frequency.
pub const LONE_JOINT: f64 = 8.0;
/// A joint further out of true than this, in radians or in its bodies' reach, pulls no harder: one
/// torn apart by a teleport closes without exploding.
pub const MOST_JOINT_ERROR: f32 = 0.75;
/// That reach is taken to be longer by this share of the gap, so that a small body soon comes back.
pub const CLOSING: f64 = 0.1;
/// A joint this far out of true is torn.
pub const TORN: f32 = 0.3;
/// A torn joint's bodies are left with at most this turn in a step, in radians. Whirling faster than
/// the solver can follow, they would never come together.
pub const TORN_TURN: f64 = 0.05;
/// And they gain at most this many times their reach in each step's travel.
pub const TORN_GAIN: f64 = 0.5;
/// What hangs from a new joint has an unknown load, so a small island starts with the most substeps.
/// Getting them only after it had sagged would jerk it up, with many times its weight.
pub const NEW_JOINT_STRAIN: f32 = 17.0 * SAG;
/// A joint's gap is judged as a contact's sag is, with this fraction of its bodies' reach for L.
pub const JOINT_GAP: f32 = 0.125;
/// A small island doubles its substeps when a contact sags by more than this.
pub const SAG: f32 = 0.05;
/// A large one only when a body is close to being crushed, since doubling it is dear.
pub const SAG_IN_CROWD: f32 = 0.6;
/// A jointed island that hangs from nothing, as a ragdoll, bears little but knocks. Its contacts may
/// sag by this, and its joints, or any lone one, by this over many steps.
pub const LOOSE_SAG: f32 = 0.25;
pub const LOOSE_JOINT_SAG: f32 = 0.2;
/// Islands with more bodies than this are large.
pub const CROWD: u32 = 64;
/// The same for joints, since a long chain is a common thing to hang a weight on.
pub const JOINTED_CROWD: u32 = 256;
/// Gaps add up along a chain, so the joints of more bodies than this share one allowance.
pub const SHORT_CHAIN: u32 = 24;
/// A large island doubles its substeps only when a joint has opened by half its bodies' reach.
pub const JOINT_SAG_IN_CROWD: f32 = 4.0;
/// An island with more bodies than this doubles its substeps only once, which bounds a step's time.
pub const THRONG: u32 = 1024;
/// Doubled substeps are reconsidered once in this many steps.
pub const STRAIN_REVIEW_STEPS: u64 = 16;

/// An impact spreads through resting contacts to this many bodies. The guard catches the rest.
pub const SUPPORT_BODIES: usize = 8;
/// And through joints to this many: a whole ragdoll.
pub const JOINTED_BODIES: usize = 24;
/// When an impact's solve ends.
pub struct Effort {
    /// No velocity changes by more than this fraction of the closing speed.
    pub precision: f64,
    /// Or it has made this many row updates, and at least this many sweeps.
    pub work: usize,
    pub sweeps: usize,
}
/// For a bounce: below `f32` resolution, and enough work for a mass ratio of 100 on a support.
pub const EXACT_IMPACT: Effort = Effort { precision: 1e-9, work: 4_000, sweeps: 30 };
/// For an inelastic hit or one through joints, which the soft solver takes over in the next step.
pub const PLAIN_IMPACT: Effort = Effort { precision: 1e-6, ..EXACT_IMPACT };
/// For an inelastic hit at many points, as of one crate on another. Their friction takes long to agree.
pub const FLAT_IMPACT: Effort = Effort { work: 400, ..PLAIN_IMPACT };
/// For an inelastic hit on a pile, or any hit through many joints. No affordable work makes it exact.
pub const ROUGH_IMPACT: Effort = Effort { precision: 1e-3, work: 400, sweeps: 8 };
/// More bodies than this are a pile, and more joints or points than this are many.
pub const FEW_BODIES: usize = 4;
pub const FEW_JOINTS: usize = 6;
pub const FEW_POINTS: usize = 4;
/// A body that has lost this much restitution in one step is collapsing into a pile.
pub const CALMING_LOSS: f32 = 1.0;
/// A pair turns inelastic after this many impacts in a step. Honest scenes need over 200.
pub const PAIR_IMPACTS: u16 = 1_000;
/// A body stops until the next step after this many turns in the queue.
pub const BODY_IMPACTS: u32 = 5_000;
/// All bodies do so once the queue has had this many turns for each awake one, beyond
/// [`BODY_IMPACTS`] for a few: a step's time stays in proportion to the world's size.
pub const IMPACTS_PER_BODY: usize = 50;

/// A body is still while no point of it strays further than this fraction of its half-thickness.
pub const STILL: f64 = 0.01;
/// Seconds for which a whole island must be still before it sleeps.
pub const SLEEP_DELAY: f32 = 0.5;
/// Seconds between searches for such islands, while others are moving.
pub const SLEEP_REVIEW: f32 = 0.1;

/// The largest magnitude accepted as input. Its cube, a volume, still fits an `f32`.
pub const LARGEST: f32 = 1e12;
/// The smallest size or time step accepted.
pub const SMALLEST: f32 = 1e-9;
/// The longest step, in seconds. Anything longer is a mistake of units.
pub const LONGEST_STEP: f32 = 10.0;
/// A body whose position or speed passes this is set aside, before `f32` overflows on it.
pub const RUNAWAY: f64 = 1e15;
