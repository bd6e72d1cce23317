// What the tests in Node share. Vectors always have a z, which carom-2d does not read.

import assert from "node:assert/strict";
import { describe } from "node:test";
import * as flat from "carom-2d";
import * as solid from "carom-3d";

await Promise.all([flat.init(), solid.init()]);

export const DT = 1 / 60;
export const G = 9.81;
export const v = (x, y, z = 0) => ({ x, y, z });

export function near(actual, expected, tolerance = 1e-5) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export function run(world, steps, before) {
  for (let step = 0; step < steps; step++) {
    before?.();
    world.step(DT);
  }
}

/** Declares tests for each package, with helpers that hide their differences. */
export function inBoth(declare) {
  for (const [name, carom] of Object.entries({ "carom-2d": flat, "carom-3d": solid })) {
    const { Body, Collider, World } = carom;
    const isFlat = carom === flat;
    const helpers = {
      isFlat,
      /** As the package gives it back. */
      vector: (x, y) => (isFlat ? { x, y } : { x, y, z: 0 }),
      spin: (rate) => (isFlat ? rate : v(0, 0, rate)),
      rateOf: (spin) => (isFlat ? spin : spin.z),
      turn: (angle) => (isFlat ? angle : { x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) }),
      angleOf: (turn) => (isFlat ? turn : 2 * Math.atan2(turn.z, turn.w)),
      ball: (x, y) => Body.dynamic().at(v(x, y)).with(Collider.ball(0.5).mass(2)),
      space: () => new World(v(0, 0)),
      onGround(surface = Collider.halfSpace()) {
        const world = new World(v(0, -G));
        return { world, ground: world.spawn(Body.fixed().with(surface)) };
      },
    };
    describe(name, () => declare({ ...carom, ...helpers }));
  }
}
