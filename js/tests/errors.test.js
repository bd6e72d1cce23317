import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { DT, inBoth, run, v } from "./kit.js";

const NONSENSE = [
  undefined,
  null,
  NaN,
  Infinity,
  -1,
  0,
  1e39,
  0.5,
  "1",
  true,
  1n,
  [],
  [NaN],
  [[1]],
  {},
  v(NaN, 0),
  v(1e30, 1e30, 1e30),
  v(1, 1),
  () => 1,
  Symbol("?"),
];

inBoth((kit) => {
  const { Body, Character, Clock, Collider, Joint, Net, Snapshot, Vehicle, World, ball, onGround } = kit;

  test("bad input is named, and changes nothing", () => {
    const { world, ground } = onGround();
    const [body, gone] = [world.spawn(ball(0, 2)), world.spawn(ball(5, 2))];
    const [collider] = world.body(body).colliders();
    const [stale, freed] = [world.body(gone), world.snapshot()];
    world.remove(gone);
    freed.free();
    const twin = world.clone();
    const cases = [
      [() => new World(), /gravity must be an object like \{x, y.*not undefined/],
      [() => new World({ x: 0, y: NaN, z: 0 }), /gravity\.y must be a finite number, not NaN/],
      [() => Body.dynamic().at([1, 2, 3]), /position must be an object like .* not an array/],
      [() => Body.preset("cricket"), /preset must be one of "arcade".*not "cricket"/],
      [() => Body.dynamic().with(Body.fixed()), /colliders\[0\] must be a Collider/],
      [() => Body.dynamic().userData(-1), /userData must be a whole number/],
      [() => Collider.ball("1"), /radius must be a number, not "1"/],
      [() => Collider.cuboid(1), /height must be a finite number, not undefined/],
      [() => Collider.hull([1, 2, 3, 4, 5]), /points\.length must be a multiple of/],
      [() => Collider.hull(new Array(2 ** 30)), /points must have at most/],
      [() => world.spawn(Collider.ball(1)), /body must be a Body/],
      [() => world.spawn(ball(0, 9).with(Collider.ball(-1))), /collider 1: radius/],
      [() => world.spawn(Body.dynamic().with(Collider.halfSpace())), /collider 0: shape/],
      [() => world.spawnNet(Net.rope(v(0, 0), v(1, 0), 1e-9)), /mesh/],
      [() => world.join(Joint.hinge(ground, body, v(0, 0)).limits(1, 0)), /limits/],
      [() => world.step(), /dt must be a number, not undefined/],
      [() => world.step(0), /dt must be/],
      [() => world.step(DT, {}), /hook must be a function/],
      [() => world.poses(NaN), /fraction must be a number/],
      [() => world.setAirDensity(-1), /^Error: airDensity/],
      [() => world.body(0), /body must be the handle of a body, not 0/],
      [() => world.remove(collider), /handle of a body, not of a collider/],
      [() => world.remove(gone), /body is not in this world: it has been removed/],
      [() => stale.position, /it has been removed/],
      [() => stale.applyImpulse(v(1, 0)), /it has been removed/],
      [() => world.castRay(v(0, 0), v(1, 0), { sensor: true }), /filter has no "sensor"/],
      [() => world.overlaps(Collider.ball(1), { position: v(0, 0) }), /probe\.kind must be one of/],
      [() => world.predict(body, Infinity), /seconds/],
      [() => world.restore(freed), /this snapshot has been freed/],
      [() => world.restore(new Uint8Array(4)), /snapshot must be a Snapshot/],
      [() => Snapshot.fromBytes(world.snapshot().toBytes().subarray(0, 99)), /the snapshot/],
      [() => new Character().drive(world, body, v(1, 0), DT), /kinematic/],
      [() => new Vehicle([{ mount: v(0, 0), radius: -1 }]).drive(world, body, {}, DT), /radius/],
      [() => new Clock(0), /hz must be from/],
    ];
    for (const [call, message] of cases)
      assert.throws(call, (error) => error instanceof Error && message.test(String(error)), String(call));
    for (const each of [world, twin]) run(each, 60);
    assert.equal(world.stateHash(), twin.stateHash());
    world.free();
    world.free();
    for (const call of [() => world.step(DT), () => stale.mass]) assert.throws(call, /this world has been freed/);
  });

  test("no argument to any method traps the module, or meets anything but a check", () => {
    const { world, ground } = onGround();
    const body = world.spawn(ball(0, 2));
    const [[collider], joint] = [world.body(body).colliders(), world.join(Joint.hinge(ground, body, v(0, 2)))];
    const saved = world.snapshot();
    const subjects = [
      world,
      world.body(body),
      world.collider(collider),
      world.joint(joint),
      new Character(),
      ball(0, 5),
      Collider.ball(1),
      Joint.hinge(ground, body, v(0, 0)),
      Net.rope(v(0, 5), v(1, 5), 0.5),
    ];
    const methods = subjects.flatMap((subject) =>
      [
        [subject, Object.getPrototypeOf(subject)],
        [subject.constructor, subject.constructor],
      ].flatMap(([owner, holder]) =>
        Object.entries(Object.getOwnPropertyDescriptors(holder))
          .filter(([name, { value }]) => typeof value === "function" && !["constructor", "free"].includes(name))
          .map(([name]) => [owner, name]),
      ),
    );
    assert.ok(methods.length > 150);
    const use = new Map([
      [Body, "spawn"],
      [Joint, "join"],
      [Net, "spawnNet"],
    ]);
    const firsts = [
      [],
      [body],
      [collider],
      [ground, body],
      [ground, body, v(0, 0)],
      [v(1, 1)],
      [v(1, 1), v(0, 1)],
      [1],
      ["turnZ"],
    ];
    for (const [owner, name] of methods) {
      for (const given of firsts.flatMap((first) => NONSENSE.map((value) => [...first, value, value, value]))) {
        try {
          const result = owner[name](...given);
          if (result instanceof Collider) world.attach(body, result);
          else if (use.has(result?.constructor)) world[use.get(result.constructor)](result);
          else result?.free?.();
          world.step(DT);
          assert.ok(world.poses().every(Number.isFinite));
        } catch (error) {
          // The engine refuses with a plain Error. A TypeError may be a check of ours, or a slip.
          const isRefusal = error.constructor === Error && !/do not agree|rust/i.test(error.message);
          const isCheck = isRefusal || / must | has no /.test(error.message);
          assert.ok(isCheck, `${name}: ${error.stack}`);
        }
        world.restore(saved);
      }
    }
  });
});

test("a world before init says what to do", () => {
  const script = 'import { World } from "carom-3d"; new World({ x: 0, y: 0, z: 0 });';
  const options = { cwd: import.meta.dirname, stdio: "pipe" };
  assert.throws(() => execFileSync(process.execPath, ["--input-type=module", "-e", script], options), /await init\(\)/);
});
