// Carom's packages, with default settings.

import * as flat from "carom-2d";
import * as solid from "carom-3d";
import { angleOf, at, planarState, solidState, xyz, xyzw } from "../convert.js";

/** @import { Engine, Scene, Shape, State } from "../scene.js" */

await Promise.all([flat.init(), solid.init()]);

const KINDS = /** @type {const} */ ({ Dynamic: "dynamic", Kinematic: "kinematic", Static: "static" });

/** @param {Shape} shape @returns {solid.Shape} */
function shapeOf(shape) {
  if ("Ball" in shape) return { kind: "ball", radius: shape.Ball };
  if ("Capsule" in shape) return { kind: "capsule", ...shape.Capsule };
  if ("Cuboid" in shape) return { kind: "cuboid", size: xyz(shape.Cuboid) };
  if ("Hull" in shape) return { kind: "hull", points: shape.Hull.map(xyz) };
  if ("Chain" in shape) return { kind: "chain", points: shape.Chain.map(xyz), closed: false };
  return { kind: "mesh", vertices: shape.Mesh[0].map(xyz), triangles: shape.Mesh[1].flat() };
}

/** @param {Scene} scene @returns {Engine} */
export function carom(scene) {
  const isFlat = scene.dimensions === "Two";
  // One runner serves both packages, under the 3D one's types. They differ only where `isFlat` is asked.
  const { Body, Collider, Joint, World } = /** @type {typeof solid} */ (/** @type {unknown} */ (isFlat ? flat : solid));
  /** @param {State} state */
  const turning = ({ rotation, angular_velocity: spin }) =>
    /** @type {[solid.Rotation, solid.Angular]} */ (
      /** @type {unknown} */ (isFlat ? [angleOf(rotation), spin[2]] : [xyzw(rotation), xyz(spin)])
    );

  const world = new World(xyz(scene.gravity));
  world.setSleep(scene.sleep);
  const mask = scene.collisions ? ~0 : 0;
  const layers = { memberOf: mask, collidesWith: mask };
  const colliders = scene.shapes.map((shape) => Collider.of(shapeOf(shape)).friction(scene.friction).layers(layers));
  /** @type {solid.BodyRef[]} */
  const bodies = [];
  /** @type {solid.JointRef[]} */
  const joints = [];

  return {
    addBody({ kind, state, parts }) {
      const [rotation, spin] = turning(state);
      const placed = Body.of(KINDS[kind]).at(xyz(state.position)).rotated(rotation);
      const made = parts.map(({ shape, offset, density, restitution }) =>
        at(colliders, shape).at(xyz(offset)).density(density).restitution(restitution),
      );
      const moving = placed.velocity(xyz(state.velocity)).angularVelocity(spin);
      bodies.push(world.body(world.spawn(moving.with(...made))));
    },
    addJoint({ bodies: [a, b], anchors, axis, kind }) {
      const maker = "Hinge" in kind ? "hinge" : "ball";
      let joint = Joint[maker](at(bodies, a).id, at(bodies, b).id, xyz(anchors[0]));
      if (!isFlat) joint = joint.axis(xyz(axis));
      if ("Hinge" in kind) {
        const { limits, motor } = kind.Hinge;
        if (limits) joint = joint.limits(...limits);
        if (motor) joint = joint.motor(motor.speed, motor.torque);
      } else if (kind.Ball.cone_and_twist) {
        const [cone, twist] = kind.Ball.cone_and_twist;
        joint = joint.cone(cone).limits(-twist, twist);
      }
      joints.push(world.joint(world.join(joint)));
    },
    setVelocity(body, velocity) {
      at(bodies, body).setVelocity(xyz(velocity));
    },
    place(index, state) {
      const [body, [rotation, spin]] = [at(bodies, index), turning(state)];
      body.setPose({ position: xyz(state.position), rotation });
      body.setVelocity(xyz(state.velocity));
      body.setAngularVelocity(spin);
    },
    setMotor(joint, { speed, torque }) {
      at(joints, joint).setMotor({ speed, maxForce: torque });
    },
    step(dt) {
      world.step(dt);
    },
    readPoses(poses) {
      poses.set(world.poses());
    },
    state(index) {
      const { position, rotation, velocity, angularVelocity } = at(bodies, index);
      if (!isFlat) return solidState(position, rotation, velocity, angularVelocity);
      return planarState(position, Number(rotation), velocity, Number(angularVelocity));
    },
    free() {
      world.free();
    },
  };
}
