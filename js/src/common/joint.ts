import { described, Description } from "./description.js";
import { rotation, vector, type Rotation, type Vector } from "./dimension.js";
import { drive, freedom, type Drive, type Freedom } from "./drive.js";
import { JointOption, NewJoint } from "./engine.js";
import { pose, type Placement } from "./geometry.js";
import { bodyId, jointId, type BodyId, type JointId } from "./handles.js";
import { flag, number, tuple, userData, type Wire } from "./wire.js";

function between(kind: NewJoint, a: BodyId, b: BodyId, ...rest: Wire[]): Joint {
  return new Joint(new Description([kind, bodyId("a", a), bodyId("b", b), rest]));
}

/**
 * A joint to be made by {@link World.join}. Anchors and directions are in world coordinates, as the bodies stand at
 * that moment. Angles and slides count from there, and are `b`'s relative to `a`. To tie something to the world,
 * use a static body. Each method returns a new description.
 */
export class Joint {
  /** @internal */
  readonly description: Description;

  /** @internal */
  constructor(description: Description) {
    this.description = description;
  }

  /** Lets `b` only turn about an {@link axis} through `anchor`. */
  static hinge(a: BodyId, b: BodyId, anchor: Vector): Joint {
    return between(NewJoint.Hinge, a, b, vector("anchor", anchor));
  }

  /** Lets `b` only turn about `anchor`, in any direction. In 2D it acts as a hinge. */
  static ball(a: BodyId, b: BodyId, anchor: Vector): Joint {
    return between(NewJoint.Ball, a, b, vector("anchor", anchor));
  }

  /** Lets `b` only slide along `direction`, which turns with `a`. */
  static slider(a: BodyId, b: BodyId, anchor: Vector, direction: Vector): Joint {
    return between(NewJoint.Slider, a, b, vector("anchor", anchor), vector("direction", direction));
  }

  /** Holds the two together at `anchor`. */
  static weld(a: BodyId, b: BodyId, anchor: Vector): Joint {
    return between(NewJoint.Weld, a, b, vector("anchor", anchor));
  }

  /** Lets the wheel `b` spin about its {@link axis} and slide along `direction`. {@link sprung} gives it suspension. */
  static wheel(a: BodyId, b: BodyId, anchor: Vector, direction: Vector): Joint {
    return between(NewJoint.Wheel, a, b, vector("anchor", anchor), vector("direction", direction));
  }

  /** Keeps the anchors as far apart as they are. */
  static rod(a: BodyId, b: BodyId, anchorA: Vector, anchorB: Vector): Joint {
    return between(NewJoint.Rod, a, b, vector("anchorA", anchorA), vector("anchorB", anchorB));
  }

  /** Keeps the anchors within `length` of each other. */
  static rope(a: BodyId, b: BodyId, anchorA: Vector, anchorB: Vector, length: number): Joint {
    const anchors = [vector("anchorA", anchorA), vector("anchorB", anchorB)];
    return between(NewJoint.Rope, a, b, anchors, number("length", length));
  }

  /** A spring of rest `length` between the anchors. See {@link sprung}. */
  static spring(
    a: BodyId,
    b: BodyId,
    anchorA: Vector,
    anchorB: Vector,
    length: number,
    stiffness: number,
    damping: number,
  ): Joint {
    const anchors = [vector("anchorA", anchorA), vector("anchorB", anchorB)];
    const spring = [number("length", length), number("stiffness", stiffness), number("damping", damping)];
    return between(NewJoint.Spring, a, b, anchors, spring);
  }

  /** Holds the two together at `anchor`, but for each freedom that is given a {@link drive}. `direction` is its x. */
  static generic(a: BodyId, b: BodyId, anchor: Vector, direction: Vector): Joint {
    return between(NewJoint.Generic, a, b, vector("anchor", anchor), vector("direction", direction));
  }

  /**
   * Keeps the travel of `second` at `ratio` times that of `first`. Each is a hinge or a slider, and the two are
   * mounted on static bodies or share a body. It is removed with either of them.
   */
  static gear(first: JointId, second: JointId, ratio: number): Joint {
    const joints = [jointId("first", first), jointId("second", second)];
    return new Joint(new Description([NewJoint.Gear, joints, number("ratio", ratio)]));
  }

  /** A rope from each body's anchor up to its fixed point. `a`'s length plus `ratio` times `b`'s never grows. */
  static pulley(
    a: BodyId,
    b: BodyId,
    anchors: readonly [Vector, Vector],
    over: readonly [Vector, Vector],
    ratio = 1,
  ): Joint {
    const both = tuple(vector, vector);
    return between(NewJoint.Pulley, a, b, both("anchors", anchors), both("over", over), number("ratio", ratio));
  }

  /** Holds `body` by `point`, as a mouse does, and pulls it to the place given to {@link JointRef.setTarget}. */
  static drag(body: BodyId, point: Vector): Joint {
    return new Joint(new Description([NewJoint.Drag, bodyId("body", body), vector("point", point)]));
  }

  #and(...option: Wire[]): Joint {
    return new Joint(this.description.and(option));
  }

  /** In 3D: the axis of a hinge, of a wheel, or of a ball joint's cone and twist. The default is +z. */
  axis(axis: Vector): Joint {
    return this.#and(JointOption.Axis, vector("axis", axis));
  }

  /** Bounds a hinge's angle, a ball joint's twist, a slider's or wheel's slide, or a spring's length. */
  limits(low: number, high: number): Joint {
    return this.#and(JointOption.Limits, number("low", low), number("high", high));
  }

  /** Drives it at `speed`, with a force or torque of at most `maxForce`. At speed 0 it is friction. */
  motor(speed: number, maxForce: number): Joint {
    return this.#and(JointOption.Motor, number("speed", speed), number("maxForce", maxForce));
  }

  /** Pulls it to its {@link target}, with `stiffness × displacement + damping × speed`. */
  sprung(stiffness: number, damping: number): Joint {
    return this.#and(JointOption.Sprung, number("stiffness", stiffness), number("damping", damping));
  }

  /** The angle or slide to which {@link sprung} pulls. The default is 0, where it starts. */
  target(travel: number): Joint {
    return this.#and(JointOption.Target, number("target", travel));
  }

  /** The rotation to which the springs of its turns pull. See {@link JointRef.setPose}. */
  pose(turn: Rotation): Joint {
    return this.#and(JointOption.Pose, rotation("pose", turn));
  }

  /** Places it by a frame in each body's own space, in place of its anchors and axes. x slides and z turns. */
  frames(onA: Placement, onB: Placement): Joint {
    return this.#and(JointOption.Frames, pose("onA", onA), pose("onB", onB));
  }

  /** Frees one freedom, and says what acts on it: for a generic joint, a ball joint's swing or a wheel's steering. */
  drive(which: Freedom, acting: Drive): Joint {
    return this.#and(JointOption.Drive, freedom("freedom", which), drive("drive", acting));
  }

  /** In 3D: a ball joint's axis may swing by at most this many radians. */
  cone(angle: number): Joint {
    return this.#and(JointOption.Cone, number("cone", angle));
  }

  /** It breaks when its mean force or torque over a step passes these. Either may be `Infinity`. */
  breaksAt(force: number, torque: number): Joint {
    return this.#and(JointOption.BreaksAt, number("force", force), number("torque", torque));
  }

  /** Whether the two bodies still collide with each other. Without this they do not. */
  collide(collides = true): Joint {
    return this.#and(JointOption.Collide, flag("collide", collides));
  }

  /** A whole number of your own, which the engine only hands back. */
  userData(data: number): Joint {
    return this.#and(JointOption.UserData, userData(data));
  }
}

/** @internal */
export const joint = described(Joint, "a Joint, such as Joint.hinge(a, b, anchor)");
