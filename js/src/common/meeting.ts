import { readVector, vector, type Vector } from "./dimension.js";
import { MeetingEdit } from "./engine.js";
import { bodyId, readBody, readCollider, type BodyId, type ColliderId } from "./handles.js";
import { number, readNumber, refuse, type Reader, type Wire } from "./wire.js";

/**
 * Called before each impact, and once before a contact is first solved as resting, in the same order in every run.
 * It may not use the world that is being stepped. If it throws, the step ends without it and then throws the same.
 */
export type Hook = (meeting: Meeting) => void;

/**
 * Two colliders about to meet, as given to a {@link Hook}. Each pair holds the first body's entry, then the
 * second's. A change that the engine refuses is thrown by the step, once that has ended.
 */
export class Meeting {
  /** The two bodies. */
  readonly bodies: readonly [BodyId, BodyId];
  /** The two colliders. */
  readonly colliders: readonly [ColliderId, ColliderId];
  /** Which line or triangle is met, if the first collider is a chain, mesh or height field. */
  readonly facet: number | undefined;
  /** The bodies' user data. */
  readonly userData: readonly [number, number];
  /** The colliders' user data. */
  readonly colliderUserData: readonly [number, number];
  /** Where the bodies' origins are at this instant. */
  readonly positions: readonly [Vector, Vector];
  /** The bodies' velocities just before they meet. */
  readonly velocities: readonly [Vector, Vector];
  /** Whether this is an impact, rather than the start of a resting contact. */
  readonly isImpact: boolean;
  /** Seconds since the step began. */
  readonly time: number;
  /** Where they meet, in world coordinates. */
  readonly point: Vector;
  /** The unit normal, from the first body to the second. */
  readonly normal: Vector;
  /** How fast they are closing along the normal. */
  readonly speed: number;
  /** The friction that will be used, unless it is set. */
  readonly friction: number;
  /** The restitution that will be used, unless it is set. */
  readonly restitution: number;
  #edits: Wire[] | undefined = [];

  /** @internal */
  constructor(input: Reader) {
    this.bodies = input.pair(readBody);
    this.colliders = input.pair(readCollider);
    this.facet = input.optional(readNumber);
    this.userData = input.pair(readNumber);
    this.colliderUserData = input.pair(readNumber);
    this.positions = input.pair(readVector);
    this.velocities = input.pair(readVector);
    this.isImpact = input.flag();
    this.time = input.number();
    this.point = readVector(input);
    this.normal = readVector(input);
    this.speed = input.number();
    this.friction = input.number();
    this.restitution = input.number();
  }

  /** @internal Answers the module's questions with what `hook` asks for. */
  static answerer(hook: Hook): (question: Reader) => Wire {
    if (typeof hook !== "function") refuse("hook", "a function", hook);
    return (question) => {
      const meeting = new Meeting(question);
      const edits = meeting.#edits ?? [];
      try {
        hook(meeting);
      } finally {
        meeting.#edits = undefined;
      }
      return [edits.length, edits];
    };
  }

  #edit(...call: Wire[]): void {
    if (this.#edits === undefined) throw new Error("a meeting cannot be changed after its hook has returned");
    this.#edits.push(call);
  }

  /** Lets the two pass through each other until they have come apart. */
  cancel(): void {
    this.#edit(MeetingEdit.Cancel);
  }

  /** Uses another friction, for this impact or for as long as this contact lasts. */
  setFriction(friction: number): void {
    this.#edit(MeetingEdit.SetFriction, number("friction", friction));
  }

  /** Uses another restitution, for this impact or for as long as this contact lasts. */
  setRestitution(restitution: number): void {
    this.#edit(MeetingEdit.SetRestitution, number("restitution", restitution));
  }

  /** Has one of the two, which must be dynamic, leave this impact at `velocity`. */
  setVelocityAfter(body: BodyId, velocity: Vector): void {
    this.#edit(MeetingEdit.SetVelocityAfter, bodyId("body", body), vector("velocity", velocity));
  }

  /** Removes one of the two just after this impact: nothing else hits it, even in this step. */
  removeAfter(body: BodyId): void {
    this.#edit(MeetingEdit.RemoveAfter, bodyId("body", body));
  }
}
