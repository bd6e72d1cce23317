import assert from "node:assert/strict";
import { test } from "node:test";
import { Quaternion, Vector3 } from "three";
import { DT, G, inBoth, near, run, v } from "./kit.js";

inBoth((kit) => {
  const { Body, Collider, ball, space, onGround, vector, spin, rateOf, turn, angleOf, isFlat } = kit;

  test("a ball lands at the true time and speed", () => {
    const { world, ground } = onGround();
    const id = world.spawn(Body.dynamic().at(v(0, 2.5)).with(Collider.ball(0.5).mass(2).restitution(0.5)));
    world.step(0.7);
    const [impact] = world.impacts();
    assert.deepEqual([impact.a, impact.b, impact.facet], [ground, id, undefined]);
    assert.deepEqual(
      [impact.colliderA, impact.colliderB],
      [ground, id].map((body) => world.body(body).colliders()[0]),
    );
    near(impact.time, Math.sqrt(4 / G), 1e-3);
    near(impact.speed, Math.sqrt(4 * G), 1e-2);
    near(impact.impulse, 2 * 1.5 * impact.speed, 1e-3);
    near(impact.normal.y, 1);
    assert.deepEqual(
      world.contactEvents().map(({ kind, time }) => [kind, time]),
      [
        ["begin", impact.time],
        ["end", impact.time],
      ],
    );
    assert.deepEqual([world.steps, world.time, world.stats().impacts], [1, Math.fround(0.7), 1]);
  });

  test("a body reads back as it was described", () => {
    const world = space();
    const inertia = isFlat ? 2 : [2, 0, 0, 0, 2, 0, 0, 0, 2];
    const massProperties = { mass: 4, centre: vector(0, 0), inertia };
    const description = Body.dynamic().at(v(1, 2)).rotated(turn(0.5)).velocity(v(3, 0)).angularVelocity(spin(2));
    const limited = description.maxSpeed(50).maxAngularSpeed(60).canSleep(false);
    const body = world.body(world.spawn(limited.massProperties(massProperties).userData(2 ** 53 - 1)));
    assert.deepEqual(
      [body.kind, body.position, body.centreOfMass, body.velocity],
      ["dynamic", vector(1, 2), vector(1, 2), vector(3, 0)],
    );
    assert.deepEqual([body.mass, body.massProperties, body.userData], [4, massProperties, 2 ** 53 - 1]);
    assert.deepEqual([body.maxSpeed, body.maxAngularSpeed, body.canSleep], [50, 60, false]);
    near(angleOf(body.rotation), 0.5);
    near(body.velocityAt(v(2, 2)).y, 2);
    near(body.kineticEnergy, 18 + 4);
    assert.equal(world.body(world.spawn(description)).mass, 1, "a description was changed by its use");
  });

  test("impulses, forces and setters act", () => {
    const world = space();
    const body = world.body(world.spawn(ball(0, 0)));
    body.setMassProperties({ mass: 2, centre: v(0, 0), inertia: isFlat ? 1 : [1, 0, 0, 0, 1, 0, 0, 0, 1] });
    body.applyImpulse(v(2, 0));
    body.applyImpulse(v(0, 2), v(1, 0));
    body.applyAngularImpulse(spin(1));
    body.applyForce(v(2, 0));
    body.applyForce(v(0, 4), v(0, 0));
    body.applyTorque(spin(1));
    world.step(1);
    near(body.velocity.x, 2);
    near(body.velocity.y, 3);
    near(rateOf(body.angularVelocity), 4);

    body.setPose({ position: v(5, 6), rotation: turn(1) });
    near(angleOf(body.pose.rotation), 1);
    body.setPosition(v(7, 8));
    body.setRotation(turn(-1));
    near(angleOf(body.rotation), -1);
    body.setVelocity(v(1, 1));
    body.setAngularVelocity(spin(1));
    body.setLinearDamping(1);
    body.setAngularDamping(2);
    body.setLocks("y");
    run(world, 60);
    near(body.velocity.x, Math.exp(-1), 1e-3);
    near(rateOf(body.angularVelocity), Math.exp(-2), 1e-3);
    assert.equal(body.position.y, 8);

    body.setUserData(9);
    body.setMaxSpeed(3);
    body.setMaxAngularSpeed(4);
    body.setCanSleep(false);
    body.setKind("static");
    assert.deepEqual(
      [body.userData, body.maxSpeed, body.maxAngularSpeed, body.canSleep, body.kind],
      [9, 3, 4, false, "static"],
    );
  });

  test("gravity, its scale and locks", () => {
    const world = space();
    world.setGravity(v(2, -4));
    const [half, locked, later] = [ball(0, 0).gravityScale(0.5), ball(9, 0).locks("translation"), ball(18, 0)].map(
      (body) => world.body(world.spawn(body)),
    );
    later.setGravityScale(2);
    world.step(1);
    assert.deepEqual(
      [world.gravity, half.velocity, locked.position, later.velocity],
      [vector(2, -4), vector(1, -2), vector(9, 0), vector(4, -8)],
    );
  });

  test("three.js's vectors fit", () => {
    const world = space();
    const rotation = isFlat ? 1 : new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), 1);
    const body = world.body(
      world.spawn(
        Body.fixed()
          .at(new Vector3(1, 2, 0))
          .rotated(rotation),
      ),
    );
    assert.deepEqual(body.position, vector(1, 2));
    near(angleOf(body.rotation), 1);
  });

  test("a resting body has a contact that bears its weight, and sleeps", () => {
    const { world, ground } = onGround();
    const body = world.body(world.spawn(ball(0, 0.5)));
    run(world, 120);
    const [contact] = world.contacts();
    assert.deepEqual(
      [contact.a, contact.b, body.contacts(), body.isAsleep, world.awakeBodies()],
      [ground, body.id, [contact], true, []],
    );
    near(contact.force.y, 2 * G, 0.01);
    near(contact.points[0].load, 2 * G, 0.01);
    body.wake();
    assert.deepEqual(world.awakeBodies(), [body.id]);
    world.setSleep(false);
    run(world, 120);
    assert.equal(body.isAsleep, false);
  });

  test("a kinematic body reaches its pose, and a disabled one stands still", () => {
    const { world } = onGround();
    const [moved, disabled] = [Body.kinematic(), ball(0, 5)].map((body) => world.body(world.spawn(body)));
    moved.moveTo({ position: v(3, 4) });
    disabled.setEnabled(false);
    world.step(DT);
    near(moved.position.x, 3);
    assert.deepEqual([disabled.position, disabled.isEnabled], [vector(0, 5), false]);
  });

  test("each preset is its own ball, and feels the air", () => {
    const world = space();
    for (const [index, name] of kit.PRESETS.entries()) {
      near(world.body(world.spawn(Body.preset(name).at(v(0, 10 + index)))).mass, kit.presetSize(name).mass);
    }
    const masses = {
      arcade: 1,
      bowling: 7.257,
      football: 0.43,
      golf: 0.04593,
      pinball: 0.08,
      pool: 0.17,
      superball: 0.046,
      tableTennis: 0.0027,
      tennis: 0.0577,
      volleyball: 0.27,
    };
    for (const [name, mass] of Object.entries(masses)) near(kit.presetSize(name).mass, mass);

    world.setAirDensity(kit.AIR_DENSITY);
    world.setWind(v(-10, 0));
    assert.deepEqual([world.airDensity, world.wind], [Math.fround(1.2), vector(-10, 0)]);
    const [dragged, lifted] = [ball(0, 0).aerodynamics({ drag: 0.5 }), ball(0, -9).angularVelocity(spin(5))].map(
      (body) => world.body(world.spawn(body)),
    );
    lifted.setAerodynamics({
      lift: [
        [0, 1],
        [50, 1],
      ],
      liftBySpin: 1,
      dragBySpin: 1,
      spinDecay: 0,
    });
    run(world, 60);
    // u' = -k u² gives u = u₀ / (1 + k u₀ t).
    const k = (0.5 * 1.2 * 0.5 * Math.PI * 0.25) / 2;
    near(dragged.velocity.x, 10 / (1 + 10 * k) - 10, 0.01);
    assert.ok(lifted.velocity.y > 1);
  });

  test("poses follow the true path through a bounce, in one array", () => {
    const { POSE_STRIDE, indexOf } = kit;
    const world = space();
    const gone = world.spawn(ball(9, 9));
    world.spawn(Body.fixed().with(Collider.halfSpace().restitution(1)));
    const id = world.spawn(ball(3, 1.5).velocity(v(0, -2)));
    world.remove(gone);
    world.step(1);
    const row = indexOf(id) * POSE_STRIDE;
    for (const [fraction, height] of [
      [0, 1.5],
      [0.5, 0.5],
      [0.75, 1],
      [1, 1.5],
    ]) {
      near(world.poses(fraction)[row + 1], height, 2e-3);
      assert.equal(world.poses(fraction)[row + 1], world.body(id).poseAt(fraction).position.y);
    }
    assert.equal(world.poses(), world.poses(0.5));
    assert.deepEqual([...world.poses().subarray(0, POSE_STRIDE)], Array(POSE_STRIDE).fill(0));
    assert.deepEqual([...world.poses().subarray(row + POSE_STRIDE - (isFlat ? 1 : 4))], isFlat ? [0] : [0, 0, 0, 1]);
    assert.equal(space().poses().length, 0);
  });

  test("debug lines outline each collider where it is", () => {
    const world = space();
    world.spawn(
      Body.fixed()
        .at(v(10, 0))
        .with(Collider.cuboid(2, 2, 2).at(v(5, 0))),
    );
    const [lines, dimensions] = [world.debugLines(), isFlat ? 2 : 3];
    assert.ok(lines.length >= 2 * dimensions * (isFlat ? 4 : 12));
    assert.deepEqual(new Set(lines.filter((_, index) => index % dimensions === 0)), new Set([14, 16]));
  });

  test("a clock turns frames into steps", () => {
    const clock = new kit.Clock(100);
    assert.deepEqual(
      [0.004, 0.021, 60, -1].map((seconds) => clock.advance(seconds)),
      [0, 2, 25, 0],
    );
    near(clock.fraction, 0.5);
    assert.equal(clock.dt, 0.01);
  });
});
