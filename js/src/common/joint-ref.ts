import { readAngular, readVector, rotation, vector, type Angular, type Rotation, type Vector } from "./dimension.js";
import { drive, freedom, limits, motor, readDrive, spring } from "./drive.js";
import type { Drive, Freedom, Limits, Motor, Spring } from "./drive.js";
import { JointEdit, JointRead, Table } from "./engine.js";
import { readPose, type Pose } from "./geometry.js";
import { readBody, type BodyId, type JointId } from "./handles.js";
import type { Link } from "./link.js";
import { flag, number, optional, type Reader, type Wire } from "./wire.js";

const KINDS = [
  "hinge",
  "ball",
  "slider",
  "weld",
  "wheel",
  "rod",
  "rope",
  "spring",
  "drag",
  "generic",
  "gear",
  "pulley",
] as const;
/** The maker on {@link Joint} that a joint came from. */
export type JointKind = (typeof KINDS)[number];

/** A joint of a world, from {@link World.joint}. It may be kept. Every change wakes its bodies. */
export class JointRef {
  readonly #link: Link;
  /** Its handle. */
  readonly id: JointId;

  /** @internal */
  constructor(link: Link, id: JointId) {
    this.#link = link;
    this.id = id;
  }

  #read(...call: Wire[]): Reader {
    return this.#link.call(Table.JointRead, this.id, call);
  }

  #edit(...call: Wire[]): void {
    this.#link.call(Table.JointEdit, this.id, call);
  }

  /** Its kind. */
  get kind(): JointKind {
    return this.#read(JointRead.Kind).choice(KINDS);
  }

  /** Its bodies. A drag has its one body twice, and a gear has the two that it pushes. */
  get bodies(): [BodyId, BodyId] {
    return this.#read(JointRead.Bodies).pair(readBody);
  }

  /** Where each body holds it, in world coordinates. A drag's first anchor is its target. */
  get anchors(): [Vector, Vector] {
    return this.#read(JointRead.Anchors).pair(readVector);
  }

  /** How far `b` has turned about the joint's axis, counting whole turns. */
  get angle(): number {
    return this.#read(JointRead.Angle).number();
  }

  /** How far a slider or wheel has slid, or the length of a pulley's rope. For other kinds, the distance between the anchors. */
  get distance(): number {
    return this.#read(JointRead.Distance).number();
  }

  /** The mean force that it put on `b` in the last step in which it was awake. */
  get force(): Vector {
    return readVector(this.#read(JointRead.Force));
  }

  /** The mean torque that it put on `b`, about its anchor, in that step. */
  get torque(): Angular {
    return readAngular(this.#read(JointRead.Torque));
  }

  /** Your own number. */
  get userData(): number {
    return this.#read(JointRead.UserData).number();
  }

  /** The two points that a pulley's rope runs over. */
  get fixedPoints(): [Vector, Vector] | undefined {
    return this.#read(JointRead.FixedPoints).optional((input) => input.pair(readVector));
  }

  /** Its frame in each body's own space. */
  get frames(): [Pose, Pose] {
    return this.#read(JointRead.Frames).pair(readPose);
  }

  /** See {@link setEnabled}. */
  get isEnabled(): boolean {
    return this.#read(JointRead.IsEnabled).flag();
  }

  /** How far `b` has slid or turned in one freedom. It is 0 if the joint has no such freedom. */
  travel(which: Freedom): number {
    return this.#read(JointRead.Travel, freedom("freedom", which)).number();
  }

  /** What acts on one freedom, unless that is locked or the joint has no such freedom. */
  drive(which: Freedom): Drive | undefined {
    return this.#read(JointRead.Drive, freedom("freedom", which)).optional(readDrive);
  }

  /** Says what acts on one freedom. `null` locks it, on a generic joint or a wheel's steering. */
  setDrive(which: Freedom, acting: Drive | null): void {
    this.#edit(JointEdit.SetDrive, freedom("freedom", which), optional(drive)("drive", acting));
  }

  /** Aims the springs of its turns at a rotation of `b` in `a`'s axes. Call it in each step to follow an animation. */
  setPose(turn: Rotation): void {
    this.#edit(JointEdit.SetPose, rotation("pose", turn));
  }

  /** A disabled joint keeps its handle and settings. It holds nothing, and its bodies collide. */
  setEnabled(isEnabled: boolean): void {
    this.#edit(JointEdit.SetEnabled, flag("isEnabled", isEnabled));
  }

  /** See {@link Joint.limits}. `null` removes them. */
  setLimits(to: Limits | null): void {
    this.#edit(JointEdit.SetLimits, limits("limits", to));
  }

  /** See {@link Joint.motor}. `null` removes it. */
  setMotor(to: Motor | null): void {
    this.#edit(JointEdit.SetMotor, motor("motor", to));
  }

  /** See {@link Joint.sprung}. `null` removes it. */
  setSpring(to: Spring | null): void {
    this.#edit(JointEdit.SetSpring, spring("spring", to));
  }

  /** The length of a rod, rope or pulley, or the rest length of a spring. Changed in every step, it acts as a winch. */
  setLength(length: number): void {
    this.#edit(JointEdit.SetLength, number("length", length));
  }

  /** Where a drag pulls to, in world coordinates. */
  setTarget(target: Vector): void {
    this.#edit(JointEdit.SetTarget, vector("target", target));
  }
}
