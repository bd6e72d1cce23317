// One timed run of a scene, as ../protocol/src/timing.rs makes of a native engine.

import { at } from "./convert.js";

/** @import { Engine, Job, State } from "./scene.js" */

const DT = 1 / 60;
/** A position and a quaternion. */
const MOST_NUMBERS_IN_POSE = 7;

/**
 * Milliseconds are means over the steps after the first. `frames` is empty unless `records`.
 * @param {Job} job @param {Engine} engine @param {boolean} records
 * @returns {{ stepping: number, reading: number, frames: State[][] }}
 */
export function play({ scene, frames: jointFrames }, engine, records) {
  const poses = new Float32Array(scene.bodies.length * MOST_NUMBERS_IN_POSE);
  const frames = [];
  let [bodies, joints, stepping, reading] = [0, 0, 0, 0];

  for (let step = 0; step < scene.steps; step++) {
    // Off the clock, since it would time each runner's way with descriptions more than its engine.
    while ((scene.bodies[bodies]?.arrival ?? Infinity) <= step) engine.addBody(at(scene.bodies, bodies++));
    for (; joints < scene.joints.length && Math.max(...at(scene.joints, joints).bodies) < bodies; joints++) {
      engine.addJoint(at(scene.joints, joints), at(jointFrames, joints));
    }
    for (const action of scene.script[step] ?? []) {
      if ("SetVelocity" in action) engine.setVelocity(...action.SetVelocity);
      else if ("Place" in action) engine.place(...action.Place);
      else engine.setMotor(...action.SetMotor);
    }

    const start = performance.now();
    engine.step(DT);
    const stepped = performance.now();
    engine.readPoses(poses);
    if (step > 0) {
      reading += performance.now() - stepped;
      stepping += stepped - start;
    }
    if (records && ((step + 1) % scene.sample_interval === 0 || step + 1 === scene.steps)) {
      frames.push(Array.from({ length: bodies }, (_, body) => engine.state(body)));
    }
  }
  engine.free();
  return { stepping: stepping / (scene.steps - 1), reading: reading / (scene.steps - 1), frames };
}
