// Poses and lists of points, in either dimension.

import { DIMENSIONS, IDENTITY, readRotation, readVector, rotation, vector } from "./dimension.js";
import type { Rotation, Vector } from "./dimension.js";
import { list, numbers, object, type Reader, type Wire } from "./wire.js";

/** Where something is and how it is turned. */
export interface Pose {
  /** The position of its origin. */
  readonly position: Vector;
  /** Its orientation. */
  readonly rotation: Rotation;
}

/** A pose that is given to the engine. Without a rotation it is unturned. */
export type Placement = Pick<Pose, "position"> & Partial<Pose>;

/** Vectors, or their coordinates one after another, as in a three.js attribute's `array`. */
export type Points = readonly Vector[] | ArrayLike<number>;

/** @internal */
export function pose(name: string, value: unknown): Wire {
  const given = object(name, value, "an object like {position, rotation}");
  return [vector(`${name}.position`, given.position), rotation(`${name}.rotation`, given.rotation ?? IDENTITY)];
}

/** @internal */
export function readPose(input: Reader): Pose {
  return { position: readVector(input), rotation: readRotation(input) };
}

/** @internal */
export function points(name: string, value: unknown): Wire {
  const isVectors = Array.isArray(value) && typeof value[0] === "object";
  return isVectors ? list(vector)(name, value) : numbers(name, value, DIMENSIONS);
}
