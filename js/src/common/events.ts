// What a step reports.

import { readVector, type Vector } from "./dimension.js";
import { readBody, readCollider, readJoint, type BodyId, type ColliderId, type JointId } from "./handles.js";
import { readNumber, type Reader } from "./wire.js";

/** Two colliders that meet. */
export interface Pair {
  /** The first body. */
  readonly a: BodyId;
  /** The second body. If only one is dynamic, it is this. */
  readonly b: BodyId;
  /** The first body's collider. */
  readonly colliderA: ColliderId;
  /** The second body's collider. */
  readonly colliderB: ColliderId;
  /** Which line or triangle, on a chain, mesh or height field. */
  readonly facet: number | undefined;
}

/** Two colliders hit each other. */
export interface Impact extends Pair {
  /** Seconds into the step. */
  readonly time: number;
  /** Where, in world coordinates. */
  readonly point: Vector;
  /** The unit normal, from `a` to `b`. */
  readonly normal: Vector;
  /** How fast they were closing along the normal. */
  readonly speed: number;
  /** The impulse along the normal. */
  readonly impulse: number;
}

const CONTACT_KINDS = ["begin", "end", "sensorEnter", "sensorExit", "crush"] as const;

/** A contact or a sensor's overlap began or ended. */
export interface ContactEvent extends Pair {
  /** Seconds into the step. */
  readonly time: number;
  /**
   * They came to touch, or parted; `b` entered or left the sensor of `a`; or the kinematic body `a` began to press
   * `b` against something that does not give way.
   */
  readonly kind: (typeof CONTACT_KINDS)[number];
}

const JOINT_ENDS = ["broke", "bodyRemoved"] as const;

/** A joint is gone. */
export interface JointEvent {
  /** Its load passed {@link Joint.breaksAt}, or one of its bodies was removed. */
  readonly cause: (typeof JOINT_ENDS)[number];
  /** The handle that it had. */
  readonly joint: JointId;
  /** Its first body. */
  readonly a: BodyId;
  /** Its second body. */
  readonly b: BodyId;
  /** Its {@link Joint.userData}. */
  readonly userData: number;
}

/** What the last step did. */
export interface Stats {
  /** Dynamic and kinematic bodies that are awake. */
  readonly awakeBodies: number;
  /** Pairs of colliders that are near each other, with a body awake. */
  readonly pairs: number;
  /** Pairs that the solver held apart. */
  readonly solverContacts: number;
  /** Impacts that were resolved, reported or not. */
  readonly impacts: number;
  /** The most substeps that any soft island took. */
  readonly substeps: number;
  /** Bodies that lost so much in bounces that their slow contacts turned inelastic. */
  readonly calmedBodies: number;
  /** Pairs that bounced so often that they turned inelastic. */
  readonly dulledPairs: number;
  /** Bodies that were held still for the rest of the step, as a last resort. */
  readonly stoppedBodies: number;
}

/** @internal */
export function readPair(input: Reader): Pair {
  return {
    a: readBody(input),
    b: readBody(input),
    colliderA: readCollider(input),
    colliderB: readCollider(input),
    facet: input.optional(readNumber),
  };
}

/** @internal */
export function readImpact(input: Reader): Impact {
  return Object.assign(readPair(input), {
    time: input.number(),
    point: readVector(input),
    normal: readVector(input),
    speed: input.number(),
    impulse: input.number(),
  });
}

/** @internal */
export function readContactEvent(input: Reader): ContactEvent {
  return Object.assign({ kind: input.choice(CONTACT_KINDS) }, readPair(input), { time: input.number() });
}

/** @internal */
export function readJointEvent(input: Reader): JointEvent {
  const cause = input.choice(JOINT_ENDS);
  return { cause, joint: readJoint(input), a: readBody(input), b: readBody(input), userData: input.number() };
}

/** @internal */
export function readStats(input: Reader): Stats {
  return {
    awakeBodies: input.number(),
    pairs: input.number(),
    solverContacts: input.number(),
    impacts: input.number(),
    substeps: input.number(),
    calmedBodies: input.number(),
    dulledPairs: input.number(),
    stoppedBodies: input.number(),
  };
}
