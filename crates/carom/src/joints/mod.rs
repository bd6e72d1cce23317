//! The mechanics of joints, for the soft solver's lanes. The direct solver uses the same Jacobians.
//!
//! A joint is a few rows. Those that lock a motion are solved together, exactly; limits, motors and
//! springs follow one by one, each in the motion that is left free. A joint with no free slide has a shared
//! point, which is solved in closed form, and all their rows are turns about it. Each body carries a
//! frame, whose x axis is the direction of sliding and whose z axis is that of turning.

mod constraint;
mod frames;
mod layout;
mod pivot;
mod rows;
mod transmission;

pub(crate) use constraint::{JointConstraint, Wrench};
pub(crate) use frames::{JacobianRow, JointFrames};
pub use layout::JointKind;
pub(crate) use layout::{Layout, MOST_ROWS, Role, twist};
pub(crate) use rows::{MOST_ERROR, Row, SolveTiming};
pub(crate) use transmission::GearForm;
