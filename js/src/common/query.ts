import { readVector, type Vector } from "./dimension.js";
import { bodyId, readBody, readCollider, type BodyId, type ColliderId } from "./handles.js";
import type { Link } from "./link.js";
import { layers, type Layers } from "./materials.js";
import { flag, optional, Reader, readNumber, record, refuse, row, withDefault, type Wire } from "./wire.js";

/** Which colliders a query sees. By default, all but sensors. */
export interface Filter {
  /** Only what a collider with these layers would meet. */
  readonly layers?: Layers;
  /** Not this body. */
  readonly without?: BodyId;
  /** Sensors too. */
  readonly sensors?: boolean;
  /** Only those that it accepts. It may read the world, but not change it. */
  readonly only?: (body: BodyId, collider: ColliderId) => boolean;
}

/** What a query found. */
export interface Hit {
  /** The collider's body. */
  readonly body: BodyId;
  /** The collider. */
  readonly collider: ColliderId;
  /** Which line or triangle, on a chain, mesh or height field. */
  readonly facet: number | undefined;
  /** On the collider's surface, in world coordinates. */
  readonly point: Vector;
  /** The unit normal out of that surface. */
  readonly normal: Vector;
  /** A length: how far a cast got, or else the gap, which is negative in overlap. */
  readonly distance: number;
}

const filterFields = record({
  sensors: withDefault(flag, false),
  layers: optional(layers),
  without: optional(bodyId),
  only: (name, value) => (value === undefined || typeof value === "function" ? [] : refuse(name, "a function", value)),
});

/** @internal */
export function query(link: Link, filter: Filter, ...call: Wire[]): Reader {
  const wire = [filterFields("filter", filter), call];
  const { only } = filter;
  if (only === undefined) return new Reader(link.raw.query(row(wire)));
  const accepts = (question: Reader): Wire => (only(readBody(question), readCollider(question)) ? 1 : 0);
  return new Reader(link.withCallback(accepts, (callback) => link.raw.query(row(wire), callback)));
}

/** @internal */
export function readHit(input: Reader): Hit {
  return {
    body: readBody(input),
    collider: readCollider(input),
    facet: input.optional(readNumber),
    point: readVector(input),
    normal: readVector(input),
    distance: input.number(),
  };
}
