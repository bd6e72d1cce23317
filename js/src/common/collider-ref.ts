import { readVector, vector, type Vector } from "./dimension.js";
import { ColliderEdit, ColliderRead, Table } from "./engine.js";
import { pose, readPose, type Placement, type Pose } from "./geometry.js";
import { readBody, type BodyId, type ColliderId } from "./handles.js";
import type { Link } from "./link.js";
import { fluid, layers, readFluid, readLayers, type Fluid, type Layers } from "./materials.js";
import { readShape, shape, type Shape } from "./shape.js";
import { flag, number, optional, readNumber, whole, type Reader, type Wire } from "./wire.js";

/**
 * A collider of a world, from {@link World.collider}. It may be kept: each property reads it as it is now. A change
 * wakes what touches it.
 */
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

  #edit(...call: Wire[]): void {
    this.#link.call(Table.ColliderEdit, this.id, call);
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

  /** Its coefficient of friction, which a friction map or curve overrides. */
  get friction(): number {
    return this.#read(ColliderRead.Friction).number();
  }

  /** Its restitution, or the highest on its curve. */
  get restitution(): number {
    return this.#read(ColliderRead.Restitution).number();
  }

  /** See {@link Collider.grip}. */
  get grip(): number {
    return this.#read(ColliderRead.Grip).number();
  }

  /** See {@link Collider.rollingResistance}. */
  get rollingResistance(): number {
    return this.#read(ColliderRead.RollingResistance).number();
  }

  /** See {@link Collider.spinResistance}. */
  get spinResistance(): number {
    return this.#read(ColliderRead.SpinResistance).number();
  }

  /** See {@link Collider.scatter}. */
  get scatter(): number {
    return this.#read(ColliderRead.Scatter).number();
  }

  /** See {@link Collider.material}. */
  get material(): number {
    return this.#read(ColliderRead.Material).number();
  }

  /** See {@link setEnabled}. */
  get isEnabled(): boolean {
    return this.#read(ColliderRead.IsEnabled).flag();
  }

  /** The fluid that it is filled with. */
  get fluid(): Required<Fluid> | undefined {
    return this.#read(ColliderRead.Fluid).optional(readFluid);
  }

  /** The acceleration that it gives as a force field, in its own frame. */
  get forceField(): Vector | undefined {
    return this.#read(ColliderRead.ForceField).optional(readVector);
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

  /** Its friction at a point in the world, with its friction map and its facets' materials. */
  frictionAt(point: Vector, facet?: number): number {
    return this.#read(ColliderRead.FrictionAt, vector("point", point), optional(whole)("facet", facet)).number();
  }

  /** A disabled collider meets nothing and no query finds it. Its body keeps its mass. */
  setEnabled(isEnabled: boolean): void {
    this.#edit(ColliderEdit.SetEnabled, flag("isEnabled", isEnabled));
  }

  /** Gives it another shape of the same density, so its body's mass changes. */
  setShape(geometry: Shape): void {
    this.#edit(ColliderEdit.SetShape, shape("shape", geometry));
  }

  /** Moves it on its body, at once. */
  setLocalPose(to: Placement): void {
    this.#edit(ColliderEdit.SetLocalPose, pose("pose", to));
  }

  /** Changes which colliders it meets. */
  setLayers(masks: Layers): void {
    this.#edit(ColliderEdit.SetLayers, layers("layers", masks));
  }

  /** Gives it one coefficient of friction, in place of any that varies. */
  setFriction(friction: number): void {
    this.#edit(ColliderEdit.SetFriction, number("friction", friction));
  }

  /** Gives it one restitution, in place of any curve. */
  setRestitution(restitution: number): void {
    this.#edit(ColliderEdit.SetRestitution, number("restitution", restitution));
  }

  /** See {@link Collider.grip}. */
  setGrip(grip: number): void {
    this.#edit(ColliderEdit.SetGrip, number("grip", grip));
  }

  /** See {@link Collider.rollingResistance}. */
  setRollingResistance(rollingResistance: number): void {
    this.#edit(ColliderEdit.SetRollingResistance, number("rollingResistance", rollingResistance));
  }

  /** See {@link Collider.spinResistance}. */
  setSpinResistance(spinResistance: number): void {
    this.#edit(ColliderEdit.SetSpinResistance, number("spinResistance", spinResistance));
  }

  /** See {@link Collider.scatter}. */
  setScatter(scatter: number): void {
    this.#edit(ColliderEdit.SetScatter, number("scatter", scatter));
  }

  /** See {@link Collider.material}. */
  setMaterial(material: number): void {
    this.#edit(ColliderEdit.SetMaterial, whole("material", material));
  }

  /** Fills a sensor with a fluid, or drains it with `null`. */
  setFluid(contents: Fluid | null): void {
    this.#edit(ColliderEdit.SetFluid, optional(fluid)("fluid", contents));
  }

  /** Makes a sensor a force field, or turns that off with `null`. */
  setForceField(acceleration: Vector | null): void {
    this.#edit(ColliderEdit.SetForceField, optional(vector)("acceleration", acceleration));
  }
}
