// Rapier in 3D, with SIMD.

import RAPIER from "@dimforge/rapier3d-simd-compat";
import { at, solidState, xyz, xyzw } from "../convert.js";

/** @import { Engine, Motor, Scene, Shape } from "../scene.js" */

await RAPIER.init();

/** A motor's pull toward its speed, per second: so high that only its torque limits it. */
const MOTOR_GAIN = 1e6;
const KINDS = {
  Dynamic: RAPIER.RigidBodyType.Dynamic,
  Kinematic: RAPIER.RigidBodyType.KinematicVelocityBased,
  Static: RAPIER.RigidBodyType.Fixed,
};

/** @param {Shape} shape @returns {RAPIER.Shape} */
function shapeOf(shape) {
  if ("Ball" in shape) return new RAPIER.Ball(shape.Ball);
  if ("Capsule" in shape) return new RAPIER.Capsule(shape.Capsule.length / 2, shape.Capsule.radius);
  if ("Cuboid" in shape) return new RAPIER.Cuboid(shape.Cuboid[0] / 2, shape.Cuboid[1] / 2, shape.Cuboid[2] / 2);
  if ("Hull" in shape) return new RAPIER.ConvexPolyhedron(new Float32Array(shape.Hull.flat()), null);
  if ("Chain" in shape) throw new Error("a chain needs two dimensions");
  const [vertices, triangles] = [new Float32Array(shape.Mesh[0].flat()), new Uint32Array(shape.Mesh[1].flat())];
  return new RAPIER.TriMesh(vertices, triangles, RAPIER.TriMeshFlags.FIX_INTERNAL_EDGES);
}

/** @param {RAPIER.ImpulseJoint} joint @param {Motor} motor */
function drive(joint, { speed, torque }) {
  if (!(joint instanceof RAPIER.RevoluteImpulseJoint)) throw new Error("only a hinge has a motor");
  joint.configureMotorVelocity(speed, MOTOR_GAIN);
  joint.setMotorMaxForce(torque);
}

/** @param {Scene} scene @returns {Engine} */
export function rapier(scene) {
  const world = new RAPIER.World(xyz(scene.gravity));
  world.numSolverIterations = scene.tuning.substeps;
  const shapes = scene.shapes.map(shapeOf);
  /** @type {RAPIER.RigidBody[]} */
  const bodies = [];
  /** @type {RAPIER.ImpulseJoint[]} */
  const joints = [];
  const [position, rotation] = [xyz([0, 0, 0]), xyzw([0, 0, 0, 1])];

  return {
    addBody({ kind, state, parts, bullet }) {
      const description = new RAPIER.RigidBodyDesc(KINDS[kind])
        .setTranslation(...state.position)
        .setRotation(xyzw(state.rotation))
        .setLinvel(...state.velocity)
        .setAngvel(xyz(state.angular_velocity))
        .setCanSleep(scene.sleep)
        .setCcdEnabled(bullet);
      const body = world.createRigidBody(description);
      for (const { shape, offset, density, restitution } of parts) {
        const collider = new RAPIER.ColliderDesc(at(shapes, shape))
          .setTranslation(...offset)
          .setDensity(density)
          .setFriction(scene.friction)
          .setRestitution(restitution)
          .setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Max);
        world.createCollider(scene.collisions ? collider : collider.setCollisionGroups(0), body);
      }
      bodies.push(body);
    },
    addJoint({ bodies: [a, b], kind }, [first, second]) {
      const anchors = /** @type {const} */ ([xyz(first[0]), xyz(second[0])]);
      const { JointData, JointAxis } = RAPIER;
      const data = "Hinge" in kind ? JointData.revolute(...anchors, xyz([1, 0, 0])) : JointData.spherical(...anchors);
      const joint = world.createImpulseJoint(data, at(bodies, a), at(bodies, b), true);
      joint.setFrameX1(xyzw(first[1]));
      joint.setFrameX2(xyzw(second[1]));
      joint.setContactsEnabled(false);
      // The package has no cone, so each axis of the swing is limited apart.
      /** @type {(axis: number, low: number, high: number) => void} */
      const limit = (axis, low, high) => {
        // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- The raw enum is not exported.
        world.impulseJoints.raw.jointSetLimits(joint.handle, axis, low, high);
      };
      if ("Hinge" in kind) {
        if (kind.Hinge.limits) limit(JointAxis.AngX, ...kind.Hinge.limits);
        if (kind.Hinge.motor) drive(joint, kind.Hinge.motor);
      } else if (kind.Ball.cone_and_twist) {
        const [cone, twist] = kind.Ball.cone_and_twist;
        limit(JointAxis.AngX, -twist, twist);
        for (const axis of [JointAxis.AngY, JointAxis.AngZ]) limit(axis, -cone, cone);
      }
      joints.push(joint);
    },
    setVelocity(body, velocity) {
      at(bodies, body).setLinvel(xyz(velocity), true);
    },
    place(index, state) {
      const body = at(bodies, index);
      body.setTranslation(xyz(state.position), true);
      body.setRotation(xyzw(state.rotation), true);
      body.setLinvel(xyz(state.velocity), true);
      body.setAngvel(xyz(state.angular_velocity), true);
    },
    setMotor(joint, motor) {
      drive(at(joints, joint), motor);
    },
    step(dt) {
      world.timestep = dt;
      world.step();
    },
    readPoses(poses) {
      let next = 0;
      for (const body of bodies) {
        body.translation(position);
        body.rotation(rotation);
        poses[next++] = position.x;
        poses[next++] = position.y;
        poses[next++] = position.z;
        poses[next++] = rotation.x;
        poses[next++] = rotation.y;
        poses[next++] = rotation.z;
        poses[next++] = rotation.w;
      }
    },
    state(index) {
      const body = at(bodies, index);
      return solidState(body.translation(), body.rotation(), body.linvel(), body.angvel());
    },
    free() {
      world.free();
    },
  };
}
