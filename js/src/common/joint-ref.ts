import { readAngular, readVector, vector, type Angular, type Vector } from "./dimension.js";
import { JointEdit, JointRead, Table } from "./engine.js";
import { readBody, type BodyId, type JointId } from "./handles.js";
import type { Link } from "./link.js";
import { number, optional, record, type Reader, type Wire } from "./wire.js";

const KINDS = ["hinge", "ball", "slider", "weld", "wheel", "rod", "rope", "spring", "drag"] as const;
/** The maker on {@link Joint} that a joint came from. */
export type JointKind = (typeof KINDS)[number];

const limits = optional(record({ low: number, high: number }));
const motor = optional(record({ speed: number, maxForce: number }));
const spring = optional(record({ stiffness: number, damping: number }));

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

  /** Its bodies. A drag has its one body twice. */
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

  /** How far a slider or wheel has slid. For other kinds, the distance between the anchors. */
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

  /** See {@link Joint.limits}. `null` removes them. */
  setLimits(to: { readonly low: number; readonly high: number } | null): void {
    this.#edit(JointEdit.SetLimits, limits("limits", to));
  }

  /** See {@link Joint.motor}. `null` removes it. */
  setMotor(to: { readonly speed: number; readonly maxForce: number } | null): void {
    this.#edit(JointEdit.SetMotor, motor("motor", to));
  }

  /** See {@link Joint.sprung}. `null` removes it. */
  setSpring(to: { readonly stiffness: number; readonly damping: number } | null): void {
    this.#edit(JointEdit.SetSpring, spring("spring", to));
  }

  /** The length of a rod or rope, or the rest length of a spring. Changed in every step, it acts as a winch. */
  setLength(length: number): void {
    this.#edit(JointEdit.SetLength, number("length", length));
  }

  /** Where a drag pulls to, in world coordinates. */
  setTarget(target: Vector): void {
    this.#edit(JointEdit.SetTarget, vector("target", target));
  }
}
