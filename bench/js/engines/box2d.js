// Box2D v3, in its build with SIMD, on one thread.

import initBox2D from "box2d3-wasm";
import { angleOf, at, planarState } from "../convert.js";

/** @import { Engine, Scene, Shape, Vec3 } from "../scene.js" */

const b2 = await initBox2D({ pthreadCount: 0 });

/** @type {{ HEAPU8: Uint8Array }} */
const memory = b2;

/** @typedef {ReturnType<typeof b2.b2CreateBody>} BodyId */
/** @typedef {ReturnType<typeof b2.b2CreateRevoluteJoint>} JointId */

/** Far above any speed in a scene, and its square is still finite. */
const NO_SPEED_CAP = 1e9;
const { b2_dynamicBody: Dynamic, b2_kinematicBody: Kinematic, b2_staticBody: Static } = b2.b2BodyType;
const KINDS = { Dynamic, Kinematic, Static };

/** @param {Vec3} parts */
const vector = ([x, y]) => new b2.b2Vec2(x, y);

/** @param {BodyId} body @param {ReturnType<typeof b2.b2DefaultShapeDef>} def @param {Shape} shape @param {Vec3} offset */
function attach(body, def, shape, offset) {
  const [x, y] = offset;
  if ("Ball" in shape) {
    b2.b2CreateCircleShape(body, def, Object.assign(new b2.b2Circle(), { center: vector(offset), radius: shape.Ball }));
  } else if ("Capsule" in shape) {
    const { radius, length } = shape.Capsule;
    const ends = { center1: vector([x, y - length / 2, 0]), center2: vector([x, y + length / 2, 0]) };
    b2.b2CreateCapsuleShape(body, def, Object.assign(new b2.b2Capsule(), ends, { radius }));
  } else if ("Cuboid" in shape) {
    const box = b2.b2MakeOffsetBox(shape.Cuboid[0] / 2, shape.Cuboid[1] / 2, vector(offset), b2.b2MakeRot(0));
    b2.b2CreatePolygonShape(body, def, box);
  } else if ("Hull" in shape) {
    const hull = b2.b2ComputeHull(shape.Hull.map((corner) => vector([corner[0] + x, corner[1] + y, 0])));
    b2.b2CreatePolygonShape(body, def, b2.b2MakePolygon(hull, 0));
  } else if ("Chain" in shape) {
    // The open side is to the right of each segment.
    const chain = b2.b2DefaultChainDef();
    chain.SetPoints(shape.Chain.toReversed().map(vector));
    chain.SetMaterials([def.material]);
    b2.b2CreateChain(body, chain);
  } else {
    throw new Error("a mesh needs three dimensions");
  }
}

/** @param {Scene} scene @returns {Engine} */
export function box2d(scene) {
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity = vector(scene.gravity);
  worldDef.enableSleep = scene.sleep;
  if (scene.tuning.bounce_at_any_speed) worldDef.restitutionThreshold = 0;
  if (scene.tuning.uncapped) worldDef.maximumLinearSpeed = NO_SPEED_CAP;
  const world = b2.b2CreateWorld(worldDef);
  /** @type {BodyId[]} */
  const bodies = [];
  /** @type {JointId[]} */
  const joints = [];
  /** @type {Float32Array} */
  let floats = new Float32Array(0);

  return {
    addBody({ kind, state, parts, bullet }) {
      const def = b2.b2DefaultBodyDef();
      def.type = KINDS[kind];
      def.position = vector(state.position);
      def.rotation = b2.b2MakeRot(angleOf(state.rotation));
      def.linearVelocity = vector(state.velocity);
      def.angularVelocity = state.angular_velocity[2];
      def.isBullet = bullet;
      def.allowFastRotation = scene.tuning.uncapped;
      const body = b2.b2CreateBody(world, def);
      for (const { shape, offset, density, restitution } of parts) {
        const shapeDef = b2.b2DefaultShapeDef();
        shapeDef.density = density;
        shapeDef.material.friction = scene.friction;
        shapeDef.material.restitution = restitution;
        if (!scene.collisions) shapeDef.filter.maskBits = 0;
        attach(body, shapeDef, at(scene.shapes, shape), offset);
      }
      bodies.push(body);
    },
    addJoint({ bodies: [a, b], kind }, frames) {
      if (!("Hinge" in kind)) throw new Error("a ball joint needs three dimensions");
      const def = b2.b2DefaultRevoluteJointDef();
      [def.base.bodyIdA, def.base.bodyIdB] = [at(bodies, a), at(bodies, b)];
      [def.base.localFrameA, def.base.localFrameB].forEach((frame, side) => {
        const [anchor, rotation] = at(frames, side);
        [frame.p, frame.q] = [vector(anchor), b2.b2MakeRot(angleOf(rotation))];
      });
      const { limits, motor } = kind.Hinge;
      if (limits) [def.enableLimit, def.lowerAngle, def.upperAngle] = [true, ...limits];
      if (motor) [def.enableMotor, def.motorSpeed, def.maxMotorTorque] = [true, motor.speed, motor.torque];
      joints.push(b2.b2CreateRevoluteJoint(world, def));
    },
    setVelocity(body, velocity) {
      b2.b2Body_SetLinearVelocity(at(bodies, body), vector(velocity));
    },
    place(index, state) {
      const body = at(bodies, index);
      b2.b2Body_SetAwake(body, true);
      b2.b2Body_SetTransform(body, vector(state.position), b2.b2MakeRot(angleOf(state.rotation)));
      b2.b2Body_SetLinearVelocity(body, vector(state.velocity));
      b2.b2Body_SetAngularVelocity(body, state.angular_velocity[2]);
    },
    setMotor(index, { speed, torque }) {
      const joint = at(joints, index);
      b2.b2RevoluteJoint_SetMotorSpeed(joint, speed);
      b2.b2RevoluteJoint_SetMaxMotorTorque(joint, torque);
      b2.b2Joint_WakeBodies(joint);
    },
    step(dt) {
      b2.b2World_Step(world, dt, scene.tuning.substeps);
    },
    readPoses(poses) {
      let next = 0;
      for (const body of bodies) {
        // Straight from the module's memory, which is several times quicker than through `p` and `q`.
        const transform = b2.b2Body_GetTransform(body);
        const address = /** @type {{ $$: { ptr: number } }} */ (/** @type {unknown} */ (transform)).$$.ptr / 4;
        if (address >= floats.length) floats = new Float32Array(memory.HEAPU8.buffer);
        for (let part = 0; part < 4; part++) poses[next++] = floats[address + part] ?? NaN;
        transform.delete();
      }
    },
    state(index) {
      const body = at(bodies, index);
      const [transform, velocity] = [b2.b2Body_GetTransform(body), b2.b2Body_GetLinearVelocity(body)];
      const angle = Math.atan2(transform.q.s, transform.q.c);
      const state = planarState(transform.p, angle, velocity, b2.b2Body_GetAngularVelocity(body));
      for (const used of [transform, velocity]) used.delete();
      return state;
    },
    free() {
      b2.b2DestroyWorld(world);
    },
  };
}
