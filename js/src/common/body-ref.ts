import { BODY_KINDS, bodyKind, locks, massProperties, readMassProperties } from "./body.js";
import type { BodyKind, Lock, MassProperties } from "./body.js";
import { readContact, type Contact } from "./contact.js";
import { angular, readAngular, readRotation, readVector, rotation, vector } from "./dimension.js";
import type { Angular, Rotation, Vector } from "./dimension.js";
import { BodyEdit, BodyRead, Table } from "./engine.js";
import { pose, readPose, type Placement, type Pose } from "./geometry.js";
import { readCollider, type BodyId, type ColliderId } from "./handles.js";
import type { Link } from "./link.js";
import { aerodynamics, type Aerodynamics } from "./materials.js";
import { flag, number, optional, userData, type Reader, type Wire } from "./wire.js";

/**
 * A body of a world, from {@link World.body}. It may be kept: each property reads the body as it is now, and gives
 * a copy. Every change wakes the body. Points and directions are in world coordinates.
 */
export class BodyRef {
  readonly #link: Link;
  /** Its handle. */
  readonly id: BodyId;

  /** @internal */
  constructor(link: Link, id: BodyId) {
    this.#link = link;
    this.id = id;
  }

  #read(...call: Wire[]): Reader {
    return this.#link.call(Table.BodyRead, this.id, call);
  }

  #edit(...call: Wire[]): void {
    this.#link.call(Table.BodyEdit, this.id, call);
  }

  /** What moves it. */
  get kind(): BodyKind {
    return this.#read(BodyRead.Kind).choice(BODY_KINDS);
  }

  /** The position of its origin. */
  get position(): Vector {
    return readVector(this.#read(BodyRead.Position));
  }

  /** Its orientation. */
  get rotation(): Rotation {
    return readRotation(this.#read(BodyRead.Rotation));
  }

  /** The position of its origin, and its orientation. */
  get pose(): Pose {
    return readPose(this.#read(BodyRead.Pose));
  }

  /** Its pose part of the way through the last step, from 0 to 1, on the path that it really flew. */
  poseAt(fraction: number): Pose {
    return readPose(this.#read(BodyRead.PoseAt, number("fraction", fraction)));
  }

  /** Its centre of mass. That is its origin unless it is dynamic. */
  get centreOfMass(): Vector {
    return readVector(this.#read(BodyRead.CentreOfMass));
  }

  /** The velocity of its centre of mass. */
  get velocity(): Vector {
    return readVector(this.#read(BodyRead.Velocity));
  }

  /** The velocity of the point of it that is now at `point`. */
  velocityAt(point: Vector): Vector {
    return readVector(this.#read(BodyRead.VelocityAt, vector("point", point)));
  }

  /** Its spin, in radians a second. */
  get angularVelocity(): Angular {
    return readAngular(this.#read(BodyRead.AngularVelocity));
  }

  /** Its mass, or 0 unless it is dynamic. */
  get mass(): number {
    return this.#read(BodyRead.Mass).number();
  }

  /** Its mass, centre and inertia, all 0 unless it is dynamic. */
  get massProperties(): MassProperties {
    return readMassProperties(this.#read(BodyRead.MassProperties));
  }

  /** The energy of its movement and its spin. */
  get kineticEnergy(): number {
    return this.#read(BodyRead.KineticEnergy).number();
  }

  /** Whether it has come to rest and is no longer simulated. A static body never sleeps. */
  get isAsleep(): boolean {
    return this.#read(BodyRead.IsAsleep).flag();
  }

  /** Whether it may fall asleep. */
  get canSleep(): boolean {
    return this.#read(BodyRead.CanSleep).flag();
  }

  /** See {@link setEnabled}. */
  get isEnabled(): boolean {
    return this.#read(BodyRead.IsEnabled).flag();
  }

  /** The limit on its speed, which may be `Infinity`. */
  get maxSpeed(): number {
    return this.#read(BodyRead.MaxSpeed).number();
  }

  /** The limit on its spin, which may be `Infinity`. */
  get maxAngularSpeed(): number {
    return this.#read(BodyRead.MaxAngularSpeed).number();
  }

  /** Your own number. */
  get userData(): number {
    return this.#read(BodyRead.UserData).number();
  }

  /** Its colliders, in the order they were added. */
  colliders(): ColliderId[] {
    return this.#read(BodyRead.Colliders).list(readCollider);
  }

  /** What touches it, asleep or not. It may be either body of each. */
  contacts(): Contact[] {
    return this.#read(BodyRead.Contacts).list(readContact);
  }

  /** Changes its momentum now. Away from its centre of mass, at `point`, that spins it too. */
  applyImpulse(impulse: Vector, point?: Vector): void {
    if (point === undefined) this.#edit(BodyEdit.ApplyImpulse, vector("impulse", impulse));
    else this.#edit(BodyEdit.ApplyImpulseAt, vector("impulse", impulse), vector("point", point));
  }

  /** Changes its angular momentum now. */
  applyAngularImpulse(impulse: Angular): void {
    this.#edit(BodyEdit.ApplyAngularImpulse, angular("impulse", impulse));
  }

  /** Pushes it throughout the next step, at its centre of mass or at `point`. */
  applyForce(force: Vector, point?: Vector): void {
    if (point === undefined) this.#edit(BodyEdit.ApplyForce, vector("force", force));
    else this.#edit(BodyEdit.ApplyForceAt, vector("force", force), vector("point", point));
  }

  /** Turns it throughout the next step. */
  applyTorque(torque: Angular): void {
    this.#edit(BodyEdit.ApplyTorque, angular("torque", torque));
  }

  /** Changes what moves it. */
  setKind(kind: BodyKind): void {
    this.#edit(BodyEdit.SetKind, bodyKind("kind", kind));
  }

  /** Teleports it. It hits nothing on the way. */
  setPosition(position: Vector): void {
    this.#edit(BodyEdit.SetPosition, vector("position", position));
  }

  /** Turns it at once. It hits nothing on the way. */
  setRotation(turn: Rotation): void {
    this.#edit(BodyEdit.SetRotation, rotation("rotation", turn));
  }

  /** Teleports and turns it. It hits nothing on the way. */
  setPose(to: Placement): void {
    this.#edit(BodyEdit.SetPose, pose("pose", to));
  }

  /** Moves a kinematic body to a pose over the next step, so that it strikes and carries what is in its way. */
  moveTo(to: Placement): void {
    this.#edit(BodyEdit.MoveTo, pose("pose", to));
  }

  /** Sets the velocity of its centre of mass. */
  setVelocity(velocity: Vector): void {
    this.#edit(BodyEdit.SetVelocity, vector("velocity", velocity));
  }

  /** Sets its spin. */
  setAngularVelocity(spin: Angular): void {
    this.#edit(BodyEdit.SetAngularVelocity, angular("angularVelocity", spin));
  }

  /** See {@link Body.linearDamping}. */
  setLinearDamping(damping: number): void {
    this.#edit(BodyEdit.SetLinearDamping, number("linearDamping", damping));
  }

  /** See {@link Body.angularDamping}. */
  setAngularDamping(damping: number): void {
    this.#edit(BodyEdit.SetAngularDamping, number("angularDamping", damping));
  }

  /** See {@link Body.gravityScale}. */
  setGravityScale(scale: number): void {
    this.#edit(BodyEdit.SetGravityScale, number("gravityScale", scale));
  }

  /** Replaces its locks. With none, it is free. */
  setLocks(...axes: Lock[]): void {
    this.#edit(BodyEdit.SetLocks, locks("locks", axes));
  }

  /** See {@link Body.massProperties}. With `null`, its colliders give its mass again. */
  setMassProperties(properties: MassProperties | null): void {
    this.#edit(BodyEdit.SetMassProperties, optional(massProperties)("massProperties", properties));
  }

  /** See {@link Body.aerodynamics}. */
  setAerodynamics(air: Aerodynamics): void {
    this.#edit(BodyEdit.SetAerodynamics, aerodynamics("aerodynamics", air));
  }

  /** See {@link Body.maxSpeed}. */
  setMaxSpeed(speed: number): void {
    this.#edit(BodyEdit.SetMaxSpeed, number("maxSpeed", speed));
  }

  /** See {@link Body.maxAngularSpeed}. */
  setMaxAngularSpeed(speed: number): void {
    this.#edit(BodyEdit.SetMaxAngularSpeed, number("maxAngularSpeed", speed));
  }

  /** See {@link Body.canSleep}. */
  setCanSleep(canSleep: boolean): void {
    this.#edit(BodyEdit.SetCanSleep, flag("canSleep", canSleep));
  }

  /** A disabled body keeps its handle, pose and velocity. It stands still, meets nothing, and no query finds it. */
  setEnabled(isEnabled: boolean): void {
    this.#edit(BodyEdit.SetEnabled, flag("isEnabled", isEnabled));
  }

  /** See {@link Body.userData}. */
  setUserData(data: number): void {
    this.#edit(BodyEdit.SetUserData, userData(data));
  }

  /** Wakes it, with all that it rests on or is joined to. */
  wake(): void {
    this.#edit(BodyEdit.Wake);
  }
}
