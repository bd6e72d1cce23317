import { readVector, type Vector } from "./dimension.js";
import { ColliderRead, Table } from "./engine.js";
import { readPose, type Pose } from "./geometry.js";
import { readBody, type BodyId, type ColliderId } from "./handles.js";
import type { Link } from "./link.js";
import { readLayers, type Layers } from "./materials.js";
import { readShape, type Shape } from "./shape.js";
import { readNumber, whole, type Reader, type Wire } from "./wire.js";

/** A collider of a world, from {@link World.collider}. It may be kept: each property reads it as it is now. */
export class ColliderRef {
  readonly #link: Link;
  /** Its handle. */
  readonly id: ColliderId;

  /** @internal */
  constructor(link: Link, id: ColliderId) {
    this.#link = link;
    this.id = id;
  }

  #read(...call: Wire[]): Reader {
    return this.#link.call(Table.ColliderRead, this.id, call);
  }

  /** The body that it is on. */
  get body(): BodyId {
    return readBody(this.#read(ColliderRead.Body));
  }

  /** A copy of its shape. A hull has only its corners, and a height field is given as its chain or mesh. */
  get shape(): Shape<Vector[]> {
    return readShape(this.#read(ColliderRead.Shape));
  }

  /** Its pose in the world. */
  get pose(): Pose {
    return readPose(this.#read(ColliderRead.Pose));
  }

  /** Its pose in its body's frame. */
  get localPose(): Pose {
    return readPose(this.#read(ColliderRead.LocalPose));
  }

  /** Its coefficient of friction, which a friction map overrides. */
  get friction(): number {
    return this.#read(ColliderRead.Friction).number();
  }

  /** Its restitution, or the highest on its curve. */
  get restitution(): number {
    return this.#read(ColliderRead.Restitution).number();
  }

  /** Which colliders it meets. */
  get layers(): Layers {
    return readLayers(this.#read(ColliderRead.Layers));
  }

  /** Whether it only reports overlap. */
  get isSensor(): boolean {
    return this.#read(ColliderRead.IsSensor).flag();
  }

  /** The side from which it is solid, in world axes, if it is one-way. */
  get oneWay(): Vector | undefined {
    return this.#read(ColliderRead.OneWay).optional(readVector);
  }

  /** How its surface moves, in world axes. */
  get surfaceVelocity(): Vector {
    return readVector(this.#read(ColliderRead.SurfaceVelocity));
  }

  /** Your own number. */
  get userData(): number {
    return this.#read(ColliderRead.UserData).number();
  }

  /** A copy of its heights, if it is a height field. */
  heights(): Float32Array | undefined {
    return this.#read(ColliderRead.Heights).optional((input) => Float32Array.from(input.numbers()));
  }

  /** The place of a facet's material in its {@link Collider.facetMaterials | palette}, if it has both. */
  facetMaterial(facet: number): number | undefined {
    return this.#read(ColliderRead.FacetMaterial, whole("facet", facet)).optional(readNumber);
  }

  /** The corners of each flat face, counter-clockwise from outside, in its own frame. A ball or capsule has none. */
  faces(): Vector[][] {
    return this.#read(ColliderRead.Faces).list((input) => input.list(readVector));
  }
}
