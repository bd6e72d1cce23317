import { collider, type Collider } from "./collider.js";
import { described, Description } from "./description.js";
import { angular, inertia, readInertia, readVector, rotation, vector } from "./dimension.js";
import type { Angular, Inertia, Rotation, Vector } from "./dimension.js";
import { BodyOption, NewBody } from "./engine.js";
import { aerodynamics, preset, type Aerodynamics, type Preset } from "./materials.js";
import { choice, flag, list, number, record, userData, type Reader, type Wire } from "./wire.js";

/** What moves a body: gravity, forces and contacts; only the velocity that you give it; or nothing. */
export type BodyKind = "dynamic" | "kinematic" | "static";

const LOCKS = ["x", "y", "z", "turnX", "turnY", "turnZ", "translation", "rotation"] as const;
/** A world axis along or about which a body cannot move, or all those of one kind. */
export type Lock = (typeof LOCKS)[number];

/** A body's mass, and how it is spread. */
export interface MassProperties {
  /** All of it. */
  readonly mass: number;
  /** Its centre, in the body's frame. */
  readonly centre: Vector;
  /** About that centre, in the body's axes. */
  readonly inertia: Inertia;
}

/** @internal */
export const BODY_KINDS: readonly BodyKind[] = ["dynamic", "kinematic", "static"];
/** @internal */
export const bodyKind = choice(BODY_KINDS);
/** @internal */
export const locks = list(choice(LOCKS));
/** @internal */
export const massProperties = record({ mass: number, centre: vector, inertia });

/** @internal */
export function readMassProperties(input: Reader): MassProperties {
  return { mass: input.number(), centre: readVector(input), inertia: readInertia(input) };
}

/**
 * A body to be made by {@link World.spawn}. Each method returns a new description and leaves this one as it is,
 * so one can be spawned many times.
 */
export class Body {
  /** @internal */
  readonly description: Description;

  /** @internal */
  constructor(description: Description) {
    this.description = description;
  }

  /** Of any kind. */
  static of(kind: BodyKind): Body {
    return new Body(new Description([NewBody.OfKind, bodyKind("kind", kind)]));
  }

  /** Moves by gravity, forces and contacts. Its mass comes from its colliders, and is 1 if it has none. */
  static dynamic(): Body {
    return Body.of("dynamic");
  }

  /** Moves at the velocity that you give it. It pushes others, and nothing pushes it. */
  static kinematic(): Body {
    return Body.of("kinematic");
  }

  /** Never moves. Its kind is `"static"`. */
  static fixed(): Body {
    return Body.of("static");
  }

  /** A whole real ball, in SI units: its size, mass, inertia, surface and aerodynamics. */
  static preset(name: Preset): Body {
    return new Body(new Description([NewBody.OfPreset, preset("preset", name)]));
  }

  #and(...option: Wire[]): Body {
    return new Body(this.description.and(option));
  }

  /** Adds colliders. Several make a compound. */
  with(...colliders: Collider[]): Body {
    return this.#and(BodyOption.With, list(collider)("colliders", colliders));
  }

  /** The position of its origin. */
  at(position: Vector): Body {
    return this.#and(BodyOption.At, vector("position", position));
  }

  /** Its orientation. */
  rotated(turn: Rotation): Body {
    return this.#and(BodyOption.Rotated, rotation("rotation", turn));
  }

  /** The velocity of its centre of mass. */
  velocity(velocity: Vector): Body {
    return this.#and(BodyOption.Velocity, vector("velocity", velocity));
  }

  /** Its spin, in radians a second. */
  angularVelocity(spin: Angular): Body {
    return this.#and(BodyOption.AngularVelocity, angular("angularVelocity", spin));
  }

  /** Its velocity decays as `exp(-damping × seconds)`. */
  linearDamping(damping: number): Body {
    return this.#and(BodyOption.LinearDamping, number("linearDamping", damping));
  }

  /** Its spin decays as `exp(-damping × seconds)`. */
  angularDamping(damping: number): Body {
    return this.#and(BodyOption.AngularDamping, number("angularDamping", damping));
  }

  /** A factor on the world's gravity. */
  gravityScale(scale: number): Body {
    return this.#and(BodyOption.GravityScale, number("gravityScale", scale));
  }

  /** The ways in which it cannot move. */
  locks(...axes: Lock[]): Body {
    return this.#and(BodyOption.Locks, locks("locks", axes));
  }

  /** A mass, centre and inertia in place of its colliders'. */
  massProperties(properties: MassProperties): Body {
    return this.#and(BodyOption.MassProperties, massProperties("massProperties", properties));
  }

  /** Drag and lift. A world is a vacuum until {@link World.setAirDensity}. */
  aerodynamics(air: Aerodynamics): Body {
    return this.#and(BodyOption.Aerodynamics, aerodynamics("aerodynamics", air));
  }

  /** It is slowed to this speed, whatever pushes it. The default is `Infinity`. */
  maxSpeed(speed: number): Body {
    return this.#and(BodyOption.MaxSpeed, number("maxSpeed", speed));
  }

  /** The same for its spin, in radians a second. */
  maxAngularSpeed(speed: number): Body {
    return this.#and(BodyOption.MaxAngularSpeed, number("maxAngularSpeed", speed));
  }

  /** Whether it falls asleep when it is still, as it does by default. If not, nor does what it touches. */
  canSleep(canSleep: boolean): Body {
    return this.#and(BodyOption.CanSleep, flag("canSleep", canSleep));
  }

  /** A whole number of your own, which the engine only hands back. */
  userData(data: number): Body {
    return this.#and(BodyOption.UserData, userData(data));
  }
}

/** @internal */
export const body = described(Body, "a Body, such as Body.dynamic()");
