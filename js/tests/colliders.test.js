import assert from "node:assert/strict";
import { test } from "node:test";
import { BoxGeometry } from "three";
import { G, inBoth, near, run, v } from "./kit.js";

inBoth(({ Body, Collider, ball, space, onGround, vector, turn, angleOf, isFlat }) => {
  const attach = (world, collider) => world.collider(world.attach(world.spawn(Body.fixed()), collider));

  test("each shape reads back", () => {
    const world = space();
    const corners = [v(0, 0), v(1, 0), v(0, 1), ...(isFlat ? [] : [v(0, 0, 1)])];
    const line = [vector(0, 0), vector(1, 0), vector(1, 1)];
    const cases = [
      [Collider.ball(2), { kind: "ball", radius: 2 }],
      [Collider.cuboid(1, 2, 3), { kind: "cuboid", size: isFlat ? { x: 1, y: 2 } : v(1, 2, 3) }],
      [Collider.capsule(1, 2), { kind: "capsule", radius: 1, length: 2 }],
      [Collider.halfSpace(), { kind: "halfSpace" }],
      ...(isFlat
        ? [[Collider.chain(line, true), { kind: "chain", points: line, closed: true }]]
        : [
            [Collider.cylinder(1, 2), { kind: "cylinder", radius: 1, length: 2 }],
            [Collider.cone(1, 2), { kind: "cone", radius: 1, length: 2 }],
            [
              Collider.mesh(new Float32Array([0, 0, 0, 1, 0, 0, 1, 1, 0]), [0, 1, 2]),
              { kind: "mesh", vertices: line, triangles: new Uint32Array([0, 1, 2]) },
            ],
          ]),
    ];
    for (const [collider, shape] of cases) assert.deepEqual(attach(world, collider).shape, shape);
    assert.equal(attach(world, Collider.hull(corners)).shape.points.length, corners.length);
    assert.equal(attach(world, Collider.roundedHull(corners, 0.25)).shape.radius, 0.25);
    assert.equal(attach(world, Collider.cuboid(1, 1, 1)).faces().length, isFlat ? 1 : 6);
  });

  test("a collider reads back as described, and as changed", () => {
    const world = space();
    const values = {
      friction: 0.25,
      restitution: 0.5,
      grip: 0.75,
      rollingResistance: 0.125,
      spinResistance: 0.375,
      scatter: 0.0625,
      material: 7,
    };
    const start = Collider.ball(1).at(v(1, 2)).rotated(turn(0)).oneWay(v(0, 2)).surfaceVelocity(v(3, 0)).userData(5);
    const described = Object.entries(values).reduce((made, [name, value]) => made[name](value), start);
    const collider = attach(world, described.layers({ memberOf: 1 << 31, collidesWith: ~0 }));
    assert.deepEqual(
      [collider.pose.position, collider.oneWay, collider.surfaceVelocity, collider.userData],
      [vector(1, 2), vector(0, 1), vector(3, 0), 5],
    );
    assert.deepEqual(
      [collider.layers, collider.isSensor, collider.body],
      [{ memberOf: 2 ** 31, collidesWith: 2 ** 32 - 1 }, false, world.bodies()[0]],
    );
    for (const [name, value] of Object.entries(values)) {
      assert.equal(collider[name], value);
      const other = name === "material" ? 8 : value / 2;
      collider[`set${name[0].toUpperCase()}${name.slice(1)}`](other);
      assert.equal(collider[name], other);
    }
    collider.setShape({ kind: "ball", radius: 3 });
    collider.setLocalPose({ position: v(4, 0), rotation: turn(1) });
    collider.setLayers({ memberOf: 2, collidesWith: 4 });
    collider.setEnabled(false);
    assert.deepEqual(
      [collider.shape.radius, collider.localPose.position, collider.layers.memberOf, collider.isEnabled],
      [3, vector(4, 0), 2, false],
    );
    near(angleOf(collider.localPose.rotation), 1);
    world.replace(collider.id, Collider.ball(1).preset("superball"));
    assert.equal(collider.friction, 2);
    world.detach(collider.id);
    assert.equal(world.has(collider.id), false);
  });

  test("rules, curves and material pairs decide a pair's coefficients", () => {
    function coefficients(collider, prepare) {
      const { world } = onGround(Collider.halfSpace().friction(0.8).restitution(0.8).material(1));
      world.spawn(Body.dynamic().at(v(0, 1.1)).velocity(v(0, -20)).with(collider));
      prepare?.(world);
      let seen;
      world.step(0.01, ({ friction, restitution }) => (seen = [friction, restitution]));
      return seen;
    }
    const plain = Collider.ball(1).friction(0.2).restitution(0.2);
    for (const [rule, value] of Object.entries({
      average: 0.5,
      geometricMean: 0.4,
      multiply: 0.16,
      max: 0.8,
      min: 0.2,
    })) {
      for (const coefficient of coefficients(plain.frictionRule(rule).restitutionRule(rule))) near(coefficient, value);
    }
    assert.deepEqual(
      coefficients(plain, (world) => world.setMaterialPair(0, 1, { friction: 0.125, restitution: 0.25 })),
      [0.125, 0.25],
    );
    const [friction, restitution] = coefficients(
      plain
        .frictionCurve([
          [0, 0.05],
          [1, 0.9],
        ])
        .restitutionCurve([
          [1, 1],
          [2, 0.9],
        ]),
    );
    near(friction, 0.2);
    near(restitution, 0.9);
  });

  test("friction maps, height fields and holes", () => {
    const world = space();
    const map = { low: v(0, 0), high: v(4, 0), counts: isFlat ? [2, 1] : [2, 1, 1], values: [0, 1] };
    near(attach(space(), Collider.halfSpace().frictionMap(map)).frictionAt(v(1, 0)), 0.25);

    const field = isFlat ? Collider.heightField([0, 0, 0], 1) : Collider.heightField(new Float32Array(6), 3, 1);
    const ground = attach(world, field.facetMaterials([{ friction: 0.75, restitutionRule: "min" }, "hole"], [0, 1]));
    const under = (x) => world.castRay(v(x, 5, 0.25), v(0, -10));
    assert.deepEqual(
      [ground.facetMaterial(under(0.5).facet), ground.frictionAt(v(0, 0), 0), under(1.5)],
      [0, 0.75, undefined],
    );
    world.setFacetMaterials(ground.id, [[1, 0]]);
    world.setHeights(
      ground.id,
      [...ground.heights().keys()].map((index) => [index, 1]),
    );
    near(under(1.5).point.y, 1);
  });

  test("a concave body has its true mass", () => {
    const world = space();
    const box = new BoxGeometry(1, 1, 3);
    const ell = [0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2];
    const pieces = isFlat
      ? Collider.concave(ell)
      : Collider.concave(box.attributes.position.array, box.index.array, { maxPieces: 4 });
    near(world.body(world.spawn(Body.dynamic().with(...pieces.map((piece) => piece.density(2))))).mass, 6, 1e-3);
  });

  test("a fluid floats a box at its density, and a field pushes", () => {
    const { world } = onGround();
    const pool = attach(world, Collider.cuboid(20, 10, 20).fluid({ density: 4, drag: 20 }));
    const box = world.body(
      world.spawn(
        Body.dynamic()
          .at(v(0, 5.4))
          .locks("rotation")
          .with(Collider.cuboid(1, 1, 1)),
      ),
    );
    run(world, 300);
    near(box.position.y, 5.25, 0.005);
    assert.deepEqual([pool.fluid, pool.isSensor], [{ density: 4, drag: 20, flow: vector(0, 0) }, true]);
    pool.setFluid(null);
    pool.setForceField(v(1, 2));
    assert.deepEqual([pool.fluid, pool.forceField], [undefined, vector(1, 2)]);

    attach(
      world,
      Collider.ball(5)
        .at(v(50, 20))
        .forceField(v(0, G + 1)),
    );
    const blown = world.body(world.spawn(ball(50, 20)));
    run(world, 60);
    near(blown.velocity.y, 1, 1e-3);
  });

  test("a thin sensor sees a fast ball", () => {
    const world = space();
    attach(world, Collider.cuboid(0.01, 2, 2).sensor());
    world.spawn(ball(-5, 0).velocity(v(1000, 0)));
    run(world, 1);
    assert.deepEqual(
      world.contactEvents().map(({ kind }) => kind),
      ["sensorEnter", "sensorExit"],
    );
  });

  test("queries find what their filters let through", () => {
    const world = space();
    const [first, second] = [ball(2, 0), ball(4, 0)].map((body) => world.spawn(body));
    const sensor = attach(world, Collider.ball(0.25).at(v(1, 0)).sensor());
    const [origin, ahead, probe] = [v(0, 0), v(10, 0), { kind: "ball", radius: 0.25 }];
    const hit = world.castRay(origin, ahead);
    assert.deepEqual([hit.body, hit.collider], [first, world.body(first).colliders()[0]]);
    for (const [actual, expected] of [
      [hit.distance, 1.5],
      [hit.point.x, 1.5],
      [hit.normal.x, -1],
    ])
      near(actual, expected, 1e-3);

    const found = (filter) => world.castRay(origin, ahead, filter)?.body;
    assert.equal(found({ without: first }), second);
    assert.equal(found({ sensors: true }), sensor.body);
    assert.equal(found({ layers: { memberOf: 0, collidesWith: 0 } }), undefined);
    assert.equal(found({ only: (body) => world.body(body).position.x > 3 }), second);

    const bodies = (hits) => hits.map(({ body }) => body);
    near(world.castShape(probe, { position: origin }, ahead).distance, 1.25, 1e-3);
    assert.deepEqual(bodies(world.castRayAll(origin, ahead)), [first, second]);
    assert.deepEqual(bodies(world.castShapeAll(probe, { position: v(9, 0) }, v(-10, 0))), [second, first]);
    assert.deepEqual(bodies(world.overlaps(probe, { position: v(3, 0) })), []);
    assert.deepEqual(bodies(world.overlaps(probe, { position: v(3, 0) }, 0.3)), [first, second]);
    near(world.closestPoint(v(4, 3)).distance, 2.5);
    near(world.contactPoints(hit.collider, world.body(second).colliders()[0], 2)[0].distance, 1);
  });
});
