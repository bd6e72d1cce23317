import { number, refuse } from "./wire.js";

/** A frame counts for at most this many seconds, so that a slow one cannot make the next slower. */
const LONGEST_FRAME = 0.25;
/** A step this close to due is due. Rounded frame times would otherwise stutter. */
const SLACK = 1e-6;
/** The rates whose steps {@link World.step} takes. */
const [LOWEST_HZ, HIGHEST_HZ] = [0.1, 1e9];

/**
 * Turns frames of any length into steps of one length.
 *
 * ```ts
 * for (let due = clock.advance(frameSeconds); due > 0; due--) world.step(clock.dt);
 * draw(world.poses(clock.fraction));
 * ```
 */
export class Clock {
  readonly #hz: number;
  /** Time not yet simulated, in steps. */
  #owed = 0;
  /** The length of a step, in seconds. */
  readonly dt: number;

  /** A clock of `hz` steps a second. */
  constructor(hz: number) {
    if (number("hz", hz) < LOWEST_HZ || hz > HIGHEST_HZ) refuse("hz", `from ${LOWEST_HZ} to ${HIGHEST_HZ}`, hz);
    this.#hz = hz;
    this.dt = 1 / hz;
  }

  /** Lets a frame pass, and says how many steps are due. A frame counts for from 0 to 0.25 s. */
  advance(frameSeconds: number): number {
    this.#owed += Math.min(Math.max(number("frameSeconds", frameSeconds), 0), LONGEST_FRAME) * this.#hz;
    const due = Math.floor(this.#owed + SLACK);
    this.#owed = Math.max(this.#owed - due, 0);
    return due;
  }

  /** How far through the last step to draw. What is drawn is then exactly one step behind. */
  get fraction(): number {
    return this.#owed;
  }
}
