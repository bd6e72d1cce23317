// What vectors and rotations are in carom-3d.

import { coordinates, finite, tuple, type Reader } from "./wire.js";

/** A point, direction, velocity or force. Any object with these fits, such as a three.js `Vector3`. */
export interface Vector {
  /** Along x. */
  readonly x: number;
  /** Along y. */
  readonly y: number;
  /** Along z. */
  readonly z: number;
}

/** An orientation, as a quaternion. A three.js `Quaternion` fits. */
export interface Rotation {
  /** The axis's x, times the sine of half the angle. */
  readonly x: number;
  /** The axis's y, likewise. */
  readonly y: number;
  /** The axis's z, likewise. */
  readonly z: number;
  /** The cosine of half the angle. */
  readonly w: number;
}

/** An angular velocity or a torque, in world axes. */
export type Angular = Vector;

/** Rotational inertia: the nine entries of a symmetric matrix. A three.js `Matrix3`'s `elements` fit. */
export type Inertia = readonly number[];

/** How many numbers each body has in {@link World.poses}: x, y and z, then its quaternion's x, y, z and w. */
export const POSE_STRIDE = 7;

const MATRIX = Array.from({ length: 9 }, () => finite);

/** @internal */
export const DIMENSIONS = 3;
/** @internal */
export const IDENTITY: Rotation = { x: 0, y: 0, z: 0, w: 1 };
/** @internal */
export const vector = coordinates(["x", "y", "z"]);
/** @internal */
export const rotation = coordinates(["x", "y", "z", "w"]);
/** @internal */
export const angular = vector;
/** @internal */
export const inertia = tuple(...MATRIX);

/** @internal */
export function readVector(input: Reader): Vector {
  return { x: input.number(), y: input.number(), z: input.number() };
}

/** @internal */
export function readRotation(input: Reader): Rotation {
  return { x: input.number(), y: input.number(), z: input.number(), w: input.number() };
}

/** @internal */
export const readAngular = readVector;

/** @internal */
export function readInertia(input: Reader): Inertia {
  return MATRIX.map(() => input.number());
}
