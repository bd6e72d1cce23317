import { readVector, vector, type Vector } from "./dimension.js";
import { CharacterCall, CharacterOption, RawCharacter } from "./engine.js";
import { bodyId, readBody, readCollider, type BodyId, type ColliderId } from "./handles.js";
import { Owned, started } from "./module.js";
import { bytes, number, Reader, row, settings, type Wire } from "./wire.js";
import { World } from "./world.js";

/** How a {@link Character} moves. The defaults are shares of its collider's height, so they suit any unit. */
export interface CharacterSettings {
  /** The default is +y. Turn the body to match. */
  readonly up?: Vector;
  /** The steepest floor, in radians. The default is 50°, and the most is 85°. */
  readonly maxSlope?: number;
  /** The highest ledge that it walks onto. The default is a quarter of its height. */
  readonly stepHeight?: number;
  /** How far it follows the ground down rather than fall. The default is a quarter of its height. */
  readonly snapDistance?: number;
  /** Its weight on a dynamic body. The default is its bounding box at density 1. */
  readonly mass?: number;
  /** The most force that it puts on dynamic bodies. The default gives its own mass 5 heights/s². */
  readonly pushForce?: number;
}

/** Something that a character or a wheel stands on or ran into. */
export interface Touch {
  /** The collider's body. */
  readonly body: BodyId;
  /** The collider. */
  readonly collider: ColliderId;
  /** Where, in world coordinates. */
  readonly point: Vector;
  /** The unit normal out of the collider. */
  readonly normal: Vector;
}

const characterSettings = settings({
  up: [CharacterOption.Up, vector],
  maxSlope: [CharacterOption.MaxSlope, number],
  stepHeight: [CharacterOption.StepHeight, number],
  snapDistance: [CharacterOption.SnapDistance, number],
  mass: [CharacterOption.Mass, number],
  pushForce: [CharacterOption.PushForce, number],
});

/** @internal */
export function readTouch(input: Reader): Touch {
  return { body: readBody(input), collider: readCollider(input), point: readVector(input), normal: readVector(input) };
}

/** Moves a kinematic body as a player on foot: up steps and slopes, along walls and with platforms. */
export class Character {
  #owned: Owned<RawCharacter>;

  /** The ranges of its settings are checked by {@link drive}. */
  constructor(options: CharacterSettings = {}) {
    started();
    this.#owned = new Owned("character", RawCharacter.of(row(characterSettings("settings", options))));
  }

  /** Reads what {@link toBytes} or Rust's `to_bytes` wrote. */
  static fromBytes(data: Uint8Array): Character {
    const character = new Character();
    character.free();
    character.#owned = new Owned("character", RawCharacter.from_bytes(bytes(data)));
    return character;
  }

  #call(...call: Wire[]): Reader {
    return new Reader(this.#owned.raw.call(row(call)));
  }

  /**
   * Sets the velocity of `body`, so that the next step of `dt` moves it as far as it can go. Call it once before each
   * step. `velocity` is relative to the ground, and any upward part of it is a jump. The game adds gravity.
   */
  drive(world: World, body: BodyId, velocity: Vector, dt: number): void {
    const call = [bodyId("body", body), vector("velocity", velocity), number("dt", dt)];
    this.#owned.raw.drive(World.rawOf(world), row(call));
  }

  /** The velocity that was asked for, without the parts that floors, walls and ceilings blocked. */
  get velocity(): Vector {
    return readVector(this.#call(CharacterCall.Velocity));
  }

  /** What it stands on, if anything. */
  get ground(): Touch | undefined {
    return this.#call(CharacterCall.Ground).optional(readTouch);
  }

  /** What it ran into or landed on in its last move, once for each collider. */
  touched(): Touch[] {
    return this.#call(CharacterCall.Touched).list(readTouch);
  }

  /** Whether it is in an overlap that it cannot leave, as under a press. */
  get isSqueezed(): boolean {
    return this.#call(CharacterCall.IsSqueezed).flag();
  }

  /** Falls through the one-way collider that it stands on. */
  dropThrough(): void {
    this.#call(CharacterCall.DropThrough);
  }

  /** Changes which way is up. */
  setUp(up: Vector): void {
    this.#call(CharacterCall.SetUp, vector("up", up));
  }

  /** Its settings and state, to store beside the world's snapshot. */
  toBytes(): Uint8Array {
    return this.#owned.raw.to_bytes();
  }

  /** Gives its memory back now, rather than when it is collected. It cannot be used afterwards. */
  free(): void {
    this.#owned.free();
  }
}
