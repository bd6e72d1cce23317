// Jolt. Only its multithreaded build has SIMD, so that is run, with no workers.

import initJolt from "jolt-physics/wasm-multithread";
import { at, solidState } from "../convert.js";

/** @import JoltTypes from "jolt-physics/wasm-multithread" */
/** @import { Engine, Motor, Quat, Scene, Shape, Vec3 } from "../scene.js" */

const Jolt = /** @type {typeof JoltTypes} */ (await /** @type {Promise<unknown>} */ (initJolt()));

const LAYER = { still: 0, moving: 1 };
const KINDS = {
  Dynamic: Jolt.EMotionType_Dynamic,
  Kinematic: Jolt.EMotionType_Kinematic,
  Static: Jolt.EMotionType_Static,
};
/** Room for the pairs of a dense pile. */
const PAIRS_PER_BODY = 16;
const SPARE_BODIES = 256;
/** Far above any speed or spin in a scene. */
const NO_CAP = 1e9;
/** Jolt's default, which a thin box must go below. */
const CONVEX_RADIUS = 0.05;

// Jolt copies what it is shown, so one of each serves every call.
const scratch = { vector: new Jolt.Vec3(), point: new Jolt.RVec3(), rotation: new Jolt.Quat() };
/** @type {(vector: Vec3) => JoltTypes.Vec3} */
const vector = (parts) => (scratch.vector.Set(...parts), scratch.vector);
/** @type {(point: Vec3) => JoltTypes.RVec3} */
const point = (parts) => (scratch.point.Set(...parts), scratch.point);
/** @type {(rotation: Quat) => JoltTypes.Quat} */
const quaternion = (parts) => (scratch.rotation.Set(...parts), scratch.rotation);
/** @param {JoltTypes.Vec3 | JoltTypes.RVec3 | JoltTypes.Quat} value */
const read = (value) => ({ x: value.GetX(), y: value.GetY(), z: value.GetZ() });

/** @param {Shape} shape @param {number} density @returns {JoltTypes.ShapeSettings} */
function shapeOf(shape, density) {
  if ("Chain" in shape) throw new Error("a chain needs two dimensions");
  if ("Mesh" in shape) {
    const [vertices, triangles] = [new Jolt.VertexList(), new Jolt.IndexedTriangleList()];
    for (const vertex of shape.Mesh[0]) vertices.push_back(new Jolt.Float3(...vertex));
    for (const corners of shape.Mesh[1]) triangles.push_back(new Jolt.IndexedTriangle(...corners, 0));
    return new Jolt.MeshShapeSettings(vertices, triangles, new Jolt.PhysicsMaterialList());
  }
  const settings = convexOf(shape);
  settings.mDensity = density;
  return settings;
}

/** @param {Exclude<Shape, { Chain: unknown } | { Mesh: unknown }>} shape @returns {JoltTypes.ConvexShapeSettings} */
function convexOf(shape) {
  if ("Ball" in shape) return new Jolt.SphereShapeSettings(shape.Ball);
  if ("Capsule" in shape) return new Jolt.CapsuleShapeSettings(shape.Capsule.length / 2, shape.Capsule.radius);
  if ("Cuboid" in shape) {
    const half = /** @type {Vec3} */ (shape.Cuboid.map((width) => width / 2));
    return new Jolt.BoxShapeSettings(vector(half), Math.min(CONVEX_RADIUS, ...half));
  }
  const hull = new Jolt.ConvexHullShapeSettings();
  for (const corner of shape.Hull) hull.mPoints.push_back(vector(corner));
  return hull;
}

/** @param {Scene} scene */
function start(scene) {
  const settings = new Jolt.JoltSettings();
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  const trees = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [LAYER.still, LAYER.moving]) {
    if (scene.collisions) pairs.EnableCollision(layer, LAYER.moving);
    trees.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  }
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2);
  settings.mMaxWorkerThreads = 0;
  settings.mMaxBodies = scene.bodies.length + SPARE_BODIES;
  // The limit on contacts stays, since the package's scratch memory is fixed and holds no more.
  settings.mMaxBodyPairs = settings.mMaxBodies * PAIRS_PER_BODY;
  return new Jolt.JoltInterface(settings);
}

/** @param {JoltTypes.HingeConstraint} hinge @param {Motor} motor */
function drive(hinge, { speed, torque }) {
  const settings = hinge.GetMotorSettings();
  [settings.mMinTorqueLimit, settings.mMaxTorqueLimit] = [-torque, torque];
  hinge.SetMotorState(Jolt.EMotorState_Velocity);
  hinge.SetTargetAngularVelocity(speed);
}

/** @param {Scene} scene @returns {Engine} */
export function jolt(scene) {
  const engine = start(scene);
  const system = engine.GetPhysicsSystem();
  const edits = system.GetBodyInterface();
  system.SetGravity(vector(scene.gravity));
  if (scene.tuning.bounce_at_any_speed) system.GetPhysicsSettings().mMinVelocityForRestitution = 0;
  // Joined bodies do not collide. That takes a table with a row for each body.
  const joined = scene.collisions && scene.joints.length > 0 ? new Jolt.GroupFilterTable(scene.bodies.length) : null;
  /** @type {Map<string, JoltTypes.ShapeSettings>} */
  const shapes = new Map();
  /** @type {JoltTypes.Body[]} */
  const bodies = [];
  /** @type {JoltTypes.TwoBodyConstraint[]} */
  const joints = [];
  let hasStepped = false;

  return {
    addBody({ kind, state, parts, bullet }) {
      const key = JSON.stringify(parts);
      let shape = shapes.get(key);
      if (shape === undefined) {
        // Of one part with no offset, this makes the part's own shape.
        const compound = new Jolt.StaticCompoundShapeSettings();
        for (const part of parts) {
          const piece = shapeOf(at(scene.shapes, part.shape), part.density);
          compound.AddShape(vector(part.offset), quaternion([0, 0, 0, 1]), piece, 0);
        }
        // A compound may not be empty.
        shape = parts.length > 0 ? compound : new Jolt.EmptyShapeSettings();
        shapes.set(key, shape);
      }
      const layer = kind === "Static" ? LAYER.still : LAYER.moving;
      const made = shape.Create().Get();
      const settings = new Jolt.BodyCreationSettings(
        made,
        point(state.position),
        quaternion(state.rotation),
        KINDS[kind],
        layer,
      );
      settings.mLinearVelocity = vector(state.velocity);
      settings.mAngularVelocity = vector(state.angular_velocity);
      settings.mFriction = scene.friction;
      settings.mRestitution = Math.max(0, ...parts.map((part) => part.restitution));
      settings.mLinearDamping = settings.mAngularDamping = 0;
      settings.mAllowSleeping = scene.sleep;
      if (bullet) settings.mMotionQuality = Jolt.EMotionQuality_LinearCast;
      if (scene.tuning.uncapped) settings.mMaxLinearVelocity = settings.mMaxAngularVelocity = NO_CAP;
      if (joined) {
        settings.mCollisionGroup.SetGroupFilter(joined);
        settings.mCollisionGroup.SetGroupID(0);
        settings.mCollisionGroup.SetSubGroupID(bodies.length);
      }
      const body = edits.CreateBody(settings);
      Jolt.destroy(settings);
      edits.AddBody(body.GetID(), Jolt.EActivation_Activate);
      bodies.push(body);
    },
    addJoint({ bodies: [a, b], anchors: [anchor], axis, kind }) {
      const along = new Jolt.Vec3(...axis);
      const across = along.GetNormalizedPerpendicular();
      let settings;
      if ("Hinge" in kind) {
        settings = new Jolt.HingeConstraintSettings();
        settings.mPoint1 = settings.mPoint2 = point(anchor);
        settings.mHingeAxis1 = settings.mHingeAxis2 = along;
        settings.mNormalAxis1 = settings.mNormalAxis2 = across;
        if (kind.Hinge.limits) [settings.mLimitsMin, settings.mLimitsMax] = kind.Hinge.limits;
      } else if (kind.Ball.cone_and_twist) {
        const [cone, twist] = kind.Ball.cone_and_twist;
        settings = new Jolt.SwingTwistConstraintSettings();
        settings.mPosition1 = settings.mPosition2 = point(anchor);
        settings.mTwistAxis1 = settings.mTwistAxis2 = along;
        settings.mPlaneAxis1 = settings.mPlaneAxis2 = across;
        settings.mNormalHalfConeAngle = settings.mPlaneHalfConeAngle = cone;
        [settings.mTwistMinAngle, settings.mTwistMaxAngle] = [-twist, twist];
      } else {
        settings = new Jolt.PointConstraintSettings();
        settings.mPoint1 = settings.mPoint2 = point(anchor);
      }
      const joint = Jolt.castObject(settings.Create(at(bodies, a), at(bodies, b)), Jolt.TwoBodyConstraint);
      if ("Hinge" in kind && kind.Hinge.motor) drive(Jolt.castObject(joint, Jolt.HingeConstraint), kind.Hinge.motor);
      for (const used of [settings, along]) Jolt.destroy(used);
      joined?.DisableCollision(a, b);
      system.AddConstraint(joint);
      joints.push(joint);
    },
    setVelocity(body, velocity) {
      edits.SetLinearVelocity(at(bodies, body).GetID(), vector(velocity));
    },
    place(index, state) {
      const id = at(bodies, index).GetID();
      edits.SetPositionAndRotation(id, point(state.position), quaternion(state.rotation), Jolt.EActivation_Activate);
      edits.SetLinearVelocity(id, vector(state.velocity));
      edits.SetAngularVelocity(id, vector(state.angular_velocity));
    },
    setMotor(joint, motor) {
      drive(Jolt.castObject(at(joints, joint), Jolt.HingeConstraint), motor);
      edits.ActivateConstraint(at(joints, joint));
    },
    step(dt) {
      if (!hasStepped) system.OptimizeBroadPhase();
      hasStepped = true;
      engine.Step(dt, 1);
    },
    readPoses(poses) {
      let next = 0;
      for (const body of bodies) {
        const position = body.GetPosition();
        poses[next++] = position.GetX();
        poses[next++] = position.GetY();
        poses[next++] = position.GetZ();
        const rotation = body.GetRotation();
        poses[next++] = rotation.GetX();
        poses[next++] = rotation.GetY();
        poses[next++] = rotation.GetZ();
        poses[next++] = rotation.GetW();
      }
    },
    state(index) {
      const body = at(bodies, index);
      const rotation = { ...read(body.GetRotation()), w: body.GetRotation().GetW() };
      return solidState(
        read(body.GetPosition()),
        rotation,
        read(body.GetLinearVelocity()),
        read(body.GetAngularVelocity()),
      );
    },
    free() {
      Jolt.destroy(engine);
    },
  };
}
