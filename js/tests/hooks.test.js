import assert from "node:assert/strict";
import { test } from "node:test";
import { DT, inBoth, near, run, v } from "./kit.js";

inBoth(({ Body, Collider, Snapshot, ball, space, onGround, vector, handleFromBits, handleToBits }) => {
  /** The ball meets the wall a quarter of a second into a step of one. */
  function court() {
    const world = space();
    const wall = world.spawn(
      Body.fixed()
        .at(v(2, 0))
        .userData(1)
        .with(Collider.cuboid(1, 9, 9).restitution(1).userData(2)),
    );
    return { world, wall, shot: world.body(world.spawn(ball(0, 0).velocity(v(4, 0)))) };
  }

  test("a hook is told of a meeting", () => {
    const { world, wall, shot } = court();
    const seen = [];
    world.step(1, (meeting) => seen.push(meeting));
    const [{ bodies, userData, colliderUserData, velocities, isImpact, speed, time, point, normal, positions }] = seen;
    assert.deepEqual([seen.length, bodies, userData, colliderUserData], [1, [wall, shot.id], [1, 0], [2, 0]]);
    assert.deepEqual([velocities[1], isImpact, speed], [vector(4, 0), true, 4]);
    for (const [actual, expected] of [
      [time, 0.25],
      [point.x, 1.5],
      [normal.x, -1],
      [positions[1].x, 1],
    ])
      near(actual, expected, 2e-3);
    assert.throws(() => seen[0].cancel(), /after its hook has returned/);
  });

  test("a hook changes a meeting", () => {
    function after(change) {
      const { world, wall, shot } = court();
      world.step(1, (meeting) => change(meeting, wall, shot.id));
      return [shot.velocity.x, world.has(wall)];
    }
    assert.deepEqual(
      after((meeting) => meeting.cancel()),
      [4, true],
    );
    assert.deepEqual(
      after((meeting) => meeting.setRestitution(0.5)),
      [-2, true],
    );
    assert.deepEqual(
      after((meeting) => meeting.setFriction(0)),
      [-4, true],
    );
    assert.deepEqual(
      after((meeting, _, shot) => meeting.setVelocityAfter(shot, v(-9, 0))),
      [-9, true],
    );
    assert.deepEqual(
      after((meeting, wall) => meeting.removeAfter(wall)),
      [-4, false],
    );
  });

  const MISDEEDS = {
    "throws after an edit": [
      ({ meeting }) => {
        meeting.cancel();
        throw new SyntaxError("mine");
      },
      SyntaxError,
    ],
    "overflows the stack": [
      function deeper() {
        return deeper() + 1;
      },
      RangeError,
    ],
    "reads the world": [({ shot }) => shot.position, /cannot be read from inside the hook/],
    "reads poses": [({ world }) => world.poses(), /cannot be read from inside the hook/],
    "takes a snapshot": [({ world }) => world.snapshot(), /cannot be read from inside the hook/],
    "restores a snapshot": [({ world, saved }) => world.restore(saved), /cannot be changed from inside/],
    spawns: [({ world }) => world.spawn(ball(0, 0)), /cannot be changed from inside/],
    steps: [({ world }) => world.step(DT), /cannot be changed from inside/],
    "frees the world": [({ world }) => world.free(), /cannot be freed from inside/],
    "asks for what the engine refuses": [({ meeting }) => meeting.setFriction(-1), /in the hook: friction/],
  };
  for (const [name, [misdeed, expected]] of Object.entries(MISDEEDS)) {
    test(`when a hook ${name}, the step ends as without it, and then throws`, () => {
      const [{ world, shot }, twin] = [court(), court().world];
      const saved = world.snapshot();
      assert.throws(() => world.step(1, (meeting) => misdeed({ meeting, world, shot, saved })), expected);
      twin.step(1);
      for (const each of [world, twin]) run(each, 3);
      assert.equal(world.stateHash(), twin.stateHash());
      world.free();
    });
  }

  test("a hook may use another world", () => {
    const [{ world }, other] = [court(), court()];
    world.step(1, (meeting) => {
      meeting.setRestitution(0.5);
      other.world.step(1, (inner) => inner.cancel());
    });
    assert.deepEqual([world.body(other.shot.id).velocity.x, other.shot.velocity.x], [-2, 4]);
  });

  test("a filter that throws, edits or never ends leaves the world usable", () => {
    const { world, wall, shot } = court();
    const cast = (only) => world.castRay(v(9, 0), v(-20, 0), { only });
    const endless = () => cast(endless);
    assert.throws(() => cast(() => JSON.parse("{")), SyntaxError);
    assert.throws(() => cast(() => world.remove(wall)), /cannot be changed from inside/);
    assert.throws(endless, /nested at most/);
    world.step(1);
    assert.deepEqual([cast(() => true).body, shot.velocity.x], [wall, -4]);
  });

  test("a prediction is the future, and changes nothing", () => {
    const { world, wall, shot } = court();
    const before = world.stateHash();
    const bounce = world.predict(shot.id, 9, { position: v(-1, 0), velocity: v(8, 0), bounces: 1, dt: 0.1 });
    assert.deepEqual(
      [bounce.points[0], bounce.end.velocity.x, bounce.impacts[0].a, bounce.world],
      [vector(-1, 0), -8, wall, undefined],
    );
    near(bounce.end.time, 0.25, 1e-3);
    near(world.predict(shot.id, 1, {}, (meeting) => meeting.cancel()).end.position.x, 4);
    const whole = world.predict(shot.id, 1, { wholeWorld: true });
    assert.equal(whole.contactEvents[0].kind, "begin");
    assert.equal(world.stateHash(), before);
    run(world, 60);
    assert.deepEqual([whole.world.stateHash(), whole.end.position], [world.stateHash(), shot.position]);
  });

  test("snapshots and clones repeat a run, and seeds change it", () => {
    const { world } = onGround(Collider.halfSpace().restitution(0.8).scatter(0.3));
    const bodies = [1, 3, 5].map((height) => world.spawn(ball(0, height)));
    run(world, 10);
    const [saved, copy, reseeded] = [world.snapshot(), world.clone(), world.clone()];
    const loaded = Snapshot.fromBytes(saved.toBytes());
    assert.deepEqual([loaded.steps, loaded.time, loaded.stateHash()], [10, world.time, world.stateHash()]);
    world.remove(bodies[0]);
    run(world, 5);
    world.restore(loaded);
    reseeded.setSeed(2n ** 63n);
    for (const each of [world, copy, reseeded]) run(each, 100);
    assert.equal(world.stateHash(), copy.stateHash());
    assert.notDeepEqual(world.poses(), reseeded.poses());
    world.saveInto(saved);
    assert.equal(saved.steps, 110);
  });

  test("handles have Rust's bits, and are never used again", () => {
    const world = space();
    const first = world.spawn(Body.fixed());
    world.remove(first);
    const second = world.spawn(Body.fixed());
    assert.deepEqual([world.has(first), world.has(second), handleToBits(second) % 2n ** 32n], [false, true, 0n]);
    assert.equal(handleFromBits("body", handleToBits(second)), second);
    assert.equal(
      handleToBits(handleFromBits("joint", (99_999_999n << 32n) | 8_000_000n)),
      (99_999_999n << 32n) | 8_000_000n,
    );
  });
});
