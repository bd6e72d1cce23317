// What vectors and rotations are in carom-2d.

import { coordinates, finite, readNumber, type Reader } from "./wire.js";

/** A point, direction, velocity or force. Any object with these fits, such as Phaser's or three.js's `Vector2`. */
export interface Vector {
  /** Along x. */
  readonly x: number;
  /** Along y. */
  readonly y: number;
}

/** An orientation, in radians from x toward y. It is read back in (-π, π]. */
export type Rotation = number;

/** An angular velocity or a torque, from x toward y. */
export type Angular = number;

/** Rotational inertia. */
export type Inertia = number;

/** How many numbers each body has in {@link World.poses}: x, y and its angle. */
export const POSE_STRIDE = 3;

/** @internal */
export const DIMENSIONS = 2;
/** @internal */
export const IDENTITY: Rotation = 0;
/** @internal */
export const vector = coordinates(["x", "y"]);
/** @internal */
export const rotation = finite;
/** @internal */
export const angular = finite;
/** @internal */
export const inertia = finite;

/** @internal */
export function readVector(input: Reader): Vector {
  return { x: input.number(), y: input.number() };
}

/** @internal */
export const readRotation = readNumber;
/** @internal */
export const readAngular = readNumber;
/** @internal */
export const readInertia = readNumber;
