import assert from "node:assert/strict";
import { test } from "node:test";
import { inBoth } from "./kit.js";
import { resume, serve, STEPS } from "./native.js";

const SCENES_2D = ["bridge.ron", "car.ron", "pachinko.ron", "ragdoll.ron", "wrecking_ball.ron"];
const SCENES_3D = ["bowl.ron", "dice.ron", "free_kick.ron", "gyroscope.ron", "stairs.ron"];

inBoth((carom) => {
  for (const name of carom.isFlat ? SCENES_2D : SCENES_3D) {
    test(`Rust's snapshot of ${name} resumes to the same hashes, and is written back the same`, () => {
      const { bytes, dt, hashes } = serve(name);
      assert.equal(new Set(hashes).size, STEPS + 1);
      assert.deepEqual(resume(carom, bytes, dt, STEPS), hashes);
      assert.deepEqual(carom.Snapshot.fromBytes(bytes).toBytes(), new Uint8Array(bytes));
    });
  }

  test("a snapshot of the other dimension is refused", () => {
    const { bytes } = serve(carom.isFlat ? "gyroscope.ron" : "two_balls.ron");
    assert.throws(() => carom.Snapshot.fromBytes(bytes), /[23]D/);
  });
});
