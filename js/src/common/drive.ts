// What acts on a joint's freedoms.

import { choice, number, optional, record, withDefault, type Reader } from "./wire.js";

const FREEDOMS = ["x", "y", "z", "turnX", "turnY", "turnZ"] as const;
/**
 * A way in which `b` can move relative to `a`, along or about an axis of the joint's first frame. A slider slides
 * along `"x"`, a hinge turns about `"turnZ"` and a wheel steers about `"turnX"`. 2D has `"x"`, `"y"` and `"turnZ"`.
 */
export type Freedom = (typeof FREEDOMS)[number];

/** Bounds on a travel, which is an angle or a length. */
export interface Limits {
  /** The least. */
  readonly low: number;
  /** The greatest. */
  readonly high: number;
}

/** Drives a freedom at a speed. At speed 0 it is friction. */
export interface Motor {
  /** In lengths or radians a second. */
  readonly speed: number;
  /** The most that it pushes with: a torque, for a turn. */
  readonly maxForce: number;
}

/** Pulls a freedom toward its target, with `stiffness × distance + damping × speed`. */
export interface Spring {
  /** Force for each unit of length, or torque for each radian. */
  readonly stiffness: number;
  /** The same for each unit of speed. */
  readonly damping: number;
}

/** What acts on a freedom that is not locked. With nothing, `{}`, it is free. */
export interface Drive {
  /** Bounds its travel. */
  readonly limits?: Limits | undefined;
  /** It stops pushing at the limits. */
  readonly motor?: Motor | undefined;
  /** It pulls toward `target`. */
  readonly spring?: Spring | undefined;
  /** The travel at which the spring is slack. The default is 0. */
  readonly target?: number;
}

/** @internal */
export const freedom = choice(FREEDOMS);
/** @internal */
export const limits = optional(record({ low: number, high: number }));
/** @internal */
export const motor = optional(record({ speed: number, maxForce: number }));
/** @internal */
export const spring = optional(record({ stiffness: number, damping: number }));
/** @internal */
export const drive = record({ limits, motor, spring, target: withDefault(number, 0) });

/** @internal */
export function readDrive(input: Reader): Drive {
  return {
    limits: input.optional(() => ({ low: input.number(), high: input.number() })),
    motor: input.optional(() => ({ speed: input.number(), maxForce: input.number() })),
    spring: input.optional(() => ({ stiffness: input.number(), damping: input.number() })),
    target: input.number(),
  };
}
