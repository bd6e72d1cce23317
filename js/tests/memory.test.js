import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { getHeapSpaceStatistics } from "node:v8";
import { DT, inBoth, v } from "./kit.js";

const youngBytes = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;

inBoth(({ Body, Character, Clock, Collider, Vehicle, ball, space, onGround, memoryBytes }) => {
  test("nothing leaks if free is not called", async () => {
    function litter() {
      const { world } = onGround();
      const bodies = Array.from({ length: 300 }, (_, index) => world.spawn(ball(2 * index, 1)));
      world.step(DT);
      const wheels = Array(1000).fill({ mount: v(0, 0), radius: 1 });
      const future = world.predict(bodies[0], DT, { wholeWorld: true });
      return [world.poses(), world.snapshot(), world.clone(), future, new Character(), new Vehicle(wheels)];
    }
    const sizes = [];
    for (let round = 0; round < 60; round++) {
      litter();
      globalThis.gc();
      // Finalizers run between turns, one registry at a time.
      for (let turn = 0; turn < 10; turn++) await nextTurn();
      sizes.push(memoryBytes());
    }
    // Kept, one round's litter takes about a megabyte.
    assert.ok(sizes[59] - sizes[9] < 2e6, String(sizes));
  });

  test("refused calls leak nothing", () => {
    const world = space();
    const flawed = Body.dynamic().with(Collider.hull(new Float32Array(600)));
    const refuse = (times) => {
      for (let left = times; left > 0; left--) assert.throws(() => world.spawn(flawed), /points/);
      return memoryBytes();
    };
    assert.equal(refuse(10), refuse(10_000));
  });

  test("poses outlive a growth of the memory, and the world", () => {
    const world = space();
    world.spawn(ball(3, 4));
    const [poses, before, hoard] = [world.poses(), memoryBytes(), []];
    while (memoryBytes() === before) hoard.push(world.clone());
    assert.equal(world.poses(), poses);
    world.free();
    assert.deepEqual([...poses.subarray(0, 2)], [3, 4]);
  });

  test("a frame allocates no object, whatever the number of bodies", () => {
    const [world, clock, count] = [space(), new Clock(60), 200];
    for (let index = 0; index < 100; index++) world.spawn(ball(2 * index, 0).velocity(v(0, 1)));
    const fraction = clock.fraction + 0.5;
    const frames = () => {
      for (let frame = 0; frame < count; frame++) {
        world.step(clock.dt);
        world.poses(fraction);
      }
    };
    const allocated = (work) => {
      globalThis.gc();
      const before = youngBytes();
      work();
      return youngBytes() - before;
    };
    // Until it has compiled the loop, V8 boxes `clock.dt`, in 16 bytes. Any array or view takes over 32.
    const perFrame = [0, 1, 2].map(() => (allocated(frames) - allocated(() => 0)) / count);
    assert.ok(Math.min(...perFrame) < 32, String(perFrame));
  });
});
