//! Calls from the engine back into JavaScript.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::Vector;
use crate::engine::*;
use crate::error::{Refusal, Result};
use crate::wire::{Reader, Reply};

#[wasm_bindgen]
extern "C" {
    /// A user's function, wrapped so that it never throws: an exception would skip Rust's destructors.
    #[wasm_bindgen(typescript_type = "{ answer(question: Float64Array): Float64Array }")]
    pub type Callback;

    #[wasm_bindgen(method)]
    fn answer(this: &Callback, question: &[f64]) -> Vec<f64>;
}

impl Callback {
    pub fn accepts(&self, body: BodyId, collider: ColliderId) -> bool {
        self.answer(&Reply::from((body, collider)).0) == [1.0]
    }
}

write_as! {
    Meeting => |it| [
        it.bodies(), it.colliders(), it.facet(), it.user_data(), it.collider_user_data(), it.positions(),
        it.velocities(), it.is_impact(), it.time(), it.point(), it.normal(), it.speed(), it.friction(), it.restitution(),
    ];
}

calls! {
    MeetingEdit(meeting: &mut Meeting) -> () {
        Cancel => meeting.cancel(),
        SetFriction(friction: f32) => meeting.set_friction(friction)?,
        SetRestitution(restitution: f32) => meeting.set_restitution(restitution)?,
        SetVelocityAfter(body: BodyId, velocity: Vector) => meeting.set_velocity_after(body, velocity)?,
        RemoveAfter(body: BodyId) => meeting.remove_after(body)?,
    }
}

/// Runs `work` with a hook that asks `callback`. A step cannot stop halfway, so the first edit that the
/// engine refuses is reported once the work is done.
pub fn with_hook<T>(
    callback: &Callback,
    work: impl FnOnce(&mut dyn FnMut(&mut Meeting)) -> carom::Result<T>,
) -> Result<T> {
    let mut refusal = None;
    let result = work(&mut |meeting| {
        let edits = callback.answer(&Reply::from(&*meeting).0);
        let outcome = Reader::new(&edits).options(meeting, |meeting, input| {
            MeetingEdit::run(meeting, input)?;
            Ok(meeting)
        });
        refusal = refusal.take().or(outcome.err());
    })?;
    refusal.map_or(Ok(result), |Refusal(reason)| Err(Refusal(format!("in the hook: {reason}"))))
}
