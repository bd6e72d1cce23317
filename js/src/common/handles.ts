// Handles are plain numbers. `binding/src/handles.rs` gives their layout.

import { bits, choice, refuse, type Reader } from "./wire.js";

declare const kind: unique symbol;

/** What each kind of handle names. */
export type HandleKind = (typeof KINDS)[number];

/** A number that names one thing in one world. After that is removed it names nothing, for good. It is never 0. */
export type Handle<Kind extends HandleKind = HandleKind> = number & { readonly [kind]: Kind };
/** Names a body. */
export type BodyId = Handle<"body">;
/** Names a collider. */
export type ColliderId = Handle<"collider">;
/** Names a joint. */
export type JointId = Handle<"joint">;

const KINDS = ["body", "collider", "joint"] as const;
const INDICES = 2 ** 23;
const KIND_CODES = 2 ** 3;
const GENERATIONS = 2 ** 27;

/** @internal */
export function kindOf(value: unknown): HandleKind | undefined {
  if (typeof value !== "number" || !Number.isSafeInteger(value) || value < 0) return undefined;
  return KINDS[(Math.floor(value / INDICES) % KIND_CODES) - 1];
}

/** @internal */
export function handleOf(expected: HandleKind): (name: string, value: unknown) => number {
  return (name, value) => {
    const found = kindOf(value);
    if (found === expected) return value as number;
    if (found === undefined) refuse(name, `the handle of a ${expected}`, value);
    throw new TypeError(`${name} must be the handle of a ${expected}, not of a ${found}`);
  };
}

/** @internal */
export const bodyId = handleOf("body");
/** @internal */
export const colliderId = handleOf("collider");
/** @internal */
export const jointId = handleOf("joint");
/** @internal */
export const readBody = (input: Reader): BodyId => input.number() as BodyId;
/** @internal */
export const readCollider = (input: Reader): ColliderId => input.number() as ColliderId;
/** @internal */
export const readJoint = (input: Reader): JointId => input.number() as JointId;

/** A small number for indexing arrays, such as {@link World.poses}. It is used again after a removal. */
export function indexOf(handle: Handle): number {
  return kindOf(handle) === undefined ? refuse("handle", "a handle", handle) : handle % INDICES;
}

/** The number that Rust's `to_bits` gives for the same handle. */
export function handleToBits(handle: Handle): bigint {
  const index = BigInt(indexOf(handle));
  return (BigInt(Math.floor(handle / INDICES / KIND_CODES)) << 32n) | index;
}

/** The handle for which Rust's `to_bits` gave `value`, as a server sends it beside a snapshot. */
export function handleFromBits<Kind extends HandleKind>(kind: Kind, value: bigint | number): Handle<Kind> {
  const code = choice(KINDS)("kind", kind) + 1;
  const [generation, index] = bits("value", value) as [number, number];
  if (generation >= GENERATIONS || index >= INDICES) refuse("value", "the bits of a handle", value);
  return ((generation * KIND_CODES + code) * INDICES + index) as Handle<Kind>;
}
