import { BodyRef } from "./body-ref.js";
import { body, type Body } from "./body.js";
import { ColliderRef } from "./collider-ref.js";
import { collider, type Collider } from "./collider.js";
import { readContact, type Contact } from "./contact.js";
import { readVector, vector, type Vector } from "./dimension.js";
import { Query, RawPrediction, RawSnapshot, RawWorld, Table, WorldEdit, WorldRead } from "./engine.js";
import { readContactEvent, readImpact, readJointEvent, readStats } from "./events.js";
import type { ContactEvent, Impact, JointEvent, Stats } from "./events.js";
import { pose, type Placement } from "./geometry.js";
import { bodyId, colliderId, jointId, kindOf, readBody, readCollider, readJoint } from "./handles.js";
import type { BodyId, ColliderId, Handle, HandleKind, JointId } from "./handles.js";
import { JointRef } from "./joint-ref.js";
import { joint, type Joint } from "./joint.js";
import { Link } from "./link.js";
import { LAST_IN_PALETTE } from "./materials.js";
import { Meeting, type Hook } from "./meeting.js";
import { started } from "./module.js";
import { net, type Net, type NetParts } from "./net.js";
import { PoseBuffer } from "./poses.js";
import { readPrediction, trial, type Prediction, type Trial } from "./prediction.js";
import { query, readHit, type Filter, type Hit } from "./query.js";
import { shape, type Shape } from "./shape.js";
import { Snapshot } from "./snapshot.js";
import { bits, flag, list, number, optional, Reader, record, refuse, row, tuple, whole, type Wire } from "./wire.js";

const HAS: Record<HandleKind, WorldRead> = {
  body: WorldRead.HasBody,
  collider: WorldRead.HasCollider,
  joint: WorldRead.HasJoint,
};
const coefficients = record({ friction: optional(number), restitution: optional(number) });
const heightEdits = list(tuple(whole, number));
const facetEdits = list(tuple(whole, (name, value) => whole(name, value, LAST_IN_PALETTE)));

/**
 * Bodies, and everything that happens between them. Any consistent units work. Times are in seconds and angles in
 * radians. A call with bad input throws an `Error` that names the cause, and changes nothing.
 */
export class World {
  readonly #link: Link;
  readonly #poses = new PoseBuffer();

  /** An empty world, with this acceleration of free fall. */
  constructor(gravity: Vector);
  /** @internal */
  // eslint-disable-next-line @typescript-eslint/unified-signatures -- This one is left out of the published types.
  constructor(raw: RawWorld);
  constructor(from: Vector | RawWorld) {
    started();
    this.#link = new Link("world", from instanceof RawWorld ? from : RawWorld.of(row(vector("gravity", from))));
  }

  /** @internal */
  static rawOf(world: unknown): RawWorld {
    return world instanceof World ? world.#link.raw : refuse("world", "a World", world);
  }

  #read(...call: Wire[]): Reader {
    return this.#link.call(Table.WorldRead, call);
  }

  #edit(...call: Wire[]): Reader {
    return this.#link.call(Table.WorldEdit, call);
  }

  /** Adds a body with its colliders. */
  spawn(description: Body): BodyId {
    return readBody(this.#edit(WorldEdit.Spawn, body("body", description)));
  }

  /** Makes a rope, a net or a cloth. */
  spawnNet(description: Net): NetParts {
    const input = this.#edit(WorldEdit.SpawnNet, net("net", description));
    return { knots: input.list(readBody), cords: input.list(readJoint) };
  }

  /** Removes a body with its colliders and joints. The next step reports the end of its contacts and joints. */
  remove(id: BodyId): void {
    this.#edit(WorldEdit.Remove, bodyId("body", id));
  }

  /** Adds a collider to a body. */
  attach(to: BodyId, description: Collider): ColliderId {
    return readCollider(this.#edit(WorldEdit.Attach, bodyId("body", to), collider("collider", description)));
  }

  /** Removes a collider from its body. */
  detach(id: ColliderId): void {
    this.#edit(WorldEdit.Detach, colliderId("collider", id));
  }

  /** Swaps a collider for another. Its handle and its contacts carry on. */
  replace(id: ColliderId, replacement: Collider): void {
    this.#edit(WorldEdit.Replace, colliderId("collider", id), collider("replacement", replacement));
  }

  /** Joins two bodies. */
  join(description: Joint): JointId {
    return readJoint(this.#edit(WorldEdit.Join, joint("joint", description)));
  }

  /** Removes a joint. No event reports it. */
  unjoin(id: JointId): void {
    this.#edit(WorldEdit.Unjoin, jointId("joint", id));
  }

  /** Whether what a handle names is still in this world. */
  has(handle: Handle): boolean {
    return this.#read(HAS[kindOf(handle) ?? refuse("handle", "a handle", handle)], handle).flag();
  }

  /** For reading and changing a body. Once the body is removed, each use of it throws. */
  body(id: BodyId): BodyRef {
    bodyId("body", id);
    return new BodyRef(this.#link, id);
  }

  /** For reading and changing a collider. Once the collider is removed, each use of it throws. */
  collider(id: ColliderId): ColliderRef {
    colliderId("collider", id);
    return new ColliderRef(this.#link, id);
  }

  /** For reading and changing a joint. Once the joint is gone, each use of it throws. */
  joint(id: JointId): JointRef {
    jointId("joint", id);
    return new JointRef(this.#link, id);
  }

  /** Every body, in the order of {@link indexOf}. */
  bodies(): BodyId[] {
    return this.#read(WorldRead.Bodies).list(readBody);
  }

  /** The dynamic and kinematic bodies that are awake. No other body is moving. */
  awakeBodies(): BodyId[] {
    return this.#read(WorldRead.AwakeBodies).list(readBody);
  }

  /** Every joint, in the order of {@link indexOf}. */
  joints(): JointId[] {
    return this.#read(WorldRead.Joints).list(readJoint);
  }

  /** Advances by `dt` seconds, from 10⁻⁹ to 10, which may differ on each call. `hook` may change each meeting. */
  step(dt: number, hook?: Hook): void {
    if (hook !== undefined) {
      this.#stepWith(number("dt", dt), hook);
      return;
    }
    const refusal = this.#link.raw.step(number("dt", dt));
    if (refusal !== undefined) throw refusal;
  }

  // Apart from `step`, which a closure would make allocate.
  #stepWith(dt: number, hook: Hook): void {
    this.#link.withCallback(Meeting.answerer(hook), (callback) => {
      this.#link.raw.step_with(dt, callback);
    });
  }

  /**
   * Every body's pose part of the way through the last step, from 0 to 1, on the path that it really flew, bounces
   * included. A body's {@link POSE_STRIDE} numbers start at `indexOf(body) * POSE_STRIDE`, and those of an index with
   * no body are 0. The next call fills and returns the same array, unless the highest index has changed.
   */
  poses(fraction = 1): Float32Array {
    return this.#poses.read(this.#link.raw, number("fraction", fraction));
  }

  /** A wire frame of every collider and joint: the coordinates of both ends of each line, as `LineSegments` takes. */
  debugLines(fraction = 1): Float32Array {
    return this.#link.raw.debug_lines(number("fraction", fraction));
  }

  /** The last step's impacts, in time order. Settling too gently to bounce visibly is none. */
  impacts(): Impact[] {
    return this.#read(WorldRead.Impacts).list(readImpact);
  }

  /** The contacts and sensor overlaps that began or ended in the last step, and its crushes, in time order. */
  contactEvents(): ContactEvent[] {
    return this.#read(WorldRead.ContactEvents).list(readContactEvent);
  }

  /** Every two colliders that touch, asleep or not. A bounce is over at once, so it is among the impacts instead. */
  contacts(): Contact[] {
    return this.#read(WorldRead.Contacts).list(readContact);
  }

  /** The joints that broke in the last step, or that went with a body removed before or in it. */
  jointEvents(): JointEvent[] {
    return this.#read(WorldRead.JointEvents).list(readJointEvent);
  }

  /** The bodies whose position or speed passed 10¹⁵ in the last step. Each stands still until it is moved. */
  bodiesSetAside(): BodyId[] {
    return this.#read(WorldRead.BodiesSetAside).list(readBody);
  }

  /** What the last step did. */
  stats(): Stats {
    return readStats(this.#read(WorldRead.Stats));
  }

  /** Seconds simulated so far. */
  get time(): number {
    return this.#read(WorldRead.Time).number();
  }

  /** Steps taken so far. */
  get steps(): number {
    return this.#read(WorldRead.Steps).number();
  }

  /** The acceleration of free fall. */
  get gravity(): Vector {
    return readVector(this.#read(WorldRead.Gravity));
  }

  /** Changes gravity, and wakes every body if it is different. */
  setGravity(gravity: Vector): void {
    this.#edit(WorldEdit.SetGravity, vector("gravity", gravity));
  }

  /** The mass of a unit volume of air. */
  get airDensity(): number {
    return this.#read(WorldRead.AirDensity).number();
  }

  /** The default is 0, a vacuum. At sea level it is {@link AIR_DENSITY}. */
  setAirDensity(density: number): void {
    this.#edit(WorldEdit.SetAirDensity, number("airDensity", density));
  }

  /** The velocity of the air. */
  get wind(): Vector {
    return readVector(this.#read(WorldRead.Wind));
  }

  /** Moves the air, which bodies with {@link Aerodynamics} feel. */
  setWind(wind: Vector): void {
    this.#edit(WorldEdit.SetWind, vector("wind", wind));
  }

  /** Whether still bodies fall asleep, which they do by default. Asleep, they cost a step nothing. */
  setSleep(allowed: boolean): void {
    this.#edit(WorldEdit.SetSleep, flag("allowed", allowed));
  }

  /** Seeds the random angles of {@link Collider.scatter}. The default is 0. */
  setSeed(seed: number | bigint): void {
    this.#edit(WorldEdit.SetSeed, bits("seed", seed));
  }

  /** Sets coefficients between two {@link Collider.material | materials}. One left out is up to the colliders again. */
  setMaterialPair(a: number, b: number, pair: { readonly friction?: number; readonly restitution?: number }): void {
    this.#edit(WorldEdit.SetMaterialPair, whole("a", a), whole("b", b), coefficients("pair", pair));
  }

  /** Changes heights of a height field, and wakes the bodies near them. */
  setHeights(field: ColliderId, heights: readonly (readonly [index: number, height: number])[]): void {
    this.#edit(WorldEdit.SetHeights, colliderId("collider", field), heightEdits("heights", heights));
  }

  /** Changes which entry of its {@link Collider.facetMaterials | palette} a line, triangle or cell has. */
  setFacetMaterials(id: ColliderId, entries: readonly (readonly [place: number, entry: number])[]): void {
    this.#edit(WorldEdit.SetFacetMaterials, colliderId("collider", id), facetEdits("entries", entries));
  }

  /** The first collider on the line from `origin` to `origin + translation`. */
  castRay(origin: Vector, translation: Vector, filter: Filter = {}): Hit | undefined {
    const ray = [vector("origin", origin), vector("translation", translation)];
    return query(this.#link, filter, Query.CastRay, ray).optional(readHit);
  }

  /** The first collider that a convex `probe` meets as it moves, without turning, by `translation`. */
  castShape(probe: Shape, from: Placement, translation: Vector, filter: Filter = {}): Hit | undefined {
    const cast = [shape("probe", probe), pose("from", from), vector("translation", translation)];
    return query(this.#link, filter, Query.CastShape, cast).optional(readHit);
  }

  /** Every collider on the line, nearest first. A chain or mesh gives a hit for each facet. */
  castRayAll(origin: Vector, translation: Vector, filter: Filter = {}): Hit[] {
    const ray = [vector("origin", origin), vector("translation", translation)];
    return query(this.#link, filter, Query.CastRayAll, ray).list(readHit);
  }

  /** Every collider that {@link castShape} would meet if nothing stopped it, nearest first. */
  castShapeAll(probe: Shape, from: Placement, translation: Vector, filter: Filter = {}): Hit[] {
    const cast = [shape("probe", probe), pose("from", from), vector("translation", translation)];
    return query(this.#link, filter, Query.CastShapeAll, cast).list(readHit);
  }

  /** The points of `a` within `margin` of the convex `b`, as a contact would have. A negative distance is a depth. */
  contactPoints(a: ColliderId, b: ColliderId, margin = 0): Hit[] {
    const pair = [colliderId("a", a), colliderId("b", b)];
    return this.#read(WorldRead.ContactPoints, pair, number("margin", margin)).list(readHit);
  }

  /** Every collider within `margin` of a convex `probe`, in collider order. */
  overlaps(probe: Shape, at: Placement, margin = 0, filter: Filter = {}): Hit[] {
    const place = [shape("probe", probe), pose("at", at), number("margin", margin)];
    return query(this.#link, filter, Query.Overlaps, place).list(readHit);
  }

  /** The surface nearest to `point`, or the one that it is deepest inside. */
  closestPoint(point: Vector, maxDistance = Infinity, filter: Filter = {}): Hit | undefined {
    const search = [vector("point", point), number("maxDistance", maxDistance)];
    return query(this.#link, filter, Query.ClosestPoint, search).optional(readHit);
  }

  /**
   * The path and impacts of a body over the next `seconds`, from the engine's own step on a copy. If you step with a
   * hook, pass it here too. It is then told of meetings that may never happen, so it should change nothing else.
   */
  predict(id: BodyId, seconds: number, options: Trial = {}, hook?: Hook): Prediction {
    const call = [bodyId("body", id), number("seconds", seconds), trial("trial", options)];
    const link = this.#link;
    const raw =
      hook === undefined
        ? RawPrediction.of(link.raw, row(call))
        : link.withCallback(Meeting.answerer(hook), (callback) => RawPrediction.of(link.raw, row(call), callback));
    const [path, world] = [raw.path(), raw.world()];
    raw.free();
    return readPrediction(new Reader(path), world && new World(world));
  }

  /** A hash of the simulation's state, equal to Rust's `state_hash`, for checking that two runs agree. */
  stateHash(): bigint {
    return this.#read(WorldRead.StateHash).bits();
  }

  /** A copy of everything in it. To take one in every frame, use {@link saveInto}. */
  snapshot(): Snapshot {
    return new Snapshot(RawSnapshot.of(this.#link.raw));
  }

  /** Overwrites a snapshot, and reuses its memory. */
  saveInto(snapshot: Snapshot): void {
    Snapshot.rawOf(snapshot).save(this.#link.raw);
  }

  /** Becomes the world that was saved. Handles from before the save are valid again; drop those made since. */
  restore(snapshot: Snapshot): void {
    Snapshot.rawOf(snapshot).restore(this.#link.raw);
  }

  /** A whole, separate world, in which the same handles are valid. */
  clone(): World {
    return new World(this.#link.raw.copy());
  }

  /** Gives its memory back now, rather than when it is collected. It cannot be used afterwards. */
  free(): void {
    this.#link.free();
  }
}
