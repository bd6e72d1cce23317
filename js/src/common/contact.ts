// What touches what now, and with what force.

import { readVector, type Vector } from "./dimension.js";
import { readPair, type Pair } from "./events.js";
import type { Reader } from "./wire.js";

/** Two colliders that touch, as the last step left them. */
export interface Contact extends Pair {
  /** The centre of pressure, in world coordinates. */
  readonly point: Vector;
  /** The unit normal, from `a` to `b`. */
  readonly normal: Vector;
  /** The mean force on `b` over the last step that moved it, friction included. That on `a` is its opposite. */
  readonly force: Vector;
  /** Up to two in 2D, and four in 3D. */
  readonly points: ContactPoint[];
}

/** One point of a {@link Contact}. */
export interface ContactPoint {
  /** On the surface of `b`, in world coordinates. */
  readonly point: Vector;
  /** The gap there: negative in overlap. */
  readonly distance: number;
  /** Its part of the force along the normal. */
  readonly load: number;
}

/** @internal */
export function readContact(input: Reader): Contact {
  return Object.assign(readPair(input), {
    point: readVector(input),
    normal: readVector(input),
    force: readVector(input),
    points: input.list(() => ({ point: readVector(input), distance: input.number(), load: input.number() })),
  });
}
