// The recent past, as snapshots.

import type { Snapshot, World } from "carom-3d";
import type { Script } from "./scene.ts";

/** A snapshot takes a few kilobytes for each body, so all of them together hold no more bodies than this. */
const MOST_BODIES_KEPT = 100_000;
/** Ten seconds. A larger world spans them with fewer snapshots. */
const STEPS_KEPT = 600;

interface Moment {
  snapshot: Snapshot;
  state: object | undefined;
  restore: (() => void) | undefined;
}

export class History {
  /** The steps from one moment to the next. */
  readonly interval: number;
  /** The moment that the world is at, or last passed. */
  place = -1;
  readonly #moments: Moment[] = [];

  constructor(
    readonly world: World,
    readonly script: Script,
  ) {
    this.interval = Math.ceil((STEPS_KEPT * world.bodies().length) / MOST_BODIES_KEPT);
    this.record();
  }

  get length(): number {
    return this.#moments.length;
  }

  /** Call it after each step. Going on from an earlier moment forgets those that came after it. */
  record(): void {
    const { world, script } = this;
    for (const { snapshot } of this.#moments.splice(this.place + 1)) snapshot.free();
    if (world.steps % this.interval !== 0) return;
    const oldest = this.length * this.interval > STEPS_KEPT ? this.#moments.shift()?.snapshot : undefined;
    if (oldest) world.saveInto(oldest);
    const moment = {
      snapshot: oldest ?? world.snapshot(),
      state: structuredClone(script.state),
      restore: script.save?.(),
    };
    this.place = this.#moments.push(moment) - 1;
  }

  seek(place: number): void {
    this.place = Math.min(Math.max(place, 0), this.length - 1);
    const moment = this.#moments[this.place];
    if (moment === undefined) return;
    this.world.restore(moment.snapshot);
    if (this.script.state) Object.assign(this.script.state, structuredClone(moment.state));
    moment.restore?.();
    // The hand that held something then is gone.
    for (const joint of this.world.joints()) if (this.world.joint(joint).kind === "drag") this.world.unjoin(joint);
  }

  free(): void {
    for (const { snapshot } of this.#moments.splice(0)) snapshot.free();
  }
}
