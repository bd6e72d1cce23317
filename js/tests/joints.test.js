import assert from "node:assert/strict";
import { test } from "node:test";
import { DT, G, inBoth, near, run, v } from "./kit.js";

inBoth(({ Body, Character, Collider, Joint, Net, Vehicle, ball, space, onGround, vector, turn, rateOf, isFlat }) => {
  function rig(world = space()) {
    return { world, a: world.spawn(Body.fixed()), b: world.spawn(ball(0, 5)), at: v(0, 5) };
  }

  test("each maker gives its kind", () => {
    const { world, a, b, at } = rig();
    const [c, up] = [world.spawn(ball(3, 5)), v(0, 6)];
    const hinges = [world.join(Joint.hinge(a, b, at)), world.join(Joint.hinge(a, c, v(3, 5)))];
    const cases = {
      hinge: [a, b, at],
      ball: [a, b, at],
      weld: [a, b, at],
      drag: [b, at],
      gear: [...hinges, 2],
      slider: [a, b, at, v(1, 0)],
      wheel: [a, b, at, v(0, 1)],
      generic: [a, b, at, v(1, 0)],
      rod: [a, b, up, at],
      rope: [a, b, up, at, 2],
      spring: [a, b, up, at, 1, 5, 1],
      pulley: [b, c, [at, v(3, 5)], [up, v(3, 6)]],
    };
    for (const [kind, given] of Object.entries(cases))
      assert.equal(world.joint(world.join(Joint[kind](...given))).kind, kind);
    assert.deepEqual(world.joint(world.joints().at(-1)).fixedPoints, [vector(0, 6), vector(3, 6)]);
    world.unjoin(hinges[0]);
    assert.equal(world.has(hinges[0]), false);
  });

  test("a motor runs to its limit, and a spring to its target", () => {
    const { world, a, b, at } = rig();
    const joint = world.joint(world.join(Joint.hinge(a, b, at).limits(-1, 0.5).motor(2, 50).collide().userData(3)));
    run(world, 60);
    near(joint.angle, 0.5, 0.01);
    assert.deepEqual([joint.bodies, joint.userData, joint.frames[0].position], [[a, b], 3, vector(0, 5)]);
    joint.setLimits({ low: -0.25, high: 1 });
    joint.setMotor({ speed: -2, maxForce: 50 });
    run(world, 60);
    near(joint.travel("turnZ"), -0.25, 0.01);
    joint.setMotor(null);
    joint.setSpring({ stiffness: 50, damping: 6 });
    joint.setPose(turn(0.75));
    run(world, 120);
    near(joint.angle, 0.75, 0.01);
  });

  test("a generic joint's freedoms are driven one by one", () => {
    const { world, a, b, at } = rig();
    const drive = {
      limits: { low: -2, high: 3 },
      motor: undefined,
      spring: { stiffness: 200, damping: 40 },
      target: 1,
    };
    const framed = Joint.generic(a, b, at, v(1, 0)).frames({ position: at }, { position: v(0, 0) });
    const joint = world.joint(world.join(framed.drive("y", drive)));
    joint.setDrive("x", { motor: { speed: 0.5, maxForce: 1000 } });
    assert.deepEqual([joint.drive("y"), joint.drive("turnZ")], [drive, undefined]);
    run(world, 120);
    near(joint.travel("x"), 1, 0.01);
    near(joint.travel("y"), 1, 0.01);

    const other = rig();
    const slider = other.world.joint(
      other.world.join(Joint.slider(other.a, other.b, at, v(1, 0)).sprung(200, 40).target(2)),
    );
    run(other.world, 120);
    near(slider.distance, 2, 0.01);
  });

  test("a rope bears its load, winds, lets go and breaks", () => {
    const { world, a, b, at } = rig(onGround().world);
    const rope = world.joint(world.join(Joint.rope(a, b, v(0, 6), at, 1).breaksAt(1000, Infinity).userData(4)));
    run(world, 20);
    near(rope.force.y, 2 * G, 0.01);
    near(rateOf(rope.torque), 0);
    rope.setLength(2);
    run(world, 120);
    near(rope.anchors[1].y, 4, 0.01);
    rope.setEnabled(false);
    assert.equal(rope.isEnabled, false);
    rope.setEnabled(true);
    world.body(b).applyImpulse(v(0, -100));
    world.step(DT);
    assert.deepEqual(world.jointEvents(), [{ cause: "broke", joint: rope.id, a, b, userData: 4 }]);
  });

  test("a drag follows its target", () => {
    const { world, b, at } = rig();
    world.joint(world.join(Joint.drag(b, at))).setTarget(v(2, 3));
    run(world, 60);
    near(world.body(b).position.x, 2, 0.01);
  });

  test("a net catches a ball", () => {
    const { world } = onGround();
    const net = isFlat
      ? Net.rope(v(-2, 4), v(2, 4), 0.5).tied("ends")
      : Net.sheet(v(-2, 4, -2), v(4, 0), v(0, 0, 4), 0.5);
    const { knots, cords } = world.spawnNet(
      net.mass(9).damping(2).friction(0.4).layers({ memberOf: 1, collidesWith: ~0 }),
    );
    assert.equal(knots.length, isFlat ? 9 : 81);
    assert.equal(world.joint(cords[0]).kind, "rope");
    const caught = world.body(world.spawn(ball(0.25, 5)));
    run(world, 120);
    assert.ok(caught.position.y > 3);

    const holder = world.spawn(Body.kinematic());
    const hoop = world.spawnNet(Net.hoop(v(20, 5), v(0, -1), 0.5, 0.3, 0.25).holder(holder));
    assert.equal(world.joint(hoop.cords.at(-1)).bodies[0], holder);
    const goal = world.spawnNet(Net.goal(v(30, 0), v(0, 0, 2), v(0, 1), v(1, 0), 0.5));
    assert.deepEqual(new Set(goal.knots.map((knot) => world.body(knot).position.x)), new Set([30, 30.5, 31]));
  });

  test("a character climbs a step, stops at a wall, and resumes from bytes", () => {
    const { world } = onGround();
    const kerb = world.spawn(
      Body.fixed()
        .at(v(7, 0))
        .with(Collider.cuboid(10, 0.5, 10)),
    );
    const wall = world.spawn(
      Body.fixed()
        .at(v(5.5, 0))
        .with(Collider.cuboid(1, 9, 9)),
    );
    const body = world.spawn(Body.kinematic().at(v(0, 1)).with(Collider.capsule(0.3, 1.2)));
    let hero = new Character({
      up: v(0, 1),
      stepHeight: 0.3,
      maxSlope: 0.8,
      snapDistance: 0.3,
      mass: 70,
      pushForce: 300,
    });
    run(world, 120, () => {
      hero = Character.fromBytes(hero.toBytes());
      hero.drive(world, body, v(4, hero.velocity.y - G * DT), DT);
    });
    near(world.body(body).position.x, 4.7, 0.02);
    assert.deepEqual([hero.ground.body, hero.isSqueezed], [kerb, false]);
    assert.ok(hero.touched().some((touch) => touch.body === wall && touch.normal.x < -0.99));
  });

  test("a vehicle accelerates by its torque, brakes, and resumes from bytes", () => {
    const { world, ground } = onGround(Collider.halfSpace().friction(1));
    const body = world.spawn(
      Body.dynamic()
        .at(v(0, 0.5))
        .with(Collider.cuboid(4, 0.4, 2).mass(600)),
    );
    const wheel = {
      radius: 0.3,
      travel: 0.3,
      inertia: 0.01,
      driven: true,
      suspension: { frequency: 2, dampingRatio: 0.7 },
    };
    const wheels = [-1.3, 1.3].flatMap((x) =>
      (isFlat ? [0] : [-1, 1]).map((z) => ({ ...wheel, mount: v(x, 0, z), steered: x > 0 })),
    );
    let car = new Vehicle(wheels, { engine: 360, maxSteer: 0.5 });
    run(world, 60, () => car.drive(world, body, {}, DT));
    run(world, 120, () => {
      car = Vehicle.fromBytes(car.toBytes());
      car.drive(world, body, { throttle: 1 }, DT);
    });
    near(world.body(body).velocity.x, (2 * 360) / 0.3 / 600, 0.05);
    const [{ spin, radius, footprint }] = car.wheels();
    near(spin * radius, 4, 0.2);
    assert.equal(footprint.body, ground);
    run(world, 120, () => car.drive(world, body, { brake: 1, steering: 1 }, DT));
    near(world.body(body).velocity.x, 0, 0.01);
    assert.equal(car.wheels().at(-1).steer > 0.3, !isFlat);
  });
});
